import random
from itertools import permutations

import pytest

from referee.rules.cards import DECK, JOKER
from referee.rules.patterns import Pattern, Top
from referee.rules_schema import own_combination
from referee.web.examples import examples, how_often, in_words
from tests.rules.any_play import any_combinations


def pattern(words, **more):
    return Pattern(tuple(words.split()), **more)


@pytest.mark.parametrize(
    "ours",
    [
        pattern("x x"),
        pattern("K Q", either_order=True),
        pattern("red face", either_order=True),
        pattern("any any", sum=13),
        pattern("x y", sum=8),
        pattern("JOKER any", either_order=True),
    ],
    ids=str,
)
def test_the_odds_are_those_of_every_pair_of_cards(ours):
    piles = list(permutations((*DECK, JOKER), 2))
    assert examples((ours,), 1, 1).chance == pytest.approx(
        sum(ours(Top(pile)) for pile in piles) / len(piles), rel=0.06
    )


def test_a_pile_that_fits_two_patterns_counts_once():
    ours = pattern("red"), pattern("x x"), pattern("face black")
    piles = list(permutations(DECK, 2))
    fitting = sum(any(each(Top(pile)) for each in ours) for pile in piles)
    assert examples(ours, 1, 0).chance == pytest.approx(fitting / len(piles), rel=0.06)


def test_the_odds_of_a_rare_one_follow_the_decks():
    assert examples((pattern("9 A A"),), 1, 0).chance == pytest.approx(4 * 4 * 3 / (52 * 51 * 50))
    assert examples((pattern("9 A A"),), 2, 0).chance == pytest.approx(8 * 8 * 7 / (104 * 103 * 102))
    assert how_often(examples((pattern("x x"),), 1, 0).chance, 2) == "About once in 17 flips."


def test_the_piles_that_are_shown_match_or_miss_as_they_are_said_to():
    for keys in any_combinations(random.Random(0), 25):
        ours = own_combination(keys)
        shown = examples(ours.patterns, 1, 2)
        assert shown.matches and all(ours.holds(Top(pile)) for pile in shown.matches), keys
        assert not any(ours.holds(Top(pile)) for pile in shown.misses)
        assert shown.misses or any(set(each.cards) <= {"any", "x", "y", "z"} for each in ours.patterns), keys


def test_a_pattern_is_put_in_words():
    assert in_words(pattern("9 A QS", either_order=True)) == (
        "A 9, then an ace, then the queen of spades, or the other way round."
    )
    assert in_words(pattern("x x y y")) == "A rank twice, then another rank twice."
    assert in_words(pattern("x red red red x")) == "A rank, then a red card 3 times, then the same rank again."
    assert in_words(pattern("2 8"), pattern("3 7")) == "A 2, then an 8; or a 3, then a 7."
