"""Notices each card that is laid down for teaching, and cuts out its indices, however odd they look."""

import math
from collections import deque
from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from referee.setup.card import CardSearch, FoundCard
from referee.sight.card_classifier import MIRRORED
from referee.sight.corners import INDEX_SCALE, STRAIGHT, ZOOM, in_a_corner
from referee.sight.crops import face_crop, index_crop, likeness, resized
from referee.sight.faces import FaceReader
from referee.sight.index_detector import BEST_STEP
from referee.sight.networks import Networks
from referee.sight.sighting import Box, Face, Index, Outline, Spot
from referee.video.frame import Frame, Image

STILL = 0.3
"""Seconds for which a card must lie still."""
LOOK_SECONDS, SEARCH_SECONDS = 0.16, 0.7
"""Between two looks around the last card, and between two searches of a picture in which something moves."""
MOVING = 0.002
"""The share of the picture that changes when something moves."""
REACH = 4.0
"""Card widths from the first card within which the others are looked for."""
FITS, MOST_HIDDEN = 0.5, 0.1
"""Of a face that is learned. An odd deck fits less well than a usual one."""
SAME_PLACE, SAME_FACE = 0.07, 0.93
"""Card widths between two outlines, and the product of two patterns, for one card that has not been moved."""
OTHER_CARD = 0.01
"""The agreement of two readings below which they are of two cards: a 7 and an 8 have nearly one pattern."""
FACES_KEPT = 120
FOUND = 0.15
"""The index detector's score from which a place is taken for an index, whatever the index classifier makes of it."""
ZOOMS = (0.7, 1, 1.35)
"""An odd index may stand out at one size and not at another."""
MOST_SPOTS = 24
SEARCH_SIDES = (1400, 900, 560, 340)
"""Pixels along the picture's longer side at which the indices of a first card with no outline are looked for."""


@dataclass(frozen=True)
class Laid:
    """A card's indices, the likeliest first. It has none where they can't be made out."""

    indices: list[Index]
    crops: list[Image]
    pattern: np.ndarray | None = None
    """As `Face.pattern`, where the card was outlined."""


@dataclass(frozen=True)
class _Lying:
    """An outlined card, in the camera's own picture."""

    outline: Outline
    face: Face

    def is_still(self, earlier: "_Lying") -> bool:
        now, then = self.face, earlier.face
        alike = float(now.pattern @ then.pattern) > SAME_FACE and now.reading.agreement(then.reading) > OTHER_CARD
        return alike and self.outline.apart(earlier.outline) < SAME_PLACE * self.outline.width


class LaidCardDetector:
    """Indices are cut from the straightened card, as in play, so the camera's angle leaves no trace in them.

    Only the card has to be still: a camera at the table's edge sees the room too.
    """

    def __init__(self, networks: Networks, mirrored: bool = False, *, skip_what_lies_there: bool = False) -> None:
        self._networks, self._reader, self._skipping = networks, FaceReader(mirrored, networks), skip_what_lies_there
        self._mirrored = mirrored  # an odd letter may pass for a mirrored one, so the cards are not asked
        self._still_since, self._settled = 0.0, False
        self._looked = self._searched = -math.inf
        self._thumbnail: Image | None = None
        self._place: FoundCard | None = None
        self._faces: tuple[Face, ...] = ()
        self._old: deque[_Lying] = deque(maxlen=FACES_KEPT)
        """One of these is not laid again when the card on top of it is lifted."""
        self._landed: tuple[_Lying, float] | None = None
        self._before: Image | None = None
        self._step: float | None = None

    def see(self, frame: Frame) -> Laid | None:
        t, picture = frame.t, frame.picture
        thumbnail = cv2.GaussianBlur(resized(picture, 160, 120), (3, 3), 0)
        if self._thumbnail is None or np.mean(cv2.absdiff(thumbnail, self._thumbnail) > 14) > MOVING:
            self._thumbnail, self._still_since, self._settled = thumbnail, t, False
        if self._settled or 0 <= t - self._looked < LOOK_SECONDS:
            return None
        self._looked, all_still = t, not 0 <= t - self._still_since < STILL
        lying = self._outlined(picture, t, all_still)
        if self._skipping:
            self._old.extend(lying)
            self._before, self._skipping = picture, False
        clear = [each for each in lying if each.face.hidden < MOST_HIDDEN]
        if new := next((each for each in clear if not any(map(each.is_still, self._old))), None):
            return self._once_still(new, frame)
        self._landed, self._settled = None, all_still
        if clear and all_still:
            self._before = picture
        slanted = self._place is not None and self._place.top.matrix is not None
        return self._by_its_indices(picture) if all_still and not clear and not slanted else None

    def _outlined(self, picture: Image, t: float, all_still: bool) -> list[_Lying]:
        """The cards that lie face up, the nearest to the first one first."""
        lying = self._around_the_place(picture)
        if not lying and (all_still or not 0 <= t - self._searched < SEARCH_SECONDS):
            self._searched = t
            if found := CardSearch(self._networks).outlined(picture):
                self._place, self._faces = found, ()
                lying = self._around_the_place(picture)
        return lying

    def _around_the_place(self, picture: Image) -> list[_Lying]:
        if not (place := self._place):
            return []
        middle, top = place.middle, place.top
        region = Box(middle.real, middle.imag, middle.real, middle.imag).grown(REACH * place.width)
        self._faces = self._reader.find(picture, region, place.width, self._faces, top)
        faces = sorted(self._faces, key=lambda face: abs(face.outline.centre - middle))
        faces = [face for face in faces if face.fits > FITS and face.back < 0.5]
        return [_Lying(Outline(top.to_picture(face.outline.corners)), face) for face in faces]

    def _once_still(self, card: _Lying, frame: Frame) -> Laid | None:
        if not self._landed or not card.is_still(self._landed[0]) or frame.t < self._landed[1]:
            self._landed = card, frame.t
        if frame.t - self._landed[1] < STILL:
            return None
        self._old.append(card)
        self._landed, self._before, corners = None, frame.picture, card.outline.corners
        straight = face_crop(frame.picture, corners[MIRRORED] if self._mirrored else corners, ZOOM)
        spots = self._spots(straight, [INDEX_SCALE * zoom for zoom in ZOOMS])
        spots = [found for found in spots if in_a_corner(found[0], STRAIGHT)]
        indices = self._networks.index_classifier.read(straight, spots)
        # Under an outline that is known to be whole, one index will do: the far one may be too small to find.
        return _cut(straight, _one_card(indices) or _likeliest(indices)[:1], card.face.pattern)

    def _by_its_indices(self, picture: Image) -> Laid | None:
        """For a card that can't be outlined whole, as when it fills the picture."""
        upright, before = self._unmirrored(picture), self._before
        before = self._unmirrored(before) if before is not None and before.shape == picture.shape else None
        scales = [side / max(picture.shape) for side in SEARCH_SIDES]
        spots = self._spots(upright, [BEST_STEP / self._step * zoom for zoom in ZOOMS] if self._step else scales)
        if before is not None:
            spots = [each for each in spots if likeness(upright, each[0]) @ likeness(before, each[0]) < SAME_FACE]
        if not (indices := _one_card(self._networks.index_classifier.read(upright, spots))):
            return None
        self._before, self._step = picture, indices[0].spot.step
        return _cut(upright, indices)

    def _unmirrored(self, picture: Image) -> Image:
        return cv2.flip(picture, 1) if self._mirrored else picture

    def _spots(self, picture: Image, scales: list[float]) -> list[tuple[Spot, float]]:
        whole, find = Box(0, 0, *picture.shape[1::-1]), self._networks.index_detector.find
        return [each for scale in scales for each in find(picture, whole, min(2, scale), MOST_SPOTS) if each[1] > FOUND]


def _cut(picture: Image, indices: list[Index], pattern: np.ndarray | None = None) -> Laid:
    return Laid(indices, [index_crop(picture, index.spot.rank_at, index.spot.suit_at) for index in indices], pattern)


def _likeliest(indices: list[Index]) -> list[Index]:
    return sorted(indices, key=lambda index: -index.found * index.confidence)


def _one_card(indices: list[Index]) -> list[Index]:
    """The two opposite corners of the card on top. One alone may be a buried card's, or lie beside a thumb."""
    pairs = [
        (one.found * other.found * (0.2 + float(one.ranks @ other.ranks)) * (0.2 + float(one.suits @ other.suits)), i)
        for i, (one, other) in enumerate(combinations(indices, 2))
        if one.spot.opposite(other.spot)
    ]
    if not pairs:
        return []
    return sorted(list(combinations(indices, 2))[max(pairs)[1]], key=lambda index: -index.confidence)
