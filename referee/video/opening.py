"""From what the user typed after `--source` to a source."""

import os
from pathlib import Path

from referee.errors import UnusableInput
from referee.video.camera import CameraFeed, find_camera, lasting_name, list_cameras
from referee.video.decoding import Decoder
from referee.video.file import FastFileSource, FileSource, open_video
from referee.video.source import Source
from referee.video.stream import StreamFeed, open_stream, public_name
from referee.video.watchdog import LiveSource

LINUX_CAMERA = "/dev/video"
VIDEO_SUFFIXES = (".mp4", ".mov", ".m4v", ".mkv", ".webm", ".avi", ".ts", ".mts", ".mpg", ".wmv", ".3gp")


def open_source(wanted: str | int | Path | None, *, fast: bool = False) -> Source:
    """A camera's number or name, a stream's URL, or a video file. None is the first camera."""
    played = FastFileSource if fast else FileSource
    if path := video_file(wanted):
        return played(open_video(path), path.name)
    if is_stream(wanted):
        url = str(wanted)
        container, name = open_stream(url), public_name(url)
        if container.duration:  # a recording on a server, not a camera
            return played(Decoder(container, name), name)
        if fast:
            container.close()
            raise UnusableInput(f"--fast needs a video file, and {name} is a live stream")
        return LiveSource(StreamFeed(container, name), lambda: StreamFeed(open_stream(url), name))
    camera = find_camera(None if wanted is None else str(wanted).removeprefix(LINUX_CAMERA))
    if fast:
        raise UnusableInput(f"--fast needs a video file, and {camera.name} is a camera")
    # A camera that is plugged in again may get another number.
    again = lasting_name(camera.name, str(camera.number), list_cameras())
    return LiveSource(CameraFeed(camera), lambda: CameraFeed(find_camera(again)))


def is_stream(wanted: str | int | Path | None) -> bool:
    return "://" in str(wanted)


def video_file(wanted: str | int | Path | None) -> Path | None:
    """The file that `open_source` would play, there or not. None for a camera or a stream."""
    text = str(wanted)
    if wanted is None or is_stream(wanted) or text.startswith(LINUX_CAMERA):
        return None
    # Unlike pathlib's, this check survives a name that is too long.
    named = not text.isdecimal() and (os.path.exists(text) or text.lower().endswith(VIDEO_SUFFIXES))  # noqa: PTH110
    return Path(text) if named or isinstance(wanted, Path) else None
