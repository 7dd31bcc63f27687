from dataclasses import replace

import pytest

from referee.rules.plays import Scramble
from tests.solid_acting import FLINCH, SLAP, SolidScene, needs_depth

pytestmark = needs_depth
slants = pytest.mark.parametrize("degrees", [5, 58])


def two_cards(degrees, second):
    return SolidScene(degrees).flip("Ann", "7H").flip("Bob", second)


def slappers(scene):
    """Whether or not the referee was sure enough to fine them."""
    return [player for player, _ in scene.verdicts]


@slants
def test_a_hand_that_stops_in_the_air_is_no_slap_and_one_that_lands_is(degrees):
    scene = two_cards(degrees, "4S").dash("Cy", FLINCH).watch()
    assert (scene.flips, scene.verdicts) == (["7H", "4S"], [])
    assert slappers(scene.flip("Cy", "9D").dash("Ann", SLAP).watch()) == ["Ann"]


@pytest.mark.parametrize("degrees", [pytest.param(5, marks=pytest.mark.xfail(reason="it passes for a flinch")), 58])
def test_a_bad_slap_that_comes_late_and_straight_off_again_is_a_slap(degrees):
    scene = two_cards(degrees, "4S").dash("Cy", replace(SLAP, dwell=0.08), after=1.2).watch()
    assert scene.verdicts == [("Cy", "bad")]


@slants
def test_a_flinch_does_not_win_from_the_hand_that_lands_after_it(degrees):
    scene = two_cards(degrees, "7S").dash("Cy", replace(FLINCH, dwell=0.05), after=0.4).dash("Ann", SLAP, after=0.7)
    assert scene.watch(0).verdicts == [("Ann", "good")]


@slants
def test_a_touch_is_timed_finer_than_a_frame(degrees):
    scene = two_cards(degrees, "7S").dash("Cy", SLAP, after=0.417).watch(0)
    assert scene.of(Scramble)[0].t == pytest.approx(scene.slapped, abs=0.015)


@slants
def test_a_slap_with_the_other_hand_is_still_that_players(degrees):
    scene = two_cards(degrees, "4S").flip("Cy", "4D").dash("Bob", SLAP, other_hand=True).watch(0)
    assert scene.verdicts == [("Bob", "good")]


def test_a_hand_that_lays_the_next_card_at_once_does_not_win_the_pile():
    scene = two_cards(5, "7S")
    scene.t = scene.landed - 0.22
    assert (scene.flip("Cy", "2D").watch().flips, scene.verdicts) == (["7H", "7S", "2D"], [])
