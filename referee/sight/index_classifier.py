"""Names the indices that the index detector points at."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from referee.sight.crops import index_crop, softmax
from referee.sight.labels import FOREIGN_LETTERS, INDEX_RANKS, USUAL_MEANINGS
from referee.sight.network import Network
from referee.sight.sighting import CARD_RANKS, NAMED_RANKS, Index, Spot
from referee.sight.taught import Lesson, TaughtDeck
from referee.video.frame import Image

BATCH = 32
"""This many crops are classified at a time, which bounds the memory."""
MOST_SHIFT = 0.3
"""The index classifier may move a keypoint by this share of the way from rank to suit."""
FOREIGN = len(NAMED_RANKS) - 1
"""The place of the first foreign letter among the ranks."""
_MEANINGS = np.array([[rank in USUAL_MEANINGS.get(letter, "") for rank in CARD_RANKS] for letter in FOREIGN_LETTERS])
_MEANINGS = _MEANINGS / np.maximum(1, _MEANINGS.sum(axis=1, keepdims=True))


class IndexClassifier:
    def __init__(self, models: Path | None = None, lessons: Sequence[Lesson] = ()) -> None:
        self._network = Network("index_classifier", models, channels=len(INDEX_RANKS))
        self._taught = TaughtDeck(lessons, self.examine) if lessons else None

    def read(self, picture: Image, spots: Sequence[tuple[Spot, float]], mirrored: bool = False) -> list[Index]:
        """Reads each spot, and moves it to where the index classifier sees its index."""
        if not spots:
            return []
        if len(spots) > BATCH:
            return [
                each for i in range(0, len(spots), BATCH) for each in self.read(picture, spots[i : i + BATCH], mirrored)
            ]
        crops = np.stack([index_crop(picture, spot.rank_at, spot.suit_at) for spot, _ in spots])
        rank_logits, suit_logits, shifts, features = self._run(crops[:, :, ::-1] if mirrored else crops)
        every_rank, suits = softmax(rank_logits, 1), softmax(suit_logits, 1)
        ranks, trust = _named(every_rank), np.zeros(len(spots))
        if self._taught:
            ranks, suits, trust = self._taught.corrected(_unit(features), ranks, suits)
        usual = every_rank[:, FOREIGN:-1] @ _MEANINGS * (1 - trust[:, None])
        shifts = np.clip(shifts, -MOST_SHIFT, MOST_SHIFT)
        moves = (shifts[:, ::2] + shifts[:, 1::2] * (-1j if mirrored else 1j)).tolist()
        moved = [
            Spot(spot.rank_at + spot.down * to_rank, spot.suit_at + spot.down * to_suit)
            for (spot, _), (to_rank, to_suit) in zip(spots, moves, strict=True)
        ]
        return [
            Index(moved[i], ranks[i], suits[i], found, usual[i], float(trust[i])) for i, (_, found) in enumerate(spots)
        ]

    def examine(self, crops: Sequence[Image]) -> tuple[np.ndarray, np.ndarray]:
        """A unit vector for each crop, and its ranks. Indices that look alike have vectors that point alike."""
        features, every_rank, _ = self._untaught(crops)
        return features, _named(every_rank)

    def appearance(self, crops: Sequence[Image]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Those vectors, `CARD_RANKS` and suits. A foreign letter counts in full for each rank that it may mean."""
        features, every_rank, suits = self._untaught(crops)
        return features, every_rank[:, :FOREIGN] + every_rank[:, FOREIGN:-1] @ (_MEANINGS > 0), suits

    def _untaught(self, crops: Sequence[Image]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        batches = [self._run(np.stack(crops[i : i + BATCH])) for i in range(0, len(crops), BATCH)]
        rank_logits, suit_logits, _, features = map(np.vstack, zip(*batches, strict=True))
        return _unit(features), softmax(rank_logits, 1), softmax(suit_logits, 1)

    def _run(self, crops: Image) -> list[np.ndarray]:
        return self._network(np.ascontiguousarray(crops.transpose(0, 3, 1, 2), np.float32))


def _named(every_rank: np.ndarray) -> np.ndarray:
    """The ranks' probabilities, with all the foreign letters added up as one."""
    return np.column_stack([every_rank[:, :FOREIGN], every_rank[:, FOREIGN:-1].sum(axis=1)])


def _unit(rows: np.ndarray) -> np.ndarray:
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-9))
