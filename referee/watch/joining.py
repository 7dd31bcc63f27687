"""Tells a new player from one who leans aside, by where the flips come from and in what order.

Directions are radians round the zone, clockwise in the picture.
"""

import math
from collections import deque
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import pairwise

from referee.rules.names import FEWEST_PLAYERS
from referee.watch.shoulders import OWN_PLACE, apart, mean_direction

SWUNG = 2 * OWN_PLACE  # an arm that slaps or sweeps a pile up points less truly than one that flips
ROUNDS = 2  # in one, a missed flip can make a player who leans look like two
REMEMBERED_SECONDS = 120.0


@dataclass(frozen=True)
class Reach:
    """An arm that played."""

    t: float
    direction: float
    seat: str | None  # None if it came from nobody's place, or flipped from where nobody usually does
    flip: bool
    in_new_turn: bool  # a flip after which the rules wanted another player than the last


@dataclass(frozen=True)
class Newcomer:
    direction: float
    after: str  # the player on their right
    times: tuple[float, ...]  # of their plays so far


class Reaches:
    def __init__(self) -> None:
        self._reaches: deque[Reach] = deque()

    def add(self, reach: Reach) -> None:
        self._reaches.append(reach)
        while reach.t - self._reaches[0].t > REMEMBERED_SECONDS:
            self._reaches.popleft()

    def has_flipped(self, name: str) -> bool:
        """Whether that player has lately flipped from their own place."""
        return any(each.flip and each.seat == name for each in self._reaches)

    def flippers(self) -> dict[float, str]:
        return {each.t: each.seat for each in self._reaches if each.flip and each.seat}

    def from_nobody_at(self, direction: float) -> list[Reach]:
        nobodys = (each for each in self._reaches if each.seat is None)
        return [each for each in nobodys if apart(each.direction, direction) <= (OWN_PLACE if each.flip else SWUNG)]

    def newcomer(self, seats: Mapping[str, float], holding: Collection[str]) -> Newcomer | None:
        """Somebody who has taken turns between two neighbours, while everybody who holds cards took their own.

        A player's other hand never does that: it flips in their own turn, in place of the usual one.
        """
        flips = [each for each in self._reaches if each.flip]
        latest = next((each for each in reversed(flips) if each.seat is None), None)
        if latest is None or len(seats) < FEWEST_PLAYERS:
            return None
        theirs = self.from_nobody_at(latest.direction)
        direction = mean_direction([each.direction for each in theirs if each.flip])
        if not set(holding) <= {each.seat for each in flips if each.t > theirs[0].t}:
            return None
        turns = [(one, other) for one, other in pairwise(flips) if other.in_new_turn]
        before = [one.seat for one, other in turns if other in theirs]
        behind = [other.seat for one, other in turns if one in theirs]
        names, beside = list(seats), {_last_before(direction, seats, way) for way in (1, -1)}
        for right, left in pairwise([*names, names[0]]):
            if {right, left} == beside and min(before.count(right), behind.count(left)) >= ROUNDS:
                return Newcomer(direction, right, tuple(each.t for each in theirs))
        return None


def on_the_right_of(direction: float, seats: Mapping[str, float], mirrored: bool) -> str:
    """Who plays before somebody who sits there. Three seats or more show which way play goes round."""
    places = list(seats.values())
    steps = list(pairwise([*places, places[0]]))
    usual = -1 if mirrored else 1
    way = min((usual, -usual), key=lambda way: round(sum(way * (b - a) % math.tau for a, b in steps) / math.tau))
    return _last_before(direction, seats, way)


def _last_before(direction: float, seats: Mapping[str, float], way: int) -> str:
    return min(seats, key=lambda name: way * (direction - seats[name]) % math.tau)
