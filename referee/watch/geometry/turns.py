"""Notices when the picture turns round or is mirrored from one frame to the next, as a phone's does."""

from collections import deque
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np

from referee.video.frame import Frame, Image
from referee.video.opencv import cv2

SAMPLES, THUMBNAIL, DETAIL = 20, 32, 128  # along each side: of every frame, after a sudden change, and to decide
GRAIN = 5  # levels by which the table itself varies, at the least, where it can be told from its noise
APART = 20  # levels by which two pictures must differ for a cell to tell them apart
FEWEST_CELLS = 8  # of the thumbnail: about one card
STIRRED = 0.5  # of their standard deviation, by which a turn changes the samples at the least
LEAD = 0.15  # of the telling cells, by which a turn must lead in the thumbnail to get the closer look
MAJORITY, ODDS = 0.5, 3  # there, the share of them that it must win, and how many for each that it loses
SWAY = DETAIL // 8  # cells by which a knock may move the picture
SPACING_SECONDS = 0.8  # between the older pictures that show what lies still
BLACK, BARS = 1, 0.25  # the level of the bars beside a narrow picture, and their least share of the frame
BLANK = 2.0  # levels of standard deviation, below which there is no picture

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
        self._last: tuple[Image, Image] | None = None  # a picture and its samples
        self._older: deque[Frame] = deque(maxlen=3)

    def see(self, frame: Frame) -> Turn | None:
        """The turn since the last picture that showed anything."""
        picture, turn = frame.picture, None
        samples = picture.take(_sampled(*picture.shape[:2]))
        if (spread := cv2.meanStdDev(samples)[1].item()) < BLANK:
            return None
        last, self._last = self._last, (picture, samples)
        stirred = last and cv2.norm(samples, last[1], cv2.NORM_L2) > STIRRED * spread * SAMPLES
        if last and stirred and (likely := _likely(last[0], picture)):
            turn = self._confirmed(likely, last[0], picture)
        if turn:
            self._older.clear()
        if not self._older or frame.t >= self._older[-1].t + SPACING_SECONDS:
            self._older.append(frame)
        return turn

    def _confirmed(self, turns: list[Turn], earlier: Image, picture: Image) -> Turn | None:
        """The turn that the whole picture confirms, or else its still parts do: in a dropout, arms come and go."""
        then, now = _detail(earlier), _detail(picture)
        left, top = cv2.minMaxLoc(cv2.matchTemplate(now, then[SWAY:-SWAY, SWAY:-SWAY], cv2.TM_SQDIFF))[2]
        # A checked cloth that is shaken can look mirrored, so a turn must also beat the best shift.
        rivals = then, np.roll(then, (top - SWAY, left - SWAY), (0, 1))
        cells = (then > BLACK).astype(np.uint8)
        still = cells.copy()
        for older in self._older:
            still &= cv2.absdiff(_detail(older.picture), then) < APART / 2
        if not (turn := _winner(turns, then, now, rivals, cells) or _winner(turns, then, now, rivals, still)):
            return None
        # A bowl that swings across can outvote all else, but it leaves the table's grain where it was.
        turned = np.where(turn.of(still) & still, turn.of(then), then)
        _, won, lost = _votes(now.ravel(), turned.ravel(), then.ravel(), GRAIN)
        return None if lost > won else turn


def _likely(earlier: Image, picture: Image) -> list[Turn]:
    """The turns that the two pictures' thumbnails make likely."""
    turns, sources, shown = _turns(_size(earlier), _size(picture))
    same, now = _square(earlier, THUMBNAIL).ravel(), _square(picture, THUMBNAIL)
    telling, won, lost = _votes(now.ravel(), np.where(shown, same.take(sources), same), same)
    return [turns[each] for each in np.flatnonzero((won >= FEWEST_CELLS) & (won - lost > LEAD * telling))]


def _winner(turns: list[Turn], then: Image, now: Image, rivals: tuple[Image, ...], cells: Image) -> Turn | None:
    """The turn that fits those cells best, if it beats each rival there."""
    shown = {turn: cv2.bitwise_and(turn.of(cells), cells) for turn in turns}
    best = min(turns, key=lambda turn: cv2.mean(cv2.absdiff(turn.of(then), now), shown[turn])[0])
    barred = abs(np.mean(now <= BLACK) - np.mean(then <= BLACK)) > BARS
    for rival in rivals:
        turned = np.where(shown[best], best.of(then), rival)
        # A lamp only brightens or only darkens, so a turn must win both ways. No lamp makes black bars.
        for side in (turned,) if barred else (np.maximum(turned, rival), np.minimum(turned, rival)):
            telling, won, lost = _votes(now.ravel(), side.ravel(), rival.ravel())
            if won <= max(MAJORITY * telling, ODDS * lost, FEWEST_CELLS * DETAIL / THUMBNAIL):
                return None
    return best


def _votes(now: Image, turned: Image, rival: Image, least: int = APART) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The cells in which the two differ, and those that show each. A cell where a hand has come shows neither."""
    now, turned = now.astype(np.int16), turned.astype(np.int16)
    apart = np.abs(turned - rival)
    near = (apart // 3) * (apart > least)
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


@lru_cache(maxsize=4)
def _sampled(height: int, width: int) -> np.ndarray:
    """Where in a picture's bytes the green of an even grid of pixels is."""
    rows, columns = (((np.arange(SAMPLES) + 0.5) * side / SAMPLES).astype(np.intp) for side in (height, width))
    return np.asarray((rows[:, None] * width + columns) * 3 + 1)


def _square(picture: Image, side: int) -> Image:
    """Green only, and from a few pixels for each cell: averaging them all would take ten times as long."""
    samples = cv2.extractChannel(cv2.resize(picture, (2 * side, 2 * side), interpolation=cv2.INTER_NEAREST_EXACT), 1)
    return cv2.resize(samples, (side, side), interpolation=cv2.INTER_AREA)


def _detail(picture: Image) -> Image:
    return cv2.blur(_square(picture, DETAIL), (3, 3))


def _size(picture: Image) -> Size:
    return picture.shape[1], picture.shape[0]
