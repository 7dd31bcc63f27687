"""Patterns for the top of a pile, such as `9 A A` or `x any x`, in which most combinations are written."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from referee.rules.cards import DECK, JOKER, RANKS, SUITS, Card

ANY, WILD = "any", str(JOKER)
LETTERS = ("x", "y", "z")
FACES = ("J", "Q", "K")
VALUES = {rank: value for value, rank in enumerate(RANKS, 1)}

WORDS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    ANY: ((*RANKS, WILD), SUITS),
    "face": (FACES, SUITS),
    "red": (RANKS, ("H", "D")),
    "black": (RANKS, ("S", "C")),
    **dict.fromkeys(LETTERS, (RANKS, SUITS)),
    WILD: ((WILD,), SUITS),
    **{rank: ((rank,), SUITS) for rank in RANKS},
    **{str(card): ((str(card.rank),), (str(card.suit),)) for card in DECK},
}
"""The ranks and the suits that each word takes."""


@dataclass(frozen=True, slots=True)
class Top:
    """A pile, and what its unread ranks and open suits count as."""

    pile: Sequence[Card]
    hopeful: bool = False  # as whatever would fit, or else as nothing
    jokers: bool = False  # whether an unread card may be one

    def ranks(self, card: Card, word: str) -> tuple[str, ...]:
        """Those that the card may have where that word stands. A joker's is `WILD`."""
        ranks, suits = WORDS[word]
        if suits is not SUITS and not (card.suit in suits or (card.suit is None and self.hopeful)):
            return ()
        if card.rank is not None:
            return (card.rank,) if card.rank in ranks else ()
        return tuple(rank for rank in ranks if self.jokers or rank != WILD) if self.hopeful else ()


@dataclass(frozen=True, slots=True)
class Pattern:
    cards: tuple[str, ...]  # of `WORDS`; the last is the top of the pile
    either_order: bool = False
    sum: int | None = None

    def __call__(self, top: Top) -> bool:
        cards = top.pile[-len(self.cards) :]
        if len(cards) < len(self.cards):
            return False
        return self._fits(cards, top) or (self.either_order and self._fits(cards[::-1], top))

    def _fits(self, cards: Sequence[Card], top: Top) -> bool:
        lettered: dict[str, tuple[str, ...]] = {}
        others = []
        for word, card in zip(self.cards, cards, strict=True):
            if word == ANY and self.sum is None:
                continue
            ranks = top.ranks(card, word)
            if word in LETTERS:
                ranks = lettered[word] = tuple(rank for rank in ranks if rank in lettered.get(word, ranks))
            else:
                others.append(ranks)
            if not ranks:
                return False
        totals = {0}
        for ranks in others if self.sum is not None else ():
            totals = {total + VALUES[rank] for total in totals for rank in ranks if rank != WILD}
        for ranks in product(*lettered.values()):
            if len(set(ranks)) < len(ranks):
                continue
            value = sum(VALUES[rank] * self.cards.count(letter) for letter, rank in zip(lettered, ranks, strict=True))
            if self.sum is None or self.sum - value in totals:
                return True
        return False
