from referee.rules.plays import Doubt, Join, Leave, Pickup, SetCount, SetTurn, TakeOver
from tests.rules.scene import Scene


def test_a_player_who_leaves_puts_their_cards_under_the_pile():
    table = Scene(3)
    table.play("QH 2C")
    assert table.do(Leave("Bob")) == ["leave Bob 16"]
    assert table.play("5C") == ["flip 5C Cy", "chance Cy 2 0", "challenge_won Ann"]
    assert table.do(Pickup()) == ["pile_won Ann challenge 19"]


def test_a_challenge_lapses_when_its_challenger_leaves():
    table = Scene(3)
    table.play("QH")
    table.do(Leave("Ann"))
    assert table.play("5C") == ["flip 5C Bob"]


def test_play_goes_on_when_the_winner_of_an_owed_pile_leaves():
    table = Scene(3)
    table.play("JH 2C")
    table.do(Leave("Ann"))
    assert table.play("5C") == ["flip 5C Bob"]


def test_a_player_who_joins_sits_last_and_slaps_in():
    table = Scene()
    assert table.do(Join("Cy")) == ["join Cy"]
    assert table.play("2C 7H 7S")[0] == "flip 7S Ann"
    assert table.slap("Cy")[-1] == "back_in Cy"
    assert table.state.counts == {"Ann": 24, "Bob": 25, "Cy": 3}


def test_the_turn_can_be_set():
    table = Scene(3)
    table.do(SetTurn("Cy"))
    assert table.play("2C") == ["flip 2C Cy"]


def test_counts_are_exact_again_once_all_but_one_have_counted():
    table = Scene(3)
    table.do(Doubt("a card", 0))
    table.do(SetCount("Ann", 30))
    assert table.state.estimates
    table.do(SetCount("Bob", 2))
    assert (table.state.counts, table.state.estimates) == ({"Ann": 30, "Bob": 2, "Cy": 20}, False)


def test_a_count_of_none_answers_whether_a_player_is_out():
    table = Scene(holding=(1, 51))
    table.do(Doubt("a card", 0))
    assert table.play("2C")[-1] == "unsure out Ann"
    assert table.do(SetCount("Ann", 0)) == ["out Ann"]


def test_whoever_takes_over_from_a_payer_pays_on_and_from_a_challenger_wins():
    table = Scene(3)
    table.play("KH 2C")
    assert table.do(TakeOver("Zoe", "Bob")) == ["takeover Zoe Bob 16"]
    table.do(TakeOver("Yan", "Ann"))
    assert table.play("5C 9D") == ["flip 9D Zoe", "chance Zoe 3 0", "challenge_won Yan"]
    table.do(TakeOver("Ann", "Yan"))
    assert table.do(Pickup()) == ["pile_won Ann challenge 4"]
    assert table.state.counts == {"Ann": 21, "Zoe": 14, "Cy": 17}


def test_strikes_and_a_lockout_stay_with_the_person():
    table = Scene(holding=(26, 26, 0, 0), strikes=3, lockout=5)
    table.play("2C")
    table.slap("Bob", "Cy", "Dee")
    table.do(TakeOver("Zoe", "Dee"))
    table.do(TakeOver("Cy", "Bob"))
    players = [(each.name, each.cards, each.strikes, bool(each.locked)) for each in table.state.players]
    assert players == [("Ann", 25, 0, False), ("Cy", 25, 1, True), ("Zoe", 0, 0, False)]


def test_a_number_is_given_again_only_when_all_eight_have_been_used():
    table = Scene(7)
    for play in (TakeOver("Zoe", "Bob"), TakeOver("Yan", "Cy"), TakeOver("Bob", "Ann")):
        table.do(play)
    numbers = table.state.numbers
    assert [numbers[name] for name in table.state.names] == [1, 8, 2, 4, 5, 6, 7]
