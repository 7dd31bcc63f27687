"""Forfeited piles, runs that stop at the ace, and slaps that a challenge makes void."""

import pytest

from referee.rules.combinations import combinations
from referee.rules.house import HouseRules
from referee.rules.plays import Foul, Hover, Leave, TakeOver
from tests.rules.scene import Scene, cards


def forfeiting(flips, players=3, **more):
    table = Scene(players, penalty_to="forfeit", **more)
    table.play(flips)
    return table


@pytest.mark.parametrize(
    ("flips", "slapper", "winner"),
    [("5H 8C", "Cy", "Bob"), ("5H 8C", "Bob", "Ann"), ("5H", "Ann", "Bob"), ("KH 8C 3D", "Bob", "Ann")],
)
def test_the_pile_goes_to_the_last_other_flipper_or_else_the_next_seat(flips, slapper, winner):
    table = forfeiting(flips)
    assert table.slap(slapper) == [f"slap {slapper} bad", f"pile_won {winner} slap {len(cards(flips))} {slapper}"]
    assert (table.state.turn, table.state.challenge) == (winner, None)


def test_the_first_hand_with_cards_forfeits_and_all_are_locked_out():
    table = forfeiting("5H 8C", holding=(20, 20, 0, 12), lockout="slap")
    said = table.slap("Cy", "Bob", "Dee")
    assert (said[3:5], said[-1]) == (["strike Cy 1 False", "pile_won Ann slap 2 Bob"], "lockout Dee")


@pytest.mark.parametrize("waived", ["pardoned", "unpaid"])
def test_a_waived_forfeit_leaves_the_pile(waived):
    table = forfeiting("5H 8C")
    table.slap("Bob", **{waived: ("Bob",)})
    assert table.state.pile.cards == cards("5H 8C")


@pytest.mark.parametrize("foul", [Foul("Bob"), Hover("Bob")])
def test_a_foul_forfeits_a_pile_if_there_is_one(foul):
    table = forfeiting("5H 8C", hover="penalty")
    assert table.do(foul)[-1] == "pile_won Ann slap 2 Bob"
    table.do(foul)
    assert table.state.counts == {"Ann": 19, "Bob": 16, "Cy": 17}


@pytest.mark.parametrize(("change", "winner"), [(Leave("Cy"), "Ann"), (TakeOver("Eli", "Cy"), "Eli")])
def test_a_flipper_who_has_gone_gets_no_pile(change, winner):
    table = forfeiting("5H 8C 3D", players=4)
    table.do(change)
    assert table.slap("Bob")[1].startswith(f"pile_won {winner}")


@pytest.mark.parametrize(
    ("ranks", "runs"),
    [("J Q K A", True), ("A 2 3 4", True), ("5 6 7 8", True), ("Q K A 2", False), ("K A 2 3", False)],
)
def test_without_wrapping_an_ace_is_high_or_low(ranks, runs):
    for pile in (cards(ranks), cards(ranks)[::-1]):
        assert bool(combinations(pile, HouseRules(slaps=("run",), run_wraps=False))) == runs


@pytest.mark.parametrize(
    ("flips", "said"),
    [
        ("AH 7C 7D", ["slap Bob ignored True"]),
        ("AH 7C 8D", ["slap Bob bad", "penalty Bob 1"]),
        ("AH 7C ?", ["slap Bob ignored", "unsure"]),
        ("JH JC", ["slap Bob ignored True"]),
    ],
)
def test_only_a_slap_that_would_have_been_good_is_ignored_in_a_challenge(flips, said):
    table = Scene(slaps_during_challenge="ignored")
    table.play(flips)
    assert table.slap("Bob") == said


def test_the_challenger_collects_a_pile_whose_last_chance_made_a_double():
    table = Scene(slaps_during_challenge="ignored")
    table.play("QH 7C 7D")
    assert table.slap("Bob", "Ann") == ["slap Bob ignored True", "pile_won Ann challenge 3"]
