"""Cuts an arm's path into visits to the pile. What a visit was for, and whether it touched at all, is not said here.

Each landing that the touch network thinks possible is a visit. So is a stay at the pile that has none.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from referee.sight.labels import JUST_LANDED
from referee.sight.sighting import Touch
from referee.watch.arms import AT_PILE, AWAY, Arm, Step

POSSIBLE = 0.1
"""The model is asked about a landing to which any frame gives at least this probability."""
ONE_LANDING = 0.22
"""Seconds within which two landings of a hand are the same. No hand bounces so fast."""
IN_STEP = 0.07
"""Frames that time a landing within this many seconds of the surest one help to time it."""
STILL, MOVED_ON = 0.17, 0.6
"""Card widths that a hand at rest still wanders, and from which it has left its place."""
APPROACH = 1.0
"""Seconds before a visit that belong to it."""


@dataclass(frozen=True, eq=False)
class Visit:
    arm: Arm
    t: float
    """When the hand came down, or else when it came nearest."""
    uncertainty: float
    """The standard deviation of `t`, in seconds."""
    votes: list[Touch]
    """What each frame that shows the landing has seen. A visit in the air has none."""
    approach: list[Step]
    """The hand's steps up to the first of its stay."""
    stay: list[Step]
    """The hand's steps for as long as it stayed at the pile."""
    after: list[Step]

    @property
    def left(self) -> float:
        """When the hand moved on, or else when it was last seen."""
        return (self.after or self.stay[-1:])[0].t

    def touches(self, start: float, end: float) -> list[Touch]:
        """The touches of the frames from `start` to `end` seconds after the visit."""
        return [step.hand.touch for step in self.arm.between(self.t + start, self.t + end) if step.hand.touch]


def visits(arm: Arm, width: float) -> Iterator[Visit]:
    """The arm's visits since it was last judged."""
    path = list(arm.path)
    for near, steps in groupby(path, lambda step: step.gap < AWAY):
        if not near or (spell := list(steps))[-1].t <= arm.judged:
            continue
        timed = [(*_timed(votes), votes) for votes in _landings(spell)]
        if not timed and spell[0].t > arm.judged and (nearest := min(step.gap for step in spell)) < AT_PILE:
            timed = [(next(step.t for step in spell if step.gap < nearest + STILL), JUST_LANDED, [])]
        for t, uncertainty, votes in timed:
            if t > arm.judged:
                rest = next((step for step in spell if step.t >= t), spell[-1])
                later = [step for step in path if step.t >= rest.t]
                gone = (n for n, step in enumerate(later) if abs(step.hand.palm - rest.hand.palm) > MOVED_ON * width)
                stayed = next(gone, len(later))
                approach = arm.between(rest.t - APPROACH, rest.t)
                yield Visit(arm, t, uncertainty, votes, approach, later[:stayed], later[stayed:])


def _landings(spell: list[Step]) -> list[list[Touch]]:
    """The frames that show a landing, grouped by the time that they give it."""
    landings: list[list[Touch]] = []
    for t, hand, _ in spell:
        if (touch := hand.touch) and touch.t == t and max(touch.landed, touch.struck) > POSSIBLE:
            if not landings or touch.began > max(landings[-1], key=_say).began + ONE_LANDING:
                landings.append([])
            landings[-1].append(touch)
    return landings


def _say(touch: Touch) -> float:
    return max(touch.landed, touch.struck) ** 2 / touch.timing**2


def _timed(votes: list[Touch]) -> tuple[float, float]:
    """The landing's time and its uncertainty. Frames share their mistakes, so more of them make it no surer."""
    best = max(votes, key=_say)
    times, weights = np.array([(each.began, _say(each)) for each in votes if abs(each.began - best.began) < IN_STEP]).T
    t = float(times @ weights / weights.sum())
    return t, math.sqrt(best.timing**2 + (times - t) ** 2 @ weights / weights.sum())
