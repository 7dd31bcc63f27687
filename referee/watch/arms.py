"""Follows each arm from frame to frame, and gathers along its path what tells whose it is."""

import cmath
import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from referee.sight.labels import Surface
from referee.sight.sighting import Hand, Segmentation, Sighting
from referee.watch.clues import Clues, cells_of
from referee.watch.matching import matched
from referee.watch.seats import Ownership, Seats, Traits
from referee.watch.shoulders import OWN_PLACE, apart

MEMORY = 4.0
"""Seconds of an arm's path that are kept."""
LOST = 0.35
"""Seconds that an arm may go unseen and still be the same arm."""
TOP_SPEED = 45.0
"""Card widths a second: about 3 m/s."""
MOST_SWING = math.radians(30)
"""By how much an arm's bearing can change between two sightings."""
ON_PILE, AT_PILE, AWAY = 0.9, 1.9, 2.3
"""In card widths: a palm covers the pile within ON_PILE, reaches it within AT_PILE, and fetches a card beyond AWAY."""
AROUND_LANDING = 0.6
"""Seconds after a play's time in which its hand is at the pile."""
TOGETHER = 0.1
"""Seconds for which two arms must be in view at once to be two."""


class Step(NamedTuple):
    t: float
    hand: Hand
    gap: float
    """Card widths from the palm to the pile."""


@dataclass(eq=False)
class Arm:
    born: float
    among: "Arms" = field(repr=False)
    path: deque[Step] = field(default_factory=deque)
    clues: Clues = field(default_factory=Clues)
    away: float = -math.inf
    near: float = -math.inf
    """When the arm was last away from the pile, and when it was last at the pile."""
    came: float = math.inf
    """When the arm last came to the pile."""
    judged: float = -math.inf
    """The arm's visits up to this time have had their verdict."""

    @property
    def seen(self) -> float:
        return self.path[-1].t

    @property
    def hand(self) -> Hand:
        return self.path[-1].hand

    @property
    def traits(self) -> Traits:
        return self.clues.traits

    @property
    def ownership(self) -> Ownership:
        return self.among.ownership(self)

    @property
    def player(self) -> str:
        return self.ownership.player

    @property
    def odds(self) -> dict[str, float]:
        """The probability of each player. The remainder is the probability that the arm is from nobody's place."""
        return self.ownership.odds

    def misses(self, player: str) -> float:
        return self.ownership.misses(player)

    def between(self, start: float, end: float) -> list[Step]:
        latest_first = takewhile(lambda step: step.t >= start, reversed(self.path))
        return [step for step in latest_first if step.t <= end][::-1]


class Arms:
    def __init__(self, seats: Seats) -> None:
        self.seats = seats
        self.fetched = self.handled = -math.inf
        """When a hand that then came to the pile was last away from it, and when a palm last covered it."""
        self._arms: list[Arm] = []
        self._now = -math.inf
        self._segmentation: Segmentation | None = None
        self._owners: dict[Arm, tuple[tuple[float, int], object, Ownership]] = {}

    def __iter__(self) -> Iterator[Arm]:
        """Every arm of the last few seconds."""
        return iter(self._arms)

    def in_view(self) -> list[Arm]:
        return [arm for arm in self._arms if arm.seen == self._now]

    def see(self, t: float, sighting: Sighting, gap: Callable[[complex], float]) -> None:
        """`gap` gives the pixels from a place to the pile."""
        before, self._now = self._now, t
        earlier, self._segmentation = self._segmentation, sighting.segmentation
        for gone in [arm for arm in self._arms if t - arm.seen >= MEMORY]:
            self._arms.remove(gone)
            self._owners.pop(gone, None)
        width, recent = sighting.card_width, [arm for arm in self._arms if t - arm.seen <= LOST]
        steps = [Step(t, hand, gap(hand.palm) / width) for hand in sighting.segmentation.hands]
        for arm, step in matched(recent, steps, lambda arm, step: _unlikeness(arm, step, width)):
            if arm is None:
                came_in = earlier and (earlier.surfaces[cells_of(step.hand, earlier)] == Surface.ARM).mean() < 0.5
                self._arms.append(Arm(t, self, away=before if came_in else -math.inf))
            self._extend(arm or self._arms[-1], step, sighting)

    def _extend(self, arm: Arm, step: Step, sighting: Sighting) -> None:
        arm.clues.add(step.t, step.hand, sighting, near=step.gap < AWAY)
        arm.path.append(step)
        while step.t - arm.path[0].t > MEMORY:
            arm.path.popleft()
        if step.gap > AWAY:
            arm.away = step.t
        elif step.gap < AT_PILE:
            arm.came = step.t if arm.away >= arm.near else arm.came
            arm.near, self.fetched = step.t, max(self.fetched, arm.away)
        if step.gap < ON_PILE:
            self.handled = step.t

    def ownership(self, arm: Arm) -> Ownership:
        """Whose arm this is. It is asked many times a frame, so the answer is kept until some evidence changes."""
        moment, known = (self._now, self.seats.version), self._owners.get(arm)
        if known and known[0] == moment:
            return known[2]
        own = arm.clues.evidence(self.seats)
        together = (each for each in self._arms if min(arm.seen, each.seen) - max(arm.born, each.born) > TOGETHER)
        others = ((each.clues.evidence(self.seats), _met_at_the_pile(arm, each)) for each in together)
        # Two that point the same way may be one long arm that the segmenter has split.
        beside = [each for each in others if apart(each[0].direction, own.direction) > OWN_PLACE]
        weighed = own, beside
        ownership = known[2] if known and known[1] == weighed else self.seats.ownership(own, beside)
        self._owners[arm] = moment, weighed, ownership
        return ownership

    def nearest(self, at: complex, start: float, end: float) -> dict[Arm, tuple[float, Step]]:
        """For each arm of that time, how near its fingers came to that place in pixels, and when."""
        nearest = {}
        for arm in self._arms:
            gaps = [(abs(fingers(step.hand) - at), step) for step in arm.between(start, end)]
            if gaps:
                nearest[arm] = min(gaps, key=lambda each: each[0])
        return nearest

    def at_the_pile(self, player: str, t: float) -> Arm | None:
        """The arm that made the play of that time which was charged to that player."""
        start, end = t - AROUND_LANDING / 2, t + AROUND_LANDING
        gaps = {arm: min((step.gap for step in arm.between(start, end)), default=math.inf) for arm in self._arms}
        theirs = (arm for arm, gap in gaps.items() if gap < AT_PILE and arm.player == player)
        return min(theirs, key=gaps.__getitem__, default=None)

    def last_on_pile(self) -> Arm | None:
        visits = {arm: [step.t for step in arm.path if step.gap < 1.2] for arm in self._arms}
        return max((arm for arm in visits if len(visits[arm]) > 2), key=lambda arm: visits[arm][-1], default=None)


def fingers(hand: Hand) -> complex:
    return hand.palm - hand.bearing * hand.length * 0.35


def _met_at_the_pile(one: Arm, other: Arm) -> bool:
    """Whether the later to reach the pile found the other there."""
    return min(one.near, other.near) > max(one.came, other.came)


def _unlikeness(arm: Arm, step: Step, card_width: float) -> float:
    swing, unseen = abs(cmath.phase(step.hand.bearing / arm.hand.bearing)), step.t - arm.seen
    moved = abs(step.hand.palm - arm.hand.palm) / card_width
    if swing > MOST_SWING or moved > 1.2 + TOP_SPEED * unseen:
        return math.inf
    return swing / MOST_SWING + moved / 2 + unseen / LOST
