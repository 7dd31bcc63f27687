"""Players who do only what the spoken words tell them. `python -m benchmarks.coach` plays many more such games."""

from dataclasses import replace

import pytest

from benchmarks.coach import CoachedGame, any_rules
from benchmarks.coach_claims import false_sentences
from datasets.plays.beginners import Beginners, Manners
from datasets.rng import Rng
from referee.rules.house import PRESETS, HouseRules
from referee.rules_schema import house_rules


@pytest.mark.parametrize(("preset", "players"), [("simple", 2), ("kids", 2), ("slapjack", 3)])
def test_they_finish_a_legal_game_on_true_instructions(preset, players):
    outcome = CoachedGame(Rng(preset), PRESETS[preset], players, Manners()).play(2000)
    assert (outcome.faults, outcome.counts["finished"]) == ([], 1)


@pytest.mark.parametrize("number", [1, 3, 5, 7, 8, 10])
@pytest.mark.parametrize(("eager", "named"), [(0, True), (0.6, True), (0, False)])
def test_the_instructions_are_true_under_any_house_rules(number, eager, named):
    rng, manners = Rng(f"{number} {eager} {named}"), replace(Manners(), eager=eager, rash=0.15, hovering=0.1)
    outcome = CoachedGame(rng, any_rules(rng, number), 3, manners, named=named).play(40)
    assert outcome.faults == []
    assert outcome.counts["sentences"] > outcome.counts["flips"] > 10


@pytest.mark.parametrize(
    ("keys", "sentence"),
    [
        ({"penalty_to": "forfeit", "hover": "penalty", "lockout": 2}, "That costs you the pile."),
        (
            {"slaps_during_challenge": "ignored", "slaps": ["flush"], "flush_length": 2},
            "during a challenge. Nobody pays",
        ),
        ({"slaps": [], "combination": [{"name": "Mixed", "cards": ["red black", "7"]}]}, "one of your own"),
        ({"decks": 3, "jokers": 6, "run_length": 2, "run_wraps": False}, "Put three decks together. Play with six"),
    ],
)
@pytest.mark.parametrize("named", [True, False])
def test_they_are_true_under_each_familys_rule(keys, sentence, named):
    manners = replace(Manners(), rash=0.6, hovering=0.3)
    outcome = CoachedGame(Rng(sentence), house_rules(keys), 3, manners, named=named).play(50)
    assert outcome.faults == []
    assert sentence in " ".join(outcome.said)


@pytest.mark.parametrize(
    "text",
    ["Bob, flip a card.", "Ann, take the pile.", "Quick, slap the pile!", "Ann, you have two chances.", "Hi."],
)
def test_the_check_finds_a_false_instruction(text):
    table = Beginners(Rng("check"), ("Ann", "Bob"), HouseRules(), Manners())
    assert (len([*false_sentences(text, table)]), [*false_sentences("Ann, flip a card.", table)]) == (1, [])
