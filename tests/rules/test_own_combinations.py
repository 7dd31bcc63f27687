import random
from itertools import product

import pytest

from referee.rules.cards import DECK, JOKER, UNREAD
from referee.rules.combinations import combinations, possible_combinations
from referee.rules_schema import house_rules
from tests.rules.any_play import any_combinations
from tests.rules.scene import Scene, cards


def only(words, **more):
    return house_rules({"slaps": [], "jokers": 2, "combination": [{"name": "Ours", "cards": words, **more}]})


@pytest.mark.parametrize(
    ("words", "more", "making", "not_making"),
    [
        ("9 A A", {}, "9H AS AD, 2C 9H AS AD", "AS AD, AS AD 9H, 9H AS AD 2C, 9H JOKER AD"),
        ("9 A A", {"either_order": True}, "9H AS AD, AS AD 9H", "AS 9H AD"),
        ("QS", {}, "QS, 2C QS", "QH, Q, JOKER"),
        ("face any face", {}, "JH 2C KS, QH JOKER QS, JH ? KS", "AH 2C KS, JOKER 2C KS, JH KS"),
        ("red black", {}, "2H 9S, KD KC", "2S 9H, 2H 9D, JOKER 9S, 2H JOKER, 2 9S"),
        ("x x y y", {}, "2H 2S 9C 9D", "2H 2S 2C 2D, 2H 9S 2C 9D, JOKER JOKER 9C 9D"),
        ("x y z", {}, "2H 3S 9C", "2H 3S 2C, 2H JOKER 9C"),
        ("x 7 x", {}, "2H 7S 2C, 7H 7S 7C", "2H 7S 3C"),
        ("JOKER any", {}, "JOKER 2C, JOKER JOKER", "2C JOKER"),
        ("any any", {"sum": 13}, "6H 7S, AH QS", "KH, KH JOKER, KH AS, 6H ?"),
        ("any any any", {"sum": 36}, "JH QS KD", "JH QS QD"),
        ("x x red", {"sum": 15, "either_order": True}, "7H 7S AD, 5D 5S 5C", "7H 7S AC, 7H 6S 2D"),
    ],
)
def test_each_word(words, more, making, not_making):
    piles = f"{making}, {not_making}".split(", ")
    assert [pile for pile in piles if combinations(cards(pile), only(words, **more))] == making.split(", ")


def test_they_are_logged_after_the_built_in_ones_in_the_files_order():
    own = [{"name": "Zebra", "cards": "black red"}, {"name": "Emergency", "cards": "9 A A"}]
    table = Scene(chances={}, combination=house_rules({"combination": own}).combination)
    assert table.play("9H AS AD")[1] == "slappable double Zebra Emergency Zebra"  # the last is `own`


def test_one_wins_the_pile_like_any_other_and_obeys_the_rule_on_challenges():
    own = only("4 2").combination
    table = Scene(combination=own)
    table.play("KH 4C 2S")
    assert table.slap("Bob", "Ann") == ["slap Bob good Ours", "slap Ann late Ours", "pile_won Bob slap 3"]
    table = Scene(combination=own, slaps_during_challenge=False)
    table.play("KH 4C 2S")
    assert table.slap("Bob")[0] == "slap Bob bad"


@pytest.mark.parametrize(("pile", "verdict"), [("? 4C 2S", "ignored"), ("Q 4C 2S", "ignored"), ("QH 4C 2S", "bad")])
def test_no_slap_is_bad_while_an_unread_card_or_suit_could_make_one(pile, verdict):
    table = Scene(slaps=(), chances={}, combination=only("QS any 2").combination)
    table.play(pile)
    assert table.slap("Bob")[0] == f"slap Bob {verdict}"


def test_possible_means_that_some_reading_makes_it():
    rng, possible = random.Random(2), 0
    for _ in range(150):
        rules = house_rules({"slaps": [], "jokers": 2, "decks": 2, "combination": any_combinations(rng, 6)})
        pile = [[card] for card in rng.choices((*DECK, JOKER), k=3)]
        pile[rng.randrange(3)] = [*DECK, JOKER]
        made = [set(combinations(reading, rules)) for reading in product(*pile)]
        seen = [readings[0] if len(readings) == 1 else UNREAD for readings in pile]
        assert set(possible_combinations(seen, rules)) == set.union(*made)
        assert set(combinations(seen, rules)) <= set.intersection(*made)
        possible += len(set.union(*made))
    assert possible > 100
