"""The record of a game with no players."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from referee.errors import UnusableInput
from referee.game.corrections import Undo
from referee.game.past import past_game
from referee.game.progress import Game
from referee.game.record.entries import Sitting
from referee.game.truth import truth_of
from referee.rules.house import HouseRules
from referee.table import default_table
from tests.game.test_reconciling import Watched

RELEASED = Path(__file__).with_name("calls_only_of_3d3a818.jsonl")
"""That release's own record of `7H 7S slap 2C slap hover 5D JH 4C slap QS 3D`, with a third slap removed."""


@pytest.fixture
def record(tmp_path):
    with Game.start(tmp_path, (), HouseRules()) as game:
        game.sit(Sitting(replace(default_table(), seats=())))
        table = Watched(game)
        table.play("Ann 2H, Bob 5C, Bob 9D")
        assert table.slap("Bob", "Ann") == ["slap bad 0.97"]
        table.play("Ann KH")
        assert (table.pay("Bob"), table.wait(200)) == ([], [])
    return tmp_path / "record.jsonl"


def test_the_record_names_nobody_and_resumes(record):
    first = json.loads(record.read_text().splitlines()[0])
    assert (first["players"], first["calls_only"]) == ([], True)
    assert [name for name in ("Ann", "Bob", "Player") if name in record.read_text()] == []
    with Game.resume(record.parent) as game:
        state = game.view().state
        assert (state.players, state.pile.size, state.challenge.left, game.sitting.table.seats) == ((), 4, 3, ())


def test_it_is_still_calls_only_when_its_deal_is_lost(record):
    (record.parent / ".spare").unlink()
    record.write_text("#!?\n" + record.read_text().split("\n", 1)[1])
    past = past_game(record.parent)
    assert (past.state.players, past.state.pile.size, bool(past.record.damage)) == ((), 4, True)


def test_a_deal_with_no_players_that_is_not_calls_only_is_no_game(tmp_path):
    deal = {"type": "deal", "version": 1, "started": "2026-12-24T19:30:00+00:00", "players": [], "rules": {}}
    (tmp_path / "record.jsonl").write_text(json.dumps(deal) + "\n")
    with pytest.raises(UnusableInput, match="holds no game"):
        past_game(tmp_path)


def test_a_saved_mistake_keeps_the_verdicts(record):
    past = past_game(record.parent)
    truth = truth_of(past.rulings, past.dealt, 0, 10)
    assert ([event["verdict"] for event in truth.events if event["type"] == "slap"], truth.flips_only) == (
        ["bad"],
        False,
    )


def test_a_released_record_opens_whole_and_goes_on_without_its_two_players(tmp_path):
    shutil.copy(RELEASED, tmp_path / "record.jsonl")
    past = past_game(tmp_path)
    assert [[slap.verdict for slap in each.slaps] for each in past.scrambles] == [["good"], ["bad"]]
    assert (past.plays, bool(past.record.damage), "Player" in repr(past.record)) == (13, False, False)
    with Game.resume(tmp_path) as game:
        table = Watched(game)
        table.t = game.view().clock
        assert table.play("Ann 8C") == ["flip 8C 0.97", "chance 2 0", "challenge_won"]
        for _ in range(7):
            game.correct(Undo())
        assert table.events[-2].what == "undid: removed the slap"
