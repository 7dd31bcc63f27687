"""What a game is started with."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from referee.game.agreement import Agreement
from referee.game.same_video import VideoIs
from referee.rules.house import HouseRules
from referee.table import Table


@dataclass(frozen=True)
class Options:
    """The flags of `referee play`. None is a flag's default, which for the rules and the calls is what is saved."""

    source: str | Path | None = None
    table: Table | Path | None = None
    rules: HouseRules | Path | str | None = None
    players: tuple[str, ...] | None = None
    game_dir: Path | None = None
    resume: bool = False
    video_is: VideoIs | None = None
    slowed: float | None = None  # The factor of a video's slow motion. By default, the video or its play shows it.
    events: str | None = None
    audio_out: Path | None = None
    mute: bool = False
    fast: bool = False
    hints: bool | None = None  # name a legal slap at once, not after somebody has slapped
    say_cards: bool | None = None
    calls_only: bool | None = None  # no names, seats or counts
    coach: bool | None = None  # whole instructions and reasons, for beginners
    practice: bool = False  # One player flips and slaps, and nothing is kept.
    model: Path | None = None
    deck: str | None = None
    trace: Path | None = None
    own_table: bool = False  # The table is the one that the play shows, even if the saved one fits.
    demo: bool = False  # The rules and the players are the clip's, and nobody chose them.

    def over(self, saved: Agreement) -> Agreement:
        """The saved choice of calls, with each flag in the place of what it names.

        To name players is to keep score, and to say when slaps are called is to choose another level than the coach.
        """
        coach = False if self.hints is not None and self.coach is None else self.coach
        calls_only = False if self.players and self.calls_only is None else self.calls_only
        flags = {"hints": self.hints, "say_cards": self.say_cards, "calls_only": calls_only, "coach": coach}
        given: dict[str, Any] = {name: flag for name, flag in flags.items() if flag is not None}
        agreed = replace(saved, **given)
        return replace(agreed, hints=True) if agreed.coach else agreed
