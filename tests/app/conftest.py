from contextlib import contextmanager

import pytest

from referee.app import Options, Resources, open_game
from tests.app.stand_ins import ScriptedCamera, scripted_survey
from tests.heard import Heard


@pytest.fixture
def resources():
    return Resources()


@pytest.fixture
def heard(resources):
    with resources.notices.heard_by(heard := Heard()):
        yield heard


@pytest.fixture
def watch(tmp_path, resources):
    """Opens a game on that pipeline, with a camera that gives those items. It keeps its `events`."""

    @contextmanager
    def opened(pipeline, *items, **options):
        options = Options(players=("Ann", "Bob"), game_dir=tmp_path / "game", mute=True, **options)
        resources.pipeline, resources.survey_camera = lambda *_: pipeline, scripted_survey
        with open_game(options, resources, source=ScriptedCamera(*items)) as loop:
            loop.events = []
            loop.announcer.listen(loop.events.append)
            yield loop

    return opened
