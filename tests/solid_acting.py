"""Acted scenes with arms that have depth. They need the `train` extra and the arm's mesh, which CI must have."""

import importlib.util
import math
import os
import tempfile
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from datasets.art.hands import SKIN_TONES
from datasets.art.ink import plain
from datasets.art.stock import Stock
from datasets.rng import Rng
from datasets.simulator.camera import Camera
from datasets.simulator.edge import Stand
from datasets.simulator.habits import Habits
from datasets.simulator.motion import Arc, striking
from datasets.simulator.reaches import Reach
from referee.watch.pipeline import Pipeline
from tests.acting import Scene, deck

needs_depth = pytest.mark.skipif(
    not all(map(importlib.util.find_spec, ("numba", "anny"))) and not os.environ.get("REFEREE_TEST_TRAINING"),
    reason="needs the train extra and anny",
)
WOOD = plain(256, 256, (90, 130, 170))
CAMERA = Camera(width=576, height=432, noise=1)
SLAP = Reach(0.3, 0.2, striking(1.6, 0.3), 0, Arc(0.9, 0.9, 1.2), 0, 0.4, -0.04, {"flat": 1, "spread": 0.5})
FLINCH = replace(SLAP, ease=striking(1.6, 0.8), arc=Arc(0.5, 0.2), lowest=0.95, shape={"flat": 0.85, "spread": 0.5})
"""It stops 6 cm up."""


@cache
def rig():
    from datasets.solid.rig import load_rig

    with tempfile.TemporaryDirectory() as folder:
        return load_rig(Path(folder))


class SolidScene(Scene):
    def __init__(self, degrees, players=("Ann", "Bob", "Cy")):
        from datasets.solid.film import SolidFilm
        from datasets.solid.lights import Lamp, Lighting

        super().__init__(players, habits=Habits(swing=0.33, both_hands=0))
        tones = [tones[0] for tones in SKIN_TONES.values()]
        people = [Stock().person(Rng(name), tone) for name, tone in zip(players, tones, strict=False)]
        lighting = Lighting([Lamp(np.full(3, 0.45, np.float32), 0.4 + 0.2j, 0.15)])
        stand = Stand(math.radians(degrees), 7 if degrees > 45 else 9, field=0.85 if degrees > 45 else 0.75)
        self.film = SolidFilm(Rng("film"), self.stage, CAMERA, stand, WOOD, deck(), people, rig(), lighting)
        self.pipeline = Pipeline(self.film.table())

    def flip(self, player, card):
        self.landed = self.stage.flip(player, card, self.t + 0.5, 0.35)
        self.t = self.landed + 0.5
        return self

    def dash(self, player, reach, after=0.45, other_hand=False):
        sitter, self.slapped = self.stage.sitters[player], self.landed + after
        hand = sitter.other_hand if other_hand else sitter.hand
        self.stage.dash(player, hand, self.slapped, reach)
        self.t = max(self.t, self.stage.withdraw(player, self.slapped + reach.dwell, hand=hand))
        return self
