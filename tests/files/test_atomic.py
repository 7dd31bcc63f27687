from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest

from referee.errors import UnusableInput
from referee.files.atomic import RESERVED, replacing, save_bytes
from referee.rules.house import HouseRules
from referee.rulesfile import save_rules_as
from referee.sight.decks import deck_file
from referee.voice.names import name_file


def test_the_old_file_stands_until_the_new_one_is_whole(tmp_path):
    path = tmp_path / "new folder" / "table.toml"
    save_bytes(path, b"old")
    with replacing(path) as draft:
        draft.write_bytes(b"new")
        assert path.read_bytes() == b"old"
    assert (path.read_bytes(), list(path.parent.iterdir())) == (b"new", [path])


def test_a_failure_leaves_the_old_file_and_no_draft(tmp_path):
    save_bytes(path := tmp_path / "table.toml", b"old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as draft:
        draft.write_bytes(b"ne")
        raise KeyboardInterrupt
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])


def test_two_writers_at_once_do_not_mix(tmp_path):
    path = tmp_path / "table.toml"
    with replacing(path) as first:
        first.write_bytes(b"first")
        save_bytes(path, b"second")
    assert path.read_bytes() == b"first"


def test_a_file_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(UnusableInput, match="can't write"):
        save_bytes(tmp_path, b"a folder is in the way")
    assert tmp_path.is_dir()


@pytest.mark.parametrize(("refusals", "left"), [(3, b"new"), (99, b"old")])
def test_windows_is_given_a_moment_to_let_go_of_an_open_file(tmp_path, monkeypatch, refusals, left):
    save_bytes(path := tmp_path / "clip.mp4", b"old")
    replace, waits = Path.replace, []

    def unless_open(old, new):
        if len(waits) < refusals:
            raise PermissionError(13, "Access is denied")
        replace(old, new)

    monkeypatch.setattr("referee.files.atomic.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr("referee.files.atomic.time", SimpleNamespace(sleep=waits.append))
    monkeypatch.setattr(Path, "replace", unless_open)
    with pytest.raises(UnusableInput, match="Access is denied") if left == b"old" else nullcontext():
        save_bytes(path, b"new")
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (left, [path])


@pytest.mark.parametrize("name", ["con.csv", "NUL", "aux .tar.json", "com1/table.toml"])
def test_a_name_that_windows_reserves_is_refused_there(tmp_path, monkeypatch, name):
    monkeypatch.setattr("referee.files.atomic.sys", SimpleNamespace(platform="win32"))
    with pytest.raises(UnusableInput, match="keeps that name for a device"):
        save_bytes(tmp_path / name, b"")
    save_bytes(tmp_path / "connie.csv", b"")
    assert [path.name for path in tmp_path.iterdir()] == ["connie.csv"]


@pytest.mark.parametrize("name", ["Con", "nul.txt", 'a:b*"c"?', "dot.", "..\\up"])
def test_whatever_a_table_calls_a_player_a_deck_or_its_rules_windows_can_store_it(home, name):
    save_rules_as(name, HouseRules())
    for file in (deck_file(name), name_file(name), *home.glob("rules/*")):
        assert not RESERVED.fullmatch(file.name) and not set(file.name) & set('<>:"\\|?*') and file.name[-1] not in ". "
