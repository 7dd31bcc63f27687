"""Finds, in an arm's path, where its hand came down on the pile and when."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from referee.sight.sighting import Hand
from referee.watch.arms import Arm

REACH = 1.35
"""Card widths from the pile's middle within which a palm has at least its fingers on the cards."""
STAY = 0.06
"""Seconds that a hand stays down, at the least. One that bounces off stays this long, and a feint doesn't."""
STILL = 0.17
"""Card widths that a landed hand still skids."""
RUN_UP = 0.8
"""The last card widths of the way, over which a hand's speed is taken."""
LEAST_RUN_UP = 0.45
UNSEEN = 1.0
"""Card widths that a hand has come, at the least, when one frame has no trace of it and the next shows it whole."""
HIDDEN = 0.65
"""The probability of lying under another hand from which a hand is taken to be pinned."""
MARK = 0.3
"""Card widths short of its resting place at which a hand is timed: it still moves fast there, so frames bracket it."""


@dataclass(frozen=True, eq=False)
class Touch:
    arm: Arm
    t: float
    uncertainty: float
    """Seconds, as a standard deviation."""
    at: complex
    off_middle: float
    """Card widths from the palm to the pile's middle."""
    speed: float
    """Card widths a second, over the run-up."""
    left: float
    """When the hand moved on, or else when it was last seen."""


def touches(arm: Arm, since: float, now: float, pile: Sequence[complex], card_width: float) -> Iterator[Touch]:
    """Each time since then that this hand came in and stopped on the pile, given as its middle and its top card's."""
    middle = min(pile, key=lambda at: min(abs(hand.palm - at) for _, hand in arm.between(since - 0.5, now)))
    path = _steadied(arm, since - 0.5, now, middle, card_width)
    times = np.array([t for t, _ in path])
    places = np.array([hand.palm - middle for _, hand in path], complex) / card_width
    slack = STILL + np.array([hand.spread for _, hand in path]) / card_width * 0.5
    after = since
    for k in np.nonzero(np.abs(places) < REACH + STILL)[0].tolist():
        staying = (times >= times[k]) & (times <= max(times[k] + STAY + 0.015, times[min(k + 1, len(times) - 1)]))
        if times[k] <= after or times[staying][-1] - times[k] < STAY - 0.012:
            continue
        if (np.abs(places - places[k]) > slack)[staying].any():
            continue
        rest = complex(np.average(places[staying], weights=slack[staying] ** -4))
        to_go = ((places - rest) * np.conj(path[k][1].bearing)).real
        start = k
        while start and to_go[start] < RUN_UP and times[k] - times[start - 1] < 0.45:
            start -= 1
        start += int(to_go[start : k + 1].argmax())
        if to_go[start] < LEAST_RUN_UP or abs(rest) > REACH:
            continue
        way, clock = np.minimum.accumulate(to_go[start : k + 1]), times[start : k + 1]
        far, near = min(RUN_UP, way[0] * 0.9), min(MARK, way[0] / 3)
        passed, timed, arrived = np.interp([-far, -near, -STILL / 2], -way, clock)
        speed = (far - STILL / 2) / max(arrived - passed, 1e-3)
        bracket = int(np.searchsorted(clock, timed).clip(1, len(clock) - 1))
        gap = float(clock[bracket] - clock[bracket - 1])
        landed = min(timed + near / max(speed, 1), clock[-1] + 0.01)
        gone = np.nonzero((times > times[k]) & (np.abs(places - rest) > 2.5 * slack))[0]
        after = float(times[gone[0]] if len(gone) else times[-1])
        uncertainty = float(np.hypot(gap * 0.3, slack[k] * 0.5 / max(speed, 1)))
        yield Touch(arm, float(landed), uncertainty, middle + rest * card_width, abs(rest), float(speed), after)


def _steadied(arm: Arm, since: float, now: float, middle: complex, card_width: float) -> list[tuple[float, Hand]]:
    """The arm's path, from just out of sight, and held still while its hand is hidden and so only guessed at."""
    path = arm.between(since, arm.seen)
    if not path:
        return path
    if arm.absent is not None and arm.absent >= since:
        first = path[0][1]
        path.insert(0, (arm.absent, replace(first, palm=first.palm + first.bearing * UNSEEN * card_width)))
    for k in range(1, len(path)):
        (_, before), (t, hand) = path[k - 1], path[k]
        move = (before.palm - hand.palm) / hand.bearing / card_width
        if hand.covered > HIDDEN and abs(before.palm - middle) < REACH * card_width and abs(move) < UNSEEN:
            onward = max(0, move.real) if before.covered < HIDDEN - 0.15 else 0
            path[k] = t, replace(hand, palm=before.palm - hand.bearing * onward * card_width)
    if arm.hand.covered > HIDDEN - 0.15:  # buried so deep that its arm is lost too
        path += [(t, path[-1][1]) for t in (arm.seen + STAY, arm.seen + 2.5 * STAY) if t <= now]
    return path
