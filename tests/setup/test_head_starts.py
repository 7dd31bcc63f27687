"""A head start is a seat's key in the table file, and belongs to the player."""

import pytest

from referee.app import Options, Resources, open_game
from referee.errors import UnusableInput
from referee.rules.plays import TakeOver
from referee.rules.typed import Undo
from referee.setup import seating
from referee.setup.next_game import next_table
from referee.setup.reseating import Reseating
from referee.setup.resuming import moved_to
from referee.table import default_table, kept_table, load_table, save_set_up, save_table
from tests.app.stand_ins import ScriptedCamera, ScriptedPipeline

PLAIN = default_table(("Ann", "Bob", "Cy"))
TABLE = PLAIN.with_head_starts({"Bob": 250})


def test_the_key_is_written_only_for_a_player_who_has_one(tmp_path):
    save_table(TABLE, file := tmp_path / "table.toml")
    assert (file.read_text().count("head_start_ms"), load_table(file)) == (1, TABLE)
    kept_table(file).change(lambda table: seating.with_head_start(table, "Bob", 0), pytest.fail)
    assert "head_start" not in file.read_text()


@pytest.mark.parametrize("written", ["501", "-1", "0.25", '"250"', "true", "nan"])
def test_a_value_that_is_no_head_start_is_refused(tmp_path, written):
    save_table(TABLE, file := tmp_path / "table.toml")
    file.write_text(file.read_text().replace("head_start_ms = 250", f"head_start_ms = {written}"))
    with pytest.raises(
        UnusableInput, match="head_start_ms of seat 2 must be a whole number of milliseconds, from 0 to 500"
    ):
        load_table(file)


def test_the_key_in_the_wrong_place_is_not_passed_over(tmp_path):
    save_table(PLAIN, file := tmp_path / "table.toml")
    file.write_text("head_start_ms = 250\n" + file.read_text())
    with pytest.raises(UnusableInput, match=r"belongs under the \[\[seat\]\]"):
        load_table(file)


@pytest.mark.parametrize(
    ("table", "holder"),
    [
        (seating.renamed(TABLE, {"Bob": "Robert"})[0], "Robert"),
        (seating.renamed(TABLE, {"Bob": "BOB"})[0], "BOB"),
        (seating.renamed(TABLE, {"Bob": "Ann", "Ann": "Bob"})[0], "Bob"),
        (seating.renamed(TABLE, {"Bob": "Zoe", "Cy": "Bob"})[0], "Bob"),
        (seating.dealt_by(TABLE, "Ann"), "Bob"),
        (seating.with_seat_at(TABLE, "Bob", 0, 0), "Bob"),
        (Reseating(TABLE.seats).answer(PLAIN, same_players=True), "Bob"),
        (moved_to(PLAIN, TABLE), "Bob"),
        (TABLE.named(("bob", "Cy", "Zoe")), "bob"),
        (TABLE.named(("Ann", "Zoe", "Cy")), None),
        (default_table().with_head_starts({"Player 2": 250}).named(("Ann", "Zoe")), "Zoe"),
    ],
)
def test_it_follows_its_player(table, holder):
    assert table.head_starts == ({holder: 250} if holder else {})


def test_it_outlasts_a_new_set_up_for_the_same_player(tmp_path):
    save_table(TABLE, file := tmp_path / "table.toml")
    save_set_up(default_table(("Bob", "Zoe")), kept_table(file))
    assert load_table(file).head_starts == {"Bob": 250}


def test_a_takeover_inherits_none_and_a_resumed_game_keeps_its_own(tmp_path):
    resources, options = Resources(), {"game_dir": tmp_path, "mute": True}
    resources.pipeline = lambda *_: ScriptedPipeline({})
    with open_game(Options(table=TABLE, **options), resources, source=ScriptedCamera(0)) as loop:
        loop.step()
        loop.correct(TakeOver("Zoe", "Bob"))
        assert next_table(loop.sitting.table, loop.game.view().state.names).head_starts == {}
        loop.correct(Undo())
        assert loop.sitting.table == TABLE
    since = PLAIN.with_head_starts({"Ann": 100})
    with open_game(Options(resume=True, table=since, **options), resources, source=ScriptedCamera(0)) as loop:
        assert loop.game.view().state.head_starts == loop.sitting.table.head_starts == {"Bob": 250}
