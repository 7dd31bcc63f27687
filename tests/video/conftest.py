from functools import partial

import pytest

from referee.video import watchdog
from tests.video.footage import NEVER


@pytest.fixture
def quick(monkeypatch):
    """Quick to reconnect. Each test shortens only the wait that it is about, so a busy machine trips no other."""
    timeouts = partial(watchdog.Timeouts, retry=0.01, tick=0.01, silent=NEVER, frozen=NEVER, asleep=1000)
    monkeypatch.setattr(watchdog, "Timeouts", timeouts)
    return lambda **waits: monkeypatch.setattr(watchdog, "Timeouts", partial(timeouts, **waits))
