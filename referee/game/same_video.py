"""Knows a resumed game's video by what it holds, wherever it lies."""

import os
from dataclasses import replace
from pathlib import Path

from referee.errors import Notice, Notify, UnusableInput
from referee.files.fingerprint import file_fingerprint
from referee.game.record.entries import Sitting
from referee.game.record.reading import Record


def last_video(record: Record) -> str | None:
    """The video that a resume opens when it names no source."""
    video = record.sitting.video if record.sitting else None
    if video and not os.path.isfile(video):  # noqa: PTH113 (never raises)
        raise UnusableInput(f"the game's video is no longer at {video}; say where it is with --source")
    return video


def goes_on_from(record: Record, now: Sitting, notify: Notify) -> Sitting | None:
    """The sitting that watched this same video, if the last one did."""
    earlier = record.sitting
    if now.fingerprint is None:
        return None
    if earlier is None:  # if its line is lost, it is safer to miss plays than to count them twice
        return replace(now, offset=0.0) if record.damage else None
    if earlier.video is None or now.video is None:
        return earlier if earlier.fingerprint == now.fingerprint else None
    known = earlier.fingerprint or file_fingerprint(earlier.video)
    if known == now.fingerprint or (known is None and Path(earlier.video).name == Path(now.video).name):
        return earlier
    if earlier.video == now.video:
        raise UnusableInput(
            f"{now.video} is no longer the video that this game was watching; name that one with --source, "
            "or give this one another name to play on with it from its start"
        )
    notify(Notice(f"{Path(now.video).name} is not the game's last video, so all of it counts as new play."))
    return None
