"""Tells slow motion that does not state its rate from the pace of the play.

Children flip slowly too, and a careful dealer moves slowly. So a film counts as slowed only if the flips, the hands and
the reactions are all slow together, and no slap comes at the speed of a real one.
"""

import math
from collections.abc import Iterable
from itertools import pairwise, takewhile
from statistics import geometric_mean, median

from referee.watch.arms import AT_PILE, Arm, Step

FLIP_SECONDS, REACTION_SECONDS, HAND_SPEED = 1.2, 0.5, 13.0
"""Medians of simulated games: between two flips, from a card to its slap, and card widths a second towards the pile."""
SLAP_SPEED = 20.0
"""Card widths a second, or 1.3 m/s. Most slaps come faster, and next to none that is slowed four times."""
SLOW, SLOW_HANDS, SLOWED = 1.4, 2.0, 2.8
"""Factors by which each of the three must be slower than usual, by which the hands must be, and their mean."""
MOST_FLIPS = 24
"""Slow play is followed for so many flips, among which there is mostly a slap."""
PHONES_FACTORS = (4, 8)
"""A phone films 120 or 240 frames a second, and plays 30."""
FAR, LEAST_WAY, WANDER = 3.2, 1.0, 0.3
"""Card widths from the pile at which a reach begins, that it must cover, and that a hand at rest seems to move."""
SAME_PLAY = 0.7
"""Seconds within which a reach belongs to a slap, and two readings have seen one play."""


class Pace:
    """Follows a film as it plays. A reading at another rate would miss quick flips, and so bear itself out."""

    def __init__(self) -> None:
        self._flips: list[float] = []
        self._slaps: list[float] = []
        self._reaches: list[tuple[float, float]] = []  # when each ended, and its speed
        self._reaching: dict[Arm, list[Step]] = {}
        self.until = 0.0
        """How far the film has been followed."""

    def see(self, t: float, arms: Iterable[Arm], flips: Iterable[float], slaps: Iterable[float]) -> None:
        """Takes the arms in view in the next frame, and the times of the plays so far."""
        self.until, self._flips, self._slaps = t, [*flips], [*slaps]
        near = [arm for arm in arms if arm.path[-1].gap < FAR]
        for arm in near:
            self._reaching.setdefault(arm, []).append(arm.path[-1])
        for arm in [arm for arm in self._reaching if arm not in near]:
            self._reaches += _speed_of(self._reaching.pop(arm))

    def add_slaps(self, slaps: Iterable[float]) -> None:
        """Takes those that show only when the film is sped up. A flip then looks like one too."""
        plays = self._flips + self._slaps
        self._slaps += [t for t in slaps if t < self.until and all(abs(t - other) > SAME_PLAY for other in plays)]

    @property
    def wants_more(self) -> bool:
        return self.is_slow and len(self._flips) < MOST_FLIPS

    @property
    def is_slow(self) -> bool:
        """Whether the play is so slow that the film may be slowed."""
        if not self._reaches or len(factors := self._factors) == 1:
            return False
        return factors[0] >= SLOW_HANDS and min(factors) >= SLOW

    @property
    def slowed(self) -> int | None:
        """The factor by which a phone has slowed the film, if that is clear. It takes a slap to tell."""
        if not (self._reactions and self.is_slow) or self._slaps_are_quick:
            return None
        if (factor := geometric_mean(self._factors)) < SLOWED:
            return None
        return min(PHONES_FACTORS, key=lambda each: abs(math.log(each / factor)))

    @property
    def _reactions(self) -> list[float]:
        return [slap - max(before) for slap in self._slaps if (before := [t for t in self._flips if t < slap])]

    @property
    def _factors(self) -> list[float]:
        """How many times slower than usual the hands are, and the flips and the reactions if there are any."""
        gaps = [later - earlier for earlier, later in pairwise(self._flips) if later > earlier]
        seconds = ([1 / speed for _, speed in self._reaches], gaps, self._reactions)
        usual = (1 / HAND_SPEED, FLIP_SECONDS, REACTION_SECONDS)
        return [median(each) / by for each, by in zip(seconds, usual, strict=True) if each]

    @property
    def _slaps_are_quick(self) -> bool:
        around = ([speed for t, speed in self._reaches if abs(t - slap) < SAME_PLAY] for slap in self._slaps)
        quickest = [max(speeds) for speeds in around if speeds]
        return bool(quickest) and median(quickest) >= SLAP_SPEED


def _speed_of(steps: list[Step]) -> list[tuple[float, float]]:
    """When the hand arrived and how fast it came, from its setting out. It is empty if it did not come."""
    nearest = min(step.gap for step in steps)
    if nearest > AT_PILE or steps[0].gap - nearest < LEAST_WAY:
        return []
    coming = list(takewhile(lambda step: step.gap > nearest + WANDER, steps))
    start, end = [step for step in coming if step.gap > steps[0].gap - WANDER][-1], steps[len(coming)]
    return [(end.t, (start.gap - end.gap) / (end.t - start.t))]
