"""Before the deal, what is typed is kept at once, and every step has a way back."""

import math
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from referee.errors import UnusableInput
from referee.files.folders import games_folder, table_file
from referee.game.agreement import load_agreement
from referee.table import default_table, load_table, save_table
from referee.web.taps import take

FIVE = ("Ann", "Bob", "Cy", "Dee", "Eli")


def name_field(visitor, seat):
    return visitor.page.get_by_label(f"Name in seat {seat}")


def retypes(visitor, seat, name):
    name_field(visitor, seat).fill(name)
    visitor.presses("Enter")


def goes_to(visitor, step):
    visitor.page.locator(".steps").get_by_role("button", name=step).click()


def gives_the_source(visitor, source):
    visitor.page.get_by_text("A stream or a video file").click()
    visitor.page.get_by_label("A stream's address or a video file").fill(source)
    visitor.button("Use").click()


def test_names_dealer_and_rules_are_kept_with_no_deal(visitor, serve, room):
    page = visitor.page
    page.goto((site := serve()).access.address)
    name_field(visitor, 3).click()
    page.keyboard.type("Zoë")
    page.close(run_before_unload=True)
    visitor.page = page = page.context.new_page()
    page.goto(site.access.address)
    page.get_by_label("Dealer").select_option("Ann")
    visitor.sees("Zoë", ".seats")
    page.get_by_role("button", name="Rulings only").click()
    page.get_by_label("Chances for Jack").select_option("2")
    visitor.button("Make a combination").click()
    visitor.button("Add 7").dblclick()
    page.get_by_label("Name of the combination").fill("Sevens")
    visitor.presses("Escape")
    visitor.button("Make a combination").click()
    expect(page.get_by_label("Name of the combination")).to_have_value("Sevens")
    expect(visitor.button("Take away 7")).to_have_count(2)
    visitor.presses("Escape")
    name_field(visitor, 1).fill("Max")
    visitor.button("Quit").click()
    visitor.presses("y")
    room.thread.join()
    assert load_table(table_file()).names == ("Max", "Zoë", "Ann")
    assert (load_agreement().hints, load_agreement().rules.chances["J"]) == (False, 2)


def test_there_is_a_way_back_from_the_deal_and_from_a_resumed_game(visitor, serve, room):
    visitor.page.goto(serve().access.address)
    visitor.button("Ready to deal").click()
    visitor.sees("Shuffle and deal")
    visitor.looks_at("dealing")
    visitor.button("Back").first.click()
    visitor.sees("Ann sits on the dealer's left")
    room.until(lambda: not any(games_folder().iterdir()))

    visitor.button("Ready to deal").click()
    room.pause(False)
    room.play("7H 4C")
    visitor.puts_right("End the game")
    visitor.looks_at("end")
    visitor.button("Leave it unfinished").click()
    visitor.sees("is unfinished")
    retypes(visitor, 1, "Anna")
    visitor.button("Resume it").click()
    visitor.sees_pile("7 of hearts", "4 of clubs")
    visitor.presses("e")
    visitor.button("Leave it unfinished").click()
    visitor.sees("Anna sits on the dealer's left")


def test_two_names_are_swapped_and_a_duplicate_stays_marked(visitor, serve, room):
    visitor.page.goto(serve().access.address)
    places = room.snapshot.table.places
    name_field(visitor, 1).fill("Bob")
    visitor.button("Ready to deal").click()
    visitor.sees("Two players are called 'Bob'", ".seat-list")
    expect(name_field(visitor, 1)).to_have_attribute("aria-invalid", "true")
    expect(name_field(visitor, 1)).to_have_value("Bob")
    expect(visitor.button("Ready to deal")).to_be_disabled()
    visitor.looks_at("duplicate")

    retypes(visitor, 2, "Ann")
    visitor.sees("Bob sits on the dealer's left")
    expect(visitor.page.locator("[aria-invalid=true]")).to_have_count(0)
    assert room.snapshot.table.places == places | {"Ann": places["Bob"], "Bob": places["Ann"]}
    retypes(visitor, 3, " ")
    expect(name_field(visitor, 3)).to_have_attribute("aria-invalid", "true")
    name_field(visitor, 3).fill("Dee")
    visitor.presses("Enter")
    visitor.button("Ready to deal").click()
    assert room.state.names == ("Bob", "Ann", "Dee")


def test_a_double_click_removes_one_player(visitor, serve, room):
    visitor.page.goto(serve(FIVE).access.address)
    visitor.button("Remove Bob").dblclick(delay=150)
    retypes(visitor, 1, "Anna")
    visitor.sees("Anna", ".seats")
    assert room.snapshot.table.names == ("Anna", "Cy", "Dee", "Eli")


def test_a_table_that_is_set_up_again_asks_whether_the_players_are_the_same(visitor, serve, room, slaps):
    page = visitor.page
    page.goto(serve(FIVE).access.address)
    visitor.button("Set the table up again").click()
    goes_to(visitor, "Seats")
    visitor.sees("Same players?")
    visitor.looks_at("same-players")
    page.get_by_role("button", name="Yes").click()
    visitor.sees("Ann, slap the card")
    slaps.extend((math.pi / 3, math.pi / 3))
    room.until(lambda: not slaps)
    visitor.sees("Bob, slap the card")
    visitor.looks_at("by-name")
    assert set(room.snapshot.table.names) == set(FIVE)
    assert room.snapshot.table.places["Ann"][0] > 0.6

    page.get_by_role("group", name="Same players?").get_by_role("button").last.click()
    visitor.sees("Waiting for the first slap")
    slaps.extend((math.pi / 2, math.pi, -math.pi / 2))
    expect(page.locator(".seat-list .what")).to_have_text(["Player 1", "Player 2", "Player 3"])
    visitor.presses("n")
    visitor.button("Save the table").click()
    visitor.button("Skip the warm-up").click()
    for seat, name in enumerate(("Fay", "Gus", "Hana"), 1):
        retypes(visitor, seat, name)
    expect(page.locator(".seats .seat")).to_have_text(["Fay", "Gus", "Hana"])


def test_the_source_is_chosen_on_the_deal_screen_and_kept_once_it_shows_a_picture(visitor, serve, room):
    save_table(replace(default_table(), camera="Gone", card_width=0.1), table_file())
    visitor.page.goto(serve(players=()).access.address)
    visitor.sees("no file or camera called 'Gone'")
    visitor.looks_at("no-camera")
    visitor.button("Choose a camera").click()
    gives_the_source(visitor, "nothing")
    visitor.sees("no file or camera called 'nothing'", "dialog")
    assert load_table(table_file()).camera == "Gone"
    visitor.button("Overhead").click()
    expect(visitor.page.locator("dialog .picture.showing")).to_be_visible()
    visitor.looks_at("camera")
    visitor.button("Done").click()
    assert (load_table(table_file()).camera, load_table(table_file()).card_width) == ("Overhead", 0.1)
    visitor.button("Ready to deal").click()
    visitor.sees("Shuffle and deal")
    assert room.webcams[-1].name == "Overhead"


def test_a_dead_address_cannot_replace_a_working_camera(visitor, serve, room, monkeypatch):
    monkeypatch.setattr("referee.setup.card.CardSearch.look", lambda *_: None)
    save_table(working := replace(default_table(), camera="Overhead", card_width=0.1, slant=30), table_file())
    page = visitor.page
    page.goto((site := serve(players=())).access.address)
    visitor.button("Set the table up again").click()
    gives_the_source(visitor, "nothing")
    goes_to(visitor, "Check")
    visitor.sees("With no picture, nothing can be saved")
    expect(page.get_by_role("button", name="Save")).to_be_disabled()
    visitor.looks_at("dead-address")
    with pytest.raises(UnusableInput, match="no picture"):
        take(site, "finish-calibration", b"", own=True)

    goes_to(visitor, "Camera")
    visitor.button("Overhead").click()
    visitor.sees_picture()
    goes_to(visitor, "Check")
    page.get_by_role("button", name="Save").click()
    visitor.button("Skip the warm-up").click()
    visitor.sees("Before the deal")
    assert load_table(table_file()) == working
