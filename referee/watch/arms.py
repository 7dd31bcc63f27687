"""Follows each arm from frame to frame."""

import cmath
import math
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from referee.sight.labels import Surface
from referee.sight.sighting import Hand, Sighting, Survey
from referee.watch.seats import FITS, Seats

MEMORY = 4.0
"""Seconds of an arm's path that are kept."""
LOST = 0.35
"""Seconds that an arm may go unseen and still be the same arm."""
TOP_SPEED = 45.0
"""Card widths a second: about 3 m/s."""
MOST_SWING = math.radians(30)
"""By how much an arm's bearing can change between two sightings."""
DELIVERY = 0.45
"""Seconds before a card lies still in which its hand was near it."""
LET_GO = 2.2
"""Card widths from the fingertips to where a tossed card can come to lie."""
FETCHING = 2.5
"""Card widths from the pile beyond which a palm may be at its player's stack."""


@dataclass(eq=False)
class Arm:
    path: deque[tuple[float, Hand]] = field(default_factory=deque)
    misfit: Counter[str] = field(default_factory=Counter)
    """For each player, the mean of `Seats.misfits` in milliradians, times `sightings`."""
    sightings: int = 0
    absent: float | None = None
    """The time of the frame before its first, if no arm lay there then: it came in within one frame."""

    @property
    def seen(self) -> float:
        return self.path[-1][0]

    @property
    def hand(self) -> Hand:
        return self.path[-1][1]

    @property
    def player(self) -> str:
        return min(self.misfit, key=self.misfit.__getitem__)

    def misses(self, player: str) -> float:
        """Radians by which this arm has pointed past that player's seat."""
        return self.misfit[player] / self.sightings / 1000 if player in self.misfit else math.pi

    def between(self, start: float, end: float) -> list[tuple[float, Hand]]:
        return [(t, hand) for t, hand in self.path if start <= t <= end]


class Arms:
    def __init__(self, seats: Seats) -> None:
        self.seats = seats
        self._arms: list[Arm] = []
        self._now = -math.inf
        self._survey: Survey | None = None

    def __iter__(self) -> Iterator[Arm]:
        """Every arm of the last few seconds."""
        return iter(self._arms)

    def in_view(self) -> list[Arm]:
        return [arm for arm in self._arms if arm.seen == self._now]

    def see(self, t: float, sighting: Sighting) -> None:
        before, self._now = self._now, t
        earlier, self._survey = self._survey, sighting.survey
        self._arms = [arm for arm in self._arms if t - arm.seen < MEMORY]
        hands = dict(enumerate(sighting.survey.hands))
        pairs = sorted(
            (cost, number, place)
            for number, hand in hands.items()
            for place, arm in enumerate(self._arms)
            if (cost := _unlikeness(arm, hand, t, sighting.card_width)) < math.inf
        )
        for _, number, place in pairs:
            if number in hands and self._arms[place].seen < t:
                self._extend(self._arms[place], t, hands.pop(number))
        for hand in hands.values():
            self._arms.append(Arm(absent=before if earlier and _was_empty(earlier, hand) else None))
            self._extend(self._arms[-1], t, hand)

    def _extend(self, arm: Arm, t: float, hand: Hand) -> None:
        arm.path.append((t, hand))
        while t - arm.path[0][0] > MEMORY:
            arm.path.popleft()
        # A hand with little of its arm in view says little of where it comes from.
        weight = max(1, round(len(hand.cells) / 10))
        arm.sightings += weight
        arm.misfit.update({name: round(angle * 1000) * weight for name, angle in self.seats.misfits(hand).items()})

    def flipper(self, t: float, card_at: complex, card_width: float, turn: str | None) -> tuple[str | None, Arm | None]:
        """Who laid the card that came to lie there at `t`, and with which arm. A doubt favours whose turn it is."""
        gaps = {}
        for arm in self._arms:
            tips = [hand.palm - hand.bearing * hand.length * 0.35 for _, hand in arm.between(t - DELIVERY, t + 0.02)]
            if len(tips) > 1 and (gap := min(abs(tip - card_at) for tip in tips) / card_width) < LET_GO:
                gaps[arm] = gap
        if not gaps:
            return None, None
        nearest = min(gaps, key=gaps.__getitem__)
        if turn is None:
            return nearest.player, nearest
        if len(gaps) == 1 and nearest.misses(nearest.player) >= FITS:
            self.seats.learn(turn, min(nearest.path, key=lambda step: abs(step[1].palm - card_at))[1])
            return turn, nearest
        in_turn = [
            arm
            for arm in gaps
            if arm.misses(turn) < arm.misses(arm.player) + FITS / 4 and gaps[arm] < gaps[nearest] + 1
        ]
        return (turn, min(in_turn, key=gaps.__getitem__)) if in_turn else (nearest.player, nearest)

    def last_approach(self, at: complex, card_width: float) -> float:
        """When a hand that then reached that place was last far enough from it to have fetched a card."""
        times = [-math.inf]
        for arm in self._arms:
            far = arm.path[0][0]
            for t, hand in arm.path:
                if abs(hand.palm - at) > FETCHING * card_width:
                    far = t
                else:
                    times.append(far)
        return max(times)

    def last_on(self, at: complex, reach: float) -> Arm | None:
        """The arm whose palm was the last to lie within `reach` pixels of that place."""
        visits = {arm: [t for t, hand in arm.path if abs(hand.palm - at) < reach] for arm in self._arms}
        return max((arm for arm in visits if len(visits[arm]) > 2), key=lambda arm: visits[arm][-1], default=None)


def _was_empty(earlier: Survey, hand: Hand) -> bool:
    cells = (hand.cells - complex(earlier.view.left, earlier.view.top)) / earlier.cell
    x, y = (part.astype(int).clip(0, len(earlier.surfaces) - 1) for part in (cells.real, cells.imag))
    return bool((earlier.surfaces[y, x] == Surface.ARM).mean() < 0.5)


def _unlikeness(arm: Arm, hand: Hand, t: float, card_width: float) -> float:
    swing, moved = abs(cmath.phase(hand.bearing / arm.hand.bearing)), abs(hand.palm - arm.hand.palm) / card_width
    if t - arm.seen > LOST or swing > MOST_SWING or moved > 1.2 + TOP_SPEED * (t - arm.seen):
        return math.inf
    return swing / MOST_SWING + moved / 2 + (t - arm.seen) / LOST
