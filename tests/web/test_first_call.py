"""A new user's taps, from the first page to the first call. The card is found by the real models."""

import cmath
import math
from collections import deque
from types import SimpleNamespace

import numpy as np
import pytest

from referee.files.folders import table_file
from referee.table import load_table
from referee.voice.output import Output
from tests.app.room import demo_picture

COUNT = """window.taps = 0;
addEventListener("pointerdown", () => taps++, true);
addEventListener("keydown", ({ target }) => target.matches("input") || taps++, true);"""


@pytest.fixture
def slaps(monkeypatch):
    """Each angle that is put there becomes a hand on the pile."""
    angles = deque()

    def see(_self, _t, sighting):
        way = angles and cmath.rect(1, angles.popleft())
        return SimpleNamespace(palm=sighting.zone.centre, bearing=way) if way else None

    monkeypatch.setattr("referee.calibration.arms.ArmsOnPile.see", see)
    return angles


@pytest.mark.parametrize(("way", "camera", "taps"), [("laptop", "Built-in", 2), ("phone", "phone-qr", 3)])
def test_the_taps_to_the_first_call(visitor, serve, room, slaps, request, way, camera, taps):
    page, room.picture = visitor.page, demo_picture(3.5)
    page.add_init_script(COUNT)
    if way == "phone":
        room.picture, phone = np.full_like(room.picture, 128), request.getfixturevalue("phone")
    page.goto(serve(players=()).access.address)
    if way == "phone":
        page.get_by_role("button", name="Use a phone").click()
        visitor.sees("Scan the code with the phone")
        visitor.looks_at("scan")
        phone(room.snapshot.phone.address).sees("Being received")
    room.while_time_passes(lambda: room.snapshot.calibration.step == "seats")
    visitor.sees("Each player, slap the card once")
    slaps.extend((math.pi / 2, -math.pi / 2))
    room.while_time_passes(lambda: room.snapshot.calibrated)

    page.get_by_label("Name in seat 1").click()
    visitor.types("Ann")
    visitor.sees("Ann", ".seats")
    visitor.types("Bob")
    visitor.sees("Bob", ".seats")
    visitor.button("Ready to deal").click()
    visitor.sees("Shuffle and deal")
    room.pause(False)  # as the first flip does
    visitor.sees("Ann goes first")
    assert page.evaluate("taps") == taps
    assert (load_table(table_file()).camera, load_table(table_file()).names) == (camera, ("Ann", "Bob"))


@pytest.mark.parametrize("mute", [False, True])
def test_with_no_speaker_the_page_speaks_the_steps_unless_muted(visitor, serve, room, mute):
    def output(options):
        dumb = Output()
        if not options.mute:
            dumb.trouble.report("No sound, because no speaker was found.")
        return dumb

    room.open_output = output
    visitor.page.add_init_script(
        "window.played = []; Audio.prototype.play = async function () { played.push(this.src) }"
    )
    visitor.page.goto(serve(players=(), mute=mute).access.address)
    room.until(lambda: room.snapshot.prompted)
    visitor.button("Next").click()
    visitor.sees("Lay one card where the pile goes")
    played = visitor.page.evaluate("played")
    assert bool(played) != mute
    assert visitor.page.request.get(f"{visitor.page.url}call.wav").headers["content-type"] == "audio/wav"
