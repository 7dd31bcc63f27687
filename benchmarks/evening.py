"""Two hours of live play with pages open, over several games: do memory, threads and open files stay flat?

The session, the watch, the game, its record and events, the replays, the voice and the server are the real ones. The
camera loops the demo at 640×360 and 10 frames a second on a clock of its own, and what the networks saw in the first
lap is used again. The sound is mixed and thrown away. `benchmarks.pages` stands in for two browsers.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast
from unittest.mock import patch

import click
import psutil

from benchmarks.soak import FPS, MB, LoopedClip, even_out, small_clip
from referee.app import Options, Resources, Session, run_session
from referee.errors import to_stderr
from referee.files.folders import HOME_VARIABLE, demo_file
from referee.rules.plays import End
from referee.sight.perception import Perception
from referee.sight.sighting import Sighting
from referee.table import Table
from referee.video.frame import Frame, Image
from referee.video.opencv import cv2
from referee.video.source import WAKE_S, Source
from referee.voice.output import Output, WavOutput
from referee.watch.pipeline import Pipeline, Tracer
from referee.web.server import open_page

BETWEEN_GAMES_S = 15  # of bare table
REPLAY_DUE_S = 15.0  # on the camera's clock, which then waits for the encoder, as a real one never has to
LONGEST_ENCODING_S = 60.0


class Remembered:
    """In place of a `Perception`, which looks at each frame of the clip only once."""

    def __init__(self, perception: Perception, evening: "Evening") -> None:
        self._perception, self._evening, self._seen = perception, evening, dict[int, Sighting]()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._perception, name)

    def look(self, picture: Image, t: float) -> Sighting:
        if self._evening.place not in self._seen:
            self._seen[self._evening.place] = self._perception.look(picture, t)
        return self._seen[self._evening.place]


class Camera(LoopedClip):
    def __init__(self, evening: "Evening") -> None:
        super().__init__(evening.clip, frames=1)  # it never counts one, and so never ends
        self._evening, self._places = evening, enumerate(evening.places())

    def read(self, timeout: float = WAKE_S) -> Frame:
        number, self._evening.place = next(self._places)
        self.newest = number / FPS
        self._evening.wait_for_the_replays()
        return Frame(cv2.cvtColor(self._evening.clip[self._evening.place], cv2.COLOR_YUV2BGR_I420), self.newest)


class Evening(Resources):
    HEADING = "| minute | games | flips | replays | memory, MB | threads | open files |\n" + "|---" * 7 + "|"

    def __init__(self, minutes: int, games: int, events: Path) -> None:
        super().__init__()
        self.clip, self.place = small_clip(), 0
        self._games, self._laps = games, max(1, round(minutes * 60 * FPS / len(self.clip) / games))
        self._camera, self._process = Camera(self), psutil.Process()
        self._remembered: Remembered | None = None
        self._due: deque[tuple[float, Path]] = deque()
        self._flips = self._replays = 0
        options = Options(table=demo_file("table.toml"), rules=demo_file("rules.toml"), events=str(events))
        self.session = Session.playing(options, self)
        self.session.listen(self._hear)

    # What the session takes from the computer

    def clock(self) -> float:
        return self._camera.newest

    def open_source(self, wanted: str | Path | None, fast: bool = False) -> Source:
        return self._camera

    def open_output(self, options: Options) -> Output:
        return WavOutput(Path(os.devnull), self.notices.notify)

    def pipeline(self, table: Table, options: Options, trace: Tracer | None = None) -> Pipeline:
        pipeline = super().pipeline(table, options, trace)
        self._remembered = self._remembered or Remembered(pipeline.perception, self)
        pipeline.observer.perception = cast(Perception, self._remembered)
        return pipeline

    # The table

    def places(self) -> Iterator[int]:
        """In the clip, of each frame. The table ends each game, and the next begins by itself with its first flip."""
        for game in range(1, self._games + 1):
            for lap in range(1, self._laps + 1):
                yield from range(len(self.clip))
                if self.session.snapshot.games != game or self.session.in_play().game.view().paused:
                    raise click.ClickException(f"game {game} did not begin")
                even_out(self.session.in_play().game)
                if lap in (self._laps // 2, self._laps):
                    self._print_row()
            self.session.in_play().correct(End())
            yield from [len(self.clip) - 1] * (BETWEEN_GAMES_S * FPS)
        self.session.stop()
        yield len(self.clip) - 1

    def wait_for_the_replays(self) -> None:
        while self._due and self._due[0][0] < self.clock():
            clip, given_up = self._due.popleft()[1], time.monotonic() + LONGEST_ENCODING_S
            while not clip.exists():
                if time.monotonic() > given_up:
                    raise click.ClickException(f"{clip} was never made")
                time.sleep(0.01)
            self._replays += 1

    def _hear(self, event: dict[str, Any]) -> None:
        self._flips += event["type"] == "flip"
        if event.get("clip"):
            clip = self.session.in_play().game.folder / event["clip"]
            if clip not in (each for _, each in self._due):
                self._due.append((self.clock() + REPLAY_DUE_S, clip))

    def _print_row(self) -> None:
        process = self._process
        cells = (
            round(self.clock() / 60),
            self.session.snapshot.games,
            self._flips,
            self._replays,
            round((process.memory_info().rss - sum(picture.nbytes for picture in self.clip)) / MB),
            process.num_threads(),
            process.num_fds() if psutil.POSIX else len(process.open_files()),
        )
        click.echo(f"| {' | '.join(map(str, cells))} |")


@click.command(help=__doc__)
@click.option("--minutes", type=click.IntRange(min=1), default=120, show_default=True, help="Of play.")
@click.option("--games", type=click.IntRange(min=1), default=6, show_default=True)
@patch("referee.replay.worker.NICENESS", 0)  # or a busy computer would keep the camera waiting for hours
def main(minutes: int, games: int) -> None:
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, {HOME_VARIABLE: home}):
        session = Evening(minutes, games, Path(home, "events.jsonl")).session
        with session.notices.heard_by(to_stderr), open_page(session, port=0) as site:
            command = [sys.executable, "-m", "benchmarks.pages", site.access.address]
            with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as pages:
                if not session.viewers.came.wait(LONGEST_ENCODING_S):
                    raise click.ClickException("no page came")
                click.echo(Evening.HEADING)
                run_session(session)
                click.echo(f"\nThe pages fetched {pages.communicate()[0].strip()}.")
            if pages.returncode:
                raise click.ClickException("a page was lost")
    click.echo(f"It took {time.process_time() / 60:.1f} minutes of CPU.")


if __name__ == "__main__":
    main()
