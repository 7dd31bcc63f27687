"""The survey of a camera, whose frames come only once."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace

from referee.rules.house import HouseRules
from referee.setup.pile_search import Heap, PileSearch
from referee.setup.reaches import Reach, ReachLog
from referee.setup.survey import NO_PILE, Patience, SeatSearch, Survey
from referee.sight.networks import Networks
from referee.table import MIDDLE, Table
from referee.video.frame import Frame
from referee.video.source import Back, Lost, Source
from referee.watch.loading import Models
from referee.watch.pipeline import Pipeline

KEPT_SECONDS, KEPT_EVERY = 3.0, 0.06
"""The last frames are kept for so long and so far apart, to see who laid the card that shows where the pile is."""
IN_A_HURRY = Patience(rounds=1, most_flips=24)
"""The table hears no call until the search is over."""
RUN_UP = 2.0
"""Seconds before the first flip from which the game is watched again."""
QUIET_SECONDS = 0.05


def survey_camera(
    source: Source,
    models: Models,
    rules: HouseRules,
    players: Sequence[str] | None,
    pipeline_for: Callable[[Table], Pipeline],
    meanwhile: Callable[[Frame | Lost | Back | None], None],
    *,
    seats: bool = True,
) -> Survey:
    """Watches until the table is known, or without `seats` until a card is flipped. `meanwhile` gets all that comes.

    The survey's pipeline goes on where this has stopped, and remembers the play so far for the game to catch up on.
    """

    def remembering(table: Table) -> Pipeline:
        pipeline = pipeline_for(table)
        pipeline.remember()
        pipeline.placement.zone_keeper.provisional = True
        return pipeline

    live = LiveSurvey(models.networks(), remembering, rules, players, IN_A_HURRY)
    while not source.ended:
        meanwhile(item := source.read(QUIET_SECONDS))
        if isinstance(item, Frame) and (live.see(item) or (live.flips and not seats)):
            break
    if not (log := live.log):
        return live.survey()
    watched = log.pipeline.placement.table
    survey = live.survey(watched) if seats else Survey(watched)
    earlier = log.pipeline.remembered(since=log.reaches[0].t - RUN_UP if log.reaches else 0)
    return replace(survey, table=replace(watched, seats=survey.table.seats), pipeline=log.pipeline, earlier=earlier)


class LiveSurvey:
    def __init__(
        self,
        networks: Networks,
        pipeline_for: Callable[[Table], Pipeline],
        rules: HouseRules,
        players: Sequence[str] | None,
        patience: Patience,
    ) -> None:
        self._search, self._pipeline_for = PileSearch(networks), pipeline_for
        self._rules, self._players, self._patience = rules, players, patience
        self._kept: deque[Frame] = deque()
        self._pile: Heap | None = None
        self._seats: SeatSearch | None = None
        self._first_guess = Table(MIDDLE, ())

    @property
    def log(self) -> ReachLog | None:
        """None until the pile has been found."""
        return self._seats.log if self._seats else None

    @property
    def flips(self) -> list[Reach]:
        return self.log.flips if self.log else []

    def see(self, frame: Frame) -> bool:
        """Says whether the table is known. The watch begins again whenever another heap looks like the pile."""
        if self._kept and frame.picture.shape != self._kept[-1].picture.shape:
            self._search.forget()
            self._kept.clear()
            self._pile = self._seats = None
        if not (self._pile and self._pile.placed):
            self._search.see(frame)
        if (pile := self._search.pile) and pile is not self._pile:
            self._first_guess = pile.table()
            log = ReachLog(self._pipeline_for(self._first_guess), self._rules)
            self._pile, self._seats = pile, SeatSearch(log, self._players, self._patience)
            for earlier in self._kept:
                self._seats.see(earlier)
        self._keep(frame)
        return self._seats is not None and self._seats.see(frame)

    def survey(self, table: Table | None = None) -> Survey:
        """With no `table` to put the seats in, the zone is that of all the cards, unless the camera has moved."""
        if not self._seats or not self._pile:
            return Survey(self._first_guess, trouble=NO_PILE, firm=False)
        watched = self._seats.log.pipeline.placement.table
        return self._seats.survey(table or (self._pile.table() if watched == self._first_guess else watched))

    def _keep(self, frame: Frame) -> None:
        if not self._kept or frame.t >= self._kept[-1].t + KEPT_EVERY:
            self._kept.append(frame)
        while frame.t - self._kept[0].t > KEPT_SECONDS:
            self._kept.popleft()
