from dataclasses import replace

import pytest

from referee.game.corrections import AddSlap, CancelPenalty, ChangeCard, GiveSlap, Remove
from referee.game.past import past_game
from referee.game.progress import Game
from referee.replay import replays as replays_module
from referee.replay.replays import Replays
from referee.replay.slap_clips import SlapClips
from referee.rules.cards import parse_card
from referee.rules.house import HouseRules
from referee.rules.plays import Completion, Flip, Landing, Pickup, Scramble
from referee.rules.typed import Undo
from referee.video.frame import Frame
from referee.video.ring import Ring
from tests.app.stand_ins import PICTURE

FPS = 5
FIRST = "clips/slap-0001.mp4"


class Table:
    """A game with real replays. `drawn` gets each story that is drawn into a clip."""

    def __init__(self, game, drawn):
        self.game, self.drawn, self.now = game, drawn, game.view().clock
        self.replays = Replays(game.folder, Ring(), game.dealt.names, blocking=True)
        self.clipper = SlapClips(game, self.replays)

    def wait(self, seconds):
        for _ in range(round(seconds * FPS)):
            self.now += 1 / FPS
            self.game.tick(self.now)
            self.replays.add(Frame(PICTURE, self.now))

    def see(self, report):
        self.game.report(self.clipper.seen(report))

    def play(self, cards):
        for card in cards.split():
            self.wait(0.6)
            self.see(Flip(parse_card(card), None, self.now))

    def slap(self, *names, **seen):
        self.wait(0.4)
        hands = tuple(Landing(name, self.now + place / 20) for place, name in enumerate(names))
        self.see(scramble := Scramble(hands, **{"margin": 0.05 if names[1:] else None, "sure": 0.9} | seen))
        return scramble

    def tap(self, correction):
        self.game.correct(self.clipper.tapped(correction))

    def leave(self):
        self.replays.close()
        self.game.close()
        return [(clip, story.headline) for clip, story in self.drawn]


@pytest.fixture
def drawn(monkeypatch):
    drawn, write = [], replays_module.write_scramble

    def noting(path, stills, story, seats):
        write(path, stills, story, seats)
        drawn.append((f"clips/{path.name}", story))

    monkeypatch.setattr(replays_module, "write_scramble", noting)
    return drawn


@pytest.fixture
def table(tmp_path, drawn):
    return Table(Game.start(tmp_path, ("Ann", "Bob"), HouseRules()), drawn)


@pytest.mark.parametrize(("delay", "times_drawn"), [(0.8, 1), (1.4, 2)])
def test_an_early_call_and_its_completion_make_one_clip_with_all_the_hands(table, delay, times_drawn):
    table.play("7H 7S")
    early = table.slap("Bob")
    table.wait(delay)
    table.see(Completion(early.t, replace(early, hands=(*early.hands, Landing("Ann", early.t + 0.3)), margin=0.3)))
    table.wait(1)
    assert table.leave() == [(FIRST, "Bob wins 2 cards")] * times_drawn
    assert table.drawn[-1][1].reason == "Bob's hand lay underneath Ann's, 300 ms ahead"


def test_an_overruled_slap_shows_the_ruling_that_stands_when_the_ring_has_moved_on(table):
    table.play("7H 7S")
    table.slap("Bob", "Ann")
    table.wait(12)
    table.tap(GiveSlap(3, "Ann"))
    table.wait(0.2)
    table.tap(Undo())
    assert table.leave() == [(FIRST, f"{name} wins 2 cards") for name in ("Bob", "Ann", "Bob")]
    assert table.drawn[1][1].reason == "The table gave the double to Ann"


@pytest.mark.parametrize(("sure", "headline"), [(0.9, "Bob gets 2 cards"), (1.0, "Ann won, but Bob took it")])
def test_the_replay_of_a_pile_that_another_took_tells_both_facts(table, sure, headline):
    table.play("7H 7S")
    table.slap("Ann", "Bob", sure=sure)
    table.wait(1.4)
    table.see(Pickup("Bob", table.now, 0.95))
    for player, card in (("Bob", "2C"), ("Ann", "9D"), ("Bob", "4H")):
        table.wait(1)
        table.see(Flip(parse_card(card), player, table.now, 0.99))
    assert table.leave() == [(FIRST, "Ann wins 2 cards"), (FIRST, headline)]


@pytest.mark.parametrize(
    ("correction", "headline"),
    [
        (ChangeCard(2, parse_card("7S")), "Bob wins 2 cards"),
        (CancelPenalty(3, "Bob"), "Bad slap: fine cancelled"),
        (Remove(3), "No slap"),
    ],
)
def test_any_correction_that_changes_a_ruling_changes_its_clip_with_no_frame_coming(table, correction, headline):
    table.play("7H 2S")
    table.slap("Bob")
    table.replays.flush()
    table.tap(correction)
    table.tap(Undo())
    assert table.leave() == [fined := (FIRST, "Bad slap: Bob pays 1 card"), (FIRST, headline), fined]


def test_a_correction_that_leaves_a_ruling_alone_costs_no_clip(table):
    table.play("7H 7S")
    table.slap("Bob", "Ann")
    table.play("2C 4D")
    table.tap(ChangeCard(4, parse_card("9C")))
    assert table.leave() == [(FIRST, "Bob wins 2 cards")]


def test_too_close_goes_on_to_show_who_took_the_pile(table):
    table.play("7H 7S")
    table.slap("Bob", "Ann", too_close=("Bob", "Ann"))
    table.wait(2)
    table.see(Pickup("Ann", table.now))
    assert table.leave() == [(FIRST, "Too close"), (FIRST, "Ann gets 2 cards")]


@pytest.mark.parametrize(("t", "reaction"), [(1.6, "≈0.4 s"), (None, "")])
def test_a_slap_added_by_hand_gets_a_clip_of_its_moment(table, t, reaction):
    table.play("7H 7S")
    table.wait(6)
    table.tap(AddSlap(("Bob",), t, "clips/last-0009.mp4"))
    assert table.leave() == [(FIRST, "Bob wins 2 cards")]
    assert table.drawn[0][1].hands[0].reaction == reaction
    assert 0.8 < table.replays.saved()[0].start < 1.2
    assert past_game(table.game.folder).scrambles[0].clip.name == "slap-0001.mp4"


def test_a_slap_added_after_the_ring_has_moved_on_keeps_the_clip_that_it_came_with(table):
    table.play("7H 7S")
    table.wait(12)
    table.tap(AddSlap(("Bob",), None, "clips/last-0009.mp4"))
    assert (table.leave(), table.game.plays()[-1].play.clip) == ([], "clips/last-0009.mp4")


def test_a_resumed_game_draws_only_what_is_overruled_and_uses_no_number_twice(table, drawn):
    table.play("7H 7S")
    table.slap("Bob", "Ann")
    table.play("2H 2S")
    table.slap("Bob")
    table.leave()
    drawn.clear()
    for cleared in table.game.folder.glob("clips/slap-0002.*"):
        cleared.unlink()
    table = Table(Game.resume(table.game.folder), drawn)
    table.play("4H 4S")
    table.tap(GiveSlap(3, "Ann"))
    table.slap("Ann")
    assert table.leave() == [(FIRST, "Ann wins 2 cards"), ("clips/slap-0003.mp4", "Ann wins 2 cards")]


def test_a_clip_that_a_record_names_outside_the_games_clips_is_never_written(table):
    table.play("7H 7S")
    table.slap("Bob", "Ann")
    table.replays.close()
    (table.game.folder / FIRST).rename(table.game.folder / "mine.mp4")
    table = Table(table.game, table.drawn)
    table.play("2H 2S")
    table.game.report(Scramble((Landing("Ann", table.now),), clip="mine.mp4"))
    assert table.leave() == [(FIRST, "Bob wins 2 cards")]


def test_calls_only_has_no_names_or_counts_to_show_and_so_no_clips(tmp_path, drawn):
    table = Table(Game.start(tmp_path, (), HouseRules()), drawn)
    table.play("7H 7S")
    table.slap("Bob")
    assert table.leave() == []
