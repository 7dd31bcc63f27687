"""A resume adds another video to a game only on the user's word."""

import json

import av
import pytest

from referee.game.archive import find_game
from referee.game.past import past_game
from referee.game.progress import Game
from referee.game.record.entries import Sitting
from referee.game.record.reading import RECORD_NAME
from referee.rules.house import HouseRules
from referee.rules.plays import End, Flip
from referee.season.amending import SetWinners, amend
from referee.table import default_table
from tests.app.stand_ins import write_video


@pytest.fixture
def game(play_script):
    play_script("--no-ui")
    return find_game()


@pytest.fixture
def resume(referee):
    return lambda *flags: referee("play", "--resume", "--fast", "--mute", "--no-ui", *flags)


@pytest.fixture
def other(tmp_path):
    return write_video(tmp_path / "other.mp4", seconds=5)


@pytest.fixture
def remuxed(blank_video, tmp_path):
    with av.open(blank_video) as original, av.open(tmp_path / "copy.mkv", "w") as copy:
        stream = copy.add_stream_from_template(original.streams.video[0])
        for packet in original.demux(video=0):
            if packet.dts is not None:
                packet.stream = stream
                copy.mux(packet)
    return tmp_path / "copy.mkv"


def flips(game):
    return sum(isinstance(each.play, Flip) for each in past_game(game).rulings)


def assert_refused(game, resume, cause, *flags):
    before = (game / RECORD_NAME).read_bytes()
    result = resume(*flags)
    assert (result.exit_code, cause in result.stderr, (game / RECORD_NAME).read_bytes()) == (2, True, before)


def test_another_video_or_a_remuxed_copy_is_refused(game, resume, other, remuxed):
    for video in (other, remuxed):
        assert_refused(game, resume, "--video-is", "--source", video)
        assert_refused(game, resume, "--video-is", "--source", video, "--game-dir", game)


def test_a_copy_that_is_said_to_be_the_same_counts_nothing_twice(game, resume, remuxed):
    assert resume("--source", remuxed, "--video-is", "same").exit_code == 0
    assert (flips(game), resume().exit_code, flips(game)) == (4, 0, 4)


def test_the_next_part_is_added_once_and_an_earlier_part_never(game, resume, other, blank_video):
    assert resume("--source", other, "--video-is", "next").exit_code == 0
    assert past_game(game).record.sitting.offset > 3.5
    whole = flips(game)
    assert (resume("--source", other, "--video-is", "next").exit_code, flips(game)) == (0, whole)
    assert_refused(game, resume, "count twice", "--source", blank_video, "--video-is", "next")


@pytest.mark.parametrize("how", ["played out", "winner set"])
def test_nothing_is_added_to_a_finished_game(referee, game, resume, other, how):
    if how == "winner set":
        amend(game, SetWinners(["Bob"]))
    else:
        with Game.resume(game) as resumed:
            resumed.correct(End())
    for word in ((), ("--video-is", "next"), ("--video-is", "same")):
        assert_refused(game, resume, "that game is over", "--source", other, *word)
    resume()
    assert json.loads(referee("replay", "--json").stdout)["winners"] == ["Bob"]


def test_a_video_is_not_added_to_a_cameras_game_just_because_that_is_the_latest(script, resume, other):
    with Game.start(None, ["Ann", "Bob"], HouseRules()) as game:
        game.sit(Sitting(default_table(("Ann", "Bob"))))
    assert_refused(game.folder, resume, "watched by a camera", "--source", other)
    assert (resume("--source", other, "--game-dir", game.folder).exit_code, flips(game.folder)) == (0, 4)


def test_the_word_on_a_video_needs_a_resume(play_script):
    result = play_script("--video-is", "next")
    assert (result.exit_code, "--resume" in result.stderr) == (2, True)
