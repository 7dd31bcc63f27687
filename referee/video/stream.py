"""A camera on the network, such as a phone that runs a webcam app."""

from urllib.parse import urlsplit

import av
from av.container import InputContainer

from referee.errors import UnusableInput
from referee.video.decoding import ANY_TAGS, Decoder
from referee.video.frame import Image

SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp", "rtmps", "srt", "udp", "tcp")
OPEN_S, READ_S = 8.0, 4.0
OPTIONS = {
    "protocol_whitelist": ",".join((*SCHEMES, "tls", "rtp", "crypto")),
    "rtsp_flags": "prefer_tcp",  # lost UDP packets smear the picture
    "tls_verify": "0",  # phone apps sign their own certificates
    "analyzeduration": "300000",  # microseconds; the default of five seconds would be five seconds of lag
}
UNTIMED_FORMATS = ("mpjpeg", "mjpeg", "jpeg_pipe")  # FFmpeg makes up 25 frames a second for these


def public_name(url: str) -> str:
    """The address without its password or token, for messages and records."""
    try:
        parts = urlsplit(url)
    except ValueError:
        raise UnusableInput("the stream's address is not a valid URL") from None
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def open_stream(url: str) -> InputContainer:
    name = public_name(url)
    scheme, _, rest = url.partition("://")
    if scheme.lower() not in SCHEMES:
        raise UnusableInput(f"{name}: a stream's address starts with one of {', '.join(SCHEMES)}")
    try:
        container: InputContainer = av.open(
            f"{scheme.lower()}://{rest}", options=OPTIONS, timeout=(OPEN_S, READ_S), **ANY_TAGS
        )
    except av.InvalidDataError:
        raise UnusableInput(f"{name}: not a video stream: the app's video address often ends in /video") from None
    except (av.FFmpegError, OSError) as error:
        cause = "no answer" if isinstance(error, av.ExitError) else error.strerror
        raise UnusableInput(f"{name}: {cause}: check the address, and that the camera's app is running") from None
    return container


class StreamFeed:
    def __init__(self, container: InputContainer, name: str) -> None:
        self._timed = container.format.name not in UNTIMED_FORMATS
        self._decoder = Decoder(container, name)
        self.name, self.size, self.fps = name, self._decoder.size, self._decoder.fps

    def read(self) -> tuple[Image, float | None] | None:
        frame = self._decoder.read()
        return None if frame is None else (frame.picture, frame.t if self._timed else None)

    def hold_settings(self) -> bool:
        return False

    def release_settings(self) -> None:
        pass

    def close(self) -> None:
        self._decoder.close()
