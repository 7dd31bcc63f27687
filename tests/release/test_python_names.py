"""The names of docs/scripting.md answer as they did when release 6d63aac ran `stored/script.py`.

That program also looked into fields that the manual does not show. Those answers are not compared.
"""

from dataclasses import asdict
from pathlib import Path

import pytest

from referee.errors import UnusableInput
from referee.game.past import past_game
from referee.rules import plays
from referee.rules.cards import JOKER, Card, parse_card
from referee.rules.events import Event
from referee.rules.history import History
from referee.rules.house import PRESETS, HouseRules
from referee.rules.state import State, deal
from referee.rulesfile import load_rules
from referee.table import Seat, Table, Zone, load_table, save_table
from referee.voice.names import speak_our_names
from tests.release.released import assert_same, printed


def answers(*about):
    return [value for line in printed("script.jsonl") for what, value in line.items() if what in about]


def flip(card, *more):
    return plays.Flip(parse_card(card), *more)


def slap(name):
    return plays.Scramble((plays.Landing(name),))


def test_cards():
    assert [[str(parse_card(text)) for text in ("AS", "th", "10 h", "Q♦", "7", "?", "joker")]] == answers("cards")
    assert (parse_card("QD"), parse_card("JOKER")) == (Card("Q", "D"), JOKER)


def test_presets_and_rules_files():
    (presets,), (files,) = answers("presets"), answers("rules")
    for kids in (presets["kids"], files[1]):
        kids["slaps_during_challenge"] = "ignored"  # CHANGELOG.md has the upgrade step.
    assert_same({name: asdict(rules) for name, rules in PRESETS.items()}, presets)
    loaded = map(load_rules, (None, "Kids", "rules.toml", Path("typed.rules.toml")))
    assert_same(list(map(asdict, loaded)), files)


def test_every_kind_of_play_gives_its_events():
    hands = plays.Landing("Bob", 2.3), plays.Landing("Ann", 2.4)
    made = [
        flip("7H", "Bob", 1.0),
        flip("7S", "Cy", 2.0),
        plays.Scramble(hands, margin=0.1, uncertainty=0.02, more_fingers="Bob", clip="clips/1.mp4"),
        plays.Pickup("Bob", 3.0),
        *(flip("JD"), flip("4C"), plays.Pickup(), flip("9D"), slap("Ann")),
        *(plays.Hover("Cy", 5.0), plays.Foul("Cy", 6.0), plays.Join("Di", 7.0), slap("Di"), flip("9S"), slap("Di")),
        plays.Doubt("a card may have been missed", 8.0, True),
        *(plays.SetCount("Ann", 1, 9.0), plays.SetTurn("Ann", 10.0), flip("3H"), flip("3D"), slap("Bob")),
        *(plays.Leave("Cy", 11.0), plays.TimeUp(12.0)),
    ]
    game = History(deal(["Ann", "Bob", "Cy"], HouseRules(hover="warn", strikes=2)))
    game.play(flip("2C"))
    today = [list(map(Event.as_json, game.play(play))) for play in made]
    assert_same(today, [[event for _, event in then] for then in answers(*{type(play).__name__ for play in made})])

    game.undo()
    assert_same([[event.as_json() for event in game.play(plays.End(13.0))]], answers("ended"))
    assert isinstance(game.state, State)
    assert game.state.counts == answers("states")[0][-1]["counts"]


def test_table_files():
    assert_same(asdict(load_table(Path("home/table.toml"))), answers("table")[0][0])
    assert_same([asdict(load_table(Path("typed.table.toml")))], answers("typed table"))
    table = Table(Zone(0.1, 0.2, 0.3, 0.4), (Seat("Åsa", 0, 1), Seat("Bob", 0.5, 0)), card_width=0.08, deck="nordic")
    save_table(table, Path("new/table.toml"))
    assert load_table(Path("new/table.toml")) == table


def test_past_games():
    counts = [past_game(folder).state.counts for folder in sorted(Path("home/games").iterdir())]
    assert counts == [state["counts"] for state in answers("state")]


def test_names_that_were_rendered_then_need_no_download():
    assert speak_our_names(["Åsa", "BOB"]) == answers("unsayable")[0][0]


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: parse_card("1X"),
        lambda: deal(["Ann"], HouseRules()),
        lambda: load_rules("simpel"),
        lambda: load_table(Path("rules.toml")),
        lambda: save_table(Table(Zone(0.1, 0.2, 0.3, 0.4), ()), Path("new/table.toml")),
        lambda: past_game(Path("nowhere")),
    ],
)
def test_unusable_input_is_refused(attempt):
    with pytest.raises(UnusableInput):
        attempt()
