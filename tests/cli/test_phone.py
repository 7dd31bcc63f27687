"""`--source phone` with no page."""

from contextlib import ExitStack
from itertools import count

import pytest
from click.testing import CliRunner

from referee import doctor
from referee.app import Resources, Session
from referee.cli import _phone, main
from referee.errors import UnusableInput
from referee.files.folders import games_folder, table_file
from referee.table import default_table, load_table, save_table
from tests.app.room import wait_for_no_phone
from tests.app.stand_ins import events_in
from tests.video.handset import no_server, sending

ADDRESS = "https://home.invalid/#code"


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    monkeypatch.setattr(Resources, "list_cameras", lambda _: [])
    monkeypatch.setattr(_phone, "_server", no_server)


@pytest.fixture
def scanned(monkeypatch):
    with ExitStack() as stack:
        monkeypatch.setattr(_phone, "_server", lambda link: stack.enter_context(sending(link)) or no_server(link))
        yield


def test_play_prints_the_code_and_asks_for_it_aloud_and_keeps_the_events_clean(monkeypatch):
    serve = Session.serve

    def stop_once_called(session):
        serve(session)
        session.stopped |= bool(session.snapshot.game.call)

    monkeypatch.setattr(Session, "serve", stop_once_called)
    save_table(default_table(), table_file())
    result = run("play", "--source", "phone", "--no-ui", "--mute", "--events", "-")
    assert ADDRESS in result.stderr
    assert [event["text"] for event in events_in(result.stdout, "say")] == ["Scan the code with the phone."]


def test_with_no_table_it_asks_for_the_phone_too_and_a_stop_leaves_no_game(monkeypatch):
    serve, said, seconds = Session.serve, [], count()

    def stop_once_asked(session, *timeout):
        serve(session, *timeout)
        if prompted := session.snapshot.prompted:
            said.append(prompted.call.text)
            session.stop()

    monkeypatch.setattr(Session, "serve", stop_once_asked)
    monkeypatch.setattr(Resources, "clock", lambda _: next(seconds))
    result = run("play", "--source", "phone", "--no-ui", "--mute")
    assert (result.exit_code, ADDRESS in result.stdout, said) == (0, True, ["Scan the code with the phone."])
    assert not games_folder().exists()


def test_calibrate_waits_for_the_phone_and_remembers_it(scanned, monkeypatch):
    monkeypatch.setattr("referee.setup.unattended.calibrate_unattended", lambda *_: (default_table(), ()))
    assert ADDRESS in run("calibrate", "--no-ui", "--source", "phone").stdout
    assert load_table(table_file()).camera == "phone-qr"


def test_the_doctor_says_what_to_try_when_no_phone_comes(monkeypatch):
    wait_for_no_phone(monkeypatch)
    for check in ("speaker", "model", "speed"):
        monkeypatch.setattr(doctor, check, lambda *_, **__: doctor.Finding(True, "Fine."))
    result = run("doctor", "--source", "phone")
    assert (result.exit_code, ADDRESS in result.stdout, "firewall" in result.stdout) == (1, True, True)


def test_a_phone_cannot_be_played_fast_or_with_no_network(monkeypatch):
    def nowhere(_link):
        raise UnusableInput("this computer is on no home network")

    flags = ("play", "--source", "phone", "--no-ui", "--mute")
    assert "--fast needs a video file" in run(*flags, "--fast").stderr
    monkeypatch.setattr(_phone, "_server", nowhere)
    assert ((result := run(*flags)).exit_code, "no home network" in result.stderr) == (2, True)
