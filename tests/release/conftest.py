import pytest

from tests.release.released import copy_of_stored


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    monkeypatch.chdir(copy_of_stored(tmp_path))
    monkeypatch.setenv("REFEREE_HOME", str(tmp_path / "stored/home"))
