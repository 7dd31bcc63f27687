"""Tells slaps from the other things that hands do on a pile, and gathers them into scrambles."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from referee.rules.hint import Hint
from referee.watch.arms import Arm, Arms
from referee.watch.landing import Touch, touches

WINDOW = 0.6
"""Seconds after the first hand in which others belong to the same scramble."""
# A bad slap costs cards, so it takes a fast palm. Where a slap is legal, a slower hand or the fingertips will do.
BAD_SLAP = (1.0, 9.0)
GOOD_SLAP = (1.35, 2.0)
"""The most card widths from the pile's middle, and the least card widths a second."""
FINGERTIPS = 0.9
"""Card widths from the pile's middle beyond which a hand may be a feint, unless it stays or is covered."""
FINGERTIP_STAY = 0.12
PUSHED = 0.6
"""Card widths by which a hand must go on past where it landed to be pushing the pile to its winner."""


@dataclass(frozen=True)
class Delivery:
    """The last flip, and the arm that made it."""

    t: float
    arm: Arm | None
    let_go: float
    """Until then, that arm was laying the card."""


class Slaps:
    def __init__(self, arms: Arms) -> None:
        self._arms = arms
        self.judged_until = -math.inf
        """Hands that landed before this have had their verdict."""
        self.delivery = Delivery(-math.inf, None, -math.inf)

    def hands(self, t: float, pile: Sequence[complex], card_width: float, hint: Hint) -> list[Touch]:
        """The scramble so far: each player's first slap, in order of time."""
        since = max(self.judged_until, self.delivery.t - 0.1, t - 3)
        landed = sorted(
            (
                touch
                for arm in self._arms
                if arm.seen > since
                for touch in touches(arm, since, t, pile, card_width)
                if touch.t > since and not self._is_flip(touch) and not _is_push(touch, card_width, hint)
            ),
            key=lambda touch: touch.t,
        )
        first = next((touch for touch in landed if _is_slap(touch, hint.slappable)), None)
        if first is None:
            return []
        by_player: dict[str, Touch] = {}
        for touch in landed:
            if first.t - 0.1 <= touch.t <= first.t + WINDOW and _is_slap(touch, hint.slappable, joining=True):
                by_player.setdefault(touch.arm.player, touch)
        return list(by_player.values())

    def _is_flip(self, touch: Touch) -> bool:
        return touch.arm is self.delivery.arm and touch.t < self.delivery.let_go + 0.1


def _is_slap(touch: Touch, legal: bool, joining: bool = False) -> bool:
    reach, speed = GOOD_SLAP if legal else BAD_SLAP
    if joining and not legal:
        reach, speed = (reach + GOOD_SLAP[0]) / 2, speed * 0.7
    stays = touch.off_middle < FINGERTIPS or touch.left - touch.t > FINGERTIP_STAY
    return touch.off_middle < reach and touch.speed > speed and stays


def _is_push(touch: Touch, card_width: float, hint: Hint) -> bool:
    if hint.slappable or not hint.owed_to or touch.arm.player == hint.owed_to:
        return False
    moves = ((hand.palm - touch.at) / hand.bearing for _, hand in touch.arm.between(touch.t, touch.t + WINDOW))
    return any(abs(move) > PUSHED * card_width and move.real < 0.6 * abs(move) for move in moves)
