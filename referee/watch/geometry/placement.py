"""The one copy of where the table is in the picture, which goes along with whatever happens to the camera."""

import math
from dataclasses import astuple, replace

from referee.sight.sighting import Box, Sighting
from referee.sight.top_view import shift
from referee.table import Table
from referee.video.frame import Frame
from referee.watch.geometry.fitted_view import FittedView
from referee.watch.geometry.moves import Move, moved_table, turned_table
from referee.watch.geometry.nudges import Nudge, NudgeDetector
from referee.watch.geometry.slant import plane_of, with_plane
from referee.watch.geometry.turns import Turn, TurnDetector
from referee.watch.geometry.zone_keeper import LookAround, ZoneKeeper


class Placement:
    """The observer, the chain and the game loop all read the zone, the seats and the slant from here."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._turns, self._nudges = TurnDetector(), NudgeDetector()
        self.zone_keeper = ZoneKeeper(self._nudges)
        self._view: FittedView | None = None  # the top view that sight is using

    @property
    def table(self) -> Table:
        return self._table

    @property
    def measured(self) -> Table:
        """The table with the slant that the cards have shown, so that the slant need not be found again."""
        plane = self._view.top.plane if self._view else None
        return with_plane(self._table, plane) if plane and plane.stretch else self._table

    @property
    def out_of_view(self) -> bool:
        """Whether the picture has slid so far that the pile has left it."""
        return self._nudges.out_of_view

    def new_view(self, width: int, height: int) -> FittedView:
        """Begins a top view for pictures of this size. It stays in place when the picture slides."""
        x, y, w, h = astuple(self._table.zone)
        zone = Box(x * width, y * height, (x + w) * width, (y + h) * height)
        self._view = FittedView(zone, max(width, height), plane_of(self._table))
        return self._view

    def keeps_the_view(self, table: Table) -> bool:
        """Whether sight can go on as it is at that table."""
        return replace(table, seats=self._table.seats, camera=self._table.camera) == self._table

    def place(self, table: Table) -> None:
        """Takes a table that has been set otherwise, as when a seat or the zone is dragged."""
        if table.zone != self._table.zone:
            self._forget_the_zone()
        if not self.keeps_the_view(table):
            self._view = None
        self._table = table

    def see(self, frame: Frame, card_width: float | None) -> Move | None:
        """Finds out whether the whole picture has turned or slid, and follows it. `card_width` is in pixels."""
        zone, (height, width) = self._table.zone, frame.picture.shape[:2]
        card_width = card_width or math.sqrt(zone.w * width * zone.h * height) / 3
        if move := self._turns.see(frame) or self._nudges.see(frame, astuple(zone), card_width):
            self.follow(move)
        self.zone_keeper.mind_the_picture(frame.t)
        return move

    def follow(self, move: Move) -> None:
        """Takes the zone and the seats along with the picture. After a turn, sight needs a new view."""
        if isinstance(move, Turn):
            self._table, self._view = turned_table(self.measured, move), None
            self._forget_the_zone()
        else:
            self._table = moved_table(self._table, move)
            if self._view:
                self._view.follow(move.matrix)

    def where_cards_land(self, frame: Frame, sighting: Sighting, look_around: LookAround) -> Table | None:
        """The table with its zone moved to where the cards land, if they land elsewhere."""
        place = self.zone_keeper.elsewhere(frame, sighting, look_around, self._table.slant)
        if place is None:
            return None
        way = sighting.top.to_picture(place) - sighting.top.to_picture(sighting.zone.centre)
        return moved_table(self.measured, Nudge(frame.picture.shape[1::-1], shift(way)))

    def _forget_the_zone(self) -> None:
        self._nudges.begin_again()
        self.zone_keeper.begin_again()
