"""Cards that are laid for teaching, from above and from the table's edge."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from referee.decks.deck_teaching import DeckTeaching, Refusal
from referee.rules.cards import DECK, JOKER, parse_card
from referee.sight.decks import load_deck
from referee.sight.networks import Networks
from referee.video.frame import Frame
from referee.watch.loading import Models
from referee.watch.pipeline import Pipeline
from tests import edge_acting
from tests.acting import Scene
from tests.app.card_room import odd_deck
from tests.edge_acting import EdgeScene

networks = cache(Networks)


class Teacher:
    def __init__(self, scene, seen_as=lambda picture, t: picture, jokers=0, mirrored=False):
        self.scene, self._seen_as, self._t = scene, seen_as, 0.0
        self.deck = DeckTeaching("odd", networks(), mirrored, jokers)
        self.deck.begin(skip_what_lies_there=False)

    def lays(self, cards, **how):
        """Gives what they were taken for."""
        taken = []
        for card in cards.split():
            self.scene.flip("Ann", card, wait=1.2, **how)
            self.deck.see(Frame(self._seen_as(self.scene.film.picture(self.scene.landed), self._t), self._t))
            taken.append(str(self.waits(self.scene.t) or self.deck.answer(parse_card(card)) or "-"))
        return " ".join(taken)

    def waits(self, t):
        picture, times = self.scene.film.picture(t), self._t + np.arange(1, 6) * 0.2
        self._t = times[-1]
        return " ".join(str(card) for at in times if (card := self.deck.see(Frame(self._seen_as(picture, at), at))))


@pytest.fixture
def filmed(monkeypatch):
    monkeypatch.setattr(edge_acting, "deck", odd_deck)
    monkeypatch.setattr(edge_acting, "CAMERA", replace(edge_acting.CAMERA, width=1280, height=720, fps=10))
    return lambda degrees: EdgeScene(degrees) if degrees else Scene(faces=odd_deck())


@pytest.mark.parametrize(("taught_at", "played_at"), [(65, 0), (0, 62)])
def test_a_deck_that_was_taught_from_one_angle_is_read_from_another(filmed, taught_at, played_at):
    teacher = Teacher(filmed(taught_at))
    assert teacher.lays("AS 2S 10S JS QS KS") == "AS 2S 10S JS QS KS"
    scene = filmed(played_at)
    scene.pipeline = Pipeline(scene.film.table(), Models(deck="odd"))
    assert scene.flip("Ann", "KS").flip("Bob", "AS").flip("Ann", "JS").watch().flips == ["KS", "AS", "JS"]


@pytest.mark.parametrize("taught", ["AS", "AS JS QS KS"])
def test_a_half_taught_deck_gives_no_other_card_a_taught_ones_name(taught):
    teacher = Teacher(Scene())
    for card in taught.split():
        teacher.deck.ask_for(list(map(str, DECK)).index(card))
        assert teacher.lays(card) == card
    scene = Scene()
    scene.pipeline = Pipeline(scene.film.table(), Models(deck="odd"))
    assert scene.flip("Ann", "AC").flip("Bob", "KH").flip("Ann", "QS").watch().flips == ["AC", "KH", "QS"]


def test_two_jokers_are_asked_for_once_each_also_in_two_sittings():
    teacher = Teacher(Scene(), jokers=2)
    teacher.deck.ask_for(len(DECK))
    assert teacher.lays("JOKER") == "JOKER"
    later = DeckTeaching("odd", networks(), False, 2, known=load_deck("odd"))
    assert later.teaching.missing == [*DECK, JOKER]
    assert teacher.lays("JOKER") == "JOKER"


def test_people_may_move_behind_the_table(filmed):
    def with_somebody_walking(picture, t):
        picture, left = picture.copy(), round(t * 150) % 1000
        picture[:90, left : left + 200] = 20
        return picture

    assert Teacher(filmed(60), with_somebody_walking).lays("AS 2S 3S") == "AS 2S 3S"


def test_cards_may_be_stacked_exactly():
    teacher, names = Teacher(Scene()), [f"{rank}H" for rank in range(2, 11)]
    assert teacher.lays(" ".join(names), at=0j, angle=0.3).split() == names


def test_a_mirrored_picture_teaches_upright_indices(filmed):
    teacher = Teacher(filmed(0), lambda picture, t: picture[:, ::-1].copy(), mirrored=True)
    assert teacher.lays("AS 4S 7S") == "AS 4S 7S"


def test_a_card_that_is_nudged_or_uncovered_is_not_the_next_one(filmed):
    teacher = Teacher(scene := filmed(0))
    teacher.deck.ask_for(10)
    assert teacher.lays("JS QS") == "JS QS"
    scene.stage.pile.pop().until = scene.t
    assert teacher.waits(scene.t) == ""
    assert teacher.lays("KS") == "KS"
    scene.t += 1
    assert (teacher.waits(scene.slide(0.3).t + 0.1), teacher.deck.snapshot().refusal) == ("", Refusal.SHOWN_ALREADY)


def test_after_a_card_is_redone_or_kept_the_order_goes_on_where_it_was(filmed):
    teacher = Teacher(filmed(0))
    assert teacher.lays("AS 2S 5S") == "AS 2S 5S"
    first = teacher.deck.teaching.known[0][0]
    teacher.deck.ask_for(0)
    teacher.deck.skip(0)
    assert (teacher.deck.teaching.known[0][0] is first, str(teacher.deck.teaching.missing[0])) == (True, "6S")
    teacher.deck.ask_for(0)
    assert teacher.lays("AS") == "AS"
    assert (teacher.deck.teaching.known[0][0] is first, str(teacher.deck.teaching.missing[0])) == (False, "6S")
