"""The doctor's checks. Each finding says how to mend what it found."""

import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from referee.app import Options, Resources
from referee.errors import UnusableInput
from referee.files.folders import agreement_file, data_folder, demo_file, table_file
from referee.files.settings import load_settings
from referee.game.agreement import load_agreement
from referee.rules.house import HouseRules
from referee.rules.state import deal
from referee.table import default_table, load_table, saved_camera, table_in_use
from referee.video.camera import SLOWEST_FPS
from referee.video.frame import Frame
from referee.video.opening import open_source
from referee.video.source import Lost
from referee.voice.check import check_speaker

CAMERA_FRAMES = 30  # enough to measure the rate
SPEED_FRAMES = 240  # eight seconds of play: several flips, not only a still table
FRAME_SECONDS = 1 / 30
LEAST_ROOM_MB = 500  # the replays of a long evening, twice over


@dataclass(frozen=True)
class Finding:
    ok: bool
    text: str


def examine(options: Options, resources: Resources) -> Iterator[tuple[str, Finding]]:
    """Each check's name and finding, as it is made."""
    checks: dict[str, Callable[[], Finding]] = {
        "table": table,
        "rules": rules,
        "camera": lambda: camera(options.source, resources),
        "speaker": lambda: speaker(aloud=not options.mute),
        "model": lambda: model(options, resources),
        "speed": lambda: speed(options, resources),
        "disk": disk,
    }
    for name, check in checks.items():
        try:
            finding = check()
        except UnusableInput as error:  # a check that can't even start has found something too
            finding = Finding(False, str(error))
        yield name, finding


def table() -> Finding:
    if not table_file().exists():
        return Finding(True, "Not set up (`referee calibrate`), so the pile goes in the middle of the picture.")
    return Finding(True, f"Seats for {', '.join(load_table(table_file()).names)}, from {table_file()}.")


def rules() -> Finding:
    load_agreement()
    return Finding(True, f"From {agreement_file()}." if agreement_file().exists() else "The standard ones.")


def camera(wanted: str | Path | None, resources: Resources) -> Finding:
    with resources.open_and_await(wanted or saved_camera()) as source:
        for item in islice(source, CAMERA_FRAMES):
            if isinstance(item, Lost):
                return Finding(False, f"{item.reason}. Plug it in again, and close other programs that use it.")
        about = f"{source.name} gives {source.size[0]}×{source.size[1]} at {source.fps:.0f} frames a second."
        if source.fps < SLOWEST_FPS:
            return Finding(False, f"{about} That is slow for slaps: add light, and plug it in without a hub.")
        return Finding(True, about)


def speaker(aloud: bool) -> Finding:
    found = check_speaker(aloud=aloud)
    return Finding(found.ok, found.message)


def model(options: Options, resources: Resources) -> Finding:
    """Loads what `play` would, with the table's deck."""
    seated, started = default_table(), time.perf_counter()
    with suppress(UnusableInput):  # the table has a check of its own
        seated = table_in_use(None)
    resources.pipeline(seated, options)
    return Finding(True, f"The models load in {time.perf_counter() - started:.1f} s.")


def speed(options: Options, resources: Resources) -> Finding:
    seated = load_table(demo_file("table.toml"))
    pipeline = resources.pipeline(seated, replace(options, deck=None))
    hint, spent = deal(seated.names, HouseRules()).hint(), []
    with open_source(demo_file("mp4"), fast=True) as source:
        for frame in islice(source, SPEED_FRAMES):
            if isinstance(frame, Frame):
                started = time.perf_counter()
                pipeline.see(frame, hint)
                spent.append(time.perf_counter() - started)
    usual = sum(spent) / len(spent)
    about = f"A frame takes {usual * 1000:.0f} ms, and a camera leaves {FRAME_SECONDS * 1000:.0f} ms."
    if usual > FRAME_SECONDS:
        return Finding(False, f"{about} Close other programs, plug the charger in and turn power saving off.")
    return Finding(True, about)


def disk() -> Finding:
    folder = data_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        free_mb = shutil.disk_usage(folder).free // 1_000_000
    except OSError as error:
        return Finding(False, f"Games can't be kept in {folder}: {error.strerror}. Set REFEREE_HOME to another folder.")
    about = f"{free_mb:,} MB are free in {folder}. Replays are kept up to {load_settings().keep_clips_mb:,} MB."
    if free_mb < LEAST_ROOM_MB:
        return Finding(False, f"{about} Make room, or keep fewer with `referee replay --keep-clips MB`.")
    return Finding(True, about)
