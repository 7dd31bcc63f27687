"""Orders the hands of a scramble."""

import math
from collections.abc import Sequence

import numpy as np

from referee.rules.plays import Landing, Scramble
from referee.watch import costs
from referee.watch.hand_features import STACKING, order_features
from referee.watch.model import Odds
from referee.watch.questions import Answer, Question
from referee.watch.scene import Scene
from referee.watch.visits import Visit


def ordered(scene: Scene, hands: Sequence[Visit], sure: float) -> tuple[Scramble, list[Odds]]:
    """`sure` is the probability that there was a slap at all. Also gives the odds of the first hand against each."""
    odds = {
        (a, b): scene.judge.weigh(Question.ORDER, order_features(scene, a, b, hands), (a, b))
        for a in hands
        for b in hands
        if a is not b
    }
    trust = _trust(scene)
    before = {(a, b): _tempered((odds[a, b].of[Answer.YES] + odds[b, a].of[Answer.NO]) / 2, trust) for a, b in odds}
    ranked, rest = [], list(hands)
    while rest:
        ranked.append(max(rest, key=lambda a: min((before[a, b] for b in rest if b is not a), default=1)))
        rest.remove(ranked[-1])
    times = sorted(hand.t for hand in hands)
    landings = tuple(Landing(hand.arm.player, t) for hand, t in zip(ranked, times, strict=True))
    first, *others = ranked
    if not others:
        return Scramble(landings, sure=round(sure, 3)), []
    tied = [first, *(other for other in others if before[first, other] < costs.WINNER)]
    scramble = Scramble(
        landings,
        too_close=tuple(hand.arm.player for hand in tied) if len(tied) > 1 else (),
        margin=max(0.0, others[0].t - first.t),
        uncertainty=math.hypot(first.uncertainty, others[0].uncertainty) / trust,
        more_fingers=_more_fingers(scene, tied) if len(tied) > 1 else None,
        sure=round(sure * (min(before[first, other] for other in others) if scene.hint.slappable else 1), 3),
    )
    return scramble, [odds[first, other] for other in others]


def _trust(scene: Scene) -> float:
    """The model knows hands from above. From the side, height passes for distance and the nearer arm hides more."""
    return math.sqrt(math.cos(scene.sighting.top.plane.slant))


def _tempered(probability: float, trust: float) -> float:
    """With its log odds multiplied by `trust`."""
    return math.pow(probability, trust) / (math.pow(probability, trust) + math.pow(max(0, 1 - probability), trust))


def _more_fingers(scene: Scene, tied: Sequence[Visit]) -> str | None:
    """Who has clearly more of their hand on the cards."""
    on_cards = []
    for visit in tied:
        hands = [step.hand for step in visit.arm.between(visit.t, visit.t + STACKING)]
        cells = [np.count_nonzero(np.abs(hand.cells - scene.pile.home) < 0.7 * scene.width) for hand in hands]
        on_cards.append((float(np.mean(cells)) if cells else 0, visit.arm.player))
    (most, player), (next_most, _) = sorted(on_cards, reverse=True)[:2]
    return player if most > 1.5 * next_most + 2 else None
