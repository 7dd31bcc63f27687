"""A camera that is turned round by hand between two players who face each other."""

from dataclasses import replace

import cv2
import pytest

from datasets.art.hands import SKIN_TONES
from datasets.art.stock import Stock
from datasets.rng import Rng
from datasets.simulator.film import Film
from referee.app import Options, open_game
from referee.game.record.reading import read_record
from referee.video.frame import Frame
from tests.acting import CAMERA, FELT, Scene, deck
from tests.app.stand_ins import ScriptedCamera

SQUARE = replace(CAMERA, width=560, height=560, fps=15)
CARDS = ["8C", "3D", "9H", "2S", "5D", "10C", "4H", "7S", "2D", "9C", "6H", "3S"]


def facing(*people):
    """Each is a seed for their sleeves, and a skin."""
    scene = Scene(camera=SQUARE)
    scene.stage.sitters["Bob"].outward = -scene.stage.sitters["Ann"].outward
    scene.stage.sitters["Bob"].stack = -scene.stage.sitters["Ann"].stack
    looks = [Stock().person(Rng(seed), SKIN_TONES[skin][0]) for seed, skin in people]
    scene.film = Film(Rng("film"), scene.stage, SQUARE, FELT, deck(), looks)
    return scene


def unlike():
    return facing(("Ann", "light"), ("Bob", "brown"))


def twins():
    return facing(("Ann", "medium"), ("Ann", "medium"))


def flips(scene, players, first=0):
    for player, card in zip(players.split(), CARDS[first:], strict=False):
        scene.flip(player, card, wait=0.5)
    scene.t += 0.5
    return scene.t


def turned(picture, degrees):
    matrix = cv2.getRotationMatrix2D((285, 272), degrees, 1)
    return cv2.warpAffine(picture, matrix, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


@pytest.fixture
def play(tmp_path):
    def played(scene, seen_as):
        """It returns who is said to have flipped each card, and the loop."""
        frames = (Frame(seen_as(scene.film.picture(t), t), t) for t in SQUARE.times(scene.t))
        options = Options(table=scene.film.table(), game_dir=tmp_path / "game", mute=True)
        with open_game(options, source=ScriptedCamera(*frames)) as loop:
            events = []
            loop.announcer.listen(events.append)
            loop.run()
        return " ".join(event["player"] for event in events if event["type"] == "flip"), loop

    return played


@pytest.mark.parametrize("players", [unlike, twins])
def test_the_players_keep_their_names(play, players):
    scene = players()
    start = flips(scene, "Ann Bob Ann Bob")
    scene.t += 2.5
    flips(scene, "Ann Bob Ann Bob", first=4)
    flippers, loop = play(scene, lambda picture, t: turned(picture, 172 * min(1, max(0, t - start) / 1.5)))
    assert flippers == "Ann Bob Ann Bob Ann Bob Ann Bob"
    before, after = scene.film.table().places, read_record(loop.game.folder).sitting.table.places
    assert complex(*after["Ann"]) == pytest.approx(1 + 1j - complex(*before["Ann"]), abs=0.05)


def test_a_table_that_looks_the_same_both_ways_is_found_out_by_the_players_looks(play, monkeypatch):
    monkeypatch.setattr("referee.watch.half_turn._looks_turned", lambda *_: False)
    scene = unlike()
    start = flips(scene, "Ann Bob Ann Bob")
    scene.t += 2
    flips(scene, "Ann Bob Ann Bob Ann Bob", first=4)
    flippers, loop = play(scene, lambda picture, t: turned(picture, 180 * min(1, max(0, t - start) / 1.5)))
    kept = [event.player for each in loop.game.plays() for event in each.events if event.type == "flip"]
    assert (flippers.split()[-2:], kept[-3:]) == (["Ann", "Bob"], ["Bob", "Ann", "Bob"])


def test_twins_are_not_swapped_by_a_knock_and_a_flip_out_of_turn(play):
    scene = twins()
    start = flips(scene, "Ann Bob Ann Bob")
    scene.t += 1.5
    flips(scene, "Bob Ann Bob Ann", first=4)
    flippers, loop = play(scene, lambda picture, t: turned(picture, 12 * (t > start)))
    assert (flippers.endswith("Bob Ann"), loop.sitting.table.seats) == (True, scene.film.table().seats)
