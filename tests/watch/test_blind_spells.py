"""What the pipeline makes of a time in which it could not see."""

from dataclasses import replace

import cv2
import pytest

from datasets.simulator.stage import AWAY
from referee.rules.cards import parse_card
from referee.rules.plays import Doubt, DoubtReason, Flip, Pickup, Scramble
from referee.watch import costs
from referee.watch.visibility import Hindrance
from tests.acting import CAMERA, Scene

SLOW = replace(CAMERA, fps=15)


def two_cards(camera=SLOW):
    return Scene(camera=camera).flip("Ann", "7H").flip("Bob", "4C").watch(0)


def unseen(scene, seconds=0.0):
    """Skips the frames up to so long after the last thing acted, as a pause or a dropout does."""
    scene.t += seconds
    scene.frame = round(scene.t * scene.film.camera.fps)
    return scene


def hindrances(scene, seconds, spoil=lambda picture: picture):
    """What stood in the way, each once in a row."""
    seen = []

    def seen_as(picture, t):
        if not seen or seen[-1] != scene.pipeline.hindrance:
            seen.append(scene.pipeline.hindrance)
        return spoil(picture)

    scene.watch(seconds, seen_as)
    return seen


def fined(scene):
    return [player for player, verdict in scene.verdicts if verdict == "bad"]


def slap_in_vain(scene, player="Bob"):
    scene.landed = scene.t
    return scene.slap(player).lift(player).watch(1)


def test_a_pause_in_which_nothing_changed_costs_nothing():
    scene = unseen(two_cards(), 60).watch().flip("Ann", "9D").slap("Bob").lift("Bob").watch(1)
    assert (scene.flips, scene.history.state.estimates) == (["7H", "4C", "9D"], False)
    assert [hand.doubts for scramble in scene.of(Scramble) for hand in scramble.hands] == [()]


@pytest.mark.parametrize("restart", [False, True])
def test_a_card_that_landed_unseen_counts_and_can_be_slapped(restart):
    scene = unseen(two_cards().flip("Ann", "4D"), 20)
    if restart:
        scene.pipeline.restart()
    slap_in_vain(scene.watch())
    assert (scene.flips, scene.verdicts) == (["7H", "4C", "4D"], [("Bob", "good")])
    assert scene.history.state.estimates


@pytest.mark.parametrize("seconds", [0, 20])
def test_a_slap_on_a_double_that_landed_unseen_is_not_fined(seconds):
    scene = unseen(two_cards().flip("Ann", "9D", wait=0.2).flip("Bob", "9S"), seconds).watch()
    assert slap_in_vain(scene).flips == ["7H", "4C", "9S"]
    assert scene.verdicts == [("Bob", "ignored")]
    assert scene.of(Scramble)[0].hands[0].doubts == (DoubtReason.BLIND_SPELL,)


def test_a_bad_slap_that_was_seen_whole_is_fined_although_the_picture_goes_before_the_hand_lifts(monkeypatch):
    monkeypatch.setattr(costs, "CLEAR_AT_ONCE", 1)
    monkeypatch.setattr(costs, "CLEAR_CARDS", 1)
    scene = two_cards(CAMERA).flip("Ann", "9D").slap("Bob").watch(0)
    assert scene.verdicts == []
    assert fined(unseen(scene.lift("Bob"), 0.6).watch(1)) == ["Bob"]


def test_fines_come_back_once_enough_cards_lie_on_those_that_were_missed():
    scene = unseen(two_cards().flip("Ann", "9D", wait=0.3)).watch()
    scene.flip("Bob", "2S").flip("Ann", "5H").flip("Bob", "8C").slap("Ann").lift("Ann").watch(1)
    assert (len(scene.flips), len(scene.of(Doubt)), fined(scene)) == (6, 1, ["Ann"])
    assert scene.of(Doubt)[0].before_flip


def test_a_card_that_the_table_added_during_the_pause_is_not_counted_twice():
    scene = unseen(two_cards().flip("Ann", "9D"), 20)
    scene.history.play(Flip(parse_card("9D"), "Ann"))
    assert (scene.watch(1.5).flips, scene.history.state.estimates) == (["7H", "4C", "9D"], False)


def test_a_pile_that_was_taken_unseen_ends():
    scene = unseen(two_cards().collect("Ann"), 20).watch(1.5)
    assert (len(scene.of(Pickup)), scene.history.state.pile.cards, scene.pipeline.hindrance) == (1, (), None)


def test_a_won_pile_that_still_lies_there_after_a_pause_is_no_flip():
    scene = Scene(camera=SLOW).flip("Ann", "7H").flip("Bob", "7S").slap("Ann").lift("Ann").watch()
    assert (unseen(scene, 20).watch(1.5).flips, scene.of(Doubt)) == (["7H", "7S"], [])


def test_a_bowl_that_stays_on_the_pile_is_no_pickup():
    scene = two_cards()
    bowl, t = scene.stage.bowl, scene.t
    bowl.go(t, t + 1e-3, at=AWAY)
    bowl.go(t + 0.01, t + 0.5, at=scene.stage.middle)
    bowl.go(t + 12, t + 12.5, at=AWAY * 2)
    assert hindrances(scene, 14) == [None, Hindrance.HIDDEN, None]
    assert (scene.of(Pickup), scene.history.state.estimates) == ([], False)
    assert scene.flip("Ann", "9D").watch().flips == ["7H", "4C", "9D"]


def test_a_bowl_that_is_cleared_away_before_play_is_no_hindrance():
    scene = Scene(camera=SLOW)
    scene.stage.bowl.go(0, 1e-3, at=0j)
    scene.stage.bowl.go(3, 3.5, at=AWAY * 2)
    assert hindrances(scene, 14) == [None]
    assert (scene.flip("Ann", "9D").watch().flips, scene.history.state.estimates) == (["9D"], False)


@pytest.mark.parametrize(
    ("hindrance", "spoil"),
    [
        (Hindrance.BRIGHT, lambda picture: cv2.convertScaleAbs(picture, alpha=2.2)),
        (Hindrance.BLURRED, lambda picture: cv2.GaussianBlur(picture, (0, 0), 6)),
    ],
)
def test_nobody_is_fined_while_the_picture_is_spoilt(hindrance, spoil):
    scene = two_cards().flip("Ann", "9D", wait=1).slap("Bob", after=1).lift("Bob")
    assert hindrances(scene, 1, spoil) == [None, hindrance]
    assert (fined(scene), scene.of(Pickup), scene.history.state.estimates) == ([], [], True)
    assert hindrances(scene, 1.5) == [hindrance, None]


@pytest.mark.parametrize(
    "changes",
    [{"fps": 10, "exposure": 1 / 15}, {"blur": 1.5, "brightness": 0.35}, {"lamp_off": 2.0}, {"knock": (2.0, 0.4)}],
    ids=["slow", "soft and dim", "lamp off", "knocked"],
)
def test_a_poor_camera_and_hands_on_the_pile_are_no_hindrance(changes):
    scene = Scene(camera=replace(SLOW, **changes)).flip("Ann", "7H").flip("Bob", "7S").slap("Ann", "Bob")
    scene.t += 1
    scene.lift("Bob").collect("Ann")
    assert (hindrances(scene, 1), scene.of(Doubt)) == ([None], [])
