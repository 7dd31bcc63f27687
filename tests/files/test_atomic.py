from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest

from referee.errors import UnusableInput
from referee.files.atomic import replacing, save_bytes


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
