import shutil

import numpy as np
import pytest

from referee.errors import UnusableInput
from referee.rules.house import HouseRules
from referee.rules.state import deal
from referee.sight.network import FORMER_NAMES, SHIPPED
from referee.table import Seat, Table, Zone
from referee.video.frame import Frame
from referee.watch.loading import Models
from referee.watch.pipeline import Pipeline
from tests.acting import Scene

SEATS = (Seat("Ann", 0.5, 1), Seat("Bob", 0.5, 0))


@pytest.mark.parametrize("zone", [Zone(0, 0, 1, 1), Zone(0.98, 0.98, 0.01, 0.01), Zone(0.3, 0, 0.02, 1)])
def test_blank_and_noisy_pictures_of_changing_size_make_no_play(zone):
    pipeline, hint = Pipeline(Table(zone, SEATS)), deal(["Ann", "Bob"], HouseRules()).hint()
    rng, reports, t = np.random.default_rng(0), [], 0.0
    for shape in ((16, 16, 3), (480, 270, 3), (360, 640, 3)):
        for level in (0, 255, None) * 5:
            picture = rng.integers(0, 256, shape, np.uint8) if level is None else np.full(shape, level, np.uint8)
            t += 0.1
            reports += pipeline.see(Frame(picture, t), hint)
    assert reports + pipeline.finish(hint) == []


def test_a_model_folder_with_only_the_first_three_networks_plays(tmp_path):
    for name, former in FORMER_NAMES.items():
        shutil.copy(SHIPPED / f"{name}.onnx", tmp_path / f"{former}.onnx")
    scene = Scene()
    scene.pipeline = Pipeline(scene.film.table(), Models(tmp_path))
    assert scene.flip("Ann", "7H").flip("Bob", "KC").watch().flips == ["7H", "KC"]


@pytest.mark.parametrize(
    "content", [b"", b"junk", (SHIPPED / "watch.npz").read_bytes()[:5000]], ids=["empty", "junk", "cut"]
)
def test_a_broken_model_of_the_watch_is_refused_by_name(tmp_path, content):
    (tmp_path / "watch.npz").write_bytes(content)
    with pytest.raises(UnusableInput, match=r"watch\.npz is no model of the watch"):
        Pipeline(Table(Zone(0, 0, 1, 1), SEATS), Models(tmp_path))
