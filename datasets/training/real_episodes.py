"""Cuts the clips of packs into labelled windows, and those into bags for the touch network."""

import math
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from datasets.clips import Clip, Event
from datasets.training.bags import Bag
from referee.errors import UnusableInput
from referee.packs.archive import unpack
from referee.packs.truth import in_doubt, slaps_in
from referee.sight.labels import JUST_LANDED
from referee.sight.touch import TouchNetwork
from referee.video.clips import frames_between
from referee.watch.geometry.placement import Placement
from referee.watch.loading import Models
from referee.watch.observer import Observer

KEPT_EVERY_S = 0.05
"""A slap shows for JUST_LANDED, so at least two of the frames that are kept show it."""
QUIET_S = 2.0
"""The length of a window in which a mistake has no slap."""
WARMING_S = 0.3
"""At the start of a clip the network lacks its earlier views, and a slap from before the clip may still show."""


@dataclass(frozen=True)
class Window:
    start: float
    end: float
    struck: bool


def windows_of(truth: Sequence[Event]) -> list[Window]:
    about, *lines = truth
    if about.get("drill"):
        return [_of_prompt(line) for line in lines if line["type"] == "prompt" and line["done"]]
    if (slaps := slaps_in(truth)) is None:
        return []
    slack = about.get("slack", 0.5)
    sure = [slap["t"] for slap in slaps if not in_doubt(slap)]  # The others give neither label.
    firsts = [t for t in sure if not any(t - slack < other < t for other in sure)]
    windows = [Window(t - slack, t + slack, struck=True) for t in dict.fromkeys(firsts)]
    edges = [WARMING_S - slack, *sorted(slap["t"] for slap in slaps), about["seconds"] + slack]
    for before, after in pairwise(edges):
        starts = np.arange(before + slack, after - slack, QUIET_S).tolist()
        windows += [Window(start, min(start + QUIET_S, after - slack), struck=False) for start in starts]
    return windows


def _of_prompt(prompt: Event) -> Window:
    """A slap may still show after its time has ended, which is when the next prompt begins."""
    if prompt["act"] in ("slap", "race"):
        return Window(prompt["t"], prompt["until"] + JUST_LANDED, struck=True)
    return Window(prompt["t"] + WARMING_S, prompt["until"], struck=False)


class _Recorder(TouchNetwork):
    """Keeps what it was last shown."""

    shown: tuple[np.ndarray, np.ndarray] | None = None

    def feel(self, crops: np.ndarray, context: np.ndarray) -> np.ndarray:
        self.shown = crops.astype(np.uint8), context
        return super().feel(crops, context)


def bags_of(clip: Clip) -> Iterator[Bag]:
    """A window in which sight finds no hand gives none."""
    if not (windows := windows_of(clip.truth)):
        return
    models, recorder, last = Models(), _Recorder(), -math.inf
    models.untaught.touch = recorder
    observer, shown = Observer(Placement(clip.table), models), dict[float, tuple[np.ndarray, np.ndarray]]()
    for frame in frames_between(clip.video):
        recorder.shown = None
        observer.observe(frame, observer.follow(frame))
        if recorder.shown and frame.t >= last + KEPT_EVERY_S:
            shown[last := frame.t] = recorder.shown
    for window in windows:
        if within := [each for t, each in shown.items() if window.start <= t <= window.end]:
            crops, context = map(np.concatenate, zip(*within, strict=True))
            yield Bag(crops, context, window.struck)


def bags_in(packs: Sequence[Path]) -> list[Bag]:
    bags: list[Bag] = []
    for pack in packs:
        with tempfile.TemporaryDirectory() as folder:
            found = [bag for video in unpack(pack, Path(folder)) for bag in bags_of(Clip(video.parent, video.stem))]
        if not found:
            raise UnusableInput(f"{pack} shows no hand at a time that its truth speaks of")
        bags += found
    return bags
