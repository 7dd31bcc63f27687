from referee.rules.plays import Doubt, End, Pickup, TimeUp
from tests.rules.scene import Scene


def test_the_first_seats_get_the_odd_cards():
    assert Scene(3).state.counts == {"Ann": 18, "Bob": 17, "Cy": 17}
    assert list(Scene(8, jokers=2).state.counts.values()) == [7] * 6 + [6] * 2


def test_seats_without_cards_are_skipped_and_the_last_player_keeps_flipping():
    table = Scene(holding=(51, 0, 1))
    assert table.play("2H 4C") == ["flip 4C Cy", "out Cy"]
    assert table.play("9S 5D") == ["flip 5D Ann"]


def test_a_flip_out_of_turn_counts_as_that_players_turn():
    table = Scene(4)
    assert table.play("2H", by="Cy") == ["flip 2H Cy"]
    assert table.state.turn == "Dee"


def test_a_challenge_is_counted_won_owed_and_collected():
    table = Scene(3)
    assert table.play("QH") == ["flip QH Ann", "challenge Bob Ann 2"]
    assert table.play("2C") == ["flip 2C Bob", "chance Bob 1 1"]
    assert table.play("5C") == ["flip 5C Bob", "chance Bob 2 0", "challenge_won Ann"]
    assert table.state.counts["Ann"] == 17
    assert table.do(Pickup()) == ["pile_won Ann challenge 3"]
    assert (table.state.turn, table.state.counts) == ("Ann", {"Ann": 20, "Bob": 15, "Cy": 17})


def test_a_face_card_paid_challenges_the_next_player():
    assert Scene(3).play("AH 2C JS") == ["flip JS Bob", "challenge Cy Bob 1"]


def test_a_joker_uses_a_chance():
    assert Scene(jokers=1).play("KH JOKER") == ["flip JOKER Bob", "slappable joker", "chance Bob 1 2"]


def test_a_new_flip_implies_the_pickup():
    assert Scene().play("JH 2C 2S") == ["pile_won Ann challenge 2", "flip 2S Ann"]


def test_a_challengers_extra_card_counts_only_for_combinations():
    table = Scene()
    table.play("QH")
    assert table.play("KS", by="Ann") == ["flip KS Ann", "slappable marriage"]
    assert table.play("2C") == ["flip 2C Bob", "chance Bob 1 1"]


def test_a_payer_who_runs_out_passes_the_chances_on():
    table = Scene(holding=(30, 1, 21))
    assert table.play("KH 2C") == ["flip 2C Bob", "chance Bob 1 2", "out Bob"]
    assert table.play("5C") == ["flip 5C Cy", "chance Cy 2 1"]


def test_the_challenge_is_won_when_nobody_can_pay_and_so_is_the_game():
    table = Scene(holding=(51, 1))
    assert table.play("AH 2C") == ["flip 2C Bob", "chance Bob 1 3", "challenge_won Ann", "out Bob"]
    assert table.do(Pickup()) == ["pile_won Ann challenge 2", "game_over Ann all_cards"]
    assert table.play("3C") == []


def test_a_challenge_that_nobody_can_pay_is_not_announced():
    assert Scene(holding=(52, 0)).play("JH") == ["flip JH Ann", "challenge_won Ann"]


def test_a_challenger_whose_last_card_it_was_is_not_out_and_still_wins():
    table = Scene(holding=(1, 51))
    assert table.play("JH") == ["flip JH Ann", "challenge Bob Ann 1"]
    table.play("2C")
    assert table.do(Pickup()) == ["pile_won Ann challenge 2"]


def test_with_no_cards_anywhere_the_pile_is_owed_to_the_last_flipper():
    table = Scene(chances={}, slaps=())
    assert table.play("2H " * 52) == ["flip 2H Bob", "challenge_won Bob"]


def test_at_the_time_limit_the_pile_is_not_counted_and_a_tie_is_shared():
    table = Scene(3)
    table.play("JH")
    assert table.do(TimeUp()) == ["game_over Ann Bob Cy time"]


def test_an_owed_pile_goes_to_its_winner_whoever_pushes_it_over():
    table = Scene()
    table.play("JH 2C")
    assert table.do(Pickup("Bob")) == ["pile_won Ann challenge 2"]
    assert table.do(Pickup("Ann")) == []
    assert not table.state.estimates


def test_a_bare_table_ends_the_pile_whatever_the_game_expected():
    table = Scene(3)
    table.play("2H 5C")
    assert table.do(Pickup("Cy")) == ["unsure", "pile_won Cy slap 2"]
    assert table.state.estimates
    table.play("QH 2C")
    assert table.do(Pickup()) == ["unsure", "pile_won Cy challenge 2"]


def test_a_flip_from_a_seat_thought_empty_corrects_its_count():
    table = Scene(holding=(52, 0))
    assert table.play("2H", by="Bob") == ["unsure", "flip 2H Bob"]
    assert table.state.counts == {"Ann": 51, "Bob": 0}


def test_such_a_flip_also_keeps_the_game_from_being_won():
    table = Scene(holding=(52, 0))
    table.play("JH")
    assert table.play("2H", by="Bob") == ["unsure", "pile_won Ann challenge 1", "unsure won Ann", "flip 2H Bob"]


def test_after_a_doubt_the_referee_counts_on_but_asks_before_out_and_won():
    table = Scene(holding=(51, 1))
    table.do(Doubt("a card", 0))
    assert table.play("JH 2C") == ["flip 2C Bob", "chance Bob 1 0", "challenge_won Ann", "unsure out Bob"]
    assert table.do(Pickup()) == ["pile_won Ann challenge 2", "unsure won Ann"]
    assert table.do(End()) == ["game_over Ann all_cards"]
