"""A whole game from any slant, with arms that have depth."""

import numpy as np

from datasets.art.face import WIDTH, Deck
from datasets.art.hands import HAND_LENGTH, Person
from datasets.rng import Rng
from datasets.scenes.canvas import Canvas
from datasets.simulator.camera import Camera
from datasets.simulator.edge import TABLE, EdgeFilm, Stand
from datasets.simulator.motion import Motion, Pose
from datasets.simulator.stage import Sitter, Stage
from datasets.solid.arms import RiggedArm
from datasets.solid.cast import Placed, any_cast, placed_hands
from datasets.solid.lights import Lighting
from datasets.solid.renderer import Renderer, Shot
from datasets.solid.rig import Rig
from referee.video.frame import Image


def lens_on_stage(stand: Stand, size: tuple[int, int], t: float, to_lens: complex) -> tuple[np.ndarray, np.ndarray]:
    """As `Shot.matrix` and `Shot.lens`. `to_lens` is the unit vector from the pile to where the camera stands."""
    to_pixels, lens = stand.lens(size, t)
    turn = 1j / to_lens
    ground = np.array([[turn.real, -turn.imag, 0], [turn.imag, turn.real, 0], [0, 0, 1]])
    return to_pixels @ np.hstack([ground, -lens[:, None]]), ground.T @ lens


class SolidFilm(EdgeFilm):
    def __init__(
        self,
        rng: Rng,
        stage: Stage,
        camera: Camera,
        stand: Stand,
        top: Image,
        deck: Deck,
        people: list[Person],
        rig: Rig,
        lighting: Lighting,
    ) -> None:
        super().__init__(rng, stage, camera, stand, top, deck, people)
        detail = min(1, 2.8 * self.camera.card_width / HAND_LENGTH)
        self._cast = any_cast(rng, stage, [RiggedArm(rng, rig, person, detail) for person in people])
        self._renderer = Renderer(
            stage, self._cast, self._faces, lighting, min(1, 1.2 * self.camera.card_width / WIDTH)
        )
        self._by_other_hand = rng.chance(0.15)
        self._by_middle = rng.chance(0.3)

    def picture(self, t: float) -> Image:
        self._set_up(t)
        return self._finished(Canvas(self._renderer.picture(t, self._shot).colours), t)

    def arm_at(self, hand: Motion, t: float) -> tuple[complex, complex]:
        self._set_up(t)
        posed = next(each for each in placed_hands(self._cast, t) if each.member.motion is hand).posed()
        palm, forearm = (
            complex(x, y) + self._sway(t) for x, y, _ in self._shot.pixels(np.array([posed.palm, posed.forearm]))
        )
        return palm, forearm

    def _entrance(self, sitter: Sitter) -> tuple[float, float]:
        """Set-up finds a seat from one arm that slaps, and somebody who drags one puts it where the player sits."""
        if self._by_middle:
            return super()._entrance(sitter)
        hand = sitter.other_hand if self._by_other_hand else sitter.hand
        member = next(each for each in self._cast if each.motion is hand)
        posed = Placed(member, Pose(0, flat=1), 0, 0).posed()
        way = (posed.forearm - posed.palm) / np.linalg.norm(posed.forearm - posed.palm)
        points = self._shot.pixels(posed.palm + np.outer(np.linspace(0, TABLE, 200), way))
        return self._leaving([complex(x, y) for x, y, _ in points])

    def _set_up(self, t: float) -> None:
        pushed = self._pushed
        super()._set_up(t)
        if pushed != self._pushed:
            camera = self.camera
            matrix, lens = lens_on_stage(self.stand, (camera.width, camera.height), t, self._to_lens)
            self._shot = Shot(matrix, lens, self._top, camera.exposure, camera.readout, 5.5, (1, 5))
