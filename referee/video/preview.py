"""The picture between games. It changes camera when asked, keeps trying one that fails, and loops a video."""

import math
import threading
from concurrent.futures import Future
from pathlib import Path
from typing import Protocol

from referee.errors import UnusableInput
from referee.video.camera import Camera, lasting_name
from referee.video.frame import Frame
from referee.video.opening import is_stream
from referee.video.permission import AwaitingPermission
from referee.video.phone.link import PHONE, PhoneLink
from referee.video.source import Back, Lost, Source
from referee.video.tls import CameraCertificate, Untrusted

RETRY_SECONDS = 2.0
LIST_SECONDS = 3.0  # a camera that is plugged in shows up within this
WAIT_SECONDS = 0.05


class Cameras(Protocol):
    """The computer's cameras, the phone and the clock."""

    phone: PhoneLink

    def clock(self) -> float: ...

    def list_cameras(self) -> list[Camera]: ...

    def open_source(self, wanted: str | Path | None) -> Source: ...

    def is_phone(self, wanted: str | Path | None) -> bool: ...


class PreviewSource:
    def __init__(self, wanted: str | Path | None, cameras: Cameras) -> None:
        self.wanted = wanted
        self.source: Source | None = None
        self.name = ""
        self.frame: Frame | None = None
        self.why_blank: str | None = None
        self.cameras: list[Camera] = []
        self._devices = cameras
        self.recorded = False
        self._untrusted: CameraCertificate | None = None
        self._connecting: Future[Source] | None = None
        self._retry_at = self._list_at = -math.inf

    @property
    def camera(self) -> str | None:
        """What a table file should remember. A video is no camera."""
        if self._devices.is_phone(self.wanted):
            return PHONE
        wanted = None if self.wanted is None else str(self.wanted)
        return None if self.recorded else lasting_name(self.name, wanted, self.cameras)

    @property
    def untrusted(self) -> CameraCertificate | None:
        """The certificate for want of which there is no picture."""
        return self.source.untrusted if self.source else self._untrusted

    def choose(self, wanted: str | Path | None) -> None:
        self.close()
        self._untrusted = None
        if not self._devices.is_phone(wanted):
            self._devices.phone.close()
        self.wanted, self.frame, self.why_blank, self.name, self.recorded = wanted, None, None, "", False

    def open(self) -> None:
        connecting, self._connecting = self._connecting, None
        try:
            source = self.source = connecting.result() if connecting else self._devices.open_source(self.wanted)
        except (AwaitingPermission, Untrusted) as waiting:  # The user has yet to answer, so `read` goes on trying.
            self._try_later(waiting)
            return
        self.name, self.recorded, self._untrusted = source.name, source.recorded, None

    def list_cameras(self) -> None:
        if (now := self._devices.clock()) >= self._list_at:
            self.cameras, self._list_at = self._devices.list_cameras(), now + LIST_SECONDS

    def read(self) -> Frame | None:
        if self.source is None:
            self._try_to_open()
        match self.source and self.source.read(WAIT_SECONDS):
            case Frame() as frame:
                self.frame, self.why_blank = frame, None
                return frame
            case Lost(reason=reason):
                self.frame, self.why_blank = None, reason
            case Back():
                self.why_blank = None
            case None if self.source and self.source.ended:
                self.close()
        return None

    def close(self) -> None:
        if self._connecting:
            self._connecting.add_done_callback(lambda late: None if late.exception() else late.result().close())
        if self.source:
            self.source.close()
        self.source, self._connecting, self._retry_at = None, None, -math.inf

    def _try_to_open(self) -> None:
        if self._devices.clock() < self._retry_at:
            return
        if is_stream(self.wanted):  # a phone that is off takes seconds to refuse, in which no tap would be answered
            self._connecting = self._connecting or self._connect(self.wanted)
            if not self._connecting.done():
                return
        try:
            self.open()
        except UnusableInput as error:
            self._try_later(error)

    def _try_later(self, error: UnusableInput) -> None:
        self.frame, self.why_blank, self._retry_at = None, str(error), self._devices.clock() + RETRY_SECONDS
        self._untrusted = error.certificate if isinstance(error, Untrusted) else None

    def _connect(self, wanted: str | Path | None) -> Future[Source]:
        def connect() -> None:
            try:
                connecting.set_result(self._devices.open_source(wanted))
            except Exception as error:  # raised again by `open`
                connecting.set_exception(error)

        connecting = Future[Source]()
        threading.Thread(target=connect, name="connect", daemon=True).start()
        return connecting
