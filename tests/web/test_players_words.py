"""What the page says when it refuses a tap names no key, file or flag."""

import pytest

from referee.errors import UnusableInput
from referee.files.folders import table_file
from referee.table import default_table, save_table
from tests.web.household import Referee


def own(name, cards, total=None):
    return "own-combination", {"name": name, "cards": cards, "either_order": False, "sum": total}


CLASH = "one of the usual slaps is called {!r} too; give your combination another name, or switch that slap off"


@pytest.mark.parametrize(
    ("taps", "words"),
    [
        ([own("Double", "9 A")], CLASH.format("Double")),
        ([own("Flush", "9 A"), ("combination", {"name": "flush", "on": True})], CLASH.format("Flush")),
        ([own(" ", "9 A")], "the combination's name is empty"),
        ([own("Ours", "9"), own("ours", "8")], "two combinations have the name 'ours'; give each its own"),
        ([own("Ours", "9 A", 11)], "these cards never add up to 11"),
        (
            [("rule", {"key": "jokers", "value": 1}), own("Wild", "JOKER 7"), ("rule", {"key": "jokers", "value": 0})],
            "your combination 'Wild' takes a joker, but the game has no jokers",
        ),
        (
            [("rule", {"key": "decks", "value": 2}), own("Twins", "QS QS"), ("rule", {"key": "decks", "value": 1})],
            "your combination 'Twins' takes 2 of the Q♠, but one deck has only 1",
        ),
    ],
)
def test_a_rule_that_cannot_be_is_refused_in_a_players_words(taps, words):
    save_table(default_table(), table_file())
    with Referee() as referee:
        *earlier, (name, values) = taps
        for each, with_these in earlier:
            referee.tap(each, **with_these)
        with pytest.raises(UnusableInput) as refused:
            referee.tap(name, **values)
    assert str(refused.value) == words


@pytest.mark.parametrize(
    ("cards", "total", "words"),
    [
        ("x x x x x", None, "This takes 5 cards of one rank, but one deck has only 4"),
        ("any any", 40, "These cards never add up to 40: they make at least 2, and at most 26"),
        ("JOKER 7", 7, "A joker has no number, so these cards add up to nothing"),
    ],
)
def test_so_is_a_combination_that_is_being_made(cards, total, words):
    with Referee() as referee:
        assert referee.tap("try-combination", cards=cards, either_order=False, sum=total) == {"fault": words}
