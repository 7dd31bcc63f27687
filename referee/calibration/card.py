"""Finds the card that marks the pile's place, wherever it lies and whatever its size."""

from dataclasses import dataclass
from itertools import cycle

import numpy as np

from referee.rules.cards import UNREAD, Card
from referee.sight.faces import FaceReader
from referee.sight.index_detector import BEST_STEP
from referee.sight.labels import Surface
from referee.sight.networks import Networks
from referee.sight.segmenter import view_of
from referee.sight.sighting import Box, Index
from referee.table import Zone
from referee.video.frame import Image

ZONE_WIDTH = 3.4  # card widths across the zone
VIEW_WIDTH = 6.0  # card widths that the segmenter is used to seeing
USUAL_STEP = 0.165  # card widths from rank to suit
STEPS_TO_A_CARD = (3.0, 9.0)  # from a jumbo index to the smallest
SEARCH_SIDES = (1100, 550, 1900)  # pixels; one size a look, so that the picture never stalls for long
MOST_SPOTS = 8
SURE = 0.7  # of the index classifier's confidence
SEEN = 0.35  # of the index detector's
MIRROR_MARGIN = 0.5  # by how much more surely an index must read one way round than the other
CARD_REACH = 1.6  # card widths from an index within which all of its card lies


@dataclass(frozen=True)
class FoundCard:
    """Places and lengths are in pixels."""

    name: str
    middle: complex
    width: float
    index_at: complex
    step: float
    mirrored: bool | None  # None where the index reads the same both ways, as an 8 does

    def zone(self, width: int, height: int) -> Zone:
        side = ZONE_WIDTH * self.width
        left, top = self.middle.real - side / 2, self.middle.imag - side / 2
        return Zone(left / width, top / height, side / width, side / height)


class CardSearch:
    def __init__(self, networks: Networks) -> None:
        self._index_detector, self._index_classifier = networks.index_detector, networks.index_classifier
        self._networks = networks
        self._sides = cycle(SEARCH_SIDES)
        self._last: FoundCard | None = None

    def look(self, picture: Image) -> FoundCard | None:
        """The card, once two looks running have found it in one place."""
        last = self._last
        if last:
            region, scale = _around(last.middle, CARD_REACH * last.width), min(2, BEST_STEP / last.step)
        else:
            region, scale = Box(0, 0, *picture.shape[1::-1]), min(2, next(self._sides) / max(picture.shape[:2]))
        spots = [found for found in self._index_detector.find(picture, region, scale, MOST_SPOTS) if found[1] > SEEN]
        readings = zip(
            self._index_classifier.read(picture, spots), self._index_classifier.read(picture, spots, True), strict=True
        )
        sure = [pair for pair in readings if max(map(_belief, pair)) > SURE]
        self._last = card = self._measured(picture, sure) if sure else None
        return card if card and last and abs(card.middle - last.middle) < card.width / 3 else None

    def _measured(self, picture: Image, readings: list[tuple[Index, Index]]) -> FoundCard | None:
        leaning = float(np.mean([_belief(flipped) - _belief(plain) for plain, flipped in readings]))
        mirrored = leaning > 0 if abs(leaning) > MIRROR_MARGIN else None
        index = max((pair[bool(mirrored)] for pair in readings), key=lambda index: _belief(index) * index.found)
        at, step = index.spot.at, index.spot.step
        middle, width = at, self._last.width if self._last else step / USUAL_STEP
        for _ in range(2):  # the second view is of the right size
            view = _around(middle, VIEW_WIDTH * width / 2)
            segmentation = self._networks.segmenter.segment(view_of(picture, view), view)
            width = float(np.clip(segmentation.card_width or width, *np.multiply(STEPS_TO_A_CARD, step)))
            places = segmentation.places()
            face = places[(segmentation.surfaces == Surface.FACE) & (np.abs(places - at) < CARD_REACH * width)]
            if not len(face):
                return None  # a letter on something else
            middle = complex(face.mean())
        card = self._named_by_yolo(picture, middle, width, bool(mirrored)) if self._networks.yolo else index.card
        return FoundCard(str(card), middle, width, at, step, mirrored)

    def _named_by_yolo(self, picture: Image, middle: complex, width: float, mirrored: bool) -> Card:
        """As it will be in play."""
        faces = FaceReader(mirrored, self._networks).find(picture, _around(middle, CARD_REACH * width), width, ())
        return next((face.reading.card for face in faces if face.by_index), UNREAD)


def _belief(index: Index) -> float:
    """A mirrored letter may pass for a foreign one, so those don't count."""
    return float(index.ranks[:-1].max())


def _around(at: complex, reach: float) -> Box:
    x, y = round(at.real), round(at.imag)
    return Box(x, y, x, y).grown(round(reach))
