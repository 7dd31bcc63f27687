"""A past game, as `referee replay` shows it."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from referee.game.ledger import Ledger
from referee.game.record.reading import read_record
from referee.game.statistics import Statistics, statistics
from referee.rules.events import Slap, Verdict
from referee.rules.state import State


@dataclass(frozen=True)
class PastScramble:
    t: float
    slaps: tuple[Slap, ...]
    clip: Path | None  # None if it was never made or has been cleared


@dataclass(frozen=True)
class PastGame:
    folder: Path
    started: datetime
    seconds: float
    plays: int
    state: State
    scrambles: tuple[PastScramble, ...]
    statistics: Statistics
    video: str | None  # the file that was watched, or None for a camera


def past_game(folder: Path) -> PastGame:
    record = read_record(folder)
    ledger = Ledger.of(record)
    scrambles = []
    for step in ledger.history.steps:
        slaps = tuple(event for event in step.events if isinstance(event, Slap))
        if any(slap.clip or slap.verdict != Verdict.IGNORED for slap in slaps):
            scrambles.append(PastScramble(step.play.t or 0, slaps, clip_in(folder, slaps[0].clip)))
    plays, history = list(ledger.numbered()), ledger.history
    figures, video = statistics(plays, history.dealt), record.sitting.video if record.sitting else None
    return PastGame(
        folder, ledger.deal.started, ledger.played, len(plays), history.state, tuple(scrambles), figures, video
    )


def clip_in(folder: Path, clip: str | None, suffix: str = ".mp4") -> Path | None:
    """A record may come from somebody else, so it can name only a video or a photo in its own folder."""
    try:
        path = (folder / (clip or "")).resolve()
        return path if path.suffix == suffix and path.is_relative_to(folder.resolve()) and path.is_file() else None
    except (OSError, ValueError):
        return None
