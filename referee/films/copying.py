"""Writes what a film's page needs while the film is judged: a copy that any browser plays, and its hands and arms."""

import json
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager, nullcontext
from dataclasses import astuple
from functools import partial
from pathlib import Path

import numpy as np

from referee.films.film import HANDS, VIDEO
from referee.films.remuxing import can_remux, remux
from referee.table import Zone
from referee.video.clips import ClipWriter
from referee.video.file import open_video
from referee.video.frame import Frame, Image
from referee.video.marks import Mark
from referee.video.opencv import cv2
from referee.video.source import Source

LONGEST_SIDE_PX = 1280  # as a webcam's, so that a film's replays are as sharp as a live game's
QUANTISER = 25
KEY_FRAME_EVERY = 60  # frames, since a seek decodes from the last one
FRAMES_WAITING = 8
ARM_PX = (400, 300)
ARM_MARGIN, SMALLEST_VIEW = 1.25, 0.5  # The second is a share of the largest view that the picture allows.
DIMMED = 0.45  # The light that is left outside an arm's box, since a neighbour's arm may be in the picture too.

Copy = Callable[[Frame, Zone, Iterable[Mark]], None]


@contextmanager
def copying(video: Path, folder: Path, source: Source) -> Iterator[Copy]:
    """Takes each frame that `source` gives of that video. Slow motion stays slow."""
    times: list[float] = []

    def copy(frame: Frame, zone: Zone, marks: Iterable[Mark]) -> None:
        hands = [(mark.label, round(mark.x, 3), round(mark.y, 3)) for mark in marks if mark.kind == "hand"]
        print(json.dumps((round(frame.t, 5), astuple(zone), hands), default=float), file=lines)
        times.append(frame.t * source.slowed)
        if encode:
            encode(frame.picture, times[-1])

    encoding = partial(_encoding, folder / VIDEO, source.fps / source.slowed)
    with (
        nullcontext() if can_remux(video, folder) else encoding() as encode,
        (folder / HANDS).open("w", encoding="ascii") as lines,
    ):
        yield copy
    if not encode and (source.damage or not remux(video, folder / VIDEO, times)):  # A browser stops at damage.
        with closing(open_video(video, fast=True)) as decoder, encoding() as encode_late:
            for frame in iter(decoder.read, None):
                encode_late(frame.picture, frame.t * decoder.slowed)


@contextmanager
def _encoding(path: Path, fps: float) -> Iterator[Callable[[Image, float], None]]:
    """The pictures are encoded on a thread of their own, so a second core hides some of the cost."""
    waiting: deque[Future[None]] = deque()

    def encode(picture: Image, t: float) -> None:
        scale = LONGEST_SIDE_PX / max(picture.shape[:2])
        clip.add(cv2.resize(picture, None, fx=scale, fy=scale) if scale < 1 else picture, t)

    def add(picture: Image, t: float) -> None:
        waiting.append(encoder.submit(encode, picture, t))
        if len(waiting) > FRAMES_WAITING:
            waiting.popleft().result()

    with (
        ClipWriter(path, fps=fps, qp=QUANTISER, preset="ultrafast", key_every=KEY_FRAME_EVERY) as clip,
        ThreadPoolExecutor(1, "copy") as encoder,
    ):
        yield add
        for each in waiting:
            each.result()


def save_arm(path: Path, picture: Image, box: Zone) -> None:
    """The arm in that box, with enough of the table to show where it comes from. The rest is dimmed."""
    height, width = picture.shape[:2]
    lit = np.full((height, width, 1), DIMMED, np.float32)
    lit[
        round(box.y * height) : round((box.y + box.h) * height), round(box.x * width) : round((box.x + box.w) * width)
    ] = 1
    picture = (picture * lit).astype(np.uint8)
    largest = min(width / ARM_PX[0], height / ARM_PX[1])
    needed = ARM_MARGIN * max(box.w * width / ARM_PX[0], box.h * height / ARM_PX[1])
    wide, high = (round(side * min(largest, max(needed, SMALLEST_VIEW * largest))) for side in ARM_PX)
    left = round(min(max(0, (box.x + box.w / 2) * width - wide / 2), width - wide))
    top = round(min(max(0, (box.y + box.h / 2) * height - high / 2), height - high))
    view = cv2.resize(picture[top : top + high, left : left + wide], ARM_PX, interpolation=cv2.INTER_AREA)
    path.write_bytes(cv2.imencode(".jpg", view)[1].tobytes())
