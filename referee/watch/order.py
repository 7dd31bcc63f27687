"""Orders the hands of a scramble."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from referee.rules.plays import Landing, Scramble, SlapOdds
from referee.watch import costs
from referee.watch.doubts import doubts_about_the_pile
from referee.watch.model import Odds
from referee.watch.questions import Answer, Question
from referee.watch.scene import Scene
from referee.watch.stack_features import STACKING, order_features
from referee.watch.visits import Visit


@dataclass(frozen=True)
class Order:
    ranked: list[Visit]
    """The hands, the one underneath first."""
    first: dict[Visit, float]
    """For each hand, the probability that it slapped, and before any other that did. Bad slaps need none."""
    odds: list[Odds]
    """What the model said of the first hand's order against each other hand."""
    bad: Mapping[Visit, SlapOdds] = field(default_factory=dict)
    """For each hand, the odds of a bad slap, if the pile seems to have no combination."""

    @property
    def tied(self) -> list[Visit]:
        """The hands between which first place can't be told, if a slap there was."""
        shares = {hand: chance / sum(self.first.values()) for hand, chance in self.first.items()}
        if len(shares) < 2 or shares[self.ranked[0]] >= costs.WINNER:
            return []
        rivals = sorted(self.ranked[1:], key=lambda hand: -shares[hand])
        return [self.ranked[0], *rivals[:1], *(hand for hand in rivals[1:] if shares[hand] > 1 - costs.WINNER)]


def ordered(scene: Scene, slaps: Mapping[Visit, float]) -> Order:
    """`slaps` has the probability that each hand slapped at all."""
    hands = list(slaps)
    odds = {
        (a, b): scene.estimator.weigh(Question.ORDER, order_features(scene, a, b, hands), (a, b))
        for a in hands
        for b in hands
        if a is not b
    }
    after = {(a, b): (odds[a, b].of[Answer.NO] + odds[b, a].of[Answer.YES]) / 2 for a, b in odds}
    first = {a: slaps[a] * math.prod(1 - slaps[b] * after[a, b] for b in hands if b is not a) + 1e-9 for a in hands}
    winner = max(hands, key=first.__getitem__)
    others = sorted((hand for hand in hands if hand is not winner), key=lambda hand: hand.t)
    return Order([winner, *others], first, [odds[winner, other] for other in others])


def scramble_of(scene: Scene, order: Order, sure: float) -> Scramble:
    """No hand is timed before the one that lies under it."""
    (first, *others), tied = order.ranked, order.tied
    times = sorted(hand.t for hand in order.ranked)
    doubts = doubts_about_the_pile(scene) if order.bad else ()
    landings = tuple(
        Landing(hand.arm.player, t, order.bad.get(hand), doubts) for hand, t in zip(order.ranked, times, strict=True)
    )
    return Scramble(
        landings,
        too_close=tuple(hand.arm.player for hand in tied),
        margin=max(0.0, others[0].t - first.t) if others else None,
        uncertainty=math.hypot(first.uncertainty, others[0].uncertainty) if others else None,
        more_fingers=_more_fingers(scene, tied) if tied else None,
        sure=round(sure, 3),
    )


def _more_fingers(scene: Scene, tied: Sequence[Visit]) -> str | None:
    """Who has clearly more of their hand on the cards."""
    on_cards = []
    for visit in tied:
        hands = [step.hand for step in visit.arm.between(visit.t, visit.t + STACKING)]
        cells = [np.count_nonzero(np.abs(hand.cells - scene.pile.home) < 0.7 * scene.width) for hand in hands]
        on_cards.append((float(np.mean(cells)) if cells else 0, visit.arm.player))
    (most, player), (next_most, _) = sorted(on_cards, reverse=True)[:2]
    return player if most > 1.5 * next_most + 2 else None
