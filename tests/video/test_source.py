"""The one suite that every kind of source passes."""

import threading
from contextlib import closing
from functools import partial

import pytest

from referee.app import Resources
from referee.video.backlog import MAX_FRAMES, Backlog
from referee.video.frame import Frame
from referee.video.phone.link import PhoneLink
from tests.video.footage import HEIGHT, WIDTH, Webcam, film, is_red, next_of, phone, picture
from tests.video.handset import no_server, sending


@pytest.fixture(params=["fast file", "file", "camera", "stream", "snapshot", "phone"])
def source(request, tmp_path, monkeypatch):
    with phone() as app, closing(Resources(partial(PhoneLink, no_server))) as resources, sending(resources.phone):
        Webcam(monkeypatch)
        path = film(tmp_path / "a game é.mp4", [n / 30 for n in range(600)])
        wanted = {"camera": "logitech", "stream": app.url, "snapshot": app.snapshot, "phone": "phone"}
        with resources.open_source(wanted.get(request.param, str(path)), fast=request.param == "fast file") as opened:
            yield opened


def test_frames_come_in_colour_and_in_order(source):
    frames = [next_of(source, Frame) for _ in range(8)]
    assert source.size == (WIDTH, HEIGHT)
    assert all(frame.picture.shape == (HEIGHT, WIDTH, 3) and is_red(frame.picture[5, 5]) for frame in frames)
    times = [frame.t for frame in frames]
    assert times == sorted(set(times))
    assert source.fps > 0


def test_the_clock_starts_with_the_first_read_and_is_never_behind_a_frame(source):
    assert source.now() == 0
    frame = next_of(source, Frame)
    assert 0 <= frame.t <= source.newest <= source.now() + 0.002


def test_closing_ends_the_frames_and_the_thread(source):
    before = set(threading.enumerate())
    next_of(source, Frame)
    capturing = [thread for thread in set(threading.enumerate()) - before if thread.name == "capture"]
    source.close()
    assert source.ended
    assert list(source) == []
    assert [thread.is_alive() for thread in capturing] == [False]


def backlog_of(times):
    backlog = Backlog()
    for t in times:
        backlog.add(Frame(picture(0), t))
    return backlog


def test_a_short_backlog_is_worked_off():
    backlog = backlog_of(n / 30 for n in range(MAX_FRAMES))
    assert (len(backlog.frames), backlog.dropped) == (MAX_FRAMES, 0)


def test_a_longer_backlog_keeps_one_of_any_two_frames():
    backlog = backlog_of(n / 30 for n in range(MAX_FRAMES + 1))
    assert [round(frame.t * 30) for frame in backlog.frames] == [0, 2, 4, 6, 8, 10]


def test_a_reader_that_falls_behind_a_quick_camera_gets_an_even_30_frames_a_second():
    backlog = backlog_of(n / 60 for n in range(17))
    assert [round(frame.t * 60) for frame in backlog.frames] == [*range(0, 17, 2)]


def test_a_reader_that_stalls_comes_back_to_the_present_and_the_drops_are_counted():
    backlog = backlog_of(n / 60 for n in range(601))
    assert backlog.frames[0].t >= 9.5
    assert len(backlog.frames) <= MAX_FRAMES
    assert len(backlog.frames) + backlog.dropped == 601
