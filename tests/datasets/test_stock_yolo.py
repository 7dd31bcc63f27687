"""A stock Ultralytics model, trained on the data that we write, referees a clip. It needs the `train` extra."""

import importlib.util
import math
import os
import socket
import subprocess
import sys
from dataclasses import replace

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

pytest.importorskip("yaml", reason="needs the train extra")

from datasets import export
from datasets.art.face import CENTRE, OUTLINE
from datasets.art.ink import plain
from datasets.rng import Rng
from datasets.scenes.canvas import Canvas, placed
from datasets.training.yolo_data import LABELLINGS, write_description, write_scenes
from referee.errors import UnusableInput
from referee.sight.networks import Networks
from referee.sight.photo import PhotoReader
from referee.table import save_table
from referee.video.clips import write_clip
from referee.video.frame import Frame
from tests.acting import Scene, deck
from tests.app.stand_ins import events_in

pytestmark = pytest.mark.skipif(
    not importlib.util.find_spec("ultralytics") and not os.environ.get("REFEREE_TEST_TRAINING"),
    reason="needs the train extra",
)
TAUGHT_AS = {"2S": "three of clubs", "10H": "d4", "QC": "5_spades"}
"""Wrong names, which only the stock model can give."""


@pytest.fixture
def offline(monkeypatch):
    asked = []

    def look_up(host, *_):
        asked.append(host)
        raise OSError("no network")

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    yield
    assert asked == []


def easy_scene(rng):
    """One card, about upright, on a plain table, labelled as a pile scene is. They take the first three classes."""
    number, canvas = rng.randrange(len(TAUGHT_AS)), Canvas(plain(200, 200, rng.colour(40, 170)))
    at, angle = complex(rng.gauss(100, 10), rng.gauss(100, 10)), rng.gauss(rng.choice([0, math.pi]), 0.1)
    placement = placed(CENTRE, at, angle, rng.uniform(0.33, 0.42))
    canvas.lay(deck()[list(TAUGHT_AS)[number]].sprite, placement)
    return canvas.picture, np.array([[*cv2.perspectiveTransform(OUTLINE[None], placement).ravel(), number, 0, 0, 0]])


def trained(folder):
    from datasets.training.yolo import YOLO

    labelling, rng = replace(LABELLINGS["cards"], names=list(TAUGHT_AS.values())), Rng("stock")
    for part, count in (("train", 400), ("val", 16)):
        write_scenes(labelling, (easy_scene(rng) for _ in range(count)), folder, part)
    model, data = YOLO("yolov8n.yaml"), write_description(labelling, folder, ["train"], ["val"])
    settings = {"imgsz": 64, "batch": 16, "nbs": 16, "mosaic": 0, "scale": 0.1, "val": False, "plots": False}
    model.train(data=data, epochs=12, warmup_epochs=1, device="cpu", save_dir=str(folder / "run"), **settings)
    return model


def test_a_stock_model_that_is_trained_on_our_data_referees_a_clip(tmp_path, offline):
    model, scene = trained(tmp_path), Scene().flip("Ann", "2S").flip("Bob", "10H").flip("Ann", "QC")
    write_clip(tmp_path / "clip.mp4", (Frame(scene.film.picture(t), t) for t in scene.film.camera.times(scene.t + 1)))
    save_table(scene.film.table(), tmp_path / "table.toml")
    without_torch = "import sys; sys.modules['torch'] = None; from referee.cli import main; main()"
    flags = ["--source", tmp_path / "clip.mp4", "--table", tmp_path / "table.toml", "--events", "-"]
    flags += ["--model", model.export(format="onnx", simplify=False), "--fast", "--no-ui", "--mute"]
    events = subprocess.check_output([sys.executable, "-c", without_torch, "play", *flags], text=True)
    assert [flip["card"] for flip in events_in(events, "flip")] == ["3C", "4D", "5S"]

    for path in (model.export(format="onnx", simplify=False, nms=True, quantize=16), "run/weights/best.pt"):
        seen = PhotoReader(Networks(tmp_path / path)).cards_in(scene.film.picture(scene.t))
        assert [str(each.card) for each in seen] == ["5S"]


def test_a_broken_pt_file_is_refused(tmp_path):
    (tmp_path / "best.pt").write_text("no weights")
    with pytest.raises(UnusableInput, match=r"best\.pt can't be exported by Ultralytics: \S"):
        Networks(tmp_path / "best.pt")


def test_ultralytics_takes_every_picture_and_label_of_every_kind(tmp_path, offline):
    import datasets.training.yolo  # noqa: F401

    # isort: split
    from ultralytics.data import YOLODataset
    from ultralytics.data.utils import check_det_dataset

    flags = ["--work", str(tmp_path), "--scenes", "12", "--shards", "2"]
    written = CliRunner().invoke(export.main, [*LABELLINGS, *flags], catch_exceptions=False).stdout.splitlines()
    assert len(written) == len(LABELLINGS)
    for path in written:
        data = check_det_dataset(path)
        train, val = (YOLODataset(data[split], data=data, task="detect") for split in ("train", "val"))
        assert (len(train), len(val)) == (24, 12)
        assert sum(len(label["cls"]) for label in train.labels) > 12
        assert not any((cv2.imread(val.im_files[0]) == cv2.imread(file)).all() for file in train.im_files)
