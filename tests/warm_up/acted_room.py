"""A room whose camera films people who do what the warm-up asks, with the real models."""

from dataclasses import replace

from datasets.rng import Rng
from datasets.simulator.drill import Actors
from datasets.simulator.habits import Habits
from referee.files.folders import table_file
from referee.table import save_table
from tests.acting import CAMERA, Scene
from tests.app.filmed_room import FilmedRoom, SceneCamera

FPS = 20


class ActedRoom(FilmedRoom):
    def __init__(self, lapses=None, camera=None):
        super().__init__(Scene(camera=replace(CAMERA, fps=FPS), habits=Habits(swing=0.3)), FPS)
        self.prompts = []
        self.actors = Actors(Rng("actors"), self.scene.stage, lapses, solid=False)
        save_table(replace(self.scene.film.table(), camera=camera), table_file())

    def open_source(self, wanted, fast=False):
        return super().open_source(wanted) if self.is_phone(wanted) else SceneCamera("Built-in", self)

    def act(self):
        if warm_up := getattr(self.session.phase, "warm_up", None):
            self.actors.follow(warm_up.rounds.drill.step, warm_up.rounds.drill.heard)
        if (said := self.snapshot.prompted) and said.number > len(self.prompts):
            self.prompts.append(said.call.text)

    @property
    def verdict(self):
        return self.snapshot.warm_up and self.snapshot.warm_up.verdict
