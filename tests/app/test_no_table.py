"""A camera with no table, with the real models."""

from itertools import cycle

from referee.app import Options, open_game
from referee.files.folders import table_file
from referee.rules.plays import Scramble
from referee.video.frame import Frame
from tests.acting import Scene
from tests.app.stand_ins import ScriptedCamera

PLAYERS, RANKS = ("Ann", "Bob", "Cy"), ("2", "9", "4", "7", "3", "10", "5")


def watched(scene, resources, **options):
    frames = (Frame(scene.film.picture(t), t) for t in scene.film.camera.times(scene.t + 1)[::2])
    with open_game(Options(mute=True, rules="simple", **options), resources, source=ScriptedCamera(*frames)) as loop:
        loop.announcer.listen((events := []).append)
        loop.run()
    return loop, events


def of(kind, events, *fields):
    return [tuple(each[field] for field in fields) for each in events if each["type"] == kind]


def test_the_first_flips_give_the_seats_and_count_but_only_later_slaps_are_fined(resources, heard):
    scene = Scene(PLAYERS).flip("Ann", "2S").flip("Bob", "9H").slap("Cy").lift("Cy")
    for player, card in zip(("Cy", "Ann", "Bob", "Cy", "Ann"), ("4C", "7D", "3S", "10H", "5C"), strict=True):
        scene.flip(player, card)
    loop, events = watched(scene.slap("Bob").lift("Bob"), resources, players=PLAYERS)
    assert [(player, card[:-1]) for player, card in of("flip", events, "player", "card")] == [
        *zip(cycle(PLAYERS), RANKS)
    ]
    assert of("slap", events, "player", "verdict")[:2] == [("Cy", "ignored"), ("Bob", "bad")]
    assert [bool(each.play.clip) for each in loop.game.plays() if isinstance(each.play, Scramble)] == [False, True]
    assert not table_file().exists()


def test_with_no_names_it_counts_the_players_and_calls_nothing_late(resources):
    scene = Scene(PLAYERS[:2]).flip("Bob", "2S").flip("Ann", "KH").flip("Bob", "QD").flip("Ann", "JC").flip("Bob", "AS")
    loop, events = watched(scene.flip("Ann", "KD").flip("Bob", "QS"), resources)
    assert loop.game.dealt.names == ("Player 1", "Player 2")
    assert [player[-1] for (player,) in of("flip", events, "player")] == [*"1212121"]
    challenges = of("challenge", events, "decided")
    assert (len(challenges), challenges[1]) == (6, challenges[0])
    assert min(of("say", events, "decided")) > challenges[0]


def test_a_game_may_begin_with_a_joker_that_lies_for_long(resources):
    scene = Scene(PLAYERS[:2]).flip("Bob", "JOKER", wait=4).flip("Ann", "9H").flip("Bob", "4D").flip("Ann", "2C")
    _, events = watched(scene, resources, players=("Bob", "Ann"))
    assert of("flip", events, "player", "card")[:2] == [("Bob", "JOKER"), ("Ann", "9H")]
