"""The game goes on while a page is being drawn and tapped."""

import json

import pytest

from referee.errors import UnusableInput
from referee.web import scoreboard
from referee.web.snapshot import snapshot
from referee.web.taps import take


@pytest.fixture
def site(serve, room):
    site = serve(playing=True)
    room.pause(False)
    room.play("2H 4C")
    return site


def tap(site, name, **values):
    take(site, name, json.dumps(values).encode(), own=True)


def pile(room):
    return " ".join(map(str, room.state.pile.cards))


def test_a_flip_while_the_page_is_drawn_does_not_make_a_tap_correct_the_wrong_card(site, room, monkeypatch):
    def flip_meanwhile(*arguments):
        room.play("9S")
        return draw(*arguments)

    draw = scoreboard.scoreboard
    monkeypatch.setattr("referee.web.snapshot.scoreboard", flip_meanwhile)
    game = snapshot(site, own=True)["game"]
    assert game["pile"]["top"] == [{"card": play["card"], "play": play["number"]} for play in game["plays"]]
    assert [shown["card"] for shown in game["pile"]["top"]] == ["2H", "4C"]
    tap(site, "change-card", play=game["pile"]["top"][-1]["play"], card="7D")
    assert pile(room) == "2H 7D 9S"


def test_undo_takes_back_no_play_that_the_page_has_not_shown(site, room):
    seen = snapshot(site, own=True)["game"]["latest"]
    room.play("9S")
    with pytest.raises(UnusableInput, match="nothing was undone"):
        tap(site, "undo", play=seen)
    tap(site, "undo")
    tap(site, "undo", play=seen)
    tap(site, "undo", play=seen)  # a second press, before the page has caught up
    assert pile(room) == ""
