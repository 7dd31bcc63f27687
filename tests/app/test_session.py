from dataclasses import replace
from threading import Event

import pytest

from referee.app import Options, Session, Stage
from referee.errors import UnusableInput
from referee.files.folders import agreement_file, demo_file, games_folder, table_file
from referee.game.progress import Game
from referee.game.record.entries import Sitting
from referee.rules.house import HouseRules
from referee.rules.plays import End, SetTurn
from referee.rules.typed import Undo
from referee.setup import seating
from referee.setup.calibrating import SetupStep
from referee.sight.network import onnxruntime
from referee.table import Zone, default_table, save_table
from tests.app.room import Room
from tests.app.stand_ins import TIMEOUT, events_in, flip

QUIET = Options(mute=True)


@pytest.fixture
def room():
    save_table(default_table(("Ann", "Bob")), table_file())
    return Room()


def test_the_first_run_calibrates_and_later_ones_do_not():
    assert Session.before_the_deal(QUIET).snapshot.stage is Stage.CALIBRATING
    save_table(default_table(), table_file())
    assert Session.before_the_deal(QUIET).snapshot.stage is Stage.AGREEING


@pytest.mark.parametrize("file", [table_file, agreement_file])
def test_a_damaged_file_is_named_and_keeps_nobody_out(room, file):
    file().write_text("what?")
    now = Session.before_the_deal(QUIET).snapshot
    assert file().name in (now.table_trouble or now.agreement_trouble)
    assert now.calibrated == (file is agreement_file)


def test_the_camera_is_on_only_while_somebody_is_looking_or_playing(room):
    with room.running(Session.before_the_deal(QUIET, room)) as session:
        session.viewers.arrive()
        room.until(lambda: room.snapshot.frame)
        session.viewers.leave()
        room.wait_out_a_reload()
        room.until(lambda: room.webcams[0].closed)
        assert len(room.webcams) == 1


def test_taps_are_answered_while_a_phone_is_slow_to_refuse(room):
    def connect(wanted):
        called.set()
        assert refuse.wait(TIMEOUT)
        raise UnusableInput("the phone is off")

    called, refuse, room.open_source = Event(), Event(), connect
    save_table(replace(default_table(), camera="http://phone.invalid/video"), table_file())
    with room.running(Session.before_the_deal(QUIET, room)) as session:
        session.viewers.arrive()
        assert called.wait(TIMEOUT)
        room.do(lambda: session.agree(lambda agreed: replace(agreed, say_cards=True)))
        assert (room.snapshot.agreement.say_cards, room.snapshot.camera_trouble) == (True, None)
        refuse.set()
        assert room.until(lambda: room.snapshot.camera_trouble) == "the phone is off"


def test_a_camera_waits_for_the_key_and_play_ends_by_itself_when_nobody_is_looking(room):
    with room.running(Session.playing(QUIET, room)):
        assert room.game.view.paused
        room.correct(End())
        room.thread.join(TIMEOUT)
        assert not room.thread.is_alive()


def test_with_a_page_open_the_end_can_be_undone(room):
    with room.running(Session.playing(QUIET, room)) as session:
        session.viewers.arrive()
        room.pause(False)
        room.correct(End())
        assert room.game.statistics
        room.correct(Undo())
        room.play("2C")
        assert (room.state.pile.size, room.game.statistics) == (1, None)


def test_a_game_that_goes_on_after_its_end_is_no_next_game(room):
    with room.running(Session.playing(QUIET, room)) as session:
        session.viewers.arrive()
        room.play("7H 4C 9S")
        room.correct(End())
        room.play("2H 5C 9D")
        assert (room.snapshot.games, room.state.over) == (1, True)


def test_the_next_game_keeps_the_camera_and_has_a_folder_of_its_own(room, tmp_path):
    with room.running(Session.playing(replace(QUIET, game_dir=tmp_path / "first"), room)) as session:
        session.viewers.arrive()
        room.play("7H 4C 9S")
        room.correct(End())
        room.let_pass(10)
        room.play("2H 5C 9D")
        room.until(lambda: room.snapshot.games == 2 and room.snapshot.game.begun)
        assert (room.state.pile.size, room.game.folder.parent) == (3, games_folder())
        assert [webcam.closed for webcam in room.webcams] == [False]
    assert room.webcams[0].closed


def test_an_unfinished_game_is_offered_and_goes_on(room):
    with room.running(Session.playing(QUIET, room, page=False)):
        room.play("7H 4C")
    with room.running(Session.before_the_deal(QUIET, room)) as session:
        room.do(session.resume)
        room.play("7S")
        assert room.state.pile.combos[0] == "sandwich"
        with pytest.raises(UnusableInput, match="moved on"):
            room.do(session.deal)


def test_the_games_of_a_session_share_its_events_file(room, tmp_path):
    with room.running(Session.playing(replace(QUIET, events=str(tmp_path / "events")), room)) as session:
        session.viewers.arrive()
        room.pause(False)
        room.play("7H")
        room.do(session.play_again)
        room.do(session.deal)
        room.pause(False)
        room.play("4C")
    flips = events_in((tmp_path / "events").read_text(), "flip")
    assert [(flip["card"], flip["player"]) for flip in flips] == [("7H", "Ann"), ("4C", "Bob")]


@pytest.mark.parametrize("stage", [Stage.CALIBRATING, Stage.PLAYING])
def test_two_quick_drags_both_hold_and_no_network_is_loaded_again(stage, monkeypatch):
    def see_a_frame():
        last = room.until(lambda: room.snapshot.frame)[0]
        room.until(lambda: room.snapshot.frame[0] is not last)

    def drag_twice():
        session.rearrange(lambda table: seating.with_zone(table, Zone(0.2, 0.1, 0.5, 0.7)))
        session.rearrange(lambda table: seating.with_seat_at(table, "Ann", 0.4, 1), moves_seats=True)

    save_table(default_table(("Ann", "Bob")), table_file())
    room, loads, load = Room(real_models=True), [], onnxruntime.InferenceSession
    monkeypatch.setattr(onnxruntime, "InferenceSession", lambda *model: loads.append(model) or load(*model))
    if stage is Stage.PLAYING:
        session = Session.playing(QUIET, room, page=False)
    else:
        session = Session.before_the_deal(QUIET, room, calibrate=True)
        session.setting_up().guide.calibration.step = SetupStep.SEATS
    session.viewers.arrive()
    with room.running(session):
        see_a_frame()
        at_the_start = len(loads)
        room.do(drag_twice)
        see_a_frame()
        assert (room.snapshot.table.zone.x, room.snapshot.table.places["Ann"]) == (0.2, (0.4, 1))
    assert len(loads) == at_the_start == len({model for model, *_ in loads}) > 0


def test_the_demo_is_not_offered_as_an_unfinished_game():
    with Game.start(None, ("Ann", "Bob"), HouseRules()) as game:
        game.sit(Sitting(default_table(), str(demo_file("mp4"))))
        game.report(flip("7H", 1))
    assert Session.before_the_deal(QUIET).snapshot.unfinished is None


def test_a_game_that_cannot_start_says_why_and_stays_before_the_deal(room):
    session = Session.before_the_deal(QUIET, room)
    session.preview.choose("gone")
    session.deal()
    with room.running(session):
        remarks = room.until(lambda: room.snapshot.remarks)
        assert room.snapshot.stage is Stage.AGREEING
    assert "no file or camera called 'gone'" in remarks[0][1]


def test_going_back_keeps_a_game_whose_only_flip_is_long_ago(room):
    session = Session.before_the_deal(QUIET, room)
    session.viewers.arrive()
    session.deal()
    with room.running(session):
        room.pause(False)
        room.play("7H")
        for name in ("Ann", "Bob") * 25:
            room.correct(SetTurn(name))
        folder = room.game.folder
        room.do(session.go_back)
    assert (folder / "record.jsonl").is_file()
