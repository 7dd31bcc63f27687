import random

import pytest

from referee.rules.game import objection
from referee.rules.history import History
from referee.rules.plays import End, Hover, Join, Pickup, TimeUp
from referee.rules.state import deal
from tests.rules.any_play import any_play, any_rules
from tests.rules.scene import NAMES, Scene


def test_a_challenge_is_counted_and_won_by_nobody_in_particular():
    table = Scene(players=0)
    assert table.play("KH") == ["flip KH", "challenge 3"]
    assert table.play("5C") == ["flip 5C", "chance 1 2"]
    assert table.play("JD") == ["flip JD", "challenge 1"]
    assert table.play("9C") == ["flip 9C", "chance 1 0", "challenge_won"]
    assert table.play("4D") == ["pile_taken", "flip 4D"]


def test_a_stopper_ends_the_challenge():
    assert Scene(players=0, stoppers=("10",)).play("QH 10C") == ["flip 10C", "chance 1 1", "challenge_stopped"]


def test_all_the_hands_of_a_scramble_get_one_verdict_and_nobody_pays():
    table = Scene(players=0, lockout=3)
    table.play("7H")
    assert table.slap("Ann", "Bob") == ["slap bad"]
    table.play("7S")
    assert table.slap("Ann", "Bob", too_close=("Ann", "Bob")) == ["slap good", "pile_taken"]


def test_a_hand_on_a_won_pile_may_be_the_winners():
    table = Scene(players=0, hover="penalty")
    table.play("JH")
    assert table.do(Hover("Ann")) == ["foul hover False"]
    table.play("4C")
    assert (table.do(Hover("Ann")), table.slap("Ann"), table.do(Pickup())) == ([], ["pile_taken"], [])


@pytest.mark.parametrize("end", [End(), TimeUp()])
def test_it_outlasts_the_deck_and_ends_with_no_winner(end):
    table = Scene(players=0, win="last-with-cards")
    table.play("2H 5C 9S " * 30)
    assert (table.state.over, table.state.pile.size) == (False, 90)
    table.do(end)
    assert (table.state.over, table.state.winners) == (True, ())


def test_nobody_needs_to_join():
    assert "no seats" in objection(Scene(players=0).state, Join("Ann"))


@pytest.mark.parametrize("seed", range(10))
def test_no_play_brings_a_name_or_a_count(seed):
    rng = random.Random(seed)
    game = History(deal((), any_rules(rng)), (any_play(rng, NAMES, float(t)) for t in range(250)))
    keys = {key for event in game.events() for key in event.as_json()}
    assert (game.state.players, keys & {"player", "by", "counts", "more_fingers"}) == ((), set())
