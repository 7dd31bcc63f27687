import json

import pytest

from benchmarks.calls import borne_out, false_calls, spoken
from datasets.clips import Clip
from referee.rules.history import History
from referee.rules.house import HouseRules
from referee.rules.state import deal
from referee.rules.typed import judge_line

PLAYS = {1: "7H", 2: "7S", 2.5: "slap Bob", 4: "QD", 5: "slap Bob", 8: "4C", 9: "4H", 9.9: "slap Ann", 12: "2C"}


@pytest.fixture
def truth():
    history = History(deal(["Ann", "Bob"], HouseRules()))
    events = [event.as_json() | {"t": t} for t, line in PLAYS.items() for event in judge_line(history, line)]
    return [{"type": "about", "seconds": 13}, *events]


@pytest.mark.parametrize(
    ("text", "true_at", "false_at"),
    [
        ("Double!", 2.1, 2.6),
        ("Bob!", 2.8, 10),
        ("Ann takes the pile.", 10, 12.1),
        ("Two chances.", 4.1, 8.1),
        ("One.", 8.1, 9.1),
        ("Bob pays one.", 6, 3),
    ],
)
def test_a_call_is_true_only_while_the_table_bears_it_out(truth, text, true_at, false_at):
    assert (borne_out(truth, text, true_at), borne_out(truth, text, false_at)) == (True, False)


@pytest.mark.parametrize("hints", [True, False])
def test_no_call_of_a_game_is_false(truth, tmp_path, hints):
    clip = Clip(tmp_path, "game")
    clip.file(".truth.jsonl").write_text("\n".join(map(json.dumps, truth)))
    seats = "".join(f"[[seat]]\nname = '{name}'\nx = 0.5\ny = {y}\n" for y, name in enumerate(("Ann", "Bob")))
    clip.file(".table.toml").write_text(f"[pile]\nx = 0.3\ny = 0.3\nw = 0.3\nh = 0.3\n{seats}")
    said = spoken(clip, tmp_path / "voice.wav", hints)
    assert said[-1]["text"].startswith("Ann!")
    assert not list(false_calls(clip, said))
    assert list(false_calls(clip, [{"text": "Bob!", "t": 10.2}])) == ["game: 'Bob!' is false at 10.20 s"]
