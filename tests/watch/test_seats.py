"""Whose hand it is. Directions are degrees clockwise round the pile, so a left arm has the larger one."""

import cmath
from dataclasses import replace
from math import radians

import numpy as np
import pytest

from referee.rules.house import HouseRules
from referee.rules.state import deal
from referee.sight.labels import Surface
from referee.sight.sighting import Box, Hand, Segmentation, Sighting
from referee.watch.arms import Arms
from referee.watch.lessons import Lessons
from referee.watch.seats import Seats, Traits

LEFT, RIGHT, UNKNOWN = 0.95, 0.05, 0.5
FOUR = {"Ann": 0, "Bob": 90, "Cy": 180, "Dee": 270}
EIGHT = {name: 45 * place for place, name in enumerate("ABCDEFGH")}
PALE, DARK = np.array([0.6, 0.2, -0.1, 0, 0.5, 0, 1]), np.array([-0.5, 0.4, -0.3, 0.8, 0, 0.4, 1])
CARD, VIEW = 32, Box(-96, -96, 96, 96)


def seats_at(**seats):
    return Seats({name: cmath.rect(300, radians(degrees)) for name, degrees in seats.items()})


def played(seats, rounds=2, hand=RIGHT, off=0, **looks):
    """Everybody has flipped with that hand, from so many degrees off their seat."""
    model = seats_at(**seats)
    for _ in range(rounds):
        for name, degrees in seats.items():
            model.learn(Traits(radians(degrees + off), hand, looks.get(name)), {name: 0.9}, flip=True)
    return model


def owner(seats, degrees, hand=UNKNOWN, look=None):
    return seats.ownership(seats.evidence(Traits(radians(degrees), hand, look)))


@pytest.mark.parametrize("degrees", [45, 55, 65, 75])
def test_a_left_hand_is_its_players_though_it_points_nearer_to_the_neighbour(degrees):
    arm = owner(played(FOUR), degrees, LEFT)
    assert (arm.player, arm.nobody < 0.1) == ("Ann", True)
    assert sum(arm.odds.values()) + arm.nobody == pytest.approx(1)


def test_a_right_hand_from_there_is_the_neighbours():
    assert owner(played(FOUR), 75, RIGHT).player == "Bob"


def test_the_other_hand_of_players_who_flip_with_the_left_is_on_the_other_side():
    assert owner(played(FOUR, hand=LEFT), 30, RIGHT).player == "Bob"


def test_a_seat_that_was_dragged_to_the_players_middle_has_an_arm_on_each_side():
    seats = played(FOUR, off=-30)
    assert [owner(seats, -30, RIGHT).player, owner(seats, 30, LEFT).player] == ["Ann", "Ann"]
    assert owner(seats, 60, RIGHT).odds["Bob"] > 0.9


@pytest.mark.parametrize("rounds", [0, 2])
@pytest.mark.parametrize("hand", [LEFT, RIGHT, UNKNOWN])
def test_an_arm_straight_from_a_seat_at_a_full_table_is_that_players_whichever_hand_it_shows(hand, rounds):
    assert [owner(played(EIGHT, rounds), 90 + off, hand).player for off in (-4, 0, 4)] == ["C"] * 3


def test_a_pile_that_is_taken_with_the_other_hand_teaches_where_that_is():
    seats = played(FOUR)
    before = owner(seats, 80, LEFT).odds["Ann"]
    for _ in range(3):
        seats.learn(Traits(radians(80), LEFT), {"Ann": 0.8}, flip=False)
    assert owner(seats, 80, LEFT).odds["Ann"] > 0.9 > before


def test_an_arm_from_across_the_table_is_nobodys():
    assert owner(played({"Ann": 0, "Bob": 120}), 260).nobody > 0.9


def test_a_look_decides_where_the_place_cannot_and_the_same_look_decides_nothing():
    seats = played(FOUR, Ann=PALE, Bob=DARK)
    assert [owner(seats, 70, look=look).player for look in (PALE, DARK)] == ["Ann", "Bob"]
    assert owner(seats, 70, look=PALE).look > 1
    assert owner(played(FOUR, **dict.fromkeys(FOUR, PALE)), 70, look=PALE + 0.05).look == pytest.approx(0, abs=0.2)


def test_a_wrong_label_teaches_next_to_nothing():
    seats = played(FOUR, Ann=PALE, Bob=DARK)
    seats.learn(Traits(radians(90), RIGHT, DARK), {"Ann": 0.9}, flip=True)
    assert min(owner(seats, 90, RIGHT, DARK).odds["Bob"], owner(seats, 0, RIGHT, PALE).odds["Ann"]) > 0.98


@pytest.mark.parametrize(("second", "learned"), [("Cy", True), ("Bob", False)])
def test_a_lead_teaches_only_once_the_next_flip_bears_the_ruling_out(second, learned):
    lessons, hint = Lessons(seats := seats_at(**FOUR)), deal(FOUR, HouseRules()).hint()
    lessons.flipped(Traits(radians(80)), "Bob", replace(hint, turn="Bob", owed_to="Bob"))
    lessons.flipped(None, second, replace(hint, turn="Cy"))
    assert seats.has_learned(["Bob"]) == learned


def test_a_player_who_changes_jumpers_keeps_their_arm():
    assert owner(played(FOUR, Ann=PALE, Bob=DARK), 0, RIGHT, DARK).player == "Ann"


def test_a_place_that_a_player_keeps_to_becomes_theirs():
    seats = seats_at(Ann=0, Bob=180)
    for _ in range(6):
        assert seats.home_at(radians(140)) is None
        seats.note_flip("Bob", radians(140))
    assert seats.home_at(radians(140)) == "Bob"
    seats.see(sighting(), ("Ann",))
    assert seats.home_at(radians(140)) is None  # once he has left


def sighting(*hands, lamp=(1, 1, 1)):
    """Each hand is its degrees, the probability that it is a left one, and its colour."""
    surfaces, colours = np.full((32, 32), Surface.TABLE, np.uint8), np.full((32, 32, 3), (90, 120, 80), float)
    places, seen = Segmentation(VIEW, surfaces, colours, (), CARD).places(), []
    for degrees, left, colour in hands:
        bearing = cmath.rect(1, radians(degrees))
        cells = ((places / bearing).real > 0) & (np.abs((places / bearing).imag) < CARD / 2)
        surfaces[cells], colours[cells] = Surface.ARM, colour
        seen.append(Hand(bearing * CARD, 2, bearing, 2.7 * CARD, 0, places[cells], left))
    return Sighting(Segmentation(VIEW, surfaces, (colours * lamp).astype(np.uint8), tuple(seen), CARD), (), VIEW, CARD)


def followed(seats, sightings):
    arms = Arms(seats)
    for frame, each in enumerate(sightings):
        arms.see(frame / 30, each, abs)
    return arms.in_view()


SKIN = (120, 150, 200)


def test_a_few_frames_with_the_wrong_hand_are_outvoted():
    (arm,) = followed(played(FOUR), [sighting((74, left, SKIN)) for left in (0.9, 0.9, 0.2, 0.9, 0.9, 0.9, 0.1)])
    assert arm.player == "Ann"


def test_no_player_has_two_right_hands_at_once():
    (alone,) = followed(played(FOUR), [sighting((72, UNKNOWN, SKIN))] * 8)
    beside, bobs = followed(played(FOUR), [sighting((72, UNKNOWN, SKIN), (96, RIGHT, SKIN))] * 8)
    assert (beside.player, bobs.player) == ("Ann", "Bob")
    assert beside.odds["Bob"] < alone.odds["Bob"] / 2


def test_another_lamp_leaves_a_look_as_it_was():
    lit = (sighting((0, RIGHT, SKIN), lamp=lamp) for lamp in (1, (0.4, 0.5, 0.7)))
    (day,), (night,) = (followed(played(FOUR), [each]) for each in lit)
    assert night.traits.look == pytest.approx(day.traits.look, abs=0.06)
