import pytest

from referee.rules import events as ev
from referee.rules.house import COMBINATIONS, HouseRules
from referee.voice import phrases
from referee.voice.caller import Caller
from referee.voice.output import Output
from referee.voice.tones import Tone
from referee.voice.voice import Voice
from tests.voice.scenes import spoken, words


def heard(*events):
    voice = Voice(Caller(["Ann", "Bob", "Cy"]), Output())
    return [said.text for said in voice.hear(events, 0) + voice.finish(0)]


def test_a_legal_slap_is_named_at_once():
    (said,) = spoken("7H, 7S")
    assert (said.text, said.t) == ("Double!", 20)


def test_without_hints_the_name_waits_for_the_slap():
    assert words("7H, 7S", hints=False) == []
    assert words("7H, 7S, slap Bob Ann", hints=False) == ["Good slap. Double!", "Bob takes the pile."]


def test_a_challenge_is_counted_out():
    assert words("QH, 4S, 9D, pickup") == ["Two chances, Bob", "One.", "Two.", "Ann wins the challenge."]


def test_a_slappable_card_is_named_before_its_count():
    assert words("KH, 4S, 4D", say_cards=True)[-3:] == ["Double!", "Four of diamonds", "Two."]


def test_a_scramble_gets_one_ruling_and_each_penalty():
    paid = ["Bob pays one card from the top.", "Ann pays one card from the top."]
    assert words("7H, slap Bob Ann") == ["Bad slap.", *paid]
    assert words("7H, slap Bob", burn="any")[1] == "Bob pays one card of their choice."
    assert words("7H, slap Bob Ann", rules=HouseRules(penalty=0)) == ["Bad slap. Bob and Ann"]


def test_out_strikes_and_back_in():
    said = words(
        "7H, slap Cy, slap Cy, 7S, slap Cy", players=("Ann", "Bob", "Cy"), rules=HouseRules(penalty=20, strikes=3)
    )
    assert {"Cy pays the penalty from the top.", "Cy is out of cards.", "Strike one, Cy", "Cy is back in."} <= set(said)


def test_every_card_is_read():
    assert words("10H, 4?, ?", say_cards=True) == ["Ten of hearts", "Four", "Unknown card."]


@pytest.mark.parametrize(
    ("events", "expected"),
    [
        ([ev.Slap(name, ev.Verdict.TOO_CLOSE, ("run",)) for name in ("Ann", "Cy")], "Too close to call. Ann and Cy"),
        ([ev.Fouled("Bob", "hover", warning=True)], "No hovering, Bob"),
        ([ev.Fouled("Bob", "called", warning=False)], "That's a foul."),
        ([ev.Strike("Bob", 5, barred=True)], "That's a strike, Bob can't slap any more."),
        ([ev.Challenged("Bob", "Ann", 30)], "Challenge, Bob"),
        ([ev.Chance("Bob", 20, 10)], "Another."),
        ([ev.Unsure("who took the pile")], "I'm not sure about that."),
        ([ev.Unsure("", "out", "Cy")], "Are you out of cards, Cy"),
        ([ev.Unsure("", "won", "Cy")], "Do you have every card, Cy"),
        ([ev.Joined("Dee")], "Dee joins the game."),
        ([ev.Left("Bob", 3)], "Bob leaves the game."),
        ([ev.Corrected("undo")], "Corrected."),
        ([ev.PileWon("Ann", "slap", 9, {}), ev.Out("Bob"), ev.GameOver(("Ann",), "all_cards")], "Ann wins the game!"),
        ([ev.GameOver(("Ann", "Bob"), "time")], "Time is up. It's a tie between Ann and Bob"),
    ],
)
def test_the_call_for_an_event(events, expected):
    assert heard(*events) == [expected]


def test_some_events_pass_in_silence():
    assert heard(ev.Slap("Ann", ev.Verdict.IGNORED, ()), ev.Corrected("a suit", quiet=True)) == []


def test_good_and_bad_slaps_open_with_their_own_tones():
    slaps = [ev.Slap("Ann", verdict, ("double",)) for verdict in (ev.Verdict.GOOD, ev.Verdict.BAD)]
    assert [next(Caller(["Ann"]).calls(slap, [slap])).parts[0] for slap in slaps] == [Tone.GOOD, Tone.BAD]


def test_every_combination_has_a_call():
    assert tuple(phrases.COMBOS) == COMBINATIONS
