"""Names the cards in a photo, whatever their size."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from referee.rules.cards import JOKER, Card
from referee.sight.corners import by_index, in_a_corner, with_indices
from referee.sight.index_classifier import IndexClassifier
from referee.sight.index_detector import IndexDetector
from referee.sight.networks import Networks
from referee.sight.sighting import SURE_SUIT, Box, Face, Index, Outline, Reading, Spot, named
from referee.sight.yolo import YoloModel
from referee.sight.yolo_faces import named_by
from referee.video.frame import Image

LONGEST_SIDES = (140, 2000)
"""The index detector looks at the photo at sizes between these, in pixels: from one card filling it to a whole deck."""
MOST_ZOOM = 2.0
SCALE_RATIO = 1.5
MOST_SPOTS = 160
LEAST_CONFIDENCE = 2 / 3
"""A card is listed from this probability, since a false card costs twice as much as a missed one."""
NARROWEST_CARD, MOST_CARDS_ACROSS, MOST_FACES = 36, 20, 56
CLEAR_OUTLINE, CLEAR_FACE, MOST_HIDDEN = 0.6, 0.95, 0.3
CARD_SHAPES = (0.9, 2.2)
"""Seen from up to 50° off vertical, a card's length over its width lies in this range. A label is longer."""
FACE_ALONE, SURE_INDEX = 0.97, 0.93
"""From the first probability a face counts with no index, and from the second an index overrules a face."""
LEAST_SCORE = 0.25
"""A stock model's box counts from this score, as in Ultralytics' own predictions."""


@dataclass(frozen=True)
class SeenCard:
    card: Card
    confidence: float
    spots: tuple[Spot, ...]
    outline: Outline | None = None


class PhotoReader:
    def __init__(self, networks: Networks) -> None:
        self._index_detector, self._index_classifier = networks.index_detector, networks.index_classifier
        self._yolo = networks.yolo
        self._card_detector, self._card_classifier = networks.card_detector, networks.card_classifier

    def cards_in(self, picture: Image) -> list[SeenCard]:
        """Lists each card in the picture once, the surest first."""
        cards = self._by_yolo(self._yolo, picture) if self._yolo else self._by_faces_and_indices(picture)
        cards.sort(key=lambda seen: seen.confidence)
        surest = {seen.card: seen for seen in cards if seen.card.rank and seen.confidence >= LEAST_CONFIDENCE}
        return sorted(surest.values(), key=lambda seen: -seen.confidence)

    def _by_faces_and_indices(self, picture: Image) -> list[SeenCard]:
        indices, cards = _agreed(indices_in(picture, self._index_detector, self._index_classifier)), []
        for face in self._faces(picture):
            on_it = [index for index in indices if face.outline.holds(np.array(index.spot.rank_at))]
            own = [index for index in on_it if in_a_corner(index.spot, face.outline)]
            reading = with_indices(face, by_index(own), max((index.taught for index in own), default=0)).reading
            seen = _seen(face, reading, tuple(index.spot for index in own))
            card, belief = seen.card, seen.confidence
            alone = not any(index.rank == card.rank and _belief(index) > 0.3 for index in own)
            contradicted = any(index.rank != card.rank and _belief(index) > SURE_INDEX for index in on_it)
            shaped = CARD_SHAPES[0] < abs(face.outline.along / face.outline.across) < CARD_SHAPES[1]
            if not contradicted and (shaped or not alone) and belief > (FACE_ALONE if alone else LEAST_CONFIDENCE):
                indices = [index for index in indices if index not in on_it]
                cards.append(seen)
        by_card: dict[Card, list[Index]] = {}
        for index in indices:
            by_card.setdefault(named(index.ranks, index.suits, sure_suit=0), []).append(index)
        for card, same in by_card.items():
            belief = 1 - float(np.prod([1 - _belief(index) for index in same]))
            cards.append(SeenCard(card, belief, tuple(index.spot for index in same)))
        return cards

    def _by_yolo(self, yolo: YoloModel, picture: Image) -> list[SeenCard]:
        """Shows the model each fully visible card alone at its best size, and the whole photo for the others."""
        faces = [named_by(yolo, picture, face) for face in self._faces(picture)]
        cards = [_seen(face, face.reading) for face in faces]
        outlines = [seen.outline for seen in cards if seen.outline and seen.confidence >= LEAST_CONFIDENCE]
        doubts: dict[Card, float] = {}
        for detection in reversed(yolo.detect(picture)):
            box, (card, score) = detection.box, next(iter(detection.scores.items()))
            if score > LEAST_SCORE and not any(outline.holds(np.array(box.centre)) for outline in outlines):
                doubts[card] = doubts.get(card, 1) * (1 - score)
                frame = Outline.around(box.centre, box.width / 2, box.height / 2 * 1j)
                cards.append(SeenCard(card, 1 - doubts[card], (), frame))
        return cards

    def _faces(self, picture: Image) -> list[Face]:
        """The cards that lie face up and in full view, at any size."""
        whole, faces = Box(0, 0, picture.shape[1], picture.shape[0]), []
        width = 0.8 * min(whole.width, whole.height)
        while width > max(NARROWEST_CARD, max(whole.width, whole.height) / MOST_CARDS_ACROSS):
            for outline, found in self._card_detector.find(picture, whole.grown(width / 3), width, MOST_FACES):
                if found > CLEAR_OUTLINE:
                    better = self._card_classifier.read(picture, outline, found).outline
                    faces.append(self._card_classifier.read(picture, better, found))
            width /= SCALE_RATIO
        clear = [face for face in faces if min(face.fits, 1 - face.back) > CLEAR_FACE and face.hidden < MOST_HIDDEN]
        apart: list[Face] = []
        for face in sorted(clear, key=lambda face: -face.found * face.fits * face.whole.confidence):
            if not any(_overlap(face.outline, other.outline) for other in apart):
                apart.append(face)
        return apart


def _seen(face: Face, reading: Reading, spots: tuple[Spot, ...] = ()) -> SeenCard:
    card = named(reading.ranks, reading.suits, sure_suit=0)
    belief = face.found * reading.confidence * (1 if card == JOKER else float(reading.suits.max()))
    return SeenCard(card, belief, spots, face.outline)


def _overlap(one: Outline, other: Outline) -> bool:
    return bool(one.holds(np.array(other.centre)) or other.holds(np.array(one.centre)))


def indices_in(picture: Image, index_detector: IndexDetector, index_classifier: IndexClassifier) -> list[Index]:
    whole = Box(0, 0, picture.shape[1], picture.shape[0])
    spots = [spot for scale in _scales(picture) for spot in index_detector.find(picture, whole, scale, MOST_SPOTS)]
    first = [index for index in index_classifier.read(picture, spots) if index.ranks.sum() > 0.1]
    second = index_classifier.read(picture, [(index.spot, index.found) for index in first])
    return [_pooled(group) for group in _groups(first + second)]


def _scales(picture: Image) -> Iterator[float]:
    longest = max(picture.shape[:2])
    scale = min(MOST_ZOOM, LONGEST_SIDES[1] / longest)
    while scale * longest >= LONGEST_SIDES[0]:
        yield scale
        scale /= SCALE_RATIO


def _agreed(indices: list[Index]) -> list[Index]:
    """Two corners of one card settle a suit that either leaves in doubt."""
    clear, agreed = [index for index in indices if index.confidence * index.found > 0.3], []
    for index in indices:
        twins = [other for other in clear if other.rank == index.rank and index.spot.opposite(other.spot)]
        twin = min(twins, key=lambda other: abs(other.spot.at - index.spot.at), default=None)
        if twin and index.suits.max() < SURE_SUIT and (both := float(index.suits @ twin.suits)) > 0.1:
            index = replace(index, suits=index.suits * twin.suits / both)
        agreed.append(index)
    return agreed


def _belief(index: Index) -> float:
    suit = 1 if index.rank == "JOKER" else float(index.suits.max())
    return index.confidence * suit * min(1, 0.35 + index.found)


def _groups(indices: list[Index]) -> list[list[Index]]:
    """Groups the readings by their place in the photo, with the best of each group first."""
    groups: list[list[Index]] = []
    for index in sorted(indices, key=lambda index: -index.confidence * index.found):
        near = (g for g in groups if abs(g[0].spot.rank_at - index.spot.rank_at) < 0.6 * g[0].spot.step)
        group = next(near, None)
        if group is None:
            groups.append([index])
        elif group[0].spot.apart(index.spot) < 0.5:
            group.append(index)
    return groups


def _pooled(readings: list[Index]) -> Index:
    weights = [index.found**2 for index in readings]
    ranks = np.average([index.ranks for index in readings], axis=0, weights=weights)
    suits = np.average([index.suits for index in readings], axis=0, weights=weights)
    return Index(readings[0].spot, ranks, suits, max(index.found for index in readings))
