"""What a game is started with."""

from dataclasses import dataclass
from pathlib import Path

from referee.rules.house import HouseRules
from referee.table import Table


@dataclass(frozen=True)
class Options:
    """The flags of `referee play`. None is a flag's default."""

    source: str | Path | None = None
    table: Table | Path | None = None
    rules: HouseRules | Path | str | None = None
    players: tuple[str, ...] | None = None
    game_dir: Path | None = None
    resume: bool = False
    events: str | None = None
    audio_out: Path | None = None
    mute: bool = False
    fast: bool = False
    hints: bool = True  # name a legal slap at once, not after somebody has slapped
    say_cards: bool = False
    calls_only: bool = False  # no names, seats or counts
    model: Path | None = None
    deck: str | None = None
    trace: Path | None = None
