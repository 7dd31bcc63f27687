from contextlib import closing
from dataclasses import replace

import pytest

from referee.errors import UnusableInput
from referee.game.archive import find_game, past_games
from referee.game.corrections import GiveSlap
from referee.game.past import past_game
from referee.game.progress import Game
from referee.game.record.entries import Pause
from referee.game.record.writing import RecordWriter
from referee.rules.plays import End, SetCount
from referee.season.amending import PutBack, SetWinners, TakeBack, amend, delete_game, restore_game
from referee.web.past_games import game as page_of
from tests.season.games import plays_of, store


def winners(folder):
    return past_game(folder).state.winners


def test_the_winner_is_set_changed_and_taken_back_by_adding_to_a_record_that_a_crash_tore():
    folder, later = store("a", "7H 7S, slap Ann 0.3"), store("b", day=1)
    record = folder / "record.jsonl"
    record.write_bytes(before := record.read_bytes() + b'{"type": "fl')
    steps = (SetWinners(["bob"]), SetWinners(["Bob", "Ann"]), TakeBack(), TakeBack())
    assert [amend(folder, step) and winners(folder) for step in steps] == [("Bob",), ("Ann", "Bob"), ("Bob",), ()]
    with pytest.raises(UnusableInput, match="no correction to take back"):
        amend(folder, TakeBack())
    assert (record.read_bytes().startswith(before), past_game(folder).plays, find_game()) == (True, 3, later)


def test_what_was_taken_back_is_put_back_only_until_something_else_is_changed():
    folder = store("a")
    for step in (GiveSlap(3, "Bob"), TakeBack(), PutBack(), TakeBack(), SetWinners(["Bob"])):
        amend(folder, step)
    with pytest.raises(UnusableInput, match="no correction has been taken back"):
        amend(folder, PutBack())
    assert past_game(folder).scrambles[0].won.player == "Ann"


def test_a_game_that_goes_on_after_its_winner_was_set_is_decided_by_its_plays():
    amend(folder := store("a", "7H 7S, slap Ann 0.3"), SetWinners(["Bob"]))
    with Game.resume(folder) as game:
        game.correct(End())
    assert winners(folder) == ("Ann",)


def test_an_early_ruling_leaves_the_win_to_whoever_took_the_last_pile_and_the_last_ruling_does_not():
    script = "7H 7S, slap Ann 0.3 Bob 0.35, 2H 2S, slap Ann 0.3 Bob 0.35"
    folder = store("a", script, first=[SetCount("Bob", 2, 0.0)])
    early, last = (past_game(folder).rulings[each.place].number for each in past_game(folder).scrambles)
    amend(folder, GiveSlap(early, "Bob"))
    assert (winners(folder), past_game(folder).state.counts) == (("Ann",), {"Ann": 50, "Bob": 2})
    amend(folder, TakeBack())
    assert (winners(folder), past_game(folder).winners_were_set) == (("Ann",), False)
    amend(folder, GiveSlap(last, "Bob"))
    assert winners(folder) == ()


def test_a_change_that_is_sent_twice_acts_once():
    folder = store("a")
    amend(folder, SetWinners(["Bob"]), seen=4)
    with pytest.raises(UnusableInput, match="just been changed"):
        amend(folder, TakeBack(), seen=4)
    amend(folder, SetWinners(["Bob"]))
    assert len(past_game(folder).record.entries) == 5


def test_a_game_that_is_being_played_is_neither_changed_nor_deleted():
    folder = store("a")
    with closing(RecordWriter(folder)):
        for change in (lambda: amend(folder, SetWinners(["Bob"])), lambda: delete_game(folder)):
            with pytest.raises(UnusableInput, match="still being played"):
                change()
    assert winners(folder) == ("Ann",)


def test_a_deleted_game_comes_back_whole_and_takes_no_other_games_place():
    (store("a") / "notes.txt").write_text("Ann cheats")
    first = delete_game(find_game("a"))
    second = delete_game(store("a", "7H"))
    assert past_games() == []
    assert (restore_game(second).name, (restore_game(first) / "notes.txt").read_text()) == ("a-2", "Ann cheats")
    assert len(past_games()) == 2


def test_times_leave_out_the_wait_before_the_start_and_the_pauses():
    first, second, slap, *later = plays_of("7H 7S, slap Ann 0.5, 2H 2S, slap Bob 0.5")
    later = [replace(play, t=play.t + 300) for play in later[:2]] + [
        replace(later[2], hands=(replace(later[2].hands[0], t=308.5),))
    ]
    entries = [Pause(True, 0), Pause(False, 1.5), first, second, slap, Pause(True, 5), Pause(False, 305), *later]
    shown = page_of(past_game(store("a", entries)))
    assert [each["t"] for each in shown["scrambles"]] == [2.5, 6.5]
    assert [t for t, _ in shown["figures"]["counts"]] == [0, 2.5, 6.5]


def test_a_game_whose_replay_windows_holds_open_is_not_half_deleted(monkeypatch):
    def in_use(*_):
        raise PermissionError(13, "The file is in use")

    folder = store("a")
    monkeypatch.setattr("os.replace", in_use)
    monkeypatch.setattr("os.rename", in_use)
    with pytest.raises(UnusableInput, match="in use"):
        delete_game(folder)
    assert past_games() == [folder]
