"""Notices each card that is laid down for teaching, and cuts out its indices, however odd they look."""

from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from referee.sight.crops import index_crop, likeness, resized
from referee.sight.index_classifier import IndexClassifier
from referee.sight.index_detector import BEST_STEP, IndexDetector
from referee.sight.sighting import Box, Index, Spot
from referee.video.frame import Frame, Image

STILL = 0.35
"""Seconds for which nothing moves before the table is looked at."""
MOVING = 0.002
"""The share of the picture that changes when something moves."""
FOUND = 0.15
"""The index detector's score from which a place is taken for an index, whatever the index classifier makes of it."""
SEARCH_SIDES = (1400, 900, 560, 340)
"""Pixels along the picture's longer side at which the first card is looked for."""


@dataclass(frozen=True)
class Laid:
    """A card's indices, the likeliest first."""

    indices: list[Index]
    crops: list[Image]


class LaidCardDetector:
    def __init__(
        self, index_detector: IndexDetector, index_classifier: IndexClassifier, mirrored: bool = False
    ) -> None:
        self._index_detector, self._index_classifier, self._mirrored = index_detector, index_classifier, mirrored
        self._still_since, self._looked = 0.0, False
        self._thumbnail: Image | None = None
        self._before: Image | None = None
        self._step: float | None = None

    def see(self, frame: Frame) -> Laid | None:
        thumbnail = cv2.GaussianBlur(resized(frame.picture, 160, 120), (3, 3), 0)
        if self._thumbnail is None or np.mean(cv2.absdiff(thumbnail, self._thumbnail) > 14) > MOVING:
            self._thumbnail, self._still_since, self._looked = thumbnail, frame.t, False
        if self._looked or frame.t - self._still_since < STILL:
            return None
        self._looked = True
        picture = cv2.flip(frame.picture, 1) if self._mirrored else frame.picture
        indices = _one_card(self._new_indices(picture))
        if not indices:
            return None
        self._before, self._step = picture, indices[0].spot.step
        return Laid(indices, [index_crop(picture, index.spot.rank_at, index.spot.suit_at) for index in indices])

    def _new_indices(self, picture: Image) -> list[Index]:
        whole = Box(0, 0, picture.shape[1], picture.shape[0])
        scales = [side / max(picture.shape) for side in SEARCH_SIDES]
        if self._step:  # an odd index may stand out at one size and not at another
            scales = [BEST_STEP / self._step * share for share in (0.7, 1, 1.35)]
        spots = [
            (spot, score)
            for scale in scales
            for spot, score in self._index_detector.find(picture, whole, min(2, scale), 24)
            if score > FOUND and self._is_new(picture, spot)
        ]
        return self._index_classifier.read(picture, spots)

    def _is_new(self, picture: Image, spot: Spot) -> bool:
        if self._before is None or self._before.shape != picture.shape:
            return True
        return float(likeness(picture, spot) @ likeness(self._before, spot)) < 0.93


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
