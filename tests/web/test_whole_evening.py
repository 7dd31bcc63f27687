"""The real command, models and browser on the demo's clip, by keyboard alone."""

import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from referee.files.folders import demo_file, table_file
from referee.game.archive import find_game
from referee.game.past import past_game
from referee.game.record.reading import read_record
from referee.table import load_table
from tests.app.stand_ins import TIMEOUT

ROOT = Path(__file__).parents[2]


@contextmanager
def started(*arguments):
    with subprocess.Popen([sys.executable, *map(str, arguments)], cwd=ROOT, stdout=subprocess.PIPE, text=True) as child:
        try:
            yield child, next(found[0] for line in child.stdout if (found := re.search(r"http://\S+", line)))
        finally:
            child.kill()


def test_from_calibration_through_a_kill_to_the_winner(visitor):
    page, flags = visitor.page, ("--mute", "--no-browser", "--port")
    with started("calibrate.py", "--source", demo_file("mp4"), *flags, 0) as (referee, address):
        page.goto(address)
        calibrate(visitor)
        agree(visitor)
        watch_a_replay(visitor)  # the first flip has started the game
        referee.kill()

    stopped = page.get_by_text("The referee has stopped")
    expect(stopped).to_be_visible()
    played = past_game(find_game()).plays
    port = address.rstrip("/").rpartition(":")[2]
    with started("-m", "referee", "play", "--resume", *flags, port) as (referee, _):
        expect(stopped).to_be_hidden()  # the page that was left open finds the game again
        visitor.sees("Zoë", ".players")
        visitor.presses("c")
        visitor.sees("was really", "dialog")
        visitor.types("?")  # which no reading of the camera's can be the same as
        expect(page.locator("dialog")).to_be_hidden()
        visitor.presses("e")
        visitor.sees("End the game?", "dialog")
        visitor.presses("Enter")
        visitor.sees("Game over")
        expect(page.locator(".chart polyline")).to_have_count(len(load_table(table_file()).seats))
        page.close()
        assert referee.wait(TIMEOUT) == 0

    game, record = past_game(find_game()), read_record(find_game())
    assert game.state.over and game.plays > played > 0
    assert (record.deal.rules.penalty, "flush" in record.deal.rules.slaps) == (2, True)
    assert any(getattr(entry, "what", "").endswith("was ?") for entry in record.entries)


def calibrate(visitor):
    page = visitor.page
    visitor.sees_picture()
    visitor.presses("n")
    expect(visitor.button("Back")).to_be_visible()
    while not page.get_by_text("Point a camera at the table").count():  # it may have gone on by itself meanwhile
        visitor.presses("b")
    expect(page.get_by_text("goes on by itself")).to_be_hidden()
    visitor.presses("n")
    visitor.sees("Found it")
    visitor.presses("n")
    expect(page.locator(".seat").nth(2)).to_be_visible()
    visitor.presses("n")
    visitor.sees("A last look")
    visitor.sees("The card is sharp")
    visitor.presses("n")
    visitor.sees("Before the deal")
    table = load_table(table_file())
    assert abs(table.zone.x + table.zone.w / 2 - 0.5) < 0.15 and table.card_width


def agree(visitor):
    page = visitor.page
    visitor.tabs_to(page.get_by_label("Name in seat 1"))
    visitor.types("Zoë")
    visitor.sees("Zoë sits on the dealer's left")
    visitor.tabs_to(page.get_by_role("switch", name="Flush", exact=True))
    visitor.presses("Space")
    visitor.tabs_to(page.get_by_role("combobox", name="A bad slap costs"))
    visitor.presses("ArrowDown")
    visitor.sees("A bad slap costs 2 cards")
    visitor.tabs_to(visitor.button("Ready to deal"))
    visitor.presses("Enter")


def watch_a_replay(visitor):
    video, counter = visitor.page.locator(".replaying video"), visitor.page.locator(".playback output")
    expect(video).to_be_visible()  # a contested slap, by itself
    visitor.presses("r")  # one that was asked for neither closes at its end nor gives way to the next
    expect(counter).to_contain_text("/")
    expect(video).not_to_have_js_property("videoWidth", 0)
    visitor.presses("ArrowRight")
    frame, frames = map(int, counter.inner_text().split("/"))
    visitor.presses("ArrowLeft")
    expect(counter).to_have_text(f"{frame - 1} / {frames}")
    visitor.presses("Escape")
