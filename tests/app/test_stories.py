import pytest

from referee.app.stories import story_of
from tests.rules.scene import Scene, hands


@pytest.mark.parametrize(
    ("pile", "more", "story"),
    [
        ("2C 7H 7S", {}, ("good", "Bob takes the pile", "Double")),
        ("2C 7H", {}, ("bad", "Bad slap by Bob and Ann", "No combination")),
        ("2C ?", {}, ("unsure", "No ruling", "A card that could decide it was not read")),
        (
            "7H 7S",
            {"too_close": ("Ann", "Bob"), "more_fingers": "Ann"},
            ("too_close", "Too close: Bob and Ann", "Ann has more fingers on the cards"),
        ),
    ],
)
def test_a_replay_tells_the_ruling(pile, more, story):
    table = Scene()
    table.play(pile)
    told = story_of(hands("Bob", "Ann", t=1.0, **more), table.state)
    assert (told.outcome, told.headline, told.detail, told.cards) == (*story, tuple(pile.split()))


def test_a_bare_table_or_a_winner_collecting_gets_no_replay():
    table = Scene()
    assert story_of(hands("Ann", t=1.0), table.state) is None
    table.play("JH 2C")
    assert story_of(hands("Ann", t=1.0), table.state) is None
