"""What a session takes from the computer: cameras, the speaker, models and the clock. A test passes its own."""

import time
from functools import cache
from pathlib import Path

from referee.app.models import Models
from referee.app.options import Options
from referee.app.pipeline import Pipeline, Tracer
from referee.table import Table
from referee.video.camera import Camera, list_cameras
from referee.video.opening import open_source
from referee.video.source import Source
from referee.voice.output import Output
from referee.voice.voice import open_output


class Resources:
    queue_size = 100_000
    """Of the record's queue and of the events'. A game of two hours has some 8,000 plays and 30,000 events."""

    def __init__(self) -> None:
        self._models = cache(Models)

    def clock(self) -> float:
        return time.monotonic()

    def list_cameras(self) -> list[Camera]:
        return list_cameras()

    def open_source(self, wanted: str | Path | None, fast: bool = False) -> Source:
        return open_source(wanted, fast=fast, wait=False)  # a session answers taps while it waits

    def open_output(self, options: Options) -> Output:
        return open_output(options.audio_out, mute=options.mute)

    def models(self, options: Options) -> Models:
        return self._models(options.model, options.deck)

    def pipeline(self, table: Table, options: Options, trace: Tracer | None = None) -> Pipeline:
        return Pipeline(table, self.models(options), trace, seatless=options.calls_only)
