"""A table's own combinations."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from referee.rules.cards import SUITS
from referee.rules.patterns import FACES, LETTERS, VALUES, WILD, WORDS, Pattern, Top

MOST_COMBINATIONS = 50
MOST_PATTERNS = 52  # of one combination
MOST_CARDS = 13  # of one pattern

_SUIT_SIGNS = str.maketrans("SHDC", "♠♥♦♣")


@dataclass(frozen=True, slots=True)
class OwnCombination:
    name: str
    cards: tuple[str, ...]
    either_order: bool = False
    sum: int | None = None
    alternatives: tuple[tuple[str, ...], ...] = ()  # other cards that make it too

    @property
    def patterns(self) -> tuple[Pattern, ...]:
        return tuple(Pattern(cards, self.either_order, self.sum) for cards in (self.cards, *self.alternatives))

    def holds(self, top: Top) -> bool:
        return any(pattern(top) for pattern in self.patterns)

    def as_keys(self) -> dict[str, Any]:
        # A single card stands in a list of its own, so that it can't be taken for one word of a longer pattern.
        listed = [" ".join(each.cards) if each.cards[1:] else [*each.cards] for each in self.patterns]
        cards = listed if self.alternatives else " ".join(self.cards)
        keys = {"name": self.name, "cards": cards, "either_order": self.either_order}
        return keys if self.sum is None else keys | {"sum": self.sum}


def shortage(own: OwnCombination, decks: int, jokers: int) -> str | None:
    """Says what the combination takes that the game lacks, if anything, in words that can follow its name."""
    return next(filter(None, (_shortage(pattern.cards, decks, jokers) for pattern in own.patterns)), None)


def _shortage(cards: tuple[str, ...], decks: int, jokers: int) -> str | None:
    words = Counter(cards)
    if words[WILD] > jokers:
        taken = "a joker" if words[WILD] == 1 else f"{words[WILD]} jokers"
        return f"takes {taken}, but the game has {f'only {jokers}' if jokers else 'no jokers'}"
    ranks = Counter(WORDS[word][0][0] for word in cards if len(WORDS[word][0]) == 1)
    wanted = [
        *(
            (f"of the {word.translate(_SUIT_SIGNS)}", number, 1)
            for word, number in words.items()
            if len(WORDS[word][1]) == 1
        ),
        *((f"cards of the rank {rank}", ranks[rank], len(SUITS)) for rank in VALUES),
        *(("cards of one rank", words[letter], len(SUITS)) for letter in LETTERS),
        ("face cards", words["face"] + sum(ranks[rank] for rank in FACES), len(FACES) * len(SUITS)),
    ]
    for what, number, in_a_deck in wanted:
        if number > in_a_deck * decks:
            whole = "one deck has" if decks == 1 else f"{decks} decks have"
            return f"takes {number} {what}, but {whole} only {in_a_deck * decks}"
    return None
