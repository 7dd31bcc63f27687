"""While macOS asks whether the camera may be used, each command waits, says what to do, and answers taps."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from referee import doctor
from referee.app import Options, Resources, Session, run_session
from referee.errors import UnusableInput
from tests.app.room import Room
from tests.app.stand_ins import TIMEOUT
from tests.video.drivers import AVFoundation


class MacRoom(Room):
    open_source, list_cameras = Resources.open_source, Resources.list_cameras


@pytest.fixture
def mac(monkeypatch):
    return AVFoundation(monkeypatch, AVFoundation.NOT_YET)


def test_the_doctor_waits(mac):
    mac.answer, mac.answers_after = mac.ALLOWED, 3
    assert "Integrated Camera gives 1280×720" in doctor.camera(None, Resources()).text


def test_a_command_with_no_page_prints_what_to_do():
    script = """
import pytest
from referee.app import Resources
from tests.video.drivers import AVFoundation
mac = AVFoundation(pytest.MonkeyPatch(), AVFoundation.NOT_YET)
mac.answer = mac.ALLOWED
Resources().open_to_read_through(None).close()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=TIMEOUT, check=True)
    assert done.stderr.count("click Allow") == 1


@pytest.mark.parametrize("source", [None, "Integrated"])
def test_the_preview_says_what_to_do_and_shows_the_picture_once_it_may(mac, source):
    room = MacRoom()
    with room.running(Session.before_the_deal(Options(source=source, mute=True), room)) as session:
        session.viewers.arrive()
        room.until(lambda: "click Allow" in (room.snapshot.camera_trouble or ""))
        assert room.do(lambda: "answered") == "answered"
        mac.status = mac.ALLOWED
        room.advance(5)
        room.until(lambda: room.snapshot.frame and not room.snapshot.camera_trouble)


def test_play_answers_taps_meanwhile_and_then_begins(mac):
    room = MacRoom()
    with room.running(Session.playing(Options(mute=True), room, page=False)):
        room.until(lambda: "click Allow" in str(room.snapshot.remarks))
        assert room.do(lambda: "answered") == "answered"
        mac.status = mac.ALLOWED
        assert room.game


def test_play_can_be_stopped_meanwhile_and_leaves_no_game(mac, home):
    session = Session.playing(Options(mute=True), MacRoom(), page=False)
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(run_session, session)
        session.commands.call(session.stop)
        running.result(TIMEOUT)
    assert not list(home.rglob("record.jsonl"))


def test_play_ends_with_the_remedy_when_the_answer_is_no(mac):
    mac.answer = mac.DENIED
    with pytest.raises(UnusableInput, match="was refused"):
        run_session(Session.playing(Options(mute=True), MacRoom(), page=False))
