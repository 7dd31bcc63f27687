"""A game filmed from the table's edge, where what is above the table is seen out of place and hides much."""

import cmath
import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from datasets.art.face import HEIGHT, Deck
from datasets.art.hands import Person
from datasets.art.sprite import Sprite
from datasets.rng import Rng
from datasets.scenes.canvas import Layer, Placement, layer_of, placed, project
from datasets.simulator.camera import Camera
from datasets.simulator.film import Film
from datasets.simulator.motion import Motion, Pose, smooth
from datasets.simulator.stage import Sitter, Stage
from referee.table import Table, Zone
from referee.video.frame import Image

TABLE = 7.5
"""Card widths from the pile to the table's edge."""
THICKNESS = 0.4
"""Card widths from the palm to the back of the hand: 2.5 cm."""
RISE = 0.18
"""The slope of an arm from the fingertips to the elbow."""
NUDGE_SECONDS = 0.5


@dataclass(frozen=True)
class Stand:
    """Where a laptop or a propped phone is. Angles are in radians."""

    slant: float
    """From the vertical to the line from the pile to the lens."""
    distance: float = 7
    """Card widths along that line."""
    field: float = math.radians(68)
    """Across the picture."""
    lift: float = 0.08
    """By how much it aims over the pile."""
    yaw: float = 0
    roll: float = 0
    nudge: tuple[float, float] = (math.inf, 0)
    """When the lid is pushed, and by how much it then aims higher."""

    def focal(self, width: int) -> float:
        return width / 2 / math.tan(self.field / 2)

    def pushed(self, t: float) -> float:
        return self.nudge[1] * smooth(min(1, max(0, (t - self.nudge[0]) / NUDGE_SECONDS)))

    def lens(self, size: tuple[int, int], t: float) -> tuple[np.ndarray, np.ndarray]:
        """The matrix from directions to pixels, and the lens's place. On the table y points to it, and z up."""
        sin, cos, pushed = math.sin(self.slant), math.cos(self.slant), self.pushed(t)
        at_pile = np.array([[1, 0, 0], [0, cos, -sin], [0, -sin, -cos]])
        aimed = cv2.Rodrigues(np.array([-self.lift - pushed, self.yaw, self.roll], float))[0]
        inner = np.array([[self.focal(size[0]), 0, size[0] / 2], [0, self.focal(size[0]), size[1] / 2], [0, 0, 1]])
        return inner @ aimed @ at_pile, self.distance * np.array([0, sin + cos * pushed, cos])


def any_stand(rng: Rng, slant: float, seconds: float) -> Stand:
    nudge = rng.uniform(0.2, 0.8) * seconds, rng.choice([-1, 1]) * math.radians(rng.uniform(2, 7))
    return Stand(
        slant,
        distance=rng.uniform(5.5, 8),
        field=math.radians(rng.uniform(60, 76)),
        lift=rng.uniform(0, 0.13) * math.sin(slant),
        yaw=rng.gauss(0, 0.05),
        roll=rng.gauss(0, 0.03),
        nudge=nudge if rng.chance(0.5) else (math.inf, 0),
    )


class EdgeFilm(Film):
    """The camera stands midway between the first seat and the last."""

    def __init__(
        self, rng: Rng, stage: Stage, camera: Camera, stand: Stand, top: Image, deck: Deck, people: list[Person]
    ) -> None:
        camera = replace(camera, card_width=stand.focal(camera.width) / stand.distance, aim=0, tilt=0)
        super().__init__(rng, stage, camera, top, deck, people)
        first, *_, last = (sitter.outward for sitter in stage.sitters.values())
        self.stand, self._pushed = stand, math.nan
        rim = len(top) // 2
        self._cloth = cv2.copyMakeBorder(top, rim, rim, rim, rim, cv2.BORDER_REFLECT)
        self._to_lens = last * cmath.rect(1, cmath.phase(first / last) % math.tau / 2)
        room = [90 + 45 * rng.clouds(camera.height, camera.width, 6, 8) for _ in range(3)]
        self._room: Image = np.dstack(room).clip(0, 255).astype(np.uint8)
        self._set_up(0)

    @property
    def slant(self) -> float:
        return self.stand.slant

    def table(self) -> Table:
        self._set_up(0)
        camera, towards = self.camera, self._to_lens * self.camera.zone / 2
        corners = [self._seen(towards * corner) for corner in (1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j)]
        shares = np.array([(at.real / camera.width, at.imag / camera.height) for at in corners]).clip(0, 1)
        start, end = shares.min(axis=0), shares.max(axis=0)
        zone = Zone(*(math.floor(share * 1000) / 1000 for share in (*start, *(end - start))))
        places = {name: self._entrance(sitter) for name, sitter in self.stage.sitters.items()}
        seats = (replace(seat, x=places[seat.name][0], y=places[seat.name][1]) for seat in super().table().seats)
        return Table(zone, tuple(seats))

    def picture(self, t: float) -> Image:
        self._set_up(t)
        return super().picture(t)

    def faces(self, t: float) -> list[tuple[int, float, float, float]]:
        self._set_up(t)
        return super().faces(t)

    def arm_at(self, hand: Motion, t: float) -> tuple[complex, complex]:
        self._set_up(t)
        return super().arm_at(hand, t)

    def _entrance(self, sitter: Sitter) -> tuple[float, float]:
        """Where an arm that lies on the pile leaves the picture or the table."""
        outward = sitter.outward
        arm = self._plane(0j, THICKNESS / 2, outward * RISE)
        flat = (self._pixels(outward * way) for way in np.linspace(0, TABLE, 200))
        return self._leaving([project(arm, (at.real, at.imag)) for at in flat])

    def _leaving(self, places: list[complex]) -> tuple[float, float]:
        """The first of these pixels that is outside the picture, or else the last, as shares of its sides."""
        shares = [(at.real / self.camera.width, at.imag / self.camera.height) for at in places]
        x, y = next((share for share in shares if min(share) < 0 or max(share) > 1), shares[-1])
        return round(min(1, max(0, x)), 3), round(min(1, max(0, y)), 3)

    def _seen(self, at: complex) -> complex:
        flat = self._pixels(at)
        return project(self._view, (flat.real, flat.imag))

    def _set_up(self, t: float) -> None:
        if self.stand.pushed(t) == self._pushed:
            return
        size, self._pushed = (self.camera.width, self.camera.height), self.stand.pushed(t)
        self._lens = self.stand.lens(size, t)
        self._view = self._plane(0j, 0, 0j)
        cloth = self._cloth
        turn, scale = cmath.phase(self._to_lens), 2 * TABLE * self.camera.card_width / len(cloth)
        spread = self._view @ placed((len(cloth) / 2, len(cloth) / 2), self._middle, turn, scale)
        on_table = cv2.warpPerspective(np.ones_like(cloth), spread, size, flags=cv2.INTER_NEAREST)
        swung = self._lens[0] @ np.linalg.inv(self.stand.lens(size, 0)[0])
        room = cv2.warpPerspective(self._room, swung, size, borderMode=cv2.BORDER_REFLECT)
        self._top = np.where(on_table, cv2.warpPerspective(cloth, spread, size, borderMode=cv2.BORDER_REPLICATE), room)
        self._layers, self._lying = {}, ([], self._top)

    def _plane(self, through: complex, height: float, slope: complex) -> Placement:
        """From a flat film's pixels to the picture, for a plane that rises along `slope`."""
        to_pixels, lens = self._lens
        rise = [slope.real, slope.imag, height - (slope.conjugate() * through).real]
        ground = placed((0, 0), 0, math.pi / 2 - cmath.phase(self._to_lens), 1)[:2]
        in_cards = placed((self._middle.real, self._middle.imag), 0, 0, 1 / self.camera.card_width)
        return np.asarray(to_pixels @ (np.vstack([ground, rise]) - np.outer(lens, [0, 0, 1])) @ in_cards)

    def _layers_of(self, motion: Motion, sprite: Sprite, flat: Placement, pose: Pose, smear: complex) -> list[Layer]:
        shape = self._top.shape
        smear = self._seen(pose.at + smear / self.camera.card_width) - self._seen(pose.at)
        hands = {hand: sitter for sitter in self.stage.sitters.values() for hand in (sitter.hand, sitter.other_hand)}
        if motion not in hands:  # a head or a bowl is drawn where it hides the pile
            height = min(1.5, pose.height) if sprite.height == HEIGHT else 0
            planes = [(self._plane(pose.at, height, 0j), 1.0)]
        else:
            slope, height = hands[motion].outward * RISE, min(1.5, pose.height)
            planes = [
                (self._plane(pose.at, height + THICKNESS * share, slope), light)
                for share, light in ((0.3, 0.68), (0.65, 0.84), (1, 1))
            ]
        layers = []
        for place, (plane, light) in enumerate(planes):
            shadow = None if place else self._shadow(sprite, pose)
            if layer := layer_of(sprite, plane @ flat, shape, smear, shadow):
                layers.append(replace(layer, colour=cv2.convertScaleAbs(layer.colour, alpha=light)))
        return layers
