import shutil

import pytest

from referee.app import Options, Session, open_game
from referee.errors import UnusableInput
from referee.files.folders import table_file
from referee.table import default_table, save_table
from tests.app.room import Room
from tests.app.stand_ins import events_in
from tests.game.test_calls_only import RELEASED

NAMES = ("Ann", "Bob", "Cy")


def test_it_outlasts_the_deck_and_names_nobody(tmp_path):
    save_table(default_table(NAMES), table_file())
    room, events = Room(), tmp_path / "events"
    with room.running(Session.playing(Options(mute=True, calls_only=True, events=str(events)), room, page=False)):
        room.play("2H 5C 9S " * 18 + "4D")
        room.slap("Ann")
        room.play("QH 7C 7S")
        room.slap("Ann")
        assert (room.state.over, room.state.pile.cards) == (False, ())
    text = events.read_text()
    assert [slap["verdict"] for slap in events_in(text, "slap")] == ["bad", "good"]
    assert [chance["left"] for chance in events_in(text, "chance")] == [1, 0]
    assert [word for word in (*NAMES, "Player", "player", "counts", "penalty", "pile_") if word in text] == []


def test_the_table_keeps_its_players_for_a_game_with_scores():
    save_table(default_table(NAMES), table_file())
    room = Room()
    with room.running(Session.playing(Options(mute=True, calls_only=True), room)) as session:
        session.viewers.arrive()
        room.pause(False)
        room.do(session.play_again)
        room.do(lambda: session.choose_calls_only(False))
        room.do(session.deal)
        assert room.state.names == NAMES


def test_a_released_game_resumes_and_leaves_the_table_its_players(tmp_path):
    save_table(default_table(NAMES), table_file())
    shutil.copy(RELEASED, tmp_path / "record.jsonl")
    room = Room()
    with room.running(Session.playing(Options(mute=True, resume=True, game_dir=tmp_path), room)) as session:
        session.viewers.arrive()
        assert (room.state.names, room.state.challenge.left) == ((), 1)
        room.do(session.play_again)
        assert (session.table.names, session.agreement.calls_only) == (NAMES, False)


def test_names_are_refused_for_a_resume(tmp_path):
    shutil.copy(RELEASED, tmp_path / "record.jsonl")
    options = Options(resume=True, game_dir=tmp_path, players=NAMES)
    with pytest.raises(UnusableInput, match="is calls-only; leave out --players"), open_game(options):
        pass


def test_names_are_refused():
    with pytest.raises(UnusableInput, match="--players"), open_game(Options(calls_only=True, players=NAMES)):
        pass
