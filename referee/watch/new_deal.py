"""Notices that the cards are being dealt again, in a game that is still waiting for somebody to play on."""

from referee.rules.plays import Flip, Pickup, Report, Scramble
from referee.watch import first_card
from referee.watch.scene import Scene

TURNING_OVER_SECONDS = 2.0
"""After a pile is won, its own backs may show in the zone for this long."""
DEAL_SECONDS = 2.5
"""Backs that stay in the zone this long with no play are a deal, since nobody tidies their hand there for so long."""


class NewDeal:
    def __init__(self) -> None:
        self.backs = 0.0
        """Seconds for which backs have shown since the last play."""
        self._played = 0.0

    def note(self, report: Report, t: float) -> None:
        if isinstance(report, Flip | Scramble | Pickup):
            self._played = t

    def see(self, scene: Scene | None, t: float, elapsed: float, pile: bool) -> bool:
        """Says so once, in the frame in which the backs have become a deal."""
        before = self.backs
        if not scene or not self._played or pile or t < self._played + TURNING_OVER_SECONDS:
            self.backs = 0
        elif first_card.shows_a_back(scene):
            self.backs += elapsed
        return before < DEAL_SECONDS <= self.backs
