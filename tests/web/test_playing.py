import json
import threading
from queue import SimpleQueue

import pytest
from playwright.sync_api import expect

from referee.cli.replay import replay
from referee.files.settings import load_settings
from referee.rules.plays import Doubt, End, Pickup, SetCount
from referee.voice.output import Output
from tests.app.stand_ins import TIMEOUT, wait_for_the_disk


def answer(visitor, key, question, *, presses=None, types=None):
    visitor.presses(key)
    visitor.sees(question, "dialog")
    visitor.presses(presses) if presses else visitor.types(types)
    expect(visitor.page.get_by_role("dialog", name=question)).to_be_hidden()


def counts_are(visitor, *counts):
    expect(visitor.page.locator(".players .count")).to_have_text(list(map(str, counts)))


def test_cards_are_corrected_by_key_and_by_tap(visitor, begin, room):
    begin()
    room.play("7H 4C KS 2D")
    visitor.sees("Ann pays Cy")
    visitor.sees("2 chances left")
    visitor.looks_at("challenge")
    assert visitor.page.evaluate("document.documentElement.scrollHeight <= innerHeight")

    visitor.presses("x")
    visitor.sees_pile("7 of hearts", "4 of clubs", "king of spades")
    visitor.presses("c")
    visitor.sees("was really", "dialog")
    visitor.looks_at("cards")
    visitor.types("1x")
    visitor.sees("Unknown card")
    visitor.presses("Escape")
    answer(visitor, "c", "was really", types="7s")
    visitor.sees("Sandwich", ".pile")
    answer(visitor, "a", "Which card was missed", types="9d")
    visitor.puts_right("Change the 7 of hearts")
    visitor.button("ace of clubs").click()
    visitor.sees_pile("ace of clubs", "4 of clubs", "7 of spades", "9 of diamonds")
    visitor.presses("u")
    visitor.sees_pile("7 of hearts", "4 of clubs", "7 of spades", "9 of diamonds")

    visitor.presses("h")
    visitor.sees("The latest plays", "dialog")
    visitor.looks_at("plays")
    visitor.button("Add card before").last.click()
    visitor.button("2 of spades").click()
    visitor.sees_pile("2 of spades", "7 of hearts", "4 of clubs", "7 of spades", "9 of diamonds")


def test_slaps_are_replayed_settled_added_and_pardoned(visitor, begin, room):
    page = visitor.page
    begin()
    room.play("7H 7S")
    room.slap("Ann", "Bob", too_close=True)
    visitor.sees("Too close. Who takes it?")
    expect(page.locator(".replaying output")).to_contain_text("/")
    visitor.presses("o")
    expect(page.locator(".replaying img")).not_to_have_js_property("naturalWidth", 0)
    visitor.presses(".")
    visitor.looks_at("too-close")
    visitor.presses("2", "Escape")
    counts_are(visitor, 17, 18, 17)
    answer(visitor, "g", "Whose hand was underneath", presses="1")
    counts_are(visitor, 19, 16, 17)

    room.play("2C")
    room.slap("Cy")
    counts_are(visitor, 18, 16, 16)
    visitor.presses("n")
    counts_are(visitor, 18, 16, 17)

    room.play("2D")
    visitor.presses("l")
    expect(page.locator("dialog output")).to_contain_text("/")
    visitor.sees("Paused", ".call")
    page.get_by_label("Frame", exact=True).press("End")
    visitor.looks_at("last-seconds")
    visitor.presses("w")
    visitor.sees("Saved as a test")
    visitor.presses("3")
    counts_are(visitor, 18, 15, 19)
    expect(visitor.button("Pause")).to_be_visible()

    def good_slaps_in_the_truth():
        lines = [
            line for path in room.game.folder.glob("wrong/*.truth.jsonl") for line in path.read_text().splitlines()
        ]
        return [event.get("player") for event in map(json.loads, lines) if event.get("verdict") == "good"]

    room.until(lambda: good_slaps_in_the_truth()[-1:] == ["Cy"])


def test_players_are_put_right_and_the_game_is_ended_and_played_again(visitor, begin, room):
    page = visitor.page
    begin()
    room.play("3H 3C")
    room.slap("Bob")
    room.play("9D")
    answer(visitor, "f", "Who fouled", presses="1")
    counts_are(visitor, 16, 17, 17)
    answer(visitor, "t", "Whose turn", presses="1")
    visitor.sees("Ann to flip")
    answer(visitor, "s", "Who has counted", presses="3")
    visitor.types("15")
    expect(page.locator("dialog")).to_be_hidden()  # the counts may change first, and the next key would be typed in
    counts_are(visitor, "≈16", "≈19", 15)
    answer(visitor, "j", "Who joins", types="Dee")
    answer(visitor, "v", "Who leaves", presses="1")
    visitor.button("Nobody: the cards go under the pile").click()
    expect(page.locator("dialog")).to_be_hidden()
    expect(page.locator(".players bdi")).to_have_text(["Bob", "Cy", "Dee"])
    visitor.presses("p")
    visitor.tabs_to(visitor.button("Move the zone"))
    visitor.presses("ArrowUp")
    room.until(lambda: room.snapshot.table.zone.y == 0.14)

    answer(visitor, "e", "End the game", presses="y")
    visitor.sees("Bob wins", "h1")
    visitor.looks_at("ending")
    visitor.presses("u")
    visitor.sees("Paused")
    answer(visitor, "e", "End the game", presses="y")
    visitor.sees("Game over")
    visitor.presses("Enter")
    visitor.sees("Cy sits on the dealer's left")
    assert room.snapshot.table.names == ("Cy", "Dee", "Bob")

    page.get_by_role("link", name="Past games").click()
    page.get_by_label("Megabytes of replays").fill("500")
    visitor.button("Set the limit").click()
    visitor.sees("The newest 500 MB")
    assert load_settings().keep_clips_mb == 500
    visitor.looks_at("games")
    page.get_by_role("link", name="Bob wins").click()
    visitor.sees("Double: Bob")
    visitor.looks_at("game")


def test_eight_long_names_fit_and_a_doubt_is_put_to_the_table(visitor, begin, room):
    begin(["Ann", "Bartholomew Featherstonehaugh-Cholmondel", "Cy", "Dee", "Eli", "Fay", "Gus", "Hana"])
    room.report(Doubt("a card", 0))
    answer(visitor, "s", "Who has counted", presses="1")
    visitor.types("52")
    expect(visitor.page.locator("dialog")).to_be_hidden()
    visitor.sees("Has Ann won?")
    visitor.looks_at("eight")
    visitor.presses("y")
    visitor.sees("with every card")
    visitor.looks_at("eight-ending")


@pytest.mark.parametrize("won", [True, False])
def test_the_question_that_follows_a_silence_is_answered_on_the_page(visitor, begin, room, won):
    begin(["Ann", "Bob"])
    room.correct(SetCount("Bob", 4))
    room.report(Doubt("the counts", 0, quiet=True))
    room.play("7H 7S")
    room.slap("Ann")
    room.see(lambda t: Pickup("Ann", t))
    visitor.sees("Has Ann won?")
    assert room.state.counts["Bob"] > 0
    visitor.button("Yes" if won else "No").click()
    expect(visitor.page.get_by_text("Has Ann won?")).to_be_hidden()
    assert room.state.over == won


def test_the_screen_is_kept_awake_for_as_long_as_a_game_is_on(serve, room, visitor):
    page = visitor.page
    page.add_init_script(
        """const count = (more) => (document.body.locks = (document.body.locks ?? 0) + more);
        navigator.wakeLock.request = async () => (count(1), { release: () => count(-1) });"""
    )
    page.goto(serve(playing=True).access.address)
    expect(page.locator("body")).to_have_js_property("locks", 1)
    room.correct(End())
    expect(page.locator("body")).to_have_js_property("locks", 0)


def test_with_no_speaker_the_page_speaks(visitor, begin, room):
    def no_speaker(_):
        (dumb := Output(notify=room.notices.notify)).trouble.report("No sound, because no speaker was found.")
        return dumb

    room.open_output = no_speaker
    begin(mute=False)
    visitor.sees("This page speaks instead")
    with visitor.page.expect_response("**/calls/*.wav") as call:
        room.play("7H 7S")
    assert (call.value.status, call.value.headers["content-type"]) == (206, "audio/wav")
    visitor.button("Sound here: on").click()
    expect(visitor.page.locator(".notice")).not_to_contain_text("This page speaks instead")


def test_the_game_goes_on_when_the_browser_closes_and_nothing_is_encoded_for_nobody(visitor, begin, room, monkeypatch):
    site, pictures = begin(), []
    visitor.page.goto("about:blank")
    room.until(lambda: not site.viewers.present)
    encode = site.preview.of
    monkeypatch.setattr(site.preview, "of", lambda *latest: pictures.append(latest) or encode(*latest))
    room.play("5H 9C QD")
    assert len(pictures) <= 1  # the page may have asked for one as it closed
    pictures.clear()
    visitor.page.goto(site.access.address)
    visitor.sees_pile("5 of hearts", "9 of clubs", "queen of diamonds")
    visitor.sees_picture()
    assert pictures


def test_referee_replay_opens_a_games_slaps_until_the_page_is_closed(visitor, serve, room, monkeypatch):
    serve(playing=True)
    room.pause(False)
    room.play("7H 7S")
    room.slap("Bob", "Cy")
    room.until(lambda: room.game.clips)
    wait_for_the_disk(room.session.phase.loop)
    addresses = SimpleQueue()
    monkeypatch.setattr("referee.cli.replay.open_browser", addresses.put)
    command = threading.Thread(target=replay, args=(["latest", "1", "--page"],), kwargs={"standalone_mode": False})
    command.daemon = True
    command.start()
    visitor.page.goto(addresses.get(timeout=TIMEOUT))
    visitor.sees("Double: Bob beats Cy by 40 ± 20 ms", "dialog")
    visitor.sees("/", "dialog output")
    visitor.looks_at("replay")
    visitor.page.close()
    command.join(TIMEOUT)
    assert not command.is_alive()
