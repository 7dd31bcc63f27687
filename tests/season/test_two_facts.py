"""The season is made of what was seen, and shows beside it what the table did.

The two records beside this file were written by those releases, from made-up reports. They are never edited.
"""

import csv
import json
import shutil
import sqlite3
import zlib
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from referee.cli import main
from referee.files.folders import games_folder
from referee.game.corrections import CancelPenalty, ChangeCard, GiveSlap
from referee.game.past import past_game
from referee.game.progress import Game
from referee.replay.highlights import highlights_of
from referee.replay.slap_clips import stories_of
from referee.rules.cards import parse_card
from referee.rules.plays import Flip, HandBack, Pickup, Protest, Scramble
from referee.season.amending import TakeBack, amend
from referee.season.index import Index
from tests.season.games import plays_of, store, table

CACHED_BY_3D3A818 = (
    '["old","2027-01-04T01:04:47+00:00",24.5,26,5,false,false,[],false,true,[["Ann",24,true,2,2,0,1,[0.6,0.25]],'
    '["Bob",26,true,1,1,2,1,[0.7,0.28,0.15]]],[["Ann","Bob",2]],[["closest_duel",0.03,["Ann","Bob"],false,2,'
    '"clips/slap-0002.mp4"],["fastest_slap",0.15,["Bob"],false,5,"clips/slap-0005.mp4"]],""]'
)


def printed(*arguments):
    return CliRunner().invoke(main, ["replay", *arguments], catch_exceptions=False).stdout


def rows(*arguments):
    return list(csv.DictReader(printed(*arguments, "--csv").lstrip("\ufeff").splitlines()))


def records():
    return {moment.kind: (moment.value, *moment.players) for moment, _ in table().records}


def standing(*keys):
    return {each.player: tuple(getattr(each, key) for key in keys) for each in table().players}


def grab(sure=1.0, then=()):
    """Bob is first on a double, and Ann takes the pile."""
    *flips, slap = plays_of("2C 7H 7S, slap Bob 0.4 Ann 0.5")
    taken = Pickup("Ann", 8, overrules=True, taken_from="Bob")
    return store("game", [*flips, replace(slap, sure_first=sure), taken, *then])


def fines():
    """Ann slaps badly three times: she pays, she plays on without paying, and the table lets her off."""
    plays = list(plays_of("2C 5D, slap Ann 0.4, 9H, slap Ann 0.4, 3S, slap Ann 0.4"))
    plays[4] = replace(plays[4], unpaid=("Ann",))
    amend(folder := store("game", plays), CancelPenalty(len(plays), "Ann"))
    return folder


def released(release):
    (folder := games_folder() / "old").mkdir(parents=True)
    shutil.copy(Path(__file__).with_name(f"corrected_by_{release}.jsonl"), folder / "record.jsonl")
    return folder


def test_a_grabbed_pile_is_the_grabbers_and_the_slap_the_duel_and_the_records_are_the_first_hands():
    game = past_game(grab(then=[Protest("Bob", "Ann", 6.4, 9)]))
    assert game.state.counts == {"Ann": 27, "Bob": 25}
    keys = "slaps_won", "median_reaction", "piles", "piles_grabbed"
    assert standing(*keys) == {"Bob": (1, 0.4, 0, 0), "Ann": (0, 0.5, 1, 1)}
    assert [(pair.players, pair.duels) for pair in table().head_to_head] == [(("Bob", "Ann"), (1, 0))]
    assert records() == {"closest_duel": (0.1, "Bob", "Ann"), "fastest_slap": (0.4, "Bob"), "biggest_pile": (3, "Bob")}
    (shot,) = highlights_of(game).shots
    assert (shot.story.headline, shot.story.underneath) == ("Bob won, but Ann took it", "Bob")
    assert [call.players for call in shot.ruling] == [("Bob",)]


def test_the_terminal_and_the_exports_tell_both_facts():
    grab()
    slap, heading, summed_up = printed("game").splitlines()
    assert "Double: Bob beats Ann by 100 ± 20 ms. Ann took the pile" in slap
    assert heading == "Piles taken against a ruling:"
    assert summed_up.strip() == "0:04  Double: Bob beats Ann by 100 ± 20 ms. Ann took 3 cards"
    assert "Piles kept against a ruling: 1 for Ann." in printed("--standings")
    assert json.loads(printed("game", "--json"))["pile"] == {"player": "Ann", "cards": 3, "taken_by": "Ann"}
    hands = [(row["player"], row["verdict"], row["cards_won"], row["taken_by"]) for row in rows("game")]
    assert hands == [("Bob", "good", "", "Ann"), ("Ann", "late", "3", "Ann")]


def test_a_pile_that_was_handed_back_stays_in_the_summary_and_counts_for_its_winner():
    grab(then=[HandBack(9)])
    assert "Ann took 3 cards, and Bob got the pile back" in printed("game")
    assert standing("piles", "piles_grabbed") == {"Bob": (1, 0), "Ann": (0, 0)}


def test_when_the_referee_was_not_sure_the_table_is_followed_and_nobody_gets_a_reaction_or_a_record():
    (shot,) = highlights_of(past_game(grab(sure=0.7))).shots
    assert (shot.detail, [call.players for call in shot.ruling]) == ("After 0:04: Ann", [("Ann",)])
    assert standing("slaps_won", "median_reaction", "piles_grabbed") == {"Ann": (1, None, 0), "Bob": (0, None, 0)}
    assert (records(), table().head_to_head) == ({}, ())
    assert "against a ruling" not in printed("game")
    assert [row["reaction"] for row in rows("game")] == ["", ""]


def test_a_person_who_gives_the_slap_to_the_taker_ends_the_grab():
    amend(grab(), GiveSlap(4, "Ann"))
    assert "took" not in printed("game")
    assert standing("slaps_won", "piles_grabbed") == {"Ann": (1, 0), "Bob": (0, 0)}


def test_a_cancelled_or_unpaid_fine_is_shown_as_such_and_a_cancelled_one_is_no_bad_slap():
    fines()
    lines = [line.split(maxsplit=1)[-1] for line in printed("game").splitlines()]
    assert lines[-2:] == ["Bad slap by Ann (fine not paid)", "Bad slap by Ann (fine cancelled)"]
    assert [row["fine"] for row in rows("game")] == ["", "unpaid", "cancelled"]
    for row in (rows()[0], rows("--standings")[0]):
        assert (row["player"], row["bad_slaps"], row["fines_cancelled"], row["fines_unpaid"]) == ("Ann", "2", "1", "1")
    assert "no bad slap: 1 for Ann.\nFines never paid: 1 for Ann." in printed("--standings")


@pytest.mark.parametrize("unseen", [{"untimed": True}, {"sure": 0.0}])
def test_a_card_that_was_not_seen_to_land_gives_no_timed_record_even_when_a_person_names_it(unseen):
    first, second, slap = plays_of("7H 7S, slap Bob 0.4 Ann 0.5")
    folder = store("game", [first, replace(second, **unseen), slap])
    assert list(records()) == ["biggest_pile"]
    with Game.resume(folder) as game:
        game.correct(ChangeCard(2, parse_card("7D")))
        assert [event.reaction for event in game.plays()[-1].events if event.type == "slap"] == [None, None]
    assert list(records()) == ["biggest_pile"]


def test_a_hand_that_is_quicker_than_a_person_casts_doubt_on_the_time_of_the_card():
    store("game", "7H 7S, slap Bob 0.03 Ann 0.22")
    assert standing("median_reaction") == {"Ann": (None,), "Bob": (None,)}


@pytest.mark.parametrize(("release", "counts", "slaps"), [("3d3a818", [24, 26], 5), ("6d63aac", [26, 24], 4)])
def test_a_released_game_opens_as_it_was_stored_and_loses_its_false_records(release, counts, slaps):
    """It had a duel of 30 ms whose hands were swapped, and a slap 150 ms after a card that was added by hand."""
    folder = released(release)
    stored, game = (folder / "record.jsonl").read_bytes(), past_game(folder)
    assert (list(game.state.counts.values()), len(game.scrambles), bool(game.record.damage)) == (counts, slaps, False)
    assert [slap.player for slap in game.scrambles[1].slaps] == ["Ann", "Bob"]
    assert (records()["closest_duel"], records()["fastest_slap"]) == ((0.1, "Ann", "Bob"), (0.6, "Ann"))
    assert standing("median_reaction", "fines_cancelled") == {"Ann": (0.6, 0), "Bob": (0.7, 1)}
    assert standing("bad_slaps")["Bob"] == (0,)
    assert (folder / "record.jsonl").read_bytes() == stored


def test_a_slap_that_a_release_gave_to_the_grabber_is_nobodys_duel_until_a_person_says_so():
    folder = released("3d3a818")
    game = past_game(folder)
    assert "Double: Ann beats Bob. The camera had Bob first, but Ann took the pile" in printed("old")
    assert "Bad slap by Ann (fine not paid)" in printed("old")
    story = stories_of(game.rulings, game.dealt, [game.scrambles[1].place])["clips/slap-0002.mp4"]
    assert (story.headline, story.underneath) == ("Ann gets 5 cards", None)
    assert table().head_to_head[0].duels == (1, 0)
    amend(folder, GiveSlap(game.rulings[game.scrambles[1].place].number, "Ann"))
    assert (table().head_to_head[0].duels, "The camera had" in printed("old")) == ((2, 0), False)
    amend(folder, TakeBack())
    assert table().head_to_head[0].duels == (1, 0)


def test_false_records_go_although_the_release_has_cached_them():
    record = (released("3d3a818") / "record.jsonl").stat()
    stamp = f"2 {record.st_size} {record.st_mtime_ns} {record.st_ctime_ns}"
    with closing(sqlite3.connect(Index(games_folder()).file)) as index, index:
        index.execute("CREATE TABLE games (name BLOB PRIMARY KEY, stamp, summary, checksum)")
        row = b"old", stamp, CACHED_BY_3D3A818, zlib.crc32(f"{stamp}{CACHED_BY_3D3A818}".encode())
        index.execute("INSERT INTO games VALUES (?, ?, ?, ?)", row)
    assert records()["fastest_slap"] == (0.6, "Ann")


@pytest.mark.parametrize("release", ["3d3a818", "6d63aac"])
def test_a_released_game_resumes_and_is_the_same_game_when_it_is_opened_again(release):
    folder = released(release)
    with Game.resume(folder) as game:
        held = game.view().state.counts
        game.tick(30)
        game.report(Flip(parse_card("5H"), "Bob", 30, 0.99))
        assert game.view().state.counts == held | {"Bob": held["Bob"] - 1}
        plays = [each.play for each in game.plays()]
    assert [each.play for each in past_game(folder).rulings] == plays
    assert [play.estimated for play in plays if isinstance(play, Scramble)][:3] == [False, True, False]
