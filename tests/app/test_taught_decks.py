"""Teaching, choosing, renaming and deleting decks in a session."""

from dataclasses import replace

import numpy as np
import pytest

from referee.app import Options, Session
from referee.errors import UnusableInput
from referee.files.folders import table_file
from referee.rules.cards import DECK
from referee.rules.plays import Flip, Landing, Scramble
from referee.sight.decks import deck_file, deck_names, load_deck, save_deck
from referee.sight.taught import Lesson
from referee.table import load_table, save_table
from tests.app.card_room import CardRoom

QUIET = Options(mute=True)
LESSONS = [Lesson(card, np.full((48, 40, 3), 200, np.uint8)) for card in DECK]


@pytest.fixture
def room():
    return CardRoom()


def start_teaching(room, name=None):
    room.session.viewers.arrive()
    room.do(lambda: room.session.teach(name, new=bool(name)))
    room.do(lambda: room.session.being_taught().begin())


def test_each_card_is_spoken_and_is_on_the_disk_at_once_so_that_another_run_goes_on(room):
    with room.running(Session.before_the_deal(QUIET, room)) as session:
        session.viewers.arrive()
        room.lay("QH")  # it lies there from before
        start_teaching(room, "Ours")
        room.lay("AS 2S")
        assert room.snapshot.prompted.call.text == "Three of spades"
        assert ({str(each.card) for each in load_deck("ours")}, load_table(table_file()).deck) == ({"AS", "2S"}, "Ours")
        with pytest.raises(UnusableInput, match="is being taught"):
            room.do(session.deal)
    room = CardRoom()
    with room.running(Session.before_the_deal(QUIET, room)) as session:
        room.do(lambda: session.decks().choose("ours"))
        start_teaching(room)
        room.lay("3S")
        assert (room.snapshot.teaching.name, room.known) == ("Ours", ["AS", "2S", "3S"])


def test_cards_that_are_taught_before_the_first_flip_begin_no_game(room):
    with room.running(Session.playing(QUIET, room)) as session:
        room.until(lambda: room.snapshot.game and room.snapshot.frame)
        start_teaching(room)
        room.film(lambda scene: scene.flip("Ann", "2S", wait=1.2).flip("Bob", "3S", wait=1.2))
        assert room.known == ["2S", "3S"]
        with pytest.raises(UnusableInput, match="is being taught"):
            room.pause(False)
        room.do(session.stop_teaching)
        room.show([room.picture] * 20)
        room.pause(False)
        room.show([room.picture] * 20)
        assert (room.flips, room.snapshot.deck) == ([], "Our deck")


def test_a_game_that_is_cut_off_in_teaching_resumes_with_that_deck_and_fines_nobody_on_its_cards(room):
    with room.running(Session.playing(QUIET, room)):
        room.pause(False)
        room.film(lambda scene: scene.flip("Ann", "7H", wait=1.2).flip("Bob", "9C", wait=1.2))
        start_teaching(room)
        room.lay("AS 2S")
    with room.running(Session.playing(replace(QUIET, resume=True), room)):
        assert room.game.disturbed and room.game.view.paused
        room.pause(False)
        room.show([room.picture] * 20)
        assert not room.game.disturbed
        assert (room.flips, room.snapshot.deck, room.state.estimates) == (["7H", "9C"], "Our deck", True)
        room.report(Scramble((Landing("Bob", room.game.view.clock),), sure=1.0))
        slap, unsure = room.game.plays[-1].events
        assert (slap.verdict, unsure.type) == ("ignored", "unsure")


def test_a_full_disk_is_said_and_the_cards_are_saved_once_there_is_room(room):
    with room.running(Session.before_the_deal(QUIET, room)) as session:
        start_teaching(room, "ours")
        deck_file("ours").mkdir(parents=True)
        room.lay("2S")
        assert "can't write" in room.snapshot.remarks[-1][1]
        deck_file("ours").rmdir()
        room.do(session.stop_teaching)
        assert (room.snapshot.deck, room.snapshot.decks[0].known) == ("ours", 1)


@pytest.mark.parametrize("new_name", ["Nordic", None])
def test_a_game_is_resumed_after_its_deck_was_renamed_or_deleted(room, new_name):
    save_deck("swedish", LESSONS[:1])
    save_table(replace(load_table(table_file()), deck="swedish"), table_file())
    with room.running(Session.playing(QUIET, room)):
        room.pause(False)
        room.report(Flip(DECK[1], None, 1))
    decks = Session.before_the_deal(QUIET, room).decks()
    decks.rename("swedish", new_name) if new_name else decks.delete("swedish")
    with room.running(Session.playing(replace(QUIET, resume=True), room)):
        assert (room.flips, room.snapshot.deck) == (["2S"], new_name)


def test_a_choice_on_the_page_outranks_the_flag(room):
    save_deck("one", LESSONS[:1])
    with room.running(Session.before_the_deal(replace(QUIET, deck="ONE"), room)) as session:
        assert room.snapshot.deck == "one"
        room.do(lambda: session.decks().choose(None))
        room.do(session.deal)
        assert (room.flips, room.snapshot.deck) == ([], None)


@pytest.mark.parametrize("name", ["../up", "NUL", "a/b\\c:*?", "祖母の古いトランプ" * 4, "سطح 🂡", "dot.", "ONE"])
def test_any_name_is_kept_as_it_was_typed(room, name):
    save_deck("one", LESSONS)
    decks = Session.before_the_deal(QUIET, room).decks()
    decks.choose("one")
    decks.rename("one", f" {name} ")
    assert [(deck.name, deck.known) for deck in decks.decks] == [(name, 52)]
    assert Session.before_the_deal(QUIET, room).snapshot.deck == name
    assert len(deck_file(name).name) < 140


@pytest.mark.parametrize(
    ("name", "why"), [("TWO", "already"), (" ", "is empty"), ("n" * 41, "longer than 40"), ("a\0", "character")]
)
def test_a_name_that_is_taken_or_unfit_is_refused_and_no_deck_is_lost(room, name, why):
    save_deck("one", LESSONS[:1]), save_deck("two", LESSONS[:2])
    session = Session.before_the_deal(QUIET, room)
    with pytest.raises(UnusableInput, match=why):
        session.decks().rename("one", name)
    with pytest.raises(UnusableInput, match=why):
        session.teach(name, new=True)
    assert [(deck.name, deck.known) for deck in session.decks().decks] == [("one", 1), ("two", 2)]


def test_a_damaged_deck_is_listed_and_refused_and_can_be_deleted(room):
    save_deck("ö" * 30, LESSONS).write_bytes(b"what?")
    decks = Session.before_the_deal(QUIET, room).decks()
    (deck,) = decks.decks
    with pytest.raises(UnusableInput, match="can't be read as a deck"):
        decks.choose(deck.name)
    decks.delete(deck.name)
    assert deck_names() == []
