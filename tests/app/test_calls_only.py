import pytest

from referee.app.opening import open_game
from referee.app.options import Options
from referee.app.session import Session
from referee.errors import UnusableInput
from referee.files.folders import table_file
from referee.table import default_table, save_table
from tests.app.room import Room
from tests.app.stand_ins import events_in

NAMES = ("Ann", "Bob", "Cy")


def test_it_outlasts_the_deck_and_names_nobody(tmp_path):
    save_table(default_table(NAMES), table_file())
    room, events = Room(), tmp_path / "events"
    with room.running(Session.playing(Options(mute=True, calls_only=True, events=str(events)), room, page=False)):
        room.play("2H 5C 9S " * 18 + "4D")
        room.slap("Player 1")
        room.play("QH 7C 7S")
        room.slap("Player 1")
        assert (room.state.over, room.state.pile.cards) == (False, ())
    text = events.read_text()
    assert [slap["verdict"] for slap in events_in(text, "slap")] == ["bad", "good"]
    assert [chance["left"] for chance in events_in(text, "chance")] == [1, 0]
    assert [word for word in (*NAMES, "Player", "player", "counts", "penalty") if word in text] == []


def test_the_table_keeps_its_players_for_a_game_with_scores():
    save_table(default_table(NAMES), table_file())
    room = Room()
    with room.running(Session.playing(Options(mute=True, calls_only=True), room)) as session:
        session.viewers.arrive()
        room.pause(False)
        room.do(session.play_again)
        room.do(lambda: session.choose_calls_only(False))
        room.do(session.deal)
        assert (room.state.names, room.state.calls_only) == (NAMES, False)


def test_names_are_refused():
    with pytest.raises(UnusableInput, match="--players"), open_game(Options(calls_only=True, players=NAMES)):
        pass
