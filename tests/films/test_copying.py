"""The copy that a film's page plays."""

import av
import numpy as np
import pytest

from referee.films.copying import copying
from referee.films.film import VIDEO
from referee.table import MIDDLE
from referee.video.clips import frame_times, frames_between
from referee.video.opening import open_source
from tests.video.footage import film

TIMES = [n / 30 for n in range(20)]


def packets(path):
    with av.open(str(path)) as container:
        return [bytes(packet) for packet in container.demux(video=0)]


def copied(video, damage=None):
    """The copy, which shows what was judged at the times at which it was judged."""
    with open_source(video, fast=True) as source, copying(video, video.parent, source) as copy:
        for frame in (judged := list(source)):
            copy(frame, MIDDLE, ())
        source.damage = damage
    path = video.parent / VIDEO
    assert frame_times(path) == pytest.approx([frame.t for frame in judged], abs=0.0005)
    for shown, frame in zip(frames_between(path), judged, strict=True):
        assert np.abs(shown.picture.astype(int) - frame.picture).mean() < 4
    return path


@pytest.mark.parametrize("how", [{}, {"rotation": 90}])
def test_a_phones_h264_is_not_encoded_again_and_loses_its_tags(tmp_path, how):
    video = film(tmp_path / "a.mov", [t + 2 for t in TIMES], tags={"location": "+48.85+002.29/"}, **how)
    assert packets(copy := copied(video)) == packets(video)
    assert b"48.85" in video.read_bytes() and b"48.85" not in copy.read_bytes()


@pytest.mark.parametrize(
    ("name", "times", "how", "damage"),
    [
        ("a.mp4", TIMES, {"pixels": "yuv444p"}, None),
        ("a.mp4", TIMES, {"codec": "libx265"}, None),
        ("a.ts", TIMES, {}, None),
        ("a.mp4", TIMES, {}, "some frames were skipped"),
        ("a.mp4", [t + 100 * (t > 0.3) for t in TIMES], {}, None),
    ],
)
def test_what_a_browser_would_not_play_as_it_was_judged_is_encoded(tmp_path, name, times, how, damage):
    video = film(tmp_path / name, times, **how)
    assert packets(copied(video, damage)) != packets(video)
