"""Finds and reads the uncovered cards in a region, and does no work twice for a card that has not changed."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from referee.sight.card_classifier import pattern
from referee.sight.card_detector import MOST_OUTLINES
from referee.sight.corners import by_index, own_indices, with_indices
from referee.sight.labels import LOPSIDED_RANKS
from referee.sight.networks import Networks
from referee.sight.sighting import Box, Face, Index, Outline
from referee.sight.top_view import FROM_ABOVE, TopView
from referee.sight.yolo_faces import named_by
from referee.video.frame import Image

UNCHANGED = 0.985
"""Two patterns are the same picture when their product is at least this."""
SLOPPY = 0.07
"""Card widths by which the card classifier must move an outline for a second reading to be worth its time."""
LEAST_FIT, GOOD_FIT = 0.15, 0.9
SAME_OUTLINE, OVERLAP = 0.2, 0.6
"""Two outlines within the first distance, in card widths, are one. Within the second, only one card is uncovered."""
SQUARISH = 1.25
"""A card whose sides are more alike than this may have been outlined the wrong way round."""
BEYOND_DOUBT = 0.995
"""The probability of a name from which the indices need not be read again."""
MIRROR_EVIDENCE = 4.0
"""So many clear readings more one way round than the other settle whether the picture is mirrored."""
NO_MIRROR_SEEN = 0.03
"""Each reading counts this much against a mirror, so that a deck with unreadable indices is taken as unmirrored."""


class FaceReader:
    def __init__(self, mirrored: bool | None, networks: Networks) -> None:
        self._card_detector, self._card_classifier = networks.card_detector, networks.card_classifier
        self._index_detector, self._index_classifier = networks.index_detector, networks.index_classifier
        self._taught, self._yolo = networks.taught, networks.yolo
        self._top = FROM_ABOVE
        self._mirroring = 0.0 if mirrored is None else MIRROR_EVIDENCE * (1 if mirrored else -1)

    @property
    def mirrored(self) -> bool:
        return self._mirroring > MIRROR_EVIDENCE / 8

    def find(
        self, picture: Image, region: Box, card_width: float, earlier: Sequence[Face], top: TopView = FROM_ABOVE
    ) -> tuple[Face, ...]:
        """Finds the faces in a region of the top view. Each is read from the picture itself, which is sharper."""
        self._top = top
        faces = [face for face in earlier if face.fits > GOOD_FIT and self._unchanged(picture, face)]
        most = MOST_OUTLINES + len(earlier)  # cards that lie side by side must not crowd a new one out
        for outline, found in self._card_detector.find(picture, region, card_width, most, top):
            if all(face.outline.apart(outline) > SAME_OUTLINE * card_width for face in faces):
                faces.append(self._read(picture, outline, found, earlier))
        uncovered: list[Face] = []
        for face in sorted(faces, key=lambda face: -face.fits * face.found * face.reading.confidence):
            apart = all(abs(face.outline.centre - other.outline.centre) > OVERLAP * card_width for other in uncovered)
            uncovered += [face] if apart and face.fits > LEAST_FIT else []
        if yolo := self._yolo:
            return tuple(
                face if face in earlier else named_by(yolo, picture, face, self.mirrored, top) for face in uncovered
            )
        return tuple(uncovered)

    def _in_picture(self, outline: Outline) -> Outline:
        return outline if self._top.matrix is None else Outline(self._top.to_picture(outline.corners))

    def _unchanged(self, picture: Image, face: Face) -> bool:
        return float(pattern(picture, self._in_picture(face.outline)) @ face.pattern) > UNCHANGED

    def _whole(self, picture: Image, outline: Outline, found: float, mirrored: bool) -> Face:
        face = self._card_classifier.read(picture, self._in_picture(outline), found, mirrored)
        return replace(face, outline=Outline(self._top.from_picture(face.outline.corners)))

    def _read(self, picture: Image, outline: Outline, found: float, earlier: Sequence[Face]) -> Face:
        settled = abs(self._mirroring) >= MIRROR_EVIDENCE
        if not settled and found > GOOD_FIT:
            plain, flipped = (self._whole(picture, outline, found, way) for way in (False, True))
            lead = flipped.fits - plain.fits
            self._mirroring += lead / 2 if abs(lead) > GOOD_FIT else 0
            face = flipped if self.mirrored else plain
        else:
            face = self._whole(picture, outline, found, self.mirrored)
        if face.fits < GOOD_FIT and abs(outline.along) < SQUARISH * abs(outline.across):
            turned = self._whole(picture, Outline(np.roll(outline.corners, 1)), found, self.mirrored)
            face = max(face, turned, key=lambda each: each.fits)
        elif face.fits > LEAST_FIT and face.outline.apart(outline) > SLOPPY * outline.width:
            face = self._whole(picture, face.outline, found, self.mirrored)
        if face.fits <= LEAST_FIT or face.back > 0.9:
            return face
        for before in earlier if settled and not self._taught else ():
            agreed = before.reading.confidence > BEYOND_DOUBT and before.reading.agreement(face.whole) > 0.9
            if agreed and before.outline.apart(face.outline) < 0.6 * outline.width:
                return with_indices(face, before.by_index)
        was_mirrored, indices = self.mirrored, self._indices(picture, self._in_picture(face.outline), settled)
        if self.mirrored != was_mirrored:
            face = self._whole(picture, face.outline, found, self.mirrored)
        return with_indices(face, by_index(indices), max((index.taught for index in indices), default=0))

    def _indices(self, picture: Image, outline: Outline, settled: bool) -> list[Index]:
        if settled:
            return own_indices(picture, outline, self._index_detector, self._index_classifier, self.mirrored)
        plain, flipped = (
            own_indices(picture, outline, self._index_detector, self._index_classifier, way) for way in (False, True)
        )
        self._mirroring += mirror_evidence(flipped) - mirror_evidence(plain) - NO_MIRROR_SEEN
        return flipped if self.mirrored else plain


def mirror_evidence(indices: Sequence[Index]) -> float:
    """Only a sure reading of a rank that a mirror spoils counts: faint ones would add up to a mirror by chance."""
    sure = (index for index in indices if index.confidence > GOOD_FIT and index.rank in LOPSIDED_RANKS)
    return max((index.found for index in sure if index.found > 0.4), default=0)
