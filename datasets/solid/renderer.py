"""Draws a stage through any lens, with shadows, motion blur and a rolling shutter."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from datasets.art.face import CENTRE, HEIGHT, WIDTH, Deck
from datasets.art.sprite import Sprite
from datasets.scenes.canvas import Canvas, placed, project
from datasets.simulator.motion import Motion, Pose
from datasets.simulator.stage import BACK, Stage
from datasets.solid.arms import Posed, grid_triangles, texture_of
from datasets.solid.cast import Member, Placed, placed_hands
from datasets.solid.lights import Lighting, Shadows
from datasets.solid.raster import Body, Skin, draw, projected
from referee.sight.labels import Surface
from referee.video.frame import Image

FAR_OFF = np.float32(1e3)
MOST_CARDS = 14
"""Face-up cards from the top that are drawn. Little shows of any more."""
STILL = 0.08
"""Card widths of movement within an exposure that blur nothing."""
JITTER = np.array([(-2, -2, 0), (2, 2, 0), (2, -2, 0), (-2, 2, 0)], np.float32) / 8
"""Each sample of an exposure is taken at another place in the pixel, which smooths the edges."""
_CARD_GRID = np.stack([each.ravel() for each in np.meshgrid(*[np.linspace(0, 1, 3)] * 2)], 1)


@dataclass(frozen=True)
class Shot:
    """A lens, and the bare table as it shows it."""

    matrix: np.ndarray
    """3×4, from a place and its height to a pixel, times the distance from the lens."""
    lens: np.ndarray
    table: Image
    exposure: float
    readout: float
    """Seconds from the picture's first row to its last."""
    reach: float
    """Card widths from the pile within which anything can show."""
    samples: tuple[int, int]
    """The fewest and the most for one exposure."""

    @property
    def on_table(self) -> np.ndarray:
        return self.matrix[:, [0, 1, 3]]

    def pixels(self, places: np.ndarray) -> np.ndarray:
        """With the depth of each."""
        return np.asarray(projected(places.reshape(-1, 3).astype(np.float32), self.matrix)).reshape(places.shape)


@dataclass(frozen=True)
class Picture:
    colours: Image
    owners: Image
    """A `Surface` for each pixel, and for an arm its place in the cast on top of that."""
    light: Image
    """The share of the light that the shadows leave on the table, out of 255."""
    hands: list[tuple[Placed, Posed]]


Sweep = tuple[int, Sequence[Body]]
"""An owner, and its body at the start, the middle and the end of an exposure, or once if it is still."""


class Renderer:
    def __init__(self, stage: Stage, cast: Sequence[Member], faces: Deck, lighting: Lighting, detail: float) -> None:
        """`detail` is the size at which a card's picture is wanted, against its sprite."""
        self._stage, self._cast, self._faces, self._lighting, self._detail = stage, cast, faces, lighting, detail
        self._posed = lru_cache(maxsize=64)(Placed.posed)
        self._lying: tuple[Shot, list[Pose], Canvas] | None = None

    def picture(self, t: float, shot: Shot) -> Picture:
        times = t - shot.exposure / 2, t, t + shot.exposure / 2
        near = [member for member in self._cast if abs(member.motion.pose(t).at) < shot.reach + 0.6 * member.length]
        moments = [{each.member: each for each in placed_hands(near, then)} for then in times]
        hands = [(each, self._posed(each)) for each in moments[1].values()]
        sweeps: list[Sweep] = []
        for member in near:
            path = [moment[member] for moment in moments]
            moved = math.hypot(abs(path[0].pose.at - path[2].pose.at), path[0].lowest - path[2].lowest)
            bodies = [self._posed(each).body for each in (path if moved > STILL / 3 else path[1:2])]
            sweeps.append(
                (Surface.ARM + self._cast.index(member), bodies if bodies[0].skin is bodies[-1].skin else bodies[1:2])
            )
        cards = [(name, card) for name, card in self._stage.cards if card.since <= t < card.until]
        cards.sort(key=lambda each: each[1].pose(t).layer)
        raised = [(name, card) for name, card in cards if card.pose(t).height > 0.01 or abs(card.pose(t).turned) < 0.8]
        sweeps += [self._card(name, card, times, shot, 0.004 * n) for n, (name, card) in enumerate(raised[-4:])]
        canvas = self._ground([each for each in cards if each not in raised], times, shot)
        return Picture(*self._exposed(canvas, sweeps, shot), hands)

    def _ground(self, cards: list[tuple[str, Motion]], times: Sequence[float], shot: Shot) -> Canvas:
        poses = [card.pose(then) for _, card in cards for then in times[::2]]
        if not self._lying or self._lying[0] is not shot or self._lying[1] != poses:
            canvas, to_picture = Canvas(shot.table.copy()), shot.on_table
            buried = [card for name, card in cards if name != BACK][:-MOST_CARDS]
            for name, card in (each for each in cards if each[1] not in buried):
                start, pose, end = (card.pose(then) for then in times)
                sprite = self._faces[name if pose.turned > 0 else BACK].sprite
                smear = project(to_picture, (end.at.real, end.at.imag)) - project(
                    to_picture, (start.at.real, start.at.imag)
                )
                surface = Surface.FACE if pose.turned > 0 and name != BACK else Surface.BACK
                placement = to_picture @ placed(CENTRE, pose.at, pose.angle, 1 / WIDTH)
                canvas.lay(sprite, placement, surface, smear=smear, shadow=(0.3 + 0.5j, 2, 0.25))
            self._lying = shot, poses, canvas
        return self._lying[2]

    def _card(self, name: str, card: Motion, times: Sequence[float], shot: Shot, lift: float) -> Sweep:
        """One that is in the air, or being turned over."""
        meshes = []
        for pose in map(card.pose, times):
            turn, across = (1 - pose.turned) * math.pi / 2, cmath.rect(1, pose.angle)
            ways = np.array([[across.real, across.imag, 0], [-across.imag, across.real, 0]]) * [[1], [HEIGHT / WIDTH]]
            tipped = round(pose.layer * 1000) % 2  # over its long side or its short one
            ways[tipped] = ways[tipped] * math.cos(turn) + (0, 0, np.linalg.norm(ways[tipped]) * math.sin(turn))
            middle = np.array([pose.at.real, pose.at.imag, max(pose.height, ways[tipped, 2] / 2) + lift])
            meshes.append((middle + (_CARD_GRID - 0.5) @ ways).astype(np.float32))
        corner, middle = meshes[1][0], meshes[1][4]
        normal = np.cross(meshes[1][2] - corner, meshes[1][6] - corner)
        face_shows = float(normal @ (shot.lens - middle)) > 0
        skin = _card_skin(self._faces[name if face_shows else BACK].sprite, self._detail)
        normals = np.tile(normal / np.linalg.norm(normal) * (1 if face_shows else -1), (9, 1)).astype(np.float32)
        surface = Surface.FACE if face_shows and name != BACK else Surface.BACK
        return surface, [Body(skin, places, normals) for places in meshes]

    def _exposed(self, canvas: Canvas, sweeps: list[Sweep], shot: Shot) -> tuple[Image, Image, Image]:
        rows, columns = canvas.owners.shape
        travel = max((np.abs(bodies[0].places[::8] - bodies[-1].places[::8]).max() for _, bodies in sweeps), default=0)
        shares = (0.25, 0.75) if travel > 3 * STILL else (0.5,)
        moments = [[_between(bodies, share) for _, bodies in sweeps] for share in shares]
        shadows = Shadows(self._lighting, moments, min(shot.reach, 7))
        light = shadows.on_table(shot.on_table, (columns, rows))
        colours = cv2.multiply(canvas.picture, light, scale=1 / 255)
        owners, depths = canvas.owners.copy(), np.full((rows, columns), FAR_OFF)
        moving, blur = [], 0.0
        for owner, bodies in sweeps:
            body = bodies[len(bodies) // 2]
            path, shades = shot.pixels(np.stack([each.places for each in bodies])), shadows.shades(body, shot.lens)
            looks = shades, body.skin.triangles, body.skin.texels, body.skin.texture, body.winding, owner
            if len(path) == 1 and shot.samples[0] == 1:
                draw(path[0], *looks, depths, colours, owners)
                continue
            lag = (path[len(path) // 2, :, 1:2] / rows - 0.5).clip(-0.5, 0.5) * np.float32(shot.readout / shot.exposure)
            smear = path[-1] - path[0]
            moving.append((path + smear * lag, looks))
            blur = max(blur, float(np.abs(smear[::8, :2]).mean()) * 2)
        count = round(min(shot.samples[1], max(shot.samples[0], blur / 2))) if moving else 0
        total, seen = np.zeros(colours.shape, np.uint16), owners
        for sample in range(count):
            buffers = depths.copy(), colours.copy(), owners.copy()
            for path, looks in moving:
                draw(_at(path, (sample + 0.5) / count) + JITTER[sample % len(JITTER)] * (count > 1), *looks, *buffers)
            np.add(total, buffers[1], out=total)
            seen = buffers[2] if sample == count // 2 else seen
        return cv2.convertScaleAbs(total, alpha=1 / count) if count else colours, seen, light


def _at(path: Sequence[np.ndarray] | np.ndarray, share: float) -> np.ndarray:
    """So far through an exposure."""
    if len(path) == 1:
        return np.asarray(path[0])
    return np.asarray(path[1] + (path[2 if share > 0.5 else 0] - path[1]) * np.float32(abs(2 * share - 1)))


def _between(bodies: Sequence[Body], share: float) -> Body:
    return Body(bodies[0].skin, _at([body.places for body in bodies], share), None, bodies[0].winding)


@lru_cache(maxsize=256)
def _card_skin(sprite: Sprite, detail: float) -> Skin:
    texture = texture_of(sprite, detail)
    texels = (_CARD_GRID * texture.shape[1::-1]).astype(np.float32)
    return Skin(grid_triangles(3, 3), texels, texture, np.ones((9, 3), np.float32))
