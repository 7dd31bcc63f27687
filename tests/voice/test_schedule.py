import pytest

from referee.rules import events as ev
from referee.rules.cards import parse_card
from referee.voice.caller import SLAP_DUE_S, Caller
from referee.voice.output import Output
from referee.voice.phrasebook import GAP_S
from referee.voice.schedule import MAX_WAIT_S, Cut
from referee.voice.voice import Voice
from tests.voice.scenes import spoken, words

FLIP = ev.Flipped(parse_card("2C"), "Ann")


@pytest.fixture
def voice():
    return Voice(Caller(["Ann", "Bob", "Cy"]), Output())


def timed(said):
    return [(call.text, call.t) for call in said]


def test_a_legal_slap_cuts_in_on_a_penalty_which_is_not_said_again():
    fine, double = spoken("7H, slap Bob, 7S", every=1)
    assert timed([fine, double]) == [("Bob pays one.", 2), ("Double!", 3)]
    assert (fine.cut, double.cut) == (None, Cut("Bob pays one.", 3))


def test_a_count_cuts_in_on_a_penalty():
    assert timed(spoken("KH, slap Ann, 4S", every=1)) == [("Three chances.", 1), ("Ann pays one.", 2), ("One.", 3)]


def test_a_count_waits_for_the_end_of_a_name(voice):
    (fine,) = voice.hear([ev.Penalty("Bob", 1)], 0)
    (count,) = voice.hear([FLIP, ev.Chance("Ann", 1, 2)], 0.1) + voice.finish(0.1)
    ((_, name_ends),) = fine.names
    assert count.cut == Cut("Bob pays one.", name_ends)
    assert count.t == pytest.approx(name_ends + GAP_S)


def test_a_flip_in_the_middle_of_the_winners_name_cuts_nothing():
    assert [(said.text, said.cut) for said in spoken("JH, 4S, QD", every=0.7)][-2:] == [
        ("Ann!", None),
        ("Two chances.", None),
    ]


def test_a_call_that_a_flip_silences_is_marked_on_the_next(voice):
    voice.hear([ev.Slappable(("sandwich",))], 0)
    assert voice.hear([FLIP], 0.25) == []
    assert voice.was_cut
    assert [said.cut for said in voice.hear([ev.Slappable(("run",))], 5)] == [Cut("Sandwich!", 0.25)]
    assert not voice.was_cut


def test_the_count_keeps_up_with_four_cards_a_second():
    said = spoken("AH, 2S, 5D, 9C, 3H", every=0.25)
    assert timed(said[1:5]) == [("One.", 0.5), ("Two.", 0.75), ("Three.", 1), ("Four.", 1.25)]


@pytest.mark.parametrize("every", [0.2, 0.5, 1, 2])
@pytest.mark.parametrize("hints", [True, False])
def test_the_last_piles_winner_is_never_named_again(every, hints):
    said = spoken("7H, 7S, slap Bob, 4D, 4C, slap Ann, 9H", every=every, hints=hints)
    assert [(call.call.players, call.t) for call in said if call.call.players] == [
        (("Bob",), pytest.approx(3 * every)),
        (("Ann",), pytest.approx(6 * every)),
    ]


@pytest.mark.parametrize("hints", [True, False])
def test_a_challenger_is_not_named_while_hands_race_for_the_last_card(hints):
    assert not any("Ann" in text for text in words("QH, 4S, 4D, slap Bob", every=0.9, hints=hints))


def test_a_challenger_is_named_when_nobody_slaps_the_last_card():
    double, count, winner = spoken("QH, 4S, 4D")[-3:]
    assert timed([double, count]) == [("Double!", 30), ("Two.", 30 + SLAP_DUE_S)]
    assert winner.text == "Ann!"


def test_collecting_the_pile_does_not_silence_its_winners_name():
    assert words("JH, 4S, pickup", every=0.1)[-1] == "Ann!"


def test_a_changed_winner_is_named_as_soon_as_the_first_name_has_ended(voice):
    (first,) = voice.hear([ev.Slap("Ann", ev.Verdict.GOOD, ("run",))], 0)
    corrected = [ev.Corrected(""), ev.Slap("Bob", ev.Verdict.GOOD, ("run",)), ev.PileWon("Bob", "slap", 4, {})]
    said = voice.hear(corrected, 0.3) + voice.finish(0.3)
    assert timed(said) == [("Bob takes the pile.", pytest.approx(first.names[0][1] + GAP_S))]


def test_who_is_out_is_not_cut_down_to_a_bare_name_by_a_count(voice):
    said = voice.hear([ev.Out("Cy")], 0) + voice.hear([FLIP, ev.Chance("Ann", 1, 2)], 0.2) + voice.finish(0.2)
    assert [(call.text, call.cut) for call in said] == [("Cy is out.", None), ("One.", None)]


def test_a_question_that_play_has_answered_is_not_asked(voice):
    said = voice.hear([ev.Penalty("Ann", 1), ev.Unsure("", "out", "Ann")], 0) + voice.hear([FLIP], 1) + voice.finish(1)
    assert timed(said) == [("Ann pays one.", 0)]


def test_a_combination_that_was_covered_is_never_called(voice):
    assert voice.hear([ev.Slappable(("double",)), FLIP], 1) + voice.finish(1) == []


def test_undo_drops_the_ruling():
    assert spoken("7H, slap Bob, undo", every=1)[-1].cut == Cut("Bob pays one.", 3)


def test_calls_never_fall_far_behind_but_the_winner_is_always_named(voice):
    *news, last = voice.hear([ev.Joined(f"No. {n}") for n in range(20)], 0) + voice.finish(0)
    assert news
    assert last.t <= MAX_WAIT_S
    voice.hear([ev.Joined(f"No. {n}") for n in range(20)], 20)
    said = voice.hear([ev.GameOver(("Ann",), "all_cards")], 20.1) + voice.finish(20.1)
    assert [(call.text, call.t < 21) for call in said] == [("Ann wins!", True)]


def test_news_of_the_camera_replaces_older_news(voice):
    said = voice.game_starts("Ann", 0) + voice.camera_lost(5) + voice.camera_back(5.2) + voice.finish(6)
    assert timed(said) == [("Ann goes first.", 0), ("I've lost the camera.", 5), ("The camera is back.", 5.2)]


def test_a_blind_spell_is_told_once_and_so_is_its_end(voice):
    said = voice.can_see(0) + voice.cant_see("bright", 1) + voice.cant_see("hidden", 5) + voice.can_see(9)
    said += voice.can_see(12) + voice.cant_see("a new reason", 15)
    assert timed(said) == [("I can't see. Too bright.", 1), ("I can see again.", 9), ("I can't see.", 15)]
