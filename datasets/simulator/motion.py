"""Where a card or an arm is at each moment. Places are in card widths from the middle of the pile."""

import math
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, replace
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


@dataclass(frozen=True)
class Pose:
    at: complex
    angle: float = 0
    height: float = 0
    turned: float = 1
    """For a card: 1 is face up, 0 on its edge and -1 face down."""
    layer: float = 0
    """What has the higher layer lies on top."""
    flat: bool = False
    """For a hand: open, not curled."""


@dataclass(frozen=True)
class Move:
    start: float
    end: float
    origin: Pose
    goal: Pose
    ease: Ease
    bow: float


class Motion:
    def __init__(self, pose: Pose, since: float = -1, until: float = math.inf) -> None:
        self.moves = [Move(since, since + 1e-3, pose, pose, smooth, 0)]
        self.since, self.until = since, until

    @property
    def goal(self) -> Pose:
        return self.moves[-1].goal

    def go(self, start: float, end: float, ease: Ease = smooth, bow: float = 0, **goal: Any) -> None:
        """Moves on from wherever it is at `start`, giving up what was planned after that."""
        origin = self.pose(start)
        del self.moves[max(1, bisect_right(self.moves, start, key=lambda move: move.start)) :]
        self.moves.append(Move(start, end, origin, replace(self.goal, **goal), ease, bow))

    def pose(self, t: float) -> Pose:
        move = self.moves[max(0, bisect_right(self.moves, t, key=lambda move: move.start) - 1)]
        if t >= move.end:
            return move.goal
        share, a, b = move.ease(max(0, t - move.start) / (move.end - move.start)), move.origin, move.goal
        return replace(
            b,
            at=a.at + (b.at - a.at) * complex(share, move.bow * share * (1 - share)),
            angle=a.angle + (b.angle - a.angle) * share,
            height=a.height + (b.height - a.height) * share,
            turned=a.turned + (b.turned - a.turned) * share,
        )
