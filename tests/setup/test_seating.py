from dataclasses import replace

import numpy as np
import pytest

from referee.errors import UnusableInput
from referee.setup import seating
from referee.setup.arms import ArmsOnPile, seated
from referee.sight.sighting import Box, Hand, Segmentation, Sighting, Touch
from referee.table import MIDDLE, Table, Zone, default_table
from referee.voice.caller import Caller

THREE = default_table(("Ann", "Bob", "Cy"))
SIZE, CENTRE, CARD = (1280, 720), 640 + 360j, 100


def hand(bearing, palm=CENTRE):
    return Hand(palm, 5, bearing / abs(bearing), 250, 0, np.array([palm]))


def test_seats_go_clockwise_as_the_players_sit_and_a_mirror_turns_that_round():
    moved = seating.with_seat_at(THREE, "Bob", 1, 0.9)
    assert seating.clockwise(moved).names == ("Ann", "Cy", "Bob")
    assert seating.clockwise(replace(THREE, mirrored=True)).names == ("Ann", "Cy", "Bob")


def test_the_player_on_the_dealers_left_leads_and_player_two_is_still_called_so():
    names = seating.dealt_by(default_table(("Player 1", "Player 2", "Cy")), "Player 1").names
    assert names == ("Player 2", "Cy", "Player 1")
    assert [Caller(names).name(name).seat for name in names] == [1, 2, 0]


def test_the_zone_stays_in_the_picture():
    assert seating.with_zone(THREE, Zone(0.9, -1, 0.5, 0)).zone == Zone(0.5, 0, 0.5, 0.05)


def test_a_table_takes_eight_and_no_two_in_one_place():
    table = Table(MIDDLE, ())
    for _ in range(8):
        table = seating.with_new_seat(table)
    assert len(set(table.places.values())) == 8
    with pytest.raises(UnusableInput, match="at most 8"):
        seating.with_new_seat(table)


def test_each_arm_gets_one_seat_where_it_enters_the_picture():
    table = Table(MIDDLE, ())
    for bearing in (1j, -1, 0.1 + 1j, 1 - 1j):
        table = seated(table, hand(bearing), SIZE)
    assert list(table.places.values()) == [(0.5, 1), (0, 0.5), (0.781, 0)]


def slapping(t, bearing=1j, at=CENTRE):
    """It lands at 0.2 s."""
    return hand(bearing, at + bearing * max(0, 0.2 - t) * 15 * CARD)


def bouncing(t):
    """It touches at 0.2 s, and is off again at once."""
    landed = float(0.19 < t < 0.35)
    touch = Touch(t, touches=0, landed=landed, struck=landed, began=0.2, timing=0.01, holds=0, height=0, below=0)
    return replace(hand(1j, CENTRE + abs(t - 0.2) * 25j * CARD), touch=touch)


@pytest.mark.parametrize(
    ("hands_at", "rests"),
    [
        (lambda t: [slapping(t)], True),
        (lambda t: [bouncing(t)], True),
        (lambda t: [slapping(t)] if round(t * 30) % 2 else [], True),
        (lambda t: [hand(1j)] if round(t * 30) == 3 else [], False),
        (lambda t: [hand(1j)], False),
        (lambda t: [slapping(t, at=CENTRE + 3 * CARD)], False),
        (lambda t: [hand(1j, CENTRE + (t - 0.2) * 6 * CARD)], False),
        (lambda t: [slapping(t), slapping(t, -1j)], False),
    ],
    ids=[
        "a slap",
        "bouncing off",
        "blurred in some frames",
        "a flicker",
        "there from the start",
        "landing beside the pile",
        "passing over",
        "two at once",
    ],
)
def test_only_one_hand_that_comes_and_stops_on_the_pile_counts(hands_at, rests):
    arms, zone, bare = ArmsOnPile(), Box(470, 190, 810, 530), np.zeros((8, 8), np.uint8)
    sightings = ((t, Segmentation(zone, bare, bare, tuple(hands_at(t)), CARD)) for t in np.arange(0, 0.5, 1 / 30))
    assert any(arms.see(t, Sighting(segmentation, (), zone, CARD)) for t, segmentation in sightings) == rests


@pytest.mark.parametrize(
    ("second", "left", "seats"),
    [(150, 0.95, 1), (150, 0.05, 2), (150, 0.5, 2), (30, 0.95, 2), (200, 0.95, 2)],
    ids=["their left hand", "a neighbour's right", "either", "a left hand on their right", "beyond their reach"],
)
def test_a_players_other_hand_gets_no_seat(second, left, seats):
    arms, zone, bare = ArmsOnPile(), Box(470, 190, 810, 530), np.zeros((8, 8), np.uint8)
    table = Table(MIDDLE, ())
    for start, degrees, is_left in ((0, 90, 0.05), (5, second, left)):
        for t in np.arange(0, 0.5, 1 / 30):
            hands = (replace(slapping(t, np.exp(1j * np.radians(degrees))), left=is_left),)
            segmentation = Segmentation(zone, bare, np.dstack([bare] * 3), hands, CARD)
            if landed := arms.see(start + t, Sighting(segmentation, (), zone, CARD)):
                table = arms.seated(table, landed, SIZE)
    assert len(table.seats) == seats
