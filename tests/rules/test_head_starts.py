import pytest

from referee.replay.captions import story_of
from referee.rules.events import Slap
from referee.rules.history import History
from referee.rules.house import HouseRules
from referee.rules.plays import Flip, Landing, Leave, Scramble, TakeOver
from referee.rules.state import deal
from referee.rules.typed import judge_line
from referee.rules.wording import ruling
from referee.voice.caller import Caller
from tests.rules.scene import cards, hands


def table(pile="7H 7S", rules=None, **head_starts):
    game = History(deal(("Ann", "Bob", "Cy"), HouseRules(**rules or {}), head_starts or {"Bob": 250}))
    for card in cards(pile):
        game.play(Flip(card, t=1.0))
    return game


def race(too_close=(), more_fingers=None, **ms):
    """Each hand lands so many milliseconds after 1.4 s."""
    landings = tuple(Landing(name, 1.4 + after / 1000) for name, after in ms.items())
    return Scramble(landings, too_close, landings[1].t - landings[0].t, 0.01, more_fingers)


def slaps(events):
    return [event for event in events if isinstance(event, Slap)]


def verdicts(game, scramble):
    return " ".join(f"{slap.player} {slap.verdict}" for slap in slaps(game.play(scramble)))


@pytest.mark.parametrize(
    ("scramble", "ruled"),
    [
        (race(Ann=0, Bob=120), "Ann late Bob good"),
        (race(Ann=0, Cy=50, Bob=200), "Ann late Cy late Bob good"),
        (race(Ann=0, Bob=300), "Ann good Bob late"),
        (race(Bob=0, Ann=5), "Bob good Ann late"),
        (race(Ann=0, Bob=245), "Ann too_close Bob too_close"),
        (race(Ann=0, Bob=255), "Ann too_close Bob too_close"),
        (race(("Ann", "Bob"), Ann=0, Bob=2), "Ann late Bob good"),
        (race(("Ann", "Cy"), Ann=0, Cy=2, Bob=100), "Ann late Cy late Bob good"),
        (race(("Ann", "Cy"), Ann=0, Cy=2, Bob=400), "Ann too_close Cy too_close Bob late"),
        (race(Ann=0, Cy=2, Bob=400), "Ann good Cy late Bob late"),
    ],
)
def test_a_race_is_ruled_on_the_times_after_the_head_start_and_told_in_landing_order(scramble, ruled):
    assert verdicts(table(), scramble) == ruled


def test_two_head_starts_are_weighed_against_each_other():
    assert verdicts(table(Bob=250, Cy=100), race(Cy=0, Bob=200)) == "Cy good Bob late"
    assert verdicts(table(Bob=250, Cy=250), race(Ann=0, Bob=100, Cy=104)) == "Ann late Bob too_close Cy too_close"


def test_a_small_head_start_never_costs_the_hand_underneath_its_win():
    assert verdicts(table(Bob=5), race(Bob=0, Ann=2)) == "Bob good Ann late"


def test_the_events_keep_the_true_times_and_the_words_say_why():
    events = table().play(race(Ann=0, Bob=120))
    told = [(slap.t, round(slap.reaction, 2), slap.head_start_ms) for slap in slaps(events)]
    assert told == [(1.4, 0.4, None), (1.52, 0.52, 250)]
    assert ruling(slaps(events)) == "Double: Bob beats Ann with a head start of 250 ms"
    assert [call.text for call in Caller(("Ann", "Bob")).calls(events)] == ["Bob! Head start."]
    assert [call.text for call in Caller(("Ann", "Bob")).calls(table().play(race(Bob=0, Ann=90)))] == ["Bob!"]


@pytest.mark.parametrize("pile", ["7H 4S", "7H 7S 2C", "QH 3C 4D"])
def test_it_changes_nothing_where_there_is_no_combination(pile):
    assert table(pile).play(race(Ann=0, Bob=120)) == table(pile, Bob=0).play(race(Ann=0, Bob=120))


def test_a_slap_just_after_the_card_is_not_counted_back_to_before_it():
    assert verdicts(table(), Scramble((Landing("Bob", 1.1),))) == "Bob good"


def test_hands_that_nobody_timed_keep_their_order():
    assert [slap.verdict for slap in slaps(judge_line(table(), "slap Ann Bob"))] == ["good", "late"]
    assert verdicts(table(), hands("Ann", "Bob", t=1.5, estimated=True)) == "Ann good Bob late"


def test_a_player_who_may_not_slap_wins_nothing_by_it_and_is_not_waited_for():
    game = table("7H 4S", {"lockout": 5})
    game.play(hands("Bob"))
    game.play(Flip(cards("4C")[0], t=1.0))
    assert game.state.hint().head_starts == {"Ann": 0, "Cy": 0}
    assert verdicts(game, race(Ann=0, Bob=120)) == "Ann good Bob ignored"


def test_it_does_not_go_with_a_seat_and_is_there_again_for_a_player_who_comes_back():
    game = table()
    game.play(TakeOver("Zoe", "Bob"))
    assert game.state.racers == {"Ann": 0, "Zoe": 0, "Cy": 0}
    game.play(Leave("Cy"))
    game.play(TakeOver("Bob", "Ann"))
    assert game.state.racers == {"Bob": 250, "Zoe": 0}


def test_more_fingers_break_no_tie_that_a_head_start_made():
    tie = slaps(table().play(race(("Ann", "Cy"), "Cy", Ann=0, Cy=2, Bob=250)))
    assert [slap.more_fingers for slap in tie] == [None] * 3
    assert ruling(tie) == "Double: too close between Ann and Cy and Bob, with Bob's head start"


@pytest.mark.parametrize(
    ("ms", "headline", "reason"),
    [
        (120, "Bob wins 2 cards", "Bob landed 120 ± 20 ms after Ann, but has a head start of 250 ms"),
        (250, "Too close", "Bob's 250 ms head start makes it too close to call"),
        (300, "Ann wins 2 cards", "Bob's 250 ms head start was not enough: Ann was 300 ± 20 ms ahead"),
    ],
)
def test_the_replay_has_the_true_times_the_head_start_and_why(ms, headline, reason):
    story = story_of(race(Ann=0, Bob=ms), table().state)
    assert (story.headline, story.reason, story.underneath) == (headline, reason, "Ann")
    shown = [(hand.name, hand.reaction, hand.head_start_ms) for hand in story.hands]
    assert shown == [("Ann", "0.40 s", None), ("Bob", f"{0.4 + ms / 1000:.2f} s", 250)]


def test_the_slow_motion_goes_on_until_the_winning_hand_has_landed():
    assert story_of(race(Ann=0, Cy=50, Bob=200), table().state).second == pytest.approx(1.6)
