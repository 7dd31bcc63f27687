from dataclasses import replace

import pytest

from referee.game.past import past_game
from referee.replay.looks import NO_RULING, look_at
from referee.rules.plays import Landing, Scramble
from tests.season.games import plays_of, store

FLIPS = [Scramble((Landing(name, t),), sure=0.02) for name, t in (("Ann", 2), ("Bob", 4), ("Bob", 6), ("Ann", 8))]
UNRULED_RACE = Scramble((Landing("Bob", 8.5), Landing("Ann", 8.6)), margin=0.1, uncertainty=0.01, sure=0.9)


@pytest.fixture
def look():
    """The cards land every two seconds, and the double is slapped at 4.3 s."""
    game = past_game(store("game", "7H 7S, slap Ann 0.3 Bob 0.35, 2C 9D"))
    return lambda t, touches=(*FLIPS, UNRULED_RACE), **more: look_at(t, game.rulings, game.dealt, touches, **more)


@pytest.mark.parametrize("t", [3.6, 4.0, 4.3, 5.3])
def test_near_a_slap_that_was_ruled_it_is_that_slaps_replay_and_not_the_flip_before(look, t):
    assert (look(t).clip, look(t).story.headline) == ("clips/slap-0001.mp4", "Ann wins 2 cards")


def test_hands_that_were_not_ruled_on_are_ordered_over_the_pile_as_it_lay(look):
    story = look(8.1).story
    assert (story.headline, story.underneath, story.cards, story.marked) == (NO_RULING, "Bob", ("2C", "9D"), ())
    assert story.reason.startswith("Bob's hand lay underneath Ann's") and "±" in story.reason


def test_a_race_that_was_too_doubtful_to_fine_still_tells_who_was_first():
    doubted = replace(UNRULED_RACE, doubtful=True, clip="clips/slap-0001.mp4")
    game = past_game(store("doubted", [*plays_of("2C 9D 4H 7S"), doubted]))
    assert look_at(8.5, game.rulings, game.dealt, ()).story.underneath is None
    assert look_at(8.5, game.rulings, game.dealt, [UNRULED_RACE]).story.underneath == "Bob"


def test_a_lone_hand_is_named(look):
    assert (look(2.2).story.reason, look(2.2).story.first) == ("Only Ann's hand was seen to land", 2)


def test_with_no_hand_in_reach_or_in_the_pictures_the_moment_itself_is_shown(look):
    for story, t in ((look(20).story, 20), (look(9.5, since=9).story, 9.5)):
        assert (story.first, story.touches, story.reason) == (t, (), "No hand was seen to touch the pile")


def test_hands_at_a_table_with_no_seats_get_no_names(look):
    story = look(20, [Scramble((Landing("", 20.4),), sure=0.9)]).story
    assert (story.first, story.touches) == (20.4, ())
