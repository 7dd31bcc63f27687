"""The bar under a replay's picture: how far the clip has come, and when each hand touched."""

from collections.abc import Sequence

import numpy as np

from referee.replay.palette import MIST, NIGHT, SLATE, WHITE, seat_colour
from referee.replay.panel import BAR_PX, VIEW_PX
from referee.replay.story import Seats, Story
from referee.video.frame import Image
from referee.video.opencv import cv2

MARGIN_PX, POINTER_PX = 16, 9  # The second is half of a pointer's width.
MIDDLE_PX = BAR_PX // 2
SHORTEST_S = 0.025  # A single frame has no span of its own.


class Timeline:
    def __init__(self, times: Sequence[float], story: Story, seats: Seats, *, ticks: bool = False) -> None:
        """It spans the frames at these times. With `ticks` it shows each, so a touch is seen to fall between two."""
        self._start, self._seconds = times[0], max(times[-1] - times[0], SHORTEST_S)
        self._ahead, self._behind = (np.full((BAR_PX, VIEW_PX[0], 3), NIGHT[::-1], np.uint8) for _ in range(2))
        for bar, line, tick in ((self._ahead, SLATE, MIST), (self._behind, WHITE, WHITE)):
            bar[MIDDLE_PX - 2 : MIDDLE_PX + 2, MARGIN_PX:-MARGIN_PX] = line[::-1]
            for x in map(self._x, times if ticks else ()):
                bar[MIDDLE_PX - 5 : MIDDLE_PX + 5, x - 1 : x + 1] = tick[::-1]
            for order, hand in enumerate(story.touches):
                # Hands point from above and from below by turns, so that a dead heat shows both.
                x, edge = self._x(hand.t), BAR_PX if order % 2 else -1
                pointer = np.array([(x, MIDDLE_PX), (x - POINTER_PX, edge), (x + POINTER_PX, edge)])
                cv2.fillConvexPoly(bar, pointer, seat_colour(hand.name, seats)[::-1], cv2.LINE_AA)

    def under(self, picture: Image, now: float) -> Image:
        """The picture, with the bar as it stands at that moment below it."""
        whole, reached = np.vstack([picture, self._ahead]), self._x(now) + 1
        whole[-BAR_PX:, :reached] = self._behind[:, :reached]
        return whole

    def _x(self, t: float) -> int:
        return round(MARGIN_PX + (VIEW_PX[0] - 2 * MARGIN_PX) * min(1, max(0, (t - self._start) / self._seconds)))
