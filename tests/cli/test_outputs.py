"""No output destroys an input."""

import shutil
from pathlib import Path

import pytest

from referee.files.folders import games_folder, settings_file, table_file
from referee.files.settings import Settings, save_settings
from referee.game.record.writing import RecordWriter
from referee.rules.house import HouseRules
from referee.rulesfile import save_rules
from referee.table import default_table, save_table
from tests.season.games import store

KEPT = ("record", "replay", "table", "settings", "rules", "video", "deck")
LINKS = {"itself": None, "symbolic link": Path.symlink_to, "hard link": Path.hardlink_to}


@pytest.fixture
def kept(home, tmp_path, blank_video):
    files = {"record": store("old") / "record.jsonl", "replay": games_folder() / "old/clips/slap-0001.jpg"}
    files |= {"table": table_file(), "settings": settings_file(), "rules": tmp_path / "our rules"}
    files |= {"video": Path(shutil.copy(blank_video, tmp_path / "film")), "deck": home / "decks/_nordic.deck.npz"}
    for name in ("replay", "deck"):
        files[name].parent.mkdir()
        files[name].write_text(name)
    save_table(default_table(("Ann", "Bob")), table_file())
    save_settings(Settings()), save_rules(HouseRules(), files["rules"])
    before = {path: path.read_bytes() for path in files.values()}
    yield files
    assert {path: path.read_bytes() for path in files.values()} == before


def reached(path, how, tmp_path):
    if not LINKS[how]:
        return path
    LINKS[how](tmp_path / "out", path)
    return tmp_path / "out"


def assert_refused(result, cause="would write over"):
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("name", "how"), [(name, how) for name in KEPT for how in LINKS if (name, how) != ("replay", "hard link")]
)
def test_events_and_sound_go_over_nothing_that_the_referee_reads(play_script, kept, tmp_path, name, how):
    output = reached(kept[name], how, tmp_path)
    for flag in ("--events", "--audio-out"):
        assert_refused(play_script("--source", kept["video"], "--rules", kept["rules"], "--no-ui", flag, output))
    assert [game.name for game in games_folder().iterdir()] == ["old"]


def test_nor_over_a_file_that_is_yet_to_be_made(play_script, tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "both")
    for output in (tmp_path / "game/record.jsonl", table_file(), settings_file()):
        assert_refused(play_script("--no-ui", "--game-dir", tmp_path / "game", "--events", output))
    for output in (tmp_path / "both", tmp_path / "link", tmp_path / "BOTH"):
        assert_refused(play_script("--no-ui", "--events", tmp_path / "both", "--audio-out", output), "the same file")
    assert [path.name for path in tmp_path.iterdir()] == ["link"]


@pytest.mark.parametrize("how", LINKS)
@pytest.mark.parametrize("name", ["record", "settings", "video", "rules"])
def test_nor_does_a_table(referee, kept, tmp_path, name, how):
    output = reached(kept[name], how, tmp_path)
    for page in ("--no-ui", "--no-browser"):
        assert_refused(referee("calibrate", "--source", kept["video"], "--table", output, page))


def test_a_refused_run_leaves_earlier_outputs_as_they_were(play_script, tmp_path):
    events, sound, held = tmp_path / "events.jsonl", tmp_path / "voice.wav", RecordWriter(tmp_path / "held")
    events.write_text("events"), sound.write_text("sound")
    for flags in (
        ("--audio-out", tmp_path / "no/folder.wav"),
        ("--events", tmp_path / "no/folder.jsonl"),
        ("--game-dir", sound / "game"),
        ("--game-dir", held.folder),
        ("--source", "none.mp4"),
    ):
        assert_refused(play_script("--no-ui", "--events", events, "--audio-out", sound, *flags), "")
        assert (events.read_text(), sound.read_text(), games_folder().exists()) == ("events", "sound", False)
    held.close()


def test_outputs_may_replace_earlier_ones_and_lie_in_the_games_new_folder(play_script, script, tmp_path):
    del script[1.8]
    events, sound = tmp_path / "game/events.jsonl", tmp_path / "voice.wav"
    sound.write_text("earlier")
    assert play_script("--no-ui", "--game-dir", events.parent, "--events", events, "--audio-out", sound).exit_code == 0
    assert ('"flip"' in events.read_text(), sound.read_bytes()[:4]) == (True, b"RIFF")
