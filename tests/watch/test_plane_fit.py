"""Cards of known places, seen through a pinhole."""

import cmath
import math

import numpy as np
import pytest

from datasets.simulator.edge import Stand
from referee.sight.sighting import Outline
from referee.sight.top_view import Plane, TopView
from referee.watch.geometry.plane_fit import PlaneFit

SIZE = 1280, 720


def seen(stand, places):
    to_pixels, lens = stand.lens(SIZE, 0)
    x, y, depth = to_pixels @ (np.array([places.real, places.imag, 0 * places.real]) - lens[:, None])
    return (x + 1j * y) / depth


def cards(stand, count, aspect=1.4):
    rng = np.random.default_rng(1)
    for _ in range(count):
        turn = cmath.rect(0.5, rng.uniform(0, math.tau))
        corners = Outline.around(complex(*rng.normal(0, 0.3, 2)), turn, turn * aspect * 1j).corners
        yield seen(stand, corners) + rng.normal(0, 0.7, 4) + 1j * rng.normal(0, 0.7, 4)


def fitted(stand, outlines, told=None):
    fit = PlaneFit(pile := complex(seen(stand, np.array([0j]))[0]), SIZE[0], told)
    for corners in outlines:
        fit.add(corners)
    return TopView(fit.plane.matrix(pile, SIZE[0]), fit.plane, pile, SIZE[0])


@pytest.mark.parametrize("roll", [0, 0.2, math.pi / 2, math.pi])
@pytest.mark.parametrize("degrees", [45, 55, 65])
def test_the_cards_make_a_square_on_the_table_square_again(degrees, roll):
    stand = Stand(math.radians(degrees), lift=0, roll=roll)
    top = fitted(stand, cards(stand, 16))
    square = top.from_picture(seen(stand, 2 * 1j ** np.arange(4)))
    sides = np.diff(square, append=square[0])
    assert math.degrees(top.plane.slant) == pytest.approx(degrees, abs=2)
    assert sides / np.roll(sides, 1) == pytest.approx([1j] * 4, abs=0.08)


def test_one_card_is_enough_to_begin_with():
    stand = Stand(math.radians(62))
    plane = fitted(stand, cards(stand, 1)).plane
    assert (math.degrees(plane.slant), plane.far) == (pytest.approx(62, abs=3), pytest.approx(-1j, abs=0.1))


def test_a_narrow_deck_is_no_slant():
    stand = Stand(0, lift=0)
    assert math.degrees(fitted(stand, cards(stand, 8, aspect=1.56)).plane.slant) < 15


def test_cards_that_are_held_up_are_outvoted():
    stand = Stand(math.radians(60))
    outlines = [*cards(stand, 6), *cards(Stand(0, distance=5), 2)]
    assert math.degrees(fitted(stand, outlines).plane.slant) == pytest.approx(60, abs=3)


def test_the_cards_overrule_a_slant_that_is_out_of_date():
    stand = Stand(math.radians(45))
    top = fitted(stand, cards(stand, 3), told=Plane.seen_at(math.radians(65)))
    assert math.degrees(top.plane.slant) == pytest.approx(45, abs=3)


def test_a_seat_over_the_horizon_stays_on_the_far_side():
    stand = Stand(math.radians(65))
    top = fitted(stand, cards(stand, 4))
    way = top.from_afar(top.pile - 2000j) - top.pile
    assert way / abs(way) == pytest.approx(-1j, abs=0.1)
