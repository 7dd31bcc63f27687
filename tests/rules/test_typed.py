import pytest

from referee.errors import UnusableInput
from referee.rules.cards import parse_card
from referee.rules.plays import Flip, Join, Leave, Pickup
from referee.rules.typed import Undo, judge_line, parse_line
from tests.rules.scene import Scene, hands, told

PLAYERS = ("Mary", "Mary Ann", "José", "JD", "Slap")


@pytest.mark.parametrize(
    ("line", "play"),
    [
        ("  # only a comment", None),
        ("10 h  # ten", Flip(parse_card("10H"))),
        ("JD", Flip(parse_card("JD"))),
        ("jd JD", Flip(parse_card("JD"), "JD")),
        ("mary  ann\tq♦", Flip(parse_card("QD"), "Mary Ann")),
        ("JOSE\u0301 7", Flip(parse_card("7"), "José")),
        ("Mary: 7H", Flip(parse_card("7H"), "Mary")),
        ("slap 7H", Flip(parse_card("7H"), "Slap")),
        ("SLAP mary ann, Mary slap", hands("Mary Ann", "Mary", "Slap")),
        ("Pickup", Pickup()),
        ("pick up", Pickup()),
        ("leave josé", Leave("José")),
        ("join Cy  Young", Join("Cy Young")),
        ("undo", Undo()),
    ],
)
def test_lines(line, play):
    assert parse_line(line, PLAYERS) == play


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("slpa Ann", "did you mean 'slap'"),
        ("slap Anne", "unknown player 'Anne'; did you mean 'Ann'"),
        ("Bbo 7H", "did you mean 'Bob'"),
        ("Bob 7X", "unknown card '7X'; did you mean '7"),
        ("11H", "unknown card '11H'; did you mean '10H'"),
        ("pikcup", "did you mean 'pickup'"),
        ("7H 8H", "one card a line"),
        ("Bob", "which card"),
        ("slap", "needs a name"),
        ("slap Ann Ann", "each once"),
        ("leave Ann Bob", "one name"),
        ("undo twice", "stands alone"),
        ("pickup", "not owed"),
        ("Cy 7H", "Cy has no cards"),
        ("joker", "no jokers"),
        ("join ann", "playing already"),
        ("join \x1b[2J", "control character"),
        ("7" * 5000, "longer than"),
    ],
)
def test_a_line_that_cannot_be_right_changes_nothing(line, complaint):
    table = Scene(holding=(26, 26, 0))
    table.play("2C")
    with pytest.raises(UnusableInput, match=complaint):
        judge_line(table.history, line)
    assert len(table.history.steps) == 1


def test_undo_takes_back_even_the_end():
    table = Scene()
    assert told(judge_line(table.history, "time")) == ["game_over Ann Bob time"]
    assert judge_line(table.history, "7H") == ()
    assert told(judge_line(table.history, "undo")) == ["correction"]
    assert table.state == table.history.dealt
    with pytest.raises(UnusableInput, match="no play to undo"):
        judge_line(table.history, "undo")
