import random
from contextlib import suppress
from dataclasses import replace

import pytest

from referee.errors import UnusableInput
from referee.game.corrections import CancelPenalty, GiveSlap, Undo, UndoRepair
from referee.game.progress import Game
from referee.rules.cards import parse_card
from referee.rules.events import PileWon
from referee.rules.history import History
from referee.rules.house import HouseRules
from referee.rules.plays import (
    Completion,
    Doubt,
    Flip,
    Hover,
    Landing,
    Leave,
    Payment,
    Pickup,
    Revision,
    Scramble,
    SetCount,
)
from tests.game.test_progress import any_correction
from tests.rules.any_play import any_play, any_rules
from tests.rules.scene import NAMES, told

SURE = 0.97


class Watched:
    """A game before a camera. Flips come a second apart, and `news` is what the last call of a method brought."""

    def __init__(self, game):
        self.game, self.t, self.news, self.events = game, 0.0, [], []
        game.listen(self.news.append)
        game.listen(lambda news: self.events.extend(news.events))

    def wait(self, seconds, seeing=True):
        self.news.clear()
        for _ in range(round(seconds * 2)):
            self.t += 0.5
            self.game.tick(self.t, seeing)
        return self.said

    def see(self, report):
        self.game.report(report)
        return self.said

    def play(self, text, sure=SURE):
        """`Ann 7H, -, Ann 2C`: a dash is a flip that the camera misses."""
        for flip in text.split(", "):
            self.wait(1)
            if flip != "-":
                player, card = flip.split()
                self.see(Flip(parse_card(card), player, self.t, sure))
        return self.said

    def slap(self, *names, **more):
        self.wait(0.5)
        hands = tuple(Landing(name, self.t + place / 10) for place, name in enumerate(names))
        return self.see(Scramble(hands, sure=SURE, **more))

    def pickup(self, player):
        self.wait(1.5)
        return self.see(Pickup(player, self.t, SURE))

    def pay(self, player, sure=SURE):
        self.wait(1.5)
        return self.see(Payment(player, self.t, sure))

    def hold(self, *counts):
        """Exact counts, as if the game were far along."""
        for name, cards in zip(NAMES, counts, strict=False):
            self.game.correct(SetCount(name, cards))

    def lose_count(self):
        self.see(Doubt("the counts", self.t, unreadable=True))

    @property
    def said(self):
        return [line for news in self.news for line in told(news.events)]

    @property
    def calls(self):
        return [line for news in self.news for line in told(news.calls)]

    @property
    def state(self):
        return self.game.view().state

    @property
    def counts(self):
        return list(self.state.counts.values())

    @property
    def piles(self):
        return [(event.player, event.t) for event in self.events if isinstance(event, PileWon)]


@pytest.fixture
def two(tmp_path):
    with Game.start(tmp_path, NAMES[:2], HouseRules()) as game:
        yield Watched(game)


@pytest.fixture
def three(tmp_path):
    with Game.start(tmp_path, NAMES[:3], HouseRules()) as game:
        yield Watched(game)


def overrule(table):
    table.play("Ann 7H, Bob 7S")
    table.slap("Ann", "Bob", sure_first=0.92)
    table.pickup("Bob")
    return table.play("Bob 2C")


# Piles


def test_a_pile_goes_silently_to_whoever_takes_it_and_leads_if_the_slap_was_not_sure(two):
    assert overrule(two) == ["correction True", "pile_won Bob slap 2 Ann", "flip 2C Bob 0.97"]
    assert (two.calls, two.piles, two.counts) == (["flip 2C Bob 0.97"], [("Ann", 2.5), ("Bob", 2.5)], [25, 26])
    assert not two.state.estimates


def blind_until(table, flip):
    table.play(f"-, {flip}")
    table.see(Doubt("a blind spell", table.t, before_flip=True))


def test_the_end_of_the_game_shows_who_took_a_pile_whose_lead_was_not_seen(two):
    two.hold(45, 7)
    two.play("Ann 2H, Bob 5S, Ann 9H, Bob 3C, Ann 6D, Bob 8S, Ann 7H, Bob 7S")
    two.slap("Bob", "Ann")
    two.pickup("Ann")
    blind_until(two, "Bob 2C")
    two.play("Ann 5D, Bob 9C, Ann JD, Bob 4S")
    two.pickup("Ann")
    two.wait(6)
    two.game.answer("Ann", won=True)
    assert (two.state.over, {t: player for player, t in two.piles}[8.5]) == (True, "Ann")


def test_a_pile_whose_bottom_card_may_have_come_unseen_fines_nobody(two):
    blind_until(two, "Ann 2C")
    two.play("Bob 5D, Ann 9H, Bob 3S, Ann 6C, Bob 8D")
    assert two.slap("Ann")[0].startswith("slap Ann ignored")


def test_a_wrong_taker_alone_moves_no_pile(two):
    two.play("Ann 7H, Bob 7S")
    two.slap("Ann", "Bob")
    assert two.pickup("Bob") + two.play("Ann 2C") == ["flip 2C Ann 0.97"]


def test_a_missed_slap_takes_an_owed_pile(three):
    three.play("Ann 4H, Bob JS, Cy 4C")
    three.pickup(None)
    three.play("Ann 2C, Bob 5D")
    assert three.piles == [("Bob", 4.5), ("Ann", 4.5)]


@pytest.mark.parametrize("taker", ["Ann", "Bob", None])
def test_the_lead_settles_a_slap_that_was_too_close(two, taker):
    two.play("Ann 7H, Bob 7S")
    two.slap("Ann", "Bob", too_close=("Ann", "Bob"))
    two.pickup(taker)
    two.play("Bob 2C, Ann 5D")
    assert two.counts == [24, 26]


def test_a_slap_that_the_table_plays_on_from_won_nothing(three):
    three.play("Ann 7H, Bob 7S")
    three.slap("Ann")
    three.play("Cy 2C, Ann 5D")
    assert (len(three.state.pile.cards), three.counts) == (4, [16, 16, 16])


def test_a_fined_slap_that_takes_the_pile_costs_nothing(three):
    three.play("Ann 7H, Bob 2S")
    assert "penalty Bob 1" in three.slap("Bob")
    three.pickup("Bob")
    three.play("Bob 9C")
    assert three.counts == [17, 17, 17]


def test_anybody_may_lead_the_game(three):
    assert three.play("Bob 2C") == ["flip 2C Bob 0.97"]
    assert not three.state.estimates


# Cards


def test_a_skipped_seat_was_a_missed_flip_and_nobody_is_fined_on_it(three):
    assert three.play("Ann 2H, -, Cy 9C") == ["correction True", "flip 9C Cy 0.97"]
    assert (three.counts, three.state.estimates) == ([17, 16, 16], True)
    assert three.slap("Ann")[0] == "slap Ann ignored 0.97"


@pytest.mark.parametrize("read", ["?", "5S"])
def test_a_challenge_that_the_table_pays_tells_the_rank(three, read):
    three.play("Ann 2H")
    three.play(f"Bob {read}", sure=0.8)
    three.play("Cy 4C, Cy 9D, Cy 3S")
    three.pickup("Bob")
    assert (str(three.game.plays()[1].play.card), three.piles[-1][0]) == ("K?", "Bob")


def test_a_challenge_that_the_table_ignores_was_none(three):
    three.play("Ann 2H, Bob AS, Cy 4C, Ann 9D, Bob 3S")
    assert (three.state.challenge, three.state.turn, len(three.state.pile.cards)) == (None, "Cy", 5)


def test_a_card_that_nobody_flipped_goes(three):
    three.play("Ann QH, Bob 2D")
    three.play("Bob 2H", sure=0.7)
    three.play("Bob 5S")
    three.pickup("Ann")
    assert (three.counts, three.state.estimates) == ([20, 15, 17], True)


def test_a_late_hand_is_not_fined_since_it_may_be_collecting(two):
    two.play("Ann QH, Bob 2S, -")
    assert two.slap("Ann")[0] == "slap Ann ignored 0.97"
    two.pickup("Ann")
    assert two.piles[-1][0] == "Ann"


def test_a_revised_card_still_wins_the_slap_that_hid_it(two):
    two.play("Ann 7H, Bob ?")
    two.slap("Bob")
    assert "pile_won Bob slap 2" in two.see(Revision(2.0, parse_card("7S")))
    assert two.pickup("Bob") + two.play("Bob 2C") == ["flip 2C Bob 0.97"]


def test_a_slower_hand_that_was_added_later_can_be_given_the_pile(two):
    two.play("Ann 7H, Bob 7S")
    two.slap("Ann", clip="clips/slap-0001.mp4")
    two.see(Completion(2.5, Scramble((Landing("Ann", 2.5), Landing("Bob", 2.7)), sure=SURE)))
    two.pickup("Bob")
    two.play("Bob 2C")
    assert two.game.plays()[2].play == Scramble((Landing("Ann", 2.5), Landing("Bob", 2.7)), clip="clips/slap-0001.mp4")
    assert two.piles == [("Ann", 2.5), ("Bob", 2.5)]


def test_a_card_that_lands_in_a_pause_leaves_estimates_and_no_fine(two):
    two.play("Ann 2H")
    two.game.pause(True)
    two.play("Bob 7S")
    two.game.pause(False)
    two.play("Ann 7H")
    assert (two.slap("Bob")[0], two.state.estimates) == ("slap Bob ignored 0.97", True)


# Penalties


def test_a_penalty_that_is_seen_paid_counts_and_the_counts_stay_exact(two):
    two.play("Ann 2H")
    two.slap("Bob")
    assert two.pay("Bob") + two.pay("Bob") + two.play("Bob 9C") == ["flip 9C Bob 0.97"]
    assert (two.counts, two.state.estimates) == ([25, 24], False)


def test_a_slow_players_payment_is_for_the_slap_however_long_play_has_waited(two):
    two.play("Ann 2H")
    two.slap("Bob")
    two.wait(20)
    assert two.pay("Bob") + two.play("Bob 9C") == ["flip 9C Bob 0.97"]
    assert two.counts == [25, 24]


@pytest.mark.parametrize(("stoppage", "bob"), [(0, 25), (4, 24)])
def test_an_unseen_penalty_counts_only_if_play_stopped_for_it(two, stoppage, bob):
    two.play("Ann 2H")
    two.slap("Bob")
    two.wait(stoppage)
    two.play("Bob 9C")
    assert (two.counts, two.state.estimates, two.calls) == ([25, bob], True, ["flip 9C Bob 0.97"])


@pytest.mark.parametrize(("stoppage", "ann"), [(1, 25), (3, 24)])
def test_a_second_bad_hand_has_paid_unseen_only_if_there_was_time_for_both(two, stoppage, ann):
    two.play("Ann 2H")
    two.slap("Bob", "Ann")
    two.pay("Bob")
    two.wait(stoppage)
    two.play("Bob 9C")
    assert two.counts == [ann, 24]


def test_a_payment_for_a_slap_that_was_not_fined_counts_once_and_calls_nobody_bad(two):
    two.play("Ann 2H")
    two.slap("Bob", doubtful=True)
    assert two.pay("Bob") == ["correction True", "foul Bob called False", "penalty Bob 1"]
    assert (two.calls, two.pay("Bob"), two.counts) == ([], [], [25, 25])


@pytest.mark.parametrize(("sure", "bob"), [(0.95, 25), (0.6, 26)])
def test_a_payment_with_no_slap_before_it_must_be_sure(two, sure, bob):
    two.play("Ann 2H")
    two.pay("Bob", sure)
    two.pay("Bob", sure)
    assert two.counts == [25, bob]


# People


def test_one_undo_takes_back_a_correction_and_it_is_not_made_again(two):
    overrule(two)
    assert two.game.view().repaired == "Bob took the pile"
    two.game.correct(Undo())
    two.play("Ann 5D, Bob 9C, Ann 4S")
    assert (two.piles[-1][0], len(two.state.pile.cards), two.game.repairs()) == ("Ann", 4, [])


def test_a_correction_can_be_undone_after_later_plays(two):
    overrule(two)
    two.play("Ann 5D, Bob 9C")
    (repair,) = two.game.repairs()
    assert ([each.number for each in two.game.plays() if each.repaired], two.game.view().repaired) == ([4], None)
    two.game.correct(UndoRepair(repair.number))
    assert two.counts == [26, 23]
    with pytest.raises(UnusableInput, match="no longer stands"):
        two.game.correct(UndoRepair(repair.number))


def test_a_persons_ruling_stands_whoever_leads(two):
    two.play("Ann 7H, Bob 7S")
    two.slap("Bob", "Ann")
    two.game.correct(GiveSlap(3, "Ann"))
    two.pickup("Bob")
    two.play("Bob 2C, Ann 5D, Bob 9C")
    assert two.piles[-1][0] == "Ann"


def test_a_cancelled_penalty_stays_cancelled_when_a_payment_is_seen(two):
    two.play("Ann 2H")
    two.slap("Bob")
    two.game.correct(CancelPenalty(2, "Bob"))
    assert two.pay("Bob") == []


def test_undo_passes_over_the_mark_on_the_counts(two):
    two.play("Ann 2H")
    two.slap("Bob")
    two.wait(4)
    two.play("Bob 9C")
    two.game.correct(Undo())
    two.game.correct(Undo())
    assert [str(each.play.card) for each in two.game.plays()] == ["2H"]


def test_a_newcomer_sits_between_two_players_and_gets_their_plays(two):
    two.play("Ann 7H, Bob 7S")
    two.slap("Ann")
    two.game.seat("Cy", "Ann", [2.5])
    assert (two.state.counts, two.calls[-1]) == ({"Ann": 25, "Cy": 2, "Bob": 25}, "join Cy")
    two.game.correct(Undo())
    assert two.state.counts == {"Ann": 27, "Bob": 25}


# Where the rules and the search could part


@pytest.fixture
def strict(tmp_path):
    with Game.start(tmp_path, NAMES[:2], HouseRules(hover="penalty")) as game:
        yield Watched(game)


def test_a_fine_for_hovering_stands_and_puts_no_count_in_doubt(strict):
    strict.play("Ann 7H")
    strict.wait(1)
    assert strict.see(Hover("Bob", strict.t, SURE)) == ["foul Bob hover False", "penalty Bob 1"]
    assert (strict.play("Bob 2C"), strict.counts, strict.state.estimates) == (["flip 2C Bob 0.97"], [25, 24], False)


def test_a_fine_that_the_search_did_not_foresee_is_a_doubt_and_play_goes_on_from_the_rules(strict):
    strict.play("Ann JH, Bob 4C")
    strict.wait(1)
    assert strict.see(Hover("Ann", strict.t, SURE)) == []  # the pile seems to be hers
    assert strict.see(Revision(strict.t - 1, parse_card("QC")))[-1] == "unsure"
    assert "could not be made to fit" in strict.events[-1].about
    assert strict.play("Ann 5D") == ["flip 5D Ann 0.97", "chance Ann 1 1"]
    assert (strict.counts, strict.state.estimates) == ([23, 25], True)


def test_a_tie_is_still_open_after_the_table_has_corrected_something_else(two):
    two.play("Ann 7H, Bob 7S")
    two.slap("Ann", "Bob", too_close=("Ann", "Bob"))
    two.hold(25)
    assert two.play("Bob 2C, Ann 9D") == ["flip 9D Ann 0.97"]
    assert (two.counts, [event for event in two.events if event.type == "unsure"]) == ([24, 26], [])


# Running out


def test_whether_a_player_is_out_is_answered_by_passing_them_over(three):
    three.hold(26, 1)
    three.lose_count()
    assert three.play("Ann 2H, Bob 5C")[-1] == "unsure out Bob"
    assert three.play("Cy 9D, Ann 4S, Cy 7C") == ["out Bob", "flip 7C Cy 0.97"]
    assert [player.counted for player in three.state.players] == [False, True, False]


def test_a_player_thought_to_be_out_who_flips_on_had_cards(three):
    three.hold(26, 1)
    three.lose_count()
    three.play("Ann 2H, Bob 5C, Cy 9D, Ann 4S, Bob JC")
    assert three.calls[:2] == ["flip JC Bob 0.97", "challenge Cy Bob 1"]


def test_a_seat_that_is_passed_over_again_and_again_is_out_whatever_its_count(three):
    three.play("Ann 2H, Bob 5C, Cy 9D, Ann 4S, Cy 7C, Ann 2D, Cy 5H, Ann 9S, Cy 4C, Ann 7D, Cy 2S")
    assert (three.counts[1], three.state.players[1].out, three.state.turn) == (0, True, "Ann")


def last_pile(table, bob_is_thought_to_hold):
    table.hold(52 - bob_is_thought_to_hold)
    table.lose_count()
    table.play("Ann JH, Bob 5C")
    return table.pickup("Ann")


def test_exact_counts_end_the_game_at_the_pickup(two):
    two.hold(51)
    two.play("Ann JH, Bob 5C")
    assert two.pickup("Ann")[-1] == "game_over Ann all_cards"


def test_playing_on_answers_whether_the_game_is_won(two):
    assert "unsure won Ann" in last_pile(two, 1)
    two.play("Ann 2H, Bob KC, Ann 4D")
    two.wait(300)
    assert (two.state.over, two.state.challenge.by) == (False, "Bob")


def test_the_last_slap_can_still_be_overruled(two):
    two.hold(51)
    two.play("Ann 7H, Bob 7C")
    two.slap("Ann", "Bob")
    two.pickup("Bob")
    two.play("Bob 2C")
    assert (two.state.over, two.counts) == (False, [50, 1])


@pytest.mark.parametrize("seed", range(12))
def test_any_reports_leave_a_record_that_resumes_as_the_same_game(tmp_path, seed):
    rng = random.Random(seed)
    with Game.start(tmp_path, NAMES[: rng.randint(2, 5)], any_rules(rng)) as game:
        for t in map(float, range(150)):
            game.tick(t)
            names = game.view().state.names
            play = any_play(rng, names, t)
            with suppress(UnusableInput):
                if isinstance(play, Flip | Scramble | Pickup | Hover):
                    seen = replace(play, pardoned=()) if isinstance(play, Scramble) else play
                    game.report(replace(seen, sure=1 - rng.random() ** 6))
                elif isinstance(play, Doubt):
                    game.report(play)
                elif isinstance(play, Leave | SetCount):
                    game.correct(play)
                if rng.random() < 0.1:
                    game.report(rng.choice([Payment(rng.choice(names), t, 0.95), Revision(t - 1, parse_card("KS"))]))
                if rng.random() < 0.03:
                    game.correct(any_correction(rng, game))
    with Game.resume(tmp_path) as resumed:
        assert resumed.plays() == game.plays()
        assert game.view().state == History(game.dealt, [each.play for each in game.plays()]).state
