"""A new user's taps, from the first page to the first call."""

import math
from contextlib import closing

import numpy as np
import pytest

from referee.files.folders import table_file
from referee.table import load_table
from referee.voice.output import Output
from tests.app.filmed_room import FilmedRoom, SceneCamera
from tests.app.room import demo_picture
from tests.edge_acting import CAMERA, EdgeScene

COUNT = """window.taps = 0;
addEventListener("pointerdown", () => taps++, true);
addEventListener("keydown", ({ target }) => target.matches("input") || taps++, true);"""


def name_the_players_and_deal(visitor):
    visitor.button("Skip the warm-up").click()
    visitor.page.get_by_label("Name in seat 1").click()
    for name in ("Ann", "Bob"):
        visitor.types(name)
        visitor.sees(name, ".seats")
    visitor.looks_at("names")
    visitor.button("Ready to deal").click()
    visitor.sees("Shuffle and deal")


class LaptopCamera(SceneCamera):
    fps = CAMERA.fps


class TablesEdge(FilmedRoom):
    def __init__(self, degrees):
        super().__init__(EdgeScene(degrees, ("Ann", "Bob")), CAMERA.fps)

    def open_source(self, wanted, fast=False):
        return LaptopCamera("Built-in", self)

    def says(self, words):
        return self.film_until(lambda: self.snapshot.prompted and words in self.snapshot.prompted.call.text)


class TestALaptopAtTheTablesEdge:
    @pytest.fixture
    def room(self):
        with closing(TablesEdge(60)) as room:
            yield room

    def test_three_taps_lead_to_the_first_call_with_the_real_models(self, visitor, serve, room):
        visitor.page.add_init_script(COUNT)
        visitor.page.goto(serve(players=()).access.address)
        scene = room.says("Lay one card")
        visitor.looks_at("camera")
        scene.flip("Ann", "7H", at=0j)
        room.film_until(lambda: room.snapshot.calibration.step == "pile")
        visitor.looks_at("pile")
        room.says("slap the card").slap("Ann").lift("Ann")
        room.says("Next player")
        room.film_until(lambda: room.clock() > scene.t + 1).slap("Bob").lift("Bob")
        room.says("Anybody else")
        visitor.looks_at("seats")
        room.film_until(lambda: room.snapshot.calibration.step == "check" and room.snapshot.calibration.checks)
        visitor.looks_at("check")
        room.says("The table is set").collect("Ann")
        room.film_until(lambda: room.clock() > scene.t)

        name_the_players_and_deal(visitor)
        heard = []
        room.do(lambda: room.session.phase.loop.announcer.listen(heard.append))
        scene.t += 1
        scene.flip("Ann", "4C").flip("Bob", "4D")
        room.film_until(lambda: any("Double" in event.get("text", "") for event in heard))
        visitor.sees_pile("4 of clubs", "4 of diamonds")
        visitor.looks_at("first-call")
        assert [event["player"] for event in heard if event["type"] == "flip"] == ["Ann", "Bob"]
        assert visitor.page.evaluate("taps") == 3
        assert load_table(table_file()).slant == pytest.approx(60, abs=4)


def test_with_a_phone_four_taps_lead_to_the_first_call(visitor, serve, room, slaps, phone):
    page, room.picture = visitor.page, np.full_like(demo_picture(3.5), 128)
    page.add_init_script(COUNT)
    page.goto(serve(players=()).access.address)
    page.get_by_role("button", name="Use a phone").click()
    visitor.sees("Scan the code with the phone")
    visitor.looks_at("scan")
    phone(room.snapshot.phone.address).sees("Being received")
    room.while_time_passes(lambda: room.snapshot.calibration.step == "seats")
    visitor.sees("Each player, slap the card once")
    slaps.extend((math.pi / 2, -math.pi / 2))
    room.while_time_passes(lambda: room.snapshot.calibrated)

    name_the_players_and_deal(visitor)
    room.pause(False)  # as the first flip does
    visitor.sees("Ann goes first")
    assert page.evaluate("taps") == 4
    assert (load_table(table_file()).camera, load_table(table_file()).names) == ("phone-qr", ("Ann", "Bob"))


@pytest.mark.parametrize("mute", [False, True])
def test_with_no_speaker_the_page_speaks_the_steps_unless_muted(visitor, serve, room, mute):
    def output(options):
        dumb = Output(notify=room.notices.notify)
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
    assert all(visitor.page.request.get(sound).headers["content-type"] == "audio/wav" for sound in played)
