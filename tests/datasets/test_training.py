"""A tiny training from the repository alone. It needs the `train` extra, which CI must have."""

import importlib.util
import itertools
import os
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
    not importlib.util.find_spec("torch") and not os.environ.get("REFEREE_TEST_TRAINING"),
    reason="needs the train extra",
)
SHAPES = {
    "index_detector": (1, 3, 96, 208),
    "index_classifier": (5, 3, 48, 40),
    "segmenter": (1, 3, 128, 128),
    "touch": (2, 16, 64, 64),
    "card_detector": (1, 3, 80, 144),
    "card_classifier": (3, 3, FACE_HEIGHT, FACE_WIDTH),
}
ON_A_BARE_MACHINE = "import sys; sys.modules.update(av=None, ultralytics=None); from datasets.train import main; main()"


def train(folder, *arguments):
    places = ["--work", folder / "work", "--out", folder / "model", "--scenes", "16"]
    command = [sys.executable, "-c", ON_A_BARE_MACHINE, *map(str, (*places, *arguments))]
    return subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, check=True).stdout


def assert_export_agrees(folder):
    import torch

    from datasets.train import OF_HANDS, task_of
    from datasets.training.quantise import is_quantised
    from datasets.training.weights import load_weights

    card = deck()["7H"].sprite.level(0)[..., :3].astype(np.float32) / 255
    for name in NAMES:
        task = OF_HANDS[name](None) if name in OF_HANDS else task_of(name, None, folder)
        load_weights(task.network, folder / f"{name}.npz")
        network = task.network.eval()
        brightest = 255 if name in ("index_classifier", "card_classifier") else 1
        batch = np.random.default_rng(0).random(SHAPES[name], np.float32) * brightest
        if rounded := is_quantised(folder / f"{name}.onnx"):  # its ranges are those of pictures, and not of noise
            batch[:] = np.resize(cv2.resize(card, SHAPES[name][:1:-1]).transpose(2, 0, 1), SHAPES[name][1:]) * brightest
        inputs = {"picture": batch} | ({"context": batch[:, 0, 0, :6].copy()} if name == "touch" else {})
        with torch.no_grad():
            wanted = network(*map(torch.from_numpy, inputs.values()))
        exported = onnxruntime.InferenceSession(folder / f"{name}.onnx").run(None, inputs)
        assert str(folder).encode() not in (folder / f"{name}.onnx").read_bytes()
        for ours, theirs in zip(exported, wanted if isinstance(wanted, tuple) else [wanted], strict=True):
            if rounded:
                assert np.abs(ours - theirs.numpy()).mean() < 0.1 * max(1, theirs.numpy().std())
            else:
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
    assert {name for names in re.findall(r"(\S+) round 1/1", progress) for name in names.split("+")} == set(NAMES)
    resumed = train(tmp_path, "card_detector", "index_classifier", "card_detector", "--rounds", 2, "--workers", 1)
    assert re.findall(r"(\w+) round (\S+)", resumed) == [("card_detector", "2/2"), ("index_classifier", "2/2")]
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


def test_the_same_command_goes_on_from_each_piece_until_it_is_finished(tmp_path):
    flags = ["card_detector", "card_classifier", "--rounds", 2, "--piece", 1e-9, "--reuse", 3, "--workers", 1]
    first = train(tmp_path, *flags)
    assert re.findall(r"(\w+) round (\S+)", first) == [("card_detector", "1/2")]
    assert "not finished" in first
    Networks(tmp_path / "model")
    second, third = train(tmp_path, *flags), train(tmp_path, *flags)
    assert re.findall(r"(\w+) round (\S+)", second) == [("card_detector", "2/2"), ("card_classifier", "1/2")]
    assert re.findall(r"(\w+) round (\S+)", third) == [("card_classifier", "2/2")]
    assert "not finished" not in third
    assert not list(tmp_path.rglob("*.npy"))


def test_a_device_that_is_not_there_is_refused(tmp_path):
    with pytest.raises(subprocess.CalledProcessError) as refusal:
        train(tmp_path, "--device", "cuda:99")
    assert refusal.value.returncode == 2
    assert "PyTorch can't use cuda:99" in refusal.value.stderr


def test_a_full_pool_forgets_its_oldest_examples_and_keeps_each_whole():
    import torch

    from datasets.training.pool import Pool

    pool = Pool("cpu", most_bytes=5 * 16)
    for first in (0, 4):
        pool.add({"number": torch.arange(first, first + 4), "double": 2 * torch.arange(first, first + 4)})
    drawn = pool.draw(500)
    assert set(drawn["number"].tolist()) == {3, 4, 5, 6, 7}
    assert (drawn["double"] == 2 * drawn["number"]).all()


@pytest.mark.parametrize(
    ("name", "figure", "most"), [("index_detector", "miss", 0.2), ("card_detector", "centre", 0.15)]
)
def test_a_detector_is_taught_the_places_that_sight_decodes(tmp_path, name, figure, most):
    progress = train(tmp_path, name, "--tune", SHIPPED, "--rounds", 1, "--rate", 1e-9, "--scenes", 64)
    assert float(re.search(rf"{figure} (\S+)", progress)[1]) < most


def test_training_sees_a_picture_as_sight_does():
    import torch

    from datasets.training.augment import as_planes

    picture = cv2.resize(deck()["7H"].sprite.level(0)[..., :3], (64, 96)) // 2
    batch = torch.from_numpy(picture).permute(2, 0, 1)[None].float()
    np.testing.assert_allclose(as_planes(batch)[0], planes(picture), atol=1e-5)


@pytest.mark.parametrize("turns", range(4))
def test_moving_a_picture_keeps_its_keypoints_on_their_pixels(turns):
    import torch

    from datasets.training.index_detector import moved

    pictures = torch.zeros(1, 160, 160, 3)
    pictures[0, 70, 50] = 1
    pictures, points = moved(pictures, torch.tensor([[50.5, 70.5]]), turns, 3, 1)
    assert pictures[0, ..., 0].nonzero().flip(1).tolist() == points.int().tolist()


@pytest.mark.parametrize(("across", "down", "diagonal"), list(itertools.product([False, True], repeat=3)))
def test_mirrored_targets_are_the_targets_of_the_mirrored_card(across, down, diagonal):
    import torch

    from datasets.training.card_detector import VIEW, mirrored, targets

    corners, clear = np.array([[[20 + 15j, 55 + 25j, 48 + 75j, 12 + 62j]]]), np.array([[True]])
    pictures = torch.zeros(1, VIEW, VIEW, 3)
    pictures[0, 15, 20] = 1
    pictures, cells = mirrored(pictures, torch.from_numpy(targets(corners, clear, clear)), across, down, diagonal)
    corners = VIEW - corners.conj() if across else corners
    corners = corners.conj() + VIEW * 1j if down else corners
    corners = corners.conj() * 1j if diagonal else corners
    assert cells[..., 0].any()
    np.testing.assert_allclose(cells, targets(corners, clear, clear), atol=1e-4)
    [(y, x)] = pictures[0, ..., 0].nonzero().tolist()
    assert abs(complex(x, y) - corners[0, 0, 0]) < 1.5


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
