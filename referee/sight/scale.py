"""How big the cards and their indices are in the picture."""

import math
from collections import deque
from collections.abc import Sequence
from itertools import combinations
from statistics import median

from referee.sight.sighting import Index, Survey

USUAL_STEP = 0.165
"""Card widths from rank to suit, between a standard and a jumbo index, for as long as none has been read."""
DIAGONAL, INSET = 1.69, 2.6
"""A card's diagonal in card widths, and the steps by which its two indices lie closer together than its corners."""


class Scale:
    def __init__(self, card_width: float) -> None:
        self.card_width = card_width
        self._guessed: deque[float] = deque(maxlen=60)
        self._measured: deque[float] = deque(maxlen=41)
        self._steps: deque[float] = deque(maxlen=41)
        self._counted: Sequence[Index] = ()

    @property
    def step(self) -> float:
        return median(self._steps) if len(self._steps) > 2 else USUAL_STEP * self.card_width

    def measure(self, survey: Survey, indices: Sequence[Index]) -> None:
        """Two corners of one card give its size well. Until such are read, the surveyor's guess has to do."""
        clear = [index for index in indices if index.confidence > 0.9 and index.found > 0.4]
        fresh, self._counted = [index for index in clear if index not in self._counted], indices
        self._steps.extend(index.spot.step for index in fresh)
        self._measured.extend(
            (abs(one.spot.at - other.spot.at) + INSET * (one.spot.step + other.spot.step) / 2) / DIAGONAL
            for one, other in combinations(clear, 2)
            if (one in fresh or other in fresh) and one.card == other.card and one.spot.opposite(other.spot)
        )
        if survey.card_width:
            self._guessed.append(survey.card_width)
        # The view follows the width, and the watch compares views, so it moves only for a good reason.
        if self._measured:
            self._follow(median(self._measured), 0.07 if len(self._measured) > 6 else 0.15)
        elif len(self._guessed) > 8:
            self._follow(median(self._guessed), 0.3)

    def _follow(self, width: float, beyond: float) -> None:
        if abs(math.log(width / self.card_width)) > beyond:
            self.card_width = width
