"""Who sits at a stage: each hand's arm and shoulder, and how the hands lie on each other."""

from collections.abc import Sequence
from dataclasses import dataclass

from datasets.rng import Rng
from datasets.simulator.motion import Motion, Pose, smooth
from datasets.simulator.stage import Stage
from datasets.solid.arms import Limb, Posed, Seat

APART, ON_TOP = 0.8, 0.42
"""Hand lengths between two palms from which neither bears the other, and within which it wholly does."""


@dataclass(frozen=True, eq=False)
class Member:
    """One hand."""

    motion: Motion
    limb: Limb
    seat: Seat
    length: float
    """Of the hand, in card widths."""


@dataclass(frozen=True)
class Placed:
    member: Member
    pose: Pose
    lowest: float
    """The height of its lowest point over the table."""
    below: float
    """How many hands lie under it."""

    def posed(self) -> Posed:
        return self.member.limb.posed(self.pose, self.lowest, self.member.seat, self.member.length)


def any_cast(rng: Rng, stage: Stage, limbs: Sequence[Limb]) -> list[Member]:
    """Grown-ups and children, who sit near or far with their elbows in or out. `limbs` has one for each seat."""
    cast = []
    for sitter, limb in zip(stage.sitters.values(), limbs, strict=True):
        length = rng.uniform(2, 2.5) if rng.chance(0.2) else rng.uniform(2.5, 3.35)
        far, height = rng.uniform(7.3, 10.5), length * rng.uniform(1.1, 2.1)
        breadth, elbow_out = length * rng.uniform(0.8, 1.1) * bool(sitter.swing), rng.uniform(0.1, 1)
        for hand in (sitter.hand, sitter.other_hand):
            side = 1 if sitter.is_right(hand) else -1
            shoulder = sitter.outward * complex(far, -side * breadth)
            seat = Seat(shoulder, height, side, elbow_out + rng.gauss(0, 0.1), rng.gauss(0.05, 0.1))
            cast.append(Member(hand, limb, seat, length))
    return cast


def placed_hands(cast: Sequence[Member], t: float) -> list[Placed]:
    """From the bottom up. A hand that comes over another is borne by it."""
    placed: list[Placed] = []
    for member, pose in sorted(((member, member.motion.pose(t)) for member in cast), key=lambda each: each[1].layer):
        lowest, rests_at, below = pose.height, 0.0, 0.0
        for other in placed:
            apart = abs(other.pose.at - pose.at) / other.member.length
            if apart < APART:
                share = smooth(min(1, (APART - apart) / (APART - ON_TOP)))
                thickness = other.member.limb.thickness * other.member.length
                below += share * max(0, 1 - other.pose.height)
                rests_at += share * thickness * max(0, 1 - other.pose.height)
                lowest = max(lowest, share * (other.lowest + thickness), rests_at + pose.height)
        placed.append(Placed(member, pose, lowest, below))
    return placed
