"""What a phone posts: the frames that it has encoded since its last post. `static/js/phone/link.js` packs them."""

import struct
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

import av
import numpy as np
from av.video.reformatter import VideoReformatter

from referee.errors import UnusableInput
from referee.video.frame import Image

LARGEST_BATCH = 4_000_000  # bytes: a second of the largest JPEGs
MOST_PACKETS = 64
MOST_PIXELS = 1920 * 1088  # the page sends 1280×720
SHORTEST_SIDE_PX = 16
LATEST_S = 1e9  # on a phone's clock, which starts with its page
HEADER = struct.Struct("<dI?I")  # capture time in seconds, number, whether it is a key frame, bytes that follow

Codec = Literal["h264", "mjpeg"]


class CameraState(StrEnum):
    STARTING = "starting"
    ON = "on"
    HIDDEN = "hidden"
    INTERRUPTED = "interrupted"
    REFUSED = "refused"


@dataclass(frozen=True)
class Packet:
    captured: float
    number: int
    key: bool
    data: bytes


@dataclass(frozen=True)
class Batch:
    phone: str  # outlasts a reload
    run: str  # changes whenever the phone's clock may have stood still
    sent: float  # on the phone's clock
    camera: CameraState = CameraState.ON
    codec: Codec = "h264"
    packets: tuple[Packet, ...] = ()
    claims: bool = False  # its user wants it to replace another phone
    thinned: bool = False  # it leaves frames out, for want of Wi-Fi


def packets_in(body: bytes) -> tuple[Packet, ...]:
    packets: list[Packet] = []
    at = 0
    while at < len(body):
        if len(packets) == MOST_PACKETS:
            raise UnusableInput(f"a post may hold {MOST_PACKETS} frames at most")
        if len(body) - at < HEADER.size:
            raise UnusableInput("a frame is cut short")
        captured, number, key, length = HEADER.unpack_from(body, at)
        at += HEADER.size + length
        if at > len(body) or not length:
            raise UnusableInput("a frame is cut short")
        if not abs(captured) < LATEST_S:
            raise UnusableInput("a frame has no capture time")
        packets.append(Packet(captured, number, key, body[at - length : at]))
    return tuple(packets)


class PacketDecoder:
    """After a gap in the numbers it waits for a key frame, since H.264 would smear until then."""

    def __init__(self, codec: Codec) -> None:
        self.codec, self.needs_key = codec, True
        self._next = 0
        self._reformatter = VideoReformatter()
        context = self._context = av.VideoCodecContext.create(codec, "r")
        context.thread_count = 1  # each further thread holds a frame back
        # FFmpeg compares the size in a frame's header with `max_pixels` before it decodes anything.
        context.options = {"max_pixels": str(MOST_PIXELS), "err_detect": "explode", "flags": "low_delay"}

    def decode(self, packet: Packet) -> Image | None:
        self.needs_key = not packet.key and (self.needs_key or packet.number != self._next)
        if self.needs_key:
            return None
        self._next = packet.number + 1
        try:
            frames = self._context.decode(av.Packet(packet.data))
            if not frames or frames[-1].is_corrupt or min(frames[-1].width, frames[-1].height) < SHORTEST_SIDE_PX:
                raise ValueError
            return np.ascontiguousarray(self._reformatter.reformat(frames[-1], format="bgr24", threads=1).to_ndarray())
        except (av.FFmpegError, ValueError):
            self.needs_key = True
            raise UnusableInput("a frame is broken, or larger than 1920×1080") from None
