"""Slow beginners and a player who practises, acted out and refereed through the shipped models."""

import re
from dataclasses import replace

import pytest

from referee.app import Options, open_game
from referee.video.frame import Frame
from tests.acting import CAMERA, Scene
from tests.app.stand_ins import ScriptedCamera

FPS = 15
SLOWNESS = 1.5  # seconds from the end of an instruction to the move


class Filming(ScriptedCamera):
    def __init__(self, scene, seconds):
        super().__init__(*(frame / FPS for frame in range(round(seconds * FPS))), fps=FPS)
        self._film = scene.film

    def read(self, timeout=0):
        t = super().read(timeout).t
        return Frame(self._film.picture(t), t)


def watched(scene, seconds, **flags):
    return open_game(Options(table=scene.film.table(), mute=True, fast=True, **flags), source=Filming(scene, seconds))


def test_beginners_who_move_only_when_told_play_a_challenge_and_a_slap():
    scene, cards, events = Scene(camera=replace(CAMERA, fps=FPS)), iter(["JH", "4C", "7D", "7S", "2C"]), []

    def obey(event):
        events.append(event)
        text, said = event.get("text") or "", loop.announcer.prompter.last
        if "slap the pile" in text:
            scene.slap("Bob", after=event["t"] + 4.5 - scene.landed).lift("Bob")
        elif told := re.search(r"(\w+), (take|turn|flip|you have)", text):
            scene.t = said.ends + SLOWNESS
            scene.collect(told[1]) if told[2] == "take" else scene.flip(told[1], next(cards))

    with watched(scene, 56, coach=True) as loop:
        loop.announcer.listen(obey)
        loop.run()
    turn_over = "turn your top card over onto the middle of the table."
    assert [event["text"] for event in events if event["type"] == "say"] == [
        f"Ann, {turn_over}",
        "A jack starts a challenge. Bob, you have one chance. Flip a card and hope for a picture card or an ace.",
        "Ann wins the pile. The chances are used up.",
        "Ann, take the pile and put it face down under your cards.",
        f"Ann, {turn_over}",
        f"Bob, {turn_over}",
        "Double! Quick, slap the pile! The first hand wins it.",
        "Bob was first. Two sevens in a row make a double.",
        "Bob, take the pile and put it face down under your cards.",
        f"Bob, {turn_over}",
    ]
    assert not [event for event in events if "cut" in event or event["type"] in ("unsure", "correction")]
    assert loop.game.view().state.counts == {"Ann": 26, "Bob": 26}


def test_one_player_hears_their_reaction_and_their_miss():
    scene = Scene(camera=replace(CAMERA, fps=FPS))
    scene.flip("Ann", "4H").flip("Ann", "4C").flip("Ann", "9D").flip("Ann", "9S").slap("Ann", after=0.6).lift("Ann")
    with watched(scene, scene.t + 0.5, practice=True) as loop:
        loop.run()
    assert (loop.practice.missed, loop.practice.bad_slaps) == (("double",), 0)
    assert loop.practice.best == pytest.approx(0.6, abs=0.1)
