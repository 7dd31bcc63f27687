"""Set-up with the real models, from the table's edge."""

import cmath
import math

import pytest

from referee.setup.calibrating import Calibration, SetupStep
from referee.setup.checks import Advice
from referee.setup.unattended import calibrate_unattended
from referee.sight.networks import Networks
from referee.table import MIDDLE, Table
from referee.video.frame import Frame
from referee.watch.loading import Models
from tests.app.stand_ins import ScriptedCamera
from tests.edge_acting import EdgeScene


def looked_at(scene):
    calibration, picture = Calibration(Table(MIDDLE, ()), Networks()), scene.lying("7H").film.picture(0)
    calibration.step = SetupStep.PILE
    for t in range(8):
        calibration.see(Frame(picture, t), 30)
    return calibration


@pytest.mark.parametrize(
    ("stand", "advice"),
    [
        ({"degrees": 0}, []),
        ({"degrees": 48}, []),
        ({"degrees": 63}, []),
        ({"degrees": 69, "distance": 4}, [Advice.RAISE]),
        ({"degrees": 68, "distance": 6.5}, [Advice.NEARER]),
        ({"degrees": 60, "distance": 10}, [Advice.NEARER]),
        ({"degrees": 60, "lift": 0.27}, [Advice.TILT_DOWN]),
        ({"degrees": 55, "lift": -0.25}, [Advice.TILT_UP]),
        ({"degrees": 55, "yaw": 0.35}, [Advice.CENTRE]),
        ({"degrees": 50, "distance": 3.2, "lift": 0}, [Advice.TILT_DOWN]),
        ({"degrees": 50, "distance": 2.8, "lift": 0}, [Advice.FARTHER]),
    ],
)
def test_only_a_view_that_will_work_passes(stand, advice):
    calibration = looked_at(EdgeScene(**stand))
    assert calibration.card
    assert list(dict.fromkeys(check.advice for check in calibration.checks if check.advice)) == advice


def test_a_view_from_above_stores_no_slant():
    assert looked_at(EdgeScene(20)).table.slant is None


def test_one_card_and_three_slaps_give_a_table_in_the_cameras_own_picture():
    scene = EdgeScene(62, roll=0.1).lying("7H")
    scene.landed = 2
    for name in scene.stage.sitters:
        scene.slap(name).lift(name)
        scene.landed = scene.t
    table, _ = calibrate_unattended(ScriptedCamera(*scene.frames()), Models(), ("Ann", "Bob", "Cy"))
    true = scene.film.table()
    assert (table.slant, table.roll) == (pytest.approx(62, abs=3), pytest.approx(math.degrees(0.1), abs=5))
    assert table.zone.y + table.zone.h / 2 == pytest.approx(true.zone.y + true.zone.h / 2, abs=0.03)
    assert table.zone.h * 450 < 0.7 * table.zone.w * 800  # a square on the table, foreshortened
    for name, place in table.places.items():
        way, true_way = (complex(*each) - (0.5 + 0.6j) for each in (place, true.places[name]))
        assert abs(cmath.phase(way / true_way)) < 0.4
