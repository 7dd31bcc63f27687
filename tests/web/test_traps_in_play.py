"""In a game, a tap acts once, on what is shown, and says what it did."""

import threading

from playwright.sync_api import expect

from referee.app import Options, Session
from referee.game.record.reading import read_record
from referee.replay import replays
from referee.rules.events import Slap
from referee.rules.plays import End, Flip, Scramble
from referee.web.server import open_page
from tests.app.room import Webcam
from tests.app.stand_ins import TIMEOUT, wait_for_the_disk
from tests.web.visitor import PHONE, Visitor


def slaps(room):
    return [event for each in room.game.plays for event in each.events if isinstance(event, Slap)]


def rewinds(visitor):
    visitor.presses("l")
    expect(visitor.page.locator("dialog video")).to_have_js_property("readyState", 4)


def test_each_correction_says_what_it_did(visitor, begin, room):
    def says(words, *keys):
        visitor.presses(*keys)
        expect(visitor.page.locator(".toast").last).to_have_text(words)

    def picks(key, player, words):
        visitor.presses(key)
        expect(visitor.page.locator("dialog")).to_be_visible()
        says(words, player)

    begin()
    room.play("4H 7D 9S 7C")
    visitor.sees("4 cards in the pile")
    says("Undid Ann's 7♣.", "u")
    says("Removed Cy's 9♠.", "x")
    visitor.sees("Removed Cy's 9♠.", ".call")
    visitor.looks_at("receipt")
    says("Put back Cy's 9♠.", "u")
    visitor.presses("c")
    visitor.button("7 of spades").click()
    says("Changed Cy's 9♠ to Cy's 7♠.")
    room.slap("Ann", "Bob")
    visitor.sees("The pile is empty")
    picks("g", "2", "Gave the slap to Bob. Double: Bob beats Ann.")
    says("Undid the change to the slap by Ann and Bob. Double: Ann beats Bob by 40 ± 20 ms.", "u")
    picks("f", "3", "Called a foul on Cy.")
    says("Cancelled Cy's penalty.", "n")


def test_a_player_who_is_named_while_the_clip_plays_slaps_the_card_shown_and_gets_no_time(visitor, begin, room):
    begin()
    room.play("7H 7S")
    double = room.game.view.clock
    room.until(lambda: room.game.view.clock > double + 0.5)
    room.play("2C")
    visitor.sees("3 cards in the pile")
    rewinds(visitor)
    crawl = "(video, t) => { video.playbackRate = 0; video.currentTime = t; return video.play(); }"
    visitor.page.locator("dialog video").evaluate(crawl, double + 0.25 - room.game.clips[-1].start)
    visitor.presses("3")
    visitor.sees("Added the slap by Cy. Double: Cy.")
    assert [(slap.player, slap.verdict, slap.reaction) for slap in slaps(room)] == [("Cy", "good", None)]
    wait_for_the_disk(room.session.phase.loop)
    stored = [play for play in read_record(room.game.folder).every_play() if isinstance(play, Scramble)]
    assert [slap.untimed for slap in stored] == [True]


def test_two_pages_look_at_the_last_ten_seconds_and_the_game_waits_for_both(visitor, begin, room, tmp_path):
    site, other = begin(), Visitor(visitor.page.context.new_page(), tmp_path)
    room.play("7H 7S")
    other.page.goto(site.access.address)
    other.sees("2 cards in the pile")
    rewinds(visitor)
    rewinds(other)
    visitor.sees("/", "dialog output")
    with visitor.page.expect_response("**/do/close-last-seconds"):
        visitor.presses("Escape")
    assert room.game.view.paused
    other.presses("Escape")
    room.until(lambda: not room.game.view.paused)

    visitor.button("Pause").click()
    other.sees("Paused", ".call")
    rewinds(other)
    with other.page.expect_response("**/do/close-last-seconds"):
        other.presses("Escape")
    assert room.game.view.paused


def test_the_slap_that_is_replayed_is_the_one_that_is_changed(visitor, begin, room, monkeypatch):
    def winners():
        return [slap.player for slap in slaps(room)]

    begin()
    room.play("7H 7S")
    room.slap("Ann")
    room.until(lambda: room.game.clips)
    may_encode, write = threading.Event(), replays.write_scramble
    monkeypatch.setattr(replays, "write_scramble", lambda *what: may_encode.wait(TIMEOUT) and write(*what))
    room.play("2H 2S")
    room.slap("Bob")
    expect(visitor.page.locator(".players .count")).to_have_text(["18", "17", "17"])
    visitor.presses("r")
    visitor.sees("Double: Bob", ".replaying")
    visitor.looks_at("replay-not-ready")
    may_encode.set()
    expect(visitor.page.locator(".replaying video")).to_have_attribute("src", "/games/this/video/clips/slap-0002.mp4?1")

    room.play("3H 3S")
    room.slap("Ann")
    room.play("9D")
    visitor.sees_pile("9 of diamonds")
    visitor.presses("g")
    visitor.sees("Double: Bob", "dialog")
    visitor.looks_at("give-slap")
    visitor.presses("3")
    room.until(lambda: winners() == ["Ann", "Cy", "Ann"])


def test_a_double_click_acts_once(visitor, begin, room):
    begin()
    room.play("7H 4C 9S")
    visitor.sees("3 cards in the pile")
    visitor.button("Put it right").dblclick(delay=150)
    visitor.button("Remove card").dblclick(delay=150)
    visitor.button("Put it right").click()
    visitor.button("Last ten seconds").dblclick(delay=150)
    visitor.sees("/", "dialog output")
    assert (room.game.view.paused, room.state.pile.size) == (True, 2)
    visitor.button("One frame back").click()
    visitor.page.get_by_label("Frame", exact=True).fill("1")
    visitor.button("One frame on").dblclick()  # which is meant to be pressed again and again
    visitor.sees("4 /", "dialog output")

    visitor.presses("Escape")
    room.correct(End())
    taps = []
    visitor.page.on("request", lambda request: request.method == "POST" and taps.append(request.url.split("/")[-1]))
    visitor.button("Play again").dblclick()
    visitor.sees("Bob sits on the dealer's left")
    assert [tap for tap in taps if tap != "close-last-seconds"] == ["again"]


def test_a_double_tap_acts_once_where_the_browser_does_not_count_taps(browser, serve, room):
    site = serve(playing=True)
    room.pause(False)
    room.play("7H 4C 9S")
    with browser.new_context(viewport=PHONE, has_touch=True) as context:
        (page := context.new_page()).goto(site.access.address)
        twice = """(button) => [1, 2].forEach(() => {
            button.dispatchEvent(new PointerEvent("pointerdown", { pointerType: "touch", bubbles: true }));
            button.dispatchEvent(new MouseEvent("click", { detail: 1, bubbles: true }));
        })"""
        page.get_by_role("button", name="Put it right").click()
        page.get_by_role("button", name="Undo").evaluate(twice)
        page.keyboard.press("p")
        room.until(lambda: room.game.view.paused)
    assert room.state.pile.size == 2


def test_a_tap_that_was_meant_for_the_last_game_leaves_the_next_alone(visitor, begin, room):
    begin()
    room.play("7H 4C")
    room.correct(End())
    held = []
    visitor.page.route("**/do/again", lambda route: held.append(route))
    with visitor.page.expect_request("**/do/again"):
        visitor.button("Play again").click()
    room.let_pass(10)
    room.play("2H 5C 9D")
    visitor.sees("3 cards in the pile")
    held[0].continue_()
    visitor.sees("Another game has begun")
    assert sum(isinstance(each.play, Flip) for each in room.game.plays) == 3


def test_a_video_that_has_run_out_is_ended_there(visitor, room, monkeypatch):
    session = Session.playing(Options(mute=True, players=("Ann", "Bob")), room)
    with open_page(session, port=0) as site, room.running(session):
        visitor.page.goto(site.access.address)
        room.pause(False)
        room.play("7H 7S")
        room.slap("Bob")
        visitor.sees("The pile is empty")
        monkeypatch.setattr(Webcam, "ended", True)
        visitor.sees("Bob leads", "h1")
        visitor.looks_at("video-ended")
        visitor.button("End the game here").click()
        visitor.sees("Bob wins", "h1")
        wait_for_the_disk(session.phase.loop)
        visitor.page.get_by_role("link", name="Past games").click()
        visitor.sees("Bob wins", ".games")
