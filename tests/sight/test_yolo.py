"""Stock detection models, played by tiny ONNX files. Building those needs the `train` extra, which CI must have."""

import importlib.util
import json
import os
import sys

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from referee.cli import main
from referee.errors import UnusableInput
from referee.rules.cards import RANKS
from referee.setup.card import CardSearch
from referee.sight.class_names import class_card
from referee.sight.network import SHIPPED
from referee.sight.networks import Networks
from referee.sight.sighting import Box
from referee.sight.yolo import YoloModel
from referee.watch.loading import Models
from referee.watch.pipeline import Pipeline
from tests.acting import Scene

needs_onnx = pytest.mark.skipif(
    not importlib.util.find_spec("onnx") and not os.environ.get("REFEREE_TEST_TRAINING"), reason="needs the train extra"
)
NAMES = ["chip", "ten of hearts", "Qs"]
BOXES = [(8, 20, 24, 28, 0.9, 1), (9, 20, 25, 28, 0.4, 2), (9, 21, 24, 28, 0.8, 1), (40, 30, 50, 40, 0.95, 0)]
"""Left, top, right, bottom, score and class, in a 64 px input."""
RED = np.full((100, 200, 3), (0, 0, 255), np.uint8)


def raw(boxes, classes=3):
    columns = np.zeros((4 + classes, 21))
    for anchor, (left, top, right, bottom, score, number) in enumerate(boxes):
        columns[:4, anchor] = (left + right) / 2, (top + bottom) / 2, right - left, bottom - top
        columns[4 + number, anchor] = score
    return columns


def rows(boxes):
    return np.vstack([boxes, np.zeros((300 - len(boxes), 6))])


def model(folder, output, names=NAMES, shape=(1, 3, 64, 64), dtype=np.float32, takes="images", by_red=False, **about):
    """It always gives `output`, or `by_red` that times the brightest value of its first channel."""
    import onnx
    from onnx import helper, numpy_helper

    kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
    constants = {"output": np.array(output, dtype)[None], "first": np.array(0), "one": np.array(1, dtype)}
    nodes = [
        helper.make_node("Gather", [takes, "first"], ["channel"], axis=1),
        helper.make_node("ReduceMax", ["channel"], ["red"], keepdims=0),
        helper.make_node("Mul", ["output", "red" if by_red else "one"], ["output0"]),
    ]
    ends = [helper.make_tensor_value_info(takes, kind, shape)], [helper.make_tensor_value_info("output0", kind, None)]
    graph = helper.make_graph(nodes, "yolo", *ends, [numpy_helper.from_array(x, key) for key, x in constants.items()])
    made = helper.make_model(graph, ir_version=9, opset_imports=[helper.make_opsetid("", 17)])
    helper.set_model_props(made, {"names": str(dict(enumerate(names))), "task": "detect"} | about)
    onnx.save(made, path := folder / "my cards (2).onnx")
    return path


def names_of(detections):
    return [{str(card): round(score, 2) for card, score in each.scores.items()} for each in detections]


@pytest.mark.parametrize(
    ("card", "spellings"),
    [
        ("10H", "10H, TH, h10, ten of hearts, 10_hearts, 10h, Hearts-10, TenOfHearts, 10♥, card_10_of_heart"),
        ("AS", "Ace Spades, AS, sa, s1, s01, ace_of_spades, spade ace, AceSpades, A♠️"),
        ("KC", "kc, c13, King Clubs, K Trefoils"),
        ("6D", "6d, d6, six diamonds"),
        ("JOKER", "joker, JOKER1, red_joker, Joker Black"),
        ("K?", "K, king, kings"),
        ("None", "person, back, chip, hearts, cat, 14h, 0, card, ?, "),
    ],
)
def test_a_class_may_be_spelled_in_any_usual_way(card, spellings):
    assert {spelling: str(class_card(spelling)) for spelling in spellings.split(", ")} == dict.fromkeys(
        spellings.split(", "), card
    )


@needs_onnx
@pytest.mark.parametrize("layout", [raw, rows])
@pytest.mark.parametrize(
    "export",
    [{}, {"dtype": np.float16}, {"takes": "input.1"}, {"shape": (4, 3, 64, 64)}],
    ids=["plain", "fp16", "another input", "a batch"],
)
def test_every_export_gives_the_same_boxes_in_the_pictures_own_pixels(tmp_path, layout, export):
    found = YoloModel(model(tmp_path, layout(BOXES), by_red=True, **export)).detect(RED)
    assert names_of(found) == [{"10H": 0.9, "QS": 0.4}]
    assert found[0].box == Box(25, 12.5, 75, 37.5)


@needs_onnx
def test_a_dynamic_export_is_padded_only_up_to_its_stride(tmp_path):
    path = model(tmp_path, raw(BOXES), shape=("batch", 3, "height", "width"), imgsz="[64, 64]", stride="32")
    assert YoloModel(path).detect(RED)[0].box == Box(25, 62.5, 75, 87.5)


@needs_onnx
def test_rt_detr_gives_centres_and_sizes_as_shares(tmp_path):
    path = model(tmp_path, rows([(0.25, 0.375, 0.25, 0.125, 0.9, 1)]), head="RTDETRDecoder")
    assert YoloModel(path).detect(RED)[0].box == Box(25, 12.5, 75, 37.5)


@needs_onnx
def test_a_model_of_the_thirteen_ranks_leaves_the_suit_open(tmp_path):
    assert names_of(YoloModel(model(tmp_path, raw(BOXES[:1], 13), RANKS)).detect(RED)) == [{"2?": 0.9}]


@needs_onnx
@pytest.mark.parametrize(
    ("export", "complaint"),
    [
        ({"names": ["person", "bicycle", "car"]}, r"none of its classes \('person', 'bicycle', 'car'\) is a card name"),
        ({"names": ["0", "1", "2"]}, "none of its classes"),
        ({"names": ["AS"]}, r"its output is \(1, 7, 21\), and neither \(1, 5, N\)"),
        ({"task": "classify"}, "its task is 'classify'"),
        ({"shape": (1, 3, 9000, 9000)}, "limit of 2048 pixels"),
    ],
)
def test_a_model_that_detects_no_cards_is_refused_with_the_reason(tmp_path, export, complaint):
    with pytest.raises(UnusableInput, match=rf"my cards \(2\)\.onnx .*{complaint}"):
        YoloModel(model(tmp_path, raw(BOXES), **export))


@pytest.mark.parametrize(
    ("path", "complaint"),
    [
        (SHIPPED / "index_detector.onnx", "names no classes"),
        (SHIPPED / "README.md", "can't be loaded"),
        ("no.onnx", "exist"),
    ],
)
def test_another_file_is_refused_in_one_line(path, complaint):
    result = CliRunner().invoke(main, ["read", "a.jpg", "--model", str(path)])
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)
    assert complaint in result.stderr


def test_a_pt_file_without_the_train_extra_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "ultralytics", None)
    (tmp_path / "best.pt").write_bytes(b"weights")
    with pytest.raises(UnusableInput, match=r"best\.pt needs PyTorch: .*\[train\]"):
        YoloModel(tmp_path / "best.pt")


@needs_onnx
@pytest.mark.parametrize(
    ("boxes", "name"),
    [([(20, 15, 44, 49, 0.8, 2)], "QS"), ([(21, 16, 25, 24, 0.7, 2), (39, 40, 43, 48, 0.6, 2)], "QS"), ([], "?")],
    ids=["the whole card", "its indices", "nothing"],
)
def test_the_model_alone_names_a_card_in_play_in_set_up_and_in_a_photo(tmp_path, boxes, name):
    path = model(tmp_path, raw(boxes))
    scene = Scene()
    scene.pipeline = Pipeline(scene.film.table(), Models(path))
    assert scene.flip("Ann", "7H").watch(1.5).flips == [name]
    picture, search = scene.film.picture(scene.t), CardSearch(Networks(path))
    assert next(filter(None, (search.look(picture) for _ in range(6)))).name == name
    cv2.imwrite(str(photo := tmp_path / "a.png"), picture)
    read = CliRunner().invoke(main, ["read", "--json", "--model", str(path), "--draw", str(tmp_path), str(photo)])
    assert [seen["card"] for seen in json.loads(read.stdout)["cards"]] == ([name] if boxes else [])
