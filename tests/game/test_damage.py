"""A damaged record opens, says so, and its later corrections land on the plays that they meant."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from referee.errors import UnusableInput
from referee.files.folders import games_folder
from referee.game.archive import find_game
from referee.game.corrections import AddCard, ChangeCard, Remove
from referee.game.past import past_game
from referee.game.progress import Game
from referee.game.record.entries import Sitting, is_damage
from referee.game.record.reading import RECORD_NAME, read_record
from referee.game.record.spare import SPARE_NAME
from referee.rules.cards import parse_card
from referee.rules.house import PRESETS, HouseRules
from referee.rules.plays import Flip, Landing, Scramble, SetCount
from referee.rules.typed import Undo
from referee.season.amending import SetWinners, amend
from referee.table import default_table

PLAYERS, RULES = ("Ann", "Zoë"), PRESETS["everything"]
RELEASED = Path(__file__).parents[1] / "release/stored/home/games/2026-12-24-193000"
SPOILERS = {
    "junk": lambda line: b"\xff\x00 oops\n",
    "half": lambda line: line[: len(line) // 2] + b"\n",
    "cut in two": lambda line: line[:20] + b"\n" + line[21:],
    "another card": lambda line: line.replace(b'"4C"', b'"4D"'),
    "another type": lambda line: line.replace(b'"flip"', b'"flop"'),
    "deleted": lambda line: b"",
}


@pytest.fixture
def folder(tmp_path):
    """Its lines are the deal, the sitting, six flips and four corrections, which leave 2H 4C 6D 9S 8H 5C."""
    with Game.start(tmp_path / "game", PLAYERS, RULES) as game:
        game.sit(Sitting(default_table(PLAYERS)))
        flip(game, "2H 4C 9S 3D 7H 5C")
        for correction in (ChangeCard(5, parse_card("8H")), Remove(4), AddCard(parse_card("6D"), before=3)):
            game.correct(correction)
        game.correct(Remove(6))
        game.correct(Undo())
    return game.folder


def flip(game, cards):
    for card in cards.split():
        game.tick(t := game.view().clock + 1)
        game.report(Flip(parse_card(card), None, t))


def spoil(folder, number, spoiler=SPOILERS["junk"]):
    lines = (folder / RECORD_NAME).read_bytes().splitlines(keepends=True)
    place = number - 1 if number > 0 else number
    lines[place] = spoiler(lines[place])
    (folder / RECORD_NAME).write_bytes(b"".join(lines))
    return b"".join(lines)


def as_released(folder):
    """With no checksums, marks or spare."""
    lines = map(json.loads, (folder / RECORD_NAME).read_text().splitlines())
    plain = ({key: value for key, value in line.items() if key not in ("crc", "around")} for line in lines)
    (folder / RECORD_NAME).write_text("".join(json.dumps(line) + "\n" for line in plain))
    (folder / SPARE_NAME).unlink()


def cards(folder):
    return " ".join(str(each.play.card) for each in past_game(folder).rulings if isinstance(each.play, Flip))


def test_a_whole_record_has_no_damage(folder):
    assert (cards(folder), bool(read_record(folder).damage)) == ("2H 4C 6D 9S 8H 5C", False)


def test_a_spoilt_last_line_with_its_newline_is_skipped_also_after_a_resume(folder):
    with Game.resume(folder) as game:
        flip(game, "KH")
    spoil(folder, -1, SPOILERS["deleted"])  # the clock at the end
    kept = spoil(folder, -1)
    for card in ("QS", "QD"):
        with Game.resume(folder) as game:
            flip(game, card)
    assert cards(folder) == "2H 4C 6D 9S 8H 5C QS QD"
    assert (folder / RECORD_NAME).read_bytes().startswith(kept)


@pytest.mark.parametrize("spoiler", SPOILERS)
def test_corrections_after_a_damaged_line_land_on_their_plays(folder, spoiler):
    kept = spoil(folder, 4, SPOILERS[spoiler])
    game = past_game(folder)
    assert (cards(folder), game.state.estimates) == ("2H 6D 9S 8H 5C", True)
    said = {"deleted": "a line is missing before line 8", "cut in two": "lines 4, 5 were skipped"}
    assert said.get(spoiler, "line 4 was skipped") in str(game.record.damage)
    with Game.resume(folder) as resumed:
        nine = next(each for each in resumed.plays() if str(getattr(each.play, "card", "")) == "9S")
        resumed.correct(ChangeCard(nine.number, parse_card("10S")))
    assert cards(folder) == "2H 6D 10S 8H 5C"
    assert (folder / RECORD_NAME).read_bytes().startswith(kept)


@pytest.mark.parametrize("spoiler", ["junk", "cut in two", "deleted"])
def test_so_they_do_in_a_record_with_no_marks(folder, spoiler):
    as_released(folder)
    spoil(folder, 4, SPOILERS[spoiler])
    assert (cards(folder), past_game(folder).state.estimates) == ("2H 6D 9S 8H 5C", True)


@pytest.mark.parametrize("released", [False, True])
@pytest.mark.parametrize(
    ("number", "left"),
    [
        (6, "2H 4C 6D 9S 8H 5C"),  # the flip that was removed
        (7, "2H 4C 6D 9S 8H 5C"),  # the flip that was changed
        (9, "2H 4C 6D 9S 7H 5C"),
        (10, "2H 4C 6D 9S 3D 8H 5C"),
        (11, "2H 4C 9S 8H 5C"),
        (12, "2H 4C 6D 9S 8H 5C"),  # the removal that was undone
    ],
)
def test_a_lost_line_changes_no_other_play(folder, number, left, released):
    if released:
        as_released(folder)
    spoil(folder, number)
    assert cards(folder) == left


def test_any_line_of_a_released_record_can_go_and_takes_no_other_flip_with_it(tmp_path):
    whole = cards(RELEASED).split()
    for number in range(1, len((RELEASED / RECORD_NAME).read_bytes().splitlines()) + 1):
        spoil(folder := shutil.copytree(RELEASED, tmp_path / str(number)), number)
        left = cards(folder).split()
        assert len(set(whole) - set(left)) <= 1 and len(set(left) - set(whole)) <= 1, number
        assert len(left) == len(set(left)), number


def test_two_lines_that_lost_the_newline_between_them_are_both_read(folder):
    spoil(folder, 4, lambda line: line[:-1] + b"\0")
    assert (cards(folder), bool(read_record(folder).damage)) == ("2H 4C 6D 9S 8H 5C", False)


def test_nobody_is_fined_on_a_pile_that_lost_a_card(tmp_path):
    with Game.start(tmp_path, PLAYERS, HouseRules()) as game:
        flip(game, "2H 4C 4S")
        game.report(Scramble((Landing("Ann", 3.5),)))
    spoil(tmp_path, 3)
    assert [slap.verdict for slap in past_game(tmp_path).rulings[-1].events if slap.type == "slap"] == ["ignored"]


def test_a_line_of_an_unknown_type_is_no_damage(folder):
    spoil(folder, 4, lambda line: line + b'{"type": "shuffle", "t": 2}\n')
    game = past_game(folder)
    assert (cards(folder), bool(game.record.damage)) == ("2H 4C 6D 9S 8H 5C", False)
    assert not any(map(is_damage, game.record.entries))


def test_the_deal_and_the_sitting_come_from_their_spares(folder):
    whole = read_record(folder)
    spoil(folder, 1), spoil(folder, 2)
    record = read_record(folder)
    assert (record.deal, record.sitting, record.damage.lines) == (whole.deal, whole.sitting, (1, 2))
    assert cards(folder) == "2H 4C 6D 9S 8H 5C"


def test_with_no_spare_the_deal_is_pieced_together_and_that_is_said(folder):
    whole = read_record(folder).deal
    as_released(folder)
    spoil(folder, 1, lambda line: line.replace(b'"players": [', b'"players": ?'))
    assert read_record(folder).deal == replace(whole, id=None)
    spoil(folder, 1)
    record = read_record(folder)
    assert (record.deal.players, record.deal.rules) == (PLAYERS, HouseRules())
    assert "house rule" in str(record.damage)


def test_a_name_that_is_replaced_throughout_is_no_damage_and_nor_are_windows_line_ends(folder):
    path = folder / RECORD_NAME
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert not read_record(folder).damage
    path.write_bytes(path.read_bytes().replace(b"Ann", b"Anne"))
    assert (past_game(folder).state.names, bool(read_record(folder).damage)) == (("Anne", "Zoë"), False)


def test_a_finished_game_keeps_its_winner(tmp_path, folder):
    with Game.start(tmp_path / "won", PLAYERS, HouseRules()) as game:
        game.pause(True), game.pause(False)
        game.correct(SetCount("Ann", 51))
        flip(game, "2H 2S")
        game.report(Scramble((Landing("Ann", 2.5),)))
    spoil(game.folder, 3)
    assert past_game(game.folder).state.winners == ("Ann",)
    amend(folder, SetWinners(["Zoë"]))
    spoil(folder, -1, lambda line: line + b"oops\n")
    assert past_game(folder).state.winners == ("Zoë",)


@pytest.mark.parametrize("left", [b"", b"\0" * 4096, b'{"type": "deal", "vers'])
def test_a_newest_record_that_holds_no_game_hides_no_other_and_its_folder_can_be_used(folder, left):
    older = Path(shutil.copytree(folder, games_folder() / "a"))
    (newest := games_folder() / "b").mkdir()
    (newest / RECORD_NAME).write_bytes(left)
    assert find_game() == older
    Game.start(newest, PLAYERS, RULES).close()
    assert not past_game(newest).record.damage


def test_some_other_large_file_is_refused(tmp_path):
    (tmp_path / RECORD_NAME).write_bytes(b"junk\n" * 20_000)
    with pytest.raises(UnusableInput, match="is it a record"):
        read_record(tmp_path)
