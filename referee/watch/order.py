"""Orders the hands of a scramble by when they landed and by which lies on which."""

import math
from collections.abc import Sequence

import numpy as np

from referee.rules.plays import Landing, Scramble
from referee.sight.sighting import Hand
from referee.watch.landing import Touch

SURE = 2.2
"""The log odds, 9 to 1, by which the first hand must lead every other. Less is too close."""
MOST_FROM_TIMING, MOST_FROM_STACKING = 7.0, 5.0
"""Neither sign is trusted beyond these log odds, so a flat contradiction of the two ends as too close."""
STACKING = 0.3
"""Seconds after the later hand landed in which the stack is looked at."""


def ordered(hands: Sequence[Touch], middle: complex, card_width: float) -> Scramble:
    leads = {(a, b): _lead(a, b, hands) for i, a in enumerate(hands) for b in hands[i + 1 :]}
    leads |= {(b, a): -lead for (a, b), lead in leads.items()}
    ranked, rest = [], list(hands)
    while rest:
        ranked.append(max(rest, key=lambda a: min((leads[a, b] for b in rest if b is not a), default=0)))
        rest.remove(ranked[-1])
    times = sorted(hand.t for hand in hands)
    landings = tuple(Landing(hand.arm.player, t) for hand, t in zip(ranked, times, strict=True))
    if len(ranked) == 1:
        return Scramble(landings)
    first, second = ranked[:2]
    tied = [first, *(other for other in ranked[1:] if leads[first, other] < SURE)]
    return Scramble(
        landings,
        too_close=tuple(hand.arm.player for hand in tied) if len(tied) > 1 else (),
        margin=max(0.0, second.t - first.t),
        uncertainty=math.hypot(first.uncertainty, second.uncertainty),
        more_fingers=_more_fingers(tied, middle, card_width) if len(tied) > 1 else None,
    )


def _lead(a: Touch, b: Touch, hands: Sequence[Touch]) -> float:
    """The log odds that `a` landed before `b`."""
    timing = 1.7 * (b.t - a.t) / math.hypot(a.uncertainty, b.uncertainty)
    third = min((other.t for other in hands if other is not a and other is not b), default=math.inf)
    return max(-MOST_FROM_TIMING, min(MOST_FROM_TIMING, timing)) + _stacking(a, b, third)


def _stacking(a: Touch, b: Touch, third: float) -> float:
    """The log odds that `b` lies on `a`, from which is in view where both must be. A third hand lands at `third`."""
    both_down = max(a.t, b.t)
    others = dict(
        b.arm.between(both_down - 0.025, min(both_down + STACKING, max(both_down + 0.04, min(a.left, b.left))))
    )
    frames = [(hand, others[t], t < third - 0.02) for t, hand in a.arm.path if t in others]
    if not frames:
        return 0
    weights = [1 if alone else 0.1 for *_, alone in frames]
    a_on_top = np.average([_cells_over(one, other) for one, other, _ in frames], weights=weights)
    b_on_top = np.average([_cells_over(other, one) for one, other, _ in frames], weights=weights)
    in_view = (b_on_top - a_on_top) / (b_on_top + a_on_top + 3)
    covered = np.average([one.covered - other.covered for one, other, _ in frames], weights=weights)
    return MOST_FROM_STACKING * float(np.clip(0.7 * in_view + 0.6 * covered, -1, 1))


def _cells_over(upper: Hand, lower: Hand) -> int:
    """How many cells of one arm lie where the other's hand or wrist must be."""
    along = (upper.cells - lower.palm) / lower.bearing / lower.length
    return int(np.count_nonzero((np.abs(along.imag) < 0.15) & (along.real > -0.3) & (along.real < 0.9)))


def _more_fingers(tied: Sequence[Touch], middle: complex, card_width: float) -> str | None:
    """Who has clearly more of their hand on the cards."""
    on_cards = []
    for touch in tied:
        hands = [hand for _, hand in touch.arm.between(touch.t, touch.t + STACKING)]
        cells = [np.count_nonzero(np.abs(hand.cells - middle) < 0.7 * card_width) for hand in hands]
        on_cards.append((float(np.mean(cells)) if cells else 0, touch.arm.player))
    (most, player), (next_most, _) = sorted(on_cards, reverse=True)[:2]
    return player if most > 1.5 * next_most + 2 else None
