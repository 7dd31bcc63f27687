import pytest

from referee.table import Seat, Table, Zone, table_as_keys, table_from_keys
from referee.watch.geometry.moves import turned_table
from referee.watch.geometry.turns import Turn

WIDE, TALL = (1600, 900), (900, 1600)
TABLE = Table(Zone(0.4, 0.2, 0.2, 0.4), (Seat("Ann", 0.5, 1), Seat("Bob", 1, 0.4)), card_width=0.09, mirrored=False)


def test_a_quarter_turn_takes_the_bottom_seat_to_the_left_and_keeps_the_cards_size():
    table = turned_table(TABLE, Turn(WIDE, TALL, False, 1j, 1))
    assert (table.zone, table.places) == (Zone(0.4, 0.4, 0.4, 0.2), {"Ann": (0, 0.5), "Bob": (0.6, 1)})
    assert (table.card_width, table.mirrored) == (pytest.approx(0.16), False)


def test_a_mirror_is_noted_for_the_reading_of_the_cards():
    table = turned_table(TABLE, Turn(WIDE, WIDE, True, 1, 1))
    assert (table.places["Bob"], table.mirrored) == ((0, 0.4), True)


@pytest.mark.parametrize("zone", [TABLE.zone, Zone(0, 0, 1, 1), Zone(0.9, 0.9, 0.1, 0.1)])
def test_what_a_turn_crops_away_stays_a_table_that_can_be_stored(zone):
    table = turned_table(Table(zone, TABLE.seats), Turn(WIDE, WIDE, False, 1j, 16 / 9))
    assert table_from_keys(table_as_keys(table)) == table
