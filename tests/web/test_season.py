import json
from random import Random

import pytest
from playwright.sync_api import expect

from benchmarks.season import FAMILY, random_plays
from referee import background
from referee.files.settings import load_settings
from referee.game.archive import past_games
from referee.game.corrections import GiveSlap
from referee.game.past import past_game
from referee.rules.plays import End
from referee.season import index
from referee.season.amending import SetWinners, amend
from referee.web import sharing
from referee.web.server import open_page
from tests.replay.test_highlights import played
from tests.season.games import film, store, wins
from tests.web.test_guard import HOME, ask, needs_two_addresses
from tests.web.visitor import LAPTOP, PHONE

LONG = ("Wolfeschlegelsteinhausenbergerdorff-Smit", "María de los Ángeles Fernández y García", "<b>=SUM(A1)</b>")


@pytest.fixture(autouse=True)
def no_stepping_back(monkeypatch):
    """Or a loaded machine would keep the tests waiting."""
    monkeypatch.setattr(background, "NICENESS", 0)


def saved(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_a_game_ends_with_highlights_that_play_and_are_saved_like_any_replay(visitor, begin, room, size):
    page = visitor.page
    page.set_viewport_size(size)
    begin()
    room.play("7H 7S")
    room.slap("Bob", "Cy")
    room.until(lambda: room.game.clips)
    room.correct(End())
    video = page.get_by_role("region", name="Highlights").locator("video")
    visitor.sees("Closest duel", ".highlights")
    video.click(trial=True)
    video.evaluate("video => Object.assign(video, { muted: true }).play()")
    page.wait_for_function("() => document.querySelector('.highlights video').currentTime > 1.5")
    assert video.evaluate("video => video.videoWidth === 960 && video.webkitAudioDecodedByteCount > 0")
    download = saved(page, page.get_by_role("link", name="Save the video"))
    assert download.suggested_filename.endswith("-Ann-Bob-Cy-highlights.mp4")
    assert played(download.path())[0] < 60

    page.get_by_role("link", name="Watch the slaps").click()
    visitor.sees("still on the table")
    page.get_by_role("button", name="Replay").click()
    download = saved(page, visitor.button("Save"))
    assert (download.suggested_filename.endswith("-slap-0001.mp4"), played(download.path())[1] > 0) == (True, True)
    visitor.looks_at("replay")
    page.go_back()
    expect(video).to_be_visible()
    visitor.looks_at("ending")


def test_a_past_game_is_put_right_deleted_and_brought_back(visitor, visit):
    page, folder = visitor.page, film(store("a", "7H 7S, slap Ann 0.3 Bob 0.35, 2H 9S, slap Bob 0.4, end"))
    visit("games/a")
    page.get_by_role("button", name="Correct the slap at 0:02").click()
    visitor.looks_at("correcting")
    visitor.button("Bob").dblclick()
    visitor.sees("Double: Bob beats Ann")
    visitor.button("Set the winner").click()
    visitor.button("Bob").click()
    visitor.button("Save").dblclick()
    visitor.sees("Bob wins, by the table's word")
    visitor.button("Take back: Bob won").dblclick()
    expect(visitor.button("Take back: the slap goes to Bob")).to_be_enabled()
    assert len(past_game(folder).record.entries) == 7 + 3
    assert saved(page, page.get_by_role("link", name="CSV")).path().read_text("utf-8-sig").count("\n") == 4

    visitor.button("Delete the game").click()
    visitor.button("Delete").dblclick()
    visitor.sees("No games yet")
    page.get_by_role("link", name="Deleted games").click()
    visitor.button("Bring back").dblclick()
    visitor.sees("There are none")
    assert past_games() == [folder]


def test_corrections_that_were_taken_back_are_put_back(visitor, visit):
    folder = store("a", "7H 7S, slap Ann 0.3 Bob 0.35, 2H 9S, end")
    amend(folder, GiveSlap(3, "Bob"))
    amend(folder, SetWinners(["Ann"]))
    corrected = past_game(folder).state
    visit("games/a")
    for what in ("Take back: Ann won", "Take back: the slap goes to Bob", "Put back: the slap goes to Bob"):
        visitor.tabs_to(visitor.button(what))
        visitor.presses("Enter")
    visitor.sees("Double: Bob beats Ann")
    visitor.looks_at("put-back")
    visitor.button("Put back: Ann won").click()
    visitor.sees("Ann wins, by the table's word")
    expect(visitor.page.get_by_role("button", name="Put back")).to_have_count(0)
    assert past_game(folder).state == corrected


def test_a_season_with_long_names_fills_in_reads_on_a_phone_and_merges_two_spellings(visitor, visit, monkeypatch):
    monkeypatch.setattr(index, "READ_AT_ONCE_BYTES", 0)
    page, rng = visitor.page, Random(1)
    for day in range(52):
        players = rng.sample(FAMILY[:3], rng.randint(2, 3))
        store(str(day), random_plays(rng, players, 40), players, day=day)
    film(store("anne", "7H 7S, slap Anne 0.2 Bob 0.21, end", ("Anne", "Bob"), day=60))
    amend(store("long", random_plays(rng, LONG, 40), LONG, day=61), SetWinners(LONG[:2]))
    visit("games")
    visitor.sees("Export 54 games")
    visitor.sees("share the win", ".games li")
    visitor.looks_at("games")
    page.set_viewport_size(PHONE)
    assert page.locator(".games .what").first.bounding_box()["width"] > 250
    visitor.button("Older ›").click()
    expect(page.locator(".games li")).to_have_count(4)
    visit("games/long")
    visitor.sees("Cards held")
    visitor.looks_at("game")

    before = wins()
    page.get_by_role("link", name="Standings").click()
    page.get_by_label("This spelling").select_option("Anne")
    page.get_by_label("That name").select_option("Ann")
    visitor.button("Merge").click()
    expect(page.get_by_role("row", name="Ann ").locator("td").first).to_have_text(str(before["Ann"] + 1))
    visitor.looks_at("standings")
    visitor.button("Replay: Fastest slap").click()
    expect(page.locator("dialog video")).to_have_js_property("readyState", 4)
    visitor.presses("Escape")
    visitor.button("Part Anne from Ann").click()
    visitor.sees("Anne", "tbody")

    page.get_by_label("From", exact=True).fill("2026-03-02")
    visitor.sees("2 games.")
    download = saved(page, page.get_by_role("link", name="All as JSON"))
    assert [game["game"] for game in json.loads(download.path().read_bytes())["games"]] == ["long", "anne"]


def test_no_room_for_replays_is_asked_about_first(visitor, visit):
    clip = film(store("a")) / "clips/slap-0001.mp4"
    visit("games")
    for answer, kept in (("Cancel", 2000), ("Clear them", 0)):
        visitor.page.get_by_label("Megabytes of replays").fill("0")
        visitor.button("Set the limit").click()
        visitor.button(answer).click()
        visitor.sees(f"The newest {kept:,} MB")
        assert (load_settings().keep_clips_mb, clip.exists()) == (kept, bool(kept))


def test_a_game_that_got_its_winner_is_no_longer_offered_for_resuming(serve, room):
    store("a", "7H 7S")
    site = serve()
    assert room.snapshot.unfinished
    assert ask(site.access, "/games/a/do/set-winners", '{"seen": 2, "players": ["Ann"]}').status == 200
    assert room.snapshot.unfinished is None


@needs_two_addresses
def test_a_guests_phone_sees_the_season_and_changes_nothing(monkeypatch):
    monkeypatch.setattr(sharing, "home_address", lambda: HOME)
    store("a")
    with open_page(None, port=0, share=True) as site:
        guest = {"address": HOME, "Cookie": f"referee-token={site.access.token}"}
        assert json.loads(ask(site.access, "/season/standings", **guest).text)["games"] == 1
        for path in ("games/a/do/delete", "games/a/do/set-winners", "season/do/merge", "season/do/restore"):
            assert "own computer" in ask(site.access, f"/{path}", '{"seen": 4, "players": ["Bob"]}', **guest).text
    assert wins() == {"Ann": 1, "Bob": 0}


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/games?since=soon", None, "is not a date"),
        ("/games/a/export/game.exe", None, "unknown export"),
        ("/games/a/share.mp4?clip=../../a.mp4", None, "not there"),
        ("/games/b/do/delete", "{}", "no game 'b'"),
        ("/games/a/do/set-winners", '{"seen": 4, "players": ["Zed"]}', "unknown player"),
        ("/games/a/do/give-slap", '{"seen": 4, "play": 1, "player": "Bob"}', "is not a slap"),
        ("/season/do/restore", '{"game": "../games/a"}', "no deleted game"),
        ("/season/do/merge", '{"name": "Ann", "into": "ANN"}', "two different names"),
    ],
)
def test_a_request_that_cannot_be_met_is_told_why(path, body, cause):
    store("a")
    with open_page(None, port=0) as site:
        answer = ask(site.access, path, body)
    assert (answer.status, cause in answer.text) == (400, True)


def test_a_damaged_game_opens_and_says_what_was_skipped(visitor, visit):
    record = store("a", "2H 7H 7S, slap Ann 0.3 Bob 0.35, end") / "record.jsonl"
    record.write_bytes(record.read_bytes().replace(b'"2H"', b"oops"))
    visit("games/a")
    visitor.sees("The game's record is damaged: line 2 was skipped.")
    visitor.sees("Ann beats Bob")
