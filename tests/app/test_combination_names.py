import numpy as np
import pytest

from referee.rules_schema import house_rules
from referee.voice import combination_names, names
from referee.voice.call import OwnCombo
from referee.voice.combination_names import CombinationNames, learn_combinations, unlearnt
from tests.voice.test_names import hub, sound  # noqa: F401

pytestmark = pytest.mark.usefixtures("hub")
RULES = house_rules({"combination": [{"name": name, "cards": "9 A A"} for name in ("Emergency", "緊急")]})


@pytest.fixture(autouse=True)
def learner(monkeypatch):
    monkeypatch.setattr(combination_names, "COMBINATION_NAMES", learner := CombinationNames())
    return learner


def test_a_game_downloads_no_voice_and_says_what_it_will_call_instead(home, heard):
    learn_combinations(RULES, heard, wait=True)
    assert "“House special!” for Emergency" in heard.text
    assert np.array_equal(sound(OwnCombo("Emergency")), sound("House special!"))
    assert list(home.iterdir()) == []


def test_with_the_voice_at_hand_a_game_learns_the_names_that_it_can_say(monkeypatch, heard):
    monkeypatch.setattr(names, "speak_apart", lambda ours, _: names.speak_our_names(ours))
    names.download_voice()
    learn_combinations(RULES, heard, aloud=False, wait=True)
    assert unlearnt(RULES) == ["Emergency", "緊急"]
    learn_combinations(RULES, heard, wait=True)
    assert unlearnt(RULES) == ["緊急"]


def test_a_voice_that_cannot_be_loaded_is_said_and_can_be_tried_again(learner):
    learner.learn(RULES, download=True).result()
    assert ("could not be loaded" in learner.progress.text, learner.progress.done) == (True, None)
    assert learner.wanted(RULES) == ["Emergency"]
