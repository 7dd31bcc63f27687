"""Cuts an arm's path into visits to the pile, and times each one's landing. What a visit was for is not said here."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from referee.watch.arms import AT_PILE, Arm, Step

STAY = 0.05
"""Seconds without progress that end an approach."""
STILL = 0.17
"""Card widths that a landed hand still skids."""
RUN_UP = 0.8
"""The last card widths of the way, over which a hand's speed is taken."""
LEAST_RUN_UP = 0.35
LONGEST_APPROACH = 1.0
"""Seconds."""
UNSEEN = 1.0
"""Card widths that a hand has come, at the least, when one frame has no trace of it and the next shows it whole."""
PINNED = 0.65
"""The probability of lying under another hand from which a hand's place is only a guess."""
MARK = 0.3
"""Card widths short of its resting place at which a hand is timed: it still moves fast there, so frames bracket it."""


@dataclass(frozen=True, eq=False)
class Visit:
    arm: Arm
    t: float
    uncertainty: float
    """Seconds, as a standard deviation."""
    speed: float
    """Card widths a second, over the run-up."""
    approach: list[Step]
    """Up to the first step at rest."""
    stay: list[Step]
    """From that step, for as long as the hand stayed there."""
    after: list[Step]

    @property
    def left(self) -> float:
        """When the hand moved on, or else when it was last seen."""
        return (self.after or self.stay[-1:])[0].t


def visits(arm: Arm, now: float, width: float) -> Iterator[Visit]:
    """Each time since it was last judged that this hand came towards the pile and stopped, or turned back."""
    path, first = _steadied(arm, now, width), 0
    for k, step in enumerate(path):
        if k <= first or step.gap > AT_PILE:
            continue
        until = next((n for n in range(k + 1, len(path)) if path[n].t >= step.t + STAY), None)
        slack = STILL + step.hand.spread / width / 2
        if until is None or any(_to_go(later, step, width) < -slack for later in path[k + 1 : until + 1]):
            continue
        resting = [each for each in path[k : until + 1] if abs(each.hand.palm - step.hand.palm) < slack * width]
        rest = step._replace(hand=replace(step.hand, palm=sum(each.hand.palm for each in resting) / len(resting)))
        approach = [each for each in path[first : k + 1] if step.t - each.t <= LONGEST_APPROACH]
        to_go = [_to_go(each, rest, width) for each in approach]
        start = max((n for n, way in enumerate(to_go) if way >= RUN_UP), default=int(np.argmax(to_go)))
        if to_go[start] < LEAST_RUN_UP or start == len(approach) - 1:
            continue
        t, uncertainty, speed = _landing([each.t for each in approach[start:]], to_go[start:], slack)
        moved_on = (n for n in range(k + 1, len(path)) if abs(path[n].hand.palm - rest.hand.palm) > 2.5 * slack * width)
        gone, first = next(moved_on, len(path)), until
        yield Visit(arm, t, uncertainty, speed, approach, path[k:gone], path[gone:])


def _to_go(step: Step, rest: Step, width: float) -> float:
    """Card widths along the arm from one place to the other."""
    return ((step.hand.palm - rest.hand.palm) / rest.hand.bearing).real / width


def _landing(times: list[float], to_go: list[float], slack: float) -> tuple[float, float, float]:
    """Its time, that time's uncertainty, and the speed before it."""
    way = np.minimum.accumulate(to_go)
    far, near = min(RUN_UP, way[0] * 0.9), min(MARK, way[0] / 3)
    passed, timed, arrived = np.interp([-far, -near, -STILL / 2], -way, times).tolist()
    speed = float(far - STILL / 2) / max(arrived - passed, 1e-3)
    bracket = min(max(1, int(np.searchsorted(times, timed))), len(times) - 1)
    uncertainty = math.hypot((times[bracket] - times[bracket - 1]) * 0.3, slack * 0.5 / max(speed, 1))
    return float(min(timed + near / max(speed, 1), times[-1] + 0.01)), uncertainty, speed


def _steadied(arm: Arm, now: float, width: float) -> list[Step]:
    """The path that is not judged yet, from just out of sight, and held still while the hand is pinned."""
    path = arm.between(arm.judged, now)
    if not path:
        return path
    if arm.absent is not None and arm.absent >= arm.judged and path[0].t == arm.born:
        _, hand, gap = path[0]
        path.insert(0, Step(arm.absent, replace(hand, palm=hand.palm + hand.bearing * UNSEEN * width), gap + UNSEEN))
    for k in range(1, len(path)):
        before, (t, hand, _) = path[k - 1], path[k]
        move = (before.hand.palm - hand.palm) / hand.bearing / width
        if hand.covered > PINNED and before.gap < 1.35 and abs(move) < UNSEEN:
            onward = max(0, move.real) if before.hand.covered < PINNED - 0.15 else 0
            path[k] = Step(t, replace(hand, palm=before.hand.palm - hand.bearing * onward * width), before.gap - onward)
    if arm.seen + 2 * STAY <= now and path[-1].gap < AT_PILE:  # buried so deep that its arm is lost too
        path.append(path[-1]._replace(t=arm.seen + 1.2 * STAY))
    return path
