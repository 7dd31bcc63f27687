"""From frames to reports: joins the observer, which has the pixels, to the watch's chain."""

from collections.abc import Callable, Sequence
from typing import Literal

from referee.rules.hint import Hint
from referee.rules.plays import Report
from referee.sight.perception import Perception
from referee.sight.sighting import Sighting
from referee.table import Table
from referee.video.frame import Frame
from referee.video.marks import Mark
from referee.watch.chain import Chain
from referee.watch.loading import Models
from referee.watch.model import Decision
from referee.watch.observation import Move, Observation
from referee.watch.observer import Observer
from referee.watch.scene import Scene
from referee.watch.visibility import Hindrance

SHOWN = 0.8
"""The confidence from which a card's name is drawn on the picture."""

Tracer = Callable[[Frame, Sighting, Sequence[Decision]], None]


class Pipeline:
    """What it only passes on is described in `Observer` and in `Chain`."""

    def __init__(self, table: Table, models: Models | None = None, trace: Tracer | None = None) -> None:
        models = models or Models()
        self.observer, self.chain = Observer(table, models), Chain(table, models.watch)
        self.nudges, self._trace = self.observer.nudges, trace
        self.still: Frame | None = None
        """The latest frame, if nothing near the pile has changed in it."""
        self._latest: tuple[Frame, Observation] | None = None

    @property
    def perception(self) -> Perception:
        return self.observer.perception

    @property
    def sighting(self) -> Sighting | None:
        """The latest, unless the zone has been moved since."""
        return self.observer.sighting

    @property
    def scene(self) -> Scene | None:
        return self.chain.scene

    @property
    def hindrance(self) -> Hindrance | None:
        return self.chain.hindrance

    @property
    def lost_track(self) -> bool:
        return self.chain.lost_track

    def reseat(self, table: Table) -> None:
        """Another zone or other seats, for the networks that are loaded already. Only a zone restarts the watch."""
        if self.observer.reseat(table):
            self.chain.look_anew()
        self.chain.reseat(table)

    def read_anew(self, table: Table) -> None:
        self.observer.read_anew(table)
        self.chain.look_anew()
        self.chain.reseat(table)

    def measured(self, table: Table) -> Table:
        return self.observer.measured(table)

    def restart(self) -> None:
        self.chain.restart()

    def forget_the_cards(self) -> None:
        self.chain.forget_the_cards()

    def follow(self, frame: Frame) -> Move | None:
        """It is apart from `see`, since the picture may also move in a pause, when nothing is watched."""
        if move := self.observer.follow(frame):
            self.chain.follow(move)
        return move

    def see(self, frame: Frame, hint: Hint) -> list[Report]:
        before = self.sighting
        seen = self.observer.observe(frame)
        self._latest, self.still = (frame, seen), frame if seen.sighting is before else None
        return self._traced(self.chain.see(seen, hint))

    def finish(self, hint: Hint) -> list[Report]:
        return self._traced(self.chain.finish(hint)) if self.scene else []

    def marks(self) -> tuple[Mark, ...]:
        """The hands and cards in the latest frame."""
        if not self.scene or not self._latest or self.chain.blind:
            return ()
        seen, arms = self._latest[1], self.scene.arms.in_view()
        hands = [_mark("hand", arm.player, arm.hand.palm, seen) for arm in arms]
        faces = [face for face in seen.sighting.faces if face.reading.confidence * (1 - face.back) > SHOWN]
        return *hands, *(_mark("card", str(face.reading.card), face.outline.centre, seen) for face in faces)

    def trace(self, *decisions: Decision) -> None:
        """Writes decisions to the trace with the latest frame. The game's own come here too."""
        if self._trace and self._latest and decisions:
            self._trace(self._latest[0], self._latest[1].sighting, decisions)

    def _traced(self, reports: list[Report]) -> list[Report]:
        self.trace(*self.chain.decisions)
        return reports


def _mark(kind: Literal["hand", "card"], label: str, at: complex, seen: Observation) -> Mark:
    at = seen.sighting.top.to_picture(at)
    return Mark(kind, label, at.real / seen.size.real, at.imag / seen.size.imag)
