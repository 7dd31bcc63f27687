"""The last ten seconds, kept for replays: the zone sharp, the rest of the picture small."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass, replace

from referee.video.frame import Frame, Image
from referee.video.marks import Mark
from referee.video.opencv import cv2

SECONDS = 10.0
MAX_BYTES = 130_000_000
EVERY_FRAME_S = 2.5  # over budget, only frames older than this are thinned: a verdict comes sooner
STILL_S = 0.11  # for so long, a frame in which nothing stirs near the pile shows the last one's picture
WHOLE_PIXELS = 512 * 288  # enough to follow arms
ZONE_PIXELS = 480 * 480  # a 720p zone is kept as it is, so its cards can be read again

Box = tuple[float, float, float, float]
"""Left, top, width and height, as fractions of the frame."""
MIDDLE: Box = (0.35, 0.25, 0.3, 0.5)


@dataclass(frozen=True)
class Kept:
    """A frame in the ring. Its planes are YUV 4:2:0, half the size of colour and a fifth of JPEG's time."""

    t: float
    marks: tuple[Mark, ...]
    size: tuple[int, int]
    """Width and height of the frame as it was captured."""
    zone: Box
    whole_planes: Image
    zone_planes: Image
    taken: float
    """When its picture is from: `t`, or just before."""

    @property
    def bytes(self) -> int:
        return int(self.whole_planes.nbytes + self.zone_planes.nbytes) if self.taken == self.t else 0

    def picture(self, size: tuple[int, int] | None = None, view: Box = (0, 0, 1, 1)) -> Image:
        """The part of the frame in `view`, drawn at `size`. By default, all of it as large as it was."""
        size = size or self.size
        whole = cv2.cvtColor(self.whole_planes, cv2.COLOR_YUV2BGR_I420)
        rows, columns = _slices(view, whole)
        picture = cv2.resize(whole[rows, columns], size)
        x, y, w, h = _box(rows, columns, whole)
        left, top = round((self.zone[0] - x) / w * size[0]), round((self.zone[1] - y) / h * size[1])
        width, height = max(1, round(self.zone[2] / w * size[0])), max(1, round(self.zone[3] / h * size[1]))
        zone = cv2.resize(cv2.cvtColor(self.zone_planes, cv2.COLOR_YUV2BGR_I420), (width, height))
        shown = picture[max(0, top) : max(0, top + height), max(0, left) : max(0, left + width)]
        shown[:] = zone[max(0, -top) :, max(0, -left) :][: shown.shape[0], : shown.shape[1]]
        return picture


def kept_of(frame: Frame, zone: Box, marks: Iterable[Mark]) -> Kept:
    picture = frame.picture
    rows, columns = _slices(zone, picture)
    return Kept(
        frame.t,
        tuple(marks),
        (picture.shape[1], picture.shape[0]),
        _box(rows, columns, picture),
        _planes(picture, WHOLE_PIXELS, cv2.INTER_NEAREST),  # in a third of the time, and only seen at the edges
        _planes(picture[rows, columns], ZONE_PIXELS, cv2.INTER_LINEAR),
        frame.t,
    )


class Ring:
    """One thread adds frames, and any thread may look back."""

    def __init__(self, zone: Box = MIDDLE, max_bytes: int = MAX_BYTES) -> None:
        self.zone = zone
        self.bytes = 0
        self._max_bytes = max_bytes
        self._kept: list[Kept] = []
        self._lock = threading.Lock()

    def add(self, frame: Frame, marks: Iterable[Mark] = (), still: bool = False) -> None:
        """`still`: nothing near the pile has changed since the last frame."""
        last = self._kept[-1] if self._kept else None
        if still and last and frame.t < last.taken + STILL_S:
            kept = replace(last, t=frame.t, marks=tuple(marks))
        else:
            kept = kept_of(frame, self.zone, marks)
        with self._lock:
            self._kept.append(kept)
            self.bytes += kept.bytes
            while self._kept[0].t < frame.t - SECONDS:
                self.bytes -= self._kept.pop(0).bytes
            while self.bytes > self._max_bytes and len(self._kept) > 2:
                self.bytes -= self._kept.pop(self._least_missed()).bytes

    def between(self, start: float = float("-inf"), end: float = float("inf")) -> tuple[Kept, ...]:
        with self._lock:
            return tuple(kept for kept in self._kept if start <= kept.t <= end)

    def _least_missed(self) -> int:
        """The old frame whose going leaves the smallest gap."""
        times = [kept.t for kept in self._kept]
        inner = range(1, len(times) - 1)
        old = [i for i in inner if times[i] < times[-1] - EVERY_FRAME_S]
        # Old frames keep a third of the room, or a very quick camera would leave nothing of them.
        return min(old if 3 * len(old) > len(times) else inner, key=lambda i: round(times[i + 1] - times[i - 1], 3))


def _slices(box: Box, picture: Image) -> tuple[slice, slice]:
    def span(start: float, length: float, side: int) -> slice:
        first = min(max(0, round(start * side)), side - 2)
        return slice(first, first + max(2, (min(side, round((start + length) * side)) - first) // 2 * 2))

    return span(box[1], box[3], picture.shape[0]), span(box[0], box[2], picture.shape[1])


def _box(rows: slice, columns: slice, picture: Image) -> Box:
    height, width = picture.shape[:2]
    left, top = columns.start / width, rows.start / height
    return left, top, columns.stop / width - left, rows.stop / height - top


def _planes(picture: Image, max_pixels: int, interpolation: int) -> Image:
    height, width = picture.shape[:2]
    scale = min(1.0, (max_pixels / (width * height)) ** 0.5)
    size = (max(2, round(width * scale / 2) * 2), max(2, round(height * scale / 2) * 2))
    small = picture if size == (width, height) else cv2.resize(picture, size, interpolation=interpolation)
    return cv2.cvtColor(small, cv2.COLOR_BGR2YUV_I420)
