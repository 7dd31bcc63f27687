"""The features of the questions about a scramble: which hand was first, and what lay under it."""

import math
from collections.abc import Sequence

import numpy as np

from referee.sight.sighting import Hand
from referee.watch.model import Features, lapse, logit, mean
from referee.watch.scene import Scene
from referee.watch.visits import Visit

STACKING = 0.3
"""Seconds after the later hand landed in which the stack is looked at."""
NO_TIME_FOR_A_CARD = 0.2
"""This many seconds before a slap are too few for a card to come over the top one and land."""
MARK = 0.3
"""Card widths short of its place at which a hand still moves fast, so that frames bracket it."""
DEPTH = 4
"""Cards from the top on which most combinations hang."""


def order_features(scene: Scene, a: Visit, b: Visit, hands: Sequence[Visit]) -> Features:
    """Features whose names begin with "lead" change their sign when the hands are swapped, and the rest stay."""
    third = min((other.t for other in hands if other is not a and other is not b), default=math.inf)
    down, uncertainty = max(a.t, b.t), math.hypot(a.uncertainty, b.uncertainty)
    until = min(down + STACKING, max(down + 0.04 + scene.frame_gap, min(a.left, b.left)))
    others = {step.t: step.hand for step in b.arm.between(down - 0.025, until)}
    frames = [(step.hand, others[step.t], step.t < third - 0.02) for step in a.arm.path if step.t in others]
    weights = [1 if alone else 0.1 for *_, alone in frames]

    felt = [(one.touch, other.touch) for one, other, _ in frames if one.touch and other.touch]
    coming = {touch.t: touch for touch in b.touches(min(0, a.t - b.t) - 0.04, down - b.t + 0.02)}
    landing = [(touch, coming[touch.t]) for touch in a.touches(-1, 1) if touch.t in coming]

    def in_stack(values: list[float]) -> float:
        return float(np.average(values, weights=weights)) if values else 0

    a_on_top = in_stack([_cells_over(one, other) for one, other, _ in frames])
    b_on_top = in_stack([_cells_over(other, one) for one, other, _ in frames])
    return {
        "lead in time": lapse(3 * (b.t - a.t)),
        "lead in deviations": max(-5, min(5, (b.t - a.t) / uncertainty)),
        "lead in arriving": lapse(3 * (_arrival(scene, b) - _arrival(scene, a))),
        "lead in lying under": (b_on_top - a_on_top) / (b_on_top + a_on_top + 3),
        "lead in being covered": in_stack([one.covered - other.covered for one, other, _ in frames]),
        "lead in being hidden": in_stack([math.log(one.spread / other.spread) for one, other, _ in frames]),
        "lead in the stack": mean([other.below - one.below for one, other in felt]),
        "lead in touching": mean([logit(one.touches) - logit(other.touches) for one, other in landing]),
        "lead in lowness": mean([lapse(other.height) - lapse(one.height) for one, other in landing]),
        "lead in reach": b.stay[0].gap - a.stay[0].gap,
        "timing": math.log(uncertainty),
        "frames of the stack": math.log1p(sum(weights)),
        "hands": len(hands),
        "slant": abs(scene.sighting.top.plane.lean),
    }


def _arrival(scene: Scene, visit: Visit) -> float:
    """When the palm was MARK short of its place. This times a landing without the touch network."""
    rest, path = visit.stay[:3][-1].hand, visit.arm.between(visit.t - 0.25, visit.stay[:3][-1].t) or visit.stay
    to_go = [((step.hand.palm - rest.palm) / rest.bearing).real / scene.width for step in path]
    return float(np.interp(-MARK, -np.minimum.accumulate(to_go), [step.t for step in path]))


def _cells_over(upper: Hand, lower: Hand) -> float:
    """How many cells of one arm lie where the other's hand or wrist must be."""
    along = (upper.cells - lower.palm) / lower.bearing / lower.length
    return int(np.count_nonzero((np.abs(along.imag) < 0.15) & (along.real > -0.3) & (along.real < 0.9)))


def pile_features(scene: Scene, t: float, purpose: Features, hands: float) -> Features:
    """The features of whether the cards under a slap at `t` are as called. `purpose` is that of its first hand."""
    cards = scene.pile.cards
    deciding, bottom = cards[-DEPTH:], cards[:-DEPTH][:1]
    since, top = (deciding[0].t, cards[-1]) if cards else (scene.pile.opened, None)
    return {
        "hands": min(2.5, hands),
        "since the card": purpose["since the card"],
        "an unknown card came": purpose["an unknown card came"],
        "top is vouched for since": top is not None and top.vouched > t,
        "top is vouched for until the hand": top is not None and top.vouched > t - NO_TIME_FOR_A_CARD,
        "top was seen since": top is not None and top.seen > t + 0.2,
        "top was out of view before it": lapse(max(0, t - top.vouched) if top else math.inf),
        "top card is sure": logit(top.sure) if top else 0,
        "deciding cards are sure": logit(math.prod(card.sure for card in (*deciding, *bottom))),
        "top card was in turn": top is not None and top.in_turn,
        "cards out of turn": sum(not card.in_turn for card in deciding),
        "first card was in turn": bool(cards) and cards[0].in_turn,
        "the game has other cards": len(scene.hint.pile) != len(cards),
        "a hand flipped no card": scene.flip_visit_since(since),
        "a hand flipped no card on top": scene.flip_visit_since(top.t if top else since),
        **scene.sight_features(),
        "blind for": lapse(sum(seconds for then, seconds in scene.blind if then > since and then - seconds < t)),
    }
