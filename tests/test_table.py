from dataclasses import replace

import pytest

from referee.errors import UnusableInput
from referee.files.folders import table_file
from referee.table import Seat, Table, Zone, default_table, load_table, save_table, table_in_use

TEXT = """
[pile]
x = 0.35
y = 0.25
w = 0.30
h = 0.50

[[seat]]
name = "Ann"
x = 0.5
y = 1

[[seat]]
name = "Bob"
x = 0.45
y = 0
"""
TABLE = Table(Zone(0.35, 0.25, 0.3, 0.5), (Seat("Ann", 0.5, 1), Seat("Bob", 0.45, 0)))


def written(tmp_path, text):
    (tmp_path / "table.toml").write_text(text)
    return load_table(tmp_path / "table.toml")


def test_only_the_pile_and_the_seats_are_required(tmp_path):
    assert written(tmp_path, TEXT) == TABLE


def test_letter_case_and_other_programs_keys_change_nothing(tmp_path):
    assert written(tmp_path, 'room = "kitchen"' + TEXT.replace("pile", "PILE").replace("name", "Name")) == TABLE


def test_a_saved_table_comes_back_whole(tmp_path):
    table = replace(TABLE.named(['Zoë "Z" \\', "李"]), camera="C920", card_width=0.1, mirrored=False, deck="nordic")
    save_table(table, tmp_path / "new" / "table.toml")
    assert load_table(tmp_path / "new" / "table.toml") == table


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("x = 0.35", "x = 448", "line 3: x of .pile. must be a fraction"),
        ("w = 0.30", "w = 0.9", "reaches out of the picture"),
        ("w = 0.30", "w = 0", "too small"),
        ("h = 0.50", "", ".pile. has no h"),
        ("[pile]", "[piles]", "line 2: unknown key 'piles'; did you mean 'pile'"),
        ('"Bob"', '"ANN"', "two players are called"),
        ('"Bob"', "7", "name of seat 2 must be in quotes, not 7"),
        ("[pile]", "card_width = 0\n[pile]", "line 2: card_width must be a fraction, more than 0"),
        ("[pile]", "camera = true\n[pile]", "line 2: camera must be a name in quotes or a number, not True"),
        ("x = 0.35", 'x = "0.35"', "x of .pile. must be a fraction .* not the text '0.35'"),
        ("x = 0.35", "x = 0.35\nX = 0.4", "x is written in two ways"),
        ("[pile]", "pile = 3\n[zone]", ".pile. must be a heading with keys below it, not 3"),
        ("x = 0.45", "x = nan", "x of seat 2"),
        ("y = 0\n", "y = 0\nmirrored = true\n", "belongs at the top"),
        ("[pile]", 'mirrored = "yes"\n[pile]', "mirrored must be true or false"),
        ('[[seat]]\nname = "Bob"\nx = 0.45\ny = 0\n', "", "2 to 8 players, not 1"),
    ],
)
def test_a_fault_is_named(tmp_path, right, wrong, complaint):
    with pytest.raises(UnusableInput, match=complaint):
        written(tmp_path, TEXT.replace(right, wrong))


def test_default_seats_go_clockwise_round_the_edge_from_the_bottom():
    assert [(seat.x, seat.y) for seat in default_table("ABCD").seats] == [(0.5, 1), (0, 0.5), (0.5, 0), (1, 0.5)]
    assert table_in_use(None).names == ("Player 1", "Player 2")


def test_players_take_the_calibrated_seats():
    save_table(TABLE, table_file())
    assert table_in_use(None, ["Cy", "Dee"]).seats == (Seat("Cy", 0.5, 1), Seat("Dee", 0.45, 0))
    assert table_in_use(None, ["Bob", "Ann"]).seats == TABLE.seats[::-1]
    with pytest.raises(UnusableInput, match=r"2 seats .* 3 players"):
        table_in_use(None, ["Ann", "Bob", "Cy"])
