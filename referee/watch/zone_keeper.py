"""Takes the zone to the cards when the camera was not put back as it stood, or a nudge could not be measured."""

import math
from collections import deque
from statistics import median

from referee.errors import Trouble
from referee.rules.plays import Flip, Pickup, Report
from referee.sight.sighting import Face, Sighting
from referee.sight.top_view import shift
from referee.table import Table
from referee.video.frame import Frame
from referee.video.nudges import Nudge
from referee.watch.observation import readable
from referee.watch.pipeline import Pipeline
from referee.watch.turned_table import moved_table

SEEK_SECONDS = 0.25  # between two looks outside the zone
FOUND_AFTER = 2  # flips in the zone, which show that it is in the right place
SAME_CARD = 0.3  # card widths
FLIPS_KEPT, OFF_CENTRE = 7, 0.8  # the zone goes to where so many flips have landed, if that is so many card widths off
OUT_OF_VIEW = "The camera has moved, and the pile is out of its picture. Tilt it back, and play goes on."


class ZoneKeeper:
    """A slanted camera is a laptop's or a propped phone's, whose players can't see the zone. It goes to their cards."""

    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline, self._nudges, self._trouble = pipeline, pipeline.nudges, Trouble("nudge")
        self._flips = 0  # since the zone was last in doubt
        self._landings: deque[complex] = deque(maxlen=FLIPS_KEPT)
        self._pile_taken = False
        self._sought = -math.inf
        self._around: tuple[Face, ...] | None = None  # at the last look outside the zone
        self._known: list[Face] = []  # those that lay there at the first look, such as a joker that was put aside

    def mind_the_picture(self, t: float) -> None:
        """Puts the zone in doubt while the picture has slid to where it can't be followed."""
        if self._nudges.out_of_view:
            self._trouble.report(OUT_OF_VIEW)
        else:
            self._trouble.clear()
        if self._nudges.out_of_view or self._nudges.lost(t):
            self._flips = 0

    def elsewhere(self, frame: Frame, table: Table) -> Table | None:
        """The table with its zone where the cards land, if they land elsewhere."""
        sighting, taken, self._pile_taken = self._pipeline.sighting, self._pile_taken, False
        # A zone that has slid towards the camera may be seen steeply enough to need no straightening.
        if not sighting or not (table.slant or sighting.top.plane.stretch):
            return None
        place = self._usual_landing(sighting) if taken else self._stray(frame, sighting)
        if place is None:
            return None
        way = sighting.top.to_picture(place) - sighting.top.to_picture(sighting.zone.centre)
        return moved_table(self._pipeline.measured(table), Nudge(frame.picture.shape[1::-1], shift(way)))

    def note(self, report: Report) -> None:
        scene = self._pipeline.scene
        if isinstance(report, Flip) and scene and scene.pile.top:
            self._flips += 1
            self._landings.append(scene.pile.top.outline.centre)
            if self._nudges.out_of_view or self._nudges.lost(scene.t):
                self._nudges.begin_again()
        self._pile_taken |= isinstance(report, Pickup)

    def begin_again(self) -> None:
        """The zone has been put somewhere else."""
        self._landings.clear()
        self._around = None

    def _usual_landing(self, sighting: Sighting) -> complex | None:
        if len(self._landings) < FLIPS_KEPT:
            return None
        usual = complex(median(at.real for at in self._landings), median(at.imag for at in self._landings))
        return usual if abs(usual - sighting.zone.centre) > OFF_CENTRE * sighting.card_width else None

    def _stray(self, frame: Frame, sighting: Sighting) -> complex | None:
        """A card that has come to lie face up outside the zone, while none lies in it."""
        if self._flips >= FOUND_AFTER:
            self._around = None
        if self._flips >= FOUND_AFTER or 0 <= frame.t - self._sought < SEEK_SECONDS:
            return None
        before, self._sought = self._around, frame.t
        self._around = self._pipeline.perception.look_around(frame.picture, before or ())
        cards = [face for face in self._around if readable(face)]
        self._known = cards if before is None else self._known
        if before is None or any(sighting.zone.holds(face.outline.centre) for face in cards):
            return None
        for face in cards:
            at_rest = any(face.outline.apart(other.outline) < SAME_CARD * sighting.card_width for other in before)
            if at_rest and all(face.reading.agreement(other.reading) < 0.5 for other in self._known):
                return face.outline.centre
        return None
