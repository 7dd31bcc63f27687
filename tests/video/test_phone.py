"""What the referee makes of a phone's posts."""

import random
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest

from referee.errors import UnusableInput
from referee.video.camera import Camera
from referee.video.frame import Frame
from referee.video.marks import Mark
from referee.video.phone.batch import MOST_PACKETS, CameraState, Packet, packets_in
from referee.video.phone.link import AFTER_HANDS_S, is_phone
from referee.video.phone.source import CAUGHT_UP_S, Away
from referee.video.source import Back, Lost
from tests.test_fuzz import damaged
from tests.video.footage import HEIGHT, WIDTH, number, picture
from tests.video.handset import Handset, Home, body_of, jpeg


@pytest.fixture
def home():
    return Home()


@pytest.fixture
def phone(home):
    return Handset(home)


@pytest.fixture
def source(home):
    with home.link.open() as opened:
        opened.read(0)
        yield opened


def news(source):
    return list(iter(lambda: source.read(0), None))


def test_frames_keep_their_capture_times_through_bursts_and_jitter(home, phone, source):
    rng, frames = random.Random(1), []
    phone.post()
    for burst in range(20):
        packets = [phone.film(picture(n), n / 30) for n in range(12 * burst + 1, 12 * burst + 13)]
        sent = 0.4 * (burst + 1)
        home.now = sent + rng.uniform(0, 0.2)
        phone.post(*packets, sent=sent)
        frames += news(source)
    assert [frame.t for frame in frames] == pytest.approx([n / 30 for n in range(1, 241)])
    assert [number(frame.picture) for frame in frames] == [n % 20 for n in range(1, 241)]
    assert source.dropped == 0


@pytest.mark.parametrize("drift", [-0.005, 0.005])
def test_a_clock_that_drifts_is_followed(home, phone, source, drift):
    for n in range(4000):
        home.now += 0.1
        phone.ahead += drift * 0.1
        phone.post(jpeg(picture(n), home.now + phone.ahead), codec="mjpeg")
        [frame] = news(source)
    assert frame.t == pytest.approx(home.now, abs=0.04)


def test_a_slow_first_post_is_made_up_for_without_a_jump(home, phone, source):
    home.now = 0.2
    phone.post(sent=0)
    times = []
    for n in range(400):
        phone.send(n)
        times += [frame.t for frame in news(source)]
    assert np.diff(times) == pytest.approx(1 / 30, rel=0.03)
    assert times[-1] == pytest.approx(home.now)


def test_after_an_outage_it_is_in_the_present(home, phone, source):
    phone.send()
    stuck = phone.film(picture(1), home.now + 0.03)
    home.now += 5
    assert [type(item) for item in news(source)] == [Frame, Lost]
    phone.post(stuck, sent=0.07)
    assert news(source) == []
    phone.send(7)
    back, frame = news(source)
    assert (back.blind, frame.t, number(frame.picture)) == (pytest.approx(5.03, abs=0.01), pytest.approx(home.now), 7)


def test_a_post_that_was_overtaken_is_ignored(home, phone, source):
    late = jpeg(picture(1), phone.ahead + 0.01)
    phone.send(2)
    phone.post(late, sent=0.01, codec="mjpeg", camera=CameraState.HIDDEN)
    phone.send(3)
    assert [number(frame.picture) for frame in news(source)] == [2, 3]


def test_after_a_gap_in_the_frames_it_asks_for_a_key_frame_and_shows_no_smear(home, phone, source):
    assert not phone.send(1).needs_key
    phone.film(picture(2), home.now)
    assert phone.send(3).needs_key
    home.now += 0.1
    assert not phone.post(phone.film(picture(4), home.now, key=True)).needs_key
    assert [number(frame.picture) for frame in news(source)] == [1, 4]


@pytest.mark.parametrize(
    ("state", "why"),
    [(CameraState.HIDDEN, Away.HIDDEN), (CameraState.INTERRUPTED, Away.INTERRUPTED), (CameraState.ON, Away.SILENT)],
)
def test_it_says_why_the_picture_has_gone_and_goes_on_when_it_is_back(home, phone, source, state, why):
    phone.send()
    phone.post(camera=state)
    home.now += 30
    assert news(source)[1:] == [Lost(home.now, why)]
    assert not home.link.present
    phone.run, phone.ahead = "second", phone.ahead - 30  # its clock stood still
    home.now += 0.1
    assert phone.post(phone.film(picture(5), home.now, key=True)).receiving
    assert [type(item) for item in news(source)] == [Back, Frame]


def test_until_a_phone_sends_it_says_what_is_awaited(home, phone, source):
    home.now = 2
    assert news(source) == [Lost(2, Away.UNSCANNED)]
    phone.post(camera=CameraState.STARTING)
    assert news(source) == [Lost(2, Away.STARTING)]


def test_a_sleep_of_this_computer_is_a_blind_spell(home, phone, source):
    phone.send()
    phone.ahead += 600
    phone.send()
    assert [type(item) for item in news(source)] == [Frame, Lost, Back, Frame]


def test_a_turn_of_the_phone_changes_the_size(home, phone, source):
    phone.send()
    home.now += 0.1
    phone.post(phone.film(picture(0, (HEIGHT, WIDTH)), home.now))
    assert [frame.picture.shape[1::-1] for frame in news(source)] == [(WIDTH, HEIGHT), (HEIGHT, WIDTH)]


def test_a_second_phone_waits_unless_it_insists_or_the_first_has_gone(home, phone, source):
    other = Handset(home, "Bob's")
    phone.send(1)
    assert other.send(2).taken
    phone.run = "reloaded"
    assert not phone.post().taken
    assert not other.post(claims=True).taken
    assert phone.send(3).taken
    other.post(camera=CameraState.HIDDEN)
    assert not phone.post().taken
    home.now += 2
    assert other.post(camera=CameraState.HIDDEN).taken
    assert not other.post().taken
    assert [number(item.picture) for item in news(source) if isinstance(item, Frame)] == [1]


HAND = Mark("hand", "Ann", 0.5, 0.5)


def test_every_frame_is_asked_for_while_a_hand_is_near_and_for_a_while_after(home, phone, source):
    home.link.note([Mark("card", "7H", 0.5, 0.5)])
    assert not phone.send().every_frame
    home.link.note([HAND])
    home.link.note([])
    home.now += AFTER_HANDS_S - 0.1
    assert phone.post().every_frame
    home.now += 0.2
    assert not phone.post().every_frame


def test_a_reader_that_keeps_up_gets_60_frames_a_second(home, phone, source):
    frames = []
    for n in range(1, 61):
        home.now = n / 60
        home.link.note([HAND])
        assert phone.post(phone.film(picture(n), home.now)).every_frame
        frames += news(source) if n % 6 == 0 else []
    assert [frame.t for frame in frames] == pytest.approx([n / 60 for n in range(1, 61)])


def test_a_reader_that_does_not_gets_30_and_the_phone_is_asked_for_no_more_until_later(home, phone, source):
    phone.post()
    home.now = 0.5
    home.link.note([HAND])
    assert not phone.post(*(phone.film(picture(n), n / 60) for n in range(1, 30))).every_frame
    assert [frame.t for frame in news(source)] == pytest.approx([n / 60 for n in range(1, 30, 2)])
    home.now += CAUGHT_UP_S + 0.1
    home.link.note([HAND])
    assert phone.post().every_frame


def test_between_two_sources_the_phone_is_told_to_send_nothing(home, phone):
    with home.link.open():
        assert phone.post().wanted
    assert (phone.post().wanted, home.link.present) == (False, True)


def test_weak_wifi_is_trouble_for_as_long_as_frames_are_left_out(phone, source, home):
    for thinned in (False, True, True, False):
        phone.send(thinned=thinned)
    assert [(notice.about, bool(notice.text)) for notice in home.heard] == [("wifi", True), ("wifi", False)]


@pytest.mark.parametrize("codec", ["h264", "mjpeg"])
def test_a_frame_that_is_too_large_or_broken_is_refused_and_the_next_is_taken(home, phone, source, codec):
    def packet(drawn):
        home.now += 0.01
        return phone.film(drawn, home.now, key=True) if codec == "h264" else jpeg(drawn, home.now + phone.ahead)

    whole = packet(np.random.default_rng(0).integers(0, 255, (HEIGHT, WIDTH, 3), np.uint8))
    large, small = packet(np.zeros((2160, 3840, 3), np.uint8)), packet(picture(0, (8, 8)))
    for bad in (large, small, replace(whole, data=b"<html>"), replace(whole, data=whole.data[: len(whole.data) // 2])):
        with pytest.raises(UnusableInput, match="broken, or larger than"):
            phone.post(bad, codec=codec)
    phone.post(packet(picture(6)), codec=codec)
    assert [number(frame.picture) for frame in news(source)] == [6]


def test_a_body_gives_back_its_packets_or_is_refused():
    packet = Packet(1.5, 7, True, b"abc")
    assert packets_in(body_of(packet, packet)) == (packet, packet)
    for body, cause in (
        (body_of(packet)[:-1], "cut short"),
        (body_of(packet) + b"x", "cut short"),
        (body_of(replace(packet, captured=float("nan"))), "no capture time"),
        (body_of(*[packet] * (MOST_PACKETS + 1)), "at most"),
    ):
        with pytest.raises(UnusableInput, match=cause):
            packets_in(body)


def test_no_damage_to_a_post_raises_anything_else_or_turns_time_back(home, phone, source):
    rng, times = random.Random(0), []
    for n in range(300):
        home.now += 0.03
        with suppress(UnusableInput):
            phone.post(*packets_in(damaged(rng, body_of(phone.film(picture(n), home.now, key=n % 2)))))
        times += [item.t for item in news(source) if isinstance(item, Frame)]
    assert times and times == sorted(set(times))


def test_a_webcam_or_a_file_that_answers_to_phone_is_still_found(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    mac, other = (lambda name=name: [Camera(0, name)] for name in ("iPhone Camera", "Logitech"))
    assert [is_phone(name, other) for name in ("phone", "Phone", "phone-qr", "0", None)] == [1, 1, 1, 0, 0]
    assert [is_phone(name, mac) for name in ("phone", "phone-qr")] == [False, True]
    (tmp_path / "phone").touch()
    assert not is_phone("phone", other)
