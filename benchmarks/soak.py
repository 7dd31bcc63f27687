"""A long evening: the demo clip over and over as one game, with the real models, replays, record and voice.

The clip comes from memory, at 640×360 and 10 frames a second, as fast as it is judged. Times of play are on its clock.
Delays are in milliseconds, as p50 / p95. Only the last column depends on what else the computer is doing.
"""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any
from unittest.mock import patch

import click
import numpy as np
import psutil

from referee.app import GameLoop, Options, Resources, open_game
from referee.errors import to_stderr
from referee.files.folders import HOME_VARIABLE, demo_file
from referee.game.corrections import ChangeCard
from referee.game.progress import Game
from referee.rules.cards import parse_card
from referee.rules.plays import Flip, SetCount
from referee.video.frame import Frame, Image
from referee.video.opencv import cv2
from referee.video.opening import open_source
from referee.video.source import WAKE_S, Source

SIZE, FPS = (640, 360), 10
MB = 1_000_000


def small_clip() -> list[Image]:
    """In YUV 4:2:0, which halves the memory that the figures must leave out."""
    with open_source(demo_file("mp4"), fast=True) as source:
        frames = islice((frame for frame in source if isinstance(frame, Frame)), 0, None, round(source.fps / FPS))
        small = (cv2.resize(frame.picture, SIZE, interpolation=cv2.INTER_AREA) for frame in frames)
        return [cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420) for picture in small]


class LoopedClip(Source):
    """A camera that shows one clip a number of times, and never waits."""

    def __init__(self, clip: list[Image], frames: int) -> None:
        super().__init__("the demo clip", SIZE, FPS)
        self.after_lap: Callable[[int], None] = lambda laps: None
        self.handed_over = (0.0, 0.0)
        """When the newest frame was read, by the wall clock and by the reader's CPU time."""
        self._clip, self._frames, self._shown = clip, frames, 0

    @property
    def ended(self) -> bool:
        return self._shown >= self._frames

    def now(self) -> float:
        return self.newest

    def read(self, timeout: float = WAKE_S) -> Frame:
        laps, place = divmod(self._shown, len(self._clip))
        if laps and not place:
            self.after_lap(laps)
        self.newest, self._shown = self._shown / FPS, self._shown + 1
        frame = Frame(cv2.cvtColor(self._clip[place], cv2.COLOR_YUV2BGR_I420), self.newest)
        self.handed_over = time.perf_counter(), time.thread_time()
        return frame

    def _capture(self) -> None:
        """Frames are made as they are read."""

    _release = _capture


@dataclass(frozen=True)
class Delay:
    """Of a call that a flip brought, in seconds."""

    seeing: float  # on the clip's clock, from the card's landing to the frame that told
    wall: float  # from that frame to the call
    cpu: float


class Gauges:
    """Prints a row for each stretch of the evening."""

    HEADING = (
        "| minute | plays | replays | memory, MB | threads | open files | calls "
        "| card to frame | frame to call, CPU | card to call, with the wall clock |\n" + "|---" * 10 + "|"
    )

    def __init__(self, loop: GameLoop, source: LoopedClip, clip_bytes: int) -> None:
        self._loop, self._source, self._clip_bytes = loop, source, clip_bytes
        self._process = psutil.Process()
        self._delays: list[Delay] = []
        self._flip: dict[str, Any] | None = None
        loop.announcer.listen(self._hear)

    def _hear(self, event: dict[str, Any]) -> None:
        flip = self._flip
        if event["type"] == "flip":
            self._flip = event
        elif event["type"] == "say" and flip and event["t"] == flip["decided"]:
            wall, cpu = self._source.handed_over
            self._delays.append(Delay(event["t"] - flip["t"], time.perf_counter() - wall, time.thread_time() - cpu))
            self._flip = None

    def print_row(self) -> None:
        process, delays, self._delays = self._process, self._delays, []
        cells = (
            round(self._source.newest / 60),
            len(self._loop.game.plays()),
            len(self._loop.snapshot().clips),
            round((process.memory_info().rss - self._clip_bytes) / MB),
            process.num_threads(),
            process.num_fds() if psutil.POSIX else len(process.open_files()),
            len(delays),
            _percentiles([delay.seeing for delay in delays]),
            _percentiles([delay.cpu for delay in delays]),
            _percentiles([delay.seeing + delay.wall for delay in delays]),
        )
        click.echo(f"| {' | '.join(map(str, cells))} |")


def _percentiles(seconds: list[float]) -> str:
    return " / ".join(f"{each * 1000:.0f}" for each in np.percentile(seconds, (50, 95))) if seconds else "none"


def even_out(game: Game) -> None:
    """The same player wins the clip each time, and would soon have every card."""
    counts = game.view().state.counts
    for name in counts:
        game.correct(SetCount(name, sum(counts.values()) // len(counts)))


def timed(what: str, do: Callable[[], object]) -> str:
    wall, cpu = time.perf_counter(), time.thread_time()
    do()
    return f"{what}: {time.perf_counter() - wall:.3f} s ({time.thread_time() - cpu:.3f} s of CPU)"


def corrections(game: Game) -> Iterator[str]:
    """Changing the first card is the worst case, since every later play is ruled again."""
    flips = [(each.number, each.play.card) for each in game.plays() if isinstance(each.play, Flip)]
    for which, (number, card) in (("last", flips[-1]), ("first", flips[0])):
        change = ChangeCard(number, parse_card("8C" if card.rank == "2" else "2C"))
        yield timed(f"Changing the {which} card", lambda: game.correct(change))  # noqa: B023 (called at once)


def resume(options: Options, clip: list[Image]) -> None:
    with open_game(replace(options, resume=True), source=LoopedClip(clip, frames=1)) as loop:
        loop.run()


def megabytes(folder: Path, pattern: str) -> float:
    return sum(path.stat().st_size for path in folder.glob(pattern)) / MB


@click.command(help=__doc__)
@click.option("--minutes", type=click.IntRange(min=1), default=120, show_default=True, help="Of play.")
@click.option("--rows", type=click.IntRange(min=1), default=8, show_default=True, help="Of the table.")
def main(minutes: int, rows: int) -> None:
    resources = Resources()
    clip = small_clip()
    laps_a_row = max(1, round(minutes * 60 * FPS / len(clip) / rows))
    source = LoopedClip(clip, minutes * 60 * FPS)
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, {HOME_VARIABLE: home}):
        table, events, sound = demo_file("table.toml"), str(Path(home, "events.jsonl")), Path(os.devnull)
        options = Options(table=table, game_dir=Path(home, "game"), events=events, audio_out=sound, fast=True)
        with resources.notices.heard_by(to_stderr), open_game(options, resources, source=source) as loop:
            gauges = Gauges(loop, source, sum(picture.nbytes for picture in clip))

            def after_lap(laps: int) -> None:
                even_out(loop.game)
                if laps % laps_a_row == 0 and laps < laps_a_row * rows:
                    gauges.print_row()

            source.after_lap = after_lap
            click.echo(Gauges.HEADING)
            loop.run()
            gauges.print_row()
            if not source.ended:
                raise click.ClickException("the game was won before the evening was over")
            click.echo("\n".join(("", *corrections(loop.game))))
        click.echo(timed("Resuming, up to the first frame", lambda: resume(options, clip)))
        record, replays = megabytes(Path(home, "game"), "*.jsonl"), megabytes(Path(home, "game"), "clips/*")
        click.echo(f"The record takes {record:.2f} MB, and the replays {replays:.0f} MB.")


if __name__ == "__main__":
    main()
