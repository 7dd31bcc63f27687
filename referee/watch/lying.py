"""A card that is known to lie on the table."""

import cmath
import math
from dataclasses import dataclass, field

import numpy as np

from referee.rules.cards import JOKER, SUITS, UNREAD, Card
from referee.sight.sighting import NAMED_RANKS, Index, Spot, named
from referee.video.frame import Picture

SAME_PLACE = 0.6
"""Index steps by which an index may seem to move while it lies still."""
NUDGE = 0.2
"""Index steps by which an index must have moved for it to be more than the reader's jitter."""
SURE = 0.96
"""The confidence from which a reading is beyond doubt."""
AGREEING = 0.1
"""The probability that two readings show one suit, from which they may."""


@dataclass(eq=False)
class Readings:
    """Every reading of one card, pooled so that the sure ones count the most."""

    ranks: Picture = field(default_factory=lambda: np.zeros(len(NAMED_RANKS)))
    suits: Picture = field(default_factory=lambda: np.zeros(len(SUITS)))
    weight: float = 0

    @classmethod
    def guessed_joker(cls) -> "Readings":
        """So weak that any index which is read later outweighs it."""
        return cls(np.array([0.05 * (rank == JOKER.rank) for rank in NAMED_RANKS]), weight=0.1)

    def add(self, index: Index) -> None:
        weight = index.confidence**4 * index.found
        self.ranks = self.ranks + weight * index.ranks
        self.suits = self.suits + weight * index.suits * index.suits.max() ** 4
        self.weight += weight

    def fade(self, share: float) -> None:
        self.ranks, self.suits, self.weight = self.ranks * share, self.suits * share, self.weight * share

    def join(self, other: "Readings") -> None:
        self.ranks, self.suits = self.ranks + other.ranks, self.suits + other.suits
        self.weight += other.weight

    @property
    def card(self) -> Card:
        return named(self.ranks, self.suits) if self.weight else UNREAD

    @property
    def confidence(self) -> float:
        return float(self.ranks.max() / self.weight) if self.weight else 0

    @property
    def suit_confidence(self) -> float:
        return float(self.suits.max() / self.suits.sum()) if self.weight else 0

    @property
    def sure(self) -> bool:
        """Never true of a joker, since a deck has two."""
        return self.card.suit is not None and min(self.confidence, self.suit_confidence) > SURE

    def rule_out_suit(self) -> None:
        """Another card has this name, so the next likeliest suit it is."""
        self.suits = np.where(self.suits < self.suits.max(), self.suits + 1e-9, 0)


@dataclass(eq=False)
class Lying:
    t: float
    """When it was flipped, which also names it to the game."""
    at: complex
    readings: Readings
    spots: list[Spot]
    seen: float
    reported: Card = UNREAD
    moved: float = -math.inf
    in_play: bool = True
    """False once its pile is over, and for a card that lay there from the start."""
    kept: bool = True
    """Whether it may still be on the table though its pile is over."""
    misreadings: list[Picture] = field(default_factory=list)
    """Other suits that its indices have been read as."""

    def lies_at(self, spot: Spot) -> bool:
        return any(own.apart(spot) < SAME_PLACE for own in self.spots)

    def follow(self, spot: Spot) -> bool:
        """Takes the index's new place if it has crept there, and says whether it has."""
        nearest = min(self.spots, key=spot.apart)
        if crept := abs(nearest.at - spot.at) > NUDGE * spot.step:
            self.spots[self.spots.index(nearest)] = spot
        return crept

    def slid_to(self, spot: Spot, card_width: float) -> bool:
        """Whether a short push would bring one of its indices there."""
        ways = ((abs(own.at - spot.at) / card_width, abs(cmath.phase(own.down / spot.down))) for own in self.spots)
        unknown_corner = len(self.spots) == 1 and self.spots[0].opposite(spot) and self.could_own(spot, card_width)
        return unknown_corner or any(way < 0.1 or (way < 0.7 and turn < math.radians(30)) for way, turn in ways)

    def could_own(self, spot: Spot, card_width: float) -> bool:
        return any(same_card(own, spot, card_width) for own in self.spots)

    def may_be(self, suits: Picture) -> bool:
        """Whether a reading of its rank with these suits fits it."""
        return self.readings.card == JOKER or _agree(self.readings.suits, suits)

    def has_read_as(self, index: Index) -> bool:
        misread = any(_agree(suits, index.suits) for suits in self.misreadings)
        return self.readings.card.rank == index.rank and (self.may_be(index.suits) or misread)


def _agree(suits: Picture, others: Picture) -> bool:
    return bool(suits @ others > AGREEING * suits.sum() * others.sum())


def same_card(one: Spot, other: Spot, card_width: float) -> bool:
    """Whether the two indices lie as two corners of one card do, on a table seen at a slant too."""
    offset = (other.at - one.at) / (one.down / one.step) / card_width
    along, across = offset.real, abs(offset.imag)
    turn = abs(cmath.phase(other.down / one.down))
    if turn > math.radians(150):
        return 0.4 < along < 1.6 and across < 1.3
    return turn < math.radians(25) and abs(along) < 0.35 and 0.4 < across < 1.15


def card_middle(spots: list[Spot], card_width: float) -> complex:
    """Between two opposite corners, or else inward from one that is taken to be the top left."""
    for one in spots:
        for other in spots:
            if (one.down * other.down.conjugate()).real < 0:
                return (one.at + other.at) / 2
    return spots[0].at + spots[0].down / spots[0].step * (0.5 - 0.38j) * card_width
