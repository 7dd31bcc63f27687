"""Puts flips, scrambles and pickups in the order in which they happened."""

from dataclasses import replace

from referee.rules.hint import Hint
from referee.rules.plays import Report
from referee.sight.sighting import Sighting
from referee.watch.flips import Arrival, Flips
from referee.watch.model import Estimator
from referee.watch.pickups import Pickups
from referee.watch.scene import Scene
from referee.watch.scrambles import AFTERMATH, Scrambles
from referee.watch.seats import Seats

REACTION = 0.15
"""A slap comes at least this many seconds after the card that it is for."""


class Watch:
    def __init__(
        self, t: float, sighting: Sighting, hint: Hint, seats: Seats, estimator: Estimator, keep_pile: bool = False
    ) -> None:
        """With `keep_pile`, what lies there now is the game's pile."""
        self.scene = scene = Scene(t, sighting, hint, seats, estimator)
        self._flips, self._scrambles, self._pickups = Flips(scene, keep_pile), Scrambles(scene), Pickups(scene)

    def see(self, t: float, sighting: Sighting, hint: Hint) -> list[Report]:
        self.scene.see(t, sighting, self._scrambles.held or hint)
        self._flips.identify()
        taken = self._pickups.taken()
        if arrival := self._flips.arrival(urgent=self._scrambles.due or taken is not None):
            return self._flipped(arrival)
        if revisions := self._flips.revisions():
            return [*revisions]
        self._scrambles.weigh(now=taken is not None)
        reports: list[Report] = [*self._scrambles.reports(final=taken is not None)]
        return [*reports, self._pickups.end_pile(taken)] if taken else reports

    def finish(self, hint: Hint) -> list[Report]:
        """Gives the next reports that were still open when the picture ended. Call it until it gives nothing."""
        if self._scrambles.held:
            self._scrambles.weigh(now=True)
            if completion := self._scrambles.reports(final=True):
                return [*completion]
        self.scene.hint = hint
        if arrival := self._flips.arrival(urgent=True):
            return self._flipped(arrival)
        self._scrambles.weigh(now=True)
        return [*self._scrambles.reports(final=True)]

    def _flipped(self, arrival: Arrival) -> list[Report]:
        """A slap that has no verdict yet was made either on this card, which it hid, or on the one before."""
        if self._scrambles.held:
            self._scrambles.weigh(now=True)
            return [*self._scrambles.reports(final=True)]  # the card waits a frame, for the game that they leave
        t, slap = arrival.t, self._scrambles.first
        if slap and slap.t < t - REACTION:
            self._scrambles.weigh(now=True)
            slap = self._scrambles.first
        if slap and slap.t < t - REACTION:
            if slap.left + AFTERMATH > arrival.track.born and self.scene.arms.fetched < slap.t + REACTION:
                arrival = replace(arrival, t=slap.t - REACTION, untimed=True)
            elif verdicts := self._scrambles.reports(final=True):
                return [*verdicts]
        self._pickups.pile_begins()
        return [self._flips.lay(arrival)]
