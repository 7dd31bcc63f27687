import pytest

from referee.app.options import Options
from referee.app.session import Phase, Session
from referee.app.viewers import RELOAD_SECONDS, Viewers
from referee.errors import UnusableInput
from referee.files.folders import agreement_file, demo_file, table_file
from referee.game.progress import Game
from referee.game.record.entries import Sitting
from referee.rules.house import HouseRules
from referee.rules.plays import End
from referee.table import default_table, save_table
from tests.app.room import Room, eventually
from tests.app.stand_ins import flip

QUIET = Options(mute=True)


@pytest.fixture
def room(monkeypatch):
    save_table(default_table(("Ann", "Bob")), table_file())
    return Room(monkeypatch)


def test_the_first_run_calibrates_and_later_ones_do_not():
    assert Session.before_the_deal(QUIET).stage is Phase.CALIBRATING
    save_table(default_table(), table_file())
    assert Session.before_the_deal(QUIET).stage is Phase.AGREEING


@pytest.mark.parametrize("file", [table_file, agreement_file])
def test_a_damaged_file_is_named_and_keeps_nobody_out(room, file):
    file().write_text("what?")
    session = Session.before_the_deal(QUIET)
    assert file().name in session.remarks[0][1]
    assert session.calibrated == (file is agreement_file)


def test_the_camera_is_on_only_while_somebody_is_looking_or_playing(room):
    clock = [0.0]
    session = Session.before_the_deal(QUIET)
    session.viewers = Viewers(lambda: clock[0])
    with room.running(session):
        session.viewers.arrive()
        eventually(session.picture)
        session.viewers.leave()
        clock[0] += RELOAD_SECONDS
        eventually(lambda: room.webcams[0].closed)
        assert len(room.webcams) == 1


def test_a_camera_waits_for_the_key_and_play_ends_by_itself_when_nobody_is_looking(room):
    with room.running(Session.playing(QUIET)):
        assert room.game.view().paused
        room.game.correct(End())
        eventually(lambda: not room.thread.is_alive())


def test_an_unfinished_game_is_offered_and_goes_on(room):
    with room.running(Session.playing(QUIET)):
        room.game.pause(False)
        room.play("7H 4C")
    with room.running(Session.before_the_deal(QUIET)) as session:
        session.resume()
        room.play("7S")
        assert room.state.pile.combos[0] == "sandwich"
        with pytest.raises(UnusableInput, match="moved on"):
            session.deal()


def test_the_demo_is_not_offered_as_an_unfinished_game():
    with Game.start(None, ("Ann", "Bob"), HouseRules()) as game:
        game.sit(Sitting(default_table(), str(demo_file("mp4"))))
        game.report(flip("7H", 1))
    assert Session.before_the_deal(QUIET).unfinished is None


def test_a_game_that_cannot_start_says_why_and_stays_before_the_deal(room):
    session = Session.before_the_deal(QUIET)
    session.preview_source.choose("gone")
    session.deal()
    with room.running(session):
        eventually(lambda: session.stage is Phase.AGREEING)
    assert "no file or camera called 'gone'" in session.remarks[0][1]
