import pytest

from referee.replay.captions import story_of, taken_back
from referee.rules.history import History
from referee.rules.house import HouseRules
from referee.rules.own import OwnCombination
from referee.rules.plays import Flip, Landing, Scramble
from referee.rules.state import deal
from tests.rules.scene import cards


def told(pile, *slappers, players=("Ann", "Bob", "Cy"), rules=None, after=0.4, **seen):
    """The last card lands at 1 s, and the hands 50 ms apart."""
    game = History(deal(players, HouseRules(**rules or {})))
    for card in cards(pile):
        game.play(Flip(card, t=1.0))
    hands = tuple(Landing(name, 1 + after + place / 20) for place, name in enumerate(slappers))
    return story_of(Scramble(hands, **{"sure": 0.9} | seen), game.state)


def reactions(story):
    return [hand.reaction for hand in story.hands]


def test_a_race_is_told_with_its_margin_the_reaction_times_and_the_cards_won():
    story = told("2C 7H 7S", "Bob", "Ann", margin=0.05, uncertainty=0.02)
    assert (story.headline, story.reason) == ("Bob wins 3 cards", "Bob's hand lay underneath Ann's, 50 ± 40 ms ahead")
    assert (story.underneath, reactions(story)) == ("Bob", ["0.40 s", "0.45 s"])


@pytest.mark.parametrize(("margin", "at_most"), [(0, 40), (0.032, 70)])
def test_an_order_that_the_clock_did_not_give_is_told_by_the_hand_underneath(margin, at_most):
    story = told("7H 7S", "Bob", "Ann", "Cy", margin=margin, uncertainty=0.02)
    assert (story.reason, story.underneath) == (f"Bob's hand lay underneath Ann's, at most {at_most} ms ahead", "Bob")
    assert reactions(story) == ["≈0.4 s", "≈0.4 s", "0.50 s"]


@pytest.mark.parametrize(
    ("pile", "rules", "combination", "marked"),
    [
        ("2C 7H 7S", {}, "Double", (1, 2)),
        ("2C 7H 4D 7S", {}, "Sandwich", (1, 3)),
        ("9C 2C 5H 4D 9S", {}, "Top-bottom", (0, 4)),
        ("9C 2C 3H 4D 5S", {}, "Run", (1, 2, 3, 4)),
        ("9C 3C 3H 7S", {"tens_between": "any"}, "Tens", (2, 3)),
        ("9C 2H 5H 7H", {"slaps": ("flush",)}, "Flush", (1, 2, 3)),
        ("? JOKER", {"jokers": 1}, "Joker", (1,)),
    ],
)
def test_the_cards_of_the_combination_are_marked(pile, rules, combination, marked):
    story = told(pile, "Bob", rules=rules)
    assert (story.combination, story.marked, story.underneath) == (combination, marked, None)
    assert story.reason == f"Only Bob slapped the {combination.lower()}"


@pytest.mark.parametrize(
    ("pile", "more", "reason", "marked"),
    [
        ("7H 7S 8D", {"after": 0.2}, "The 8 covered the double 0.2 s before Bob's hand", (0, 1)),
        ("7H 7S 8D", {"after": 0.01}, "The 8 covered the double just before Bob's hand", (0, 1)),
        ("7H 7S 8D", {"after": 4}, "The 8 on the 7 makes no combination", ()),
        ("2C KH", {}, "The king on the 2 makes no combination", ()),
        ("QD KD AS 2S", {"rules": {"run_wraps": False}}, "At this table, no run goes round the ace", (0, 1, 2, 3)),
        ("2C", {}, "The 2 alone makes no combination", ()),
        ("3H 7S", {"rules": {"slaps": ("double",)}}, "Tens is not in this table's rules", (0, 1)),
        ("AH 7S 7D", {"rules": {"slaps_during_challenge": False}}, "This table allows no slaps during a challenge", ()),
    ],
)
def test_a_bad_slap_says_what_was_wrong(pile, more, reason, marked):
    story = told(pile, "Bob", **more)
    assert (story.headline, story.reason, story.marked) == ("Bad slap: Bob pays 1 card", reason, marked)


@pytest.mark.parametrize(
    ("pile", "seen", "headline", "reason"),
    [
        ("2C 7H", {}, "Bad slap: two pay 1 card each", "The 7 on the 2 makes no combination"),
        ("2C 7H", {"pardoned": ("Ann", "Bob")}, "Bad slap: fine cancelled", "The 7 on the 2 makes no combination"),
        ("2C 7H", {"unpaid": ("Ann", "Bob")}, "Bad slap: fine not paid", "The 7 on the 2 makes no combination"),
        ("7H 7S", {"played_on": True}, "No pile was won", "The table played on"),
        ("2C ?", {}, "No ruling", "A card that could decide it was not read"),
        ("2C 7H", {"doubtful": True}, "No ruling", "Not seen well enough to fine"),
        ("7H 7S", {"too_close": ("Ann", "Bob")}, "Too close", "Bob and Ann landed together"),
        (
            "7H 7S",
            {"too_close": ("Ann", "Bob"), "more_fingers": "Ann"},
            "Too close",
            "Ann has more fingers on the cards",
        ),
    ],
)
def test_a_scramble_with_no_winner_has_no_hand_marked(pile, seen, headline, reason):
    story = told(pile, "Bob", "Ann", **seen)
    assert (story.headline, story.reason, story.underneath) == (headline, reason, None)


def test_a_slap_that_nobody_timed_is_looked_for_after_its_card_and_claims_no_reaction_time():
    story = told("7H 7S", "Bob", after=8, sure=None, estimated=True, untimed=True)
    assert (story.reason, reactions(story)) == ("The table gave the double to Bob", [""])
    assert 1 < story.first < 2


def test_a_hand_that_the_table_preferred_is_not_said_to_lie_underneath():
    story = told("7H 7S", "Bob", "Ann", sure=None, estimated=True)
    assert (story.reason, story.underneath) == ("The table gave the double to Bob", None)


def test_long_names_leave_room_for_the_sentence():
    players = ("Zoë Ångström-Nguyễn", "Alexandra Johansson", "Alexandra Peterson")
    story = told("7H 7S", *players, players=players, margin=0)
    assert (story.headline, story.reason) == ("Zoë wins 2 cards", "Zoë's hand lay underneath Alexandra Johan…'s")


def test_a_bare_table_or_a_winner_collecting_gets_no_replay():
    assert told("", "Ann") is None
    assert told("JH 2C", "Ann") is None


def test_only_touches_that_the_camera_timed_are_marked():
    dead_heat = told("7H 7S", "Bob", "Ann", margin=0, uncertainty=0.02)
    assert [hand.name for hand in dead_heat.touches] == ["Bob", "Ann"]
    assert told("7H 7S", "Bob", "Ann", sure=None, estimated=True).touches == taken_back(dead_heat).touches == ()


def test_a_forfeit_an_ignored_slap_and_a_tables_own_combination_are_told():
    assert told("5H 8C 3D", "Cy", rules={"penalty_to": "forfeit"}).headline == "Bad slap: Bob gets 3 cards"
    story = told("AH 7C 7D", "Bob", rules={"slaps_during_challenge": "ignored"})
    assert (story.headline, story.marked) == ("Slap ignored", (1, 2))
    assert story.reason == "This table allows no slaps during a challenge"
    story = told("7C 7D", "Bob", rules={"combination": (OwnCombination("Sevens", ("7", "7")),)})
    assert (story.combination, story.reason) == ("Sevens", "Only Bob slapped the Sevens")
