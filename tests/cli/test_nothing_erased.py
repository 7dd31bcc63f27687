"""An emptied or unreadable file never stands for a default that erases something."""

import os
from pathlib import Path

import pytest

from referee.errors import UnusableInput
from referee.files.folders import agreement_file, settings_file, streams_file
from referee.files.streams import stand_in_for, whole_address
from referee.season.amending import delete_game
from referee.season.spellings import Spellings, merge_names, names_file
from tests.season.games import games, store

SPOILT = {
    "emptied": lambda path: path.write_bytes(b""),
    "blank": lambda path: path.write_bytes(b"\xef\xbb\xbf \r\n# nothing\n"),
    "zeroed": lambda path: path.write_bytes(bytes(22)),
    "cut": lambda path: path.write_bytes(path.read_bytes()[:5]),
    "a link to nowhere": lambda path: path.unlink() or path.symlink_to("unplugged/file.toml"),
}


def replay_of(game, megabytes, name="slap-0001.mp4"):
    """The file is sparse, so it takes no room."""
    (game / "clips").mkdir(exist_ok=True)
    with (game / "clips" / name).open("wb") as file:
        file.truncate(megabytes * 10**6)
    return game / "clips" / name


@pytest.mark.parametrize("how", SPOILT)
def test_with_spoilt_settings_no_replay_is_erased_and_that_is_said(referee, play_script, how):
    referee("replay", "--keep-clips", 50_000)
    clip = replay_of(store("a"), 2100)
    SPOILT[how](settings_file())
    played = play_script("--no-ui")
    assert (played.exit_code, clip.exists()) == (0, True)
    assert "settings.toml" in played.stderr and "No replays are cleared" in played.stderr
    assert "Replays are all kept until --keep-clips mends it." in referee("replay").stdout


@pytest.mark.parametrize("how", SPOILT)
def test_spoilt_merges_are_reported_and_not_taken_for_none(referee, how):
    store("a"), store("b", "7H 7S, end", ("Anne", "Cy"), day=1)
    merge_names("Anne", "Ann", games())
    SPOILT[how](names_file())
    result = referee("replay", "--standings")
    assert (result.exit_code, "names.toml" in result.stderr) == (2, True)


def test_an_emptied_agreement_is_not_taken_for_the_standard_rules_in_silence(play_script):
    agreement_file().touch()
    assert "agreement.toml is empty" in play_script("--no-ui").stderr


def test_a_merge_mends_an_emptied_file_and_writes_over_no_other():
    store("a"), store("b", "7H 7S, end", ("Anne", "Cy"), day=1)
    played, typed = games(), '[[merges]]\nname = "Bobby"\ninto = "Bob"\n'
    names_file().write_text(typed)
    with pytest.raises(UnusableInput, match=r"line 1.*did you mean 'merge'"):
        merge_names("Anne", "Ann", played)
    assert names_file().read_text() == typed
    names_file().write_text("")
    merge_names("Anne", "Ann", played)
    assert [each.name for each in Spellings.load().merge] == ["Anne"]


def test_damaged_addresses_are_set_aside_for_their_owner(home):
    stand_in_for("rtsp://ann:tulip@kitchen.invalid/live")
    streams_file().write_bytes(damaged := streams_file().read_bytes()[:-2])
    assert whole_address(stand_in_for(address := "rtsp://bob:rose@attic.invalid/live")) == address
    assert (home / "streams-damaged.json").read_bytes() == damaged


def test_a_file_is_on_the_disk_before_it_replaces_another(referee, monkeypatch):
    steps, sync, replace = [], os.fsync, Path.replace
    monkeypatch.setattr(os, "fsync", lambda handle: steps.append(os.fstat(handle).st_size) or sync(handle))
    monkeypatch.setattr(Path, "replace", lambda old, new: steps.append(new) or replace(old, new))
    referee("replay", "--keep-clips", 50_000)
    assert steps[:2] == [settings_file().stat().st_size, settings_file()]


def test_deleted_games_go_first_and_what_was_saved_stays(referee, play_script):
    kept, deleted = store("monday"), delete_game(store("friday", day=4))
    clips = [replay_of(kept, 100), replay_of(deleted, 1000), replay_of(deleted, 1000, "slap-0002.mp4")]
    saved = [replay_of(kept, 5, f"share-{what}-0123456789ab.mp4") for what in ("highlights", "slap-0001")]
    assert "1,000 MB of replays were cleared from the deleted game friday" in play_script("--no-ui").stderr
    assert [clip.exists() for clip in clips] == [True, False, True]
    assert "the deleted game friday, and the games monday and " in referee("replay", "--keep-clips", 0).stdout
    assert [clip.exists() for clip in clips + saved] == [False] * 3 + [True] * 2
