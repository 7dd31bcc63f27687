import os
import shutil
import sys
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from referee.app.options import Options
from referee.app.session import Session
from referee.files.folders import table_file
from referee.table import default_table, save_table
from referee.web.server import open_page
from tests.app.room import Room
from tests.app.stand_ins import TIMEOUT
from tests.web.visitor import LAPTOP, Visitor

BROWSERS = ("google-chrome", "chromium", "chromium-browser")


@pytest.fixture(scope="session")
def browser():
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        needed = os.environ.get("CI") == "true" and sys.platform == "linux"
        (pytest.fail if needed else pytest.skip)("the page's tests need Chromium: sudo apt install chromium")
    expect.set_options(timeout=TIMEOUT * 1000)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as chromium:
        yield chromium


@pytest.fixture
def visitor(browser, tmp_path):
    with browser.new_context(viewport=LAPTOP, reduced_motion="reduce") as context:
        context.set_default_timeout(TIMEOUT * 1000)
        visitor = Visitor(context.new_page(), tmp_path)
        yield visitor
    assert visitor.errors == []


@pytest.fixture
def room():
    return Room()


@pytest.fixture
def serve(room):
    """Starts a session in the room, at a calibrated table unless there are no players."""
    with ExitStack() as stack:

        def start(players=("Ann", "Bob", "Cy"), *, playing=False, share=False, mute=True):
            if players:
                save_table(default_table(players), table_file())
            session = (Session.playing if playing else Session.before_the_deal)(Options(mute=mute), room)
            site = stack.enter_context(open_page(session, port=0, share=share))
            stack.enter_context(room.running(session))
            return site

        yield start


@pytest.fixture
def begin(visitor, serve):
    """Opens the page on a game, and starts it."""

    def start(*players, **flags):
        site = serve(*players, playing=True, **flags)
        visitor.page.goto(site.access.address)
        visitor.sees("Shuffle and deal")
        visitor.presses("Space")
        visitor.sees("goes first")
        return site

    return start
