"""Where a card or an arm is at each moment. Places are in card widths from the middle of the pile."""

import math
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

Ease = Callable[[float], float]


def smooth(share: float) -> float:
    """A reach: the least jerk from rest to rest."""
    return share**3 * (10 - 15 * share + 6 * share**2)


def sliding(share: float) -> float:
    return 1 - (1 - share) ** 2


def striking(power: float, braking: float) -> Ease:
    """Gathers speed up to the impact, less so for a player who brakes."""
    return lambda share: (1 - braking) * math.pow(share, power) + braking * smooth(share)


@dataclass(frozen=True, slots=True)
class Pose:
    at: complex
    angle: float = 0
    height: float = 0
    """Of its lowest point, over whatever lies below. A hand at 0 touches."""
    turned: float = 1
    """For a card: 1 is face up, 0 on its edge and -1 face down."""
    layer: float = 0
    """What has the higher layer lies on top."""
    flat: float = 0.4
    """For a hand, as are the rest: 1 is open, and 0 curled."""
    spread: float = 0.3
    """From fingers together at 0 to splayed at 1."""
    pinch: float = 0
    """At 1 the thumb meets the fingers."""
    pitch: float = 0
    """Radians by which the fingers point down."""
    roll: float = 0
    """Radians by which the thumb's side is raised."""


@dataclass(frozen=True, slots=True)
class Arc:
    """How a move leaves the straight line upwards, and comes down again."""

    rise: float
    hardness: float = 0
    """From a soft stop at 0 to an impact at full speed at 1."""
    lateness: float = 1
    """Over 1, the highest point comes after half of the time."""

    def height(self, start: float, end: float, share: float) -> float:
        descent = self.hardness * math.pow(share, 2.5) + (1 - self.hardness) * smooth(share)
        bump = math.pow(abs(math.sin(math.pi * math.pow(share, self.lateness))), 2 - self.hardness)
        return start + (end - start) * descent + self.rise * bump


@dataclass(frozen=True, slots=True)
class Move:
    start: float
    end: float
    origin: Pose
    goal: Pose
    ease: Ease = smooth
    bow: float = 0
    arc: Arc | None = None


class Motion:
    def __init__(self, pose: Pose, since: float = -1, until: float = math.inf) -> None:
        self.moves, self._starts = [Move(since, since + 1e-3, pose, pose)], [since]
        self.since, self.until = since, until

    @property
    def goal(self) -> Pose:
        return self.moves[-1].goal

    def go(
        self, start: float, end: float, ease: Ease = smooth, bow: float = 0, arc: Arc | None = None, **goal: Any
    ) -> None:
        """Moves on from wherever it is at `start`, giving up what was planned after that."""
        origin, kept = self.pose(start), max(1, bisect_right(self._starts, start))
        del self.moves[kept:], self._starts[kept:]
        self.moves.append(Move(start, end, origin, replace(self.goal, **goal), ease, bow, arc))
        self._starts.append(start)

    def pose(self, t: float) -> Pose:
        move = self.moves[max(0, bisect_right(self._starts, t) - 1)]
        if t >= move.end:
            return move.goal
        elapsed, a, b = max(0, t - move.start) / (move.end - move.start), move.origin, move.goal
        share, shaped = move.ease(elapsed), smooth(min(1, elapsed * 1.15))
        return Pose(
            a.at + (b.at - a.at) * complex(share, move.bow * share * (1 - share)),
            a.angle + (b.angle - a.angle) * share,
            move.arc.height(a.height, b.height, elapsed) if move.arc else a.height + (b.height - a.height) * share,
            a.turned + (b.turned - a.turned) * share,
            b.layer,
            a.flat + (b.flat - a.flat) * shaped,
            a.spread + (b.spread - a.spread) * shaped,
            a.pinch + (b.pinch - a.pinch) * shaped,
            a.pitch + (b.pitch - a.pitch) * share,
            a.roll + (b.roll - a.roll) * share,
        )

    def landings(self) -> list[float]:
        """When it came down from the air onto something."""
        return [
            move.end
            for move, next_start in zip_longest(self.moves, self._starts[1:], fillvalue=None)
            if move and move.goal.height == 0 and (move.origin.height > 0 or (move.arc and move.arc.rise > 0))
            if next_start is None or next_start >= move.end
        ]
