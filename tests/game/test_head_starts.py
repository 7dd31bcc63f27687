import json

import pytest

from referee.game.corrections import GiveSlap, Undo
from referee.game.past import past_game
from referee.game.progress import Game
from referee.game.record.entries import Sitting
from referee.game.record.reading import RECORD_NAME
from referee.game.record.spare import pieced_together
from referee.game.truth import truth_of
from referee.rules.events import Corrected, Slap
from referee.rules.house import HouseRules
from referee.rules.plays import Completion, Landing, Scramble
from referee.season.summary import summary_of
from referee.table import default_table
from tests.game.test_grabs import objections, reactions
from tests.game.test_reconciling import Watched


@pytest.fixture
def table(tmp_path):
    """A double lies there since 2 s, and Bob has a head start."""
    with Game.start(tmp_path, ("Ann", "Bob"), HouseRules(), {"Bob": 250}) as game:
        watched = Watched(game)
        watched.play("Ann 7H, Bob 7S")
        watched.wait(0.5)
        yield watched


def race(after=0.1, **more):
    return Scramble(
        (Landing("Ann", 2.5), Landing("Bob", 2.5 + after)), margin=after, uncertainty=0.01, sure=0.99, **more
    )


def ruled(table):
    (slap,) = (each for each in table.game.plays() if isinstance(each.play, Scramble))
    return slap, [(event.player, event.verdict) for event in slap.events if isinstance(event, Slap)]


def test_the_later_hand_takes_the_pile_with_no_correction(table):
    table.see(race())
    table.pickup("Bob")
    table.play("Bob 2C, Ann 5D")
    assert (table.counts, objections(table)) == ([24, 26], [])
    assert not any(isinstance(event, Corrected) for event in table.events)
    assert reactions(table) == {"Ann": [0.5], "Bob": [0.6]}


@pytest.mark.parametrize("scramble", [race(), race(0.002, too_close=("Ann", "Bob"))])
def test_the_referee_objects_when_the_hand_underneath_takes_it_from_habit(table, scramble):
    table.see(scramble)
    table.pickup("Ann")
    table.play("Ann 2C, Bob 5D")
    assert (table.counts, [said[:2] for said in objections(table)]) == ([26, 24], [("Bob", "Ann")])
    assert past_game(table.game.folder).statistics.players["Bob"].good_slaps == 1


def test_a_hand_that_is_seen_late_corrects_the_call(table):
    table.see(Scramble((Landing("Ann", 2.5),), sure=0.99))
    table.see(Completion(2.5, race()))
    assert (table.counts, type(table.news[-1].calls[0])) == ([25, 27], Corrected)


def test_a_hand_that_comes_after_the_scramble_wins_nothing_and_pays_nothing(table):
    table.see(Scramble((Landing("Ann", 2.5),), sure=0.99))
    table.see(Scramble((Landing("Bob", 3.2),), sure=0.99))
    assert table.counts == [27, 25]


@pytest.mark.parametrize(("after", "name"), [(0.1, "Ann"), (0.25, "Ann"), (0.25, "Bob"), (0.4, "Bob")])
def test_the_table_may_give_the_slap_to_either_and_what_was_seen_stays(table, after, name):
    table.see(race(after))
    slap, before = ruled(table)
    table.game.correct(GiveSlap(slap.number, name))
    assert ruled(table)[1] == [(each, "good" if each == name else "late") for each in ("Ann", "Bob")]
    assert ruled(table)[0].play.hands == race(after).hands
    assert past_game(table.game.folder).state.counts[name] == 27
    table.game.correct(Undo())
    assert ruled(table)[1] == before


def test_a_table_that_bears_out_a_win_by_head_start_changes_nothing(table):
    table.see(race())
    slap, before = ruled(table)
    table.game.correct(GiveSlap(slap.number, "Bob"))
    assert (ruled(table)[0].play, ruled(table)[1]) == (race(), before)


def test_duels_and_records_go_by_the_true_times(table):
    table.see(race())
    summary = summary_of(past_game(table.game.folder))
    best = {moment.kind: (moment.players, moment.value) for moment in summary.moments}
    assert (best["fastest_slap"], best["closest_duel"]) == ((("Ann",), 0.5), (("Ann", "Bob"), 0.1))
    assert (summary.duels, best["biggest_slapped"]) == ((("Ann", "Bob", 1),), (("Bob",), 2))


def test_a_saved_mistake_has_the_verdicts_of_its_game(table):
    table.see(race())
    truth = truth_of(table.game.plays(), table.game.dealt, 0, 5)
    assert [event["verdict"] for event in truth.events if event["type"] == "slap"] == ["late", "good"]


def test_only_a_game_with_head_starts_is_closed_to_a_referee_that_would_misread_it(table, tmp_path):
    Game.start(plain := tmp_path / "plain", ("Ann", "Bob"), HouseRules(), {}).close()
    deals = (json.loads((folder / RECORD_NAME).read_text().splitlines()[0]) for folder in (tmp_path, plain))
    assert [(deal["version"], deal.get("head_starts_ms")) for deal in deals] == [(2, {"Bob": 250}), (1, None)]


def test_a_lost_deal_gets_its_head_starts_back_from_the_seats(table):
    sitting = Sitting(default_table(("Ann", "Bob")).with_head_starts({"Bob": 250}))
    started = past_game(table.game.folder).started
    assert pieced_together(b"", [sitting], started).head_starts_ms == {"Bob": 250}
