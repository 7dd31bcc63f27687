"""Names the cards in a photo, whatever their size."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from referee.rules.cards import Card
from referee.sight.finder import Finder
from referee.sight.reader import Reader
from referee.sight.sighting import SURE_SUIT, Box, Index, Spot, named
from referee.video.frame import Picture

LONGEST_SIDES = (140, 2000)
"""The finder looks at the photo at sizes between these, in pixels: from one card filling it to a whole deck."""
MOST_ZOOM = 2.0
SCALE_RATIO = 1.5
MOST_SPOTS = 160
LEAST_CONFIDENCE = 0.6


@dataclass(frozen=True)
class SeenCard:
    card: Card
    confidence: float
    spots: tuple[Spot, ...]


def cards_in(picture: Picture, finder: Finder, reader: Reader) -> list[SeenCard]:
    """Each card once, the surest first."""
    indices = _agreed(indices_in(picture, finder, reader))
    by_card: dict[Card, list[Index]] = {}
    for index in indices:
        by_card.setdefault(named(index.ranks, index.suits, sure_suit=0), []).append(index)
    cards = [
        SeenCard(card, 1 - float(np.prod([1 - _belief(index) for index in same])), tuple(i.spot for i in same))
        for card, same in by_card.items()
        if card.rank
    ]
    return sorted((card for card in cards if card.confidence >= LEAST_CONFIDENCE), key=lambda card: -card.confidence)


def indices_in(picture: Picture, finder: Finder, reader: Reader) -> list[Index]:
    whole = Box(0, 0, picture.shape[1], picture.shape[0])
    spots = [spot for scale in _scales(picture) for spot in finder.find(picture, whole, scale, MOST_SPOTS)]
    first = [index for index in reader.read(picture, spots) if index.ranks.sum() > 0.1]
    second = reader.read(picture, [(index.spot, index.found) for index in first])
    return [_pooled(group) for group in _groups(first + second)]


def _scales(picture: Picture) -> Iterator[float]:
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
    """The readings of each place, the best first."""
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
