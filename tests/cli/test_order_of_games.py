"""Games are ordered by their own records, whatever the files' times and the clock have said."""

import json
import os
import shutil
import time
from datetime import datetime, timedelta

import pytest

from referee.files.folders import games_folder
from referee.game import archive
from referee.game.archive import find_game
from referee.game.record.reading import RECORD_NAME
from referee.season.amending import SetWinners, amend, delete_game, restore_game
from tests.cli.test_nothing_erased import replay_of
from tests.season.games import store


@pytest.fixture
def play_when(play_script, monkeypatch):
    """Plays with the clock that many days off, and returns the game that was added to."""

    def play(days, *flags):
        class Clock(datetime):
            @classmethod
            def now(cls):
                return datetime.now() + timedelta(days=days)

        before = sizes()
        monkeypatch.setattr(archive, "datetime", Clock)
        assert play_script("--no-ui", *flags).exit_code == 0
        (played,) = (record.parent for record, size in sizes().items() if size != before.get(record))
        return played

    return play


def sizes():
    return {record: record.stat().st_size for record in games_folder().glob(f"*/{RECORD_NAME}")}


def listed(referee):
    return [json.loads(line)["game"] for line in referee("replay", "--json").stdout.splitlines()]


def date_tomorrow(game):
    for path in game.rglob("*"):
        os.utime(path, (time.time() + 86_400,) * 2)


def test_files_dated_tomorrow_are_not_resumed_or_listed_first_and_their_replays_go_first(referee, play_when):
    old, today = store("zz", "7H 7S", day=-400), play_when(0)
    clips = [replay_of(game, 1200, "last-0009.mp4") for game in (old, today)]
    date_tomorrow(old)
    assert listed(referee) == [today.name, old.name]
    assert str(today) in referee("replay", "latest", 1).stdout
    assert play_when(0, "--resume") == today
    assert [clip.exists() for clip in clips] == [False, True]


@pytest.mark.parametrize("days", [(3000, 0, 0), (0, -9000, 0), (1, 0, -1)])
def test_a_clock_that_was_wrong_during_a_game_changes_no_order(referee, play_when, days):
    played = [play_when(each).name for each in days]
    assert listed(referee) == played[::-1]


def test_a_resume_makes_a_game_the_latest_also_in_a_copy_with_no_hidden_files(referee, play_when, home):
    first, second = play_when(30), play_when(0)
    play_when(-30, "--resume", "--game-dir", first)
    assert listed(referee) == [first.name, second.name]
    moved = games_folder().rename(home / "usb")
    shutil.copytree(moved, games_folder(), copy_function=shutil.copy, ignore=shutil.ignore_patterns(".*"))
    date_tomorrow(second)
    assert listed(referee) == [first.name, second.name]


def test_a_resumed_game_is_the_last_to_lose_its_replays(play_when):
    first, second = play_when(0), play_when(0)
    clips = [replay_of(game, 1200, "last-0009.mp4") for game in (first, second)]
    play_when(0, "--resume", "--game-dir", first)
    assert [clip.exists() for clip in clips] == [True, False]


def test_a_game_that_is_brought_back_or_put_right_does_not_become_the_latest(play_when):
    deleted = delete_game(play_when(3000))
    tonight = play_when(0)
    amend(restore_game(deleted), SetWinners(["Ann"]))
    assert find_game() == tonight


@pytest.mark.parametrize("stale", [False, True])
def test_a_backup_of_the_latest_game_is_not_resumed_in_its_place(referee, play_when, stale):
    game = play_when(0)
    backup = shutil.copytree(game, game.with_name("z" if stale else f"{game.name} - Copy"))
    if stale:
        record = backup / RECORD_NAME
        record.write_bytes(b"".join(record.read_bytes().splitlines(keepends=True)[:4]))
    assert listed(referee) == [game.name, backup.name]
    assert play_when(0, "--resume") == game


def test_a_backup_with_a_short_name_is_the_copy(referee, play_when):
    game = play_when(0)
    shutil.copytree(game, game.with_name("backup"))
    assert listed(referee) == [game.name, "backup"]
    assert f"(a copy of {game.name}, not counted)" in referee("replay").stdout
    assert play_when(0, "--resume") == game
