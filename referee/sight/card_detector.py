"""Outlines the cards that no other card covers, with the second YOLO pose model."""

import cmath
from pathlib import Path

import numpy as np

from referee.sight.crops import planes, scaled_region, sigmoid
from referee.sight.labels import OUTLINE_CARD_WIDTH, OUTLINE_STRIDE
from referee.sight.network import Network
from referee.sight.sighting import Box, Outline
from referee.sight.top_view import FROM_ABOVE, TopView
from referee.video.frame import Image

USUAL_RADIUS = 0.6
"""The mean of half a card's width and half its height, in card widths."""
FAINTEST = 0.25
"""A lower score is not worth the card classifier's time."""
MOST_OUTLINES = 5


class CardDetector:
    def __init__(self, models: Path | None = None) -> None:
        self._network = Network("card_detector", models, channels=11)

    def find(
        self, picture: Image, region: Box, card_width: float, most: int = MOST_OUTLINES, top: TopView = FROM_ABOVE
    ) -> list[tuple[Outline, float]]:
        """The outlines in that region of the top view with their scores, the surest first."""
        scale = OUTLINE_CARD_WIDTH / card_width
        width, height = (max(2, round(side * scale / OUTLINE_STRIDE + 0.3)) for side in (region.width, region.height))
        corner = region.centre - complex(width, height) * OUTLINE_STRIDE / scale / 2
        small = scaled_region(picture, corner, scale, width * OUTLINE_STRIDE, height * OUTLINE_STRIDE, top)
        return decoded(self._network(planes(small)[None])[0][0], corner - 0.5 - 0.5j, card_width, most)


def decoded(
    cells: np.ndarray, origin: complex, card_width: float, most: int, faintest: float = FAINTEST
) -> list[tuple[Outline, float]]:
    """One outline for each group of cells that agree. `origin` is where the input's top left corner lies."""
    scores = sigmoid(cells[0])
    y, x = np.nonzero(scores > faintest)
    boxes, left = (cells[1::2, y, x] + 1j * cells[2::2, y, x]).T, scores[y, x]
    boxes[:, 0] += (x + 0.5 + (y + 0.5) * 1j) * OUTLINE_STRIDE / OUTLINE_CARD_WIDTH
    outlines: list[tuple[Outline, float]] = []
    while len(outlines) < most and left.any():
        best = int(left.argmax())
        apart = np.abs(boxes - boxes[best])
        weights = left**3 * (apart[:, 0] < 0.3) * (apart[:, 3] < 0.8)
        centre, *shape = (weights @ boxes / weights.sum()).tolist()
        outlines.append((_outline(origin + centre * card_width, card_width, *shape), float(left[best])))
        left[apart[:, 0] < 0.6] = 0
    return outlines


def _outline(centre: complex, unit: float, radius: complex, stretch: complex, sides: complex, axis: complex) -> Outline:
    """A square, turned and then stretched along any direction.

    The turn is given fourfold in `sides` and twofold in `axis`, so that neither jumps where the card looks the same.
    Only `axis` tells the long side from the short one, and on a slanted table it may not know.
    """
    turn = cmath.rect(1, cmath.phase(sides) / 4)
    turn *= 1 if (axis / turn**2).real > 0 else 1j
    size = max(radius.real + USUAL_RADIUS, abs(stretch) + 0.1)
    across, along = ((size * way + stretch * way.conjugate()) * unit for way in (turn, 1j * turn))
    return Outline.around(centre, across, along)
