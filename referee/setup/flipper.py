"""Which arm laid a card, where no seats and no order of play can help to tell."""

import cmath

from referee.watch.arms import Arm, Step, fingers
from referee.watch.scene import DELIVERY, Scene
from referee.watch.visits import ONE_LANDING

OUT_OF_REACH, FULL_APPROACH = 3.0, 2.0
"""Card widths from the card beyond which fingers have not laid it, and from which they have come a whole way."""
# Log odds, fitted on 430 flips of simulated games: for each card width from the fingers to the card, each second by
# which they came before it, each card width that they came, a card in the hand, and a card that came along the arm.
GAP, EARLY, APPROACH, HOLDS, ALONG = -1.0, -2.0, 1.2, 2.0, 1.9
LEAST_ODDS = -1.0
HIDDEN_WITHIN, ON_CARD, SURELY_HOLDS = 1.0, 0.7, 0.9
"""Seconds before a card in which another can have come unseen, card widths from there to its fingers, and the
probability that they held a card."""


def flipper(scene: Scene, t: float) -> Arm | None:
    """The likeliest arm to have laid the top card then. Unlike `Scene.flipping_arm`, it chooses among several."""
    if not (top := scene.pile.top):
        return None
    card = top.outline.centre
    flight = (top.first_track.first.outline.centre - card) / scene.width

    def gap(step: Step) -> float:
        return abs(fingers(step.hand) - card) / scene.width

    def log_odds(arm: Arm, nearest: Step) -> float:
        before = arm.between(nearest.t - DELIVERY, nearest.t)
        came = FULL_APPROACH if arm.born > nearest.t - DELIVERY else max(map(gap, before)) - gap(nearest)
        touches = (step.hand.touch for step in arm.between(t - DELIVERY, t + 0.1))
        holds = max((touch.holds for touch in touches if touch), default=0)
        along = (flight / cmath.rect(max(abs(flight), 0.5), arm.traits.direction)).real
        early = max(0, t - 0.1 - nearest.t)
        return GAP * gap(nearest) + EARLY * early + APPROACH * min(came, FULL_APPROACH) + HOLDS * holds + ALONG * along

    near = scene.arms.nearest(card, t - DELIVERY, t + 0.1)
    odds = {arm: log_odds(arm, step) for arm, (_, step) in near.items() if gap(step) < OUT_OF_REACH}
    return max((arm for arm in odds if odds[arm] > LEAST_ODDS), key=odds.__getitem__, default=None)


def hidden_flipper(scene: Scene, t: float, other_than: Arm | None) -> Arm | None:
    """An arm that brought a card just before the one of that time, which has covered it before it could be read."""
    if not (top := scene.pile.top):
        return None
    for arm, (gap, step) in scene.arms.nearest(top.outline.centre, t - HIDDEN_WITHIN, t + 0.1).items():
        touches = [each.hand.touch for each in arm.between(step.t - DELIVERY, step.t)]
        held = sum(touch.holds > SURELY_HOLDS for touch in touches if touch) >= 2
        if arm is not other_than and held and gap < ON_CARD * scene.width and step.t < t - ONE_LANDING:
            return arm
    return None
