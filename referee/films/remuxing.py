"""Copies a film's pictures without encoding them again, which takes a third of the work off most films."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer

from referee.films.drafts import SPARE_BYTES
from referee.video.clips import frame_times
from referee.video.file import open_container
from referee.video.pictures import LONGEST_SIDE_PX

PLAYED_ANYWHERE = ("Constrained Baseline", "Baseline", "Main", "High")  # H.264's profiles with 8 bits in 4:2:0
MOST_BIT_RATE = 30e6  # A phone's 1080p at 60 frames a second has less, and home Wi-Fi carries it.
SAME_TIME_S = 0.0004


def can_remux(video: Path, folder: Path) -> bool:
    """Whether any browser plays the film's pictures as they are, and that folder's disk has room for them."""
    with open_container(video) as film:
        codec = _pictures(film).codec_context
        plain = codec.name == "h264" and codec.profile in PLAYED_ANYWHERE and "mp4" in film.format.name
        small = max(codec.width, codec.height) <= LONGEST_SIDE_PX and film.bit_rate <= MOST_BIT_RATE
    return plain and small and video.stat().st_size + SPARE_BYTES < shutil.disk_usage(folder).free


def remux(video: Path, copy: Path, times: Sequence[float]) -> bool:
    """Leaves out the sound and the tags, such as where it was filmed. Says whether the copy has frames at those times.

    It has not where the decoder mended the film's timestamps.
    """
    with suppress(av.FFmpegError):
        with open_container(video) as film, av.open(f"file:{copy}", "w", format="mp4") as container:
            pictures = _pictures(film)
            stream, start = container.add_stream_from_template(pictures), pictures.start_time or 0
            for packet in film.demux(pictures):
                if packet.pts is not None and packet.dts is not None:
                    packet.pts, packet.dts, packet.stream = packet.pts - start, packet.dts - start, stream
                    container.mux(packet)
        shown = [t for t in frame_times(copy) if t >= 0]  # A trimmed film keeps some frames from before its start.
        return len(shown) == len(times) and np.allclose(shown, times, rtol=0, atol=SAME_TIME_S)
    return False


def _pictures(film: InputContainer) -> av.VideoStream:
    stream = film.streams.best("video")
    assert isinstance(stream, av.VideoStream)
    return stream
