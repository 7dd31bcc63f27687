"""What a record holds, one entry a line."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from referee.rules.house import HouseRules
from referee.rules.plays import Play
from referee.table import Table


@dataclass(frozen=True)
class Deal:
    """The first line: who plays, and by what rules."""

    started: datetime
    players: tuple[str, ...]
    rules: HouseRules


@dataclass(frozen=True)
class Sitting:
    """The referee starts to watch: once for a new game, and again for each resume or change of seats."""

    table: Table
    video: str | None = None  # the file that is watched, or None for a camera or a stream
    offset: float = 0.0  # the game's clock less the source's


@dataclass(frozen=True)
class Pause:
    """Whether play is paused from this time on."""

    paused: bool
    t: float


@dataclass(frozen=True)
class Edit:
    """A correction: `plays` take the place of the plays from `start` up to `stop`."""

    what: str
    by: Literal["table", "camera", "undo"]
    start: int
    stop: int
    plays: tuple[Play, ...]


Entry = Play | Edit | Pause | Sitting
