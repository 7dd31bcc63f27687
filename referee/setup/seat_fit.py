"""Finds how many play and where they sit, from where their arms came and in what order.

A seating is a direction for each player, in the order of play. Every seating that the arms suggest is weighed: by how
evenly it is spread, by the flips as a hidden Markov chain of whose turn it is, and by the slaps. An arm that looks
unlike a player's is seldom theirs, and so are both arms in a race. A player whose arm has not been seen is a part of
the seating, since the turn passes through them, but gets no seat.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement, pairwise

import numpy as np

from referee.rules.names import FEWEST_PLAYERS, MOST_PLAYERS
from referee.setup.reaches import Reach, Turn
from referee.watch.looks import Looks
from referee.watch.model import logit
from referee.watch.scrambles import WINDOW
from referee.watch.seats import BOTH_HANDS, Traits
from referee.watch.shoulders import (
    BINS,
    OWN_PLACE,
    RIGHT_HANDED,
    SWING,
    apart,
    bin_of,
    mean_direction,
    reaches_from_home,
)

PASSES = {
    Turn.SAME: (0.86, 0.1, 0.01),
    Turn.NEXT: (0.06, 0.86, 0.05),
    Turn.EITHER: (0.3, 0.62, 0.05),
    Turn.ANY: (0, 0, 0),
}
"""How often the next flip is by the same player, the next, and the one after. The rest is anybody's."""
STRAY = 0.04
"""The share of arms whose direction says nothing."""
EVENNESS = 5.0
"""The concentration of the Dirichlet prior on the gaps between neighbours. At 5, a gap varies by a third or more."""
OTHER_WAY = 0.05
"""How often play seems to go anticlockwise: the table plays so, or a mirrored picture was not noticed."""
ONE_MORE = 0.7
"""How much rarer a table is for each player more."""
SHOULDER = math.radians(12)
"""From a player to either arm, on average over tables where arms come in line and where they don't."""
SURE_HAND, MISJUDGED_HAND = 0.9, 0.1
"""The probability from which a hand counts as a left or a right one, and how often even that is wrong."""
MOST_PLACES, UNSEEN = 9, -1
SLAP_WEIGHT = 0.3
"""What a slap counts for beside a flip, in suggesting a place."""


@dataclass(frozen=True)
class SeatFit:
    directions: tuple[float | None, ...]
    """Of each player's seat, in the order of play from the first to flip. None for a player who was not seen."""
    reaches: tuple[tuple[Reach, ...], ...]
    """What each of them most likely did."""
    evidence: float
    """The log of the probability of the reaches, summed over all seatings of so many players."""
    sure: float
    """The probability, given their number, that the players who were seen are in their right order from the first."""


@dataclass(frozen=True, eq=False)
class _Place:
    """A direction from which arms have come, taken as a player's usual arm."""

    direction: float
    left: float
    """The probability that it is a left arm."""
    prior: float
    """The log of how likely a usual arm is to be just so."""
    arms: list[Traits]

    @classmethod
    def of(cls, arms: list[Traits], weight: float, flips: bool) -> "_Place":
        shown = sum(logit(arm.left) for arm in arms) / math.sqrt(len(arms))  # arms are misjudged alike
        left = 1 / (1 + math.exp(logit(RIGHT_HANDED) * flips - shown))
        prior = math.log(SWING / math.sqrt(math.tau * weight)) + left * flips * math.log(2 * (1 - RIGHT_HANDED))
        return cls(mean_direction([arm.direction for arm in arms]), left, prior, arms)

    @property
    def body(self) -> float:
        """A left arm is clockwise from its player."""
        return (self.direction - (2 * self.left - 1) * SHOULDER) % math.tau

    def seat(self, places: list["_Place"]) -> float:
        """A seat is where the usual arm comes from, unless a neighbour's comes from there too."""
        crowded = any(other is not self and apart(other.direction, self.direction) < OWN_PLACE for other in places)
        return self.body if crowded else self.direction


def seat_fits(reaches: Sequence[Reach], mirrored: bool) -> dict[int, SeatFit]:
    """The best seating for each number of players. It is empty unless arms have come from two places."""
    places, counts = _places(reaches), range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
    if len(places) < FEWEST_PLAYERS:
        return {}
    looks = _looks(reaches, places)
    return {players: _best(reaches, places, looks, players, mirrored) for players in counts}


def _looks(reaches: Sequence[Reach], places: list[_Place]) -> list[np.ndarray]:
    """How well each arm's look fits each place, and last an unseen one.

    A look only ever counts against a place, since an arm would otherwise vouch for a seat of its own.
    """
    looks, names = Looks(), tuple(map(str, range(len(places))))
    for name, place in zip(names, places, strict=True):
        for look in (arm.look for arm in place.arms if arm.look is not None):
            looks.learn(name, look, 1)
    return [looks.fits(each.arm.look if each.arm else None, names).clip(max=1) for each in reaches]


def _places(reaches: Sequence[Reach]) -> list[_Place]:
    """Where arms come from, clockwise. A left and a right hand that flip from one direction may be two neighbours'."""
    left = [(each.arm, 1 if each.turn else SLAP_WEIGHT) for each in reaches if each.arm]
    places: list[_Place] = []
    while left and len(places) < MOST_PLACES:
        directions, weights = np.array([(arm.direction, weight) for arm, weight in left]).T
        near = np.exp((np.cos(directions[:, None] - directions) - 1) / SWING**2) * weights
        middle = float(np.angle(near[near.sum(axis=1).argmax()] @ np.exp(1j * directions)))
        own = [each for each in left if apart(each[0].direction, middle) <= OWN_PLACE]
        left = [each for each in left if each not in own]
        flips = [arm for arm, weight in own if weight == 1]
        places.append(_Place.of(flips or [arm for arm, _ in own], sum(weight for _, weight in own), bool(flips)))
        hands = [arm for arm in flips if arm.left > SURE_HAND], [arm for arm in flips if arm.left < 1 - SURE_HAND]
        places += [_Place.of(arms, len(arms), True) for arms in hands if min(map(len, hands)) > 1]
    return sorted(places, key=lambda place: place.body)


def _seatings(places: list[_Place], players: int) -> Iterator[tuple[list[int], list[float], float]]:
    """Each has, clockwise, the players' places by number or UNSEEN, and where they sit. Last is its log prior."""
    for count in range(FEWEST_PLAYERS, min(players, len(places)) + 1):
        if len(places) - count > 2 and players - count > 2:
            continue  # so many arms are not left over while so many players go unseen
        for taken in combinations(range(len(places)), count):
            ends = list(pairwise([*(places[each].body for each in taken), places[taken[0]].body + math.tau]))
            of_places = sum(places[each].prior for each in taken) + players * math.log(ONE_MORE)
            for unseen in combinations_with_replacement(range(count), players - count):
                numbers, bodies, prior = [], [], of_places + math.lgamma(EVENNESS * players)
                for gap, (start, end) in enumerate(ends):
                    parts, share = 1 + unseen.count(gap), (end - start + SWING / 10) / math.tau
                    numbers += [taken[gap]] + [UNSEEN] * (parts - 1)
                    bodies += [start + (end - start) * part / parts for part in range(parts)]
                    prior += (EVENNESS * parts - 1) * math.log(share) - math.lgamma(EVENNESS * parts)
                yield numbers, bodies, prior


def _best(
    reaches: Sequence[Reach], places: list[_Place], looks: list[np.ndarray], players: int, mirrored: bool
) -> SeatFit:
    *clockwise, priors = map(np.array, zip(*_seatings(places, players), strict=True))
    usual = -1 if mirrored else 1
    numbers, bodies = (np.concatenate([each[:, ::usual], each[:, ::-usual]]) for each in clockwise)
    logs = np.concatenate([priors + math.log(1 - OTHER_WAY), priors + math.log(OTHER_WAY)])

    fitted = [(each, _fits(each, places, players) * look) for each, look in zip(reaches, looks, strict=True)]
    for (one, of_one), (other, of_other) in combinations(fitted, 2):
        if _race(one, other):
            ones, others = of_one[numbers], of_other[numbers]
            logs += np.log1p((BOTH_HANDS - 1) * (ones * others).sum(axis=1) / ones.sum(axis=1) / others.sum(axis=1))

    first = later = np.ones_like(bodies)
    for reach, of_places in reversed(fitted):  # backwards, so that it ends with who made the first flip
        fits = of_places[numbers]
        if not reach.turn:
            logs += np.log(fits.mean(axis=1))
            continue
        total = (fits * later).sum(axis=1)
        logs += np.log(total)
        first = fits * later / total[:, None]
        later = first @ _passes(reach.turn, players).T
    chances = np.exp(logs - logs.max())[:, None] * first

    best, leader = np.unravel_index(chances.argmax(), chances.shape)
    order, sitting = np.roll(numbers[best], -leader), np.roll(bodies[best], -leader)
    agree = (
        _agree(np.roll(bodies, -each, axis=1), sitting, order != UNSEEN) @ chances[:, each] for each in range(players)
    )
    owners = [(each, of_places[order].argmax()) for each, of_places in fitted if each.arm]
    theirs = tuple(tuple(each for each, owner in owners if owner == player) for player in range(players))
    taken = [places[each] for each in order if each != UNSEEN]
    seats = tuple(None if each == UNSEEN else places[each].seat(taken) for each in order)
    return SeatFit(seats, theirs, float(logs.max() + np.log(chances.sum())), float(sum(agree) / chances.sum()))


def _race(one: Reach, other: Reach) -> bool:
    """Whether two arms slapped together. Two that point the same way may be one that the segmenter has split."""
    if one.turn or other.turn or not (one.arm and other.arm) or abs(one.t - other.t) > WINDOW:
        return False
    return apart(one.arm.direction, other.arm.direction) > OWN_PLACE


def _fits(reach: Reach, places: list[_Place], players: int) -> np.ndarray:
    """The likelihood of the arm for a player at each place, and last for an unseen one, who has shown none."""
    if not (arm := reach.arm):
        return np.ones(len(places) + 1)
    left = MISJUDGED_HAND + (1 - 2 * MISJUDGED_HAND) * arm.left
    lefty, righty = (reaches_from_home(players, bool(reach.turn), right) @ (left, 1 - left) for right in (False, True))
    bins = (bin_of(arm.direction - place.direction) for place in places)
    fits = [place.left * lefty[at] + (1 - place.left) * righty[at] for place, at in zip(places, bins, strict=True)]
    return np.asarray((1 - STRAY) * np.array([*fits, 0]) + STRAY / 2 / BINS)


def _passes(turn: Turn, players: int) -> np.ndarray:
    """The probability that the player of each column flips after the one of each row."""
    steps = sum(share * np.roll(np.eye(players), step, axis=1) for step, share in enumerate(PASSES[turn]))
    return np.asarray(steps + (1 - sum(PASSES[turn])) / players)


def _agree(bodies: np.ndarray, best: np.ndarray, seen: np.ndarray) -> np.ndarray:
    """Which seatings give each seat of the best to the same player."""
    nearest = np.cos(bodies[:, :, None] - best[seen]).argmax(axis=1)
    return np.asarray((nearest == np.flatnonzero(seen)).all(axis=1))
