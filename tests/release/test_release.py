"""What users wrote and stored with release 6d63aac still works.

That release made `stored/`, and printed `printed/` for the commands below. Neither is ever made again or edited.
The tests use only the command line, the routes and the names in docs/scripting.md, and pass on that release too.
"""

import json
import re
import shutil
import subprocess
import sys
import tomllib
import urllib.request
from pathlib import Path

import pytest
from click.testing import CliRunner
from websockets.sync.client import connect

import referee
from referee.cli import main
from referee.game.past import past_game

HERE = Path(__file__).parent
GAME = Path("home/games/2026-12-24-193000")
DECK = "Mormor's deck"  # its ace of spades prints a K
CLIP = ("--source", "clip.mp4", "--fast", "--no-ui", "--mute", "--events", "-")  # that ace, then the 9 of hearts


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(HERE / "stored", tmp_path / "stored"))
    monkeypatch.setenv("REFEREE_HOME", str(Path.cwd() / "home"))
    monkeypatch.setenv("PYTHONPATH", str(Path(referee.__file__).parent.parent))


def run(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def parsed(lines):
    return [json.loads(line) for line in lines.splitlines()]


def known(today, then):
    """Today's value without the keys that came later, which the manual tells programs to ignore."""
    if isinstance(today, dict) and isinstance(then, dict):
        return {key: known(today[key], then[key]) for key in today.keys() & then.keys()}
    if isinstance(today, list) and isinstance(then, list) and len(today) == len(then):
        return list(map(known, today, then))
    return today


def assert_as_released(today, name):
    then = parsed((HERE / "printed" / name).read_text(encoding="utf-8"))
    assert known(today, then) == then


def cards_read(*flags):
    return [each["card"] for each in json.loads(run("read", "photo.jpg", "--json", *flags))["cards"]]


def test_a_program_that_uses_every_public_name_gets_the_same_answers():
    assert_as_released(parsed(subprocess.check_output([sys.executable, "script.py"], text=True)), "script.jsonl")


def test_typed_plays_are_judged_alike_under_the_stored_rules_and_table():
    assert_as_released(parsed(run("judge", "plays.txt", "--rules", "rules.toml")), "judge.jsonl")


def test_past_games_are_listed():
    games = sorted(parsed(run("replay", "--json")), key=lambda game: game["game"])
    assert_as_released(games, "games.jsonl")


def test_a_record_with_corrections_and_a_resume_gives_its_slaps_and_their_clip():
    slaps = parsed(run("replay", GAME.name, "--json"))
    assert_as_released(slaps, "slaps.jsonl")
    assert Path(slaps[-1]["clip"]).samefile(GAME / "clips/slap-0003.mp4")


def test_that_game_goes_on_with_its_own_rules_seats_and_deck_and_its_record_is_only_added_to():
    before = (GAME / "record.jsonl").read_bytes()
    events = parsed(run("play", "--resume", "--game-dir", GAME, *CLIP))
    assert_as_released([event for event in events if event["type"] in ("flip", "challenge", "chance")], "resume.jsonl")
    assert (GAME / "record.jsonl").read_bytes().startswith(before)
    assert past_game(GAME).state.counts == {"Åsa": 17, "Bob": 19, '李 "Cy"': 15}


def test_the_settings_hold():
    assert "750 MB" in run("replay")


def test_the_page_deals_by_the_agreement_to_the_seats_of_the_table():
    def tap(name):
        request = urllib.request.Request(f"http://{host}/do/{name}", b"{}", {"Origin": f"http://{host}"})
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request).close()

    old_games, agreed = set(GAME.parent.iterdir()), tomllib.loads(Path("home/agreement.toml").read_text("utf-8"))
    command = [sys.executable, "-m", "referee", "--source", "clip.mp4", "--mute", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8") as process:
        try:
            host = next(found[1] for line in process.stdout if (found := re.search(r"http://([\d.:]+)/", line)))
            with connect(f"ws://{host}/feed", origin=f"http://{host}", proxy=None) as feed:
                tap("deal")
                while not json.loads(feed.recv(timeout=60)).get("game"):
                    pass
                tap("quit")
            assert process.wait(timeout=60) == 0
        finally:
            process.kill()
    (game,) = set(GAME.parent.iterdir()) - old_games
    state = past_game(game).state
    assert (state.names, state.rules) == (("Åsa", "Bob", '李 "Cy"'), past_game(GAME).state.rules)
    assert known(tomllib.loads(Path("home/agreement.toml").read_text("utf-8")), agreed) == agreed


def test_a_taught_deck_is_read_as_it_was_taught():
    assert cards_read("--deck", DECK) == ["AS"]


def test_a_model_folder_with_only_a_reader_takes_the_rest_from_the_shipped_ones():
    Path("model/finder.onnx").unlink()
    Path("model/surveyor.onnx").unlink()
    assert cards_read("--model", "model") == ["QD"]  # all that this reader ever says


def test_a_model_folder_reads_a_photo_and_watches_a_clip():
    assert json.loads(run("read", "photo.jpg", "--json", "--model", "model"))["file"] == "photo.jpg"
    run("play", "--table", "clip.table.toml", "--model", "model", "--game-dir", "game", *CLIP)
    assert past_game(Path("game")).video.endswith("clip.mp4")


@pytest.mark.parametrize("name", ["finder.onnx", "reader.onnx", "surveyor.onnx"])
def test_each_network_of_a_model_folder_is_the_one_in_use(name):
    Path("model", name).write_bytes(b"no network")
    result = CliRunner().invoke(main, ["play", "--table", "clip.table.toml", "--model", "model", *CLIP])
    assert (result.exit_code, name in result.stderr) == (2, True)
