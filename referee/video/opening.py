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

VIDEO_SUFFIXES = (".mp4", ".mov", ".m4v", ".mkv", ".webm", ".avi", ".ts", ".mts", ".mpg", ".wmv", ".3gp")


def open_source(wanted: str | int | Path | None, *, fast: bool = False) -> Source:
    """A camera's number or name, a stream's URL, or a video file. None is the first camera."""
    played = FastFileSource if fast else FileSource
    text = None if wanted is None else str(wanted)
    if text is not None and "://" in text:
        url = text
        container, name = open_stream(url), public_name(url)
        if container.duration:  # a recording on a server, not a camera
            return played(Decoder(container, name), name)
        if fast:
            container.close()
            raise UnusableInput(f"--fast needs a video file, and {name} is a live stream")
        return LiveSource(StreamFeed(container, name), lambda: StreamFeed(open_stream(url), name))
    if text is not None and text.startswith("/dev/video"):
        text = text.removeprefix("/dev/video")
    elif text is not None and (isinstance(wanted, Path) or _names_a_file(text)):
        return played(open_video(Path(text)), Path(text).name)
    camera = find_camera(text)
    if fast:
        raise UnusableInput(f"--fast needs a video file, and {camera.name} is a camera")
    # A camera that is plugged in again may get another number.
    again = lasting_name(camera.name, str(camera.number), list_cameras())
    return LiveSource(CameraFeed(camera), lambda: CameraFeed(find_camera(again)))


def _names_a_file(text: str) -> bool:
    # Unlike pathlib's, this check survives a name that is too long.
    return not text.isdecimal() and (os.path.exists(text) or text.lower().endswith(VIDEO_SUFFIXES))  # noqa: PTH110
