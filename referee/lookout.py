"""From frames to plays: joins what the eyes see to the watch."""

from pathlib import Path
from typing import Literal

from referee.decks import load_deck
from referee.rules.hint import Hint
from referee.rules.plays import Report
from referee.sight.eyes import Eyes
from referee.sight.sighting import Box, Sighting
from referee.table import Table
from referee.video.frame import Frame
from referee.video.marks import Mark
from referee.watch.seats import Seats
from referee.watch.watch import Watch

SHOWN = 0.8
"""The confidence from which a card's name is drawn on the picture."""


class Lookout:
    def __init__(self, table: Table, models: Path | None = None, deck: str | None = None) -> None:
        zone, deck = table.zone, deck or table.deck
        shares = Box(zone.x, zone.y, zone.x + zone.w, zone.y + zone.h)
        self._table = table
        self.eyes = Eyes(shares, table.card_width, table.mirrored, models, load_deck(deck) if deck else ())
        self._size, self._keep_pile = 0j, False
        self._watch: Watch | None = None
        self._latest: tuple[float, Sighting, Hint] | None = None

    def see(self, frame: Frame, hint: Hint) -> list[Report]:
        sighting, size = self.eyes.look(frame.picture), complex(*frame.picture.shape[1::-1])
        if size != self._size:
            places = {seat.name: complex(seat.x * size.real, seat.y * size.imag) for seat in self._table.seats}
            self._size, self._seats, self._watch = size, Seats(places), None
        self._watch = self._watch or Watch(frame.t, sighting, self._seats, self._keep_pile)
        self._latest = frame.t, sighting, hint
        return self._watch.see(frame.t, sighting, hint)

    def finish(self) -> list[Report]:
        """What was still undecided when the source ended."""
        return self._watch.finish(self._latest[0], self._latest[2]) if self._watch and self._latest else []

    def restart(self, keep_pile: bool) -> None:
        """After a time of not looking. What lies there then is no flip, and a bare table ends the game's pile."""
        self._watch, self._keep_pile = None, keep_pile

    def marks(self) -> tuple[Mark, ...]:
        """The hands and cards in the latest frame."""
        if not self._watch or not self._latest:
            return ()
        hands = [self._mark("hand", arm.player, arm.hand.palm) for arm in self._watch.arms.in_view()]
        indices = [index for index in self._latest[1].indices if index.confidence > SHOWN]
        return *hands, *(self._mark("card", str(index.card), index.spot.at) for index in indices)

    def _mark(self, kind: Literal["hand", "card"], label: str, at: complex) -> Mark:
        return Mark(kind, label, at.real / self._size.real, at.imag / self._size.imag)
