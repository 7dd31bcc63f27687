"""A pile that somebody takes against the ruling."""

from dataclasses import replace

import pytest

from referee.game.corrections import GiveSlap, Undo
from referee.game.progress import Game
from referee.game.reconciling import grabs, reconciler
from referee.game.statistics import statistics
from referee.rules.cards import parse_card
from referee.rules.events import Objection, Penalty
from referee.rules.house import HouseRules
from referee.rules.plays import Doubt, Flip, Landing, Scramble
from tests.game.test_reconciling import Watched
from tests.rules.scene import NAMES


@pytest.fixture
def seat(tmp_path):
    games = []

    def seat(players=2, **rules):
        games.append(Game.start(tmp_path, [*NAMES, "Fay", "Gus"][:players], HouseRules(**rules)))
        return Watched(games[-1])

    yield seat
    for game in games:
        game.close()


@pytest.fixture
def objects_at_the_lead(monkeypatch):
    monkeypatch.setattr(reconciler, "surely_took", lambda *asked: grabs._chance(*asked) >= 0.9)


def race(table, hands=("Ann", "Bob"), sure=0.995):
    table.wait(0.5)
    landings = tuple(Landing(name, table.t + place / 10) for place, name in enumerate(hands))
    table.see(Scramble(landings, sure=sure, sure_first=sure))


def grab(table, **slap):
    """Ann is first on a double, and Bob takes it and leads."""
    table.play("Ann 7H, Bob 7S")
    race(table, **slap)
    table.pickup("Bob")
    return table.play("Bob 2C")


def objections(table):
    return [(each.player, each.taken_by, each.t) for each in table.events if isinstance(each, Objection)]


def reactions(table):
    tallies = statistics(table.game.plays(), table.game.dealt).players
    return {name: [round(each, 2) for each in tally.reactions] for name, tally in tallies.items() if tally.reactions}


def test_a_sure_referee_objects_once_and_the_counts_follow_the_cards(seat):
    table = seat()
    grab(table)
    table.play("Ann 5D")
    assert table.calls == ["flip 5D Ann 0.97", "objection Ann Bob"]
    table.play("Bob 9C, Ann 4S")
    assert (objections(table), table.counts) == ([("Ann", "Bob", 2.5)], [23, 25])


def test_the_hands_stay_as_they_were_seen(seat):
    table = seat()
    grab(table)
    (slap,) = (each.play for each in table.game.plays() if isinstance(each.play, Scramble))
    assert slap.hands == (Landing("Ann", 2.5), Landing("Bob", 2.6))
    assert reactions(table) == {"Ann": [0.5], "Bob": [0.6]}


@pytest.mark.usefixtures("objects_at_the_lead")
@pytest.mark.parametrize(
    ("players", "hands", "sure", "objects"),
    [
        (2, ("Ann", "Bob"), 0.96, True),
        (2, ("Ann", "Bob"), 0.9, False),
        (4, ("Ann",), 0.96, False),  # that hand may have been Bob's
        (4, ("Ann",), 0.995, True),
        (6, ("Ann", "Bob"), 0.96, False),
        (6, ("Ann", "Bob"), 0.995, True),
    ],
)
def test_an_unsure_referee_follows_the_table_without_a_word_and_credits_nobody(seat, players, hands, sure, objects):
    table = seat(players)
    before = table.counts[1]
    grab(table, hands=hands, sure=sure)
    table.play("Ann 5D, Bob 9C, Ann 4S" if players == 2 else "Cy 5D, Dee 9C")
    assert (bool(objections(table)), bool(reactions(table)), table.counts[1]) == (
        objects,
        objects,
        before - (players == 2),
    )


def test_a_pickup_alone_accuses_nobody(seat):
    table = seat()
    table.play("Ann 7H, Bob 7S")
    race(table)
    table.pickup("Bob")
    table.play("Ann 2C, Bob 5D")
    assert (objections(table), table.counts) == ([], [26, 24])


def test_nobody_is_accused_where_the_winners_lead_may_have_been_missed(seat):
    table = seat()
    table.play("Ann 7H, Bob 7S")
    race(table)
    table.pickup(None)
    table.play("-, -, Bob 2C, Ann 5D, Bob 9C")
    assert objections(table) == []


def test_flips_that_go_on_in_turn_do_not_make_a_doubtful_lead_sure(seat):
    table = seat(6)
    grab(table)
    table.play("Cy 5D, Dee 9C, Eve 4S")
    assert (objections(table), table.piles[-1][0]) == ([], "Bob")


def test_nobody_is_accused_where_the_winner_was_seen_to_lead(seat):
    table = seat(4)
    table.play("Ann 7H, Bob 7S")
    race(table)
    table.pickup("Bob")
    table.play("Ann 9C, Cy 8H, Dee 4D, Ann 2S, Bob 5C")
    assert (objections(table), table.piles[-1][0]) == ([], "Bob")


def test_a_persons_correction_alone_changes_who_was_first(seat):
    table = seat()
    grab(table)
    table.game.correct(GiveSlap(3, "Bob"))
    (slap,) = (each.play for each in table.game.plays() if isinstance(each.play, Scramble))
    assert (slap.hands[0].player, table.counts, reactions(table)) == ("Bob", [25, 26], {})
    assert not statistics(table.game.plays(), table.game.dealt).grabs


@pytest.mark.usefixtures("objects_at_the_lead")
def test_a_pile_is_handed_back_when_the_lead_is_taken_up_and_the_winner_leads(seat):
    table = seat()
    grab(table)
    table.wait(2)
    table.pickup("Bob")
    table.play("Ann 5D, Bob 2C")
    assert (table.counts, len(table.state.pile.cards), table.piles[-1]) == ([26, 24], 2, ("Ann", 2.5))
    assert [each.handed_back for each in statistics(table.game.plays(), table.game.dealt).grabs] == [True]


@pytest.mark.parametrize("out_of_turn", ["counts", "burn"])
@pytest.mark.usefixtures("objects_at_the_lead")
def test_a_pile_is_handed_back_when_play_stops_and_the_winner_flips_out_of_turn(seat, out_of_turn):
    table = seat(3, out_of_turn=out_of_turn)
    grab(table)
    table.wait(2)
    table.play("Ann 5D, Bob 9C")
    assert (table.counts, len(table.state.pile.cards), table.state.turn) == ([18, 14, 17], 3, "Cy")
    assert not any(isinstance(each, Penalty) for each in table.events)


@pytest.mark.parametrize(("stop", "counts"), [(2, [24, 26]), (6, [26, 24])])
@pytest.mark.usefixtures("objects_at_the_lead")
def test_only_a_long_stop_hands_a_pile_back_when_it_is_the_winners_turn_anyway(seat, stop, counts):
    table = seat()
    grab(table)
    table.wait(stop)
    table.play("Ann 5D")
    assert (table.counts, table.state.estimates) == (counts, stop > 2)


@pytest.mark.usefixtures("objects_at_the_lead")
def test_a_later_stop_hands_nothing_back(seat):
    table = seat()
    grab(table)
    table.play("Ann 5D, Bob 9C, Ann 4S, Bob 6H")
    table.wait(10)
    table.play("Ann 8D")
    assert table.counts == [22, 24]


@pytest.mark.usefixtures("objects_at_the_lead")
def test_a_hand_back_that_was_none_can_be_undone(seat):
    table = seat()
    grab(table)
    table.wait(6)
    table.play("Ann 5D")
    table.game.correct(Undo())
    table.game.correct(Undo())
    assert (table.counts, len(objections(table))) == ([25, 26], 1)


@pytest.mark.usefixtures("objects_at_the_lead")
def test_a_resumed_game_has_both_facts_and_does_not_object_again(seat, tmp_path):
    table = seat()
    grab(table)
    table.wait(2)
    table.pickup("Bob")
    table.game.close()
    with Game.resume(tmp_path) as game:
        assert game.plays() == table.game.plays()
        again = Watched(game)
        again.t = table.t
        again.play("Ann 5D, Bob 2C")
        assert (objections(again), again.counts) == ([], [26, 24])


@pytest.mark.parametrize("unseen", ["card", "spell", "too quick"])
def test_a_reaction_needs_a_card_that_was_seen_to_land(seat, unseen):
    table = seat()
    table.play("Ann 7H")
    table.wait(1)
    flip = Flip(parse_card("7S"), "Bob", table.t + 0.4 * (unseen == "too quick"), 0.97)
    table.see(replace(flip, untimed=unseen == "card"))
    if unseen == "spell":
        table.see(Doubt("a blind spell", table.t, before_flip=True))
    race(table, ("Ann",))
    assert (table.counts, reactions(table)) == ([27, 25], {})
