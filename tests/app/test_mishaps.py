"""The demo clip through the whole loop, with something wrong with its picture."""

from dataclasses import replace

import pytest

from referee.app import Options, open_game
from referee.files.folders import demo_file
from referee.game.record.reading import read_record
from referee.table import load_table
from referee.video.frame import Frame
from tests.app.stand_ins import ScriptedCamera
from tests.demo_frames import SPOILT, TURNS, demo_frames

FLIPS = [("Ann", "3"), ("Bob", "5"), ("Cy", "3"), ("Ann", "10")]


@pytest.fixture
def play(tmp_path):
    def played(spoil=None, start=0, end=99, pause=False):
        """`spoil` changes the picture between those times."""
        items, paused = [], False
        for frame in demo_frames():
            within = start <= frame.t < end
            if pause and paused != (paused := within):
                items.append(lambda on=paused: loop.pause(on))
            items.append(Frame(spoil(frame.picture), frame.t) if spoil and within else frame)
        table = replace(load_table(demo_file("table.toml")), mirrored=False)
        options = Options(table=table, game_dir=tmp_path / "game", mute=True)
        with open_game(options, source=ScriptedCamera(*items)) as loop:
            loop.events = []
            loop.announcer.listen(loop.events.append)
            loop.run()
        return loop

    return played


def of(loop, kind, *keys):
    return [tuple(event[key] for key in keys) for event in loop.events if event["type"] == kind]


def flips(loop):
    """By rank, since a suit may be left open."""
    return [(player, card[:-1]) for player, card in of(loop, "flip", "player", "card")]


def said_about_the_picture(loop):
    return [text for (text,) in of(loop, "say", "text") if "see" in text or "picture" in text]


@pytest.mark.parametrize("name", ["half", "right", "mirrored", "between bars"])
def test_a_picture_that_turns_takes_the_seats_with_it(play, name):
    loop = play(TURNS[name], start=2.8)
    assert flips(loop) == FLIPS
    assert of(loop, "pile_won", "player", "cards") == [("Ann", 3)]
    assert (len(said_about_the_picture(loop)), loop.game.view().state.estimates) == (1, False)
    assert [(about, bool(text)) for about, text in of(loop, "trouble", "about", "text")] == [
        ("turn", True),
        ("turn", False),
    ]
    assert read_record(loop.game.folder).sitting.table == loop.sitting.table


@pytest.mark.parametrize("name", SPOILT)
def test_a_spoilt_picture_is_said_once_and_the_card_that_landed_in_it_counts(play, name):
    loop = play(SPOILT[name], start=2.6, end=4.15)
    assert flips(loop) == FLIPS
    assert of(loop, "pile_won", "player", "cards") == [("Ann", 3)]
    assert (len(said_about_the_picture(loop)), loop.game.view().state.estimates) == (2, True)
    (about, text), over = of(loop, "trouble", "about", "text")
    assert (about, over) == ("view", ("view", None))
    assert {"hidden": "between the camera and the pile"}.get(name, name) in text


def test_a_card_that_lands_in_a_pause_counts_and_the_slap_that_it_allows_is_good(play):
    loop = play(start=2.6, end=4.15, pause=True)
    assert flips(loop) == FLIPS
    assert (of(loop, "slap", "player", "verdict")[0], loop.game.view().state.estimates) == (("Ann", "good"), True)


def test_a_picture_that_turns_in_a_pause_is_followed(play):
    loop = play(TURNS["half"], start=2.6, end=3.0, pause=True)
    assert flips(loop) == FLIPS
    assert loop.sitting.table.places == load_table(demo_file("table.toml")).places
    assert of(loop, "trouble", "about")[0] == ("turn",)
