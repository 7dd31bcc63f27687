"""H.264 clips that play in any browser and phone."""

import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, suppress
from fractions import Fraction
from pathlib import Path
from types import TracebackType
from typing import Self

import av
import numpy as np
from av.audio.stream import AudioStream
from av.video.stream import VideoStream
from numpy.typing import NDArray

from referee.files.atomic import replacing
from referee.video.frame import Frame, Image
from referee.video.opencv import cv2
from referee.video.pictures import Converter

TICK = Fraction(1, 90_000)  # seconds; divides every common frame rate
BT601 = 6  # FFmpeg's number for the matrix that OpenCV converts with; browsers assume another when untagged
SOUND_HZ = 48_000
SOUND_BIT_RATE = 96_000

Sound = NDArray[np.float32]
"""One channel at `SOUND_HZ`, from -1 to 1."""


class ClipWriter:
    """Writes H.264 in yuv420p with `+faststart`. The clip appears under its name only when it is whole.

    A full disk raises `OSError` and leaves nothing behind.

    `qp` fixes the quantiser in place of `crf`, which spares the encoder a look ahead and a third of its time. With a
    `backdrop`, the clip has that picture's size, and each picture that is added covers its top left.
    """

    def __init__(
        self,
        path: Path | str,
        *,
        fps: float = 30,
        crf: int = 23,
        qp: int | None = None,
        preset: str = "veryfast",
        tags: Mapping[str, str] | None = None,
        backdrop: Image | None = None,
        with_sound: bool = False,
        key_every: int = 250,
    ) -> None:
        self._path, self._tags, self._with_sound = Path(path), tags or {}, with_sound
        self._backdrop = None if backdrop is None else _planes(backdrop)
        self._sound: AudioStream | None = None
        self._samples = 0
        self._fps = Fraction(fps).limit_denominator(1001)
        quality = {"crf": str(crf)} if qp is None else {"qp": str(qp), "tune": "zerolatency"}
        self._options = {**quality, "preset": preset, "g": str(key_every)}
        self._stack = ExitStack()
        self._stream: VideoStream | None = None
        self._tick = -1
        self._count = 0

    def add(self, picture: Image, t: float | None = None) -> None:
        """Shows the picture from `t` seconds into the clip; by default, one frame after the last."""
        planes = _planes(picture)
        if self._backdrop is not None:
            for under, over in zip(_split(self._backdrop), _split(planes), strict=True):
                under[: over.shape[0], : over.shape[1]] = over
            planes = self._backdrop
        frame = av.VideoFrame.from_numpy_buffer(planes, format="yuv420p")
        stream = self._stream or self._start(frame)  # PyAV scales any later frame to this one's size.
        self._tick = max(self._tick + 1, round((self._count / self._fps if t is None else t) / TICK))
        self._count += 1
        frame.pts, frame.time_base = self._tick, TICK
        self._mux(stream, frame)

    def add_sound(self, sound: Sound) -> None:
        """Adds to the AAC track, once the pictures that go with it have been added."""
        if self._sound is None:
            raise ValueError(f"{self._path}: sound needs `with_sound`, and a picture first")
        frame = av.AudioFrame.from_ndarray(sound[np.newaxis], format="fltp", layout="mono")
        frame.sample_rate, frame.pts, frame.time_base = SOUND_HZ, self._samples, Fraction(1, SOUND_HZ)
        self._samples += len(sound)
        self._container.mux(self._sound.encode(frame))

    def _start(self, first: av.VideoFrame) -> VideoStream:
        stream = self._stream = self._container.add_stream("h264", rate=self._fps, options=self._options)
        codec = stream.codec_context
        codec.height, codec.width = first.height, first.width
        codec.pix_fmt = "yuv420p"
        stream.time_base = codec.time_base = TICK
        codec.colorspace = BT601
        codec.color_range = 1
        codec.thread_count = 1  # more threads cost more CPU, and escape the caller's priority
        if self._with_sound:
            self._sound = self._container.add_stream("aac", rate=SOUND_HZ, layout="mono")
            self._sound.bit_rate = SOUND_BIT_RATE
        return stream

    def _mux(self, stream: VideoStream, frame: av.VideoFrame | None) -> None:
        for packet in stream.encode(frame):
            packet.duration = round(1 / self._fps / TICK)  # or players leave out the last frame
            self._container.mux(packet)

    def __enter__(self) -> Self:
        draft = self._stack.enter_context(replacing(self._path))
        options = {"movflags": "+faststart", "max_interleave_delta": "0"}  # pictures wait for their sound
        options["fflags"] = "+bitexact"  # so that the only tags are ours
        self._container = av.open(f"file:{draft}", "w", format="mp4", options=options)
        self._stack.callback(self._let_go)
        self._container.metadata.update(self._tags)
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        with self._stack:
            if error:
                raise error
            if self._stream is None:
                raise ValueError(f"{self._path}: a clip needs at least one picture")
            self._mux(self._stream, None)
            if self._sound:
                self._container.mux(self._sound.encode(None))
            self._container.close()

    def _let_go(self) -> None:
        with suppress(av.FFmpegError, OSError):
            self._container.close()


def _planes(picture: Image) -> Image:
    height, width = (side // 2 * 2 for side in picture.shape[:2])
    return cv2.cvtColor(picture[:height, :width], cv2.COLOR_BGR2YUV_I420)


def _split(planes: Image) -> tuple[Image, Image, Image]:
    """Views of Y, U and V."""
    height, width = planes.shape[0] * 2 // 3, planes.shape[1]
    u, v = planes[height:].reshape(2, height // 2, width // 2)
    return planes[:height], u, v


def write_clip(
    path: Path | str, frames: Iterable[Frame], *, fps: float = 30, crf: int = 23, preset: str = "veryfast"
) -> None:
    """Writes frames at their own times. The clip's clock starts at the first."""
    with ClipWriter(path, fps=fps, crf=crf, preset=preset) as clip:
        start = None
        for frame in frames:
            start = frame.t if start is None else start
            clip.add(frame.picture, frame.t - start)


def frames_between(path: Path, start: float = 0, end: float = math.inf) -> Iterator[Frame]:
    """Of one of our clips, or of a film's copy, by its own clock."""
    with av.open(f"file:{path}", format="mp4") as container:
        converter = Converter(float(container.streams.video[0].sample_aspect_ratio or 1))
        if start > 0:
            container.seek(round(start * av.time_base))
        for frame in container.decode(video=0):
            if (t := frame.time or 0) > end:
                return
            if t >= start:
                yield Frame(converter.picture(frame), t)


def frame_times(path: Path) -> list[float]:
    """When each frame of one of our clips is shown, which a browser can't tell. Empty for a damaged clip."""
    try:
        with av.open(f"file:{path}", format="mp4") as container:
            packets = container.demux(video=0)
            return sorted(float(p.pts * p.time_base) for p in packets if p.pts is not None and p.time_base)
    except (av.FFmpegError, OSError, IndexError):
        return []
