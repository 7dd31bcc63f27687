import pytest


@pytest.fixture(autouse=True)
def no_rendered_names(monkeypatch, tmp_path):
    """Keeps the names that were rendered on this computer out of the tests."""
    monkeypatch.setattr("referee.voice.names.voice_folder", lambda: tmp_path / "voice")
