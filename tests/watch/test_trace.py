import json

import cv2
import pytest
from click.testing import CliRunner

from referee.cli import main
from referee.watch.pipeline import Pipeline
from referee.watch.trace import LOG, Trace
from tests.acting import Scene
from tests.heard import Heard


def traced(folder, notify=print):
    scene, trace = Scene(), Trace(folder, notify)
    scene.pipeline = Pipeline(scene.film.table(), trace=trace.write)
    return scene


def decisions(folder):
    return [json.loads(line) for line in (folder / LOG).read_text(encoding="utf-8").splitlines()]


def test_each_decision_has_its_picture_its_hypotheses_and_their_features(tmp_path):
    traced(tmp_path / "new").flip("Ann", "7H").flip("Bob", "7S").slap("Ann", "Bob").watch(0)
    logged = {line["decision"]: line for line in decisions(tmp_path / "new")}
    assert {"flip 7H by Ann", "flip 7S by Bob", "slap by Ann, Bob"} <= set(logged)
    identity = logged["flip 7S by Bob"]["questions"][0]
    assert identity["hypotheses"]["new card"] > 0.9
    assert sum(identity["hypotheses"].values()) == pytest.approx(1, abs=0.01)
    assert identity["features"]["top: same name"] < 0
    assert all(cv2.imread(str(tmp_path / "new" / line["picture"])).any() for line in logged.values())


def test_a_reason_for_doubt_is_traced(tmp_path):
    scene = traced(tmp_path).flip("Ann", "7H").watch(0).flip("Bob", "4C", wait=0.2).flip("Ann", "9S")
    scene.frame = round(scene.t * scene.film.camera.fps)  # the camera misses both cards
    scene.landed = scene.watch().t
    scene.slap("Bob").lift("Bob").watch(1)
    assert "in doubt: the referee had lost sight of the pile" in [line["decision"] for line in decisions(tmp_path)]


def test_a_second_game_is_added_to_a_trace_and_writes_over_nothing(tmp_path):
    for card in ("7H", "4D"):
        traced(tmp_path).flip("Ann", card).watch(0)
    lines = decisions(tmp_path)
    assert {"flip 7H by Ann", "flip 4D by Ann"} <= {line["decision"] for line in lines}
    assert len({line["picture"] for line in lines}) == len(lines)


def test_a_disk_that_refuses_ends_the_trace_and_not_the_game(tmp_path):
    (tmp_path / LOG).mkdir()
    scene = traced(tmp_path, heard := Heard())
    assert scene.flip("Ann", "7H").flip("Bob", "4S").watch(0).flips == ["7H", "4S"]
    assert "can't be written to" in heard.text


def test_a_trace_under_a_file_is_refused_before_anything_is_written(tmp_path):
    (tmp_path / "notes").write_text("mine")
    flags = ["--trace", tmp_path / "notes" / "trace", "--game-dir", tmp_path / "game", "--fast", "--no-ui", "--mute"]
    result = CliRunner().invoke(main, ["demo", *map(str, flags)])
    assert (result.exit_code, "is a file" in result.stderr, (tmp_path / "game").exists()) == (2, True, False)
