"""Notices a hand that waits over the pile."""

from collections.abc import Sequence

from referee.rules.plays import Hover
from referee.watch.arms import Arm

HOVERING = 1.2
"""Seconds for which a hand may stay over the pile."""
OVER = 1.4
"""Card widths from the pile's middle within which a palm has its fingers over the cards."""


class Hovers:
    def __init__(self) -> None:
        self._arrived: dict[Arm, float | None] = {}
        """When each hand came over the pile, or None once it is called or excused."""

    def see(self, t: float, arms: Sequence[Arm], middle: complex, card_width: float, busy: bool) -> list[Hover]:
        """`busy`: cards are moving or being slapped, so the hands that are there now are not just waiting."""
        self._arrived = {arm: since for arm, since in self._arrived.items() if t - arm.seen < 0.3}
        hovers = []
        for arm in arms:
            gap = abs(arm.hand.palm - middle) / card_width
            if gap > OVER + 0.3:
                self._arrived.pop(arm, None)
            since = self._arrived.setdefault(arm, t) if gap < OVER else None
            if since is not None and (busy or t - since > HOVERING):
                self._arrived[arm] = None
                hovers += [] if busy else [Hover(arm.player, since)]
        return hovers
