"""Lets FFmpeg read `https://`. The stream, and each file that its playlist names, is fetched for it."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress

import httpx

from referee.errors import UnusableInput
from referee.video.fetching import Fetcher


class WebFiles:
    def __init__(self, url: str, seconds: float) -> None:
        self.failure: UnusableInput | OSError | None = None
        """Why a file seemed to end. FFmpeg is never told, since PyAV prints what is raised in a callback."""
        self._fetcher, self._seconds = Fetcher(url), seconds

    def open(self, url: str | None = None, _flags: int = 0, options: Mapping[str, str] | None = None) -> "WebFile":
        """It fits PyAV's `io_open`, whose options may ask for a part of the file. No `url` is the camera's own."""
        start, end = (int((options or {}).get(key, 0)) for key in ("offset", "end_offset"))

        def ask(position: int) -> httpx.Response | None:
            wanted = {"Range": f"bytes={position}-{end - 1 if end else ''}"}
            try:
                return self._fetcher.open(self._seconds, url, wanted)
            except (UnusableInput, OSError) as error:
                self.failure = self.failure or error
                return None

        return WebFile(ask, start)

    def close(self) -> None:
        self._fetcher.close()


class WebFile:
    def __init__(self, ask: Callable[[int], httpx.Response | None], start: int) -> None:
        """`ask` gives the file from a position on."""
        self._ask, self._position, self._buffer = ask, start, b""
        self._answer = answer = ask(start)
        self._parts: Iterator[bytes] | None = answer.iter_raw() if answer else iter(())
        self.name = str(answer.url) if answer else ""
        """A playlist's entries are relative to this, which is where the redirects led."""
        length = answer.headers.get("content-range", "").rpartition("/")[2] if answer else ""
        self._length = int(length) if length.isdecimal() else 0

    def read(self, size: int) -> bytes:
        if self._parts is None:
            self._answer = answer = self._ask(self._position) if self._position < self._length else None
            self._parts = (
                answer.iter_raw() if answer and answer.status_code == httpx.codes.PARTIAL_CONTENT else iter(())
            )
        with suppress(httpx.HTTPError, httpx.StreamError):
            self._buffer = self._buffer or next(self._parts, b"")
        part, self._buffer = self._buffer[:size], self._buffer[size:]
        self._position += len(part)
        return part

    def seekable(self) -> bool:
        return self._length > 0

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        position = offset + {os.SEEK_CUR: self._position, os.SEEK_END: self._length}.get(whence, 0)
        if position != self._position:
            self.close()
            self._position, self._parts, self._buffer = position, None, b""
        return position

    def tell(self) -> int:
        return self._position

    def close(self) -> None:
        if self._answer:
            self._answer.close()
