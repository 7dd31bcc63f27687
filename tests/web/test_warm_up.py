"""The warm-up on the page, acted before the real models."""

import json
from contextlib import closing

import pytest
from playwright.sync_api import expect

from referee.app import Options, Session
from referee.files.folders import table_file, warm_up_file, warm_ups_folder
from referee.table import load_table
from referee.video.phone.link import PHONE, PhoneLink
from referee.warm_up.rescoring import rescore
from referee.warm_up.steps import Act, Step
from referee.watch.loading import Models
from referee.web.server import open_page
from tests.video.handset import Handset, no_server
from tests.warm_up.acted_room import ActedRoom


@pytest.fixture
def acted(visitor, request):
    with closing(ActedRoom(**getattr(request, "param", {}))) as room:
        room.phone = PhoneLink(no_server, room.clock)
        session = Session.before_the_deal(Options(mute=True), room)
        with open_page(session, port=0) as site, room.running(session):
            visitor.page.goto(site.access.address)
            yield room


ANN_SKIPS = {Step(Act.SLAP, "Ann", other_hand=True): None}
ANN_SLAPS_FOR_BOB = {Step(Act.SLAP, "Bob"): Step(Act.SLAP, "Ann")}


@pytest.mark.parametrize("acted", [{"lapses": ANN_SKIPS | ANN_SLAPS_FOR_BOB}], indirect=True)
def test_a_skipped_prompt_and_an_answer_for_another_are_asked_again_and_count_against_nobody(visitor, acted):
    acted.film_until(lambda: acted.snapshot.frame)
    visitor.button("Warm up").click()
    acted.film_until(lambda: acted.snapshot.warm_up and len(acted.snapshot.warm_up.cards) == 4)
    visitor.sees("Warm-up")
    visitor.looks_at("drill")
    acted.film_until(lambda: acted.verdict and acted.snapshot.warm_up.replay)

    assert "Once more. Ann: Other hand. Slap!" in acted.prompts
    assert "That looked like somebody else. Bob: Ready? Slap!" in acted.prompts
    visitor.sees("The referee works at this table.")
    visitor.sees("6 of 6 cards, 5 of 5 slaps, no fake called")
    assert [str(each.card) for each in acted.snapshot.warm_up.cards] == acted.actors.flipped
    first = min((act for act in acted.scene.stage.acts[-2:]), key=lambda act: act.t).player
    visitor.sees(f"{first} was first", ".race")
    expect(visitor.page.locator(".race span")).to_have_count(2)
    visitor.page.wait_for_function("() => document.querySelector('video')?.duration > 1")
    visitor.looks_at("verdict")
    expect(visitor.page.locator(".tally")).to_have_css("display", "block")  # Practice's tally is a grid.

    known = acted.known_tables.at(table := load_table(table_file()))
    assert acted.known_tables.knows(table)
    assert all(abs(example.way) < 0.8 for example in known.arms["Bob"])  # Ann sits opposite.

    visitor.button("Save the drill").click()
    visitor.sees("The drill is saved")
    (truth,) = warm_ups_folder().glob("*/drill.truth.jsonl")
    _, *prompts = map(json.loads, truth.read_text().splitlines())
    assert [(line["act"], line["player"]) for line in prompts if not line["done"]] == [("slap", "Ann"), ("slap", "Bob")]
    tally = rescore(truth.with_name("drill.mp4"), load_table(truth.with_name("drill.table.toml")), prompts, Models())
    assert str(tally) == "6 of 6 cards, 4 of 4 slaps, no fake called"

    # Three cards that it named wrongly are too many, until the table takes the whole warm-up back.
    for place in range(3):
        visitor.page.locator(".named button").nth(place).click()
        expect(visitor.page.locator(".named [aria-pressed=true]")).to_have_count(place + 1)
    visitor.sees("I missed some cards.")
    visitor.sees("Teach it to the referee")
    visitor.looks_at("short")
    acted.until(lambda: acted.snapshot.unfined)
    folder = acted.snapshot.warm_up.folder
    visitor.button("We did it wrongly: forget it").click()
    visitor.sees("Before the deal")
    assert (acted.known_tables.at(table), acted.snapshot.unfined, folder.exists()) == (None, False, False)


@pytest.mark.parametrize("acted", [{"camera": PHONE}], indirect=True)
def test_a_drill_for_two_through_a_phone_takes_at_most_40_seconds(visitor, acted):
    acted.until(lambda: acted.snapshot.phone)
    acted.link, acted.now = acted.phone, 0
    phone = Handset(acted)

    def send():
        picture, before = acted.next_picture(), acted.snapshot.frame
        acted.now = acted.clock()
        phone.post(phone.film(picture, acted.now))
        acted.until(lambda: acted.snapshot.frame and (not before or acted.snapshot.frame[0] is not before[0]))

    send()
    visitor.button("Warm up").click()
    acted.until(lambda: acted.snapshot.warm_up)
    began, shown = acted.clock(), set()
    while not acted.verdict:
        send()
        shown.add(acted.phone.shown.text)
    assert acted.clock() - began <= 40
    assert (str(acted.verdict.tally), acted.verdict.passed) == ("6 of 6 cards, 4 of 4 slaps, no fake called", True)
    assert "Bob: Flip three cards." in shown


def test_a_warm_up_follows_a_new_set_up_and_one_tap_skips_it(visitor, serve, room):
    visitor.page.goto(serve().access.address)
    visitor.button("Set the table up again").click()
    room.until(lambda: room.snapshot.calibration and room.snapshot.frame)
    room.do(room.session.finish_calibration)
    visitor.sees("Warm-up", "h1")
    visitor.button("Skip the warm-up").click()
    visitor.sees("Before the deal")
    assert not warm_up_file().exists()


def test_a_game_waits_in_a_pause_while_its_table_warms_up(visitor, begin, room):
    begin(("Ann", "Bob"))
    room.play("7H 4C")
    visitor.button("Pause").click()
    visitor.button("Warm up").click()
    visitor.sees("Warm-up", "h1")
    visitor.button("Skip the warm-up").click()
    visitor.sees("deal each player the count shown here")
    assert (room.game.view.paused, room.state.counts) == (True, {"Ann": 25, "Bob": 25})
