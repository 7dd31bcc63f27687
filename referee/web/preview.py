"""The live picture. A frame is encoded only when a page asks for it, and once for all of them."""

import json
import threading
import time
from dataclasses import asdict

from referee.video.frame import Frame
from referee.video.marks import Mark
from referee.video.opencv import cv2

LONGEST_SIDE_PX = 800
QUALITY = 72
FRESH_SECONDS = 1 / 15  # however many pages ask, no more pictures than this are made


class Preview:
    def __init__(self) -> None:
        self._made = (b"", "[]")
        self._of: Frame | None = None
        self._at = 0.0
        self._lock = threading.Lock()

    def of(self, frame: Frame, marks: tuple[Mark, ...]) -> tuple[bytes, str]:
        """A JPEG, and its marks as JSON. The page draws those itself."""
        with self._lock:
            if frame is not self._of and time.monotonic() - self._at >= FRESH_SECONDS:
                scale = LONGEST_SIDE_PX / max(frame.picture.shape[:2])
                small = cv2.resize(frame.picture, None, fx=scale, fy=scale) if scale < 1 else frame.picture
                jpeg = cv2.imencode(".jpg", small, (cv2.IMWRITE_JPEG_QUALITY, QUALITY))[1].tobytes()
                self._made = jpeg, json.dumps([asdict(mark) for mark in marks], default=float)
                self._of, self._at = frame, time.monotonic()
            return self._made
