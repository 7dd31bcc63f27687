from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

from datasets.art.stock import Stock
from datasets.simulator.lesson import CAMERA, film_lesson
from referee.cli import main
from referee.errors import UnusableInput
from referee.rules.cards import parse_card
from referee.sight.decks import deck_file, deck_names, load_deck, save_deck
from referee.sight.taught import Lesson
from referee.watch.loading import Models
from referee.watch.pipeline import Pipeline
from tests.acting import Scene, deck, maker

LESSON = [Lesson(parse_card("QD"), np.arange(48 * 40 * 3, dtype=np.uint8).reshape(48, 40, 3))]


def learn(*arguments, typed=None):
    return CliRunner().invoke(main, ["learn", *map(str, arguments)], input=typed)


def test_a_taught_letter_is_read_in_play_and_a_skipped_card_does_not_shift_the_rest(tmp_path, monkeypatch):
    monkeypatch.setattr("referee.cli.learn.at_a_terminal", lambda: True)
    faces = deck() | {"AS": maker().face("K", "S")}  # an ace that prints another letter
    film_lesson(tmp_path / "lesson.mp4", faces, ["AS", "2S", "4S", "5S"], Stock(), replace(CAMERA, fps=8))
    result = learn("Mormor's deck", "--source", tmp_path / "lesson.mp4", typed="as\n")
    assert result.exit_code == 0
    assert "Not shown: 6S" in result.stdout
    assert {str(lesson.card) for lesson in load_deck("mormor's DECK")} == {"AS", "2S", "4S", "5S"}

    scene = Scene(faces=faces)
    scene.pipeline = Pipeline(scene.film.table(), Models(deck="Mormor's deck"))
    assert scene.flip("Ann", "AS").flip("Bob", "9H").watch().flips == ["AS", "9H"]


def test_a_video_without_cards_saves_nothing(tmp_path):
    film_lesson(tmp_path / "bare.mp4", deck(), [], Stock())
    result = learn("empty", "--source", tmp_path / "bare.mp4")
    assert (result.exit_code, deck_names()) == (2, [])
    assert "no card was seen" in result.stderr


def test_a_taught_deck_is_not_overwritten_unasked():
    save_deck("old", LESSON)
    assert "--replace" in learn("Old").stderr
    assert len(load_deck("old")) == 1


@pytest.mark.parametrize("name", ["../up", "CON", "a/b\\c", "été 2026", "*"])
def test_any_name_stays_in_the_decks_folder(name):
    assert save_deck(name, LESSON).parent == deck_file("x").parent
    assert deck_names() == [name.casefold()]
    assert (load_deck(name)[0].crop == LESSON[0].crop).all()


def test_a_misspelt_deck_gets_a_suggestion():
    save_deck("swedish", LESSON)
    with pytest.raises(UnusableInput, match="did you mean 'swedish'"):
        load_deck("sweedish")


def test_version_1_opens_and_a_later_one_is_refused():
    path = save_deck("a", LESSON)
    np.savez(path, version=1, cards=["10H"], crops=LESSON[0].crop[None])
    assert str(load_deck("a")[0].card) == "10H"
    np.savez(path, version=2)
    with pytest.raises(UnusableInput, match="newer referee"):
        load_deck("a")


def test_a_damaged_deck_is_refused_in_one_line_or_opens_whole():
    path, rng = save_deck("a", LESSON), np.random.default_rng(1)
    whole = path.read_bytes()
    for _ in range(300):
        damaged = bytearray(whole[: rng.choice([len(whole), rng.integers(1, len(whole))])])
        damaged[rng.integers(len(damaged))] ^= 1 << rng.integers(8)
        path.write_bytes(damaged)
        try:
            assert (load_deck("a")[0].crop == LESSON[0].crop).all()
        except UnusableInput as error:
            assert "can't be read as a deck" in str(error)
