import json
import random
from contextlib import closing

import pytest

from referee.game.archive import begin_record
from referee.game.past import past_game
from referee.rules.history import History
from referee.rules.state import deal, in_the_race
from referee.rules_schema import house_rules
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
    assert state.rules.slap_owed or not (state.owed_to and state.pile.combos)
    if not state.over and any(in_the_race(player, state.rules) for player in state.players):
        assert any(map(state.may_slap, state.players)), "a lockout never holds everybody"


@pytest.mark.parametrize("seed", range(60))
def test_no_card_is_lost_or_made_and_play_is_never_stuck(seed):
    for step in any_game(seed).steps:
        check(step.after)
        assert all(json.loads(json.dumps(event.as_json()))["type"] == event.type for event in step.events)


@pytest.mark.parametrize("seed", range(20))
def test_undo_is_exact(seed):
    history = any_game(seed)
    plays = [step.play for step in history.steps]
    states = [history.before(place) for place in range(len(plays))]
    while history.steps:
        assert (history.undo(), history.state) == (plays.pop(), states.pop())
        if len(plays) % 40 == 0:
            afresh = History(history.dealt, plays)
            assert (history.state, list(history.events())) == (afresh.state, list(afresh.events()))
    assert history.state == history.dealt


@pytest.mark.parametrize("seed", range(20))
def test_a_stored_game_folds_to_the_same_events(tmp_path, seed):
    history = any_game(seed)
    with closing(begin_record(tmp_path, history.dealt.names, history.dealt.rules)[1]) as record:
        record.append(*(step.play for step in history.steps))
    stored = past_game(tmp_path)
    assert (stored.dealt, stored.state) == (history.dealt, history.state)
    assert [event for each in stored.rulings for event in each.events] == list(history.events())


def test_any_rules_come_back_from_their_keys():
    rng = random.Random(0)
    for rules in (any_rules(rng) for _ in range(200)):
        assert house_rules(json.loads(json.dumps(rules.as_keys()))) == rules
