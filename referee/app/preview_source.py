"""The picture between games. It changes camera when asked, keeps trying one that fails, and loops a video."""

import threading
import time
from pathlib import Path

from referee.errors import UnusableInput
from referee.video.camera import Camera, lasting_name, list_cameras
from referee.video.file import FileSource
from referee.video.frame import Frame
from referee.video.opening import open_source
from referee.video.source import Back, Lost, Source

RETRY_SECONDS = 2.0
LIST_SECONDS = 3.0  # a camera that is plugged in shows up within this
WAIT_SECONDS = 0.1


class PreviewSource:
    """Any thread may choose. Only the main thread opens, reads and closes."""

    def __init__(self, wanted: str | Path | None) -> None:
        self.wanted = wanted
        self.source: Source | None = None
        self.name = ""
        self.is_video = False
        self.frame: Frame | None = None
        self.trouble: str | None = None
        self.cameras: list[Camera] = []
        self._chosen = threading.Event()
        self._retry_at = self._list_at = 0.0

    @property
    def camera(self) -> str | None:
        """What a table file should remember. A video is no camera."""
        wanted = None if self.wanted is None else str(self.wanted)
        return None if self.is_video else lasting_name(self.name, wanted, self.cameras)

    def choose(self, wanted: str | Path | None) -> None:
        self.wanted = wanted
        self._chosen.set()

    def open(self) -> Source:
        if self._chosen.is_set():
            self._chosen.clear()
            self.close()
            self.frame, self.trouble, self.name, self.is_video = None, None, "", False
        source = self.source = self.source or open_source(self.wanted)
        self.name, self.is_video = source.name, isinstance(source, FileSource)
        return source

    def list_cameras(self) -> None:
        if time.monotonic() >= self._list_at:
            self.cameras, self._list_at = list_cameras(), time.monotonic() + LIST_SECONDS

    def read(self) -> Frame | None:
        if self.source is None and time.monotonic() < self._retry_at and not self._chosen.wait(WAIT_SECONDS):
            return None
        try:
            source = self.open()
        except UnusableInput as error:
            self.frame, self.trouble, self._retry_at = None, str(error), time.monotonic() + RETRY_SECONDS
            return None
        match source.read(WAIT_SECONDS):
            case Frame() as frame:
                self.frame, self.trouble = frame, None
                return frame
            case Lost(reason=reason):
                self.frame, self.trouble = None, reason
            case Back():
                self.trouble = None
            case None if source.ended:
                self.close()
        return None

    def close(self) -> None:
        source, self.source, self._retry_at = self.source, None, 0.0
        if source:
            source.close()
