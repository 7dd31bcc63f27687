"""OpenCV on one thread: on pictures this small, its pool costs more CPU than it saves time."""

from typing import Protocol

import cv2

from referee.video.frame import Image

cv2.setNumThreads(1)

__all__ = ["Capture", "cv2"]


class Capture(Protocol):
    """What is used of `cv2.VideoCapture`."""

    def isOpened(self) -> bool: ...

    def read(self) -> tuple[bool, Image]: ...

    def get(self, setting: int, /) -> float: ...

    def set(self, setting: int, value: float, /) -> bool: ...

    def release(self) -> None: ...
