"""Notices when the picture turns round or is mirrored from one frame to the next, as a phone's does."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np

from referee.video.frame import Image
from referee.video.opencv import cv2

THUMBNAIL, DETAIL = 32, 192  # cells along each side, in the look at every frame and in the look that decides
APART = 24  # levels by which two pictures must differ for a cell to tell them apart
FEWEST_CELLS = 8  # of the thumbnail: about one card
STIRRED = 0.25  # of the cells that stand out from the table, a turn changes at least this share
LEAD = 0.15  # of the telling cells, by which a turn must lead in the thumbnail to get the closer look
MAJORITY, ODDS = 0.55, 4  # there, the share of them that it must win, and how many for each that it loses
SWAY = DETAIL // 8  # cells by which a knock may move the picture
BLANK = 16  # levels between the darkest and the brightest cell, below which there is no picture

Size = tuple[int, int]


@dataclass(frozen=True)
class Turn:
    """What has happened to the picture, about its middle."""

    before: Size
    after: Size
    mirrored: bool
    rotation: complex  # 1, 1j, -1 or -1j, clockwise, after the mirror
    zoom: float  # a picture that keeps its shape through a quarter turn is shrunk or cropped

    def place(self, x: float, y: float) -> tuple[float, float]:
        """Where a place has gone, in fractions of the frame. It may have left the picture."""
        at = complex((x - 0.5) * self.before[0] * (-1 if self.mirrored else 1), (y - 0.5) * self.before[1])
        at *= self.rotation * self.zoom
        return 0.5 + at.real / self.after[0], 0.5 + at.imag / self.after[1]

    def of(self, square: Image, outside: int = 0) -> Image:
        """A frame that was squeezed into a square, as it looks after this turn."""
        side = len(square)
        cells = np.array([[0, 0], [1, 0], [0, 1]], np.float32)
        moved = np.array([self.place(*(cell + 0.5) / side) for cell in cells], np.float32) * side - 0.5
        matrix = cv2.getAffineTransform(cells, moved)
        return cv2.warpAffine(square, matrix, (side, side), flags=cv2.INTER_NEAREST, borderValue=(outside,))


class TurnDetector:
    def __init__(self) -> None:
        self._last: tuple[Image, Image] | None = None

    def see(self, picture: Image) -> Turn | None:
        """The turn since the last picture that showed anything."""
        now = _square(picture, THUMBNAIL)
        darkest, brightest, *_ = cv2.minMaxLoc(now)
        if brightest - darkest < BLANK:
            return None
        last, self._last = self._last, (picture, now)
        if last is None:
            return None
        earlier, then = last
        landmarks = np.count_nonzero(cv2.absdiff(then, np.full_like(then, cv2.mean(then)[0])) > APART)
        if np.count_nonzero(cv2.absdiff(now, then) > APART) < max(FEWEST_CELLS, STIRRED * landmarks):
            return None
        turns, sources, shown = _turns(_size(earlier), _size(picture))
        before = then.ravel()
        telling, won, lost = _votes(now.ravel(), np.where(shown, before.take(sources), before), before)
        likely = [turns[each] for each in np.flatnonzero((won >= FEWEST_CELLS) & (won - lost > LEAD * telling))]
        return _confirmed(likely, earlier, picture) if likely else None


def _confirmed(turns: list[Turn], earlier: Image, picture: Image) -> Turn | None:
    """A checked cloth that is shaken can look mirrored, so the best turn must also beat the best shift."""
    then, now = (cv2.blur(_square(each, DETAIL), (3, 3)) for each in (earlier, picture))
    shown = {turn: turn.of(np.ones_like(then)) for turn in turns}
    best = min(turns, key=lambda turn: cv2.mean(cv2.absdiff(turn.of(then), now), shown[turn])[0])
    middle = (slice(SWAY, -SWAY),) * 2
    left, top = cv2.minMaxLoc(cv2.matchTemplate(now, then[middle], cv2.TM_SQDIFF))[2]
    for shift in ((0, 0), (top - SWAY, left - SWAY)):
        rival = np.roll(then, shift, (0, 1))
        telling, won, lost = _votes(now.ravel(), np.where(shown[best], best.of(then), rival).ravel(), rival.ravel())
        if won <= max(MAJORITY * telling, ODDS * lost):
            return None
    return best


def _votes(now: Image, turned: Image, rival: Image) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The cells in which the two differ, and those that show each. A cell where a hand has come shows neither."""
    now, turned = now.astype(np.int16), turned.astype(np.int16)
    apart = np.abs(turned - rival)
    near = (apart // 3) * (apart > APART)
    telling, won, lost = near > 0, np.abs(turned - now) < near, np.abs(rival - now) < near
    return telling.sum(axis=-1), won.sum(axis=-1), lost.sum(axis=-1)


@lru_cache(maxsize=4)
def _turns(before: Size, after: Size) -> tuple[list[Turn], np.ndarray, np.ndarray]:
    """Every turn between those sizes, the cell that each of its thumbnail's cells comes from, and whether any does."""
    turns = []
    for mirrored, rotation in list(product((False, True), (1, 1j, -1, -1j)))[1:]:
        width, height = before[::-1] if rotation.imag else before
        across, down = after[0] / width, after[1] / height
        zooms = {across} if across == down else {across, down, 1.0}
        turns += [Turn(before, after, mirrored, rotation, zoom) for zoom in sorted(zooms)]
    cells = np.arange(THUMBNAIL**2, dtype=np.int16).reshape(THUMBNAIL, THUMBNAIL)
    sources = np.array([turn.of(cells, outside=-1).ravel() for turn in turns], np.intp)
    return turns, sources, sources >= 0


def _square(picture: Image, side: int) -> Image:
    """Green only, and from a few pixels for each cell: averaging them all would take ten times as long."""
    samples = cv2.extractChannel(cv2.resize(picture, (2 * side, 2 * side)), 1)
    return cv2.resize(samples, (side, side), interpolation=cv2.INTER_AREA)


def _size(picture: Image) -> Size:
    return picture.shape[1], picture.shape[0]
