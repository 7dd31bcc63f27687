"""“The referee got this wrong”: keeps the last ten seconds as a test, whose truth follows the table's corrections."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from referee.errors import UnusableInput
from referee.game.progress import Game
from referee.game.truth import truth_of
from referee.replay.replays import Replays
from referee.replay.worker import Saved
from referee.rulesfile import save_rules
from referee.table import Seat, Table, save_table

FOLDER = "wrong"  # not among the clips, so that it is never cleared
FOLLOWED_SECONDS = 300  # a correction that comes later is about something else
PLAYS_LOOKED_AT = 1000  # more than that time can hold
SLACK_SECONDS = 1.5  # a card that the table added has only a rough time


@dataclass
class _Mistake:
    clip: str
    table: Table
    end: float
    fps: float
    version: int | None = None  # of the game, when the truth was last written


class Mistakes:
    """Any thread may save one. The thread that watches keeps their truth up to date."""

    def __init__(self, game: Game, replays: Replays) -> None:
        self._game, self._replays = game, replays
        self._followed: list[_Mistake] = []
        self._trouble: str | None = None

    def save(self, table: Table) -> Path:
        """Returns at once, with the path that the clip will have."""
        frames = self._replays.ring.between()
        if len(frames) < 2:
            raise UnusableInput("nothing has been played yet")
        clip = f"{FOLDER}/{Path(self._replays.next_clip(FOLDER)).name}"
        self._replays.last_seconds(plain=True, clip=clip)
        fps = (len(frames) - 1) / (frames[-1].t - frames[0].t)
        self._followed.append(_Mistake(clip, table, frames[-1].t + 1 / fps, fps))
        return self._game.folder / clip

    def keep_up(self, clips: Sequence[Saved]) -> str | None:
        """Returns why a truth could not be written, if so."""
        for mistake in tuple(self._followed):
            view = self._game.view()
            saved = next((saved for saved in reversed(clips) if saved.clip == mistake.clip), None)
            if saved and mistake.version != view.version:
                mistake.version, self._trouble = view.version, None
                try:
                    self._write(mistake, saved.start)
                except (OSError, UnusableInput) as error:
                    self._trouble = f"The test case was not saved: {getattr(error, 'strerror', None) or error}."
            if view.clock - mistake.end > FOLLOWED_SECONDS and not view.paused:
                self._followed.remove(mistake)
        return self._trouble

    def _write(self, mistake: _Mistake, start: float) -> None:
        game, video = self._game, self._game.folder / mistake.clip
        truth = truth_of(game.plays(PLAYS_LOOKED_AT), game.dealt, start, mistake.end)
        places = mistake.table.places
        seats = tuple(Seat(name, *places.get(name, (0.5, 1.0))) for name in truth.players)
        save_table(replace(mistake.table, seats=seats, camera=None), video.with_suffix(".table.toml"))
        save_rules(game.dealt.rules, video.with_suffix(".rules.toml"))
        about = {
            "type": "about",
            "video": video.name,
            "fps": round(mistake.fps, 2),
            "seconds": round(mistake.end - start, 2),
            "slack": SLACK_SECONDS,
            "initial": list(map(str, truth.initial)),
            "flips_only": truth.flips_only,
        }
        draft = video.with_suffix(".new")
        draft.write_text("".join(json.dumps(line) + "\n" for line in (about, *truth.events)), encoding="utf-8")
        draft.replace(video.with_suffix(".truth.jsonl"))
