"""Gives each slap its replay."""

from dataclasses import replace

from referee.app.stories import story_of
from referee.game.corrections import Correction
from referee.game.progress import Game
from referee.replay.replays import Replays
from referee.rules.plays import Report, Scramble


class Clipper:
    def __init__(self, game: Game, replays: Replays) -> None:
        self._game, self._replays = game, replays

    def seen(self, report: Report) -> Report:
        """The report with its clip, if it gets one."""
        view = self._game.view()
        if isinstance(report, Scramble) and not view.paused and (story := story_of(report, view.state)):
            return replace(report, clip=self._replays.scramble(story))
        return report

    def tapped(self, correction: Correction) -> Correction:
        return correction
