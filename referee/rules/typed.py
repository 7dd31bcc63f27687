"""Typed plays, one a line."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.errors import UnusableInput
from referee.rules.cards import JOKER, parse_card, spelled_card, unknown_card
from referee.rules.events import Corrected, Event
from referee.rules.game import objection
from referee.rules.history import History
from referee.rules.names import player_name
from referee.rules.plays import End, Flip, Foul, Hover, Join, Landing, Leave, Pickup, Play, Scramble, TimeUp
from referee.rules.spelling import nearest, plain, quoted, unknown
from referee.rules.wording import describe

LONGEST_LINE = 1000  # characters before any comment: eight long names take a third of it


@dataclass(frozen=True, slots=True)
class Undo:
    pass


_ALONE: dict[str, Play | Undo] = {"pickup": Pickup(), "undo": Undo(), "time": TimeUp(), "end": End()}
_WITH_A_NAME: dict[str, type[Leave | Hover | Foul | Pickup]] = {
    "leave": Leave,
    "hover": Hover,
    "foul": Foul,
    "pickup": Pickup,
}
_VERBS = ("slap", "join", *_WITH_A_NAME, *_ALONE)


def judge_line(history: History, line: str) -> tuple[Event, ...]:
    """Adds a line's play to the history, and returns its events. Once the game is over, only undo counts."""
    play = parse_line(line, history.state.names)
    if isinstance(play, Undo):
        if not history.steps:
            raise UnusableInput("there is no play to undo")
        undone = history.undo()
        return (Corrected(f"undid {describe(undone)}", history.state.counts),)
    if play is None or history.state.over:
        return ()
    if reason := objection(history.state, play):
        raise UnusableInput(reason)
    return history.play(play)


def parse_line(line: str, players: Sequence[str]) -> Play | Undo | None:
    """The play on a line, or None for a blank line or a comment."""
    text = line.partition("#")[0].strip()
    if len(text) > LONGEST_LINE:
        raise UnusableInput(f"the line is longer than {LONGEST_LINE} characters; write one play a line")
    words = ["pickup"] if plain(text) in ("pick up", "pick-up") else _words(text)
    if not words:
        return None
    if card := spelled_card(" ".join(words)):
        return Flip(card)
    player, after_name = _leading_name(words, players)
    if player and (card := spelled_card(" ".join(after_name))):
        return Flip(card, player)

    verb, rest = plain(words[0]), words[1:]
    if verb in _VERBS:
        return _verb(verb, rest, players)
    if player and after_name:
        return Flip(parse_card(" ".join(after_name)), player)
    if player:
        raise UnusableInput(f"which card did {player} flip? Write it after the name, as in '{player} 7H'")
    raise UnusableInput(_complaint(words, players))


def _words(text: str) -> list[str]:
    return text.replace(",", " ").replace(":", " ").split()


def _verb(verb: str, rest: list[str], players: Sequence[str]) -> Play | Undo:
    if not rest:
        if verb in _ALONE:
            return _ALONE[verb]
        raise UnusableInput(f"{verb} needs a name, as in '{verb} {players[0]}'")
    if verb == "join":
        return Join(player_name(" ".join(rest)))
    if verb != "slap" and verb not in _WITH_A_NAME:
        raise UnusableInput(f"{verb} stands alone on its line")
    names = _names(rest, players)
    if verb == "slap":
        if len(set(names)) < len(names):
            raise UnusableInput("a player has one hand in a scramble; name each once")
        return Scramble(tuple(map(Landing, names)))
    if len(names) > 1:
        raise UnusableInput(f"{verb} takes one name")
    return _WITH_A_NAME[verb](names[0])


def _leading_name(words: list[str], players: Sequence[str]) -> tuple[str | None, list[str]]:
    """The longest name that the words start with, and the words after it."""
    for name in sorted(players, key=len, reverse=True):
        parts = _words(plain(name))
        if parts and [plain(word) for word in words[: len(parts)]] == parts:
            return name, words[len(parts) :]
    return None, words


def _names(words: list[str], players: Sequence[str]) -> list[str]:
    names = []
    while words:
        name, words = _leading_name(words, players)
        if name is None:
            raise UnusableInput(unknown("player", words[0], players))
        names.append(name)
    return names


def _complaint(words: list[str], players: Sequence[str]) -> str:
    if len(words) > 1 and all(map(spelled_card, words)):
        return "write one card a line"
    if len(words) > 1 and spelled_card(words[-1]):
        return unknown("player", " ".join(words[:-1]), players)
    if len(words[0]) > 2 and (meant := nearest(words[0], (*_VERBS, *players, str(JOKER)))):
        return f"unknown word {quoted(words[0])}; did you mean {meant!r}?"
    return unknown_card(" ".join(words))
