import random
import wave

import av
import numpy as np
import pytest

from referee.errors import UnusableInput
from referee.video import decoding
from referee.video.clips import ClipWriter
from referee.video.file import READ_AHEAD_FRAMES
from referee.video.opening import open_source
from tests.video.footage import HEIGHT, WIDTH, film, is_red, number, picture

STEADY = [n / 25 for n in range(12)]


def frames_of(path):
    with open_source(path, fast=True) as source:
        return list(source)


def test_fast_gives_every_frame_and_a_clock_that_follows_the_reader(tmp_path):
    with open_source(film(tmp_path / "a.mp4", STEADY), fast=True) as source:
        seen = [(number(frame.picture), frame.t, source.now(), source.newest) for frame in source]
    assert seen == [(n, t, t, t) for n, t in enumerate(STEADY)]
    assert (source.dropped, source.damage) == (0, None)


def test_in_real_time_every_frame_is_read_or_counted_as_dropped(tmp_path):
    with open_source(film(tmp_path / "a.mp4", [n / 1000 for n in range(100)])) as source:
        frames = list(source)
    assert len(frames) + source.dropped == 100
    assert frames[-1].t == pytest.approx(0.099)


def test_a_variable_rate_keeps_each_frames_own_time_from_zero(tmp_path):
    frames = frames_of(film(tmp_path / "a.mkv", [5, 5.02, 5.1, 5.11, 5.5]))
    assert [frame.t for frame in frames] == pytest.approx([0, 0.02, 0.1, 0.11, 0.5])


def test_a_tag_in_latin_1_does_no_harm(tmp_path):
    video = film(tmp_path / "a.mkv", STEADY)
    assert b"Lavf" in video.read_bytes()
    video.write_bytes(video.read_bytes().replace(b"Lavf", "Zoë ".encode("latin-1")))
    assert len(frames_of(video)) == len(STEADY)


def test_a_broken_timestamp_does_not_stop_the_clock(tmp_path):
    times = [frame.t for frame in frames_of(film(tmp_path / "a.mkv", [0, 0.04, 9000, 9000.04]))]
    assert times == sorted(set(times))
    assert times[3] - times[2] == pytest.approx(0.04)
    assert times[3] < 1


@pytest.mark.parametrize(("degrees", "red_corner"), [(90, (-5, 5)), (180, (-5, -5)), (-90, (5, -5))])
def test_a_phones_rotation_is_applied(tmp_path, degrees, red_corner):
    drawn = frames_of(film(tmp_path / "a.mov", STEADY, rotation=degrees))[0].picture
    assert drawn.shape[:2] == ((HEIGHT, WIDTH) if degrees == 180 else (WIDTH, HEIGHT))
    assert is_red(drawn[red_corner])


@pytest.mark.parametrize("degrees", [0, 90, 180, -90])
def test_a_mirror_in_the_display_matrix_is_applied_too(tmp_path, degrees):
    frames = frames_of(film(tmp_path / "a.mov", STEADY, rotation=degrees, mirrored=True))
    for n in (0, 11):
        assert np.abs(frames[n].picture - np.fliplr(np.rot90(picture(n), degrees // 90)).astype(int)).mean() < 4


def coded(path, matrix, planes, full_range=False):
    with av.open(str(path), "w") as container:
        stream = container.add_stream("ffv1", rate=30, width=WIDTH, height=HEIGHT, pix_fmt="yuv444p")
        stream.codec_context.colorspace, stream.codec_context.color_range = matrix, 1 + full_range
        container.mux(stream.encode(av.VideoFrame.from_ndarray(np.round(planes).astype(np.uint8), format="yuv444p")))
        container.mux(stream.encode(None))
    return path


@pytest.mark.parametrize("full_range", [False, True])
def test_ycgco_keeps_its_colours(tmp_path, full_range):
    drawn = picture(9)
    drawn[-8:, :8] = (200, 150, 20)
    b, g, r = np.moveaxis(drawn * 1.0 if full_range else drawn / 255 * 219 + 16, 2, 0)
    planes = [g / 2 + (r + b) / 4, g / 2 - (r + b) / 4 + 128, (r - b) / 2 + 128]
    (frame,) = frames_of(coded(tmp_path / "a.mkv", 8, planes, full_range))
    assert np.abs(frame.picture - drawn.astype(int)).max() <= 2


@pytest.mark.parametrize("matrix", range(10, 15))
def test_constant_luminance_and_rarer_colour_matrices_play(tmp_path, matrix):
    planes = av.VideoFrame.from_ndarray(picture(9), format="bgr24").reformat(format="yuv444p").to_ndarray()
    (frame,) = frames_of(coded(tmp_path / "a.mkv", matrix, planes))
    assert (number(frame.picture), is_red(frame.picture[5, 5])) == (9, True)


def test_ten_bit_hevc_looks_like_any_other_video(tmp_path):
    frames = frames_of(film(tmp_path / "a.mov", STEADY, codec="libx265", pixels="yuv420p10le"))
    assert [number(frame.picture) for frame in frames] == list(range(12))
    assert is_red(frames[0].picture[5, 5])


def test_4k_is_scaled_down(tmp_path):
    (frame,) = frames_of(film(tmp_path / "a.mp4", [0], size=(3840, 2160)))
    assert frame.picture.shape == (1080, 1920, 3)


def test_video_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(decoding, "MAX_PIXELS", 1000)
    with pytest.raises(UnusableInput, match="96×64 is outside the limits"):
        open_source(film(tmp_path / "a.mp4", STEADY))


def test_a_file_that_was_cut_short_plays_as_far_as_it_goes(tmp_path):
    path = film(tmp_path / "a.mp4", [n / 25 for n in range(200)], options={"movflags": "+faststart"})
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    with open_source(path, fast=True) as source:
        assert 20 < len(list(source)) < 190
    assert "cut short" in source.damage


def test_a_recording_without_its_index_says_so(tmp_path):
    path = film(tmp_path / "a.mp4", STEADY)
    path.write_bytes(path.read_bytes().partition(b"moov")[0][:-4])
    with pytest.raises(UnusableInput, match="cut short, and can't be played"):
        open_source(path)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.mp4", None, "No such file"),
        ("a.mp4", b"", "empty"),
        ("a.mp4", b"7H\n", "not a video"),
        ("a.txt", b"7H\n" * 900, "video"),
    ],
)
def test_what_is_no_video_gets_one_line(tmp_path, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(UnusableInput, match=cause):
        open_source(str(tmp_path / name))


def test_a_folder_and_a_sound_file_are_no_videos(tmp_path):
    with wave.open(str(tmp_path / "a.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(800))
    with pytest.raises(UnusableInput, match="no video in it"):
        open_source(tmp_path / "a.wav")
    with pytest.raises(UnusableInput, match="not a file"):
        open_source(tmp_path)


@pytest.mark.parametrize("suffix", ["mp4", "mkv", "ts"])
def test_damage_anywhere_gives_frames_or_a_message(tmp_path, suffix):
    whole, chance = film(tmp_path / f"a.{suffix}", STEADY).read_bytes(), random.Random(1)
    played = 0
    for _ in range(60):
        broken = bytearray(whole)
        for _ in range(4):
            broken[chance.randrange(len(broken))] = chance.randrange(256)
        (path := tmp_path / f"b.{suffix}").write_bytes(broken)
        try:
            times = [frame.t for frame in frames_of(path)]
        except UnusableInput as error:
            assert "\n" not in str(error)
        else:
            assert times == sorted(set(times))
            played += 1
    assert played


@pytest.mark.parametrize(
    ("captured", "played", "true"),
    [("120.000000", 25, 120), ("240", 25, 240), ("240", 200, 200), ("60", 25, 25), ("1", 25, 25), ("fast", 25, 25)],
)
def test_slow_motion_is_timed_by_the_rate_at_which_it_was_captured(tmp_path, captured, played, true):
    tags = {"options": {"movflags": "use_metadata_tags"}, "tags": {decoding.CAPTURE_TAG: captured}}
    with open_source(film(tmp_path / "a.mp4", [n / played for n in range(200)], **tags), fast=True) as source:
        assert [frame.t for frame in source] == pytest.approx([n / true for n in range(200)], rel=0.03)
    assert (source.slowed, source.damage) == (pytest.approx(true / played, rel=0.03), None)


def test_thinning_begins_at_one_frame_however_far_the_decoder_has_come(tmp_path, monkeypatch):
    monkeypatch.setattr(decoding, "QUICK_PIXELS", 0)
    with ClipWriter(path := tmp_path / "a.mp4") as clip:  # Its preset makes frames that no other frame needs.
        for _ in range(90):
            clip.add(picture(0))

    def times(ahead):
        with open_source(path, fast=True) as source:
            first = next(frames := iter(source))
            with source._changed:
                source._changed.wait_for(lambda: len(source._backlog.frames) >= ahead)
            source.thin()
            return [frame.t for frame in (first, *frames)]

    thinned = times(ahead=0)
    assert thinned == times(ahead=READ_AHEAD_FRAMES) and 30 < len(thinned) < 75
