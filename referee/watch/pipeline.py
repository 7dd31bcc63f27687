"""From frames to reports: joins the observer, which has the pixels, to the watch's chain."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

from referee.rules.hint import Hint
from referee.rules.plays import Flip, Pickup, Report
from referee.sight.perception import Perception
from referee.sight.sighting import Sighting
from referee.table import Table
from referee.video.frame import Frame
from referee.video.marks import Mark
from referee.watch.chain import Chain
from referee.watch.geometry.moves import Move
from referee.watch.geometry.placement import Placement
from referee.watch.loading import Models
from referee.watch.model import Decision
from referee.watch.observation import Observation
from referee.watch.observer import Observer
from referee.watch.scene import Scene
from referee.watch.visibility import Hindrance

SHOWN = 0.8
"""The confidence from which a card's name is drawn on the picture."""
REMEMBERED_SECONDS = 180.0

Tracer = Callable[[Frame, Sighting, Sequence[Decision]], None]


class Pipeline:
    """The methods that only pass a call on are described in `Observer` and in `Chain`."""

    def __init__(self, table: Table, models: Models | None = None, trace: Tracer | None = None) -> None:
        models = models or Models()
        self.placement, self._trace = Placement(table), trace
        self.observer, self.chain = Observer(self.placement, models), Chain(self.placement, models.watch)
        self.still: Frame | None = None
        """The latest frame, if nothing near the pile has changed in it."""
        self._latest: tuple[Frame, Observation] | None = None
        self._estimator = models.watch
        self._remembered: deque[Observation] | None = None

    @property
    def perception(self) -> Perception:
        return self.observer.perception

    @property
    def sighting(self) -> Sighting | None:
        """The latest sighting, unless sight has begun again since."""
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
        """Watches that table from now on. The watch goes on where only the seats have changed."""
        keeps_the_view = self.placement.keeps_the_view(table)
        self.chain.reseat(table)
        if not keeps_the_view:
            self._look_anew()

    def use_deck(self, deck: str | None) -> None:
        """Sight begins again with that deck as it is now, and with the slant that has been measured."""
        self.placement.place(replace(self.placement.measured, deck=deck))
        self._look_anew()

    def keep_the_zone(self, frame: Frame) -> None:
        """Moves the zone to where the cards land, if they land elsewhere."""
        sighting, look_around = self.sighting, self.perception.look_around
        if sighting and (table := self.placement.where_cards_land(frame, sighting, look_around)):
            self.reseat(table)

    def note(self, report: Report) -> None:
        """Takes a report that is new to the game, to learn where the cards land."""
        if isinstance(report, Flip) and self.scene and self.scene.pile.top:
            self.placement.zone_keeper.flipped(self.scene.t, self.scene.pile.top.outline.centre)
        elif isinstance(report, Pickup):
            self.placement.zone_keeper.pile_taken()

    def restart(self) -> None:
        self.chain.restart()

    def forget_the_cards(self) -> None:
        self.chain.forget_the_cards()

    def follow(self, frame: Frame) -> Move | None:
        """Follows a picture that turns or slides. This is apart from `see`, since that may also happen in a pause."""
        if move := self.observer.follow(frame):
            self.chain.follow(move)
        return move

    def see(self, frame: Frame, hint: Hint) -> list[Report]:
        before = self.sighting
        seen = self.observer.observe(frame)
        self._latest, self.still = (frame, seen), frame if seen.sighting is before else None
        if (kept := self._remembered) is not None:
            kept.append(seen)
            while seen.t - kept[0].t > REMEMBERED_SECONDS:
                kept.popleft()
        return self._traced(self.chain.see(seen, hint))

    def remember(self) -> None:
        """Keeps the observations from now on."""
        self._remembered = deque()

    def remembered(self, since: float) -> list[Observation]:
        """Gives those from that time on and keeps no more. The chain begins anew, so that it can see them again."""
        kept, self._remembered = self._remembered or (), None
        self.chain = Chain(self.placement, self._estimator)
        return [each for each in kept if each.t >= since]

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

    def _look_anew(self) -> None:
        self.observer.look_anew()
        self.chain.look_anew()

    def _traced(self, reports: list[Report]) -> list[Report]:
        self.trace(*self.chain.decisions)
        return reports


def _mark(kind: Literal["hand", "card"], label: str, at: complex, seen: Observation) -> Mark:
    at = seen.sighting.top.to_picture(at)
    return Mark(kind, label, at.real / seen.size.real, at.imag / seen.size.imag)
