"""The newer house rules in a game that is watched, corrected and looked back on."""

from contextlib import ExitStack

import pytest

from referee.errors import UnusableInput
from referee.game.corrections import AddCard, AddSlap, CancelPenalty, ChangeCard
from referee.game.past import past_game
from referee.game.progress import Game
from referee.rules.cards import JOKER
from referee.rules_schema import house_rules
from referee.season.exports import game_export
from referee.season.summary import summary_of
from referee.web import past_games
from tests.game.test_progress import Table
from tests.game.test_reconciling import Watched
from tests.rules.scene import NAMES, cards


@pytest.fixture
def start(tmp_path):
    with ExitStack() as stack:
        yield lambda **keys: stack.enter_context(Game.start(tmp_path, NAMES[:3], house_rules(keys)))


@pytest.mark.parametrize("correction", [AddCard(JOKER), ChangeCard(1, JOKER)])
def test_a_joker_is_added_only_to_a_game_with_jokers(start, correction):
    table = Table(start())
    table.play("7H")
    with pytest.raises(UnusableInput, match="no jokers"):
        table.correct(correction)
    assert table.game.view().state.pile.cards == cards("7H")


def test_a_joker_is_added_to_a_game_that_has_them(start):
    assert Table(start(jokers=1)).correct(AddCard(JOKER))[-1] == "slappable joker"


def test_a_pardon_lifts_the_lockout_too(start):
    table = Table(start(lockout="slap", penalty=0))
    table.play("7H")
    table.slap("Cy")
    table.correct(CancelPenalty(2, "Cy"))
    assert not any(player.locked for player in table.game.view().state.players)


def test_a_pardon_puts_a_burnt_card_on_the_pile(start):
    table = Watched(start(out_of_turn="burn"))
    table.play("Ann 7H, Cy 7S", sure=None)
    assert table.state.pile.burned == 1
    table.game.correct(CancelPenalty(2, "Cy"))
    assert (table.state.pile.combos[0], table.state.pile.burned, table.state.turn) == ("double", 0, "Ann")


def test_a_camera_fines_nobody_for_a_flip_out_of_turn_and_follows_what_the_table_does_with_it(start):
    table = Watched(start(out_of_turn="burn"))
    table.play("Ann 2H, Bob 5C, Cy 9S, Bob 4D")
    table.pay("Bob")
    table.play("Ann 8C, Bob 3S, Cy 6H")
    assert (table.state.pile.cards, table.state.pile.burned) == (cards("2H 5C 9S 8C 3S 6H"), 1)
    assert [event for event in table.events if event.type in ("foul", "penalty")] == []


def test_nobody_is_fined_on_a_pile_whose_first_card_was_set_aside(start):
    table = Watched(start(out_of_turn="burn"))
    table.play("Ann 5H, Bob 5C")
    table.slap("Ann")
    table.pickup("Ann")
    table.play("Ann 2S", sure=0.6)
    table.play("Ann 7C, Bob 4D, Cy 9H, Ann 5S, Bob 3D, Cy 2C")
    assert table.state.pile.cards[0] == cards("7C")[0]
    assert table.slap("Bob")[0].startswith("slap Bob ignored")


def test_a_missed_flip_burns_no_card(start):
    table = Watched(start(out_of_turn="burn"))
    table.play("Ann 2H, Bob 5C, Cy 9S, -, Bob 4D, Cy 8C, Ann 3S, Bob 6H")
    assert (table.state.pile.cards, table.state.pile.burned) == (cards("2H 5C 9S ? 4D 8C 3S 6H"), 0)


def test_a_watched_table_that_keeps_its_own_rules_is_never_corrected(start):
    table = Watched(start(stoppers=["10"], penalty_to="each", lockout=1, slap_owed=False))
    table.play("Ann KH, Bob 10C, Cy 4S")
    assert table.slap("Cy")[0].startswith("slap Cy bad")
    table.wait(4)
    table.play("Ann QD, Bob 7C, Bob 7S")
    assert table.slap("Bob")[0].startswith("slap Bob ignored")
    table.pickup("Ann")
    table.play("Ann 2C, Bob 5D")
    assert (table.counts, [event for event in table.events if event.type == "correction"]) == ([22, 14, 14], [])


def test_the_last_with_cards_wins_before_a_camera_once_nobody_plays_on(start):
    table = Watched(start(win="last-with-cards"))
    table.hold(50, 1, 1)
    table.play("Ann 2H, Bob 5C, Cy 9S")
    table.wait(60)
    assert table.state.winners == ("Ann",)


def test_a_past_game_under_house_rules_is_summed_up_shown_and_exported(start, tmp_path):
    ours = [{"name": "=Ours", "cards": "4 2"}]
    table = Watched(start(out_of_turn="burn", lockout=9, penalty=0, combination=ours))
    table.play("Ann 4H, Cy 9D", sure=None)
    table.game.correct(AddSlap(("Cy",)))
    table.play("Bob 2S", sure=None)
    table.slap("Cy", "Bob", "Ann")
    past = past_game(tmp_path)
    scores = [(each.slaps_won, each.late_slaps, each.bad_slaps, each.cards) for each in summary_of(past).scores]
    assert scores == [(0, 1, 0, 17), (1, 0, 0, 19), (0, 0, 1, 16)]
    bad, good = past_games.game(past)["scrambles"]
    assert (bad["fined"], bad["top"]) == (["Cy"], {"play": 1, "card": "4H"})
    assert good["text"].startswith("=Ours: Bob beats Ann")
    assert [row["combos"] for row in game_export(past).rows] == ["", "=Ours", "=Ours", "=Ours"]


def after_a_bad_slap(start, **how):
    table = Watched(start(penalty_to="forfeit"))
    table.play("Ann 2H, Bob 5C, Cy 9S, Ann 4D")
    table.slap("Ann", **how)
    table.wait(1)
    return table


@pytest.mark.parametrize(("withheld", "pickup_seen"), [(False, True), (False, False), (True, True)])
def test_a_forfeited_pile_is_followed_also_when_the_fine_was_withheld(start, withheld, pickup_seen):
    table = after_a_bad_slap(start, doubtful=withheld)
    table.pickup("Cy") if pickup_seen else table.wait(1.5)
    table.play("Cy 8C, Ann 3S, Bob 6H, Cy 9D")
    assert (table.counts, table.state.pile.cards) == ([15, 15, 18], cards("8C 3S 6H 9D"))
    kinds = {event.type for event in table.events}
    assert not kinds & {"foul", "penalty", "objection"} and (withheld or "correction" not in kinds)


@pytest.mark.parametrize("withheld", [False, True])
def test_a_forfeit_that_the_table_ignores_leaves_the_pile(start, withheld):
    table = after_a_bad_slap(start, doubtful=withheld)
    table.play("Bob 8C, Cy 8S")
    assert table.state.pile.cards == cards("2H 5C 9S 4D 8C 8S")
    table.slap("Bob")
    assert table.counts == [16, 21, 15]


def test_nobody_is_fined_on_a_pile_that_may_have_been_forfeited_unseen(start):
    table = after_a_bad_slap(start)
    table.play("Bob 8C, Cy 3S")
    assert table.slap("Ann")[0].startswith("slap Ann ignored")


@pytest.mark.parametrize(("taker", "counts"), [("Bob", [15, 19, 15]), ("Ann", [19, 15, 15])])
def test_a_forfeited_pile_goes_with_whoever_takes_it_and_nobody_objects(start, taker, counts):
    table = after_a_bad_slap(start)
    table.pickup(taker)
    table.play("Bob 8C, Cy 3S, Ann 6H" if taker == "Bob" else "Ann 8C, Bob 3S, Cy 6H")
    assert table.counts == counts
    assert not any(event.type == "objection" for event in table.events)


def test_a_forfeit_can_be_cancelled_and_is_no_slap_won(start, tmp_path):
    table = after_a_bad_slap(start)
    assert [(each.slaps_won, each.bad_slaps) for each in summary_of(past_game(tmp_path)).scores] == [
        (0, 1),
        (0, 0),
        (0, 0),
    ]
    table.game.correct(CancelPenalty(5, "Ann"))
    assert (table.state.pile.size, table.state.turn) == (4, "Bob")


def test_a_record_keeps_the_rules_that_kids_had_when_it_was_played(start, tmp_path):
    table = Watched(start(slaps=["double", "sandwich"], slaps_during_challenge=False))
    table.play("Ann AH, Bob 7C, Bob 7D")
    table.slap("Bob")
    assert [slap.verdict for slap in past_game(tmp_path).scrambles[0].slaps] == ["bad"]
