import pytest

from referee.errors import UnusableInput
from referee.rules.cards import parse_card
from referee.rules.house import HouseRules
from referee.rules.names import player_names
from referee.rules.plays import Flip, Join, Leave, Pickup, TakeOver
from referee.rules.state import deal
from referee.rules.typed import Undo, judge_line, parse_line
from referee.setup.seating import renamed
from referee.table import default_table, table_as_keys, table_from_keys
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
        ("takeover Cy Young from mary ann", TakeOver("Cy Young", "Mary Ann")),
        ("Zoe takes over from JD", TakeOver("Zoe", "JD")),
        ("Take over: Zoe, Mary Ann", TakeOver("Zoe", "Mary Ann")),
        ("josé takes over for Mary", TakeOver("José", "Mary")),
        ("takeover Zoe Mary", TakeOver("Zoe", "Mary")),
        ("undo", Undo()),
    ],
)
def test_lines(line, play):
    assert parse_line(line, PLAYERS) == ((play,) if play else ())


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("slap Cy #2", ["Cy #2"]),
        ("slap cy  #2, Cy # first Cy #2", ["Cy #2", "Cy"]),
        ("slap Cy # 2", ["Cy"]),
        ("slap Cy #23", ["Cy"]),
        ("slap Bob #2", ["Bob"]),
        ("slap #1 Bob", ["#1", "Bob"]),
        ("slap Ann, Bob", ["Ann", "Bob"]),
        ("slap: Ann;Bob,", ["Ann", "Bob"]),
        ("slap Ann Bob", ["Ann Bob"]),
        ("slap Lee, Jr Bob", ["Lee, Jr", "Bob"]),
        ("slap Lee Jr", ["Lee, Jr"]),
        ("\u200bslap A\u200bnn\ufe0f", ["Ann"]),
    ],
)
def test_a_slap_goes_to_the_players_that_it_names(line, names):
    assert parse_line(line, ("Ann", "Bob", "Ann Bob", "Cy", "Cy #2", "#1", "Lee, Jr")) == (hands(*names),)


@pytest.mark.parametrize("line", ["10♥, 4♣", "10♥️ 4♣️", "10 h;4 c,", "Ann 10H, bob 4C # two"])
def test_a_line_may_hold_several_flips(line):
    table = Scene()
    assert [(flip.player, str(flip.card)) for flip in judge_line(table.history, line)] == [
        ("Ann", "10H"),
        ("Bob", "4C"),
    ]
    judge_line(table.history, "undo")
    assert table.state.pile.cards == (parse_card("10H"),)


@pytest.mark.parametrize("twin", ["A\u200bnn", "Ann\u2060", "\ufeffann", "An\u00adn", "Ann\ufe0f", "Ann \u3164"])
def test_no_player_may_look_like_another_but_a_stored_game_of_such_opens(twin):
    with pytest.raises(UnusableInput, match="two players are called"):
        player_names(("Ann", twin))
    assert "two players are called" in renamed(default_table(("Ann", "Bob")), {"Bob": twin})[1]["Bob"]
    stored = table_as_keys(default_table(("Ann", "Bob")))
    stored["seat"][1]["name"] = twin
    assert deal(table_from_keys(stored).named(("Ann", twin)).names, HouseRules()).names == ("Ann", twin)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("slpa Ann", "did you mean 'slap'"),
        ("slap Anne", "unknown player 'Anne'; did you mean 'Ann'"),
        ("Bbo 7H", "did you mean 'Bob'"),
        ("Bob 7X", "unknown card '7X'; did you mean '7"),
        ("11H", "unknown card '11H'; did you mean '10H'"),
        ("pikcup", "did you mean 'pickup'"),
        ("2 7H", "one card a line"),
        ("7H, joker", "no jokers"),
        ("7H, pickup", "cards alone"),
        ("Bob 7H, 8H", "of every card"),
        ("join Di, Ed", "one name"),
        ("join A\u200bnn", "playing already"),
        ("join \u200b\u3164", "needs a name"),
        ("7H" + " " * 2000 + "8H # late", "longer than"),
        ("Bob", "which card"),
        ("slap", "needs a name"),
        ("slap Ann Ann", "each once"),
        ("leave Ann Bob", "one name"),
        ("takeover", "'takeover Zoe from Ann'"),
        ("takeover Bob Zoe", "the newcomer and then the player who leaves"),
        ("takeover Zoe from Bbo", "did you mean 'Bob'"),
        ("takeover Ann from Bob", "only somebody who has no cards"),
        ("takeover Cy from Cy", "has that hand already"),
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
