"""What users wrote and stored with release 6d63aac still works from the command line."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from referee.cli import main
from tests.release.released import CLIP, GAME, assert_same, first_in_record, parsed, printed

DECK = "Mormor's deck"  # its ace of spades prints a K


def run(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def cards_read(*flags):
    return [each["card"] for each in json.loads(run("read", "photo.jpg", "--json", *flags))["cards"]]


def test_typed_plays_are_judged_alike_under_the_stored_rules_and_table():
    assert_same(parsed(run("judge", "plays.txt", "--rules", "rules.toml")), printed("judge.jsonl"))


def test_past_games_are_listed():
    games = sorted(parsed(run("replay", "--json")), key=lambda game: game["game"])
    assert_same(games, printed("games.jsonl"))


def test_a_record_with_corrections_and_a_resume_gives_its_slaps_and_their_clip():
    slaps = parsed(run("replay", GAME.name, "--json"))
    assert_same(slaps, printed("slaps.jsonl"))
    assert Path(slaps[-1]["clip"]).samefile(GAME / "clips/slap-0003.mp4")


def test_that_game_goes_on_with_its_own_rules_seats_and_deck_and_its_record_is_only_added_to():
    before = (GAME / "record.jsonl").read_bytes()
    events = parsed(run("play", "--resume", "--game-dir", GAME, "--video-is", "next", *CLIP))
    assert_same(
        [event for event in events if event["type"] in ("flip", "challenge", "chance")], printed("resume.jsonl")
    )
    assert (GAME / "record.jsonl").read_bytes().startswith(before)
    (listed,) = (game for game in parsed(run("replay", "--json")) if game["game"] == GAME.name)
    assert listed["counts"] == {"Åsa": 17, "Bob": 19, '李 "Cy"': 15}


def test_the_settings_hold():
    assert "750 MB" in run("replay")


def test_a_taught_deck_is_read_as_it_was_taught():
    assert cards_read("--deck", DECK) == ["AS"]


def test_a_model_folder_with_only_a_reader_takes_the_rest_from_the_shipped_ones():
    Path("model/finder.onnx").unlink()
    Path("model/surveyor.onnx").unlink()
    assert cards_read("--model", "model") == ["QD"]  # all that this reader ever says


def test_a_model_folder_reads_a_photo_and_watches_a_clip():
    assert json.loads(run("read", "photo.jpg", "--json", "--model", "model"))["file"] == "photo.jpg"
    run("play", "--table", "clip.table.toml", "--model", "model", "--game-dir", "game", *CLIP)
    assert first_in_record(Path("game"), "sitting")["video"].endswith("clip.mp4")


@pytest.mark.parametrize("name", ["finder.onnx", "reader.onnx", "surveyor.onnx"])
def test_each_network_of_a_model_folder_is_the_one_in_use(name):
    Path("model", name).write_bytes(b"no network")
    result = CliRunner().invoke(main, ["play", "--table", "clip.table.toml", "--model", "model", *CLIP])
    assert (result.exit_code, name in result.stderr) == (2, True)
