"""Cameras on the network, against an app on loopback."""

import itertools

import cv2
import numpy as np
import pytest

from referee.errors import UnusableInput
from referee.video import snapshots
from referee.video.frame import Frame
from referee.video.opening import open_source
from referee.video.source import Back, Lost
from referee.video.stream import open_stream
from referee.video.trusting import untrusted_certificate
from tests.video.encrypted import Identity
from tests.video.footage import GIVE_UP_READS, NEVER, is_red, next_of, number, phone, picture

pytestmark = pytest.mark.usefixtures("quick")
PAGES = ["video", "shot.jpg", "shot", "shot.png", "shot.lengthless.jpg", "shot?lengthless"]


def jpeg(drawn):
    return cv2.imencode(".jpg", drawn)[1].tobytes()


def assert_live(url):
    with open_source(url) as source:
        frames = [source.read(60) for _ in range(3)]
        assert [type(frame) for frame in frames] == [Frame] * 3
        assert not source.recorded and not source.ended
    assert len({number(frame.picture) for frame in frames}) > 1
    assert all(is_red(frame.picture[5, 5]) for frame in frames)


@pytest.mark.parametrize("page", PAGES)
def test_streams_and_refreshed_pictures_are_live(page):
    with phone() as app:
        assert_live(f"{app.host}/{page}")


@pytest.mark.parametrize("page", ["shot.jpg", "shot.lengthless.jpg", "video.raw"])
def test_pictures_of_a_real_size_are_no_recording(page):
    """FFmpeg gives a long file with that suffix a duration, and a short one none."""
    with phone() as app:
        files = itertools.cycle([jpeg(picture(n, (2560, 1440))) for n in range(7)])
        app.file = lambda _: next(files)
        assert_live(f"{app.host}/{page}")
        with pytest.raises(UnusableInput, match="--fast needs a video file"):
            open_source(f"{app.host}/{page}", fast=True)
        with open_source(f"{app.host}/{page}") as source:
            assert source.size == (1920, 1080)


@pytest.mark.parametrize("page", PAGES)
def test_an_app_whose_certificate_is_trusted_is_live_also_after_a_redirect(tmp_path, page):
    tls = Identity(tmp_path).tls
    with phone(tls) as app, phone(tls) as secure, phone() as plain:
        for each in (app, secure):
            untrusted_certificate(each.host).trust()
        for before in ("", f"{plain.host}/to/", f"{secure.host}/to/"):
            assert_live(f"{before}{app.host}/{page}")


@pytest.mark.parametrize("page", ["video", "shot.jpg"])
def test_a_frozen_picture_is_reported_and_comes_back_once_it_moves(quick, monkeypatch, page):
    """This app begins each connection with the picture that it froze on."""
    quick(frozen=0.5)
    monkeypatch.setattr(snapshots, "REPEAT_S", 0.05)
    with phone() as app:
        app.frames = itertools.repeat(0)
        with open_source(f"{app.host}/{page}") as source:
            assert next_of(source, Lost).reason == f"the picture from {app.host} froze"
            asked = app.asked
            assert any(source.read(0.01) or app.asked >= asked + 2 for _ in range(GIVE_UP_READS))
            assert app.asked >= asked + 2, "it came back while it was frozen"
            app.frames = itertools.cycle([0, 0, 0, 0, 1]) if page != "video" else AnewEachTime(app)
            assert next_of(source, Back).t <= next_of(source, Frame).t


class AnewEachTime:
    def __init__(self, app):
        self.app, self.connection, self.numbers = app, app.asked, itertools.repeat(0)

    def __next__(self):
        if self.app.asked != self.connection:
            self.connection, self.numbers = self.app.asked, itertools.count()
        return next(self.numbers)


def test_a_picture_that_is_not_new_or_half_written_is_skipped(monkeypatch):
    monkeypatch.setattr(snapshots, "REPEAT_S", NEVER)
    with phone() as app:
        app.frames = itertools.repeat(1)
        feed = open_stream(app.snapshot)
        files = iter([jpeg(picture(1)), jpeg(picture(2))[:-40], b"", jpeg(picture(3))])
        app.file = lambda _: next(files)
        assert [number(feed.read()[0]) for _ in range(2)] == [1, 3]


def test_a_polled_camera_that_goes_is_found_again():
    with phone() as app, open_source(app.snapshot) as source:
        next_of(source, Frame)
        app.online.clear()
        lost = next_of(source, Lost)
        app.online.set()
        assert lost.t < next_of(source, Back).t


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"<html>" + b"Webcam app " * 100, "not a (video stream|photo)"),
        (jpeg(np.zeros((4, 4, 3), np.uint8)), "outside the limits"),
        (jpeg(picture(0)) + bytes(3000), "too large"),
    ],
    ids=["page", "tiny", "long"],
)
def test_what_is_no_usable_picture_is_refused(monkeypatch, file, cause):
    monkeypatch.setattr(snapshots, "MAX_BYTES", 2000)
    with phone() as app, pytest.raises(UnusableInput, match=cause):
        app.file = lambda _: file
        open_source(app.snapshot)
