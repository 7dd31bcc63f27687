"""A user's program. It uses every Python name in docs/scripting.md, and prints a line of JSON for each answer."""

import json
import os
from dataclasses import asdict, replace
from pathlib import Path

from referee.errors import UnusableInput
from referee.game.past import past_game
from referee.rules import events, plays
from referee.rules.cards import JOKER, Card, parse_card
from referee.rules.history import History
from referee.rules.house import PRESETS, HouseRules
from referee.rules.state import State, deal
from referee.rulesfile import load_rules
from referee.table import Seat, Table, Zone, load_table, save_table
from referee.voice.names import speak_our_names

HOME = Path(os.environ["REFEREE_HOME"])


def show(what, value):
    print(json.dumps({what: value}))


def state_of(state):
    assert isinstance(state, State)
    return {
        "names": state.names,
        "counts": state.counts,
        "turn": state.turn,
        "pile": [[str(card) for card in state.pile.cards], state.pile.burned, state.pile.size, state.pile.combos],
        "players": [asdict(player) for player in state.players],
        "challenge": state.challenge and [state.challenge.by, state.challenge.chances, state.challenge.left],
        "owed_to": state.owed_to,
        "estimates": state.estimates,
        "over": state.over,
        "winners": state.winners,
        "rules": asdict(state.rules),
    }


def flip(card, *more):
    return plays.Flip(parse_card(card), *more)


def slap(*names):
    return plays.Scramble(tuple(plays.Landing(name) for name in names))


show("cards", [str(parse_card(text)) for text in ("AS", "th", "10 h", "Q♦", "7", "?", "joker")])
show("card", [parse_card("QD") == Card("Q", "D"), parse_card("JOKER") == JOKER, Card(rank="7", suit=None).rank])
show("presets", {name: asdict(rules) for name, rules in PRESETS.items()})
show("rules", [asdict(load_rules(given)) for given in (None, "Kids", "rules.toml", Path("typed.rules.toml"))])
show(
    "deck", [HouseRules(jokers=2).deck_size, HouseRules() == PRESETS["standard"], HouseRules(1, ("double",)).as_keys()]
)

game = History(deal(["Ann", "Bob", "Cy"], HouseRules(hover="warn", strikes=2)), [flip("2C")])
for play in (
    flip("7H", "Bob", 1.0),
    plays.Flip(card=Card("7", "S"), player="Cy", t=2.0),
    plays.Scramble((plays.Landing("Bob", 2.3), plays.Landing("Ann", 2.4)), (), 0.1, 0.02, "Bob", "clips/1.mp4", ()),
    plays.Pickup("Bob", 3.0),
    flip("JD"),
    flip("4C"),
    plays.Pickup(),
    flip("9D"),
    slap("Ann"),
    plays.Hover("Cy", 5.0),
    plays.Foul("Cy", 6.0),
    plays.Join("Di", 7.0),
    slap("Di"),
    flip("9S"),
    slap("Di"),
    plays.Doubt("a card may have been missed", 8.0, True),
    plays.SetCount("Ann", 1, 9.0),
    plays.SetTurn("Ann", 10.0),
    flip("3H"),
    flip("3D"),
    slap("Bob"),
    plays.Leave("Cy", 11.0),
    plays.TimeUp(12.0),
):
    assert isinstance(play, plays.Play)
    show(type(play).__name__, [[type(event).__name__, event.as_json()] for event in game.play(play)])
show("undone", game.undo() == plays.TimeUp(12.0))
show("ended", [event.as_json() for event in game.play(plays.End(13.0))])
show("history", [len(game.steps), len(list(game.events())), str(game.steps[0].play.card), game.steps[0].after.turn])
show("states", [state_of(state) for state in (game.dealt, game.before(6), game.before(7), game.state)])
show("revision", isinstance(plays.Revision(1.0, JOKER), plays.Report))

for event in (
    events.Flipped(JOKER, "Ann", t=1.23456),
    events.Slappable(("double",)),
    events.Challenged("Bob", "Ann", 2),
    events.Chance("Bob", 1, 1),
    events.ChallengeWon("Ann"),
    events.Slap("Ann", events.Verdict.TOO_CLOSE, ("double",), "clips/1.mp4", 0.3, 0.01, 0.02, "Bob"),
    events.Penalty("Ann", 1),
    events.Strike("Ann", 3, True),
    events.Fouled("Ann", "hover", True),
    events.PileWon("Ann", "slap", 2, {"Ann": 27, "Bob": 25}, True),
    events.Out("Ann"),
    events.BackIn("Ann"),
    events.Left("Ann", 4),
    events.Joined("Ann"),
    events.GameOver(("Ann",), "time"),
    events.Unsure("the counts", "out", "Ann"),
    events.Corrected("7H was 7D", {"Ann": 26, "Bob": 25}, True),
):
    assert isinstance(event, events.Event)
    show(event.type, event.as_json())
show("verdicts", [events.Verdict(word).name for word in ("good", "late", "bad", "too_close", "ignored")])

table = load_table(HOME / "table.toml")
show("table", [asdict(table), table.names, table.places, table.named(["Di", "Ed", "Flo"]).names])
show("typed table", asdict(load_table(Path("typed.table.toml"))))
built = Table(Zone(0.1, 0.2, 0.3, 0.4), (Seat("Åsa", 0, 1), Seat(name="Bob", x=0.5, y=0.0)), "2", 0.08, True, "nordic")
for each in (built, replace(table, camera=None)):
    save_table(each, Path("new/table.toml"))
    show("saved", load_table(Path("new/table.toml")) == each)

for folder in sorted((HOME / "games").iterdir()):
    past = past_game(folder)
    show("game", [past.folder.name, past.started.isoformat(), past.seconds, past.plays, past.video])
    show("state", state_of(past.state))
    for each in past.scrambles:
        show("scramble", [each.t, [hand.as_json() for hand in each.slaps], each.clip and each.clip.name])
    for name, tally in past.statistics.players.items():
        show(name, asdict(tally) | {"best": tally.best_reaction, "usual": tally.usual_reaction})
    show("counts", past.statistics.counts)

# These names were rendered before, so nothing is downloaded.
show("unsayable", [speak_our_names(["Åsa", "BOB"]), speak_our_names(["Bob"], HOME / "voice", lambda what, done: None)])

for attempt in (
    lambda: parse_card("1X"),
    lambda: deal(["Ann"], HouseRules()),
    lambda: load_rules("simpel"),
    lambda: load_table(Path("rules.toml")),
    lambda: save_table(replace(built, seats=()), Path("new/table.toml")),
    lambda: past_game(Path("nowhere")),
):
    try:
        attempt()
    except UnusableInput as error:
        show("refused", isinstance(error, ValueError))
