"""Watches the cards being gathered, shuffled and dealt, until a game begins."""

import math
from dataclasses import replace

from referee.rules.history import History
from referee.rules.plays import DoubtReason, Flip, Pickup, Report, Scramble
from referee.rules.state import State
from referee.video.frame import Frame
from referee.watch import first_card
from referee.watch.doubts import doubted
from referee.watch.new_deal import Lull
from referee.watch.pipeline import Pipeline

BARE_SECONDS = 3.0  # before a first card: its player's hand may hide the table for so long
GONE_SECONDS = 0.5  # of bare table, after which a card that showed was no flip
BACKS_SECONDS = 0.3  # of backs passing through the middle, which are a deal
SEEN_DEAL_SECONDS, UNSEEN_DEAL_SECONDS = 3.0, 8.0  # between two games, at the least
SURELY_PLAY = 3  # flips by more than one player, on a table that never looks bare


class Dealing:
    """Holds back what the camera reports until it looks like a game's opening. Times are on the coming game's clock."""

    def __init__(self, pipeline: Pipeline, after: Lull | None = None) -> None:
        """`after` is the lull since the last flip of the game before, if there was one."""
        self.pipeline = pipeline
        pipeline.chain.may_begin_midway(False)
        self.reports: list[Report] = []  # from the first flip on
        self.t = 0.0
        self.after_a_game = after is not None
        self._opened = self._on_bare_table = self._slapped = False
        self._bare, self._pale = -math.inf, 0.0  # when the table was last bare, and how much of it looked like faces
        self._last_played, self._backs = (after.began, BACKS_SECONDS * after.dealt) if after else (0.0, 0.0)

    @property
    def flips(self) -> list[Flip]:
        return [report for report in self.reports if isinstance(report, Flip)]

    def see(self, frame: Frame, dealt: State) -> bool:
        """Says whether play has begun."""
        plays = [report for report in self.reports if isinstance(report, Flip | Scramble)]
        dealt = replace(dealt, rules=replace(dealt.rules, out_of_turn="counts"))  # anybody may lead
        state, elapsed, self.t = History(dealt, plays).state, frame.t - self.t, frame.t
        reports, scene = self.pipeline.see(frame, state.hint()), self.pipeline.scene
        if scene and first_card.is_bare(scene):
            self._bare, self._pale = frame.t, first_card.loose_faces(scene)
            if not scene.pile.top or frame.t - scene.pile.top.seen > GONE_SECONDS:
                self._forget()
        if scene and not self.reports and first_card.shows_a_back(scene):
            self._backs += elapsed
        for report in reports:
            self._hold(report, state)
        if self.reports and not self._opened and self._looks_like_play():
            self._opened = not self.after_a_game or self._is_another_game()
        return self._opened

    def _hold(self, report: Report, state: State) -> None:
        if isinstance(report, Flip) and not self.reports:
            self._on_bare_table = (report.t or 0) - self._bare < BARE_SECONDS
        elif not self.reports:
            return
        if isinstance(report, Scramble):
            self._slapped = self._slapped or bool(state.pile.combos)
            report = report if state.pile.combos else doubted(report, DoubtReason.DEAL)
        self.reports.append(report)
        if isinstance(report, Pickup):
            self._forget()

    def _forget(self) -> None:
        if not self._opened:
            self.reports, self._slapped = [], False

    def _looks_like_play(self) -> bool:
        flips, scene = self.flips, self.pipeline.scene
        lies_alone = scene is not None and first_card.pile_lies_alone(scene, self._pale)
        if len(flips) >= SURELY_PLAY and _by_several(flips):
            return True
        return self._on_bare_table and (lies_alone or self._slapped or _by_several(flips))

    def _is_another_game(self) -> bool:
        """And not the last one going on, or one card that somebody has turned up to look at."""
        flips = self.flips
        seen = self._backs >= BACKS_SECONDS
        if (flips[0].t or 0) - self._last_played >= (SEEN_DEAL_SECONDS if seen else UNSEEN_DEAL_SECONDS):
            return seen or _by_several(flips)
        if _by_several(flips):
            self._last_played, self._backs = flips[-1].t or 0, 0
        return False


def _by_several(flips: list[Flip]) -> bool:
    """A flip with no player is by whoever's turn it is."""
    return len({flip.player or place for place, flip in enumerate(flips)}) > 1
