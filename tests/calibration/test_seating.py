from dataclasses import replace

import numpy as np
import pytest

from referee.calibration import seating
from referee.calibration.slaps import Slaps, seated
from referee.errors import UnusableInput
from referee.sight.sighting import Hand
from referee.table import MIDDLE, Table, Zone, default_table
from referee.voice.caller import Caller

THREE = default_table(("Ann", "Bob", "Cy"))
SIZE, CENTRE, CARD = (1280, 720), 640 + 360j, 100


def hand(bearing, palm=CENTRE):
    return Hand(palm, 5, bearing / abs(bearing), 250, 0, np.zeros(0))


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


@pytest.mark.parametrize(
    ("hands_at", "rests"),
    [
        (lambda t: [hand(1j)], True),
        (lambda t: [hand(1j, CENTRE + abs(t - 0.2) * 25j * CARD)], True),
        (lambda t: [hand(1j)] if round(t * 30) in (3, 5, 7) else [], True),
        (lambda t: [hand(1j)] if round(t * 30) == 3 else [], False),
        (lambda t: [hand(1j, CENTRE + 3 * CARD)], False),
        (lambda t: [hand(1j, CENTRE + (t - 0.2) * 6 * CARD)], False),
        (lambda t: [hand(1j), hand(-1j)], False),
    ],
    ids=[
        "a slap",
        "bouncing off",
        "blurred in some frames",
        "a flicker",
        "waiting beside the pile",
        "passing over",
        "two at once",
    ],
)
def test_only_one_hand_that_stops_on_the_pile_counts(hands_at, rests):
    slaps = Slaps()
    assert any(slaps.resting(t, hands_at(t), CENTRE, CARD) for t in np.arange(0, 0.4, 1 / 30)) == rests
