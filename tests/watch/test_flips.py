from dataclasses import replace
from difflib import SequenceMatcher

import cv2
import numpy as np
import pytest

from datasets.art.face import HEIGHT, WIDTH, Face, card_sprite
from datasets.art.ink import plain
from datasets.art.lettering import stroked
from datasets.art.patterns import scribble
from datasets.art.unusual import LowVisionMaker
from datasets.rng import Rng
from datasets.simulator import fidgets
from datasets.simulator.camera import PassingShadow
from datasets.simulator.habits import Habits
from datasets.simulator.stage import BACK, Act
from referee.rules.plays import Flip, Pickup, Scramble
from referee.sight.card_classifier import CardClassifier
from referee.sight.index_classifier import IndexClassifier
from referee.sight.labels import Surface
from referee.sight.segmenter import Segmenter
from referee.sight.sighting import CARD_RANKS, Reading
from referee.watch import costs
from referee.watch.questions import Purpose
from tests.acting import CAMERA, Scene, deck, maker


def test_each_card_is_one_flip_charged_to_the_arm_that_laid_it():
    scene = Scene(("Ann", "Bob", "Cy")).flip("Ann", "7H").flip("Bob", "4C").flip("Ann", "9S").watch()
    assert [(str(flip.card), flip.player) for flip in scene.of(Flip)] == [("7H", "Ann"), ("4C", "Bob"), ("9S", "Ann")]
    assert scene.of(Flip)[-1].t == pytest.approx(scene.landed, abs=0.1)
    assert not scene.of(Scramble)


def test_a_jumbo_deck_is_read():
    assert Scene(faces=deck(jumbo=True)).flip("Ann", "10D").flip("Bob", "3S").watch().flips == ["10D", "3S"]


def test_a_card_beside_the_pile_and_one_exactly_on_it_are_flips():
    scene = Scene().flip("Ann", "7H", -0.6, 0).flip("Bob", "8H", -0.6, 0).flip("Ann", "5C", 1.1, 0).watch()
    assert scene.flips == ["7H", "8H", "5C"]


def test_cards_that_lie_there_at_the_start_are_no_flips():
    assert Scene().lying("KH").lying("5C", 0.4).flip("Ann", "2D", -0.4).watch().flips == ["2D"]


def test_a_back_is_no_flip():
    assert Scene().flip("Ann", "7H").flip("Bob", BACK, turned=-1).watch(1).flips == ["7H"]


def test_a_hand_that_covers_and_slides_the_pile_makes_no_flip():
    scene = Scene().flip("Ann", "7H").flip("Bob", "4S").slap("Ann").slide(0.5 + 0.2j).lift("Ann").watch(1)
    assert scene.flips == ["7H", "4S"]


def test_a_knocked_camera_and_a_lamp_going_off_make_no_flip():
    scene = Scene().flip("Ann", "7H").flip("Bob", "4C").watch()
    scene.watch(1, lambda picture, t: np.roll(picture, (14, 25), (0, 1)))
    scene.flip("Ann", "9D").watch(1, lambda picture, t: np.roll(picture, (14, 25), (0, 1)) // 3)
    assert scene.flips in (["7H", "4C", "9D"], ["7H", "4?", "9D"])  # a club may be left open


@pytest.mark.parametrize("velocity", [3, 12j, -6 - 6j])
def test_a_hard_shadow_that_sweeps_over_a_card_and_turns_it_orange_makes_no_flip(velocity):
    shadows = tuple(PassingShadow(start, 0.5, velocity, 5, 0.05, (0.25, 0.55, 0.9)) for start in (3.2, 6))
    scene = Scene(camera=replace(CAMERA, shadows=shadows)).flip("Ann", "7H").flip("Bob", "4C").watch(5.5)
    assert (scene.flips, scene.verdicts) == (["7H", "4C"], [])


def test_a_hard_shadow_makes_no_flip_of_a_card_that_lies_there_before_play():
    shadows = tuple(PassingShadow(start, 1, 4 + 3j, 5, 0.05, (0.25, 0.55, 0.9)) for start in (2, 5.5))
    assert Scene(camera=replace(CAMERA, shadows=shadows, fps=15)).lying("5C").watch(8).flips == []


@pytest.mark.parametrize("huge_indices", [False, True])
def test_cards_that_are_laid_side_by_side_in_a_wide_zone_are_each_a_flip(huge_indices):
    low_vision = LowVisionMaker(Rng("2"), ())
    low_vision.lettering = stroked(Rng("tests"))
    camera = replace(CAMERA, width=720, height=560, card_width=70, zone=7.8, fps=15)
    scene = Scene(faces=low_vision.deck() if huge_indices else deck(), camera=camera, habits=Habits(rest=6.5))
    ranks = ["7", "4", "9", "2", "5", "8", "3", "6", "10", "2", "9", "4", "7", "3", "8", "5"]
    for turn, (rank, suit) in enumerate(zip(ranks, "HCDSHCDSHCSDCHSD", strict=True)):
        at = complex(1.15 * (turn % 6 - 2.5), 1.55 * (turn // 6 - 1))
        scene.flip(("Ann", "Bob")[turn % 2], rank + suit, at, 0, wait=0.5)
    read = [flip.card.rank for flip in scene.watch().of(Flip)]
    right = sum(block.size for block in SequenceMatcher(None, read, ranks).get_matching_blocks())
    assert len(read) <= 16
    assert right >= 16 - huge_indices  # one such card is at the edge of what is read, and processors round differently


def test_a_card_that_the_segmenter_misses_beside_the_pile_is_a_flip(monkeypatch):
    scene, segment = Scene().flip("Ann", "7H", -0.9, 0).watch(), Segmenter.segment

    def without_faces(*arguments):
        seen = segment(*arguments)
        return replace(seen, surfaces=np.where(seen.surfaces == Surface.FACE, Surface.TABLE, seen.surfaces))

    monkeypatch.setattr(Segmenter, "segment", without_faces)
    assert scene.flip("Bob", "5D", 1.1, 0).watch().flips == ["7H", "5D"]


def test_a_neat_pile_with_the_fingers_on_each_card_is_followed():
    scene, cards = Scene(), ["7D", "6D", "6H", "KS", "QS", "2C"]
    for turn, card in enumerate(cards):
        scene.flip(("Ann", "Bob")[turn % 2], card, 0.03 * 1j**turn, 0.02 * turn, grip=1, linger=0.25)
    assert scene.watch().flips == cards
    assert all(0.5 < flip.sure <= 1 for flip in scene.of(Flip))
    assert not scene.of(Scramble)


def test_a_deck_with_the_suit_beside_the_rank_is_read():
    scene = Scene(faces=maker(jumbo=True, beside=True).deck())
    assert scene.flip("Ann", "8D").flip("Bob", "3S").flip("Ann", "QH").watch().flips == ["8D", "3S", "QH"]


def test_a_deck_whose_indices_cannot_be_read_is_never_taken_for_a_mirror():
    scene = Scene(faces=maker(jumbo=True, beside=True).deck())
    for turn, card in enumerate(["5S", "6D", "2S", "JC", "4H", "KD", "9C", "7H"]):
        assert not scene.flip(("Ann", "Bob")[turn % 2], card).watch(0).pipeline.perception.mirrored


def test_a_picture_with_no_rank_is_a_joker():
    picture = plain(WIDTH, HEIGHT, (240, 240, 240))
    scribble(picture[50:-50, 40:-40], Rng(1), [(30, 30, 200), (150, 70, 20), (20, 20, 20)], 50, 14)
    scene = Scene(faces=deck() | {"JOKER": Face(card_sprite(picture))}, jokers=1)
    assert scene.flip("Ann", "7H").flip("Bob", "JOKER").watch().flips == ["7H", "JOKER"]


def test_cards_that_cannot_be_read_are_flips_all_the_same_and_teaching_is_offered_once(monkeypatch):
    read, vague = CardClassifier.read, Reading(np.full(14, 1 / 14), np.full(4, 1 / 4))
    monkeypatch.setattr(
        CardClassifier, "read", lambda *arguments: replace(read(*arguments), whole=vague, reading=vague)
    )
    monkeypatch.setattr(IndexClassifier, "read", lambda *arguments: [])
    scene = Scene()
    for turn, card in enumerate(["7H", "KS", "4C", "9D", "2S", "JH", "5C"]):
        scene.flip(("Ann", "Bob")[turn % 2], card, wait=0.9)
    assert scene.watch().flips == ["?"] * 7
    assert [event.ask for event in scene.history.events() if event.type == "unsure"] == ["teach"]


def test_a_head_or_a_bowl_over_the_pile_is_no_pickup():
    scene = Scene().flip("Ann", "7H").flip("Bob", "4C").fidget(fidgets.hide, "Ann").fidget(fidgets.hide, "Bob")
    assert scene.watch().flip("Ann", "9D").watch().flips == ["7H", "4C", "9D"]
    assert len(scene.history.state.pile.cards) == 3


def test_a_won_pile_that_is_lifted_face_up_is_one_pickup_and_no_flip():
    scene = Scene(habits=Habits(lifts=1)).flip("Ann", "JH").flip("Bob", "4C").collect("Ann").watch()
    assert (scene.flips, len(scene.of(Pickup)), scene.verdicts) == (["JH", "4C"], 1, [])


def test_a_swinging_camera_at_fifteen_blurred_frames_a_second_makes_no_flip():
    scene = Scene(camera=replace(CAMERA, fps=15, exposure=1 / 25, shake=0.2)).flip("Ann", "7H").flip("Bob", "4C")
    scene.stage.acts.append(Act("Ann", Purpose.SLAP, scene.t, scene.stage.sitters["Ann"].hand))
    assert (scene.watch(1.5).flips, scene.verdicts) == (["7H", "4C"], [])


def test_a_pile_that_is_taken_away_ends_and_its_cards_can_come_again():
    scene = Scene().flip("Ann", "JH").flip("Bob", "4D").collect("Ann").watch(1.2).flip("Ann", "4D").watch()
    assert [pickup.player for pickup in scene.of(Pickup)] == ["Ann"]
    assert scene.flips == ["JH", "4D", "4D"]
    assert scene.history.state.counts == {"Ann": 26, "Bob": 25}
    assert not scene.verdicts


def test_after_a_blind_spell_the_pile_goes_on_from_what_lies_there():
    scene = Scene().flip("Ann", "7H", 0.9).watch()
    scene.pipeline.restart()
    scene.watch().flip("Bob", "4C", 0.5).watch()
    assert scene.flips == ["7H", "4C"]
    assert not scene.of(Pickup)


def test_a_mirrored_camera_is_found_out():
    scene = Scene(camera=replace(CAMERA, card_width=110)).flip("Ann", "4H").flip("Bob", "7C").flip("Ann", "5D")
    scene.watch(seen_as=lambda picture, t: cv2.flip(picture, 1))
    assert scene.pipeline.perception.mirrored
    assert scene.flips == ["4H", "7C", "5D"]


def test_the_first_card_of_a_new_pile_is_timed_by_its_own_landing():
    scene = Scene().flip("Ann", "7H").flip("Bob", "7S").slap("Ann")
    scene.t = scene.stage.take("Ann", scene.t)
    scene.flip("Ann", "KC").watch()
    assert scene.of(Flip)[-1].t == pytest.approx(scene.landed, abs=0.15)


def test_a_face_under_the_fingers_that_no_index_bears_out_is_not_called_however_sure_it_is(monkeypatch):
    monkeypatch.setattr(costs, "RANK", 0)
    scene = Scene().flip("Ann", "7H").watch(0)
    look, three = scene.pipeline.perception.look, np.eye(len(CARD_RANKS))[CARD_RANKS.index("3")]

    def mixed_for_a_moment(picture, t):
        sighting = look(picture, t)
        if not scene.landed - 0.15 < t < scene.landed + 0.15:
            return sighting
        readings = [(face, Reading(three * 0.999 + 1e-4, face.reading.suits)) for face in sighting.faces]
        mixed = (replace(face, hidden=0.3, by_index=None, whole=said, reading=said) for face, said in readings)
        return replace(sighting, faces=tuple(mixed))

    scene.pipeline.perception.look = mixed_for_a_moment
    scene.flip("Bob", "2D", at=0.2, angle=0, linger=0.3).watch()
    assert [flip.card.rank for flip in scene.of(Flip)] == ["7", "2"]
