"""Arms come from so many degrees round the pile, clockwise."""

import math

import numpy as np
import pytest

from referee.setup.reaches import Reach, Turn
from referee.setup.seat_fit import seat_fits
from referee.watch.seats import Traits


def flips(*degrees, turn=Turn.NEXT):
    arms = (None if each is None else Traits(math.radians(each)) for each in degrees)
    return [Reach(t, arm, turn if t else Turn.ANY) for t, arm in enumerate(arms)]


def slaps(*degrees):
    return [Reach(5 * number, Traits(math.radians(each))) for number, each in enumerate(degrees)]


def seats(reaches, players=None, mirrored=False):
    fits = seat_fits(reaches, mirrored)
    fit = fits[players] if players else max(fits.values(), key=lambda fit: fit.evidence)
    return [each and pytest.approx(math.degrees(each) % 360, abs=6) for each in fit.directions]


@pytest.mark.parametrize("players", range(2, 9))
def test_two_rounds_show_how_many_play_and_who_led(players):
    places = [(100 + 360 * seat // players) % 360 for seat in range(players)]
    assert seats(flips(*(each - 4 for each in places), *(each + 4 for each in places), places[0])) == places


def test_a_players_other_hand_gets_no_seat():
    assert seats(flips(90, 270, 90, 270, 90, 270) + slaps(135, 137, 133, 315)) == [90, 270]


@pytest.mark.parametrize(("brightness", "apart", "found"), [(0.8, 5, [80, 253]), (1.6, 0.05, [80, 253, 323])])
def test_an_arm_that_races_a_players_own_and_looks_unlike_it_gets_a_seat(brightness, apart, found):
    def arm(degrees, brightness=0.8):
        return Traits(math.radians(degrees), look=np.array([brightness, 0.3, -0.2, brightness, 0.2, 0, 1]))

    flipped = [Reach(0, arm(80), Turn.ANY), Reach(1, arm(253), Turn.EITHER), Reach(9, arm(253), Turn.ANY)]
    assert seats([*flipped, Reach(2, arm(250)), Reach(2 + apart, arm(323, brightness))]) == found


def test_a_left_hand_and_a_right_hand_that_take_turns_from_one_direction_are_neighbours():
    arms = [
        Traits(math.radians(degrees), left) for degrees, left in ((10, 0.05), (125, 0.95), (130, 0.05), (260, 0.05))
    ]
    reaches = [Reach(t, arm, Turn.NEXT if t else Turn.ANY) for t, arm in enumerate(arms * 3)]
    assert seats(reaches) == [10, 115, 142, 260]


def test_the_order_of_play_shows_who_led_if_that_arm_was_not_seen():
    assert seats(flips(None, 130, 250, 10, 130, 250, 10)) == [10, 130, 250]


def test_a_player_who_pays_a_challenge_is_one_player():
    assert seats(flips(10, 190) + flips(190, 190, 190, turn=Turn.SAME)[1:] + flips(10, 190, 10)) == [10, 190]


def test_in_a_mirror_play_goes_the_other_way():
    assert seats(flips(10) + slaps(130, 250), players=3, mirrored=True) == [10, 250, 130]


def test_a_table_that_plays_anticlockwise_is_seated_in_its_order():
    assert seats(flips(*[10, 250, 130] * 3)) == [10, 250, 130]


def test_a_player_who_was_never_seen_gets_no_seat():
    assert seats(flips(10, 100, 190) + slaps(100, 10), players=4) == [10, 100, 190, None]


def test_arms_from_one_place_give_no_seats():
    assert seat_fits(flips(10, 14, 8) + slaps(12), mirrored=False) == {}
