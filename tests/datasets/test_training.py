"""A tiny training from the repository alone. It needs the `train` extra, which CI must have."""

import importlib.util
import os
import random
import re
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import onnxruntime
import pytest

from referee.errors import UnusableInput
from referee.sight.crops import planes
from referee.sight.labels import FACE_HEIGHT, FACE_WIDTH
from referee.sight.network import NAMES, SHIPPED
from referee.sight.networks import Networks
from tests.acting import FELT, deck

pytestmark = pytest.mark.skipif(
    not importlib.util.find_spec("ultralytics") and not os.environ.get("REFEREE_TEST_TRAINING"),
    reason="needs the train extra",
)
SHAPES = {
    "index_detector": (1, 3, 96, 208),
    "index_classifier": (5, 3, 48, 40),
    "segmenter": (1, 3, 128, 128),
    "card_detector": (1, 3, 80, 144),
    "card_classifier": (3, 3, FACE_HEIGHT, FACE_WIDTH),
}


def train(folder, *arguments):
    places = ["--work", folder / "work", "--out", folder / "model", "--scenes", "16"]
    command = [sys.executable, "-m", "datasets.train", *map(str, (*places, *arguments))]
    return subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, check=True).stdout


def assert_export_agrees(folder):
    import torch

    from datasets.train import task_of
    from datasets.training.weights import load_weights

    for name in NAMES:
        task = task_of(name, None, folder)
        load_weights(task.network, folder / f"{name}.npz")
        network = task.model.eval().cells if name in ("index_detector", "card_detector") else task.network.eval()
        brightest = 255 if name in ("index_classifier", "card_classifier") else 1
        batch = np.random.default_rng(0).random(SHAPES[name], np.float32) * brightest
        with torch.no_grad():
            wanted = network(torch.from_numpy(batch))
        exported = onnxruntime.InferenceSession(folder / f"{name}.onnx").run(None, {"picture": batch})
        assert str(folder).encode() not in (folder / f"{name}.onnx").read_bytes()
        for ours, theirs in zip(exported, wanted if isinstance(wanted, tuple) else [wanted], strict=True):
            np.testing.assert_allclose(ours, theirs.numpy(), atol=2e-3, rtol=2e-3)


def yolo_folder(folder, line="0 0.5 0.5 0.7 0.8"):
    """One upright seven of hearts, boxed whole."""
    picture = cv2.resize(FELT, (300, 360))
    picture[40:320, 50:250] = deck()["7H"].sprite.level(0)[..., :3]
    for part in ("images", "labels"):
        (folder / "train" / part).mkdir(parents=True)
    cv2.imwrite(str(folder / "train/images/a.png"), picture)
    (folder / "train/labels/a.txt").write_text(f"\ufeff{line}\r\n", encoding="utf-8")
    (folder / "data.yaml").write_text("names: [7h, table]\n")
    return folder


def test_training_from_nothing_resumes_and_its_export_agrees(tmp_path):
    progress = train(tmp_path, "--rounds", 1)
    assert all(f"{name} round 1/1" in progress for name in NAMES)
    resumed = train(tmp_path, "card_detector", "index_classifier", "card_detector", "--rounds", 2, "--workers", 1)
    assert re.findall(r"(\w+) round (\S+)", resumed) == [("card_detector", "2/2"), ("index_classifier", "2/2")]
    epochs = (tmp_path / "work/card_detector/results.csv").read_text().splitlines()[1:]
    assert [line.split(",")[0] for line in epochs] == ["1", "2"]
    assert_export_agrees(tmp_path / "model")
    Networks(tmp_path / "model")


def test_minutes_that_are_spent_stay_spent(tmp_path):
    progress = train(
        tmp_path,
        "index_detector",
        "segmenter",
        "index_detector",
        "segmenter",
        "--shards",
        1,
        "--minutes",
        1e-9,
        "--bf16",
    )
    assert re.findall(r"(\w+) round (\d+)", progress) == [("index_detector", "1"), ("segmenter", "1")]


def test_the_shipped_pose_models_validate_well_on_the_written_data(tmp_path):
    progress = train(tmp_path, "index_detector", "card_detector", "--tune", SHIPPED, "--rounds", 0, "--scenes", 64)
    found = dict(re.findall(r"(\w+) on unseen scenes .* mAP50 (\S+)", progress))
    assert float(found["index_detector"]) > 0.8
    assert float(found["card_detector"]) > 0.4


def test_training_sees_a_picture_as_sight_does():
    import torch
    from datasets.training.yolo.card_detector import CardDetectorModel

    picture, model = cv2.resize(deck()["7H"].sprite.level(0)[..., :3], (64, 96)) // 2, CardDetectorModel()
    as_loaded = torch.from_numpy(cv2.dnn.blobFromImage(picture, 1 / 255, swapRB=True))
    model.cells = lambda taken: taken
    np.testing.assert_allclose(model(as_loaded)[0], planes(picture), atol=1e-5)


@pytest.mark.parametrize("name", ["index_detector", "card_detector"])
def test_augmenting_keeps_the_keypoints_on_their_pixels(name):
    import torch

    from datasets.training.yolo import card_detector, index_detector

    random.seed(0)
    trainer, places = (
        index_detector.IndexDetectorTrainer if name == "index_detector" else card_detector.CardDetectorTrainer,
        set(),
    )
    for _ in range(12):
        images, at = torch.zeros(1, 3, 160, 160), torch.tensor([[[50.5 / 160, 70.5 / 160, 2]]])
        images[..., 70, 50] = 1
        images = trainer.augment(None, images, {"keypoints": at, "bboxes": torch.zeros(1, 4)})
        places.add(place := tuple((at[0, 0, :2] * images.shape[-1]).int().tolist()))
        assert images[0, 0].nonzero().tolist() == [list(place[::-1])]
    assert len(places) >= 4


def test_the_shipped_models_are_the_export_of_the_shipped_weights():
    assert_export_agrees(SHIPPED)


def test_tuning_on_own_photos_gives_a_model_that_reads(tmp_path):
    photos = yolo_folder(tmp_path / "photos")
    assert "in 1 of 1 photos" in train(
        tmp_path, "index_detector", "index_classifier", "--tune", SHIPPED, "--photos", photos, "--rounds", 1
    )
    assert (tmp_path / "model/index_classifier.onnx").read_bytes() != (SHIPPED / "index_classifier.onnx").read_bytes()
    command = [sys.executable, "-m", "referee", "read", "--model", tmp_path / "model", photos / "train/images/a.png"]
    assert subprocess.check_output(command, text=True).endswith(": 7H\n")


@pytest.mark.parametrize(
    ("line", "complaint"),
    [("0 150 180 200 280", "from 0 to 1"), ("1 .5 .5 .5 .5", "'table' is no card"), ("9", "class")],
)
def test_a_wrong_label_is_named_with_its_line(tmp_path, line, complaint):
    from datasets.training.own_photos import own_photos

    with pytest.raises(UnusableInput, match=rf"a\.txt, line 1: .*{complaint}"):
        own_photos(yolo_folder(tmp_path, line))
