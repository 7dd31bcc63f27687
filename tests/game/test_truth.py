import pytest

from referee.game.corrections import ChangeCard
from referee.game.progress import Game
from referee.game.truth import truth_of
from referee.rules.cards import parse_card
from referee.rules.house import PRESETS
from referee.rules.plays import Flip, Landing, Scramble


@pytest.fixture
def game(tmp_path):
    with Game.start(tmp_path, ["Ann", "Bob"], PRESETS["simple"]) as game:
        for t, card in enumerate(["2C", "7H", "9S"], 1):
            game.report(Flip(parse_card(card), None, t))
        game.report(Scramble((Landing("Ann", 3.5),)))
        game.correct(ChangeCard(game.plays()[2].number, parse_card("7S")))
        yield game


def test_the_truth_is_the_corrected_game_as_the_clip_alone_shows_it(game):
    truth = truth_of(game.plays(), game.dealt, 1.5, 10)
    assert (truth.players, list(map(str, truth.initial)), truth.flips_only) == (("Bob", "Ann"), ["2C"], False)
    assert [(event["type"], event["t"]) for event in truth.events] == [
        *(("flip", 0.5), ("flip", 1.5), ("slappable", 1.5), ("slap", 2), ("pile_won", 2))
    ]
    assert (truth.events[1]["card"], truth.events[3]["verdict"], truth.events[4]["cards"]) == ("7S", "good", 2)


def test_a_slap_on_a_card_from_before_the_clip_is_left_out(game):
    truth = truth_of(game.plays(), game.dealt, 2.5, 10)
    assert (truth.flips_only, [event["type"] for event in truth.events]) == (True, ["flip"])
    assert [(slap["player"], slap["verdict"], slap["t"]) for slap in truth.slaps] == [("Ann", "good", 1)]
