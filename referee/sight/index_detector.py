"""Finds card indices with the YOLO pose model."""

from pathlib import Path

import cv2
import numpy as np

from referee.sight.crops import planes, resized, sigmoid
from referee.sight.network import Network
from referee.sight.sighting import Box, Spot
from referee.video.frame import Image

STRIDE = 8
BEST_STEP = 11.5
"""Pixels from rank to suit at which the index detector does best. It copes with half and with twice that."""
FAINTEST = 0.12
"""A lower score is not worth the index classifier's time."""


class IndexDetector:
    def __init__(self, models: Path | None = None) -> None:
        self._network = Network("index_detector", models, channels=5)

    def find(self, picture: Image, region: Box, scale: float, most: int) -> list[tuple[Spot, float]]:
        """The indices in that region with their scores, the surest first. It is scaled by `scale` to look."""
        region = region.within(Box(0, 0, picture.shape[1], picture.shape[0]))
        left, top = int(region.left), int(region.top)
        part = picture[top : int(region.bottom), left : int(region.right)]
        width, height = round(part.shape[1] * scale), round(part.shape[0] * scale)
        if min(width, height) < STRIDE:
            return []
        scaled = cv2.copyMakeBorder(resized(part, width, height), 0, -height % 16, 0, -width % 16, cv2.BORDER_CONSTANT)
        cells = self._network(planes(scaled)[None])[0][0]
        scores = sigmoid(cells[0])
        y, x = np.nonzero(scores > FAINTEST)
        # Ultralytics' keypoint code: twice the output, in cells, from the cell's top left corner.
        across = (cells[1::2, y, x] * 2 + x) * (STRIDE * part.shape[1] / width) + left - 0.5
        down = (cells[2::2, y, x] * 2 + y) * (STRIDE * part.shape[0] / height) + top - 0.5
        return _merged((across + 1j * down).T, scores[y, x], most, least_step=3 / scale)


def _merged(points: np.ndarray, scores: np.ndarray, most: int, least_step: float) -> list[tuple[Spot, float]]:
    """One spot for each group of cells that point at the same index."""
    steps = np.abs(points[:, 0] - points[:, 1])
    left = np.where(steps > least_step, scores, 0)
    spots: list[tuple[Spot, float]] = []
    while len(spots) < most and left.any():
        best = int(left.argmax())
        apart = np.abs(points - points[best]).max(axis=1) / steps[best]
        weights = left**2 * (apart < 0.35)
        rank_at, suit_at = weights @ points / weights.sum()
        spots.append((Spot(complex(rank_at), complex(suit_at)), float(left[best])))
        left[apart < 0.7] = 0
    return spots
