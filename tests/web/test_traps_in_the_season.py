"""The season's pages stay true when the days, the time zone or another tab work against them."""

import json
import shutil
import threading
from datetime import datetime
from itertools import combinations

import pytest
from playwright.sync_api import expect

from benchmarks.season import write_game
from referee import background
from referee.files.folders import data_folder, games_folder
from referee.game.archive import past_games
from referee.game.corrections import GiveSlap, Remove
from referee.game.past import past_game
from referee.replay import video_jobs
from referee.replay.highlights import highlights_of
from referee.season.amending import SetWinners, amend, delete_game
from referee.season.spellings import names_file
from referee.web import past_taps
from referee.web.server import open_page
from tests.app.stand_ins import TIMEOUT
from tests.season.games import film, plays_of, store, wins
from tests.web.test_guard import ask

TWO_SLAPS = "7H 7S, slap Ann 0.3 Bob 0.35, 2H 2S, slap Ann 0.4 Bob 0.5, end"
STUCK_VIDEO = """
import json, pathlib, sys, threading
pathlib.Path(json.load(sys.stdin)["folder"], "clips/share-highlights-0123456789ab.mp4.01234567.part").touch()
print('"begun"', flush=True)
threading.Event().wait()
"""


@pytest.mark.parametrize("screen", ["games", "standings"])
def test_a_backward_span_shows_no_figures_until_it_is_mended(visitor, visit, screen):
    page = visitor.page
    store("first"), store("tenth", "7H 7S, slap Cy 0.3, end", ("Cy", "Di"), day=9)
    visit(screen)
    page.get_by_label("To", exact=True).fill("2026-01-02")
    visitor.sees("Ann", ".games, tbody")
    page.get_by_label("From", exact=True).fill("2026-01-05")
    visitor.sees("The span ends on 2026-01-02, before it begins on 2026-01-05")
    expect(page.locator("main")).not_to_contain_text("Ann")
    expect(page.get_by_label("From", exact=True)).to_be_focused()
    visitor.looks_at("backward")
    page.get_by_label("To", exact=True).fill("2026-01-20")
    visitor.sees("Cy", ".games, tbody")
    expect(page.locator(".games, tbody")).not_to_contain_text("Ann")


def test_the_list_shows_the_day_that_a_span_finds_a_game_on(browser):
    late = datetime.fromisoformat("2026-03-01T23:30:00-08:00")
    write_game(games_folder() / "late", late, ("Ann", "Bob"), list(plays_of("7H, end")))
    with open_page(None, port=0) as site, browser.new_context(timezone_id="Asia/Tokyo", locale="en-GB") as context:
        page = context.new_page()
        page.goto(f"{site.access.address}#games")
        expect(page.locator(".games")).to_contain_text("1 Mar 2026, 23:30")
        page.get_by_label("From", exact=True).fill("2026-03-02")
        expect(page.locator("main")).to_contain_text("No games on those days")
        for bound in ("From", "To"):
            page.get_by_label(bound, exact=True).fill("2026-03-01")
        expect(page.locator(".games")).to_contain_text("1 Mar 2026, 23:30")


def test_a_link_leads_from_set_up_to_the_standings_and_back(visitor, serve):
    store("a")
    visitor.page.goto(serve(players=()).access.address)
    title = visitor.page.locator("h1").inner_text()
    visitor.looks_at("set-up")
    visitor.page.get_by_role("link", name="Standings").click()
    visitor.sees("Ann", "tbody")
    visitor.page.get_by_role("link", name="The table").click()
    visitor.sees(title, "h1")


def test_head_to_head_has_every_pair_that_met_and_no_other(visitor, visit):
    for number, pair in enumerate(combinations("ABCDEFGHI", 2)):
        store(str(number), "7H, end", pair, day=number)
    store("only dealt", "7H", ("A", "Xia", "Yan"))
    store("one race", "7H 7S, slap A 0.3 Zed 0.4", ("A", "Zed"))
    visit("standings")
    visitor.button("Show all 37 pairs").click()
    expect(visitor.page.locator(".pairs li")).to_have_count(37)
    expect(visitor.page.locator(".pairs li").last).to_contain_text("No finished game yet · duels 1 – 0")
    visitor.sees("Only those who play most are plotted")


def test_deleting_a_game_ends_the_making_of_its_video_and_leaves_no_draft(tmp_path, monkeypatch):
    def stuck(_module, *job):
        for line in background.lines_from("stuck_video", *job):
            begun.set()
            yield line

    begun, folder = threading.Event(), film(store("a"))
    (tmp_path / "stuck_video.py").write_text(STUCK_VIDEO)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(video_jobs, "lines_from", stuck)
    with open_page(None, port=0) as site:
        assert json.loads(ask(site.access, "/games/a/share", "{}").text)["state"] == "making"
        assert begun.wait(TIMEOUT)
        assert ask(site.access, "/games/a/do/delete", "{}").status == 200
        assert (list(data_folder().rglob("*.part")), folder.exists()) == ([], False)
        assert json.loads(ask(site.access, "/games/a/share", "{}").text) == {"error": "that game has been deleted"}
        ask(site.access, "/season/do/restore", '{"game": "a"}')
        begun.clear()
        assert json.loads(ask(site.access, "/games/a/share", "{}").text)["state"] == "making"
        assert begun.wait(TIMEOUT)
        ask(site.access, "/games/a/do/delete", "{}")


def test_a_game_that_another_referee_deletes_under_its_video_comes_back_under_its_name(monkeypatch):
    def overtaken(*_):
        video = highlights_of(past_game(folder)).path
        delete_game(folder)
        video.parent.mkdir(parents=True)
        video.touch()
        yield json.dumps(f"can't write {folder}").encode()

    folder = film(store("a"))
    monkeypatch.setattr(video_jobs, "lines_from", overtaken)
    with open_page(None, port=0) as site:
        ask(site.access, "/games/a/share", "{}")
        past_taps.VIDEOS._executor.submit(list).result(TIMEOUT)
        assert json.loads(ask(site.access, "/season/do/restore", '{"game": "a"}').text) == {"name": "a"}
        monkeypatch.setattr(video_jobs, "lines_from", lambda *_: iter(()))
        assert json.loads(ask(site.access, "/games/a/share", "{}").text)["state"] == "making"


@pytest.mark.parametrize("address", ["a", "this"])
def test_a_deleted_games_page_says_so_and_brings_it_back(visitor, address):
    folder = store("a")
    with open_page(None, port=0, game=folder) as site:
        visitor.page.goto(f"{site.access.address}#games/{address}")
        visitor.button("Delete the game").click()
        visitor.button("Delete").click()
        visitor.sees("No games yet")
        visitor.page.go_back()
        visitor.sees("This game has been deleted", "h1")
        visitor.looks_at("deleted")
        visitor.button("Bring back").click()
        visitor.sees("Ann beats Bob")
        assert past_games() == [folder]
        visitor.page.goto(f"{site.access.address}#games/never")
        visitor.sees("There is no game 'never'.", "main")


def test_a_dialog_follows_what_another_tab_does_to_its_game(visitor, visit):
    page, folder = visitor.page, store("a", TWO_SLAPS)
    first, second = (past_game(folder).rulings[each.place].number for each in past_game(folder).scrambles)

    def corrects_the_second_slap_after(change):
        page.get_by_role("button", name="Correct").last.click()
        change()
        visitor.button("Bob").click()

    visit("games/a")
    corrects_the_second_slap_after(lambda: (amend(folder, GiveSlap(first, "Bob")), amend(folder, SetWinners(["Ann"]))))
    expect(page.locator(".slaps li", has_text="Bob beats Ann")).to_have_count(2)
    expect(page.locator("dialog")).to_have_count(0)

    corrects_the_second_slap_after(lambda: amend(folder, GiveSlap(second, "Ann")))
    visitor.sees("has just been changed", "dialog")
    visitor.sees("Ann beats Bob", "dialog h2")
    visitor.button("Bob").click()
    expect(page.locator(".slaps li", has_text="Bob beats Ann")).to_have_count(2)

    corrects_the_second_slap_after(lambda: amend(folder, Remove(second)))
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator(".slaps li")).to_have_count(1)

    corrects_the_second_slap_after(lambda: delete_game(folder))
    visitor.sees("This game has been deleted", "h1")
    expect(page.locator("dialog")).to_have_count(0)


def test_a_copy_is_marked_and_its_page_leads_to_the_game_that_counts(visitor, visit):
    shutil.copytree(store("a"), games_folder() / "a copy")
    visit("standings")
    visitor.sees("1 game. Left out: 1 copy of a game.")
    visit("games")
    visitor.sees("Export 1 game")
    visitor.page.get_by_role("link", name="A copy, not counted").click()
    visitor.sees("This is a copy. a counts in its place.")
    visitor.page.get_by_role("link", name="a", exact=True).click()
    visitor.sees("Ann beats Bob")
    expect(visitor.page.locator("main")).not_to_contain_text("copy")


def test_an_unnamed_player_is_named_for_one_game_only(visitor, visit):
    def names(seat, name):
        visitor.button(f"Name {seat}").click()
        visitor.types(name)

    for name in "ab":
        store(name, "7H 7S, slap Player_1 0.3 Player_2 0.35", ("Player 1", "Player 2"))
        amend(games_folder() / name, SetWinners(["Player 1"]))
    visit("standings")
    visitor.sees("2 games had unnamed players")
    visitor.looks_at("nobody")
    visit("games/a")
    names("Player 1", "Ann")
    visitor.sees("Ann and Player 2", "h1")
    assert wins() == {"Ann": 1}
    for name, why in (("ANN", "'Ann' had another seat"), ("player 1", "is nobody in particular;")):
        names("Player 2", name)
        visitor.sees(why, "dialog")
        visitor.presses("Escape")
    names("Player 2", "<b>Bob</b>")
    visitor.sees("Player 2 was <b>Bob</b> in this game.")
    visitor.looks_at("named")
    assert wins() == {"Ann": 1, "<b>Bob</b>": 0}
    visitor.button("Name Player 1").click()
    visitor.looks_at("naming")
    visitor.button("Nobody in particular").click()
    visitor.sees("Player 1 is nobody in particular.")
    visitor.button("Take back: Player 1 won").click()
    visitor.sees("Unfinished")
    assert wins() == {"<b>Bob</b>": 0}


@pytest.mark.parametrize(
    ("name", "into", "why"),
    [
        ("Anne", "Ann", "played each other on 2026-01-06"),
        ("Ann", "Anne", "already"),
        ("Bob", "Anne", "played each other"),
        ("Cy", "Anne", "played each other on 2026-01-03"),
        ("Di", "Ann", "played each other on 2026-01-04"),
        ("Player 1", "Cy", "nobody in particular"),
        ("Cy", "player 1", "nobody in particular"),
    ],
)
def test_two_who_have_met_under_any_name_are_never_merged(name, into, why):
    for day, players in enumerate((("Ann", "Bob"), ("Anne", "Bob"), ("Ann", "Cy"), ("Player 1", "Di"))):
        store(str(day), "7H, end", players, day=day)
    with open_page(None, port=0) as site:
        assert ask(site.access, "/season/do/merge", '{"name": "Anne", "into": "Ann"}').status == 200
        assert ask(site.access, "/games/3/do/name-seat", '{"seat": "Player 1", "name": "Anne"}').status == 200
        store("cousins", "7H, end", ("Ann", "Anne"), day=5)
        merges = names_file().read_bytes()
        answer = ask(site.access, "/season/do/merge", json.dumps({"name": name, "into": into}))
    assert (answer.status, why in answer.text, names_file().read_bytes()) == (400, True, merges)
