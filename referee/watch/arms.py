"""Follows each arm from frame to frame, and gathers along its path what tells whose it is."""

import cmath
import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from referee.sight.labels import Surface
from referee.sight.sighting import Hand, Segmentation, Sighting
from referee.watch.looks import light_of, look_of
from referee.watch.matching import matched
from referee.watch.model import logit
from referee.watch.seats import Ownership, Seats, Traits, way_of
from referee.watch.shoulders import OWN_PLACE, apart, bin_of

MEMORY = 4.0
"""Seconds of an arm's path that are kept."""
LOST = 0.35
"""Seconds that an arm may go unseen and still be the same arm."""
TOP_SPEED = 45.0
"""Card widths a second: about 3 m/s."""
MOST_SWING = math.radians(30)
"""By how much an arm's bearing can change between two sightings."""
ON_PILE, AT_PILE, AWAY = 0.9, 1.9, 2.3
"""Card widths from the pile within which a palm covers it and can reach it, and beyond which it can fetch a card."""
FADING, FAR_OFF = 2.0, 0.1
"""Seconds in which a step's weight in its arm's direction fades, and the weight of one that is AWAY from the pile."""
SUREST_HAND = logit(0.95)
"""However many frames agree on a hand, they may all be wrong in the same way."""
LOOK_EVERY, LOOKS_KEPT = 0.12, 6
"""Seconds between two measurements of an arm's look, and how many of them its look is the mean of."""
TOGETHER, TWO_OF_A_KIND = 0.1, 0.1
"""Seconds for which two arms must be in view at once to be two, and how often they are one and the same even so."""


class Step(NamedTuple):
    t: float
    hand: Hand
    gap: float
    """Card widths from the palm to the pile."""


class Clues:
    """What an arm's steps say of its owner, pooled."""

    def __init__(self) -> None:
        self.looked = -math.inf
        self._way, self._hand, self._judged_hands = 0j, 0.0, 0
        self._looks: deque[np.ndarray] = deque(maxlen=LOOKS_KEPT)
        self._look: np.ndarray | None = None

    def add(self, step: Step, way: complex, elapsed: float) -> None:
        weight = (len(step.hand.cells) + 5) * (FAR_OFF if step.gap > AWAY else 1)  # a short stump points poorly
        self._way = self._way * math.exp(-elapsed / FADING) + way * weight
        if step.hand.left != 0.5:
            self._hand, self._judged_hands = self._hand + logit(step.hand.left), self._judged_hands + 1

    def add_look(self, t: float, look: np.ndarray) -> None:
        self.looked, self._look = t, None
        self._looks.append(look)

    @property
    def traits(self) -> Traits:
        if self._look is None and self._looks:
            looks = np.array(self._looks)
            counts = np.isfinite(looks).sum(axis=0)
            self._look = np.nansum(looks, axis=0) / np.where(counts, counts, np.nan)
        # Frames err together, so many are worth only their square root.
        hand = max(-SUREST_HAND, min(SUREST_HAND, self._hand / math.sqrt(self._judged_hands or 1)))
        return Traits(cmath.phase(self._way), 1 / (1 + math.exp(-hand)), self._look)


@dataclass(eq=False)
class Arm:
    born: float
    among: "Arms" = field(repr=False)
    path: deque[Step] = field(default_factory=deque)
    clues: Clues = field(default_factory=Clues)
    away: float = -math.inf
    near: float = -math.inf
    """When it was last away from the pile, and last at it."""
    judged: float = -math.inf
    """Its visits up to this time have had their verdict."""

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
        """The probability of each player. What they lack of 1 is that of nobody's place."""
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
        self._evidence: dict[Arm, tuple[object, float, np.ndarray, np.ndarray]] = {}
        self._owners: dict[Arm, tuple[object, Ownership]] = {}

    def __iter__(self) -> Iterator[Arm]:
        """Every arm of the last few seconds."""
        return iter(self._arms)

    def in_view(self) -> list[Arm]:
        return [arm for arm in self._arms if arm.seen == self._now]

    def see(self, t: float, sighting: Sighting, gap: Callable[[complex], float]) -> None:
        """`gap` gives the pixels from a place to the pile."""
        before, self._now = self._now, t
        earlier, self._segmentation = self._segmentation, sighting.segmentation
        for arm in [arm for arm in self._arms if t - arm.seen >= MEMORY]:
            self._arms.remove(arm)
            self._evidence.pop(arm, None)
            self._owners.pop(arm, None)
        width, recent = sighting.card_width, [arm for arm in self._arms if t - arm.seen <= LOST]
        steps = [Step(t, hand, gap(hand.palm) / width) for hand in sighting.segmentation.hands]
        for arm, step in matched(recent, steps, lambda arm, step: _unlikeness(arm, step, width)):
            if arm is None:
                came_in = earlier and (earlier.surfaces[cells_of(step.hand, earlier)] == Surface.ARM).mean() < 0.5
                self._arms.append(Arm(t, self, away=before if came_in else -math.inf))
            self._extend(arm or self._arms[-1], step, sighting)

    def _extend(self, arm: Arm, step: Step, sighting: Sighting) -> None:
        hand, segmentation = step.hand, sighting.segmentation
        arm.clues.add(step, way_of(hand, sighting), step.t - arm.seen if arm.path else 0)
        if step.gap < AWAY and hand.covered < 0.5 and step.t >= arm.clues.looked + LOOK_EVERY:
            colours = segmentation.colours[cells_of(hand, segmentation)]
            arm.clues.add_look(step.t, look_of(hand, colours, light_of(segmentation), sighting.card_width))
        arm.path.append(step)
        while step.t - arm.path[0].t > MEMORY:
            arm.path.popleft()
        if step.gap > AWAY:
            arm.away = step.t
        elif step.gap < AT_PILE:
            arm.near, self.fetched = step.t, max(self.fetched, arm.away)
        if step.gap < ON_PILE:
            self.handled = step.t

    def ownership(self, arm: Arm) -> Ownership:
        """Whose it is, given that no player has two left hands or two right ones in view at once."""
        state, direction, place, look = self._evidence_of(arm)
        together = (each for each in self._arms if min(arm.seen, each.seen) - max(arm.born, each.born) > TOGETHER)
        # Two that point the same way may be one long arm that the segmenter has split.
        others = [each for each in map(self._evidence_of, together) if apart(each[1], direction) > OWN_PLACE]
        state = state, *(each[0] for each in others)
        if (known := self._owners.get(arm)) and known[0] == state:
            return known[1]
        for *_, other_place, other_look in others:
            taken = other_place * (other_look * self.seats.priors())[:, None]
            free = 1 - (1 - TWO_OF_A_KIND) * taken / taken.sum()
            free[-1] = 1
            place = place * free
        self._owners[arm] = state, self.seats.ownership(direction, place, look)
        return self._owners[arm][1]

    def _evidence_of(self, arm: Arm) -> tuple[object, float, np.ndarray, np.ndarray]:
        """The arm's direction and `Seats.evidence`, after the state of things for which they were worked out."""
        traits = arm.traits
        state = self.seats.version, bin_of(traits.direction), round(traits.left, 2), arm.clues.looked
        if arm not in self._evidence or self._evidence[arm][0] != state:
            self._evidence[arm] = state, traits.direction, *self.seats.evidence(traits)
        return self._evidence[arm]

    def nearest(self, at: complex, start: float, end: float) -> dict[Arm, tuple[float, Step]]:
        """For each arm of that time, how near its fingers came to that place in pixels, and when."""
        nearest = {}
        for arm in self._arms:
            gaps = [(abs(fingers(step.hand) - at), step) for step in arm.between(start, end)]
            if gaps:
                nearest[arm] = min(gaps, key=lambda each: each[0])
        return nearest

    def held_a_card(self, start: float, end: float) -> float:
        """The highest probability that a hand at the pile had a card in it between those times."""
        steps = (step for arm in self._arms for step in arm.between(start, end) if step.gap < AWAY)
        return max((step.hand.touch.holds for step in steps if step.hand.touch), default=0)

    def last_on_pile(self) -> Arm | None:
        visits = {arm: [step.t for step in arm.path if step.gap < 1.2] for arm in self._arms}
        return max((arm for arm in visits if len(visits[arm]) > 2), key=lambda arm: visits[arm][-1], default=None)


def fingers(hand: Hand) -> complex:
    return hand.palm - hand.bearing * hand.length * 0.35


def cells_of(hand: Hand, segmentation: Segmentation) -> tuple[np.ndarray, np.ndarray]:
    """The rows and columns of its cells in that segmentation's grid."""
    cells = (hand.cells - complex(segmentation.view.left, segmentation.view.top)) / segmentation.cell
    x, y = (part.astype(int).clip(0, len(segmentation.surfaces) - 1) for part in (cells.real, cells.imag))
    return y, x


def _unlikeness(arm: Arm, step: Step, card_width: float) -> float:
    swing, unseen = abs(cmath.phase(step.hand.bearing / arm.hand.bearing)), step.t - arm.seen
    moved = abs(step.hand.palm - arm.hand.palm) / card_width
    if swing > MOST_SWING or moved > 1.2 + TOP_SPEED * unseen:
        return math.inf
    return swing / MOST_SWING + moved / 2 + unseen / LOST
