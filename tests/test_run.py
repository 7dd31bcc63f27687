"""The bootstrap, with the commands that it starts written down instead of run."""

import pytest

import run


@pytest.fixture
def commands(tmp_path, monkeypatch):
    started = []

    def call(command, **_):
        started.append(f"{command[2]} {command[-1]}" if command[2] == "pip" else command[2])
        run.PYTHON.touch()
        return 0

    (tmp_path / "pyproject.toml").write_text("one")
    for name, path in {"ROOT": tmp_path, "PYTHON": tmp_path / "python", "INSTALLED": tmp_path / "installed"}.items():
        monkeypatch.setattr(run, name, path)
    monkeypatch.setattr(run.subprocess, "call", call)
    monkeypatch.setattr(run, "run", lambda arguments, cwd=None: started.append(" ".join(arguments)))
    return started


def test_it_installs_only_what_is_missing_or_out_of_date(commands, tmp_path):
    for arguments in (["demo"], ["play", "--fast"], ["test", "-q"], ["demo"]):
        run.main(arguments)
    (tmp_path / "pyproject.toml").write_text("two")
    run.main(["demo"])
    assert commands == [
        *("venv", "pip .", "referee demo", "referee play --fast"),
        *("pip .[test]", "pytest -q", "referee demo", "pip .", "referee demo"),
    ]


def test_a_failed_install_is_tried_again(commands, monkeypatch):
    monkeypatch.setattr(run.subprocess, "call", lambda command, **_: command[2] == "pip")
    with pytest.raises(SystemExit, match="install failed"):
        run.main(["demo"])
    assert not run.INSTALLED.exists()
