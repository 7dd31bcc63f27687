"""The index classifier's examples: indices cut out as sloppily as the detector might, and look-alikes."""

import cmath
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from datasets.rng import Rng
from datasets.scenes.card_scenes import RANK, RANK_SEEN, RANK_X, RANK_Y, SUIT, SUIT_SEEN, SUIT_X, SUIT_Y
from referee.sight.crops import index_crop
from referee.sight.index_detector import IndexDetector
from referee.sight.labels import INDEX_RANKS, LOPSIDED_RANKS
from referee.sight.sighting import Box
from referee.video.frame import Image

NONE = INDEX_RANKS.index("none")
LOPSIDED = [INDEX_RANKS.index(rank) for rank in LOPSIDED_RANKS]


class Sample(NamedTuple):
    crop: Image
    rank: int
    suit: int = -1
    shift: tuple[float, ...] = (0.0, 0.0, 0.0, 0.0)
    """From the keypoints that cut the crop to the true ones, in steps along and across the index."""


def index_sample(picture: Image, rank_at: complex, suit_at: complex, rank: int, suit: int, rng: Rng) -> Sample:
    step, slop = suit_at - rank_at, rng.choice([0.04, 0.08, 0.15])
    cut_rank, cut_suit = (at + step * complex(rng.gauss(0, slop), rng.gauss(0, slop)) for at in (rank_at, suit_at))
    to_rank, to_suit = ((at - cut) / (cut_suit - cut_rank) for at, cut in ((rank_at, cut_rank), (suit_at, cut_suit)))
    shift = (to_rank.real, to_rank.imag, to_suit.real, to_suit.imag)
    return Sample(index_crop(picture, cut_rank, cut_suit), rank, suit, shift)


def scene_samples(picture: Image, labels: np.ndarray, rng: Rng) -> Iterator[Sample]:
    rows = labels[labels[:, RANK_SEEN] >= 0].tolist()
    indices = [(complex(row[RANK_X], row[RANK_Y]), complex(row[SUIT_X], row[SUIT_Y])) for row in rows]
    for row, (rank_at, suit_at) in zip(rows, indices, strict=True):
        if row[RANK_SEEN] > 0.8 or (row[RANK_SEEN] > 0.65 and rng.chance(0.5)):
            suit = int(row[SUIT]) if row[SUIT_SEEN] > 0.1 else -1
            sample = index_sample(picture, rank_at, suit_at, int(row[RANK]), suit, rng)
            yield sample
            if sample.rank in LOPSIDED and abs(suit_at - rank_at) > 8 and rng.chance(0.06):
                yield Sample(sample.crop[:, ::-1], NONE)
        elif row[RANK_SEEN] < 0.45 and row[SUIT_SEEN] > 0.4 and rng.chance(0.5):
            yield index_sample(picture, rank_at, suit_at, NONE, -1, rng)
    for _ in range(rng.randint(1, 2)):
        rank_at, suit_at = _decoy(indices, len(picture), rng)
        if not any(_alike((rank_at, suit_at), index) for index in indices):
            yield Sample(index_crop(picture, rank_at, suit_at), NONE)


def false_finds(picture: Image, labels: np.ndarray, index_detector: IndexDetector) -> Iterator[Sample]:
    """Where the index detector is fooled, which is where the index classifier must not be."""
    rows = labels[labels[:, RANK_SEEN] >= 0].tolist()
    indices = [(complex(row[RANK_X], row[RANK_Y]), complex(row[SUIT_X], row[SUIT_Y])) for row in rows]
    for spot, _ in index_detector.find(picture, Box(0, 0, *picture.shape[1::-1]), 1, most=30):
        if not any(_alike((spot.rank_at, spot.suit_at), index) for index in indices):
            yield Sample(index_crop(picture, spot.rank_at, spot.suit_at), NONE)


def _decoy(indices: list[tuple[complex, complex]], size: int, rng: Rng) -> tuple[complex, complex]:
    anyhow, kind = cmath.rect(1, rng.uniform(0, math.tau)), rng.random()
    if not indices or kind < 0.3:
        at = complex(rng.uniform(10, size - 10), rng.uniform(10, size - 10))
        return at, at + anyhow * rng.scale(6, 24)
    rank_at, suit_at = rng.choice(indices)
    step = suit_at - rank_at
    if kind < 0.45:  # upside down, where a 6 is a 9
        return (suit_at, rank_at) if rng.chance(0.5) else (rank_at, rank_at - step * rng.uniform(0.9, 1.4))
    if kind < 0.6:  # the rank with a pip beside it
        return rank_at, rank_at + step * anyhow * rng.uniform(0.9, 1.8)
    at = rank_at + step * complex(rng.uniform(0, 5), -rng.uniform(0.6, 4))  # the card's pips or picture
    return at, at + step * rng.choice([1, -1, anyhow, anyhow]) * rng.scale(0.6, 2.2)


def _alike(decoy: tuple[complex, complex], index: tuple[complex, complex]) -> bool:
    return all(abs(a - b) < 0.6 * abs(index[0] - index[1]) for a, b in zip(decoy, index, strict=True))
