"""Whatever is laid for `referee learn`, the deck is read no worse afterwards."""

import json
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from referee.decks.laying import LaidCardDetector
from referee.rules.cards import parse_card
from referee.sight.decks import deck_file, deck_names, load_deck, save_deck
from referee.sight.networks import Networks
from referee.sight.taught import Lesson
from referee.video.clips import ClipWriter
from referee.video.frame import Frame
from tests.acting import CAMERA, Scene, deck
from tests.app.card_room import odd_deck

COURTS = "10S JS QS KS AH 2H 10H JH QH KH AD"
networks = cache(Networks)


@cache
def picture_of(card, faces=deck):
    return Scene(faces=faces(), camera=replace(CAMERA, card_width=120)).lying(card).film.picture(0.1)


def lessons_of(card, filed_as):
    detector = LaidCardDetector(networks())
    laid = detector.see(Frame(picture_of(card), 0)) or detector.see(Frame(picture_of(card), 1))
    return [Lesson(parse_card(filed_as), crop) for crop in laid.crops]


@pytest.fixture
def learn(referee, tmp_path, monkeypatch):
    def learn(cards, *flags, faces=deck, typed=None):
        monkeypatch.setattr("referee.cli.learn.at_a_terminal", lambda: typed is not None)
        with ClipWriter(tmp_path / "lesson.mp4", fps=4, preset="ultrafast") as clip:
            for card in cards.split():
                for _ in range(4):
                    clip.add(picture_of(card, faces))
        return referee("learn", "ours", "--source", tmp_path / "lesson.mp4", *flags, input=typed)

    return learn


@pytest.fixture
def read(referee, tmp_path):
    def read(cards, faces=deck):
        photos = [tmp_path / f"{number}.png" for number, _ in enumerate(cards.split())]
        for photo, card in zip(photos, cards.split(), strict=True):
            cv2.imwrite(str(photo), picture_of(card, faces))
        result = referee("read", "--json", "--deck", "ours", *photos)
        read.said = result.stderr
        return " ".join(seen["card"] for line in result.stdout.splitlines() for seen in json.loads(line)["cards"])

    return read


def taught():
    return " ".join(dict.fromkeys(str(lesson.card) for lesson in load_deck("ours")))


@pytest.mark.parametrize(
    ("laid", "kept", "said"),
    [
        ("10S QS KS AH 2H", "10S 2H", "for the jack of spades looks like the queen of spades"),
        ("10S QS KS AH 2H 10H QH KH AD 2D", "10S 2H 10H 2D", "for the jack of hearts looks like the queen of hearts"),
        ("3H 4C 5H", "3H 5H", "for the 4 of hearts looks like the 4 of clubs"),
        ("10H JH QH KH AC 2C 3C", "10H JH QH KH", "for the 2 of diamonds looks like the 2 of clubs"),
    ],
    ids=["a jack is missing", "every jack is missing", "a club among the hearts", "clubs before diamonds"],
)
def test_with_nobody_to_ask_a_card_that_is_another_is_left_out(learn, read, laid, kept, said):
    result = learn(laid)
    assert (result.exit_code, taught()) == (0, kept)
    assert f"Left out: what was laid {said}." in result.stdout
    assert read(f"{laid} JS 4H") == f"{laid} JS 4H"


def test_a_lesson_of_nothing_but_other_cards_saves_no_deck(learn):
    result = learn("AH 2H")
    assert (result.exit_code, deck_names()) == (2, [])
    assert "the AS looked like the AH" in result.stderr


def test_a_terminal_is_asked_and_the_order_goes_on_from_its_answer(learn, read):
    result = learn("10S QS KS 3H 4C 4D 4H 5H", typed="QS\n4c\nneither\n")
    assert "That looks like the queen of spades, and not the jack of spades. Which is it?" in result.stdout
    assert taught() == "10S QS KS 3H 4H 5H 4C"
    assert read("JS QS KS 4H 4C") == "JS QS KS 4H 4C"


def test_a_question_that_is_broken_off_keeps_what_was_shown(learn):
    assert (learn("9S 10S QS KS", typed="").exit_code, taught()) == (0, "9S 10S")


def test_an_odd_letter_is_asked_about_once_also_in_a_later_lesson(learn, read):
    result = learn(f"AS {COURTS}", faces=odd_deck, typed="AS\nJS\nQS\nKS\n")
    assert (result.stdout.count("Which is it?"), taught()) == (4, f"AS {COURTS}")
    assert "Left out" not in learn("AS 2S", "--more", faces=odd_deck).stdout
    assert read("AC JC QC KC", odd_deck) == "AC JC QC KC"


def test_with_nobody_to_ask_odd_letters_that_recur_are_the_decks_own(learn, read):
    assert "Left out" not in learn(f"AS {COURTS}", faces=odd_deck).stdout
    assert read("AS JS QH KH", odd_deck) == "AS JS QH KH"


def test_letters_that_recur_because_the_deck_was_sorted_from_king_to_ace_are_not(learn, read):
    learn(" ".join(rank + suit for suit in "SHD" for rank in ("K", "Q", "J", "10", "2", "A")))
    assert read("AS JS QS KS AH JH QH KH") == "AS JS QS KS AH JH QH KH"


@pytest.mark.parametrize("right", ["2S 5H", "2S 5H JH QH KH"])
def test_a_deck_that_a_release_let_be_spoilt_opens_whole_and_is_read_without_its_slips(read, right):
    filed = {"QS": "JS", "KS": "QS", "AH": "KS", "4C": "4H"} | {card: card for card in right.split()}
    lessons = [lesson for card, filed_as in filed.items() for lesson in lessons_of(card, filed_as)]
    cards, crops = [str(each.card) for each in lessons], np.stack([each.crop for each in lessons])
    deck_file("ours").parent.mkdir(parents=True)
    np.savez(deck_file("ours"), version=1, name="ours", cards=cards, crops=crops)
    stored = deck_file("ours").read_bytes()
    assert read("JS QS KS AH 4C") == "JS QS KS AH 4C"
    assert "other cards were taught as JS QS KS 4H" in read.said
    assert deck_file("ours").read_bytes() == stored


def test_a_deck_that_reads_its_own_lesson_worse_than_no_teaching_is_not_used(read):
    wrong = [replace(lessons_of(card, filed)[0], confirmed=True) for card, filed in (("QS", "JS"), ("JS", "QS"))]
    save_deck("ours", [*wrong, *lessons_of("JS", "JS"), *lessons_of("QS", "QS")])
    assert read("JS QS") == "JS QS"
    assert "is read better without what was taught" in read.said
