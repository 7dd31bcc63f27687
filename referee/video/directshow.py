"""A webcam on Windows, where every call needs COM on the thread that makes it.

OpenCV sets COM up on the thread that opens a capture, and takes it down on the one that releases it. On any other,
focus and exposure fail without a word. So one thread does it all. Listing cameras sets COM up by itself.
"""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Any, TypeVar

from referee.video.frame import Image
from referee.video.opencv import Capture

T = TypeVar("T")


class OneThreadCapture:
    def __init__(self, opening: Callable[[], Capture]) -> None:
        self._calls: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        # No executor: Python would wait at exit for its thread, and so for a driver that hangs.
        threading.Thread(target=self._serve, name="directshow", daemon=True).start()
        self._capture = self._call(opening)

    def isOpened(self) -> bool:
        return self._call(self._capture.isOpened)

    def read(self) -> tuple[bool, Image]:
        return self._call(self._capture.read)

    def get(self, setting: int) -> float:
        return self._call(lambda: self._capture.get(setting))

    def set(self, setting: int, value: float) -> bool:
        return self._call(lambda: self._capture.set(setting, value))

    def release(self) -> None:
        """The last call that is answered."""
        self._call(self._capture.release)
        self._calls.put(None)

    def _call(self, work: Callable[[], T]) -> T:
        self._calls.put((work, answer := Future[T]()))
        return answer.result()

    def _serve(self) -> None:
        for work, answer in iter(self._calls.get, None):
            try:
                answer.set_result(work())
            except Exception as error:  # raised again in the caller
                answer.set_exception(error)
