from referee.rules import events as ev
from referee.rules.cards import parse_card
from referee.voice.caller import Caller
from referee.voice.output import Output
from referee.voice.schedule import MAX_WAIT_S
from referee.voice.voice import Voice
from tests.voice.scenes import spoken, words


def test_an_urgent_call_cuts_in_and_the_penalty_is_said_again():
    said = spoken("7H, slap Bob, 7S", every=1.5)
    penalty = "Bob pays one card from the top."
    assert [call.text for call in said] == ["Bad slap.", penalty, "Double!", penalty]
    assert said[2].t == 4.5


def test_the_count_keeps_up_with_four_cards_a_second():
    said = spoken("AH, 2S, 5D, 9C, 3H", every=0.25)
    assert [(call.text, call.t) for call in said[1:5]] == [
        ("One.", 0.5),
        ("Two.", 0.75),
        ("Three.", 1),
        ("Four.", 1.25),
    ]


def test_a_won_challenge_is_not_announced_once_its_pile_has_been_slapped_away():
    assert words("QH, 4S, 4D, slap Bob", every=0.2)[2:] == ["Double!", "Good slap. Double!", "Bob takes the pile."]


def test_a_combination_that_was_covered_is_never_called():
    voice = Voice(Caller(["Ann"]), Output())
    assert voice.hear([ev.Slappable(("double",)), ev.Flipped(parse_card("2C"), "Ann")], 1) + voice.finish(1) == []


def test_undo_drops_the_ruling():
    assert words("7H, slap Bob, undo", every=0.1) == ["Bad slap.", "Corrected."]


def test_calls_never_fall_far_behind_but_the_winner_is_always_named():
    voice = Voice(Caller(["Ann"]), Output())
    *penalties, last = voice.hear([*[ev.Penalty("Ann", 1)] * 20, ev.GameOver(("Ann",), "all_cards")], 0) + voice.finish(
        0
    )
    assert 0 < penalties[-1].t <= MAX_WAIT_S
    assert last.text == "Ann wins the game!"


def test_news_of_the_camera_replaces_older_news():
    voice = Voice(Caller(["Ann"]), Output())
    said = voice.game_starts("Ann", 0) + voice.camera_lost(5) + voice.camera_back(5.2) + voice.finish(6)
    assert [(call.text, call.t) for call in said] == [
        ("Ann goes first.", 0),
        ("I've lost the camera.", 5),
        ("The camera is back.", 5.2),
    ]
