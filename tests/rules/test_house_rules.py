"""A scene for each ruling of the keys from `decks` on."""

import pytest

from referee.rules.combinations import combinations
from referee.rules.events import Penalty
from referee.rules.house import HouseRules
from referee.rules.plays import Doubt, End, Foul, Leave, Pickup
from tests.rules.scene import Scene, cards, hands

LAST = {"win": "last-with-cards"}


def test_two_decks_are_dealt_and_a_card_may_meet_its_twin():
    table = Scene(3, decks=2, jokers=2)
    assert list(table.state.counts.values()) == [36, 35, 35]
    assert table.play("7H 7H") == ["flip 7H Bob", "slappable double top-bottom"]


def test_with_two_decks_the_winner_needs_both():
    table = Scene(decks=2)
    table.play("JH 2C")
    assert table.do(Pickup()) == ["pile_won Ann challenge 2"]
    table = Scene(holding=(103, 1), decks=2)
    table.play("JH 2C")
    assert table.do(Pickup())[-1] == "game_over Ann all_cards"


def test_the_last_with_cards_wins_with_the_pile_still_on_the_table():
    assert Scene(holding=(51, 1), **LAST).play("2C 5H") == ["flip 5H Bob", "game_over Ann all_cards"]
    assert Scene(holding=(51, 1)).play("2C 5H") == ["flip 5H Bob", "out Bob"]


def test_the_last_with_cards_waits_while_the_pile_can_be_slapped():
    table = Scene(holding=(51, 1), **LAST)
    assert table.play("2C 2H")[-1] == "out Bob"
    assert table.slap("Bob") == ["slap Bob good", "pile_won Bob slap 2", "back_in Bob"]
    assert table.play("9C 4D 7S") == ["flip 7S Bob", "game_over Ann all_cards"]


def test_the_last_with_cards_wins_by_covering_a_combination():
    table = Scene(holding=(51, 1), **LAST)
    table.play("2C 2H")
    assert table.play("5S") == ["flip 5S Ann", "game_over Ann all_cards"]


def test_a_last_card_that_wins_its_challenge_keeps_its_player_in():
    table = Scene(holding=(51, 1), **LAST)
    assert table.play("2C JH") == ["flip JH Bob", "challenge Ann Bob 1"]
    assert table.play("5S")[-1] == "challenge_won Bob"
    assert table.do(Pickup()) == ["pile_won Bob challenge 3"]


def test_the_last_with_cards_wins_as_their_challenge_does():
    assert Scene(holding=(51, 1), **LAST).play("KH 5S")[-2:] == ["challenge_won Ann", "game_over Ann all_cards"]


def test_a_penalty_or_a_leaver_can_leave_one_player_with_cards():
    table = Scene(holding=(51, 1), **LAST)
    table.play("2C")
    assert table.slap("Bob")[-1] == "game_over Ann all_cards"
    assert Scene(holding=(30, 22, 0), **LAST).do(Leave("Bob"))[-1] == "game_over Ann all_cards"


def test_by_estimates_the_last_with_cards_is_a_question():
    table = Scene(holding=(51, 1), **LAST)
    table.do(Doubt("the counts", 0))
    assert "unsure won Ann" in table.play("2C 5H")
    assert table.play("9S") == ["flip 9S Ann"]
    assert table.do(End()) == ["game_over Ann all_cards"]


def test_a_card_out_of_turn_is_burnt_and_makes_no_combination():
    table = Scene(3, out_of_turn="burn")
    table.play("7H")
    assert table.play("7S", by="Cy") == ["foul Cy out_of_turn False 7S", "penalty Cy 1"]
    assert table.play("7D") == ["flip 7D Bob", "slappable double top-bottom"]
    assert table.slap("Ann")[-1] == "pile_won Ann slap 3"


@pytest.mark.parametrize("hasty", ["Ann", "Cy"])
def test_a_burnt_card_leaves_the_chances_and_the_combination_as_they_were(hasty):
    table = Scene(3, out_of_turn="burn")
    table.play("KH 4C 4D")
    table.play("AS", by=hasty)
    assert table.state.pile.combos == ("double",)
    assert table.play("9C") == ["flip 9C Bob", "chance Bob 3 0", "challenge_won Ann"]


def test_a_wrong_lead_is_burnt_under_the_next_pile():
    table = Scene(out_of_turn="burn")
    table.play("JH 2C")
    assert table.play("5S", by="Bob") == ["pile_won Ann challenge 2", "foul Bob out_of_turn False 5S", "penalty Bob 1"]
    assert (table.state.turn, table.state.pile.cards, table.state.pile.size) == ("Ann", (), 1)


def test_a_lockout_lasts_so_many_flips():
    table = Scene(3, lockout=2)
    table.play("7H")
    assert table.slap("Cy") == ["slap Cy bad", "penalty Cy 1", "lockout Cy 2"]
    assert table.slap("Cy") == ["slap Cy ignored"]
    for card in ("7S", "7D"):
        table.play(card)
        assert table.slap("Cy") == ["slap Cy ignored"]
    assert table.play("7C")[-1] == "freed Cy"
    assert table.slap("Cy")[0] == "slap Cy good"


def test_a_locked_hand_underneath_leaves_the_pile_to_the_next_and_stays_locked():
    table = Scene(3, lockout=5)
    table.play("7H")
    table.slap("Cy")
    table.play("7S")
    assert table.slap("Cy", "Bob") == ["slap Cy ignored", "slap Bob good", "pile_won Bob slap 3"]
    table.play("2H 2S")
    assert table.slap("Cy") == ["slap Cy ignored"]


def test_a_lockout_can_last_until_somebody_elses_good_slap():
    table = Scene(3, lockout="slap")
    table.play("7H")
    assert table.slap("Cy")[-1] == "lockout Cy"
    table.play("JS 2D")
    assert table.do(Pickup()) == ["pile_won Bob challenge 4"]
    table.play("4H 4S")
    assert table.slap("Cy", "Ann") == ["slap Cy ignored", "slap Ann good", "pile_won Ann slap 2", "freed Cy"]


@pytest.mark.parametrize("lockout", [9, "slap"])
def test_when_everybody_is_locked_out_everybody_is_freed(lockout):
    table = Scene(lockout=lockout)
    table.play("7H")
    table.slap("Ann")
    assert table.slap("Bob") == ["slap Bob bad", "penalty Bob 1", "freed Ann"]
    assert table.slap("Ann", "Bob") == ["slap Ann bad", "slap Bob bad", "penalty Ann 1", "penalty Bob 1"]
    table.play("7S")
    assert table.slap("Bob")[0] == "slap Bob good"


def test_a_player_who_may_not_slap_keeps_nobody_locked_out():
    table = Scene(holding=(26, 26, 0), lockout="slap", slap_in=False)
    table.play("7H")
    table.slap("Ann")
    assert table.slap("Bob")[-1] == "freed Ann"


def test_a_locked_player_still_collects_a_won_pile():
    table = Scene(lockout=9)
    table.play("JH")
    table.slap("Ann")
    table.play("2C")
    assert table.slap("Ann") == ["pile_won Ann challenge 3"]


def test_a_stopper_ends_the_challenge_and_the_next_player_flips():
    table = Scene(3, stoppers=("10",))
    assert table.play("KH 10C") == ["flip 10C Bob", "chance Bob 1 2", "challenge_stopped Bob"]
    assert table.play("2S") == ["flip 2S Cy"]
    assert table.state.pile.size == 3


def test_a_stopper_works_as_the_last_chance_and_can_be_slapped():
    table = Scene(stoppers=("10",))
    assert table.play("10H JH 10C")[1:] == ["slappable sandwich top-bottom", "chance Ann 1 0", "challenge_stopped Ann"]
    assert (table.state.owed_to, table.state.turn) == (None, "Bob")


def test_a_stopper_that_is_not_paid_is_a_card_like_any_other():
    table = Scene(stoppers=("10",))
    assert table.play("10H") == ["flip 10H Ann"]
    table.play("KS")
    assert table.play("10C", by="Bob") == ["flip 10C Bob", "slappable sandwich top-bottom"]
    assert table.state.challenge.left == 3


def test_a_stopper_does_not_open_a_paid_pile_to_slaps_again():
    table = Scene(stoppers=("10",), slaps_during_challenge=False)
    assert table.play("KH 10C 10S") == ["flip 10S Ann"]


@pytest.mark.parametrize(
    ("holding", "paid"),
    [
        ((14, 13, 13, 12), {"Cy": 2, "Dee": 2, "Ann": 2}),
        ((20, 20, 0, 12), {"Dee": 2, "Ann": 2}),
        ((20, 3, 17, 12), {"Cy": 2, "Dee": 1}),
    ],
)
def test_a_penalty_goes_to_each_player_with_cards_clockwise_while_they_last(holding, paid):
    table = Scene(holding=holding, penalty=2, penalty_to="each")
    table.play("7H")
    before = table.state.counts
    penalty = table.history.play(hands("Bob"))[1]
    assert (penalty, list(penalty.to)) == (Penalty("Bob", sum(paid.values()), paid), list(paid))
    moved = {name: now - before[name] for name, now in table.state.counts.items() if now != before[name]}
    assert (moved, table.state.pile.size) == (paid | {"Bob": -penalty.cards}, 1)
    assert table.state.turn == ("Bob" if table.state.counts["Bob"] else "Cy")


def test_with_nobody_to_pay_a_bad_slap_is_free_and_with_no_cards_it_is_a_strike():
    table = Scene(holding=(52, 0), penalty_to="each")
    table.play("7H")
    assert table.slap("Ann", "Bob") == ["slap Ann bad", "slap Bob bad", "strike Bob 1 False"]


def test_a_foul_costs_what_a_bad_slap_does():
    table = Scene(3, penalty_to="each", lockout=1)
    assert table.do(Foul("Cy"))[-1] == "lockout Cy 1"
    assert list(table.state.counts.values()) == [19, 18, 15]


@pytest.mark.parametrize(
    ("pile", "made"),
    [
        ("7H JOKER", ("double",)),
        ("JOKER 7H", ("double",)),
        ("JOKER JOKER", ("double",)),
        ("7H 4C JOKER", ("double", "sandwich")),
        ("JOKER 4C 7H", ("sandwich",)),
        ("JOKER 2C 4C 7H", ()),
        ("2H JOKER 4C 5D", ("sandwich",)),
        ("JOKER", ()),
    ],
)
def test_a_wild_joker_is_any_rank_only_in_a_double_or_a_sandwich(pile, made):
    slaps = ("double", "sandwich", "tens", "marriage", "top-bottom", "run", "hoagie")
    assert combinations(cards(pile), HouseRules(slaps=slaps, jokers=2, joker_wild=True)) == made
    assert combinations(cards(pile), HouseRules(slaps=slaps, jokers=2)) == ()


def test_a_joker_can_challenge():
    table = Scene(jokers=1, chances={"K": 3, "JOKER": 5})
    assert table.play("KH JOKER") == ["flip JOKER Bob", "slappable joker", "challenge Ann Bob 5"]


def test_a_won_pile_can_be_out_of_reach():
    table = Scene(3, slap_owed=False)
    assert table.play("QH 7C 7S") == ["flip 7S Bob", "chance Bob 2 0", "challenge_won Ann"]
    assert table.slap("Bob", "Cy") == ["slap Bob ignored", "slap Cy ignored"]
    assert table.slap("Cy", "Ann") == ["slap Cy ignored", "pile_won Ann challenge 3"]


def test_a_pile_out_of_reach_costs_no_penalty_and_is_in_reach_until_it_is_won():
    table = Scene(slap_owed=False)
    assert table.play("KH 7C 7S")[1] == "slappable double"
    table.play("2D")
    assert table.slap("Bob") == ["slap Bob ignored"]


def test_a_combination_that_is_out_of_reach_does_not_hold_up_the_last_with_cards():
    assert Scene(holding=(50, 2), slap_owed=False, **LAST).play("KH 7C 7S")[-1] == "game_over Ann all_cards"
    assert Scene(holding=(50, 2), **LAST).play("KH 7C 7S")[-1] == "out Bob"
