import pytest

from referee.errors import UnusableInput
from referee.evening.audience import RELOAD_SECONDS, Audience
from referee.evening.evening import Evening, Stage
from referee.files.folders import agreement_file, demo_file, table_file
from referee.game.progress import Game
from referee.game.record.entries import Sitting
from referee.live.options import Options
from referee.rules.house import HouseRules
from referee.rules.plays import End
from referee.table import default_table, save_table
from tests.evening.room import Room, eventually
from tests.live.stand_ins import flip

QUIET = Options(mute=True)


@pytest.fixture
def room(monkeypatch):
    save_table(default_table(("Ann", "Bob")), table_file())
    return Room(monkeypatch)


def test_the_first_run_calibrates_and_later_ones_do_not():
    assert Evening.at_the_door(QUIET).stage is Stage.CALIBRATING
    save_table(default_table(), table_file())
    assert Evening.at_the_door(QUIET).stage is Stage.AGREEING


@pytest.mark.parametrize("file", [table_file, agreement_file])
def test_a_damaged_file_is_named_and_keeps_nobody_out(room, file):
    file().write_text("what?")
    evening = Evening.at_the_door(QUIET)
    assert file().name in evening.remarks[0][1]
    assert evening.calibrated == (file is agreement_file)


def test_the_camera_is_on_only_while_somebody_is_looking_or_playing(room):
    clock = [0.0]
    evening = Evening.at_the_door(QUIET)
    evening.audience = Audience(lambda: clock[0])
    with room.running(evening):
        evening.audience.arrive()
        eventually(evening.picture)
        evening.audience.leave()
        clock[0] += RELOAD_SECONDS
        eventually(lambda: room.webcams[0].closed)
        assert len(room.webcams) == 1


def test_a_camera_waits_for_the_key_and_play_ends_by_itself_when_nobody_is_looking(room):
    with room.running(Evening.playing(QUIET)):
        assert room.game.view().paused
        room.game.correct(End())
        eventually(lambda: not room.thread.is_alive())


def test_an_unfinished_game_is_offered_and_goes_on(room):
    with room.running(Evening.playing(QUIET)):
        room.game.pause(False)
        room.play("7H 4C")
    with room.running(Evening.at_the_door(QUIET)) as evening:
        evening.resume()
        room.play("7S")
        assert room.state.pile.combos[0] == "sandwich"
        with pytest.raises(UnusableInput, match="moved on"):
            evening.deal()


def test_the_demo_is_not_offered_as_an_unfinished_game():
    with Game.start(None, ("Ann", "Bob"), HouseRules()) as game:
        game.sit(Sitting(default_table(), str(demo_file("mp4"))))
        game.report(flip("7H", 1))
    assert Evening.at_the_door(QUIET).unfinished is None


def test_a_game_that_cannot_start_says_why_and_stays_before_the_deal(room):
    evening = Evening.at_the_door(QUIET)
    evening.viewfinder.choose("gone")
    evening.deal()
    with room.running(evening):
        eventually(lambda: evening.stage is Stage.AGREEING)
    assert "no file or camera called 'gone'" in evening.remarks[0][1]
