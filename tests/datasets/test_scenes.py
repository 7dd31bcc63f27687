import numpy as np
import pytest

from datasets.art.stock import Stock
from datasets.rng import Rng
from datasets.scenes.card_scenes import RANK, card_scene, legible
from datasets.scenes.props import Props
from datasets.simulator.games import NAMES, SLAP_HAPPY
from datasets.simulator.script import Habits, Script
from referee.rules.plays import Flip
from referee.sight.index_classifier import IndexClassifier
from referee.sight.labels import INDEX_RANKS
from referee.sight.sighting import Spot


def scenes(count):
    props = Props(Rng("seed"), Stock(), decks=2, arms=2, tables=3)
    return [card_scene(props) for _ in range(count)]


def test_scenes_are_the_same_for_a_seed():
    assert all((one == other).all() for (one, _), (other, _) in zip(scenes(3), scenes(3), strict=True))


def test_labels_point_at_the_indices_that_they_name():
    index_classifier, agreed = IndexClassifier(), []
    for picture, labels in scenes(30):
        rows = labels[legible(labels) & (labels[:, RANK] < 13)]
        spots = [(Spot(complex(*row[:2]), complex(*row[2:4])), 1) for row in rows]
        read = index_classifier.read(picture, spots)
        agreed += [index.rank == INDEX_RANKS[int(row[RANK])] for index, row in zip(read, rows, strict=True)]
    assert len(agreed) > 60
    assert np.mean(agreed) > 0.75


@pytest.mark.parametrize("seed", range(5))
def test_a_simulated_card_lies_still_and_face_up_when_the_truth_says_so(seed):
    script = Script(Rng(seed), NAMES[: 2 + seed], SLAP_HAPPY, Habits(), 120)
    flips = [step.play for step in script.history.steps if isinstance(step.play, Flip)]
    faces = [(name, motion) for name, motion in script.stage.cards if name != "back"]
    assert len(flips) > 30
    for flip, (name, motion) in zip(flips, faces, strict=True):
        assert (name, motion.pose(flip.t).turned, motion.pose(flip.t).height) == (str(flip.card), 1, 0)
