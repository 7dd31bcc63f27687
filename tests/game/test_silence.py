"""A table that stops playing may have finished, or may be eating."""

import pytest

from referee.errors import UnusableInput
from referee.game.corrections import Undo
from referee.game.progress import Game
from referee.rules.house import HouseRules
from tests.game.test_reconciling import Watched, last_pile
from tests.rules.scene import NAMES

ASKED, WON = "unsure won Ann", "game_over Ann all_cards"


@pytest.fixture
def two(tmp_path):
    with Game.start(tmp_path, NAMES[:2], HouseRules()) as game:
        yield Watched(game)


def asked(table):
    return table.game.view().asked


def bob_wins_a_pile_of_two(table, thought):
    table.hold(52 - thought)
    table.lose_count()
    table.play("Ann 7H, Bob 7S")
    table.slap("Bob")
    table.pickup("Bob")


@pytest.mark.parametrize("thought", [1, 3, 9])
def test_silence_ends_no_game_on_estimates_and_the_question_is_asked_once(two, thought):
    last_pile(two, thought)
    calls = two.calls
    two.wait(8)
    assert (asked(two), (calls + two.calls).count(ASKED)) == ("Ann", 1)
    assert (two.wait(3600), asked(two), two.state.over) == ([], "Ann", False)


def test_a_card_that_lands_answers_the_question(two):
    last_pile(two, 3)
    two.wait(120)
    two.play("Ann 2H")
    assert asked(two) is None
    assert two.play("Bob 9C") == ["flip 9C Bob 0.97"]
    with pytest.raises(UnusableInput, match="answered already"):
        two.game.answer("Ann", won=True)


@pytest.mark.parametrize(("thought", "seconds"), [(1, 0), (3, 6)])
def test_a_yes_ends_the_game_at_once(two, thought, seconds):
    last_pile(two, thought)
    two.wait(seconds)
    two.game.answer("Ann", won=True)
    assert (two.calls[-1], two.counts, asked(two)) == (WON, [52, 0], None)


@pytest.mark.parametrize("thought", [1, 3])
def test_a_no_stands_until_the_next_card(two, thought):
    last_pile(two, thought)
    two.wait(6)
    two.game.answer("Ann", won=False)
    assert (two.wait(300), asked(two)) == ([], None)
    two.game.dealt_again()
    two.game.conclude()
    assert not two.state.over
    two.play("Ann JD, Bob 4C")
    two.pickup("Ann")
    two.wait(6)
    assert asked(two) == "Ann"


def test_silence_ends_a_game_whose_exact_counts_leave_nobody_else_a_card(two):
    two.hold(51)
    two.play("Ann 7H, Bob 7C")
    two.slap("Ann")
    two.pickup("Ann")
    assert not two.state.over
    assert two.wait(6)[-1] == WON


def test_but_not_if_the_other_hand_may_have_taken_that_pile(two):
    two.hold(51)
    two.play("Ann 7H, Bob 7C")
    two.slap("Ann", "Bob")
    two.pickup(None)
    two.wait(600)
    assert (two.state.over, asked(two)) == (False, "Ann")


def test_nothing_is_asked_while_exact_counts_leave_somebody_a_card(two):
    two.hold(50)
    two.play("Ann JH, Bob 5C")
    two.pickup("Ann")
    assert two.wait(600) == []
    two.game.conclude()
    assert not two.state.over
    two.game.dealt_again()
    assert (two.calls, two.counts) == (["game_over Ann ended"], [51, 1])


def test_a_game_that_is_far_from_its_end_has_no_question_and_no_winner(two):
    last_pile(two, 20)
    assert two.wait(600) == []
    two.game.conclude()
    two.game.dealt_again()
    assert not two.state.over


def test_a_new_deal_ends_the_game_at_once(two):
    last_pile(two, 6)
    two.game.dealt_again()
    assert two.calls[-1] == WON


def test_time_that_the_camera_cannot_see_is_no_silence(two):
    last_pile(two, 3)
    assert two.wait(100, seeing=False) == []
    two.game.pause(True)
    assert two.wait(100) == []
    two.game.pause(False)
    assert two.wait(4) == []


def test_a_table_that_is_always_slow_to_lead_is_given_its_time(two):
    last_pile(two, 9)
    questions = []
    for jack, paid in zip(("JD", "JS", "JC", "JH", "JD"), ("4C", "2D", "9S", "3H", "6D"), strict=True):
        questions.append(ASKED in two.wait(7))
        two.play(f"Ann {jack}, Bob {paid}")
        two.pickup("Ann")
    assert questions == [True, True, True, False, False]
    assert two.wait(20) == [ASKED]


@pytest.mark.parametrize(("thought", "seconds", "over"), [(1, 0, True), (3, 0, False), (3, 10, True), (9, 600, False)])
def test_a_film_names_a_winner_only_if_it_stops_where_the_others_have_run_out(two, thought, seconds, over):
    last_pile(two, thought)
    two.wait(seconds)
    two.game.conclude()
    assert two.state.over == over


@pytest.mark.parametrize("cards", ["Ann 2H, Bob 9C", "Ann 2H, Bob AC, Ann 4D"])
def test_a_film_that_stops_while_a_pile_is_still_to_be_won_names_nobody(two, cards):
    last_pile(two, 2)
    two.play(cards)
    two.wait(600)
    two.game.conclude()
    assert not two.state.over


def test_a_loser_who_has_played_their_last_pile_out_has_no_cards_whatever_their_count(two):
    bob_wins_a_pile_of_two(two, thought=9)
    two.play("Bob 7S, Ann JD, Bob 7H")
    two.pickup("Ann")
    two.game.conclude()
    assert two.state.winners == ("Ann",)


def test_a_player_who_has_not_come_to_their_last_pile_still_has_it(two):
    bob_wins_a_pile_of_two(two, thought=3)
    two.play("Bob 2S, Ann JD, Bob 5C")
    two.pickup("Ann")
    two.wait(600)
    two.game.conclude()
    assert not two.state.over


def test_a_pile_that_was_taken_against_the_ruling_is_the_takers_last(two):
    two.hold(43)
    two.lose_count()
    two.play("Ann 7H, Bob 7S")
    two.slap("Ann", "Bob")
    two.pickup("Bob")
    two.play("Bob 7S, Ann JD, Bob 7H")
    two.pickup("Ann")
    assert any(event.type == "pile_won" and event.taken_from == "Ann" for event in two.events)
    two.game.conclude()
    assert two.state.winners == ("Ann",)


@pytest.mark.parametrize("thought", [1, 3])
def test_an_ending_that_was_undone_is_not_called_again(two, thought):
    last_pile(two, thought)
    two.game.dealt_again()
    two.game.correct(Undo())
    assert two.wait(300) == []
    two.game.dealt_again()
    two.game.conclude()
    assert not two.state.over


def test_a_no_before_the_last_pile_is_picked_up_does_not_stand_against_the_new_deal(two):
    two.hold(51)
    two.lose_count()
    two.play("Ann JH, Bob 5C")
    two.wait(60)
    two.game.answer("Ann", won=False)
    two.pickup("Ann")
    two.game.dealt_again()
    assert two.state.winners == ("Ann",)
