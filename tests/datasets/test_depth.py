"""The simulator's geometry is its label, so it must be what the pictures show."""

from collections import Counter

import numpy as np
import pytest

from datasets.art.stock import Stock
from datasets.rng import Rng
from datasets.simulator.games import NAMES, SLAP_HAPPY
from datasets.simulator.habits import any_habits
from datasets.simulator.motion import Pose
from datasets.simulator.script import Script
from referee.errors import UnusableInput
from referee.watch.questions import Purpose
from tests.solid_acting import needs_depth, rig


def test_every_slap_lands_and_no_flinch_does():
    seen = Counter()
    for seed in range(10):
        for act in Script(Rng(seed), NAMES[:3], SLAP_HAPPY, any_habits(Rng(seed)), 60).stage.acts:
            if act.dashed and abs(act.hand.pose(act.t).at) < 1.3:
                assert (act.t in act.hand.landings()) == (act.purpose is Purpose.SLAP)
                seen[act.purpose] += 1
    assert min(seen[Purpose.SLAP], seen[Purpose.PASS]) > 15


@needs_depth
@pytest.mark.parametrize(("side", "height"), [(1, 0), (-1, 1)])
def test_an_arm_has_its_hand_at_the_pose_and_its_thumb_towards_the_other_arm(side, height):
    from datasets.solid.arms import RiggedArm, Seat
    from datasets.solid.rig import FINGERS, HAND

    arm = RiggedArm(Rng(0), rig(), Stock().person(Rng(0)), 0.3)
    posed = arm.posed(Pose(0.5j, flat=1, spread=1), height, Seat(9j + 2.7 * side, 4, side, 0.5, 0), 2.8)
    hand, thumb = (
        posed.body.places[rig().weights[:, bones].sum(axis=1) > 0.9] for bones in (slice(HAND, None), [FINGERS + 2])
    )
    assert posed.palm[:2] == pytest.approx([0, 0.5], abs=0.1)
    assert hand[:, 2].min() == pytest.approx(height, abs=0.15)
    assert np.sign(thumb[:, 0].mean()) == -side


@needs_depth
def test_an_episodes_palms_lie_on_the_cells_of_their_own_arms():
    from datasets.scenes.hand_scenes import PALM_X, PALM_Y, UNDER
    from datasets.scenes.touch_scenes import NEAR, Diet, Troupe

    troupe, hits = Troupe(Rng(0), Stock(), rig(), Diet(), people=2), []
    for episode in (each for _ in range(10) for each in troupe.episodes(3)):
        for frame, arm in np.argwhere((episode.labels[..., NEAR] > 0) & (episode.labels[..., UNDER] == 0)):
            x, y = (episode.labels[frame, arm, [PALM_X, PALM_Y]] // 4).astype(int)
            if min(x, y) > 9 and max(x, y) < 23:
                hits.append(episode.owners[frame, y, x] == arm)
    assert len(hits) > 60 and np.mean(hits) > 0.9


def test_with_no_mesh_the_error_says_how_to_get_it(tmp_path, monkeypatch):
    from datasets.solid import rig as mesh

    monkeypatch.setattr(mesh, "find_spec", lambda name: None)
    with pytest.raises(UnusableInput, match="pip install --no-deps anny"):
        mesh.load_rig(tmp_path)
