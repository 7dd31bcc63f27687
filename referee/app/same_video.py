"""Knows a resumed game's video by what it holds, wherever it lies."""

import hashlib
import logging
import os
from dataclasses import replace
from pathlib import Path

from referee.errors import UnusableInput
from referee.game.record.entries import Sitting
from referee.game.record.reading import Record
from referee.video.opening import is_stream, video_file
from referee.video.source import Source

SAMPLE_BYTES = 1024 * 1024  # from each end: a video may take gigabytes

log = logging.getLogger(__name__)


def lasting_path(wanted: str | Path | None) -> str | None:
    """The video that a resume would open again. A URL is not kept, since it may hold a password."""
    path = video_file(wanted)
    return os.path.realpath(path) if path and os.path.isfile(path) else None  # noqa: PTH113 (never raises)


def fingerprint(wanted: str | Path | None, source: Source) -> str | None:
    """Of a video on a server, only its file's name goes into it, since the rest may hold a password."""
    if source.recorded and is_stream(wanted):
        name = str(wanted).partition("?")[0].rpartition("/")[2]
        return hashlib.sha256(ascii((name, source.size, source.fps)).encode()).hexdigest()[:16]
    return _of_the_file(lasting_path(wanted))


def _of_the_file(video: str | None) -> str | None:
    if video is None:
        return None
    try:
        with Path(video).open("rb") as file:
            head, size = file.read(SAMPLE_BYTES), file.seek(0, os.SEEK_END)
            file.seek(max(0, size - SAMPLE_BYTES))
            return f"{size}-{hashlib.sha256(head + file.read()).hexdigest()[:16]}"
    except (OSError, ValueError):
        return None


def last_video(record: Record) -> str | None:
    """For a resume that names no source."""
    video = record.sitting.video if record.sitting else None
    if video and not lasting_path(Path(video)):
        raise UnusableInput(f"the game's video is no longer at {video}; say where it is with --source")
    return video


def goes_on_from(record: Record, now: Sitting) -> Sitting | None:
    """The sitting that watched this same video, if the last one did."""
    earlier = record.sitting
    if now.fingerprint is None:
        return None
    if earlier is None:  # if its line is lost, it is safer to miss plays than to count them twice
        return replace(now, offset=0.0) if record.damage else None
    if earlier.video is None or now.video is None:
        return earlier if earlier.fingerprint == now.fingerprint else None
    known = earlier.fingerprint or _of_the_file(lasting_path(Path(earlier.video)))
    if known == now.fingerprint or (known is None and Path(earlier.video).name == Path(now.video).name):
        return earlier
    if earlier.video == now.video:
        raise UnusableInput(
            f"{now.video} is no longer the video that this game was watching; name that one with --source, "
            "or give this one another name to play on with it from its start"
        )
    log.warning("%s is not the game's last video, so all of it counts as new play.", Path(now.video).name)
    return None
