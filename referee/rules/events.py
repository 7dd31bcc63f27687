"""What the referee rules. `Event.as_json` gives the form that scripts read."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from enum import StrEnum
from numbers import Real
from typing import Any, ClassVar

from referee.rules.cards import Card
from referee.rules.names import UNNAMED

SECONDS_DECIMALS = 4  # a tenth of a millisecond: finer than any camera can tell


class Verdict(StrEnum):
    GOOD = "good"
    LATE = "late"
    BAD = "bad"
    TOO_CLOSE = "too_close"
    IGNORED = "ignored"


@dataclass(frozen=True, slots=True)
class Event:
    type: ClassVar[str]
    t: float | None = field(default=None, kw_only=True)

    def as_json(self) -> dict[str, Any]:
        """The type, then every field that has a value, with the time last. Only players have names and counts."""
        when, *rest = fields(self)
        values = ((each.name, getattr(self, each.name)) for each in (*rest, when))
        keys = {name: _json(value) for name, value in values}
        return {"type": self.type} | {name: value for name, value in keys.items() if value not in (None, UNNAMED, {})}


def _json(value: object) -> object:
    match value:
        case Card() | Verdict():
            return str(value)
        case Real() if not isinstance(value, int):
            return round(float(value), SECONDS_DECIMALS)
        case tuple():
            return list(value)
        case Mapping():
            return dict(value)
    return value


@dataclass(frozen=True, slots=True)
class Flipped(Event):
    type = "flip"
    card: Card
    player: str
    sure: float | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Slappable(Event):
    type = "slappable"
    combos: tuple[str, ...]
    own: str | None = None  # the first of them that is the table's own

    @property
    def spoken(self) -> str:
        return self.own or self.combos[0]


@dataclass(frozen=True, slots=True)
class Challenged(Event):
    type = "challenge"
    player: str  # who pays
    by: str
    chances: int


@dataclass(frozen=True, slots=True)
class Chance(Event):
    type = "chance"
    player: str
    used: int
    left: int


@dataclass(frozen=True, slots=True)
class ChallengeWon(Event):
    type = "challenge_won"
    player: str


@dataclass(frozen=True, slots=True)
class ChallengeStopped(Event):
    type = "challenge_stopped"
    player: str  # who paid the stopper


@dataclass(frozen=True, slots=True)
class Slap(Event):
    type = "slap"
    player: str
    verdict: Verdict
    combos: tuple[str, ...]
    clip: str | None = None
    reaction: float | None = None  # seconds since the top card landed
    margin: float | None = None
    uncertainty: float | None = None
    more_fingers: str | None = None
    sure: float | None = field(default=None, compare=False)
    fine: str | None = None  # "cancelled" or "unpaid", for a bad slap that cost nothing
    head_start_ms: int | None = None  # this hand's, where it raced for a legal slap
    own: str | None = None  # the first of `combos` that is the table's own
    in_challenge: bool | None = None  # True when it is ignored, and would have been good outside a challenge

    @property
    def spoken(self) -> str:
        """The combination that is called, or nothing if there was none."""
        return self.own or "".join(self.combos[:1])


@dataclass(frozen=True, slots=True)
class Penalty(Event):
    type = "penalty"
    player: str
    cards: int
    to: Mapping[str, int] | None = None  # who gets how many, where they don't go under the pile


@dataclass(frozen=True, slots=True)
class LockedOut(Event):
    type = "lockout"
    player: str
    flips: int | None = None  # None: until somebody else's good slap


@dataclass(frozen=True, slots=True)
class Freed(Event):
    type = "freed"
    player: str


@dataclass(frozen=True, slots=True)
class Strike(Event):
    type = "strike"
    player: str
    strikes: int
    barred: bool


@dataclass(frozen=True, slots=True)
class Fouled(Event):
    type = "foul"
    player: str
    reason: str  # "hover", "called" or "out_of_turn"
    warning: bool
    card: Card | None = None  # the one that is burnt for being out of turn


@dataclass(frozen=True, slots=True)
class PileWon(Event):
    type = "pile_won"
    player: str
    reason: str  # "slap" or "challenge"
    cards: int
    counts: Mapping[str, int]
    estimates: bool | None = None  # True when the counts are estimates
    taken_from: str | None = None  # who was given this same pile by an earlier event
    forfeited_by: str | None = None  # whose bad slap or foul gave it away


@dataclass(frozen=True, slots=True)
class Objection(Event):
    type = "objection"
    player: str  # who was first
    taken_by: str


@dataclass(frozen=True, slots=True)
class PileTaken(Event):
    """The pile has left the table of a game with no players. It ends the voice's calls, and scripts are not told."""

    type = "pile_taken"


@dataclass(frozen=True, slots=True)
class Out(Event):
    type = "out"
    player: str


@dataclass(frozen=True, slots=True)
class BackIn(Event):
    type = "back_in"
    player: str


@dataclass(frozen=True, slots=True)
class Left(Event):
    type = "leave"
    player: str
    cards: int


@dataclass(frozen=True, slots=True)
class Joined(Event):
    type = "join"
    player: str


@dataclass(frozen=True, slots=True)
class TookOver(Event):
    type = "takeover"
    player: str
    replaces: str
    cards: int


@dataclass(frozen=True, slots=True)
class GameOver(Event):
    type = "game_over"
    winners: tuple[str, ...]
    reason: str  # "all_cards", "time" or "ended"


@dataclass(frozen=True, slots=True)
class Unsure(Event):
    type = "unsure"
    about: str
    ask: str | None = None  # "out", "won" or "turn": a question about `player`. "teach": the deck needs it
    player: str | None = None
    bad_slap: bool | None = None  # True when the slap is called bad, and only the table's warm-up withholds the fine


@dataclass(frozen=True, slots=True)
class Corrected(Event):
    type = "correction"
    what: str
    counts: Mapping[str, int] | None = None  # as they now stand
    quiet: bool | None = None  # True when it is not worth a call: a suit, or what the table knows already
