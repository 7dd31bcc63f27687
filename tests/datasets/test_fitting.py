"""A simulated game, from its film through the cache of its sightings to the lessons that the watch is fitted on."""

import json
from collections import Counter

import numpy as np
import pytest

from datasets import clips
from datasets.art.hands import SKIN_TONES
from datasets.art.stock import Stock
from datasets.fitting.faults import with_faults
from datasets.fitting.oracle import Oracle
from datasets.rng import Rng
from datasets.simulator.camera import Camera
from datasets.simulator.film import Film
from datasets.simulator.games import SLAP_HAPPY
from datasets.simulator.habits import Habits, any_habits
from datasets.simulator.script import Script
from datasets.simulator.staging import load_staging
from datasets.simulator.writing import write_game
from referee.sight.network import SHIPPED
from referee.watch.model import Model, Weights, load_model, save_model
from referee.watch.questions import Identity, Purpose, Question
from tests.acting import FELT, deck
from tests.datasets.test_training import pytestmark as needs_training

NAMES = ["Ann", "Bob", "Cy"]


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("games"), Rng("fitting")
    script = Script(rng, NAMES, SLAP_HAPPY, Habits(mistakes=0.4, contested=1), 14)
    people = [Stock().person(rng, SKIN_TONES["brown"][0]) for _ in NAMES]
    write_game(folder, "game", script, Film(rng, script.stage, Camera(512, 448, fps=20), FELT, deck(), people))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(clips, "CACHE", folder / "cache")
        yield clips.clips_in([folder])[0]


def rulings(events):
    """What each event says, in the order of play. A card counts by its rank, since a suit may be left in doubt."""
    in_order = sorted(events, key=lambda event: event["t"])
    return [(e["type"], e.get("player"), e.get("card", "")[:-1], e.get("verdict"), e.get("counts")) for e in in_order]


def true_rulings(clip):
    _about, *events = map(json.loads, clip.file(clips.TRUTH).read_text().splitlines())
    assert {"flip", "penalty", "pile_won"} <= {event["type"] for event in events}
    return rulings(events)


def test_the_shipped_watch_referees_the_game_rightly(clip):
    replay = clips.Replay(clip, clips.sightings(clip))
    assert rulings(replay.run(load_model(SHIPPED / "watch.npz"))) == true_rulings(clip)


def test_a_watch_that_is_told_the_truth_referees_the_game_rightly(clip):
    replay = clips.Replay(clip, clips.sightings(clip))
    oracle = Oracle(replay, load_staging(clip.file(".staging.json")), None)
    assert rulings(replay.run(oracle)) == true_rulings(clip)
    assert {truth for _, truth in oracle.examples[Question.IDENTITY]} >= {Identity.NEW, Identity.TOP}
    assert {truth for _, truth in oracle.examples[Question.PURPOSE]} >= {Purpose.FLIP, Purpose.SLAP}


@pytest.mark.parametrize("seed", range(6))
def test_faults_in_the_sightings_leave_every_feature_a_number_that_the_shipped_model_knows(clip, seed):
    seen, model = clips.sightings(clip), load_model(SHIPPED / "watch.npz")
    replay = clips.Replay(clip, seen.with_frames(with_faults(seen.frames, Rng(seed), traceless=seed > 2)))
    oracle = Oracle(replay, load_staging(clip.file(".staging.json")), model)
    replay.run(oracle)
    assert Question.IDENTITY in oracle.examples
    for question, lessons in oracle.examples.items():
        assert {tuple(features) for features, _ in lessons} == {tuple(model.weights[question].features)}
        assert np.isfinite([list(features.values()) for features, _ in lessons]).all()


@needs_training
def test_fitting_finds_the_feature_that_tells_and_its_weights_survive_the_disk(tmp_path):
    from datasets.fitting.weights import fitted, rows_of

    rng = Rng(0)
    lessons = [({"noise": rng.random(), "lead": 100 + lead}, "yes" if lead > 0 else "no") for lead in range(-50, 50)]
    weights = fitted(Question.ORDER, [rows_of(Question.ORDER, lessons[::2])], [rows_of(Question.ORDER, lessons[1::2])])
    save_model(Model(dict.fromkeys(Question, weights)), tmp_path / "watch.npz")
    weigh = load_model(tmp_path / "watch.npz").weigh
    odds = [weigh(Question.ORDER, {"noise": 0.5, "lead": lead}).of["yes"] for lead in (-1e6, 70, 130, 1e6)]
    assert odds == pytest.approx([0, 0, 1, 1], abs=0.1)


@needs_training
def test_averaged_weights_give_the_mean_of_the_log_odds_though_the_older_know_fewer_features():
    from datasets.fitting.weights import averaged

    def any_weights(*names):
        shapes = (len(names), 3), 3, (3, 2), 2
        return Weights(np.array(names), np.full(len(names), -9), np.full(len(names), 9), *map(draw, shapes))

    def log_odds(weights):
        odds = Model({Question.ORDER: weights}).weigh(Question.ORDER, {"a": 0.3, "b": -1, "c": 2}).of
        return np.log(odds["yes"] / odds["no"])

    draw = np.random.default_rng(1).standard_normal
    new, old = any_weights("a", "b", "c"), any_weights("c", "a")
    assert log_odds(averaged(new, old)) == pytest.approx((log_odds(new) + log_odds(old)) / 2, abs=1e-4)


def test_simulated_players_come_to_the_pile_for_every_purpose():
    scripts = [Script(Rng(seed), NAMES, SLAP_HAPPY, any_habits(Rng(seed)), 120) for seed in range(30)]
    assert set(Counter(act.purpose for script in scripts for act in script.stage.acts)) == set(Purpose)
