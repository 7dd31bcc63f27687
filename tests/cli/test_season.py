"""The standings count each game once, and nobody's games as somebody's."""

import json
import os
import shutil
import tomllib
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from referee.files.folders import games_folder
from referee.game.archive import find_game
from referee.game.record.lines import from_line, to_line
from referee.season.amending import SetWinners, amend
from referee.season.spellings import names_file
from tests.season.games import NEW_YEAR, plays_of, store
from tests.season.test_standings import RELEASED

UNNAMED = ("7H 7S, slap Player_1 0.3 Player_2 0.35, end", ("Player 1", "Player 2"))


@pytest.fixture
def table(referee):
    return lambda: json.loads(referee("replay", "--standings", "--json").stdout)


@pytest.fixture
def wins(table):
    return lambda: {each["player"]: each["wins"] for each in table()["players"]}


def as_released(folder):
    """An earlier release gave a deal no id."""
    first, _, rest = (folder / "record.jsonl").read_bytes().partition(b"\n")
    (folder / "record.jsonl").write_bytes(to_line(replace(from_line(first), id=None)) + rest)
    return folder


def copy(folder, name):
    return shutil.copytree(folder, games_folder() / name)


@pytest.mark.parametrize("written", [lambda folder: folder, as_released])
def test_a_copied_folder_is_listed_as_a_copy_and_counts_once(referee, table, written):
    folder = written(store("party"))
    copy(folder, "Copy of party")
    record = copy(folder, "party (mailed)") / "record.jsonl"
    record.write_bytes(record.read_bytes().replace(b"\n", b"\r\n"))
    record = copy(folder, "old") / "record.jsonl"
    record.write_bytes(record.read_bytes().replace(b'"7S"', b"oops"))
    assert (table()["games"], table()["copies"], table()["players"][0]["wins"]) == (1, 3, 1)
    listed = map(json.loads, referee("replay", "--json").stdout.splitlines())
    assert {game["game"]: game.get("copy_of") for game in listed} == dict.fromkeys(
        ("Copy of party", "party (mailed)", "old"), "party"
    ) | {"party": None}
    assert referee("replay").stdout.count("(a copy of party, not counted)") == 3
    assert len(referee("replay", "--csv").stdout.splitlines()) == 1 + 2
    shutil.rmtree(folder)
    assert (table()["games"], table()["copies"]) == (1, 2)


def test_the_copy_that_was_corrected_or_played_furthest_is_the_one_that_counts(referee, play_script, table, wins):
    play_script()
    original = find_game()
    corrected, resumed = copy(original, "corrected copy of the game"), copy(original, "resumed copy of the game")
    amend(corrected, SetWinners(["Ann"]))
    assert (table()["games"], wins()) == (1, {"Ann": 1, "Bob": 0})
    for folder, script in ((resumed, "2H 2S, slap Bob 0.3, end"), (original, "9D")):
        assert referee("play", "--resume", "--game-dir", folder, "--fast", "--mute", "--no-ui").exit_code == 0
        with (folder / "record.jsonl").open("ab") as record:
            record.writelines(map(to_line, plays_of(script)))
        assert (table()["games"], wins()) == (1, {"Ann": 0, "Bob": 1})


def test_games_that_were_dealt_in_one_second_all_count(play_script, table, monkeypatch):
    class Stopped(datetime):
        @classmethod
        def now(cls, tz=None):
            return NEW_YEAR

    shutil.copytree(RELEASED, games_folder())  # Two of them differ only in how they ended.
    as_released(store("a", "7H, end")), as_released(store("b", "8H, end"))
    as_released(store("c", "7H, end", ("Ann", "Cy")))
    monkeypatch.setattr("referee.game.archive.datetime", Stopped)
    play_script(), play_script()
    assert (table()["games"], table()["copies"]) == (3 + 3 + 2, 0)


def test_unnamed_players_have_no_standing_and_their_opponents_do(referee, table):
    store("a", *UNNAMED), store("b", "7H 7S, slap Ann 0.3 player_2 0.4, end", ("Ann", "player 2"))
    found = table()
    assert [(each["player"], each["games"], each["wins"]) for each in found["players"]] == [("Ann", 1, 1)]
    assert (found["games"], found["unnamed"], found["head_to_head"]) == (2, 2, [])
    assert "unnamed players, who have no standing: 2" in referee("replay", "--standings").stdout


@pytest.mark.parametrize(
    "merges",
    [
        [("Player 1", "Ann"), ("Anne", "Ann")],
        [("Anne", "Player 1"), ("Player 1", "Ann")],
        [("Ann", "Player 1"), ("Anne", "Player 1")],
        [("Player 3", "Player 1"), ("Ann", "Player 3"), ("Anne", "Ann")],
    ],
)
def test_a_released_merge_of_an_unnamed_player_keeps_its_games_and_claims_no_later_one(wins, merges):
    def unnamed(name, started):
        return store(name, *UNNAMED, day=(started - NEW_YEAR) / timedelta(days=1))

    now = datetime.now(UTC).replace(microsecond=0)
    for name in ("Ann", "Anne"):
        as_released(store(name, f"7H 7S, slap {name} 0.3, end", (name, "Bob")))
    as_released(unnamed("before the merge", now - timedelta(days=9)))
    names_file().write_text("".join(f'[[merge]]\nname = "{name}"\ninto = "{into}"\n' for name, into in merges))
    os.utime(names_file(), (saved := (now - timedelta(days=8)).timestamp(), saved))
    as_released(unnamed("before the upgrade", now - timedelta(days=7)))
    unnamed("after the upgrade", now - timedelta(days=6))
    assert wins() == {"Ann": 4, "Bob": 0}
    stored = names_file().read_bytes()
    as_released(unnamed("brought from another computer", now - timedelta(days=5)))
    assert (wins(), names_file().read_bytes()) == ({"Ann": 4, "Bob": 0}, stored)
    assert {"name": "Player 1", "into": "Ann", "until": now - timedelta(days=6)} in tomllib.loads(stored.decode())[
        "merge"
    ]


def test_a_backward_span_is_refused(referee):
    store("a")
    for flags in ((), ("--standings",), ("--csv",)):
        result = referee("replay", "--since", "2026-01-02", "--until", "2026-01-01", *flags)
        assert (result.exit_code, result.stdout, "before it begins" in result.stderr) == (2, "", True)
