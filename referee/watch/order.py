"""Orders the hands of a scramble."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import NormalDist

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
    wins: Mapping[Visit, float] = field(default_factory=dict)
    """As `first`, after the head starts."""

    @property
    def winner(self) -> Visit:
        return max(self.ranked, key=self.wins.__getitem__)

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
    first = _before_all(slaps, after)
    wins = _before_all(slaps, {(a, b): _counts_after(scene, a, b, landed) for (a, b), landed in after.items()})
    winner = max(hands, key=first.__getitem__)
    others = sorted((hand for hand in hands if hand is not winner), key=lambda hand: hand.t)
    return Order([winner, *others], first, [odds[winner, other] for other in others], wins=wins)


def head_start(scene: Scene, player: str) -> float:
    """In seconds. There is none on a pile with no combination."""
    return scene.hint.head_starts.get(player, 0) / 1000 if scene.hint.slappable else 0.0


def counts_at(scene: Scene, hand: Visit) -> float:
    """When the hand counts as having landed."""
    return hand.t - head_start(scene, hand.arm.player)


def _before_all(slaps: Mapping[Visit, float], after: Mapping[tuple[Visit, Visit], float]) -> dict[Visit, float]:
    return {a: slaps[a] * math.prod(1 - slaps[b] * after[a, b] for b in slaps if b is not a) + 1e-9 for a in slaps}


def _counts_after(scene: Scene, a: Visit, b: Visit, landed_after: float) -> float:
    """The probability that `a` counts as later than `b`. A head start can only lower it for the hand that has it."""
    extra = head_start(scene, a.arm.player) - head_start(scene, b.arm.player)
    if not extra:
        return landed_after
    by_the_clock = NormalDist(0, math.hypot(a.uncertainty, b.uncertainty)).cdf(a.t - b.t - extra)
    return min(by_the_clock, landed_after) if extra > 0 else max(by_the_clock, landed_after)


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
