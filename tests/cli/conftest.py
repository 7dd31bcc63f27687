import pytest
from click.testing import CliRunner

from referee.app import Resources
from referee.cli import main
from tests.app.stand_ins import GAME, ScriptedPipeline, scripted_survey, write_video


@pytest.fixture
def referee():
    return lambda *arguments, **more: CliRunner().invoke(
        main, list(map(str, arguments)), catch_exceptions=False, **more
    )


@pytest.fixture(scope="session")
def blank_video(tmp_path_factory):
    return write_video(tmp_path_factory.mktemp("vidéo s") / "a game.mp4")


@pytest.fixture
def script(monkeypatch):
    """What the pipeline will report, in place of what the models see."""
    script = dict(GAME)
    monkeypatch.setattr(Resources, "pipeline", lambda *_: ScriptedPipeline(script))
    for survey in ("survey_film", "survey_camera"):
        monkeypatch.setattr(Resources, survey, staticmethod(scripted_survey))
    return script


@pytest.fixture
def play_script(referee, blank_video, script):
    return lambda *flags: referee("play", "--source", blank_video, "--players", "Ann,Bob", "--fast", "--mute", *flags)
