import random
from contextlib import suppress

import pytest

from referee.errors import UnusableInput
from referee.game.corrections import AddCard, AddSlap, CancelPenalty, ChangeCard, GiveSlap, Remove, Undo
from referee.game.progress import Game
from referee.game.statistics import statistics
from referee.rules.cards import DECK, parse_card
from referee.rules.history import History
from referee.rules.house import HouseRules
from referee.rules.plays import End, Flip, Foul, Join, Landing, Leave, Pickup, Revision, Scramble, SetCount, SetTurn
from tests.rules.any_play import any_play
from tests.rules.scene import cards, hands, told


class Table:
    """A game whose flips come a second apart, so that play number N has time N."""

    def __init__(self, game):
        self.game, self.news = game, []
        game.listen(self.news.append)

    def play(self, text):
        for card in cards(text):
            self.game.report(Flip(card, None, len(self.game.plays()) + 1.0))

    def slap(self, *names, **more):
        self.game.report(hands(*names, t=len(self.game.plays()) + 1.0, **more))

    def correct(self, correction):
        self.game.correct(correction)
        return told(self.news[-1].events)

    def revise(self, t, card):
        self.news.clear()
        self.game.report(Revision(t, parse_card(card)))
        return [(told(news.events), told(news.calls)) for news in self.news]

    @property
    def counts(self):
        return list(self.game.view().state.counts.values())


@pytest.fixture
def table(tmp_path):
    with Game.start(tmp_path, ("Ann", "Bob"), HouseRules(time_limit_minutes=100)) as game:
        yield Table(game)


def test_a_suit_filled_in_is_a_correction_that_nobody_hears(table):
    table.play("7H 7? 2C")
    table.slap("Ann")
    assert table.revise(2.0, "7S") == [(["correction True"], [])]
    assert table.revise(2.0, "7S") == table.revise(2.5, "8S") == []


def test_a_revised_rank_brings_its_call_and_no_second_flip(table):
    table.play("2C 7H ?")
    assert table.revise(3.0, "7S") == [(["correction", "slappable double"],) * 2]


def test_the_camera_does_not_overrule_the_table(table):
    table.play("7H")
    table.correct(ChangeCard(1, parse_card("2C")))
    assert table.revise(1.0, "7S") == []


def test_a_changed_card_turns_a_bad_slap_good(table):
    table.play("2C 7H 8S")
    table.slap("Bob")
    assert table.correct(ChangeCard(3, parse_card("7S"))) == [
        *("correction", "slappable double", "slap Bob good", "pile_won Bob slap 3")
    ]
    assert told(table.news[-1].calls) == ["correction", "slap Bob good", "pile_won Bob slap 3"]
    assert table.counts == [24, 28]


def test_rulings_that_stand_are_not_told_again(table):
    table.play("2C 5H")
    table.slap("Bob")
    table.play("9D QS 3H")
    assert table.correct(ChangeCard(1, parse_card("4C"))) == ["correction"]


def test_cards_can_be_added_and_removed_and_numbers_stay(table):
    table.play("7H 7S")
    assert table.correct(AddCard(parse_card("2C"), "bob", before=2)) == [
        *("correction", "flip 2C Bob", "slappable sandwich top-bottom")
    ]
    table.correct(Remove(1))
    assert [(each.number, str(each.play.card)) for each in table.game.plays()] == [(3, "2C"), (2, "7S")]


@pytest.mark.parametrize("t", [None, 2.4])
def test_a_missed_slap_goes_before_the_pickup_and_clears_its_doubt(table, t):
    table.play("7H 7S")
    table.game.report(Pickup("Ann", 3.0))
    assert table.correct(AddSlap(("Bob",), t)) == ["correction", "slap Bob good", "pile_won Bob slap 2"]
    assert not table.game.view().state.estimates


@pytest.mark.parametrize("scramble", [("Ann",), ("Ann", "Bob")])
def test_a_slap_can_be_given_to_another_player(table, scramble):
    table.play("7H 7S")
    table.slap(*scramble, too_close=scramble)
    assert table.correct(GiveSlap(3, "Bob"))[-1] == "pile_won Bob slap 2"


def test_a_penalty_can_be_cancelled_for_one_hand(table):
    table.play("7H")
    table.slap("Ann", "Bob")
    assert table.correct(CancelPenalty(2, "Bob")) == ["correction"]
    assert table.counts == [24, 26]


def test_taps(table):
    assert table.correct(Foul("ann")) == ["foul Ann called False", "penalty Ann 1"]
    assert table.correct(SetTurn("Bob")) == table.correct(SetCount("Bob", 30)) == ["correction"]
    assert table.correct(Join(" Cy ")) == ["join Cy"]
    assert table.correct(Leave("Ann")) == ["leave Ann 21"]
    assert table.correct(End()) == ["game_over Bob ended"]


def test_undo_takes_back_corrections_too_and_skips_an_idle_pickup(table):
    table.play("7H 7S")
    before = table.game.view().state
    table.slap("Ann")
    table.game.report(Pickup("Ann", 4.0))
    table.correct(GiveSlap(3, "Bob"))
    table.correct(Undo())
    assert table.counts == [27, 25]
    table.correct(Undo())
    assert table.game.view().state == before


@pytest.mark.parametrize(
    ("correction", "complaint"),
    [
        (Remove(9), "no play 9"),
        (GiveSlap(1, "Ann"), "not a slap"),
        (CancelPenalty(1, "Ann"), "paid nothing"),
        (Foul("Anne"), "did you mean 'Ann'"),
        (SetCount("Ann", 52), "from 0 to 51"),
        (AddSlap(("Ann",), 0.5), "no pile"),
    ],
)
def test_a_correction_that_cannot_be_changes_nothing(table, correction, complaint):
    table.play("7H")
    before = table.game.view()
    with pytest.raises(UnusableInput, match=complaint):
        table.correct(correction)
    assert table.game.view() == before


def test_a_pause_stops_the_plays_and_the_time_limit(table):
    game = table.game
    game.tick(1000)
    game.pause(True)
    table.play("7H")
    game.tick(9000)
    game.pause(False)
    assert (game.plays(), game.view().time_left) == ([], 5000)
    game.tick(14000)
    game.tick(14001)
    assert [told(news.events) for news in table.news] == [["game_over Ann Bob time"]]


def test_statistics(table):
    table.play("7H 7S")
    table.game.report(Scramble((Landing("Bob", 2.25), Landing("Ann", 2.5)), too_close=("Ann", "Bob")))
    table.game.report(Pickup("Bob", 4.0))
    table.play("2C")
    table.slap("Ann")
    found = statistics(table.game.plays(), table.game.dealt)
    ann, bob = found.players.values()
    assert (ann.good_slaps, ann.late_slaps, ann.bad_slaps, ann.usual_reaction) == (0, 1, 1, None)
    assert (bob.good_slaps, bob.piles, bob.best_reaction) == (1, 1, None)  # either hand may have been first
    assert [(t, list(counts.values())) for t, counts in found.counts] == [(1, [26, 26]), (4, [25, 27]), (6, [24, 26])]


def test_a_game_is_never_started_over_another(table):
    with pytest.raises(UnusableInput, match="--resume"):
        Game.start(table.game.folder, ("Ann", "Bob"), HouseRules())


def any_correction(rng, game):
    number, name = rng.choice([each.number for each in game.plays(last=30)] or [1]), rng.choice(("Ann", "Bob"))
    changes = [ChangeCard(number, rng.choice(DECK)), AddCard(rng.choice(DECK), name, number), Remove(number)]
    return rng.choice([*changes, AddSlap((name,)), GiveSlap(number, name), CancelPenalty(number, name), Undo(), Undo()])


@pytest.mark.parametrize("seed", range(5))
def test_a_resumed_game_is_exactly_the_game_that_was_left(tmp_path, seed):
    rng = random.Random(seed)
    with Game.start(tmp_path, ("Ann", "Bob", "Cy"), HouseRules()) as game:
        for t in range(120):
            game.report(any_play(rng, game.view().state.names, float(t)))
            with suppress(UnusableInput):
                if rng.random() < 0.3:
                    game.correct(any_correction(rng, game))
        game.tick(200.0)
    with Game.resume(tmp_path) as resumed:
        assert (resumed.plays(), resumed.view().clock) == (game.plays(), 200)
        assert resumed.view().state == History(game.dealt, [each.play for each in game.plays()]).state
        assert statistics(resumed.plays(), resumed.dealt).counts[-1][1] == game.view().state.counts
        while resumed.plays():
            resumed.correct(Undo())
        assert resumed.view().state == game.dealt
