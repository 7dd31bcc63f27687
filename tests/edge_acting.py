"""Acted scenes, filmed from the table's edge."""

import math

import numpy as np

from datasets.art.hands import SKIN_TONES
from datasets.art.stock import Stock
from datasets.rng import Rng
from datasets.simulator.camera import Camera
from datasets.simulator.edge import EdgeFilm, Stand
from referee.video.frame import Frame
from referee.watch.pipeline import Pipeline
from tests.acting import FELT, Scene, deck

CAMERA = Camera(width=800, height=450, fps=20, noise=1)


class EdgeScene(Scene):
    def __init__(self, degrees=62, players=("Ann", "Bob", "Cy"), cloth=FELT, distance=6, **stand):
        super().__init__(players)
        people = [Stock().person(Rng(name), SKIN_TONES["medium"][0]) for name in players]
        stand = Stand(math.radians(degrees), distance, **stand)
        self.film = EdgeFilm(Rng("film"), self.stage, CAMERA, stand, cloth, deck(), people)
        self.pipeline = Pipeline(self.film.table())

    def slant_at(self, pixel):
        """In degrees. The zone's middle lies nearer to the camera than the pile does, so it is seen more steeply."""
        to_pixels, _ = self.film.stand.lens((CAMERA.width, CAMERA.height), 0)
        x, y, z = np.linalg.solve(to_pixels, [pixel.real, pixel.imag, 1])
        return math.degrees(math.atan2(math.hypot(x, y), -z))

    def frames(self, until=None):
        for t in CAMERA.times(until or self.t + 1):
            yield Frame(self.film.picture(t), t)
