import json
from pathlib import Path

from click.testing import CliRunner

from benchmarks.evaluator import score
from referee.cli import main
from referee.game.ledger import Ledger
from referee.game.record.reading import read_record


def lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def rulings(events):
    wanted = ("card", "player", "verdict", "left", "cards", "counts")
    kinds = ("flip", "challenge", "chance", "slap", "penalty", "pile_won")
    return [(event["type"], *map(event.get, wanted)) for event in events if event["type"] in kinds]


def test_the_demo_is_ruled_as_it_was_played_with_a_replay_for_every_scramble(tmp_path):
    outputs = [
        "--game-dir",
        tmp_path / "game",
        "--events",
        tmp_path / "events.jsonl",
        "--audio-out",
        tmp_path / "a.wav",
    ]
    assert CliRunner().invoke(main, ["demo", "--fast", "--no-ui", *map(str, outputs)]).exit_code == 0
    said = lines(tmp_path / "events.jsonl")
    truth, history = (
        lines(Path(__file__).with_name("demo.truth.jsonl")),
        Ledger.of(read_record(tmp_path / "game")).history,
    )
    assert rulings(event.as_json() for event in history.events()) == rulings(truth)
    assert score(truth, said).errors == []  # and so was the first word
    assert "Bob paid no penalty" in [event["what"] for event in said if event["type"] == "correction"]
    slaps = [event for event in said if event["type"] == "slap"]
    assert {event["verdict"] for event in slaps} == {"good", "late", "bad"}
    assert all((tmp_path / "game" / event["clip"]).stat().st_size for event in slaps)
    assert any(event["type"] == "say" and "Double" in event["text"] for event in said)
