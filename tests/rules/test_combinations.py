import random
from itertools import product

import pytest

from referee.rules.cards import DECK, JOKER, SUITS, UNREAD, Card
from referee.rules.combinations import combinations, possible_combinations
from referee.rules.house import COMBINATIONS, HouseRules
from tests.rules.scene import cards

EXAMPLES = {
    "double": (["7H 7S"], ["7H", "7H 8H", "JOKER JOKER", "? ?"]),
    "sandwich": (["7H 4C 7S", "7H JOKER 7S", "7H ? 7S"], ["7H 7S", "JOKER 4C JOKER"]),
    "tens": (["3H 7S", "AH 9S", "5H 5S"], ["10H 10S", "3H KD 7S", "JOKER 10S", "4H 7S"]),
    "marriage": (["KH QS", "QH KS"], ["KH KS", "KH 2S QS"]),
    "top-bottom": (["7H 7S", "7H 2C 3C 4C 7S"], ["7H", "2C 7H 7S", "JOKER 2C JOKER"]),
    "run": (
        ["2H 3S 4C 5D", "5H 4S 3C 2D", "QH KS AC 2D", "2H AS KC QD"],
        ["2H 3S 4C", "2H 3S 4C 3D", "2H JOKER 4C 5D"],
    ),
    "joker": (["JOKER"], ["JOKER 7H", "?"]),
    "flush": (["2H 9H KH"], ["2H 9H", "2H 9D KH", "2H JOKER KH", "2 9 K"]),
    "hoagie": (["7H 2C JOKER 7S"], ["7H 2C 7S"]),
    "six-nine": (["6H 9S", "9H 6S"], ["6H 6S", "6H 2C 9S"]),
    "divorce": (["KH 2S QS", "QH JOKER KS"], ["KH QS", "KH 2S KS"]),
    "jack": (["JH"], ["JH 2C", "JOKER"]),
}


@pytest.mark.parametrize("name", COMBINATIONS)
def test_each_combination(name):
    rules, (making, not_making) = HouseRules(slaps=(name,)), EXAMPLES[name]
    assert [pile for pile in making + not_making if combinations(cards(pile), rules)] == making


@pytest.mark.parametrize(("between", "piles"), [("none", 0), ("face", 1), ("any", 3)])
def test_tens_with_a_card_between(between, piles):
    rules = HouseRules(slaps=("tens",), tens_between=between)
    made = [bool(combinations(cards(pile), rules)) for pile in ("3H KD 7S", "3H AD 7S", "3H JOKER 7S")]
    assert made == [True] * piles + [False] * (3 - piles)


def test_lengths_are_the_tables_choice():
    rules = HouseRules(slaps=("run", "flush"), run_length=3, flush_length=2)
    assert combinations(cards("KS AH 2H"), rules) == ("run", "flush")


def test_all_that_hold_are_listed_in_order():
    rules = HouseRules(slaps=("top-bottom", "tens", "double"))
    assert combinations(cards("5H 5S"), rules) == ("double", "tens", "top-bottom")


def test_possible_means_that_some_reading_makes_it():
    rng, rules = random.Random(1), HouseRules(slaps=COMBINATIONS, jokers=1, tens_between="face", run_length=3)
    for _ in range(150):
        pile = rng.choices((*DECK, JOKER), k=rng.randint(1, 5))
        blurred, covered = rng.randrange(len(pile)), rng.randrange(len(pile))
        readings = [[card] for card in pile]
        if pile[blurred] != JOKER:
            pile[blurred] = Card(pile[blurred].rank, None)
            readings[blurred] = [Card(pile[blurred].rank, suit) for suit in SUITS]
        pile[covered], readings[covered] = UNREAD, [*DECK, JOKER]
        made = [set(combinations(reading, rules)) for reading in product(*readings)]
        assert set(possible_combinations(pile, rules)) == set.union(*made)
        assert set(combinations(pile, rules)) <= set.intersection(*made)
