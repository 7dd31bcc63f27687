"""Finds how many play and where they sit, from where their arms came and in what order.

A seating is a direction for each player, in the order of play. Every seating that the arms suggest is weighed: by how
evenly it is spread, by the flips as a hidden Markov chain of whose turn it is, and by the slaps. A player whose arm
has not been seen is a part of it, since the turn passes through them, but gets no seat.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement, pairwise

import numpy as np

from referee.rules.names import FEWEST_PLAYERS, MOST_PLAYERS
from referee.setup.reaches import Reach, Turn
from referee.watch.shoulders import BINS, OWN_PLACE, STEP, SWING, apart, bin_of, mean_direction, reaches_from_home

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
MOST_PLACES = 9
SLAP_WEIGHT = 0.3
"""What a slap counts for beside a flip, in suggesting a place."""


@dataclass(frozen=True)
class SeatFit:
    directions: tuple[float | None, ...]
    """Of each player's usual arm, in the order of play from the first to flip. None for a player who was not seen."""
    reaches: tuple[tuple[Reach, ...], ...]
    """What each of them most likely did."""
    evidence: float
    """The log of the probability of the reaches, summed over all seatings of so many players."""
    sure: float
    """The probability, given their number, that the players who were seen are in their right order from the first."""

    @property
    def seen(self) -> int:
        return sum(direction is not None for direction in self.directions)


def seat_fits(reaches: Sequence[Reach], mirrored: bool) -> dict[int, SeatFit]:
    """The best seating for each number of players. It is empty unless arms have come from two places."""
    places, counts = _places(reaches), range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
    if len(places) < FEWEST_PLAYERS:
        return {}
    return {players: _best(reaches, places, players, mirrored) for players in counts}


def _places(reaches: Sequence[Reach]) -> list[tuple[float, float]]:
    """The directions from which arms come, clockwise, each with how many came."""
    left = [(each.arm.direction, 1 if each.turn else SLAP_WEIGHT) for each in reaches if each.arm]
    places: list[tuple[float, float]] = []
    while left and len(places) < MOST_PLACES:
        directions, weights = np.array(left).T
        near = np.exp((np.cos(directions[:, None] - directions) - 1) / SWING**2) * weights
        middle = float(np.angle(near[near.sum(axis=1).argmax()] @ np.exp(1j * directions)))
        own = [each for each in left if apart(each[0], middle) <= OWN_PLACE]
        places.append((middle % math.tau, sum(weight for _, weight in own)))
        left = [each for each in left if each not in own]
    return sorted(places)


def _seatings(places: list[tuple[float, float]], players: int) -> Iterator[tuple[list[float], list[bool], float]]:
    """Each has its directions clockwise, which of them are places, and the log of its prior."""
    for count in range(FEWEST_PLAYERS, min(players, len(places)) + 1):
        if len(places) - count > 2 and players - count > 2:
            continue  # so many arms are not left over while so many players go unseen
        for taken in combinations(places, count):
            ends = list(pairwise([*(at for at, _ in taken), taken[0][0] + math.tau]))
            exactness = sum(math.log(SWING / math.sqrt(math.tau * weight)) for _, weight in taken)
            for unseen in combinations_with_replacement(range(count), players - count):
                directions, seen, prior = [], [], exactness + math.lgamma(EVENNESS * players)
                for gap, (start, end) in enumerate(ends):
                    parts = 1 + unseen.count(gap)
                    directions += [start + (end - start) * part / parts for part in range(parts)]
                    seen += [True] + [False] * (parts - 1)
                    prior += (EVENNESS * parts - 1) * math.log((end - start) / math.tau) - math.lgamma(EVENNESS * parts)
                yield directions, seen, prior + players * math.log(ONE_MORE)


def _best(reaches: Sequence[Reach], places: list[tuple[float, float]], players: int, mirrored: bool) -> SeatFit:
    clockwise, are_places, priors = map(np.array, zip(*_seatings(places, players), strict=True))
    usual = -1 if mirrored else 1
    directions = np.concatenate([clockwise[:, ::usual], clockwise[:, ::-usual]])
    seen = np.concatenate([are_places[:, ::usual], are_places[:, ::-usual]])
    logs = np.concatenate([priors + math.log(1 - OTHER_WAY), priors + math.log(OTHER_WAY)])

    flips, later = [each for each in reaches if each.turn], np.ones_like(directions)
    for reach in reaches:
        logs += 0 if reach.turn else np.log(_fits(reach, directions, seen).mean(axis=1))
    for reach in reversed(flips):  # backwards, so that it ends with who made the first flip
        now = _fits(reach, directions, seen) * later
        total = now.sum(axis=1)
        logs += np.log(total)
        first = now / total[:, None]
        later = first @ _passes(reach.turn or Turn.ANY, players).T
    chances = np.exp(logs - logs.max())[:, None] * (first if flips else later)

    best, leader = np.unravel_index(chances.argmax(), chances.shape)
    order, in_view = np.roll(directions[best], -leader), np.roll(seen[best], -leader)
    agree = (_agree(np.roll(directions, -each, axis=1), order, in_view) @ chances[:, each] for each in range(players))
    sure, theirs = float(sum(agree) / chances.sum()), _shared_out(reaches, order, in_view)
    homes = (_home(at, own) if known else None for at, known, own in zip(order, in_view, theirs, strict=True))
    return SeatFit(tuple(homes), theirs, float(logs.max() + np.log(chances.sum())), sure)


def _fits(reach: Reach, directions: np.ndarray, seen: np.ndarray) -> np.ndarray:
    """The likelihood of the arm as each player's. If it were from where an unseen player sits, that were a place."""
    if not (arm := reach.arm):
        return np.ones_like(directions)
    by_bin = reaches_from_home(directions.shape[-1], bool(reach.turn)) @ (arm.left, 1 - arm.left)
    fits = by_bin[(bin_of(arm.direction) - np.rint(directions / STEP).astype(int)) % BINS]
    return np.asarray((1 - STRAY) * fits * seen + STRAY / 2 / BINS)


def _passes(turn: Turn, players: int) -> np.ndarray:
    """The probability that the player of each column flips after the one of each row."""
    steps = sum(share * np.roll(np.eye(players), step, axis=1) for step, share in enumerate(PASSES[turn]))
    return np.asarray(steps + (1 - sum(PASSES[turn])) / players)


def _agree(directions: np.ndarray, best: np.ndarray, seen: np.ndarray) -> np.ndarray:
    """Which seatings give each seat of the best to the same player."""
    nearest = np.cos(directions[:, :, None] - best[seen]).argmax(axis=1)
    return np.asarray((nearest == np.flatnonzero(seen)).all(axis=1))


def _shared_out(reaches: Sequence[Reach], directions: np.ndarray, seen: np.ndarray) -> tuple[tuple[Reach, ...], ...]:
    owners = [(each, _fits(each, directions, seen).argmax()) for each in reaches if each.arm]
    return tuple(tuple(each for each, owner in owners if owner == player) for player in range(len(directions)))


def _home(place: float, reaches: Sequence[Reach]) -> float:
    flips = [each.arm.direction for each in reaches if each.turn and each.arm]
    return mean_direction([each for each in flips if apart(each, place) <= OWN_PLACE] or [place])
