import pytest

from referee.rules.plays import Doubt, Foul, Hover, Pickup
from tests.rules.scene import Scene


def test_the_hand_underneath_takes_the_pile_and_ends_the_challenge():
    table = Scene(3)
    table.play("AH 7C 7S")
    assert table.slap("Cy", "Ann") == ["slap Cy good", "slap Ann late", "pile_won Cy slap 3"]
    assert (table.state.turn, table.state.challenge) == ("Cy", None)
    assert table.slap("Bob") == ["slap Bob ignored"]


def test_every_hand_in_a_bad_slap_pays_and_the_challenge_stands():
    table = Scene(penalty=2)
    table.play("KH 2C")
    assert table.slap("Bob", "Ann") == ["slap Bob bad", "slap Ann bad", "penalty Bob 2", "penalty Ann 2"]
    assert table.play("KS") == ["flip KS Bob", "slappable sandwich top-bottom", "challenge Ann Bob 3"]
    assert table.slap("Ann")[-1] == "pile_won Ann slap 7"


def test_a_penalty_that_takes_the_payers_last_card_moves_play_on():
    table = Scene(holding=(30, 1, 21), penalty=2)
    table.play("KH")
    assert table.slap("Bob") == ["slap Bob bad", "penalty Bob 1", "out Bob"]
    assert table.play("2C") == ["flip 2C Cy", "chance Cy 1 2"]


def test_a_slap_still_takes_an_owed_pile():
    table = Scene()
    table.play("QH 7C 7S")
    assert table.slap("Bob", "Ann") == ["slap Bob good", "slap Ann late", "pile_won Bob slap 3"]


def test_the_winners_hand_on_an_owed_pile_is_collecting_and_the_others_pay_first():
    table = Scene()
    table.play("JH 2C")
    assert table.slap("Ann", "Bob") == ["slap Bob bad", "penalty Bob 1", "pile_won Ann challenge 3"]


def test_slapping_in():
    table = Scene(holding=(26, 26, 0))
    table.play("7H 7S")
    assert table.slap("Cy") == ["slap Cy good", "pile_won Cy slap 2", "back_in Cy"]


def test_without_slapping_in_the_next_hand_wins():
    table = Scene(holding=(26, 26, 0), slap_in=False)
    table.play("7H 7S")
    assert table.slap("Cy", "Bob") == ["slap Cy ignored", "slap Bob good", "pile_won Bob slap 2"]


def test_the_third_strike_bars():
    table = Scene(holding=(26, 26, 0), strikes=3)
    table.play("7H")
    assert [table.slap("Cy")[-1] for _ in range(3)] == ["strike Cy 1 False", "strike Cy 2 False", "strike Cy 3 True"]
    table.play("7S")
    assert table.slap("Cy") == ["slap Cy ignored"]


def test_without_slaps_in_challenges_only_the_opening_card_can_be_slapped():
    table = Scene(slaps_during_challenge=False)
    table.play("QH")
    assert table.play("KS") == ["flip KS Bob", "challenge Ann Bob 3"]
    assert table.slap("Ann") == ["slap Ann bad", "penalty Ann 1"]
    table.play("2C 3C 3S")
    table.do(Pickup())
    table.play("AH")
    assert table.play("9S", by="Bob") == ["flip 9S Bob", "slappable tens"]
    assert "slappable tens" in Scene(slaps_during_challenge=False).play("9S AH")


def test_too_close_goes_to_whoever_takes_the_pile():
    table = Scene(3)
    table.play("7H 7S")
    ruled = table.slap("Ann", "Bob", "Cy", too_close=("Ann", "Bob"))
    assert ruled == ["slap Ann too_close", "slap Bob too_close", "slap Cy late"]
    assert table.slap("Ann") == ["slap Ann ignored"]
    assert table.do(Pickup("Bob")) == ["pile_won Bob slap 2"]
    assert not table.state.estimates


def test_too_close_is_settled_by_who_leads_or_else_guessed_openly():
    table = Scene()
    table.play("7H 7S")
    table.slap("Ann", "Bob", too_close=("Ann", "Bob"))
    assert table.play("7C", by="Bob") == ["pile_won Bob slap 2", "flip 7C Bob"]
    table.play("7D")
    table.slap("Ann", "Bob", too_close=("Ann", "Bob"))
    assert table.do(Pickup()) == ["unsure", "pile_won Ann slap 2"]


def test_a_tie_with_a_player_who_may_not_slap_is_no_tie():
    table = Scene(holding=(26, 26, 0), slap_in=False)
    table.play("7H 7S")
    assert table.slap("Cy", "Ann", too_close=("Cy", "Ann"))[1] == "slap Ann good"


@pytest.mark.parametrize("pile", ["7H ?", "? 7H", "? 2C 5D 9S 7H"])
def test_an_unread_card_that_could_decide_never_gives_bad(pile):
    table = Scene()
    table.play(pile)
    assert table.slap("Bob") == ["slap Bob ignored", "unsure"]
    assert table.do(Pickup("Bob")) == [f"pile_won Bob slap {len(pile.split())}"]


def test_an_unread_card_that_cannot_decide_changes_nothing():
    table = Scene()
    table.play("2C ? 5D 9S 7")
    assert table.slap("Bob")[0] == "slap Bob bad"


def test_after_cards_landed_unseen_no_slap_on_that_pile_is_bad():
    table = Scene()
    table.play("2C")
    table.do(Doubt("a blind spell", 0, missed_cards=True))
    assert table.slap("Bob") == ["slap Bob ignored", "unsure"]
    table.do(Pickup("Bob"))
    table.play("2C")
    assert table.slap("Bob")[0] == "slap Bob bad"


@pytest.mark.parametrize(
    ("hover", "ruled"),
    [("off", []), ("warn", ["foul Bob hover True"]), ("penalty", ["foul Bob hover False", "penalty Bob 1"])],
)
def test_hovering(hover, ruled):
    table = Scene(hover=hover)
    assert table.do(Hover("Bob")) == []
    table.play("2C")
    assert table.do(Hover("Bob")) == ruled


def test_a_called_foul_is_paid_under_the_next_pile():
    table = Scene()
    assert table.do(Foul("Bob")) == ["foul Bob called False", "penalty Bob 1"]
    table.play("7H 7S")
    assert table.slap("Ann")[-1] == "pile_won Ann slap 3"
