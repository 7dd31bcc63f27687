import cmath
import os
import shutil
import sys
from collections import deque
from contextlib import ExitStack, closing
from types import SimpleNamespace

import cv2
import pytest
from playwright.sync_api import expect, sync_playwright

from referee.app import Options, Session
from referee.files.folders import table_file
from referee.table import default_table, save_table
from referee.video.phone.link import PhoneLink
from referee.web.guard import LOOPBACK
from referee.web.phone_server import PhoneServer
from referee.web.server import open_page
from tests.app.room import Room, demo_picture
from tests.app.stand_ins import TIMEOUT
from tests.web.visitor import LAPTOP, PHONE, Visitor

BROWSERS = ("chromium-headless-shell", "google-chrome", "chromium", "chromium-browser")  # The first is the quickest.


@pytest.fixture(scope="session")
def program():
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        needed = os.environ.get("CI") == "true" and sys.platform == "linux"
        (pytest.fail if needed else pytest.skip)("the page's tests need Chromium: sudo apt install chromium")
    return program


@pytest.fixture(scope="session")
def browser(program):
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
def visit(visitor):
    with open_page(None, port=0) as site:
        yield lambda screen: visitor.page.goto(f"{site.access.address}#{screen}")


@pytest.fixture
def at_home(monkeypatch):
    """Loopback stands in for the home network."""
    monkeypatch.setattr("referee.web.sharing.home_address", lambda: LOOPBACK)
    monkeypatch.setattr("referee.web.phone_server.USUAL_PORT", 0)


@pytest.fixture
def room():
    with closing(Room()) as room:
        yield room


@pytest.fixture
def phone_fps():
    return 10


@pytest.fixture
def phone(browser, program, room, at_home, tmp_path, phone_fps):
    """Gives another phone each time, at that address. Its camera shows a card on the demo's table."""
    room.phone, phones = PhoneLink(PhoneServer), []
    still = cv2.cvtColor(demo_picture(3.5), cv2.COLOR_BGR2YUV_I420).tobytes()
    header = f"YUV4MPEG2 W1280 H720 F{phone_fps}:1 Ip A1:1 C420mpeg2\nFRAME\n"
    (camera := tmp_path / "camera.y4m").write_bytes(header.encode() + still)
    fakes = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    args = [*fakes, f"--use-file-for-fake-video-capture={camera}"]

    def another(address=None):
        page = chromium.new_page(viewport=PHONE, ignore_https_errors=True)
        page.set_default_timeout(TIMEOUT * 1000)
        phones.append(Visitor(page, tmp_path))
        if address:
            page.goto(address)
        return phones[-1]

    with browser.browser_type.launch(executable_path=program, args=args) as chromium:
        yield another
    assert [error for each in phones for error in each.errors] == []


@pytest.fixture
def slaps(monkeypatch):
    """Each angle that is put there becomes a hand on the pile."""
    angles = deque()

    def see(_self, _t, sighting):
        way = angles and cmath.rect(1, angles.popleft())
        return SimpleNamespace(palm=sighting.zone.centre, bearing=way, length=sighting.card_width) if way else None

    monkeypatch.setattr("referee.setup.arms.ArmsOnPile.see", see)
    return angles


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
