"""Reads the indices in an outlined card's own corners, and weighs them against its face."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from referee.rules.cards import SUITS
from referee.sight.card_classifier import MIRRORED
from referee.sight.crops import FACE_CORNERS, face_crop
from referee.sight.index_classifier import IndexClassifier
from referee.sight.index_detector import IndexDetector
from referee.sight.sighting import CARD_RANKS, Box, Face, Index, Outline, Reading, Spot
from referee.video.frame import Image

ZOOM = 2
STRAIGHT = Outline(FACE_CORNERS * ZOOM + 0.5 + 0.5j)
INDEX_SCALE = 0.5
"""At this scale a card is 68 px wide: a standard index has the detector's best size, and a jumbo one still fits."""
UPRIGHT = np.cos(np.radians(22))
MOST_SPOTS = 6
MISREAD = 0.003
"""The least weight that an index leaves to any name."""
TEMPER = 0.8
"""The power to which the face's probabilities are raised: it sees the indices too, so the two are not independent."""


def own_indices(
    picture: Image, outline: Outline, index_detector: IndexDetector, index_classifier: IndexClassifier, mirrored: bool
) -> list[Index]:
    """Reads a card's own indices, placed in the straightened card. A buried card's lie outside it, or askew."""
    card = face_crop(picture, outline.corners[MIRRORED] if mirrored else outline.corners, ZOOM)
    spots = index_detector.find(card, Box(0, 0, *card.shape[1::-1]), INDEX_SCALE, MOST_SPOTS)
    return index_classifier.read(card, [found for found in spots if in_a_corner(found[0], STRAIGHT)][:2])


def in_a_corner(spot: Spot, outline: Outline) -> bool:
    across, along = outline.shares(spot.rank_at)
    inward = -np.sign(along) * (spot.down / outline.along).real * abs(outline.along) / spot.step
    return bool(0.5 < abs(across) < 0.99 and 0.5 < abs(along) < 0.99 and inward > UPRIGHT)


def by_index(indices: Sequence[Index]) -> Reading | None:
    """What the indices say together. An index that is faint, or may be no index at all, counts for little."""
    ranks, suits, heard = np.ones(len(CARD_RANKS), np.float32), np.ones(len(SUITS), np.float32), 0.0
    for index in indices:
        said = (index.ranks[:-1] + index.usual) * min(1, 0.5 + index.found)
        weight = float(said.sum())
        ranks *= said + (1 - weight) / len(ranks) + MISREAD
        suits *= weight * index.suits + (1 - weight) / len(suits) + MISREAD
        heard += weight
    return Reading(ranks / ranks.sum(), suits / suits.sum()) if heard > 0.2 else None


def with_indices(face: Face, indices: Reading | None, taught: float = 0) -> Face:
    """Joins the face's reading with its indices'. The surer a taught deck is of an index, the less the face counts."""
    if indices is None:
        return face
    power = TEMPER * (1 - taught)
    ranks, suits = face.whole.ranks**power * indices.ranks, face.whole.suits**power * indices.suits
    face = replace(face, by_index=indices, reading=Reading(ranks / ranks.sum(), suits / suits.sum()))
    if not taught:
        return face
    # Nor does it count as a witness against the index, for which the watch would leave the card unread.
    pairs = (face.whole.ranks, indices.ranks), (face.whole.suits, indices.suits)
    return replace(face, whole=Reading(*(whole + taught * (index - whole) for whole, index in pairs)))
