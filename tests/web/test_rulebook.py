from dataclasses import replace

import pytest

from referee.rules.cards import parse_card
from referee.rules.combinations import combinations
from referee.rules.house import COMBINATIONS, KEYS, HouseRules
from referee.rules_schema import house_rules
from referee.web.rulebook import rulebook

EVERY_SLAP = HouseRules(slaps=COMBINATIONS, jokers=2)


@pytest.mark.parametrize(
    "tuned",
    [
        {},
        {"tens_between": "face", "run_length": 3},
        {"tens_between": "any", "flush_length": 9},
        {"run_wraps": False, "run_length": 13},
    ],
)
def test_every_example_is_what_the_rules_would_call(tuned):
    rules = replace(EVERY_SLAP, **tuned)
    for shown in rulebook(rules)["combinations"]:
        assert shown["name"] in combinations(list(map(parse_card, shown["cards"])), rules)


def test_every_rule_has_a_switch_whose_choices_are_all_allowed():
    switches = rulebook(EVERY_SLAP)["switches"]
    assert {switch["key"] for switch in switches} | {"slaps", "chances", "stoppers", "combination"} == set(KEYS)
    for switch in switches:
        for value, _ in switch["choices"]:
            assert getattr(house_rules({switch["key"]: value}), switch["key"]) == value
