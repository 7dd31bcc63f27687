"""Reads a deck that the user has shown, by likeness to what they showed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from referee.rules.cards import RANKS, SUITS, Card
from referee.sight.crops import softmax
from referee.sight.sighting import NAMED_RANKS
from referee.video.frame import Image

SHARPNESS = 30.0
"""Turns a lead in cosine likeness into log odds: a lead of 0.1 is 20 to 1."""
LIKENESS = (0.55, 0.75)
"""Below the first likeness to any lesson, the network names an index. From the second up, the lessons do."""
CLOSE_LIKENESS = (0.82, 0.9)
"""These replace LIKENESS where network and lesson disagree and a letter is untaught, as it may be that letter."""
OTHER_SUIT = 0.15
"""A card that was never shown is this much less like its rank's lessons, because they are of other suits."""


@dataclass(frozen=True, eq=False)
class Lesson:
    """One upright crop of an index, and the card that it belongs to."""

    card: Card
    crop: Image
    confirmed: bool = False
    """Whether the teacher, when asked, has said that it is that card though it looks like another."""


class TaughtDeck:
    def __init__(
        self, lessons: Sequence[Lesson], examine: Callable[[Sequence[Image]], tuple[np.ndarray, np.ndarray]]
    ) -> None:
        """`examine` gives the network's features of some crops, and its probabilities of their ranks."""
        lessons = [*lessons, *(Lesson(lesson.card, _from_afar(lesson.crop)) for lesson in lessons)]
        self._examples, self._taken_for = examine([lesson.crop for lesson in lessons])
        self._of_rank = np.array([[lesson.card.rank == rank for lesson in lessons] for rank in NAMED_RANKS])
        self._of_suit = np.array([[lesson.card.suit == suit for lesson in lessons] for suit in SUITS])
        shown = {lesson.card for lesson in lessons}
        self._unshown = np.array([[Card(rank, suit) not in shown for suit in SUITS] for rank in RANKS])
        digits = np.array([rank.isdigit() for rank in RANKS])
        self._unshown_numbers = self._unshown & digits[:, None]
        self._lacks_a_letter = self._unshown[~digits].all(axis=1).any()

    def corrected(
        self, features: np.ndarray, ranks: np.ndarray, suits: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The network's probabilities, overruled as far as each index looks like a lesson, and how far that is."""
        likeness = features @ self._examples.T
        trust, close = (np.interp(likeness.max(axis=1), span, (0, 1))[:, None] for span in (LIKENESS, CLOSE_LIKENESS))
        if self._lacks_a_letter:
            named_alike = np.sqrt(ranks * self._taken_for[likeness.argmax(axis=1)]).sum(axis=1, keepdims=True)
            trust = np.maximum(close, trust * named_alike)
        # A card that was never shown is most like its rank in another suit, and must not be taken for that.
        trust = trust * (1 - ((ranks[:, : len(RANKS)] @ self._unshown_numbers) * suits).sum(axis=1, keepdims=True))
        taught_ranks, taught_suits = (
            np.where(members, likeness[:, None], -1).max(axis=2) for members in (self._of_rank, self._of_suit)
        )
        taught_ranks[:, : len(RANKS)] += OTHER_SUIT * suits @ self._unshown.T
        taught_ranks, taught_suits = softmax(SHARPNESS * taught_ranks, 1), softmax(SHARPNESS * taught_suits, 1)
        # A letter is learned from any suit, and says nothing of the suits that it was not shown in.
        unshown = ((taught_ranks[:, : len(RANKS)] @ self._unshown) * suits).sum(axis=1, keepdims=True)
        taught_suits = unshown * suits + (1 - unshown) * taught_suits
        return trust * taught_ranks + (1 - trust) * ranks, trust * taught_suits + (1 - trust) * suits, trust[:, 0]


def _from_afar(crop: Image) -> Image:
    """The crop as it looks when the card is smaller or less sharp than in the lesson."""
    return cv2.GaussianBlur(crop, (0, 0), 1.3)
