"""Finds the card that marks the pile's place, wherever it lies and whatever its size."""

from dataclasses import dataclass
from itertools import cycle

import numpy as np

from referee.rules.cards import UNREAD, Card
from referee.sight.corners import STRAIGHT, own_indices
from referee.sight.faces import FaceReader, mirror_evidence
from referee.sight.index_detector import BEST_STEP
from referee.sight.labels import Surface
from referee.sight.networks import Networks
from referee.sight.rectifier import UPRIGHT_AGAIN, lies_clear
from referee.sight.segmenter import view_of
from referee.sight.sighting import Box, Index, Outline
from referee.sight.top_view import FROM_ABOVE, Plane, TopView
from referee.table import Zone
from referee.video.frame import Image
from referee.watch.geometry.plane_fit import PlaneFit

ZONE_WIDTH = 3.4  # card widths across the zone
VIEW_WIDTH = 6.0  # card widths that the segmenter is used to seeing
USUAL_STEP = 0.165  # card widths from rank to suit
STEPS_TO_A_CARD = (3.0, 9.0)  # from a jumbo index to the smallest
SEARCH_SIDES = (1100, 550, 1900)  # pixels; one size a look, so that the picture never stalls for long
GUESSES = ((0.085, 0), (0.075, 0.95), (0.055, 0), (0.14, 0), (0.11, 0.95))  # likewise: a card's share, and the slant
INDEX_INSET = 0.25  # of the way from a card's corner to its middle
MOST_SPOTS = 8
SURE = 0.7  # of the index classifier's confidence
NAMED = 0.3  # of a face's confidence, below which its likeliest name is only a guess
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
    top: TopView = FROM_ABOVE  # the lengths are those in this view
    outlined: bool = True  # or only its index was found, which says nothing of the slant

    def beside(self, way: complex) -> complex:
        """The place on the table so many card widths from its middle."""
        return self.top.to_picture(self.middle + way * self.width)

    def zone(self, width: int, height: int) -> Zone:
        return zone_of(Box(0, 0, 0, 0).grown(ZONE_WIDTH / 2 * self.width), self.middle, self.top, width, height)


class CardSearch:
    def __init__(self, networks: Networks) -> None:
        self._index_detector, self._index_classifier = networks.index_detector, networks.index_classifier
        self._networks = networks
        self._sides, self._guesses = cycle(SEARCH_SIDES), cycle(GUESSES)
        self._last: FoundCard | None = None

    def look(self, picture: Image) -> FoundCard | None:
        """The card, once two looks running have found it in one place."""
        last = self._last
        self._last = card = self._by_its_outline(picture) or self._by_its_index(picture)
        return card if card and last and abs(card.middle - last.middle) < card.width / 3 else None

    def outlined(self, picture: Image) -> FoundCard | None:
        """A card that lies clear in this one picture, by every guess at its size."""
        return next(filter(None, (self._by_its_outline(picture) for _ in GUESSES)), None)

    def _by_its_outline(self, picture: Image) -> FoundCard | None:
        """That gives the table's plane too."""
        last, whole, reader = self._last, Box(0, 0, *picture.shape[1::-1]), FaceReader(None, self._networks)
        side, (share, slant) = max(whole.width, whole.height), next(self._guesses)
        if last and last.outlined:
            region, width, top = around(last.middle, 2 * last.width), last.width, last.top
        else:
            width, middle = (last.width, last.middle) if last else (share * side, whole.centre)
            region, top = around(middle, 2 * width) if last else whole, top_view(Plane.seen_at(slant), middle, side)
        for believed in (False, True):  # the second outline is found in the first one's top view, and is the better
            faces = reader.find(picture, region, width, (), top)
            faces = tuple(face for face in faces if face.back < 0.5 and (not believed or lies_clear(face)))
            if not faces:
                return None
            face = max(faces, key=lambda face: face.fits - 0.02 * abs(face.outline.centre - region.centre) / width)
            outline = Outline(top.to_picture(face.outline.corners))
            fit = PlaneFit(outline.centre, side)
            fit.add(outline.corners)
            top, width = top_view(fit.plane, outline.centre, side), outline.width
            region = around(outline.centre, 2 * width)
        networks = self._index_detector, self._index_classifier
        plain, flipped = (own_indices(picture, outline, *networks, way) for way in (False, True))
        leaning = mirror_evidence(flipped) - mirror_evidence(plain)
        mirrored = leaning > 0 if abs(leaning) > MIRROR_MARGIN else None
        steps = [index.spot.step / STRAIGHT.width for index in (flipped if mirrored else plain)]
        corner = outline.corners[1 if mirrored else 0]
        index_at = complex(corner + (outline.centre - corner) * INDEX_INSET)
        name = str(face.reading.card if face.reading.confidence > NAMED else UNREAD)
        return FoundCard(name, outline.centre, width, index_at, max(steps, default=USUAL_STEP) * width, mirrored, top)

    def _by_its_index(self, picture: Image) -> FoundCard | None:
        if last := self._last:
            region, scale = around(last.middle, CARD_REACH * last.width), min(2, BEST_STEP / last.step)
        else:
            region, scale = Box(0, 0, *picture.shape[1::-1]), min(2, next(self._sides) / max(picture.shape[:2]))
        spots = [found for found in self._index_detector.find(picture, region, scale, MOST_SPOTS) if found[1] > SEEN]
        readings = zip(
            self._index_classifier.read(picture, spots), self._index_classifier.read(picture, spots, True), strict=True
        )
        sure = [pair for pair in readings if max(map(_belief, pair)) > SURE]
        return self._measured(picture, sure) if sure else None

    def _measured(self, picture: Image, readings: list[tuple[Index, Index]]) -> FoundCard | None:
        leaning = float(np.mean([_belief(flipped) - _belief(plain) for plain, flipped in readings]))
        mirrored = leaning > 0 if abs(leaning) > MIRROR_MARGIN else None
        index = max((pair[bool(mirrored)] for pair in readings), key=lambda index: _belief(index) * index.found)
        at, step = index.spot.at, index.spot.step
        middle, width = at, self._last.width if self._last else step / USUAL_STEP
        for _ in range(2):  # the second view is of the right size
            view = around(middle, VIEW_WIDTH * width / 2)
            segmentation = self._networks.segmenter.segment(view_of(picture, view), view)
            width = float(np.clip(segmentation.card_width or width, *np.multiply(STEPS_TO_A_CARD, step)))
            places = segmentation.places()
            face = places[(segmentation.surfaces == Surface.FACE) & (np.abs(places - at) < CARD_REACH * width)]
            if not len(face):
                return None  # a letter on something else
            middle = complex(face.mean())
        card = self._named_by_yolo(picture, middle, width, bool(mirrored)) if self._networks.yolo else index.card
        return FoundCard(str(card), middle, width, at, step, mirrored, outlined=False)

    def _named_by_yolo(self, picture: Image, middle: complex, width: float, mirrored: bool) -> Card:
        """As it will be in play."""
        faces = FaceReader(mirrored, self._networks).find(picture, around(middle, CARD_REACH * width), width, ())
        return next((face.reading.card for face in faces if face.by_index), UNREAD)


def zone_of(reach: Box, middle: complex, top: TopView, width: int, height: int) -> Zone:
    """The zone that reaches so far from that middle in the top view, in a picture of that size."""
    edges = middle + np.array([reach.left, reach.right, reach.top * 1j, reach.bottom * 1j])
    box = Outline(top.to_picture(edges)).box
    box = box.within(Box(0, 0, width, height)) if top.plane.stretch else box
    return Zone(box.left / width, box.top / height, box.width / width, box.height / height)


def top_view(plane: Plane, pile: complex, side: float) -> TopView:
    return TopView(plane.matrix(pile, side), plane, pile, side) if plane.slant >= UPRIGHT_AGAIN else FROM_ABOVE


def _belief(index: Index) -> float:
    """A mirrored letter may pass for a foreign one, so those don't count."""
    return float(index.ranks[:-1].max())


def around(at: complex, reach: float) -> Box:
    x, y = round(at.real), round(at.imag)
    return Box(x, y, x, y).grown(round(reach))
