"""Players who do only what the spoken words tell them. `python -m benchmarks.coach` plays many more such games."""

from dataclasses import replace

import pytest

from benchmarks.coach import CoachedGame, any_rules
from benchmarks.coach_claims import false_sentences
from datasets.plays.beginners import Beginners, Manners
from datasets.rng import Rng
from referee.rules.house import PRESETS, HouseRules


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
    "text",
    ["Bob, flip a card.", "Ann, take the pile.", "Quick, slap the pile!", "Ann, you have two chances.", "Hi."],
)
def test_the_check_finds_a_false_instruction(text):
    table = Beginners(Rng("check"), ("Ann", "Bob"), HouseRules(), Manners())
    assert (len([*false_sentences(text, table)]), [*false_sentences("Ann, flip a card.", table)]) == (1, [])
