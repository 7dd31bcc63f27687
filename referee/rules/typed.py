"""Typed plays, one a line."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from referee.errors import UnusableInput
from referee.rules.cards import JOKER, Card, spelled_card, unknown_card
from referee.rules.events import Corrected, Event
from referee.rules.game import objection
from referee.rules.history import History
from referee.rules.names import alike, player_name
from referee.rules.plays import End, Flip, Foul, Hover, Join, Landing, Leave, Pickup, Play, Scramble, TakeOver, TimeUp
from referee.rules.spelling import nearest, quoted, unknown
from referee.rules.wording import describe

LONGEST_LINE = 1000  # characters before any comment: eight long names take a third of it
COMMA = ","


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
_VERBS = ("slap", "join", "takeover", *_WITH_A_NAME, *_ALONE)
_TAKING_OVER = (["takeover"], ["take-over"], ["take", "over"], ["takes", "over"], ["took", "over"])


def judge_line(history: History, line: str) -> tuple[Event, ...]:
    """Adds a line's plays to the history, all or none, and returns their events. After the end, only undo counts."""
    steps = len(history.steps)
    try:
        return tuple(event for play in parse_line(line, history.state.names) for event in _judge(history, play))
    except UnusableInput:
        while len(history.steps) > steps:
            history.undo()
        raise


def _judge(history: History, play: Play | Undo) -> tuple[Event, ...]:
    if isinstance(play, Undo):
        if not history.steps:
            raise UnusableInput("there is no play to undo")
        undone = history.undo()
        return (Corrected(f"undid {describe(undone)}", history.state.counts),)
    if history.state.over:
        return ()
    if reason := objection(history.state, play):
        raise UnusableInput(reason)
    return history.play(play)


def parse_line(line: str, players: Sequence[str]) -> tuple[Play | Undo, ...]:
    """The play on a line, or its several flips. A blank line or a comment has none."""
    text = _before_the_comment(line, players).strip()
    if len(text) > LONGEST_LINE:
        raise UnusableInput(f"the line is longer than {LONGEST_LINE} characters; write one play a line")
    if not (words := _words(text)):
        return ()
    return _flips(words, players) or (_play(["pickup"] if alike(text) in ("pick up", "pick-up") else words, players),)


def _before_the_comment(line: str, players: Sequence[str]) -> str:
    """A # that stands in a player's name begins none."""
    marks = [(name[: at + 1], name[at:]) for name in map(alike, players) for at, c in enumerate(name) if c == "#"]
    for mark in re.finditer("#", line):
        if mark.start() > LONGEST_LINE:
            return line[: mark.start()]
        before, after = alike(line[: mark.end()]), alike(line[mark.start() :][:LONGEST_LINE])
        if not any(
            re.search(rf"(?<![^\s,;:]){re.escape(start)}\Z", before) and re.match(rf"{re.escape(end)}(?!\w)", after)
            for start, end in marks
        ):
            return line[: mark.start()]
    return line


def _words(text: str) -> list[str]:
    """A comma or a semicolon between two words is one itself, since it parts two names or two cards."""
    words = [COMMA if word == ";" else word for word in re.findall(r"[,;]|[^\s,;:]+", text) if alike(word)]
    return _trimmed(words)


def _trimmed(words: list[str]) -> list[str]:
    real = [at for at, word in enumerate(words) if word != COMMA]
    return words[real[0] : real[-1] + 1] if real else []


def _card(words: Sequence[str]) -> Card | None:
    return spelled_card(alike(" ".join(word for word in words if word != COMMA)))


def _flip(words: list[str], players: Sequence[str]) -> Flip | None:
    if card := _card(words):
        return Flip(card)
    player, after_name = _leading_name(words, players)
    return Flip(card, player) if player and (card := _card(after_name)) else None


def _flips(words: list[str], players: Sequence[str]) -> tuple[Flip, ...]:
    """`Bob 7H, 8H` is left out, which may mean either player's 8. So is `2 7H`, which may be a numbered line."""
    if flip := _flip(words, players):
        return (flip,)
    if COMMA in words:
        pieces = [list(piece) for is_comma, piece in groupby(words, COMMA.__eq__) if not is_comma]
    else:
        pieces = [[word] for word in words]
    flips = [flip for piece in pieces if (flip := _flip(piece, players))]
    clear = COMMA in words or all(flip.card.suit or flip.card == JOKER for flip in flips)
    return tuple(flips) if clear and len(flips) == len(pieces) and len({not f.player for f in flips}) == 1 else ()


def _play(words: list[str], players: Sequence[str]) -> Play | Undo:
    if takeover := _takeover(words, players):
        return takeover
    player, after_name = _leading_name(words, players)
    verb, rest = alike(words[0]), _trimmed(words[1:])
    if verb in _VERBS:
        return _verb(verb, rest, players)
    if player and COMMA in after_name:
        raise UnusableInput("name the player of every card on the line, or of none")
    if player and after_name:
        raise UnusableInput(unknown_card(" ".join(after_name)))
    if player:
        raise UnusableInput(f"which card did {player} flip? Write it after the name, as in '{player} 7H'")
    raise UnusableInput(_complaint(words, players))


def _takeover(words: list[str], players: Sequence[str]) -> TakeOver | None:
    """`takeover Zoe from Bob`, or as people say it: `Zoe takes over from Bob`. The "from" may be left out."""
    spoken = [alike(word) for word in words]
    verbs = ((at, verb) for at in range(len(words)) for verb in _TAKING_OVER if spoken[at : at + len(verb)] == verb)
    at, verb = next(verbs, (0, None))
    if verb is None or (at and spoken[0] in _VERBS):
        return None
    names = [*words[:at], *([COMMA] if at else []), *words[at + len(verb) :]]
    parts = [place for place, word in enumerate(names) if alike(word) in ("from", "for")]
    for cut in [place + 1 for place in parts] or range(1, len(names)):
        taker, (leaver, rest) = _trimmed(names[: cut - bool(parts)]), _leading_name(names[cut:], players)
        if taker and leaver and not rest and COMMA not in taker:
            seated, more = _leading_name(taker, players)
            return TakeOver(seated if seated and not more else player_name(" ".join(taker)), leaver)
    if parts and (written := names[parts[-1] + 1 :]) and not _leading_name(written, players)[0]:
        raise UnusableInput(unknown("player", " ".join(written), players))
    raise UnusableInput(f"takeover needs the newcomer and then the player who leaves: 'takeover Zoe from {players[0]}'")


def _verb(verb: str, rest: list[str], players: Sequence[str]) -> Play | Undo:
    if not rest:
        if verb in _ALONE:
            return _ALONE[verb]
        raise UnusableInput(f"{verb} needs a name, as in '{verb} {players[0]}'")
    if verb == "join":
        if COMMA in rest:
            raise UnusableInput("join takes one name")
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
    for name in sorted(players, key=lambda name: len(alike(name)), reverse=True):
        parts = _words(alike(name))
        for spelt in (parts, [part for part in parts if part != COMMA]):
            if spelt and [alike(word) for word in words[: len(spelt)]] == spelt:
                return name, _trimmed(words[len(spelt) :])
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
    if COMMA in words and _card(words[: words.index(COMMA)]):
        return "a line holds cards alone, as in '10H, 4C', or one other play"
    words = [word for word in words if word != COMMA]
    if len(words) > 1 and all(map(spelled_card, words)):
        return "write one card a line, or put commas between them"
    if len(words) > 1 and spelled_card(words[-1]):
        return unknown("player", " ".join(words[:-1]), players)
    if len(words[0]) > 2 and (meant := nearest(words[0], (*_VERBS, *players, str(JOKER)))):
        return f"unknown word {quoted(words[0])}; did you mean {meant!r}?"
    return unknown_card(" ".join(words))
