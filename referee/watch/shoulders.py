"""From where round the pile one player's two arms come. Directions are radians, clockwise in the picture.

A player has a usual arm, which flips, and another. The belief about them is a grid: the usual arm's direction from
the seat, by the span from there to the other arm. A left arm is clockwise from the right one, in a mirror too, so the
span's sign says which arm is which. Arms may also come in line, with no span, and then a hand's side tells nothing.
"""

import math
from collections import deque
from functools import cache, cached_property

import numpy as np

BINS = 180
STEP = math.tau / BINS

SPAN, SPAN_SPREAD = math.radians(45), 0.42
"""The angle between two forearms, and its spread as a share. Shoulders 35 cm apart at 55 cm make 36°, and an elbow
may swing out by 20° or be tucked in. With a narrower prior, a left arm is learned as the neighbour's."""
ELBOW_ROOM = 0.66
"""The most of their share of the table's rim that a player's arms span. At a full table the elbows are tucked in."""
RIGHT_HANDED = 0.85
IN_LINE = {4: 0.2, 8: 0.6}
"""By the number of seats, the prior that both arms come from one direction: in a crowd, one shoulder leads."""
SEAT_IS = ((0.0, 0.58), (0.5, 0.17), (1.0, 0.1))
"""Each pair is how far a seat lies from the usual arm towards the other, and the prior of that."""
SEAT_ERROR, ROUGH_SEAT, ROUGH = math.radians(7), math.radians(35), 0.12
"""The error of a seat that was set, that of a rough one, and the prior that a seat is rough."""
SWING, WIDE_SWING, WIDE = math.radians(7), math.radians(16), 0.2
"""A reach differs from its arm's mean by SWING as a rule, and by WIDE_SWING in the share WIDE of reaches."""
FLIPS_WITH_OTHER, REACHES_WITH_OTHER = 0.06, 0.4
"""The share of flips, and of all other reaches, that the other arm makes."""
FORGETTING = 0.02
"""The share of the belief that goes back to the prior at each lesson, since players shift in their chairs."""
OWN_PLACE = math.radians(18)
"""Within this, two flips come from one place. At a table of eight, seats are 45° apart."""
SETTLED = 6
"""After this many flips in a row from another place, which is more than an ace takes, the place is that player's."""

_ANGLES = (np.arange(BINS) * STEP + math.pi) % math.tau - math.pi
_SPANS = np.array([0, 0, *range(-48, -8, 3), *range(9, 49, 3)])
"""The spans in bins. The first two are for arms in line: of a left-handed flipper, and of a right-handed one."""
_FLIPS_RIGHT = np.array([False, True, *(_SPANS[2:] > 0)])
_OTHER = (np.arange(BINS)[:, None] + _SPANS) % BINS
_USUAL_IS = np.stack([~_FLIPS_RIGHT, _FLIPS_RIGHT]).astype(float)
"""For the left hand and the right, and for each span, whether the usual arm is that hand."""


def apart(one: float, other: float) -> float:
    return abs(math.remainder(one - other, math.tau))


def mean_direction(directions: list[float]) -> float:
    return math.atan2(sum(map(math.sin, directions)), sum(map(math.cos, directions)))


def bin_of(direction: float) -> int:
    return round(direction / STEP) % BINS


def _bell(angles: np.ndarray, spread: float) -> np.ndarray:
    """The probability of a bin at each of those angles from a mean."""
    turns = (angles + math.pi) % math.tau - math.pi
    return np.asarray(np.exp(-0.5 * (turns / spread) ** 2) * STEP / spread / math.sqrt(math.tau))


_SWINGS = sum(
    (share * _bell(_ANGLES[:, None] - _ANGLES, swing) for swing, share in ((SWING, 1 - WIDE), (WIDE_SWING, WIDE))),
    np.zeros((BINS, BINS)),
)


@cache
def _prior(seats: int) -> np.ndarray:
    usual, spans = min(SPAN, ELBOW_ROOM * math.tau / seats), _SPANS * STEP
    of_span = _bell(np.abs(spans) - usual, SPAN_SPREAD * usual)
    in_line = np.interp(seats, [*IN_LINE], [*IN_LINE.values()])
    of_span[:2], of_span[2:] = in_line, 2 * (1 - in_line) * of_span[2:] / of_span[2:].sum()
    of_span *= np.where(_FLIPS_RIGHT, RIGHT_HANDED, 1 - RIGHT_HANDED)
    spans[:2] = -usual, usual  # a seat may be set beside arms that come in line, too
    places = ROUGH * _bell(_ANGLES[:, None], ROUGH_SEAT) + (1 - ROUGH - sum(share for _, share in SEAT_IS)) / BINS
    for way, share in SEAT_IS:
        places = places + share * _bell(_ANGLES[:, None] + way * spans, SEAT_ERROR)
    return np.asarray(places * of_span)


@cache
def reaches_from_home(seats: int, flip: bool, right_handed: bool) -> np.ndarray:
    """As `Shoulders.reaches`, of a player of whom it is known only that their usual arm comes from direction 0."""
    shoulders, belief = Shoulders(seats), np.zeros_like(_prior(seats))
    belief[0] = _prior(seats).sum(axis=0) * _USUAL_IS[int(right_handed)]
    shoulders._believe(belief / belief.sum())
    return shoulders.reaches(flip)


class Shoulders:
    """Every direction here is measured from the player's seat, so what is learned goes along when the seat moves."""

    def __init__(self, seats: int) -> None:
        """`seats` is the number of players who share the table."""
        self.flips = 0.0
        """How many flips these shoulders have been learned from."""
        self._belief = self._prior = _prior(seats)
        self._lately: deque[float] = deque(maxlen=SETTLED)
        self._settled = 0.0

    def reaches(self, flip: bool) -> np.ndarray:
        """For each bin, and for the left hand and the right, the probability of such a flip or other reach."""
        usual, other = self._arms
        with_other = FLIPS_WITH_OTHER if flip else REACHES_WITH_OTHER
        return np.asarray((1 - with_other) * usual + with_other * other)

    def misses(self, direction: float, flip: bool = False) -> float:
        """The angle to the seat or to the nearer arm. For a `flip`, only the usual arm counts."""
        return min(apart(direction, each) for each in (0, *self._likeliest[: 1 if flip else 2]))

    def misses_home(self, direction: float) -> float:
        """The angle to where this player is known to flip. A newcomer's few flips can't move that."""
        return min(apart(direction, 0), apart(direction, self._settled))

    def note_flip(self, direction: float) -> None:
        """Notes that a flip from that direction was charged to this player."""
        self._lately.append(direction)
        usual = mean_direction([*self._lately])
        if len(self._lately) == SETTLED and all(apart(each, usual) <= OWN_PLACE for each in self._lately):
            self._settled = usual

    def learn(self, direction: float, left: float, flip: bool, theirs: float) -> float:
        """Takes a reach that is this player's with that probability. It returns the odds ratio for arms in line."""
        swings, with_other = _SWINGS[bin_of(direction)], FLIPS_WITH_OTHER if flip else REACHES_WITH_OTHER
        as_usual = np.array([left, 1 - left]) @ _USUAL_IS
        fit = (1 - with_other) * swings[:, None] * as_usual + with_other * swings[_OTHER] * (1 - as_usual)
        taught, before = self._belief * fit + 1e-30, self._in_line_odds
        belief = theirs * taught / taught.sum() + (1 - theirs) * self._belief
        self._believe((1 - FORGETTING * theirs) * belief + FORGETTING * theirs * self._prior)
        self.flips += theirs * flip
        return self._in_line_odds / before

    def share(self, in_line: float) -> None:
        """Takes what `learn` returned for another player, since whether arms come in line holds for the whole table."""
        belief = self._belief.copy()
        belief[:, :2] *= min(50, max(0.02, self._in_line_odds * in_line)) / self._in_line_odds
        self._believe(belief / belief.sum())

    def _believe(self, belief: np.ndarray) -> None:
        self._belief = belief
        for derived in ("_arms", "_likeliest"):
            self.__dict__.pop(derived, None)

    @property
    def _in_line_odds(self) -> float:
        return float(self._belief[:, :2].sum() / self._belief[:, 2:].sum())

    @cached_property
    def _arms(self) -> tuple[np.ndarray, np.ndarray]:
        """As `reaches`, for the usual arm and for the other."""
        other = [np.bincount(_OTHER.ravel(), (self._belief * hand).ravel(), BINS) for hand in _USUAL_IS[::-1]]
        return _SWINGS @ (self._belief @ _USUAL_IS.T), _SWINGS @ np.stack(other, axis=1)

    @cached_property
    def _likeliest(self) -> tuple[float, float]:
        """The directions of the usual arm and of the other, if that is not in line with it."""
        usual = int(self._belief.sum(axis=1).argmax())
        return usual * STEP, float(usual + _SPANS[2 + self._belief[usual, 2:].argmax()]) * STEP
