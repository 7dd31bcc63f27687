"""How big the cards are in the picture."""

import math
from collections import deque
from collections.abc import Sequence
from statistics import median

from referee.sight.sighting import Face, Segmentation


class Scale:
    def __init__(self, card_width: float) -> None:
        self.card_width = card_width
        self._guessed: deque[float] = deque(maxlen=60)
        self._measured: deque[float] = deque(maxlen=201)

    def width_to_seek(self, segmentation: Segmentation, doubted: bool) -> float:
        """The measured width, or the segmenter's guess while nothing is measured or when the measure is `doubted`."""
        return (segmentation.card_width if doubted or not self._measured else None) or self.card_width

    def measure(self, segmentation: Segmentation, faces: Sequence[Face]) -> None:
        """An outline gives the size well. Until there is one, the segmenter's guess has to do."""
        self._measured.extend(face.outline.width for face in faces if face.fits > 0.9 and face.hidden < 0.35)
        if segmentation.card_width:
            self._guessed.append(segmentation.card_width)
        # The view follows the width, and the watch compares views, so it moves only for a good reason.
        if self._measured:
            self._follow(median(self._measured), 0.08 if len(self._measured) > 12 else 0.2)
        elif len(self._guessed) > 8:
            self._follow(median(self._guessed), 0.3)

    def begin_with(self, width: float) -> None:
        """Forgets the widths measured so far, if this sure width shows that they were wrong."""
        if abs(math.log(width / self.card_width)) > 0.2:
            self._measured.clear()
            self._measured.append(width)
            self.card_width = width

    def _follow(self, width: float, beyond: float) -> None:
        if abs(math.log(width / self.card_width)) > beyond:
            self.card_width = width
