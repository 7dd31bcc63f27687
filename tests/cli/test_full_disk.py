"""A record that a full disk refused comes back, and one that has lost its end says so."""

import errno
import json
import os
import shutil
import tempfile
from pathlib import Path

import pytest

from referee.files.folders import games_folder
from referee.game.archive import deleted_folder, find_game
from referee.game.past import past_game
from referee.game.progress import Game
from referee.game.record.entries import Edit
from referee.game.record.length import LENGTH_NAME
from referee.game.record.reading import RECORD_NAME
from referee.game.record.rescue import rescues
from referee.game.record.writing import RecordWriter, adding_to
from referee.rules.house import HouseRules
from referee.rules.plays import End
from referee.season.amending import SetWinners, amend, delete_game
from tests.app.stand_ins import flip
from tests.cli.test_nothing_erased import replay_of
from tests.game.disk import fill
from tests.season.games import store


class Disks:
    """While they are full, a record takes only its first bytes, and nothing new can be synced in these folders."""

    def __init__(self, monkeypatch, temporary):
        self.full, self.record_room, self.temporary = (), 0, temporary
        monkeypatch.setattr(tempfile, "tempdir", str(temporary))
        make_writer, open_path = RecordWriter.__init__, Path.open

        def writer(new, *arguments):
            make_writer(new, *arguments)
            if self.full:
                fill(new, room=self.record_room)

        def opened(path, mode="r", *arguments, **more):
            if mode == "wb" and any(map(path.is_relative_to, self.full)):
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            return open_path(path, mode, *arguments, **more)

        monkeypatch.setattr(RecordWriter, "__init__", writer)
        monkeypatch.setattr(Path, "open", opened)


@pytest.fixture
def disks(monkeypatch, tmp_path):
    return Disks(monkeypatch, tmp_path)


def counts(result):
    return [json.loads(line)["counts"] for line in result.stdout.splitlines()]


@pytest.mark.parametrize("room", [0, 1000])
def test_the_last_line_says_where_the_record_is_and_the_next_start_brings_it_back(
    referee, play_script, disks, home, room
):
    disks.full, disks.record_room = [home], room
    last_line = play_script("--no-ui").stdout.splitlines()[-1]
    (waiting,) = disks.temporary.glob("referee-*")
    assert f"the whole record is in {waiting}" in last_line
    assert str(waiting) in referee("replay").stderr
    refused = play_script("--no-ui", "--resume")
    assert (refused.exit_code, "make room before you resume" in refused.stderr) == (2, True)

    disks.full = ()
    listed = referee("replay", "--json")
    assert (counts(listed), "are back in" in listed.stderr) == ([{"Ann": 24, "Bob": 26}], True)
    assert (waiting.exists(), referee("replay").stderr) == (False, "")


def test_the_next_game_brings_it_back_too_even_if_its_empty_folder_was_removed(referee, play_script, disks, home):
    disks.full = [home]
    play_script("--no-ui")
    disks.full = ()
    shutil.rmtree(next(games_folder().iterdir()))
    assert "are back in" in play_script("--no-ui").stderr
    assert counts(referee("replay", "--json")) == [{"Ann": 24, "Bob": 26}] * 2


def test_a_game_that_was_deleted_meanwhile_stays_deleted_and_is_whole(referee, play_script, disks, home):
    disks.full, disks.record_room = [home], 1000
    play_script("--no-ui")
    disks.full = ()
    deleted = delete_game(find_game())
    assert counts(referee("replay", "--json")) == []
    assert (deleted.parent, past_game(deleted).state.counts) == (deleted_folder(), {"Ann": 24, "Bob": 26})


def test_with_no_room_anywhere_the_last_line_says_that_plays_are_lost(play_script, disks, home):
    disks.full = [home, disks.temporary]
    assert "The last plays are lost" in play_script("--no-ui").stdout.splitlines()[-1]
    assert list(rescues()) == []


def test_each_play_is_kept_elsewhere_at_once_and_only_until_there_is_room(referee):
    with Game.start(None, ["Ann", "Bob"], HouseRules()) as game:
        disk = fill(game._record)
        game.report(flip("7H", 1)), game.report(flip("2C", 2))
        (waiting,) = rescues()
        assert past_game(waiting.place).plays == 2
        assert referee("replay").stderr == ""
        disk.room = 10**6
    assert (list(rescues()), past_game(game.folder).plays) == ([], 2)


@pytest.fixture
def won(play_script):
    play_script("--no-ui")
    with Game.resume(find_game()) as game:
        game.correct(End())
    return game.folder


CUTS = {
    "in a line": lambda data: data[: data.index(b'"scramble"')],
    "after a line": lambda data: b"".join(data.splitlines(keepends=True)[:4]),
    "to zeros": lambda data: data[: len(data) // 2].ljust(len(data), b"\0"),
    "to nothing": lambda data: b"",
}


@pytest.mark.parametrize(
    ("how", "released"), [*((how, False) for how in CUTS), *((how, True) for how in CUTS if how != "to nothing")]
)
def test_a_record_that_was_cut_is_damaged_and_not_unfinished(referee, won, how, released):
    if released:
        (won / LENGTH_NAME).unlink()
    assert referee("replay").stderr == ""
    (won / RECORD_NAME).write_bytes(CUTS[how]((won / RECORD_NAME).read_bytes()))
    listed = referee("replay")
    assert "Ann, Bob: damaged" in listed.stdout and "cut short after line" in listed.stderr
    amend(won, SetWinners(["Bob"]))
    mended = referee("replay")
    assert ("won by Bob" in mended.stdout, mended.stderr) == (True, listed.stderr)


def test_a_released_record_that_was_cut_after_the_cameras_own_correction_is_damaged(referee):
    folder = store("a", "7H 7S, slap Ann 0.3")
    with adding_to(folder) as add:
        add(Edit("the slap by Ann", "camera", 2, 3, (past_game(folder).rulings[2].play,)))
    (folder / LENGTH_NAME).unlink()
    assert not past_game(folder).record.damage
    replay_of(folder, 0, "slap-0002.mp4")
    assert "cut short after line" in referee("replay").stderr


def test_a_line_that_a_crash_tore_before_it_was_saved_is_no_damage(referee, won):
    with (won / RECORD_NAME).open("ab") as record:
        record.write(b'{"type": "fl')
    assert referee("replay").stderr == ""
