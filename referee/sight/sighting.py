"""What a frame shows. Places are complex numbers, x + yj, in the frame's pixels."""

from dataclasses import dataclass

import numpy as np

from referee.rules.cards import JOKER, RANKS, SUITS, UNREAD, Card
from referee.video.frame import Picture

NAMED_RANKS = (*RANKS, "JOKER", None)
"""What an index can say. None is a letter that this deck has not been taught."""
SURE_SUIT = 0.8
"""A suit less likely than this is left open."""


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @property
    def centre(self) -> complex:
        return complex(self.left + self.right, self.top + self.bottom) / 2

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def within(self, other: "Box") -> "Box":
        left, top = max(self.left, other.left), max(self.top, other.top)
        return Box(left, top, max(left, min(self.right, other.right)), max(top, min(self.bottom, other.bottom)))

    def holds(self, at: complex) -> bool:
        return self.left <= at.real <= self.right and self.top <= at.imag <= self.bottom


@dataclass(frozen=True)
class Spot:
    """Where an index is."""

    rank_at: complex
    suit_at: complex

    @property
    def at(self) -> complex:
        return (self.rank_at + self.suit_at) / 2

    @property
    def down(self) -> complex:
        """From the rank to the suit."""
        return self.suit_at - self.rank_at

    @property
    def step(self) -> float:
        return abs(self.down)

    def apart(self, other: "Spot") -> float:
        """How far the farther keypoint is from its counterpart, in steps."""
        return max(abs(self.rank_at - other.rank_at), abs(self.suit_at - other.suit_at)) / self.step

    def opposite(self, other: "Spot") -> bool:
        """Whether the two lie as diagonally opposite corners of one card do."""
        offset, turn = (other.at - self.at) / self.down, other.down / self.down
        upside_down = turn.real < -0.9 * abs(turn) and 0.7 < abs(turn) < 1.4
        return upside_down and 1.5 < offset.real < 14 and 0.4 < abs(offset.imag) / offset.real < 1.7


@dataclass(frozen=True, eq=False)
class Index:
    """A card's corner, read."""

    spot: Spot
    ranks: Picture
    """The probability of each of NAMED_RANKS. What they lack of 1 is the probability that it is no index."""
    suits: Picture
    found: float
    """The finder's own confidence."""

    @property
    def rank(self) -> str | None:
        return NAMED_RANKS[int(self.ranks.argmax())]

    @property
    def confidence(self) -> float:
        return float(self.ranks.max())

    @property
    def card(self) -> Card:
        return named(self.ranks, self.suits)


def named(ranks: Picture, suits: Picture, sure_suit: float = SURE_SUIT) -> Card:
    rank = NAMED_RANKS[int(ranks.argmax())]
    if rank is None or rank == JOKER.rank:
        return JOKER if rank else UNREAD
    return Card(rank, SUITS[int(suits.argmax())] if suits.max() >= sure_suit * suits.sum() else None)


@dataclass(frozen=True)
class Hand:
    palm: complex
    """The middle of the hand, also where another hand hides it."""
    spread: float
    """How far off `palm` may be, in pixels."""
    bearing: complex
    """The unit vector from the hand towards its elbow."""
    length: float
    """From the wrist to the fingertips of this hand held flat."""
    covered: float
    """The probability that another hand lies on it."""
    cells: Picture
    """The places where the hand and its arm are in view."""


@dataclass(frozen=True)
class Survey:
    """A square of the table around the zone, as a grid of cells."""

    view: Box
    surfaces: Picture
    """A `Surface` for each cell."""
    grey: Picture
    """The view as a small picture, its brightest part near 1."""
    hands: tuple[Hand, ...]
    card_width: float | None
    """As the cards in view suggest."""

    @property
    def cell(self) -> float:
        """A cell's side in pixels."""
        return self.view.width / len(self.surfaces)

    def places(self) -> Picture:
        """Each cell's centre."""
        along = (np.arange(len(self.surfaces)) + 0.5) * self.cell
        return np.asarray((self.view.left + along) + 1j * (self.view.top + along)[:, None])

    def inside(self, box: Box) -> Picture:
        """Which cells lie in the box."""
        along = (np.arange(len(self.surfaces)) + 0.5) * self.cell
        x, y = self.view.left + along, self.view.top + along
        return np.outer((box.top <= y) & (y <= box.bottom), (box.left <= x) & (x <= box.right))


@dataclass(frozen=True)
class Sighting:
    survey: Survey
    indices: tuple[Index, ...]
    zone: Box
    card_width: float
    """In pixels: the unit of every distance that the watch cares about."""
