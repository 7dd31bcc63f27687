"""The game goes on while somebody taps, types and drags, and a page may be some snapshots behind."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from referee.files.folders import table_file
from referee.table import load_table


@pytest.fixture
def snapshots_delayed(visitor):
    """Gives a block in which no snapshot reaches the page. They all arrive at its end."""
    pages, held = [], None

    def relay(page):
        pages.append(page)
        page.connect_to_server().on_message(lambda text: page.send(text) if held is None else held.append(text))

    @contextmanager
    def delayed():
        nonlocal held
        held = []
        yield
        while held:
            pages[-1].send(held.pop(0))
        held = None

    visitor.page.route_web_socket("**/feed", relay)
    return delayed


def test_quick_drags_all_hold(visitor, serve, snapshots_delayed):
    page = visitor.page
    page.goto(serve().access.address)
    visitor.sees_picture()
    before = load_table(table_file())
    with snapshots_delayed():
        visitor.drags("Move the zone", -0.1)
        dropped = page.locator(".zone").get_attribute("style")
        visitor.drags("Move Ann's seat", 0.1)
        assert page.locator(".zone").get_attribute("style") == dropped
        visitor.drags("Resize the zone", -0.2)
        visitor.drags("Move Ann's seat", 0.05)
    visitor.button("Ready to deal").click()
    visitor.sees("Shuffle and deal")

    after = load_table(table_file())
    moves = (after.zone.x - before.zone.x, after.zone.w - before.zone.w, after.seats[0].x - before.seats[0].x)
    assert moves == pytest.approx((-0.1, -0.2, 0.15), abs=0.01)


def test_a_control_keeps_what_was_set_until_the_referee_agrees_or_refuses(visitor, serve, snapshots_delayed):
    page = visitor.page
    page.goto(serve().access.address)
    name, aloud = page.get_by_label("Name in seat 2"), page.get_by_role("switch", name="Read every card aloud")
    expect(aloud).not_to_be_checked()
    with snapshots_delayed():
        aloud.click()
        name.fill("Ann")
        visitor.presses("Tab")
        expect(aloud).to_be_checked()
        expect(name).to_have_value("Ann")
    visitor.sees("Two players are called")
    expect(name).to_have_value("Ann")
    expect(aloud).to_be_checked()


def test_a_name_is_typed_while_snapshots_arrive(visitor, serve, snapshots_delayed):
    page = visitor.page
    page.goto(serve().access.address)
    visitor.sees("Before the deal")
    with snapshots_delayed():
        visitor.button("Add a player").click()
        visitor.tabs_to(page.get_by_label("Name in seat 1"))
        page.keyboard.type("Zo")
    expect(page.locator(".seat-list li")).to_have_count(4)
    visitor.types("e")
    visitor.sees("Zoe sits on the dealer's left")
    expect(page.get_by_label("Name in seat 2")).to_be_focused()


def test_a_tap_corrects_the_card_that_was_shown_though_another_has_fallen(visitor, snapshots_delayed, begin, room):
    begin()
    room.play("2H 4C")
    visitor.sees_pile("2 of hearts", "4 of clubs")
    with snapshots_delayed():
        room.play("9S")
        visitor.presses("x")
    visitor.sees_pile("2 of hearts", "9 of spades")

    visitor.presses("c")
    room.play("5D")
    visitor.sees("3 cards in the pile")
    visitor.types("7s")
    visitor.sees_pile("2 of hearts", "7 of spades", "5 of diamonds")


def test_undo_takes_back_no_card_that_the_page_has_not_shown(visitor, snapshots_delayed, begin, room):
    begin()
    room.play("2H 4C")
    visitor.sees_pile("2 of hearts", "4 of clubs")
    with snapshots_delayed():
        room.play("9S")
        visitor.presses("u")
        visitor.sees("nothing was undone")
    visitor.sees_pile("2 of hearts", "4 of clubs", "9 of spades")
    with snapshots_delayed():
        visitor.presses("u", "u")
    visitor.sees_pile("2 of hearts")


def test_the_focus_stays_with_its_play_as_the_list_grows_and_then_goes_back(visitor, begin, room):
    begin()
    room.play("2H 4C")
    visitor.sees_pile("2 of hearts", "4 of clubs")
    visitor.tabs_to(visitor.button("Put it right"))
    visitor.presses("Enter")
    visitor.tabs_to(visitor.button("All plays"))
    visitor.presses("Enter")
    visitor.tabs_to(visitor.button("Remove").first)
    room.play("9S")
    expect(visitor.button("Remove")).to_have_count(3)
    visitor.presses("Enter")
    visitor.sees_pile("2 of hearts", "9 of spades")
    expect(visitor.button("Put it right")).to_be_focused()
