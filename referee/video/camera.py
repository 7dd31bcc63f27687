"""Webcams: finding one by name, and getting a quick 720p picture out of it."""

import os
import platform
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from referee.errors import UnusableInput
from referee.video.frame import Image
from referee.video.opencv import cv2

WIDTH_PX, HEIGHT_PX = 1280, 720
WANTED_FPS = 60  # a camera that can't gives its nearest rate
SLOWEST_FPS = 23.5  # below film's 24, a slap's whole fall can lie between two frames
FIRST_READS = 5  # some drivers fail a read or two while the sensor starts
MAX_NUMBER = 99  # OpenCV takes the hundreds as the name of a back end
# DirectShow, because Media Foundation can take many seconds to open.
BACKENDS = {"Linux": cv2.CAP_V4L2, "Darwin": cv2.CAP_AVFOUNDATION, "Windows": cv2.CAP_DSHOW}
EXPOSURE_MODES = {"Linux": (1, 3), "Windows": (0, 1)}  # each driver's numbers for manual and automatic
PERMISSION = {
    "Linux": "run `sudo usermod -aG video $USER` and log in again",
    "Darwin": "allow your terminal under System Settings > Privacy & Security > Camera",
    "Windows": "allow desktop apps under Settings > Privacy & security > Camera",
}


@dataclass(frozen=True)
class Camera:
    number: int
    name: str
    """Remember this one: numbers change between boots."""


def list_cameras() -> list[Camera]:
    from cv2_enumerate_cameras import enumerate_cameras

    try:
        found = enumerate_cameras(_backend())
    except OSError:
        return []
    cameras: list[Camera] = []
    names: list[str] = []
    for camera in sorted(found, key=lambda camera: camera.index):
        names.append(camera.name)
        twins = names.count(camera.name)
        cameras.append(Camera(camera.index, camera.name if twins == 1 else f"{camera.name} ({twins})"))
    return cameras


def find_camera(wanted: str | None) -> Camera:
    """By number, by name, or by a part of the name that only one camera has. None is the first camera."""
    cameras = list_cameras()
    if wanted is None:
        return cameras[0] if cameras else Camera(0, "camera 0")
    if wanted.isdecimal() and len(wanted) < 9 and (number := int(wanted)) <= MAX_NUMBER:
        return next((camera for camera in cameras if camera.number == number), Camera(number, f"camera {number}"))
    text = wanted.casefold()
    matches = [camera for camera in cameras if camera.name.casefold() == text]
    matches = matches or [camera for camera in cameras if text in camera.name.casefold()]
    if len(matches) == 1:
        return matches[0]
    choices = ", ".join(f"{camera.number}: {camera.name}" for camera in matches or cameras)
    if matches:
        raise UnusableInput(f"{wanted!r} fits several cameras ({choices}): give the number")
    there = f"cameras: {choices or 'none found'}"
    raise UnusableInput(f"there is no file or camera called {wanted!r} ({there}): plug it in, or name another")


def lasting_name(opened: str, wanted: str | None, cameras: Iterable[Camera]) -> str | None:
    """What finds a source again on another day: a webcam's name outlives its number."""
    return opened if any(camera.name == opened for camera in cameras) else wanted


class CameraFeed:
    def __init__(self, camera: Camera) -> None:
        self.name = camera.name
        self._restore: dict[int, float] = {}
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_ERROR)  # it would warn at every reconnection
        self._capture = capture = cv2.VideoCapture(camera.number, _backend())
        # The format goes first: most webcams give 720p at full rate only as MJPG.
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, WIDTH_PX)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, HEIGHT_PX)
        capture.set(cv2.CAP_PROP_FPS, WANTED_FPS)
        first = next(filter(None, (self.read() for _ in range(FIRST_READS))), None) if capture.isOpened() else None
        if first is None:
            capture.release()
            raise UnusableInput(_why_not(camera))
        # `set` fails silently, so believe only what comes back.
        self.size = (first[0].shape[1], first[0].shape[0])
        self.fps = stated if (stated := capture.get(cv2.CAP_PROP_FPS)) > 0 else 30.0

    def read(self) -> tuple[Image, None] | None:
        try:
            ok, picture = self._capture.read()
        except cv2.error:
            return None
        return (picture, None) if ok else None

    def hold_settings(self) -> bool:
        capture = self._capture
        focus, exposure = capture.get(cv2.CAP_PROP_FOCUS), capture.get(cv2.CAP_PROP_EXPOSURE)
        if held := capture.set(cv2.CAP_PROP_AUTOFOCUS, 0):
            capture.set(cv2.CAP_PROP_FOCUS, focus)
            self._restore[cv2.CAP_PROP_AUTOFOCUS] = 1
        manual, automatic = EXPOSURE_MODES.get(platform.system(), (None, 0))
        if manual is not None and capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, manual):
            capture.set(cv2.CAP_PROP_EXPOSURE, exposure)
            self._restore[cv2.CAP_PROP_AUTO_EXPOSURE] = automatic
            held = True
        return held

    def release_settings(self) -> None:
        for setting, value in self._restore.items():
            self._capture.set(setting, value)
        self._restore = {}

    def close(self) -> None:
        self.release_settings()  # drivers keep settings, and would spoil the next video call
        self._capture.release()


def _backend() -> int:
    return BACKENDS.get(platform.system(), cv2.CAP_ANY)


def _why_not(camera: Camera) -> str:
    system = platform.system()
    permission = PERMISSION.get(system, "allow access to the camera")
    device = Path(f"/dev/video{camera.number}")
    if system == "Linux" and device.exists() and not os.access(device, os.R_OK | os.W_OK):
        return f"{camera.name} was refused: {permission}"
    others = "" if system == "Linux" else f", or {permission}"  # there a refusal looks like any other failure
    if camera in list_cameras():
        return f"{camera.name} is busy: close other programs that use it{others}"
    return f"{camera.name} was not found: plug it in{others}"
