"""Finds where the cards land when the camera was not put back as it stood, or a nudge could not be measured."""

import math
from collections import deque
from collections.abc import Callable
from statistics import median

from referee.sight.sighting import Face, Sighting
from referee.video.frame import Frame, Image
from referee.watch.geometry.nudges import NudgeDetector
from referee.watch.observation import readable

SEEK_SECONDS = 0.25  # between two looks outside the zone
FOUND_AFTER = 2  # flips in the zone, which show that it is in the right place
SAME_CARD = 0.3  # card widths
FLIPS_KEPT, OFF_CENTRE = 7, 0.8  # the zone goes to where so many flips have landed, if that is so many card widths off

LookAround = Callable[[Image, tuple[Face, ...]], tuple[Face, ...]]
"""Finds the faces far round the zone, given those that it found the last time."""


class ZoneKeeper:
    """A slanted camera is a laptop's or a propped phone's, whose players can't see where the zone is."""

    def __init__(self, nudges: NudgeDetector) -> None:
        self.provisional = False
        """Whether the zone was put round a single card that nobody laid with care, at whatever slant."""
        self._nudges = nudges
        self._flips = 0  # since the zone was last in doubt
        self._landings: deque[complex] = deque(maxlen=FLIPS_KEPT)
        self._pile_taken = False
        self._sought = -math.inf
        self._around: tuple[Face, ...] | None = None  # the faces at the last look outside the zone
        self._known: list[Face] = []  # those that lay there at the first look, such as a joker that was put aside

    def mind_the_picture(self, t: float) -> None:
        """Puts the zone in doubt while the picture has slid to where it can't be followed."""
        if self._in_doubt(t):
            self._flips = 0

    def elsewhere(
        self, frame: Frame, sighting: Sighting, look_around: LookAround, slant: float | None
    ) -> complex | None:
        """The place in the top view where the cards land, if that is not the zone. `slant` is the table file's."""
        taken, self._pile_taken = self._pile_taken, False
        # A zone that has slid towards the camera may be seen steeply enough to need no straightening.
        if not (slant or sighting.top.plane.stretch):
            return self._usual_landing(sighting) if taken and self.provisional else None
        return self._usual_landing(sighting) if taken else self._stray(frame, sighting, look_around)

    def flipped(self, t: float, at: complex) -> None:
        """A card has landed in the zone, which shows that the zone is not lost."""
        self._flips += 1
        self._landings.append(at)
        if self._in_doubt(t):
            self._nudges.begin_again()

    def pile_taken(self) -> None:
        self._pile_taken = True

    def begin_again(self) -> None:
        """Forgets the landings so far, because the zone has been put somewhere else."""
        self._landings.clear()
        self._around = None

    def _in_doubt(self, t: float) -> bool:
        return self._nudges.out_of_view or self._nudges.lost(t)

    def _usual_landing(self, sighting: Sighting) -> complex | None:
        if len(self._landings) < FLIPS_KEPT:
            return None
        usual = complex(median(at.real for at in self._landings), median(at.imag for at in self._landings))
        return usual if abs(usual - sighting.zone.centre) > OFF_CENTRE * sighting.card_width else None

    def _stray(self, frame: Frame, sighting: Sighting, look_around: LookAround) -> complex | None:
        """A card that has come to lie face up outside the zone, while none lies in it."""
        if self._flips >= FOUND_AFTER:
            self._around = None
        if self._flips >= FOUND_AFTER or 0 <= frame.t - self._sought < SEEK_SECONDS:
            return None
        before, self._sought = self._around, frame.t
        self._around = look_around(frame.picture, before or ())
        cards = [face for face in self._around if readable(face)]
        self._known = cards if before is None else self._known
        if before is None or any(sighting.zone.holds(face.outline.centre) for face in cards):
            return None
        for face in cards:
            at_rest = any(face.outline.apart(other.outline) < SAME_CARD * sighting.card_width for other in before)
            if at_rest and all(face.reading.agreement(other.reading) < 0.5 for other in self._known):
                return face.outline.centre
        return None
