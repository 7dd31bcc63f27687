import pytest
from playwright.sync_api import expect

from referee.files.folders import games_folder, table_file
from referee.game.agreement import load_agreement
from referee.setup.live_survey import survey_camera
from referee.table import load_table
from referee.voice import names
from referee.voice.check import SpeakerCheck
from referee.watch.pipeline import Pipeline

MARKUP = "<img src=x onerror=a()>"


def test_a_table_is_set_up_by_hand_and_remembered(visitor, serve, room, monkeypatch):
    monkeypatch.setattr("referee.setup.card.CardSearch.look", lambda *_: None)
    monkeypatch.setattr("referee.setup.arms.ArmsOnPile.see", lambda *_: None)
    monkeypatch.setattr("referee.web.taps.check_speaker", lambda aloud: SpeakerCheck(False, "No speaker was found."))
    page = visitor.page
    page.goto(serve(players=()).access.address)
    page.get_by_text("A stream or a video file").click()
    page.get_by_label("A stream's address or a video file").fill("nothing")
    visitor.button("Use").click()
    visitor.sees("There is no file or camera called 'nothing'", ".picture")
    expect(visitor.button("Next")).to_be_disabled()
    visitor.button("Overhead").click()
    expect(visitor.button("Overhead")).to_have_attribute("aria-pressed", "true")
    visitor.sees_picture()
    visitor.looks_at("camera")

    visitor.button("Next").click()
    visitor.sees("More slaps will be too close")
    visitor.drags("Move the zone", 0.1)
    room.until(lambda: room.snapshot.table.zone.x == pytest.approx(0.35, abs=0.01))
    visitor.tabs_to(visitor.button("Resize the zone"))
    visitor.presses("Shift+ArrowLeft", "Shift+ArrowLeft", "Shift+ArrowLeft", "Shift+ArrowLeft")
    room.until(lambda: room.snapshot.table.zone.w == pytest.approx(0.3))
    visitor.looks_at("pile")

    visitor.button("Next").click()
    visitor.button("Add a seat").click()
    visitor.button("Add a seat").click()
    visitor.sees("Player 2", ".seat-list")  # its row moves the page
    visitor.drags("Move Player 1's seat", -0.25)
    room.until(lambda: room.snapshot.table.seats[0].x == pytest.approx(0.25, abs=0.02))
    visitor.looks_at("seats")

    visitor.button("Next").click()
    with page.expect_response("**/sound-check.wav"):
        visitor.button("Test the speaker").click()
    visitor.sees("This page will speak the calls")
    page.get_by_role("switch").click()
    visitor.looks_at("check")
    zone = room.snapshot.table.zone
    visitor.button("Save the table").click()
    visitor.button("Skip the warm-up").click()
    visitor.sees("Before the deal")
    table = load_table(table_file())
    assert (table.camera, table.mirrored, table.zone, len(table.seats)) == ("Overhead", True, zone, 2)


def test_names_dealer_and_rules_are_agreed_printed_and_remembered(visitor, serve, room, monkeypatch):
    monkeypatch.setattr(names, "speak_apart", lambda players, progress: [players[0]])
    page = visitor.page
    page.goto(serve().access.address)
    page.get_by_label("Name in seat 2").fill("ann")
    visitor.presses("Tab")
    visitor.sees("Two players are called")
    page.get_by_label("Name in seat 2").fill(MARKUP)
    visitor.presses("Tab")
    visitor.sees(MARKUP, ".seats")
    page.get_by_label("Dealer").select_option("Ann")
    visitor.sees(f"{MARKUP} sits on the dealer's left")
    visitor.button("Speak our names").click()
    visitor.sees(f"The voice can't say {MARKUP}")
    page.get_by_role("button", name="Kids").click()
    expect(page.get_by_role("switch", name="Marriage")).not_to_be_checked()
    page.get_by_role("switch", name="Marriage").click()
    page.get_by_label("Chances for Jack").select_option("0")
    page.get_by_role("button", name="Rulings only").click()
    expect(page.get_by_role("button", name="Rulings only")).to_have_attribute("aria-pressed", "true")
    visitor.looks_at("deal")

    page.get_by_role("link", name="Print the rules").click()
    expect(page.locator(".sheet .slaps li")).to_have_count(3)
    expect(page.locator(".sheet .challenges li")).to_have_count(3)
    visitor.sees("wins nothing and costs nothing", ".sheet")
    visitor.looks_at("sheet")
    assert page.pdf(format="A4").count(b"/Type /Page\n") == 1
    page.go_back()

    visitor.button("Ready to deal").click()
    visitor.button("Start the game").click()
    visitor.sees("goes first")  # a card that falls before then is part of the deal
    room.play("7H 7S")
    visitor.sees("2 cards in the pile")
    assert "Double" not in page.inner_text("main")
    assert page.locator("main img").count() == 0
    agreed = load_agreement()
    assert (agreed.hints, agreed.rules, list(agreed.rules.chances)) == (False, room.state.rules, ["Q", "K", "A"])
    assert load_table(table_file()).names == room.state.names == (MARKUP, "Cy", "Ann")


def test_a_camera_with_no_table_shows_its_picture_while_it_waits_for_play(visitor, serve, room):
    room.survey_camera, room.pipeline = survey_camera, lambda table, **_: Pipeline(table)
    visitor.page.goto(serve(players=(), playing=True).access.address)
    visitor.sees("Deal, and just play")
    visitor.sees_picture()
    visitor.looks_at("just play")
    assert not games_folder().exists()
