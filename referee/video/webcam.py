"""A webcam as a source. After a loss it is found again by its name, since it may come back under another number."""

import platform
from concurrent.futures import Future

from referee.errors import UnusableInput
from referee.video.camera import Camera, CameraFeed, list_cameras
from referee.video.frame import Frame
from referee.video.source import WAKE_S, Back, Lost
from referee.video.watchdog import LiveSource

LISTING_S = 1.0  # a reader that takes longer is asked again


class WebcamSource(LiveSource):
    def __init__(self, camera: Camera) -> None:
        self._camera, self._has_a_name = camera, camera in list_cameras()
        self._listing: Future[list[Camera]] | None = None
        super().__init__(CameraFeed(camera), self._open_again)

    def read(self, timeout: float = WAKE_S) -> Frame | Lost | Back | None:
        if (listing := self._listing) and not listing.done():
            listing.set_result(list_cameras())
        return super().read(timeout)

    def _open_again(self) -> CameraFeed:
        if not self._has_a_name:
            return CameraFeed(self._camera)
        for camera in self._cameras():
            if camera.name == self._camera.name:  # a part of the name could be another camera's
                return CameraFeed(camera)
        raise UnusableInput(f"{self._camera.name} is not back")

    def _cameras(self) -> list[Camera]:
        """macOS tells only the main thread that a camera has come or gone, so there the reader makes the list."""
        if platform.system() != "Darwin":
            return list_cameras()
        self._listing = listing = Future[list[Camera]]()
        try:
            return listing.result(LISTING_S)
        except TimeoutError:
            return []
