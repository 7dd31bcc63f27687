"""A card that was read surely keeps its name and its place, whatever else has to be doubted."""

import random

import pytest

from referee.game.progress import Game
from referee.rules.cards import DECK
from referee.rules.house import HouseRules
from referee.rules.plays import Flip, Landing, Pickup, Scramble
from tests.game.test_reconciling import Watched
from tests.rules.scene import NAMES


def cards_seen(game):
    return [str(each.play.card) for each in game.plays() if isinstance(each.play, Flip) and each.play.sure]


@pytest.mark.parametrize(("sure", "kept"), [(0.9, "AS"), (0.8, "?")])
def test_play_follows_a_table_that_ignores_an_ace_and_only_a_doubtful_one_is_renamed(tmp_path, sure, kept):
    with Game.start(tmp_path, NAMES[:3], HouseRules()) as game:
        table = Watched(game)
        table.play("Ann 2H")
        table.play("Bob AS", sure)
        table.play("Cy 4C, Ann 9D, Bob 3S")
    with Game.resume(tmp_path) as game:
        state = game.view().state
        assert (cards_seen(game)[1], state.challenge, state.turn) == (kept, None, "Cy")


@pytest.mark.parametrize("seed", range(10))
def test_no_order_of_play_however_senseless_erases_or_renames_one(tmp_path, seed):
    rng, names = random.Random(seed), NAMES[: 2 + seed % 4]
    deck = rng.sample(DECK, 40)
    with Game.start(tmp_path, names, HouseRules(out_of_turn=rng.choice(["counts", "burn"]))) as game:
        for t, card in enumerate(deck):
            game.report(Flip(card, rng.choice(names), float(t), rng.uniform(0.9, 1)))
            if rng.random() < 0.1:
                game.report(Scramble((Landing(rng.choice(names), t + 0.3),), sure=0.99))
            if rng.random() < 0.15:
                game.report(Pickup(rng.choice(names), t + 0.6, 0.99))
        assert cards_seen(game) == list(map(str, deck))
