import av
import numpy as np
import pytest

from referee.video.clips import ClipWriter, write_clip
from referee.video.frame import Frame
from referee.video.opening import open_source
from tests.video.footage import is_red, number, picture


def test_a_clip_is_what_browsers_and_phones_play(tmp_path):
    with ClipWriter(path := tmp_path / "clips" / "Zoë.mp4", fps=25) as clip:
        for n in range(5):
            clip.add(picture(n, (97, 65)))
    with av.open(str(path)) as container:
        video = container.streams.video[0]
        codec = video.codec_context
        assert (codec.name, codec.pix_fmt, codec.width, codec.height) == ("h264", "yuv420p", 96, 64)
        assert video.average_rate == 25
    assert path.read_bytes().index(b"moov") < path.read_bytes().index(b"mdat")


@pytest.mark.parametrize("preset", ["ultrafast", "medium"])
def test_frames_keep_their_own_times_and_colours(tmp_path, preset):
    times = [7, 7.03, 7.5, 7.52, 9]
    write_clip(tmp_path / "a.mp4", (Frame(picture(n), t) for n, t in enumerate(times)), crf=12, preset=preset)
    with open_source(tmp_path / "a.mp4", fast=True) as source:
        frames = list(source)
    assert [frame.t + 7 for frame in frames] == pytest.approx(times)
    assert [number(frame.picture) for frame in frames] == [0, 1, 2, 3, 4]
    assert is_red(frames[0].picture[5, 5])
    assert source.damage is None


def test_each_picture_covers_the_top_left_of_a_backdrop(tmp_path):
    with ClipWriter(path := tmp_path / "a.mp4", qp=18, backdrop=np.full((64, 96, 3), (0, 0, 220), np.uint8)) as clip:
        for blue in (60, 200):
            clip.add(np.full((32, 48, 3), (blue, 90, 0), np.uint8))
    with open_source(path, fast=True) as source:
        pictures = [frame.picture for frame in source]
    assert np.abs(np.array([each[28, 44] for each in pictures]) - np.array([(60, 90, 0), (200, 90, 0)])).max() < 6
    assert all(is_red(each[10, 52]) and is_red(each[36, 10]) for each in pictures)


def test_a_picture_of_another_size_is_scaled_to_the_first(tmp_path):
    write_clip(tmp_path / "a.mp4", [Frame(picture(1), 0), Frame(picture(2, (333, 201)), 1)])
    with open_source(tmp_path / "a.mp4", fast=True) as source:
        assert [(number(frame.picture), frame.picture.shape) for frame in source] == [
            (n, picture(n).shape) for n in (1, 2)
        ]


def test_a_clip_that_fails_leaves_nothing_behind(tmp_path):
    with pytest.raises(KeyboardInterrupt), ClipWriter(tmp_path / "a.mp4", preset="ultrafast") as clip:
        clip.add(picture(0))
        raise KeyboardInterrupt
    assert list(tmp_path.iterdir()) == []
