"""Follows each outlined face from frame to frame. Which card it is, is for the model to say."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from referee.rules.cards import SUITS
from referee.sight.sighting import CARD_RANKS, Face, Reading, Sighting
from referee.watch.matching import matched
from referee.watch.model import Odds
from referee.watch.questions import Identity

MEMORY = 1.5
"""Seconds for which a face that is out of sight may turn up where it lay."""
TOP_SPEED = 25.0
"""A card in flight moves at most this many card widths a second."""
JITTER = 0.07
"""Card widths by which the outline of a card at rest wanders."""
SURELY_A_BACK = 0.9
CLEAR = 0.12
"""The hidden share up to which a face is in clear view."""
RESTED = 0.15
"""Seconds at rest in clear view, after which whatever disturbs a face begins a new track: it may be a new card."""


class Readings:
    """Many readings of one card, pooled so that the clear ones count the most."""

    def __init__(self) -> None:
        self._ranks, self._suits, self.weight = np.zeros(len(CARD_RANKS)), np.zeros(len(SUITS)), 0.0
        self.pooled = Reading(self._ranks, self._suits)

    def add(self, reading: Reading, weight: float, fading: float = 1) -> None:
        self._ranks = self._ranks * fading + weight * reading.ranks
        self._suits = self._suits * fading + weight * reading.suits * reading.suits.max() ** 4
        self.weight = self.weight * fading + weight
        self.pooled = Reading(self._ranks / self._ranks.sum(), self._suits / self._suits.sum())


def clarity(face: Face) -> float:
    return face.fits * (1 - face.hidden) ** 4 * face.reading.confidence**4 + 1e-6


@dataclass(eq=False)
class Track:
    face: Face
    born: float
    seen: float = field(init=False)
    still_since: float = field(init=False)
    speed: float | None = None
    """The face's speed between its last two sightings, in card widths a second."""
    sightings: int = 1
    fresh: bool = True
    """Whether the last sighting was a new reading, and not the same pixels again."""
    readings: Readings = field(default_factory=Readings)
    odds: Odds | None = None
    new_since: float = math.inf
    """When the face first seemed to be a new card."""
    explained: bool = False

    def __post_init__(self) -> None:
        self.seen = self.still_since = self.born
        self.first = self.clearest = self._resting = self.face
        self.readings.add(self.face.reading, clarity(self.face))

    def extend(self, t: float, face: Face, width: float) -> None:
        self.speed = self.face.outline.apart(face.outline) / width / (t - self.seen)
        self.fresh = face is not self.face
        if self.fresh:
            uncovered = face.hidden <= CLEAR < self.face.hidden  # what was read under the fingers now counts for little
            self.readings.add(face.reading, clarity(face), fading=0.03 if uncovered else 0.6)
            same = self.clearest.reading.agreement(face.reading) > 0.05
            self.clearest = max(face, self.clearest, key=clarity) if same or face.hidden > CLEAR else face
        if self._resting.back > 0.5 or self._has_moved(face, width):
            self._resting, self.still_since = face, t
        self.face, self.seen, self.sightings = face, t, self.sightings + 1

    @property
    def arriving(self) -> float:
        """The probability that it is a card which is not on the pile yet, as it was last weighed."""
        return self.odds.of[Identity.NEW] + self.odds.of[Identity.IN_FLIGHT] if self.odds else 0

    @property
    def rested(self) -> bool:
        """Whether the face has lain still in clear view, or has lain long: a card that the edge cuts is never clear."""
        return self.seen - self.still_since > RESTED * (1 if self.face.hidden <= CLEAR else 3.5)

    @property
    def may_be_two_cards(self) -> bool:
        """Whether this may be one card sliding over another under the fingers, which can look like a single face."""
        return self.face.hidden > CLEAR and self.face.by_index is None

    def _has_moved(self, face: Face, width: float) -> bool:
        return self._resting.outline.apart(face.outline) > JITTER * width * (1 + 3 * face.hidden)

    def unlikeness(self, t: float, face: Face, width: float) -> float:
        if face is self.face:
            return 0
        reading, unseen = self.readings.pooled, t - self.seen
        if self.rested and (
            face.hidden > self.clearest.hidden + CLEAR > self.face.hidden
            or unseen > RESTED
            or self._has_moved(face, width)
        ):
            return math.inf
        moved = abs(face.outline.centre - self.face.outline.centre) / width
        agreement = reading.agreement(face.reading)
        other_name = (
            agreement < (0.3 if self.rested else 0.05) and min(reading.confidence, face.reading.confidence) > 0.6
        )
        other_print = float(face.pattern @ self.clearest.pattern) < 0.5 and max(face.hidden, self.clearest.hidden) < 0.1
        if other_name or (other_print and agreement < 0.5) or moved > 0.25 + TOP_SPEED * unseen * (unseen < 0.15):
            return math.inf
        return moved + unseen + 1 - agreement


class Tracks:
    def __init__(self) -> None:
        self._tracks: list[Track] = []

    def __iter__(self) -> Iterator[Track]:
        """Gives the tracks, the oldest first."""
        return iter(self._tracks)

    def see(self, t: float, sighting: Sighting) -> None:
        self._tracks = [track for track in self._tracks if t - track.seen < MEMORY]
        faces, width = [face for face in sighting.faces if face.back < SURELY_A_BACK], sighting.card_width
        for track, face in matched(self._tracks, faces, lambda track, face: track.unlikeness(t, face, width)):
            if track:
                track.extend(t, face, width)
            else:
                self._tracks.append(Track(face, t))

    def bury(self, before: float) -> None:
        """Ends the tracks that were last seen before a new card came, since that card may cover them."""
        self._tracks = [track for track in self._tracks if track.seen >= before]
