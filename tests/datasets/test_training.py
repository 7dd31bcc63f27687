"""A tiny training from the repository alone. It needs the `train` extra, which CI must have."""

import importlib.util
import os
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import onnxruntime
import pytest

from referee.errors import UnusableInput
from referee.sight.network import NAMES, SHIPPED
from tests.acting import FELT, deck

pytestmark = pytest.mark.skipif(
    not importlib.util.find_spec("ultralytics") and not os.environ.get("REFEREE_TEST_TRAINING"),
    reason="needs the train extra",
)
SHAPES = {
    "finder": (1, 3, 96, 208),
    "reader": (5, 3, 48, 40),
    "surveyor": (1, 3, 128, 128),
    "outliner": (1, 3, 80, 144),
    "classifier": (3, 3, 88, 64),
}


def train(folder, *arguments):
    places = ["--work", folder / "work", "--out", folder / "model", "--scenes", "16"]
    command = [sys.executable, "-m", "datasets.train", *map(str, (*places, *arguments))]
    return subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, check=True).stdout


def assert_export_agrees(folder):
    import torch

    from datasets.training.classifier import ClassifierCourse
    from datasets.training.finder import FinderCourse
    from datasets.training.outliner import OutlinerCourse
    from datasets.training.reader import ReaderCourse
    from datasets.training.surveyor import SurveyorCourse
    from datasets.training.weights import load_weights

    courses = (FinderCourse, SurveyorCourse, OutlinerCourse, ClassifierCourse)
    for course in (ReaderCourse(None, None), *(course(None) for course in courses)):
        load_weights(course.network, folder / f"{course.name}.npz")
        network = course.deployed() if course.name == "finder" else course.network.eval()
        batch = np.random.default_rng(0).random(SHAPES[course.name], np.float32) * (
            255 if course.name in ("reader", "classifier") else 1
        )
        with torch.no_grad():
            wanted = network(torch.from_numpy(batch))
        exported = onnxruntime.InferenceSession(folder / f"{course.name}.onnx").run(None, {"picture": batch})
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
    assert all(f"{name} 1/1" in progress for name in NAMES)
    resumed = train(tmp_path, "reader", "--rounds", 2)
    assert "reader 2/2" in resumed
    assert "reader 1/2" not in resumed
    assert_export_agrees(tmp_path / "model")


def test_the_shipped_models_are_the_export_of_the_shipped_weights():
    assert_export_agrees(SHIPPED)


def test_tuning_on_own_photos_gives_a_model_that_reads(tmp_path):
    photos = yolo_folder(tmp_path / "photos")
    assert "in 1 of 1 photos" in train(
        tmp_path, "finder", "reader", "--tune", SHIPPED, "--photos", photos, "--rounds", 1
    )
    assert (tmp_path / "model/reader.onnx").read_bytes() != (SHIPPED / "reader.onnx").read_bytes()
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
