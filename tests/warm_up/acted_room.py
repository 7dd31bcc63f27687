"""A room whose camera films people who do what the warm-up asks, with the real models."""

from dataclasses import replace

from datasets.rng import Rng
from datasets.simulator.drill import Actors
from datasets.simulator.habits import Habits
from referee.files.folders import table_file
from referee.table import save_table
from referee.video.frame import Frame
from tests.acting import CAMERA, Scene
from tests.app.room import Room, Webcam

FPS = 20


class ActedCamera(Webcam):
    """Time passes only while the test waits for something."""

    def read(self, timeout=0):
        room = self._room
        if room.awaited is None or room.awaited():
            room.awaited = None
            room.session.commands.wait(0.1)
            return None
        self.newest = self.clock = self.clock + 1 / FPS
        return Frame(room.next_picture(), self.clock)


class ActedRoom(Room):
    def __init__(self, lapses=None, camera=None):
        super().__init__(real_models=True)
        self.scene = Scene(camera=replace(CAMERA, fps=FPS), habits=Habits(swing=0.3))
        self.awaited, self.prompts = None, []
        self.actors = Actors(Rng("actors"), self.scene.stage, lapses, solid=False)
        save_table(replace(self.scene.film.table(), camera=camera), table_file())

    def open_source(self, wanted, fast=False):
        return super().open_source(wanted) if self.is_phone(wanted) else ActedCamera("Built-in", self)

    def next_picture(self):
        self.advance(1 / FPS)
        if warm_up := getattr(self.session.phase, "warm_up", None):
            self.actors.follow(warm_up.rounds.drill.step, warm_up.rounds.drill.heard)
        if (said := self.snapshot.prompted) and said.number > len(self.prompts):
            self.prompts.append(said.call.text)
        return self.scene.film.picture(self.clock())

    def film_until(self, holds):
        self.awaited = holds
        self.until(lambda: self.awaited is None)
        self.scene.t = self.scene.landed = self.clock() + 0.5
        return self.scene

    @property
    def verdict(self):
        return self.snapshot.warm_up and self.snapshot.warm_up.verdict
