"""A player leaves, and the camera goes on seeing flips from that seat, which it reports under the leaver's name."""

from dataclasses import replace
from datetime import datetime
from pathlib import Path

import pytest

from datasets.plays.faulty_camera import Faults, FaultyCamera
from datasets.plays.table import Lapses, PlayedGame
from datasets.rng import Rng
from referee.errors import UnusableInput
from referee.game.corrections import ChangeCard, Undo, UndoRepair
from referee.game.ledger import Ledger
from referee.game.past import past_game
from referee.game.progress import Game, NoRecord
from referee.game.record.entries import Deal
from referee.rules.cards import parse_card
from referee.rules.events import Flipped
from referee.rules.house import HouseRules
from referee.rules.plays import Completion, Flip, Join, Landing, Leave, Payment, Scramble, TakeOver
from referee.season.summary import summary_of
from tests.game.test_reconciling import SURE, Watched
from tests.rules.scene import NAMES, told


@pytest.fixture
def seat(tmp_path):
    games = []

    def table(players, **rules):
        games.append(Game.start(tmp_path, NAMES[:players], HouseRules(**rules)))
        return Watched(games[-1])

    yield table
    for game in games:
        game.close()


def tap(table, *plays):
    table.wait(0.5)
    for play in plays:
        table.game.correct(play)
    return table.calls


def flips(game):
    events = (event for each in game.plays() for event in each.events)
    return ", ".join(f"{event.player} {event.card}" for event in events if isinstance(event, Flipped))


SWAP = Leave("Bob"), Join("Zoe")


@pytest.mark.parametrize("reported", ["Bob", "Zoe"])
@pytest.mark.parametrize("taps", [SWAP, SWAP[::-1]])
def test_a_newcomer_who_flips_from_the_freed_seat_has_taken_the_hand_over(seat, taps, reported):
    table = seat(3)
    table.play("Ann 2H, Bob 5C, Cy 9D")
    tap(table, *taps)
    table.play(f"Ann KS, {reported} 4C")
    assert table.calls == ["takeover Zoe Bob 16", "flip 4C Zoe 0.97", "chance Zoe 1 2"]
    assert (table.state.counts, table.state.estimates) == ({"Ann": 16, "Zoe": 15, "Cy": 16}, False)
    assert [repair.what for repair in table.game.repairs()] == ["Zoe took over from Bob"]


def test_a_bystander_gives_back_the_cards_that_were_never_under_the_pile(seat):
    table = seat(4)
    table.play("Ann 6S, Bob 2C, Cy QD")
    tap(table, *SWAP)
    table.play("Dee 7D, Dee 2H")
    table.pickup("Cy")
    assert table.state.counts["Cy"] == 12 + 5 + 12
    table.play("Cy 10S, Dee 3C, Ann 5D, Bob 9D")
    assert (table.state.counts, table.state.estimates) == ({"Ann": 11, "Zoe": 11, "Cy": 16, "Dee": 10}, False)


def test_a_challenge_goes_on_for_whoever_takes_over_from_the_challenger(seat):
    table = seat(3)
    table.play("Ann 2H, Bob KS, Cy 4C")
    tap(table, *SWAP)
    table.play("Cy 9D, Cy 3S")
    table.pickup("Bob")
    assert (flips(table.game), table.calls[-1]) == ("Ann 2H, Bob KS, Cy 4C, Cy 9D, Cy 3S", "pile_won Zoe challenge 5")
    assert (table.state.counts, table.state.estimates) == ({"Ann": 17, "Zoe": 21, "Cy": 14}, False)


@pytest.mark.parametrize("win", ["all-cards", "last-with-cards"])
def test_the_only_other_player_wins_nothing_by_the_swap_and_is_not_called_a_winner(seat, win):
    table = seat(2, win=win)
    table.play("Ann JH, Bob 5C")
    tap(table, Join("Zoe"), Leave("Bob"))
    table.pickup("Ann")
    assert "unsure won Ann" not in table.calls
    table.play("Ann AS")
    assert table.calls == ["flip AS Ann 0.97"]
    table.play("Bob 4D")
    assert (table.state.counts, table.state.estimates) == ({"Ann": 26, "Zoe": 24}, False)
    assert table.state.challenge.left == 3


def test_a_slap_from_the_freed_seat_is_the_newcomers_and_the_leavers_last_one_stays_theirs(seat, tmp_path):
    table = seat(2)
    table.play("Ann 7H, Bob 7S")
    table.slap("Ann")
    tap(table, *SWAP)
    table.see(Completion(2.5, Scramble((Landing("Ann", 2.5), Landing("Bob", 2.7)), sure=SURE)))
    table.pickup("Ann")
    table.play("Ann 2C, Bob 2D")
    table.slap("Bob")
    game = summary_of(past_game(tmp_path))
    scores = {score.player: (score.cards, score.slaps_won, score.late_slaps) for score in game.scores}
    assert scores == {"Ann": (26, 1, 0), "Bob": (None, 0, 1), "Zoe": (26, 1, 0)}


def test_a_bad_slap_from_the_freed_seat_is_called_on_nobody_and_is_paid_once_the_hand_is_taken_over(seat):
    table = seat(3)
    table.play("Ann 2H, Bob 5C, Cy 9D")
    tap(table, *SWAP)
    assert table.slap("Bob") + table.pay("Bob") == []
    table.play("Ann 4S, Bob 7C")
    assert table.state.counts == {"Ann": 16, "Zoe": 14, "Cy": 16}


@pytest.mark.parametrize("naming", [Join("Zoe"), TakeOver("Zoe", "Player 4")])
def test_a_newcomer_needs_no_name_and_gets_it_whenever_the_table_gives_it(seat, tmp_path, naming):
    table = seat(3)
    table.play("Ann 2H")
    tap(table, Leave("Bob"))
    table.play("Bob 5C, Cy 9D, Ann 4S, Bob 7C")
    assert table.state.counts == {"Ann": 16, "Player 4": 15, "Cy": 16}
    table.game.close()
    with Game.resume(tmp_path) as game:
        game.correct(naming)
        assert flips(game) == "Ann 2H, Zoe 5C, Cy 9D, Ann 4S, Zoe 7C"
        assert game.view().state.numbers == {"Ann": 1, "Bob": 2, "Cy": 3, "Zoe": 4}
        game.correct(Undo())
        assert game.view().state.names == ("Ann", "Player 4", "Cy")


@pytest.mark.parametrize("late", [False, True])
def test_a_player_who_comes_back_to_their_cards_never_left(seat, late):
    table = seat(3)
    table.play("Ann 2H")
    tap(table, Leave("Bob"), *([] if late else [Join("bob")]))
    table.play("Bob 5C, Cy 9D")
    tap(table, *([Join("bob")] if late else []))
    assert ([type(each.play) for each in table.game.plays()], flips(table.game)) == (
        [Flip] * 3,
        "Ann 2H, Bob 5C, Cy 9D",
    )
    assert table.state.counts == {"Ann": 17, "Bob": 16, "Cy": 16}


def test_two_swaps_at_once_are_paired_in_the_order_of_their_taps(seat):
    table = seat(4)
    tap(table, Leave("Dee"), Leave("Bob"), Join("Yan"), Join("Zoe"))
    table.play("Ann 2H, Bob 5C, Cy 9D, Dee 4S")
    assert table.state.counts == {"Ann": 12, "Zoe": 12, "Cy": 12, "Yan": 12}


@pytest.mark.parametrize("out_of_turn", ["counts", "burn"])
def test_a_hand_that_lay_on_the_table_for_some_rounds_can_still_be_taken_over(seat, out_of_turn):
    table = seat(3, out_of_turn=out_of_turn)
    table.play("Ann 2H")
    tap(table, Leave("Bob"))
    table.play("Cy 9D, Ann 4S, Cy 7C, Ann 2D, Cy 5H")
    assert table.game.freed_seats == ()
    tap(table, Join("Zoe"))
    table.play("Ann 9S, Zoe 4C")
    assert (table.state.counts, len(table.state.pile.cards)) == ({"Ann": 14, "Zoe": 16, "Cy": 14}, 8)


def test_somebody_who_is_seated_in_the_leavers_place_later_and_never_slapped_in_has_their_cards(seat):
    table = seat(3)
    tap(table, Leave("Bob"))
    table.play("Ann 2H, Cy 9D, Ann 4S, Cy 7C, Ann 2D, Cy 5H, Cy 9S")
    table.game.seat("Player 4", "Ann", [6.5], {7.5: "Cy"})
    table.game.seat_was("Bob", "Player 4", unnamed=True)
    tap(table, Join("Zoe"))
    assert table.state.counts == {"Ann": 15, "Zoe": 16, "Cy": 14}


@pytest.mark.parametrize("same_seat", [False, True])
def test_a_leaving_and_a_newcomer_who_slaps_in_stay_what_they_are(seat, same_seat):
    table = seat(3)
    table.play("Ann 2H")
    tap(table, *SWAP)
    table.see(Payment("Bob", table.t, SURE))
    table.play("Cy JD, Ann 4S")
    table.pickup("Cy")
    table.play("Cy 7C, Ann 7D")
    table.slap("Bob" if same_seat else "Zoe")
    table.pickup("Zoe")
    table.play("Zoe 2C, Ann 5D, Cy 9S, Zoe 3D")
    assert table.state.counts == {"Ann": 14, "Cy": 34, "Zoe": 0}
    assert not {"takeover", "correction"} & {event.type for event in table.events}


def test_one_flip_that_is_wrongly_charged_to_the_freed_seat_out_of_its_turn_is_no_takeover(seat):
    table = seat(4)
    table.play("Ann 2H, Bob 5C, Cy 9D")
    tap(table, Leave("Bob"))
    table.play("Bob 4S, Ann 7C, Cy 2D")
    assert table.state.counts == {"Ann": 11, "Cy": 11, "Dee": 12}


def test_a_takeover_that_the_table_undoes_is_not_concluded_again(seat):
    table = seat(3)
    table.play("Ann 2H")
    tap(table, Leave("Bob"))
    table.play("Bob 5C")
    tap(table, UndoRepair(table.game.repairs()[-1].number))
    table.play("Ann 9D, Bob 4S")
    assert (table.state.counts, table.game.freed_seats) == ({"Ann": 16, "Cy": 15}, ())


def test_a_correction_and_a_resume_may_come_between_the_leaving_and_the_flip(seat, tmp_path):
    table = seat(3)
    table.play("Ann 2H, Bob 5C")
    tap(table, *SWAP)
    table.play("Cy 9D")
    tap(table, ChangeCard(table.game.plays()[-1].number, parse_card("9S")))
    table.game.close()
    with Game.resume(tmp_path) as game:
        resumed = Watched(game)
        resumed.t = table.t
        resumed.play("Ann 4S, Bob 7C")
        assert (flips(game), resumed.counts) == ("Ann 2H, Bob 5C, Cy 9S, Ann 4S, Zoe 7C", [16, 15, 16])


def test_a_tapped_takeover_is_undone_in_one_step_and_a_late_report_fines_no_newcomer(seat):
    table = seat(2)
    table.play("Ann 2H")
    assert tap(table, TakeOver(" Zoe ", "bob")) == ["takeover Zoe Bob 26"]
    with pytest.raises(UnusableInput, match="Ann is playing already"):
        tap(table, TakeOver("ann", "Zoe"))
    table.game.correct(Undo())
    assert table.state.names == ("Ann", "Bob")
    tap(table, TakeOver("Zoe", "Bob"))
    assert told(table.events[-1:]) + table.see(Scramble((Landing("Bob", 1.3),), sure=SURE))[-1:] == [
        "takeover Zoe Bob 26",
        "slap Bob ignored 0.97",
    ]


def test_a_slap_that_was_too_close_stays_the_leavers_although_the_newcomer_takes_its_pile(seat, tmp_path):
    table = seat(2)
    table.play("Ann 7H, Bob 7S")
    table.slap("Ann", "Bob", too_close=("Ann", "Bob"))
    tap(table, TakeOver("Zoe", "Bob"))
    table.pickup("Zoe")
    tallies = past_game(tmp_path).statistics.players
    assert [(tally.good_slaps, tally.piles) for tally in tallies.values()] == [(0, 0), (1, 0), (0, 1)]


def refereed(dealt, reports, taps):
    game = Game(Ledger(Deal(datetime.now(), dealt.names, dealt.rules)), NoRecord(), Path())
    for place, report in enumerate(reports):
        game.tick(report.t - 0.01)
        for play in taps.get(place, ()):
            game.correct(play)
        game.report(report)
    return game


@pytest.mark.parametrize("seed", range(25))
def test_a_swap_at_any_moment_changes_no_card_and_no_count(seed):
    rng = Rng(seed)
    played, camera = PlayedGame(rng, Lapses()), FaultyCamera(rng, Faults())
    dealt = played.history.dealt
    reports = [replace(camera.see(act, dealt), sure=SURE) for act in played.acts[:70]]
    leaver, left = rng.choice(dealt.names), rng.randint(0, 15)
    joined = rng.randint(max(0, left - 3), 60) if len(dealt.names) < 8 else left + 1
    taps = {left: [Leave(leaver)]}
    taps.setdefault(joined, []).append(Join("Zoe"))
    plain, swapped = refereed(dealt, reports, {}), refereed(dealt, reports, taps)
    assert flips(swapped).replace("Zoe", leaver) == flips(plain)
    assert swapped.view().state.position == plain.view().state.position
    assert swapped.view().state.names == tuple("Zoe" if name == leaver else name for name in dealt.names)
