import io
import wave
from urllib.parse import urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

from referee.rules.house import HouseRules
from referee.rules.plays import End
from referee.rulesfile import load_rules
from referee.voice import names
from referee.voice.output import Output
from tests.voice.test_names import hub  # noqa: F401
from tests.web.visitor import LAPTOP, PHONE

HUM_HZ = 22_050 / (20 * np.pi)  # of the voice that `hub` holds


@pytest.fixture
def humming(hub, room, monkeypatch):  # noqa: F811
    """There is no speaker, so the page speaks. The humming voice lives only in this process."""

    def no_speaker(_):
        (dumb := Output(notify=room.notices.notify)).trouble.report("No sound, because no speaker was found.")
        return dumb

    room.open_output = no_speaker
    monkeypatch.setattr(names, "speak_apart", lambda ours, progress: names.speak_our_names(ours, progress=progress))


def looks_at(visitor, screen, size):
    visitor.looks_at(screen)
    visitor.page.set_viewport_size(size)


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
@pytest.mark.usefixtures("humming")
def test_a_combination_is_made_printed_called_and_won(visitor, serve, room, tmp_path, size):
    page = visitor.page
    page.set_viewport_size(size)
    page.goto((site := serve(mute=False)).access.address)
    visitor.button("Make a combination").click()
    for card in ("9", "any red card", "4", "2"):
        visitor.button(f"Add {card}").click()
    visitor.button("Take away 4").click()
    page.get_by_label("Suit of card 3").select_option("2S")
    visitor.sees("A 9, then a red card, then the 2 of spades. About once in 1,300 flips", "dialog")
    for title in ("These match", "These don't"):
        expect(page.get_by_role("region", name=title).get_by_role("listitem")).to_have_count(3)
    page.get_by_label("They add up to").fill("40")
    visitor.sees("they make at least 3, and at most 39", "dialog")
    expect(visitor.button("Save")).to_be_disabled()
    page.get_by_label("They add up to").fill("")
    page.get_by_label("Name of the combination").fill("Emergency")
    visitor.sees("These match", "dialog")
    looks_at(visitor, "editor", size)
    visitor.button("Save").click()
    visitor.sees("It says “House special!” instead")
    looks_at(visitor, "own", size)
    visitor.button("Learn their names").click()
    expect(page.locator(".house")).not_to_contain_text("House special")
    expect(page.locator(".house progress")).to_have_count(0)

    page.get_by_role("link", name="Print the rules").click()
    visitor.sees("EmergencyA 9, then a red card, then the 2 of spades.", ".sheet .slaps")
    visitor.sees("a later hand costs nothing", ".sheet")
    looks_at(visitor, "sheet", size)
    assert page.pdf(format="A4", path=tmp_path / "sheet.pdf").count(b"/Type /Page\n") == 1
    page.go_back()

    visitor.button("Ready to deal").click()
    visitor.button("Start the game").click()
    visitor.sees("goes first")

    def is_its_call(response):
        call = site.calls.at(urlsplit(response.url).path)
        return bool(call) and "Emergency" in call.text

    with page.expect_response(is_its_call) as call:
        room.play("9C 5H 2S")
    visitor.sees("Emergency", ".pile")
    looks_at(visitor, "called", size)
    with wave.open(io.BytesIO(page.request.get(call.value.url).body())) as wav:
        sound, seconds = np.frombuffer(wav.readframes(-1), "<i2"), wav.getnframes() / wav.getframerate()
    assert seconds == pytest.approx(1, abs=0.1)
    assert np.abs(np.fft.rfft(sound)).argmax() / seconds == pytest.approx(HUM_HZ, abs=3)
    room.slap("Bob", "Ann")
    expect(page.locator(".players .count")).to_have_text(["17", "19", "16"])
    visitor.puts_right("All plays")
    visitor.sees("Emergency: Bob beats Ann", "dialog")


def test_rules_are_saved_under_a_name_and_chosen_at_the_deal(visitor, serve, room):
    page = visitor.page
    page.goto(serve().access.address)
    visitor.button("Make a combination").click()
    for card in ("rank X", "rank X", "rank Y", "rank Y"):
        visitor.button(f"Add {card}").click()
    page.get_by_label("Name of the combination").fill("<b>Two pairs")
    visitor.button("Save").click()
    visitor.button("Stopper: 10").click()
    chosen = {"Lockout": "2 flips", "Paid to": "Each player", "Decks": "Two", "A flip out of turn": "Is burnt"}
    for rule, choice in (chosen | {"To win": "Last with cards"}).items():
        page.get_by_role("combobox", name=rule).select_option(label=choice)
    visitor.sees("The only player with cards wins")
    page.get_by_role("button", name="Kids").click()
    room.until(lambda: not room.snapshot.agreement.rules.combination)
    page.get_by_role("button", name="Undo: back to the rules we set").click()
    visitor.sees("<b>Two pairs", ".rule.own")
    visitor.button("Save these rules…").click()
    page.get_by_label("Name of the rules").fill("Mormor's")
    visitor.presses("Enter")
    expect(visitor.button("Mormor's")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Standard").click()
    room.until(lambda: room.snapshot.agreement.rules == HouseRules())
    visitor.button("Mormor's").click()
    visitor.sees("<b>Two pairs", ".rule.own")
    visitor.looks_at("saved")
    page.get_by_role("link", name="Print the rules").click()
    visitor.sees("Egyptian Ratscrew: Mormor's", ".sheet")
    expect(page.locator(".sheet .slaps")).not_to_contain_text("Joker")
    visitor.looks_at("sheet")
    page.go_back()

    visitor.button("Ready to deal").click()
    visitor.button("Start the game").click()
    visitor.sees("goes first")
    assert room.state.rules == load_rules("mormor's")
    room.play("KH 10C 4S")
    room.slap("Cy")
    visitor.sees("locked out for 2 flips")
    expect(page.locator(".players .count")).to_have_text(["35", "35", "31"])
    visitor.looks_at("locked")
    room.correct(End())
    visitor.sees("Game over")


def test_a_familys_rules_are_set_with_any_number_and_several_patterns_and_printed(visitor, serve, room, tmp_path):
    page = visitor.page
    page.goto(serve().access.address)
    visitor.button("Make a combination").click()
    for tapped in ("Add 2", "Add 8", "Or other cards", "Add 3", "Add 7", "Or other cards", "Add 4", "Add 6"):
        visitor.button(tapped).click()
    visitor.button("Or other cards").click()
    visitor.button("No other cards").click()
    page.get_by_label("The other way round too").click()
    page.get_by_label("Name of the combination").fill("Dix")
    visitor.sees("A 2, then an 8; or a 3, then a 7; or a 4, then a 6. The other way round too.", "dialog")
    visitor.looks_at("editor")
    visitor.button("Save").click()
    chosen = {"Paid to": "Forfeit the pile", "Slaps in a challenge": "Are ignored", "Another rank that challenges": "7"}
    for rule, choice in (chosen | {"Chances for 7": "Other…"}).items():
        page.get_by_role("combobox", name=rule).select_option(label=choice)
    page.get_by_label("Number", exact=True).fill("12")
    visitor.looks_at("number")
    visitor.button("Set").click()
    page.get_by_role("switch", name="Runs go round the ace").click()
    visitor.sees("doesn't join king and 2")
    expect(page.get_by_role("combobox", name="Another rank that challenges")).to_have_value("none")
    rules = room.snapshot.agreement.rules
    assert (rules.chances["7"], rules.penalty_to, rules.slaps_during_challenge) == (12, "forfeit", "ignored")
    assert [each.cards for each in rules.combination[0].patterns] == [("2", "8"), ("3", "7"), ("4", "6")]
    visitor.looks_at("rules")
    page.get_by_role("link", name="Print the rules").click()
    for term in ("forfeits the pile", "wins nothing and costs nothing", "doesn't join king and 2", "12 chances"):
        visitor.sees(term, ".sheet")
    visitor.looks_at("sheet")
    assert page.pdf(format="A4", path=tmp_path / "sheet.pdf").count(b"/Type /Page\n") == 1
