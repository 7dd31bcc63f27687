"""The direction from the zone in which the arm behind a play comes in, whichever seat it was charged to."""

import cmath
import math

from referee.watch.arms import AT_PILE, Arm, weight_of
from referee.watch.card_features import DELIVERY
from referee.watch.scene import Scene

REACH = 6.0
"""Card widths up the arm at which its player sits."""
AT_CARD = 1.5
"""Card widths from a card's middle within which fingers can have laid it."""
AROUND_LANDING = 0.6
"""Seconds."""


def of_flip(scene: Scene, t: float) -> float | None:
    """Of the top card. None unless one arm alone can have laid it."""
    if not (top := scene.pile.top):
        return None
    nearest = scene.arms.nearest(top.outline.centre, t - DELIVERY, t + 0.1)
    ranked = sorted((gap / scene.width, place) for place, (gap, _) in enumerate(nearest.values()))
    if not ranked or ranked[0][0] > AT_CARD or (len(ranked) > 1 and ranked[1][0] < ranked[0][0] + 0.5):
        return None
    return _direction(scene, list(nearest)[ranked[0][1]], t - DELIVERY, t + 0.1)


def of_hand(scene: Scene, player: str, t: float) -> float | None:
    """Of the hand that was at the pile then, and was taken for that player's."""
    start, end = t - AROUND_LANDING / 2, t + AROUND_LANDING
    arms = (arm for arm in scene.arms if arm.player == player)
    gaps = {arm: min((step.gap for step in arm.between(start, end)), default=math.inf) for arm in arms}
    arm = min(gaps, key=gaps.__getitem__, default=None)
    return _direction(scene, arm, start, end) if arm and gaps[arm] < AT_PILE else None


def _direction(scene: Scene, arm: Arm, start: float, end: float) -> float:
    hands, middle = [step.hand for step in arm.between(start, end)], scene.sighting.zone.centre
    return cmath.phase(sum(weight_of(h) * (h.palm + h.bearing * REACH * scene.width - middle) for h in hands))
