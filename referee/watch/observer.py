"""All the work that needs pixels. It makes an `Observation` of each frame, and knows nothing of the game."""

import math
from dataclasses import astuple, replace

from referee.sight.perception import Perception
from referee.sight.sighting import Box, Sighting
from referee.table import Table
from referee.video.frame import Frame
from referee.video.nudges import NudgeDetector
from referee.video.turns import TurnDetector
from referee.watch.focus import FocusMeter
from referee.watch.loading import Models
from referee.watch.observation import Move, Observation
from referee.watch.slant import plane_of, with_plane
from referee.watch.turned_table import moved_table, turned_table


class Observer:
    def __init__(self, table: Table, models: Models) -> None:
        self.nudges, self._turns, self._models = NudgeDetector(), TurnDetector(), models
        self.sighting: Sighting | None
        """The latest, unless sight has begun again since."""
        self._table: Table
        self._focus: FocusMeter
        self._aim_at(table)

    def reseat(self, table: Table) -> bool:
        """Says whether sight begins again, as it does for any change but one of the seats."""
        anew = replace(table, seats=self._table.seats) != self._table
        if table.zone != self._table.zone:
            self.nudges.begin_again()
        if anew:
            self._aim_at(table)
        self._table = table
        return anew

    def read_anew(self, table: Table) -> None:
        """Sight begins again, with the table's deck as it is now."""
        self._aim_at(self.measured(table))
        self._table = table

    def measured(self, table: Table) -> Table:
        """That table with the slant that the cards have shown, so that it need not be found again."""
        top = self.sighting.top if self.sighting else None
        return with_plane(table, top.plane) if top and top.plane.stretch else table

    def follow(self, frame: Frame) -> Move | None:
        """Finds out whether the whole picture has turned or slid, and takes the zone along."""
        if turn := self._turns.see(frame):
            self.nudges.begin_again()
            self._aim_at(turned_table(self.measured(self._table), turn))
            return turn
        zone, (height, width) = self._table.zone, frame.picture.shape[:2]
        card_width = self.sighting.card_width if self.sighting else math.sqrt(zone.w * width * zone.h * height) / 3
        if nudge := self.nudges.see(frame, astuple(zone), card_width):
            self._table = moved_table(self._table, nudge)
            if self.sighting:  # the top view stays as it is, so the watch can go on in it
                self.perception.rectifier.follow(nudge.matrix)
            else:
                self._aim_at(self._table)
        return nudge

    def observe(self, frame: Frame, move: Move | None = None) -> Observation:
        """`move` is what `follow` gave for this frame, unless the watch has been told of it already."""
        self.sighting = self.perception.look(frame.picture, frame.t)
        size, steepness = complex(*frame.picture.shape[1::-1]), self._focus.see(frame, self.sighting)
        return Observation(frame.t, size, self.sighting, steepness, (move,) if move else ())

    def _aim_at(self, table: Table) -> None:
        zone, networks = table.zone, self._models.networks(table)
        shares = Box(zone.x, zone.y, zone.x + zone.w, zone.y + zone.h)
        self.perception = Perception(shares, table.card_width, table.mirrored, networks, plane_of(table))
        self._table, self._focus, self.sighting = table, FocusMeter(), None
