import pytest

from referee.files.folders import HOME_VARIABLE


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test sees or touches the user's own calibration and games."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv(HOME_VARIABLE, str(folder))
    return folder


@pytest.fixture(autouse=True)
def no_desktop(monkeypatch):
    """No test opens the user's own browser."""
    monkeypatch.setattr("referee.cli._browser.has_desktop", lambda: False)
