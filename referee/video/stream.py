"""A camera on the network, such as a phone that runs a webcam app."""

import errno
from contextlib import suppress
from itertools import islice

import av
from av.container import InputContainer

from referee.address import SCHEMES, public_name, well_formed
from referee.errors import UnusableInput
from referee.video.decoding import ANY_TAGS, Decoder
from referee.video.frame import Image
from referee.video.snapshots import SnapshotFeed
from referee.video.watchdog import Feed

OPEN_S, READ_S = 8.0, 4.0
OPTIONS = {
    "protocol_whitelist": ",".join((*SCHEMES, "tls", "rtp", "crypto")),
    "rtsp_flags": "prefer_tcp",  # lost UDP packets smear the picture
    "tls_verify": "0",  # phone apps sign their own certificates, which PyAV 19 would refuse
    "analyzeduration": "300000",  # microseconds; the default of five seconds would be five seconds of lag
}
UNTIMED_FORMATS = ("mpjpeg", "mjpeg", "jpeg_pipe")  # FFmpeg makes up 25 frames a second for these


def open_stream(typed: str) -> Feed | Decoder:
    """A live camera, or a recording on a server."""
    url, name = well_formed(typed), public_name(typed)
    on_the_web = url.startswith("http")
    try:
        container = av.open(url, options=OPTIONS, timeout=(OPEN_S, READ_S), **ANY_TAGS)
    except (av.FFmpegError, OSError) as error:
        if on_the_web and (isinstance(error, av.InvalidDataError) or error.errno == errno.EIO):
            with suppress(UnusableInput):  # FFmpeg fails on a picture whose length the server does not state
                return SnapshotFeed(url, name)
        raise UnusableInput(f"{name}: {_why_not(error)}") from None
    kind = container.format.name
    if on_the_web and (kind == "image2" or kind.endswith("_pipe")):
        if kind == "image2" or container.size or not _goes_on(container):
            container.close()
            return SnapshotFeed(url, name)
        return StreamFeed(Decoder(container, name), name, timed=False)
    recorded, decoder = bool(container.duration), Decoder(container, name)
    return decoder if recorded else StreamFeed(decoder, name, timed=kind not in UNTIMED_FORMATS)


def rejoin_stream(typed: str) -> Feed:
    """What was live stays so, even if it now states a length."""
    opened = open_stream(typed)
    return StreamFeed(opened, public_name(typed), timed=True) if isinstance(opened, Decoder) else opened


def _goes_on(container: InputContainer) -> bool:
    """Whether one picture follows another, with nothing between them."""
    try:
        return sum(packet.size > 0 for packet in islice(container.demux(), 2)) == 2
    except (av.FFmpegError, OSError):
        return False


def _why_not(error: av.FFmpegError | OSError) -> str:
    if isinstance(error, av.InvalidDataError):
        return "not a video stream: the app's video address often ends in /video"
    if isinstance(error, av.HTTPUnauthorizedError):
        return "the name or password is wrong or missing: put them before the host, as in http://name:password@host"
    cause = "no answer" if isinstance(error, av.ExitError) else error.strerror
    return f"{cause}: check the address, and that the camera's app is running"


class StreamFeed:
    def __init__(self, decoder: Decoder, name: str, *, timed: bool) -> None:
        self._decoder, self._timed = decoder, timed
        self.name, self.size, self.fps = name, decoder.size, decoder.fps

    def read(self) -> tuple[Image, float | None] | None:
        frame = self._decoder.read()
        return None if frame is None else (frame.picture, frame.t if self._timed else None)

    def hold_settings(self) -> bool:
        return False

    def release_settings(self) -> None:
        pass

    def close(self) -> None:
        self._decoder.close()
