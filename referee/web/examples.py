"""A table's own combination shown to the table: in words, in piles that match and that don't, and how often."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from referee.rules.cards import DECK, JOKER, Card
from referee.rules.patterns import ANY, LETTERS, VALUES, WILD, WORDS, Pattern, Top
from referee.rules.spelling import capital

DRAWS = 1000  # piles that are built for one estimate, which is then good to a few percent
SHOWN = 3
LONG_GAME = 1000  # flips

_RANKS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
_SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
_KINDS = {ANY: "any card", "face": "a face card", "red": "a red card", "black": "a black card", WILD: "a joker"}

Pile = tuple[Card, ...]


@dataclass(frozen=True)
class Examples:
    chance: float  # that the top cards of a shuffled pile make it
    matches: tuple[Pile, ...]
    misses: tuple[Pile, ...]  # each is one small change from a match


@lru_cache(maxsize=256)
def examples(patterns: tuple[Pattern, ...], decks: int, jokers: int) -> Examples:
    """The same every time. Piles are built to fit and weighted by their odds, since a rare one would never be dealt."""
    rng, deck = random.Random(0), Counter(DECK * decks + (JOKER,) * jokers)
    ways = _one_way_each(patterns)
    takes = [[[card for card in deck if _takes(way, word, card)] for word in way.cards] for way in ways]
    longest, rounds = max(len(way.cards) for way in ways), DRAWS // len(ways)
    total, matches = 0.0, dict[Pile, None]()
    for way, fitting in [*zip(ways, takes, strict=True)] * rounds:
        odds, pile = _built(way, fitting, deck, rng)
        if odds:
            # A pile that fits several ways can be built from each, so each takes its share.
            under = longest - len(pile)
            whole = Top((*rng.sample([*(deck - Counter(pile)).elements()], under), *pile) if under else pile)
            total += odds / sum(other(whole) for other in ways)
            if len(matches) < SHOWN:
                matches[pile] = None
    misses = (pile for pile in _near(list(matches), deck, rng) if not any(way(Top(pile)) for way in ways))
    shown: dict[Pile, None] = {}
    while len(shown) < SHOWN and (miss := next(misses, None)):
        shown[miss] = None
    return Examples(total / rounds, tuple(matches), tuple(shown))


def _one_way_each(patterns: Sequence[Pattern]) -> list[Pattern]:
    """The same patterns, with a second one in place of each `either_order`."""
    ways = (Pattern(each.cards[::way], sum=each.sum) for each in patterns for way in (1, -1)[: 1 + each.either_order])
    return list(dict.fromkeys(ways))


def _takes(pattern: Pattern, word: str, card: Card) -> bool:
    return bool(Top(()).ranks(card, word)) and (pattern.sum is None or card != JOKER)


def _built(pattern: Pattern, takes: list[list[Card]], deck: Counter[Card], rng: random.Random) -> tuple[float, Pile]:
    """Draws each card among those that still fit, the choosiest word first. The odds are 0 at a dead end."""
    left, size, odds = dict(deck), deck.total(), 1.0
    drawn: dict[int, Card] = {}
    letters: dict[str, str | None] = {}
    order = sorted(range(len(takes)), key=lambda place: (len(takes[place]), pattern.cards[place] == ANY))
    wanted = pattern.sum or 0
    for step, place in enumerate(order):
        word, fitting = pattern.cards[place], takes[place]
        if word in letters:
            fitting = [card for card in fitting if card.rank == letters[word]]
        elif word in LETTERS:
            fitting = [card for card in fitting if card.rank not in letters.values()]
        if pattern.sum is not None:
            later = [WORDS[pattern.cards[other]][0] for other in order[step + 1 :]]
            least, most = (sum(VALUES.get(ranks[end], 13) for ranks in later) for end in (0, -1))
            fitting = [card for card in fitting if least <= wanted - VALUES[str(card.rank)] <= most]
        copies = [left[card] for card in fitting]
        if not any(copies):
            return 0, ()
        odds *= sum(copies) / (size - step)
        card = drawn[place] = rng.choices(fitting, copies)[0]
        left[card] -= 1
        wanted -= VALUES.get(str(card.rank), 0)
        if word in LETTERS:
            letters[word] = card.rank
    return odds, tuple(drawn[place] for place in range(len(takes)))


def _near(matches: Sequence[Pile], deck: Counter[Card], rng: random.Random) -> Iterator[Pile]:
    """The other way round, one card changed, and covered by a card: what a table argues about."""
    for turn, pile in enumerate([*matches] * 8):
        spare = [card for card in deck - Counter(pile) if card != JOKER]
        place = -1 - turn % len(pile)
        if not turn:
            yield pile[::-1]
        yield tuple(rng.choice(spare) if each - len(pile) == place else card for each, card in enumerate(pile))
        yield *pile, rng.choice(spare)


def how_often(chance: float, cards: int) -> str:
    if not chance or 1 / chance > 10**7:
        return "It will almost never come up."
    flips = 1 / chance
    often = "On nearly every flip" if flips < 1.2 else f"About once in {float(f'{flips:.2g}'):,.10g} flips"
    rare = " Most games won't see it." * (flips > 2 * LONG_GAME)
    return f"{often}{f' on a pile of {cards} or more' * (cards > 2)}.{rare}"


def in_words(*patterns: Pattern) -> str:
    """The patterns are those of one combination, so they share their order and their sum."""
    first, text = patterns[0], "; or ".join(map(_cards_in_words, patterns))
    if all(len(set(pattern.cards)) == 1 for pattern in patterns):
        text += " on top"
    elif first.either_order:
        text += ". The other way round too" if patterns[1:] else ", or the other way round"
    adding = "" if first.sum is None else f" They add up to {first.sum}: an ace is 1, and a king 13."
    return f"{capital(text)}.{adding}"


def _cards_in_words(pattern: Pattern) -> str:
    letters = list(dict.fromkeys(word for word in pattern.cards if word in LETTERS))
    parts = []
    runs = [(word, len(list(run))) for word, run in groupby(pattern.cards)]
    for place, (word, times) in enumerate(runs):
        if word not in LETTERS:
            part = _KINDS.get(word) or _named(word)
        elif word not in dict(runs[:place]):
            part = ("a rank", "another rank", "a third rank")[letters.index(word)]
        else:
            part = f"the {('first', 'second', 'third')[letters.index(word)] if letters[1:] else 'same'} rank again"
        parts.append(part + {1: "", 2: " twice"}.get(times, f" {times} times"))
    return ", then ".join(parts)


def _named(word: str) -> str:
    (rank,), suits = WORDS[word]
    name = _RANKS.get(rank, rank)
    return f"the {name} of {_SUITS[suits[0]]}" if len(suits) == 1 else f"{'an' if rank in ('A', '8') else 'a'} {name}"
