"""The scoreboard is for watching: the pile, the turn, the counts, the last ruling, and one way in to corrections."""

import pytest
from playwright.sync_api import expect

from tests.web.visitor import LAPTOP, PHONE

CONTROLS = "main :is(button, a, input, select, summary, [role=button]):visible"
LONG = "Bartholomew Featherstonehaugh-Cholmondel"
TABLES = {
    "two": ["Ann", "Bob"],
    "four": ["Ann", "Bob", LONG, "Wilhelmina"],
    "eight": ["Ann", "Bob", LONG, "Wilhelmina", "Eli", "Fay", "Gus", "Hana"],
}


@pytest.mark.parametrize("table", TABLES)
def test_two_controls_show_during_play_and_all_that_is_watched_is_in_view(visitor, begin, room, table):
    page = visitor.page
    begin(TABLES[table])
    room.play("7H 7S")
    room.slap("Bob")
    room.play("2C 9D")
    room.slap("Ann")
    visitor.sees("Ann pays one", ".call")
    room.play("4S 5H KS 8D")
    visitor.sees("2 chances left")
    visitor.sees("Bad slap by Ann", ".call")
    visitor.looks_at(table)
    for size in (PHONE, LAPTOP):
        page.set_viewport_size(size)
        expect(page.locator(CONTROLS)).to_contain_text(["Put it right", "Pause"])
        expect(page.locator(CONTROLS)).to_have_count(2)
        for watched in page.locator(".call, .fan, .turn, .players .count, .way-in").all():
            expect(watched).to_be_in_viewport(ratio=0.99)


def test_the_last_ruling_stays_while_play_goes_on_and_follows_a_correction(visitor, begin, room):
    begin()
    room.play("7H")
    visitor.sees("No ruling yet", ".call")
    room.play("7S")
    visitor.sees("Double!", ".call")
    room.slap("Cy")
    visitor.sees("Cy!", ".call")
    visitor.sees("Double: Cy", ".call")
    visitor.looks_at("ruled")
    room.play("2C QD 9S")
    visitor.sees("1 chance left")
    visitor.sees("Double: Cy", ".call.ruling")
    room.play("4H")
    visitor.sees("Ann won the challenge", ".call")
    visitor.puts_right("Foul")
    visitor.button("Bob").click()
    visitor.sees("Foul: Bob", ".call")
    visitor.puts_right("No penalty for Bob")
    visitor.sees("Ann won the challenge", ".call")


def test_every_correction_is_behind_the_one_way_in_and_a_wrong_name_takes_two_taps(visitor, begin, room):
    begin()
    room.play("2C")
    room.slap("Cy")
    room.play("2H")
    room.slap("Ann", "Bob")
    room.play("9D 4S")
    visitor.sees_pile("9 of diamonds", "4 of spades")
    visitor.presses("m")
    keys = visitor.page.locator("dialog .choices kbd")
    expect(keys).to_have_text(list("UNRGLCAXTSFJVKHEW"))
    visitor.looks_at("put-it-right")

    room.play("4D")
    room.slap("Cy")  # The dialog is still about the slap that it was opened for.
    expect(visitor.page.locator(".players .count")).to_have_text(["19", "15", "18"])
    visitor.button("Bob was first").click()
    visitor.sees("Gave the slap to Bob. Double: Bob beats Ann.", ".toasts")
    expect(visitor.page.locator("dialog")).to_be_hidden()

    visitor.presses("m")
    visitor.sees("Put it right", "dialog")
    visitor.presses("u")
    visitor.sees("Double: Ann beats Bob", ".toasts")
