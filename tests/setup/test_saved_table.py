from dataclasses import replace

import pytest

from referee.setup import seating
from referee.setup.saved_table import saved_if_it_fits
from referee.setup.survey import Survey
from referee.table import MIDDLE, Table, Zone, default_table

SAVED = replace(default_table(("Ann", "Bob", "Cy")), card_width=0.1)


def film_of(table, complete=True):
    return Survey(table, table.names, complete=complete)


def test_a_film_of_the_saved_table_keeps_its_names_whoever_leads():
    found = seating.led_by(SAVED, "Bob").named(("Player 1", "Player 2", "Player 3"))
    assert saved_if_it_fits(SAVED, film_of(found), None) == SAVED
    assert saved_if_it_fits(SAVED, film_of(found), ("Bob", "Cy", "Ann")).places == SAVED.places
    assert saved_if_it_fits(SAVED, film_of(found), ("Xan", "Yul", "Zed")).places["Xan"] == SAVED.places["Bob"]


@pytest.mark.parametrize(
    "found",
    [
        replace(SAVED, zone=Zone(0, 0, 0.4, 0.4)),
        replace(SAVED, card_width=0.05),
        seating.with_seat_at(SAVED, "Ann", 0, 0.9),
        seating.without_seat(SAVED, "Cy"),
        replace(SAVED, seats=default_table("ABCD").seats),
    ],
)
def test_another_pile_or_other_seats_do_not_fit(found):
    assert saved_if_it_fits(SAVED, film_of(found), None) is None


def test_a_film_that_shows_too_little_to_contradict_it_keeps_the_saved_table():
    assert saved_if_it_fits(SAVED, film_of(seating.without_seat(SAVED, "Cy"), complete=False), None) == SAVED
    assert saved_if_it_fits(SAVED, Survey(Table(MIDDLE, ())), None) == SAVED
    assert saved_if_it_fits(SAVED, Survey(Table(MIDDLE, ())), ("Ann", "Bob")) is None
