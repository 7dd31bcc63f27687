import json
import random

import pytest

from referee.rules.history import History
from referee.rules.state import deal
from tests.rules.any_play import any_play, any_rules
from tests.rules.scene import NAMES


def any_game(seed):
    rng = random.Random(seed)
    history = History(deal(NAMES[: rng.randint(2, 8)], any_rules(rng)))
    while len(history.steps) < 250 and not history.state.over:
        history.play(any_play(rng, history.state.names, float(len(history.steps))))
    return history


def check(state):
    counts = state.counts
    assert sum(counts.values()) + state.pile.size == state.rules.deck_size
    assert min(counts.values()) >= 0
    assert counts[state.turn] or state.owed_to == state.turn, "somebody can always play on"
    assert state.challenge is None or (state.challenge.by != state.turn and state.challenge.left > 0)
    assert not (state.challenge and state.owed_to)


@pytest.mark.parametrize("seed", range(60))
def test_no_card_is_lost_or_made_and_play_is_never_stuck(seed):
    for step in any_game(seed).steps:
        check(step.after)
        assert all(json.loads(json.dumps(event.as_json()))["type"] == event.type for event in step.events)


@pytest.mark.parametrize("seed", range(10))
def test_undo_is_exact(seed):
    history = any_game(seed)
    plays = [step.play for step in history.steps]
    while history.steps:
        assert history.undo() == plays.pop()
        if len(plays) % 40 == 0:
            afresh = History(history.dealt, plays)
            assert (history.state, list(history.events())) == (afresh.state, list(afresh.events()))
    assert history.state == history.dealt
