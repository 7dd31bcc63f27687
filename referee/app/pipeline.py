"""From frames to plays: joins sight to the watch."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

from referee.app.models import Models
from referee.calibration.slant import plane_of, with_plane
from referee.rules.cards import UNREAD
from referee.rules.hint import Hint
from referee.rules.plays import Doubt, Flip, Report
from referee.sight.perception import Perception
from referee.sight.sighting import Box, Sighting
from referee.table import Table
from referee.video.frame import Frame
from referee.video.marks import Mark
from referee.video.nudges import Nudge
from referee.watch.model import Decision
from referee.watch.recovery import Recovery
from referee.watch.scene import Scene
from referee.watch.seats import Seats
from referee.watch.visibility import Hindrance, Visibility
from referee.watch.watch import Watch

SHOWN = 0.8
"""The confidence from which a card's name is drawn on the picture."""
UNREAD_RUN = 3
"""Cards in a row that can't be read, after which the deck is to blame."""


Tracer = Callable[[Frame, Sighting, Sequence[Decision]], None]


def perception_for(table: Table, models: Models) -> Perception:
    zone = table.zone
    shares = Box(zone.x, zone.y, zone.x + zone.w, zone.y + zone.h)
    return Perception(shares, table.card_width, table.mirrored, models.networks(table), plane_of(table))


def seats_for(table: Table, size: complex) -> Seats:
    """In a picture of that width and height."""
    return Seats({seat.name: complex(seat.x * size.real, seat.y * size.imag) for seat in table.seats})


class Pipeline:
    def __init__(
        self, table: Table, models: Models | None = None, trace: Tracer | None = None, *, seatless: bool = False
    ) -> None:
        """`seatless`: nobody asks whose arm is whose."""
        self._models, self._trace, self._seatless = models or Models(), trace, seatless
        self._keep_pile = self._as_they_lie = False
        self.still: Frame | None = None
        """The latest frame, if nothing near the pile has changed in it."""
        self._visibility, self._recovery = Visibility(), Recovery()
        self._latest: tuple[Frame, Sighting] | None = None
        self._unread, self._offered_teaching = 0, False
        self._table, self._size = table, 0j
        self._aim_at(table)
        self._model = self._models.watch

    @property
    def scene(self) -> Scene | None:
        return self._watch.scene if self._watch else None

    @property
    def hindrance(self) -> Hindrance | None:
        """What has kept the pile from view for long enough to be said."""
        return self._visibility.noticed

    @property
    def sighting(self) -> Sighting | None:
        """The latest, unless the zone has been moved since."""
        return self._latest[1] if self._latest and self._size else None

    @property
    def lost_track(self) -> bool:
        """Whether plays may have gone unseen before those of the latest frame."""
        return self._visibility.blind or self._recovery.unsettled

    def reseat(self, table: Table) -> None:
        """Another zone or other seats, for the networks that are loaded already. Only a zone restarts the watch."""
        if replace(table, seats=self._table.seats) != self._table:
            self._aim_at(table)
            return
        self._table = table
        if self._size:
            self._seats.move(self._placed_seats())

    def read_anew(self, table: Table) -> None:
        """With the table's deck as it is now."""
        self._unread = 0
        self._aim_at(self.measured(table))
        self._table = table

    def forget_the_cards(self) -> None:
        """They have been handled out of play. What lies there at the next look is no flip, whatever it shows."""
        self._recovery, self._as_they_lie = Recovery(), True

    def measured(self, table: Table) -> Table:
        """With the slant that the cards have shown, so that it need not be found again."""
        top = self.sighting.top if self.sighting else None
        return with_plane(table, top.plane) if top and top.plane.stretch else table

    def follow(self, nudge: Nudge, table: Table) -> None:
        """The picture has slid, and this is the table in it. The watch goes on in the same top view."""
        self._table = table
        if self._size:
            self.perception.rectifier.follow(nudge.matrix)
            self._seats.move(self._placed_seats())
        else:
            self._aim_at(table)

    def _placed_seats(self) -> Seats:
        return Seats({}) if self._seatless else seats_for(self._table, self._size)

    def _aim_at(self, table: Table) -> None:
        self._table, self.perception, self._size = table, perception_for(table, self._models), 0j
        self._watch: Watch | None = None

    def see(self, frame: Frame, hint: Hint) -> list[Report]:
        """A gap since the last frame, as in a pause, is a blind spell."""
        sighting, size = self.perception.look(frame.picture), complex(*frame.picture.shape[1::-1])
        if size != self._size:
            self._size, self._watch, self._visibility = size, None, Visibility()
            self._seats: Seats = self._placed_seats()
            self._keep_pile = self._keep_pile or bool(hint.pile)
        self.still = frame if self._latest and sighting is self._latest[1] else None
        self._latest, visibility, noticed = (frame, sighting), self._visibility, self.hindrance
        visibility.see(frame, sighting, pile=bool(hint.pile))
        doubts: list[Report] = []
        if visibility.noticed and not noticed and visibility.noticed is not Hindrance.HIDDEN:
            doubts.append(Doubt(f"the cards: the picture is too {visibility.noticed}", frame.t))  # play goes on unseen
        if visibility.blind:
            return doubts
        self._watch = self._watch or Watch(frame.t, sighting, hint, self._seats, self._model, self._keep_pile)
        reports = self._watch.see(frame.t, sighting, hint)
        expected = replace(hint, pile=()) if self._as_they_lie else hint
        self._as_they_lie &= bool(visibility.hindrance)
        reports = self._passed_on(self._recovery.see(self._watch.scene, expected, reports, bool(visibility.hindrance)))
        if self._recovery.overtook:
            self.restart(keep_pile=True)
        return doubts + reports

    def finish(self, hint: Hint) -> list[Report]:
        """As `Watch.finish`."""
        if not self._watch:
            return []
        return self._passed_on(self._recovery.vetted(hint, self._watch.finish(hint), self._visibility.blind))

    def _passed_on(self, reports: list[Report]) -> list[Report]:
        if self._trace and self._watch and self._watch.scene.decisions and self._latest:
            self._trace(*self._latest, self._watch.scene.decisions)
            self._watch.scene.decisions = []
        for flip in [report for report in reports if isinstance(report, Flip)]:
            self._unread = self._unread + 1 if flip.card == UNREAD else 0
            if self._unread == UNREAD_RUN and not self._offered_teaching:
                self._offered_teaching = True
                reports.append(Doubt("these cards: several in a row could not be read", flip.t or 0, unreadable=True))
        return reports

    def restart(self, keep_pile: bool) -> None:
        """After a time of not looking. A new card on top is a flip then, and a bare table ends the game's pile."""
        self._watch, self._keep_pile = None, keep_pile

    def marks(self) -> tuple[Mark, ...]:
        """The hands and cards in the latest frame."""
        if not self._watch or not self._latest or self._visibility.blind:
            return ()
        arms = self._watch.scene.arms.in_view()
        hands = [self._mark("hand", "" if self._seatless else arm.player, arm.hand.palm) for arm in arms]
        faces = [face for face in self._latest[1].faces if face.reading.confidence * (1 - face.back) > SHOWN]
        return *hands, *(self._mark("card", str(face.reading.card), face.outline.centre) for face in faces)

    def _mark(self, kind: Literal["hand", "card"], label: str, at: complex) -> Mark:
        at = self.perception.rectifier.top.to_picture(at)
        return Mark(kind, label, at.real / self._size.real, at.imag / self._size.imag)
