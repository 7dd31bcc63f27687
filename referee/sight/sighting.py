"""What a frame shows. Places are complex numbers, x + yj, in the pixels of the frame's top view."""

import cmath
import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from referee.rules.cards import JOKER, RANKS, SUITS, UNREAD, Card
from referee.sight.top_view import FROM_ABOVE, TopView, shift
from referee.video.frame import Image

CARD_RANKS = (*RANKS, "JOKER")
NAMED_RANKS = (*CARD_RANKS, None)
"""What an index can say. None is a letter that this deck has not been taught."""
CARD_ASPECT = 1.4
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


@dataclass(frozen=True, eq=False)
class Outline:
    """Where a card is."""

    corners: np.ndarray
    """The corners run clockwise, from one of the two that can be the card's top left."""

    @classmethod
    def around(cls, centre: complex, across: complex, along: complex) -> "Outline":
        """`across` and `along` lead from the centre to the right and the bottom edge."""
        return cls(centre + np.array([-across - along, across - along, across + along, along - across]))

    @cached_property
    def centre(self) -> complex:
        return complex(self.corners.sum() / 4)

    @cached_property
    def across(self) -> complex:
        return complex(self.corners[1] + self.corners[2]) / 2 - self.centre

    @cached_property
    def along(self) -> complex:
        return complex(self.corners[2] + self.corners[3]) / 2 - self.centre

    @cached_property
    def width(self) -> float:
        """The width that a card of this area has when it is seen from straight above."""
        return math.sqrt(4 * abs((self.across.conjugate() * self.along).imag) / CARD_ASPECT) + 1e-6

    def turn_to(self, other: "Outline") -> float:
        """The least angle in radians that turns this card as the other lies."""
        return math.remainder(cmath.phase(other.along) - cmath.phase(self.along), math.pi)

    def apart(self, other: "Outline") -> float:
        """About how far each corner is from its counterpart, in pixels."""
        return math.hypot(abs(self.centre - other.centre), 0.8 * self.width * self.turn_to(other))

    def shares(self, places: np.ndarray | complex) -> tuple[np.ndarray, np.ndarray]:
        """How far across and along the card each place lies, from -1 to 1 between its edges."""
        offsets, area = np.conj(places - self.centre), (self.across.conjugate() * self.along).imag or 1e-9
        return np.imag(offsets * self.along) / area, np.imag(offsets * self.across) / -area

    def holds(self, places: np.ndarray) -> np.ndarray:
        across, along = self.shares(places)
        return np.asarray((np.abs(across) < 1) & (np.abs(along) < 1))

    @property
    def box(self) -> Box:
        x, y = self.corners.real, self.corners.imag
        return Box(float(x.min()), float(y.min()), float(x.max()), float(y.max()))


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
        """The vector from the rank to the suit."""
        return self.suit_at - self.rank_at

    @property
    def step(self) -> float:
        return abs(self.down)

    def apart(self, other: "Spot") -> float:
        """How far the farther keypoint is from its counterpart, as a share of the way from rank to suit."""
        return max(abs(self.rank_at - other.rank_at), abs(self.suit_at - other.suit_at)) / self.step

    def opposite(self, other: "Spot") -> bool:
        """Whether the two lie as diagonally opposite corners of one card do."""
        offset, turn = (other.at - self.at) / self.down, other.down / self.down
        upside_down = turn.real < -0.9 * abs(turn) and 0.7 < abs(turn) < 1.4
        return upside_down and 1.5 < offset.real < 14 and 0.4 < abs(offset.imag) / offset.real < 1.7


@dataclass(frozen=True, eq=False)
class Index:
    """The reading of the rank and suit in a card's corner."""

    spot: Spot
    ranks: np.ndarray
    """The probability of each of NAMED_RANKS. The remainder is the probability that this is no index."""
    suits: np.ndarray
    found: float
    """The index detector's own confidence."""
    usual: np.ndarray | float = 0.0
    """For each of CARD_RANKS, the probability of a foreign letter that usually stands for it."""
    taught: float = 0.0
    """How far a taught deck vouches for the reading."""

    @property
    def rank(self) -> str | None:
        return NAMED_RANKS[int(self.ranks.argmax())]

    @property
    def confidence(self) -> float:
        return float(self.ranks.max())

    @property
    def card(self) -> Card:
        return named(self.ranks, self.suits)


def named(ranks: np.ndarray, suits: np.ndarray, sure_suit: float = SURE_SUIT) -> Card:
    rank = NAMED_RANKS[int(ranks.argmax())]
    if rank is None or rank == JOKER.rank:
        return JOKER if rank else UNREAD
    return Card(rank, SUITS[int(suits.argmax())] if suits.max() >= sure_suit * suits.sum() else None)


@dataclass(frozen=True, eq=False)
class Reading:
    """What an index or a whole face says that a card is. The ranks add up to 1, and so do the suits."""

    ranks: np.ndarray
    """The probability of each of CARD_RANKS."""
    suits: np.ndarray

    @cached_property
    def confidence(self) -> float:
        return float(self.ranks.max())

    @property
    def card(self) -> Card:
        return named(self.ranks, self.suits)

    def agreement(self, other: "Reading") -> float:
        """The probability that both readings name the same card."""
        jokers = float(self.ranks[-1] * other.ranks[-1])
        return (float(self.ranks @ other.ranks) - jokers) * float(self.suits @ other.suits) + jokers


@dataclass(frozen=True, eq=False)
class Face:
    """A card that no other card covers, read whole and by its own indices."""

    outline: Outline
    found: float
    """The card detector's confidence."""
    fits: float
    """The card classifier's confidence that this is an uncovered card, and that this is its outline."""
    hidden: float
    """The share of the card that is under a hand, or outside the picture."""
    back: float
    """The probability that it lies face down."""
    whole: Reading
    by_index: Reading | None
    reading: Reading
    """The reading of the whole face and that of its indices, joined."""
    pattern: np.ndarray
    """The card's pixels as a unit vector. The product of two is 1 when they are the same, whichever way up."""


@dataclass(frozen=True)
class Touch:
    """What the frames up to `t` show of a hand's height and touch."""

    t: float
    touches: float
    """The probability that the hand lies on the cards, the table or another hand."""
    landed: float
    """The probability that such a touch has just begun, whether or not it lasts."""
    struck: float
    """The probability that the touch has just begun with a slap."""
    began: float
    """When the touch began, if there is one."""
    timing: float
    """The standard deviation of `began`, in seconds."""
    holds: float
    """The probability that the hand holds a card."""
    height: float
    """Card widths from the hand's lowest point down to what is below it."""
    below: float
    """How many hands lie under the hand."""


@dataclass(frozen=True)
class Hand:
    palm: complex
    """The middle of the hand, also where another hand hides it."""
    spread: float
    """How far off `palm` may be, in pixels."""
    bearing: complex
    """The unit vector from the hand towards its elbow."""
    length: float
    """Pixels from the wrist to the fingertips, if this hand were held flat."""
    covered: float
    """The probability that another hand lies on it."""
    cells: np.ndarray
    """The places where the hand and its arm are in view."""
    left: float = 0.5
    """The probability that it is a left hand as the picture shows it, palm down. It is a half until that is judged."""
    touch: Touch | None = None
    """The touch is None while the hand is not near the pile."""


@dataclass(frozen=True)
class Segmentation:
    """A square of the table around the zone, as a grid of cells."""

    view: Box
    surfaces: np.ndarray
    """A `Surface` for each cell."""
    colours: Image
    """The colour of each cell."""
    hands: tuple[Hand, ...]
    card_width: float | None
    """The width of a card in pixels, as the cards in view suggest it."""
    top: TopView = FROM_ABOVE
    """The top view in whose pixels the places are given."""

    @property
    def cell(self) -> float:
        """A cell's side in pixels."""
        return self.view.width / len(self.surfaces)

    def places(self) -> np.ndarray:
        """Each cell's centre."""
        return _places(self.view, len(self.surfaces))

    def inside(self, box: Box) -> np.ndarray:
        """Which cells lie in the box."""
        return _inside(self.view, len(self.surfaces), box)

    def cells_from(self, earlier: "Segmentation") -> np.ndarray | None:
        """The matrix from an earlier segmentation's cells to these, or None if they cover the same places."""
        if earlier.view == self.view and earlier.top.plane == self.top.plane:
            return None
        return np.asarray(self._to_cells() @ np.linalg.inv(earlier._to_cells()))

    def _to_cells(self) -> np.ndarray:
        first = complex(self.view.left, self.view.top) + self.cell * (0.5 + 0.5j)
        straighten = self.top.plane.matrix(self.top.pile, self.top.side)
        return np.asarray(np.diag([1, 1, self.cell]) @ shift(-first) @ straighten)


@lru_cache(maxsize=4)
def _places(view: Box, cells: int) -> np.ndarray:
    along = (np.arange(cells) + 0.5) * view.width / cells
    return np.asarray((view.left + along) + 1j * (view.top + along)[:, None])


@lru_cache(maxsize=8)
def _inside(view: Box, cells: int, box: Box) -> np.ndarray:
    x, y = _places(view, cells).real, _places(view, cells).imag
    return np.asarray((box.top <= y) & (y <= box.bottom) & (box.left <= x) & (x <= box.right))


@dataclass(frozen=True)
class Sighting:
    segmentation: Segmentation
    faces: tuple[Face, ...]
    zone: Box
    card_width: float
    """A card's width in pixels, which is the unit of every distance that the watch cares about."""

    @property
    def top(self) -> TopView:
        return self.segmentation.top
