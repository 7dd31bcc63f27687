"""Reads a straightened card whole, by its pips or its picture, and finds its corners more exactly."""

import math
from pathlib import Path

import cv2
import numpy as np

from referee.sight.crops import FACE_CORNERS, face_crop, points, resized, sigmoid, softmax
from referee.sight.labels import FACE_CARD, FACE_HEIGHT, FACE_RANKS, FACE_WIDTH
from referee.sight.network import Network
from referee.sight.sighting import Face, Outline, Reading
from referee.video.frame import Image

WIDEST = 110
"""The widest card in training had this many pixels. A wider one would alias if it were cropped in one step."""
MIRRORED = [1, 0, 3, 2]
"""The order of corners that mirrors a crop."""
SHIFT_UNIT = FACE_CARD[0] / 4
"""The network gives a corner's shift in units of this many pixels of the crop."""


class CardClassifier:
    def __init__(self, models: Path | None = None) -> None:
        self._network = Network("card_classifier", models, channels=len(FACE_RANKS))

    def read(self, picture: Image, outline: Outline, found: float, mirrored: bool = False) -> Face:
        order = MIRRORED if mirrored else slice(None)
        corners, zoom = outline.corners[order], min(3, math.ceil(outline.width / WIDEST))
        crop = face_crop(picture, corners, zoom)
        crop = resized(crop, FACE_WIDTH, FACE_HEIGHT) if zoom > 1 else crop
        ranks, suits, shift, view = self._network(np.ascontiguousarray(crop.transpose(2, 0, 1)[None], np.float32))
        to_picture = cv2.getPerspectiveTransform(points(FACE_CORNERS), points(corners))
        better = cv2.perspectiveTransform(points(FACE_CORNERS) + shift.reshape(1, 4, 2) * SHIFT_UNIT, to_picture)
        outline = Outline((better[0] @ np.array([1, 1j]))[order])
        fits, hidden = sigmoid(view[0]).tolist()
        back, whole = float(softmax(ranks[0], 0)[-1]), Reading(softmax(ranks[0, :-1], 0), softmax(suits[0], 0))
        return Face(outline, found, fits, hidden, back, whole, None, whole, pattern(picture, outline))


def pattern(picture: Image, outline: Outline) -> np.ndarray:
    """The card's pixels as a unit vector, for `Face.pattern`."""
    printed = face_crop(picture, outline.corners)[11:-11, 10:-10, 1]
    small = cv2.resize(printed, (12, 18), interpolation=cv2.INTER_AREA).astype(np.float32).ravel()
    folded = (small + small[::-1])[: len(small) // 2]
    folded -= folded.mean()
    return np.asarray(folded / (np.linalg.norm(folded) + 1e-6))
