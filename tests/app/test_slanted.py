"""Acted games, filmed from the table's edge and refereed through the whole loop."""

import cmath
import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from referee.app import Options, open_game
from referee.game.record.reading import read_record
from referee.rules.plays import Scramble
from referee.watch.pipeline import Pipeline
from tests.app.stand_ins import ScriptedCamera
from tests.edge_acting import EdgeScene

WOOD = cv2.resize(np.random.default_rng(0).integers(50, 110, (40, 40, 1), np.uint8).repeat(3, 2), (256, 256))
FLIPS = [("Ann", "7H"), ("Bob", "4C"), ("Cy", "7S")]


@pytest.fixture
def play(tmp_path):
    def played(scene, table=None, waits_for_a_flip=False):
        options = Options(table=table or scene.film.table(), game_dir=tmp_path / "game", mute=True)
        with open_game(options, source=ScriptedCamera(*scene.frames())) as loop:
            loop.events = []
            loop.announcer.listen(loop.events.append)
            loop.pause(waits_for_a_flip)
            loop.run()
        return loop

    return played


def of(loop, kind, *keys):
    return [tuple(event[key] for key in keys) for event in loop.events if event["type"] == kind]


def a_sandwich(scene, at=None, wait=0.7):
    for player, card in FLIPS:
        scene.flip(player, card, at=at, wait=wait)
    return scene.slap("Bob", "Ann", gap=0.15).lift("Ann").collect("Bob")


def middle(zone):
    return complex((zone.x + zone.w / 2) * 800, (zone.y + zone.h / 2) * 450)


@pytest.mark.parametrize(("degrees", "roll"), [(48, 0), (65, 0), (58, 0.15)])
def test_a_table_file_with_only_its_required_keys_will_do(play, degrees, roll):
    loop = play(scene := a_sandwich(EdgeScene(degrees, roll=roll)))
    for (player, card), (by, true) in zip(of(loop, "flip", "player", "card"), FLIPS, strict=True):
        assert (player, card) in [(by, true), (by, f"{true[0]}?")]  # a suit may stay open, and may not be wrong
    top = loop.pipeline.sighting.top
    assert math.degrees(top.plane.slant) == pytest.approx(scene.slant_at(top.pile), abs=4)
    assert [player for player, _ in of(loop, "slap", "player", "verdict")] == ["Bob", "Ann"]
    if degrees < 65:  # there a cut-out's slap is only just believed, so the race may be called too close
        assert of(loop, "slap", "player", "verdict") == [("Bob", "good"), ("Ann", "late")]


@pytest.mark.parametrize("card", ["JC", "9C"])
def test_the_first_card_is_found_though_it_lies_sideways(card):
    scene = EdgeScene(65, players=("Ann", "Bob"))
    assert scene.flip("Ann", card, angle=cmath.phase(scene.film._to_lens * 1j)).watch().flips == [card]


def test_a_slant_and_a_size_that_are_far_off_are_put_right():
    scene = EdgeScene(60)
    scene.pipeline = Pipeline(replace(scene.film.table(), slant=60.0, roll=90.0, card_width=0.16))
    assert scene.flip("Ann", "7H").flip("Bob", "4C").watch().flips == ["7H", "4C"]
    assert scene.pipeline.sighting.top.plane.far == pytest.approx(-1j, abs=0.15)


def test_marks_are_in_the_cameras_own_picture():
    scene = EdgeScene().flip("Ann", "7H", at=0.5 + 0.5j).watch()
    (card,) = (mark for mark in scene.pipeline.marks() if mark.kind == "card")
    assert (card.x * 800, card.y * 450) == pytest.approx(scene.film.faces(scene.t)[0][1:3], abs=4)


@pytest.mark.parametrize("degrees", [0, 64])
def test_a_race_is_timed_as_well_from_the_edge_as_from_above(degrees):
    scene = EdgeScene(degrees).flip("Ann", "7H").flip("Bob", "7C").slap("Ann", "Cy", gap=0.06).watch()
    assert scene.verdicts == [("Ann", "good"), ("Cy", "late")]
    assert scene.of(Scramble)[0].margin == pytest.approx(0.06, abs=0.03)


@pytest.mark.parametrize("degrees", [8, -12])
def test_a_nudged_lid_takes_the_zone_with_it_and_nothing_is_lost(play, degrees):
    scene = EdgeScene(cloth=WOOD, nudge=(2.3, math.radians(degrees)))
    table, before = scene.film.table(), complex(*scene.lying("2C").film.faces(0)[0][1:3])
    after = complex(*scene.film.faces(9)[0][1:3])
    scene.stage.cards.pop(), scene.stage.pile.pop()
    loop = play(a_sandwich(scene, wait=0.9), table)
    assert of(loop, "flip", "player", "card") == FLIPS
    assert of(loop, "pile_won", "player", "cards") == [("Bob", 3)]
    assert not of(loop, "unsure", "about")
    assert abs(middle(loop.sitting.table.zone) - middle(table.zone) - (after - before)) < abs(after - before) / 3
    assert [entry for entry in read_record(loop.game.folder).entries if hasattr(entry, "table")][-1] == loop.sitting


@pytest.mark.parametrize("waits_for_a_flip", [False, True])
def test_a_lid_that_was_opened_to_another_angle_finds_the_pile_by_the_first_card(play, waits_for_a_flip):
    yesterday = replace(EdgeScene(55, lift=0.2).film.table(), slant=55.0)
    scene = EdgeScene(55, lift=-0.1)
    scene.t += 1
    loop = play(a_sandwich(scene, wait=1.3), yesterday, waits_for_a_flip)
    assert of(loop, "flip", "player", "card") == FLIPS
    assert of(loop, "pile_won", "player", "cards") == [("Bob", 3)]
    assert abs(middle(loop.sitting.table.zone) - middle(scene.film.table().zone)) < 40


def test_a_joker_that_was_put_aside_does_not_draw_the_zone(play):
    scene = EdgeScene(55, distance=7)
    table = replace(scene.film.table(), slant=55.0)
    scene.lying("JOKER", at=-2.7 * scene.stage.sitters["Ann"].outward).stage.pile.clear()
    scene.t += 1.5
    loop = play(scene.flip("Ann", "7H"), table)
    assert (of(loop, "flip", "card"), loop.sitting.table.zone) == ([("7H",)], table.zone)


def test_the_zone_goes_to_where_the_table_has_come_to_play(play):
    scene = EdgeScene(55, distance=7)
    table, at = scene.film.table(), 1.2 * scene.stage.sitters["Bob"].outward
    for place, card in enumerate(["2H", "9C", "5S", "3D", "8H", "6C", "6S"]):
        scene.flip(("Ann", "Bob", "Cy")[place % 3], card, at=at + 0.1 * 1j**place, wait=0.4)
    pile = complex(*scene.film.faces(scene.t)[0][1:3])
    loop = play(scene.slap("Bob").collect("Bob").flip("Bob", "4D", at=at), table)
    assert (of(loop, "pile_won", "player", "cards"), of(loop, "flip", "card")[-1]) == ([("Bob", 7)], ("4D",))
    assert abs(middle(loop.sitting.table.zone) - pile) < abs(middle(table.zone) - pile) / 2
