"""Players' arms as bodies: the rigged mesh bent from a shoulder to the hand's pose, or a photograph laid flat."""

import cmath
import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

import cv2
import numpy as np

from datasets.art.hands import HAND_LENGTH, HEIGHT, WIDTH, WRIST, Person
from datasets.art.sprite import Sprite
from datasets.rng import Rng
from datasets.simulator.motion import Pose
from datasets.solid.raster import Body, Skin
from datasets.solid.rig import FINGERS, FOREARM, HAND, UPPER_ARM, Rig
from referee.video.frame import Image

UP = np.array([0, 0, 1.0])
THICKNESS = 0.15
"""Hand lengths by which a hand raises the one that lies on it."""
SQUASHED = 12
"""So many of the lowest sampled vertices sink into the table, as flesh gives."""
FINGER_ANGLES = np.array([[-0.02, -0.01, 0.0, 0.03], [-0.26, -0.02, 0.2, 0.5]])
"""Radians towards the little finger's side, for four fingers that are together and that are splayed."""
THUMBS = np.array(
    [
        [(-0.55, 0.8, 0.08), (-0.25, 0.95, 0), (-0.08, 1, -0.05)],
        [(-0.8, 0.58, 0.1), (-0.72, 0.68, 0), (-0.8, 0.6, -0.05)],
        [(-0.45, 0.7, -0.55), (-0.05, 0.85, -0.5), (0.3, 0.85, -0.4)],
    ]
)
"""The directions of a thumb's three bones: beside the hand, splayed, and pinching."""


@dataclass(frozen=True)
class Seat:
    """How one arm is attached to its player."""

    shoulder: complex
    height: float
    side: int
    """1 for a right arm, and -1 for a left."""
    elbow_out: float
    """Radians from hanging straight down."""
    wrist_bend: float
    """Radians by which the hand turns outwards from the forearm."""


@dataclass(frozen=True)
class Posed:
    body: Body
    palm: np.ndarray
    """The middle of the hand."""
    forearm: np.ndarray
    """A place on it, a hand's length and a half from the palm."""


class Limb(Protocol):
    thickness: float
    """In hand lengths."""

    def posed(self, pose: Pose, lowest: float, seat: Seat, length: float) -> Posed:
        """`lowest` is the height of the hand's lowest point over the table, and `length` is the hand's."""


class RiggedArm:
    """One person's build, skin and sleeve on the rig. It serves as either of their arms."""

    thickness = THICKNESS

    def __init__(self, rng: Rng, rig: Rig, person: Person, detail: float) -> None:
        """`detail` is the texture's size against the sprite's."""
        self._rig, self._breadth = rig, rng.uniform(0.88, 1.18)
        self._curls, self._reach = np.array([rng.uniform(0.75, 1.2) for _ in range(4)]), rig.tails - rig.heads
        self._lengths = np.linalg.norm(self._reach, axis=1)
        self._directions = self._reach / self._lengths[:, None]
        self._rest = _along(np.eye(3), -rig.heads[FOREARM], self._reach[UPPER_ARM])
        self._fingers = lru_cache(maxsize=8)(self._finger_bones)
        normals, self._places = _normals(rig.vertices, rig.triangles), _spread(rig.vertices, rig.weights)
        ahead, behind = np.array([0, 1.0, 0]), np.array([0, -np.linalg.norm(rig.heads[FOREARM]), 0])
        straight = self._bones(np.eye(3), ahead * 0, behind, behind - ahead * self._lengths[UPPER_ARM], (1, 0.25, 0))
        flat = self._places @ straight.transpose(0, 2, 1).reshape(-1, 3)
        up_arm, cuff = -flat[:, 1], (person.cuff - WRIST[1]) / HAND_LENGTH
        plump = rng.uniform(-0.004, 0.009) + np.clip(up_arm, 0, 1) * rng.uniform(-0.02, 0.035)
        folds = np.sin(up_arm * rng.uniform(12, 30) + flat[:, 0] * rng.gauss(0, 12)) * rng.uniform(0, 0.012)
        plump += (up_arm > cuff) * (rng.uniform(0.015, 0.09) + folds)
        self._places = _spread(rig.vertices + normals * plump[:, None], rig.weights)
        self._normals = _spread(normals, rig.weights, 0)
        self._underside = self._places[up_arm < 0][::4]
        mirror = -1 if person.left else 1
        texels = (np.array(WRIST) + flat[:, :2] * (HAND_LENGTH * 0.8 * mirror, -HAND_LENGTH)) * detail
        tint = _tint(rng, rig, person, up_arm, self._normals @ straight.transpose(0, 2, 1).reshape(-1, 3))
        self._skin = Skin(
            rig.triangles, texels.astype(np.float32), _wrap(rng, person, detail), tint, rng.scale(0.02, 0.4)
        )

    def posed(self, pose: Pose, lowest: float, seat: Seat, length: float) -> Posed:
        shape, at = (pose.flat, pose.spread, pose.pinch), pose.at / length
        shoulder = np.array([seat.shoulder.real, seat.shoulder.imag, seat.height]) / length
        heading, pitch = cmath.phase(pose.at - seat.shoulder), pose.pitch - 0.4 * (1 - pose.flat)
        tilt = cv2.Rodrigues(np.array([-pitch, pose.roll, 0.0]))[0] * (self._breadth, 1, 1)
        in_hand = np.vstack([np.tile(np.eye(3, 4), (FINGERS, 1, 1)), self._fingers(*shape)])
        sunk = float(np.partition(self._underside @ (tilt[2] @ in_hand).ravel(), SQUASHED)[SQUASHED])
        for _ in range(2):  # the hand follows the forearm, which depends on where the wrist then is
            forward = cmath.rect(1, heading + pose.angle + seat.side * seat.wrist_bend)
            back = at - forward / 2
            wrist = np.array([back.real, back.imag, lowest / length - sunk])
            shoulder, elbow = self._elbow(shoulder, wrist, seat)
            heading, used = math.atan2(wrist[1] - elbow[1], wrist[0] - elbow[0]), forward
        outward = used * 1j * seat.side
        frame = np.array([[outward.real, used.real, 0], [outward.imag, used.imag, 0], [0, 0, 1]]) @ tilt
        bones = self._bones(frame, wrist, elbow, shoulder, shape).transpose(0, 2, 1).reshape(-1, 3).astype(np.float32)
        body = Body(self._skin, self._places @ (bones * np.float32(length)), self._normals @ bones, -seat.side)
        return Posed(body, (wrist + frame[:, 1] / 2) * length, (wrist + _unit(elbow - wrist)) * length)

    def _elbow(self, shoulder: np.ndarray, wrist: np.ndarray, seat: Seat) -> tuple[np.ndarray, np.ndarray]:
        """Also gives the shoulder, which leans in where the arm is too short."""
        upper, lower = self._lengths[UPPER_ARM], self._lengths[FOREARM:HAND].sum()
        way, far = _unit(wrist - shoulder), math.dist(wrist, shoulder)
        span = (upper + lower) * 0.97 * math.tanh((far / (upper + lower)) ** 3) ** (1 / 3)
        along = min(lower, (lower**2 - upper**2 + span**2) / (2 * span))
        out = _unit(np.array([-way[1], way[0], 0])) * seat.side
        bend = _unit(way * way[2] - UP) * math.cos(seat.elbow_out) + out * math.sin(seat.elbow_out)
        elbow = wrist - way * along + bend * math.sqrt(max(0, lower**2 - along**2))
        elbow[2] = max(elbow[2], 0.28, wrist[2] - 0.3)
        return wrist - way * span, wrist + _unit(elbow - wrist) * lower

    def _bones(
        self, hand: np.ndarray, wrist: np.ndarray, elbow: np.ndarray, shoulder: np.ndarray, shape: tuple[float, ...]
    ) -> np.ndarray:
        """Each bone's 3×4 matrix from the rig's rest pose."""
        heads, bones = self._rig.heads, np.empty((len(self._reach), 3, 4))
        lower, upper = (
            now @ rest.T for now, rest in zip(_along(hand, wrist - elbow, elbow - shoulder), self._rest, strict=True)
        )
        bones[UPPER_ARM, :, :3], bones[UPPER_ARM, :, 3] = upper, elbow - upper @ heads[FOREARM]
        bones[FOREARM:HAND, :, :3], bones[HAND, :, :3] = lower, hand
        bones[FOREARM:FINGERS, :, 3] = wrist
        bones[FINGERS:] = hand @ self._fingers(*shape)
        bones[FINGERS:, :, 3] += wrist
        return bones

    def _finger_bones(self, flat: float, spread: float, pinch: float) -> np.ndarray:
        """As `_bones`, for a hand at rest."""
        yaw = (FINGER_ANGLES[0] + (FINGER_ANGLES[1] - FINGER_ANGLES[0]) * spread)[:, None]
        pitch = (
            np.outer(self._curls * (1 - flat), (0.75, 1.9, 2.6))
            + np.array([0.2, 0.2, 0.16])
            + 0.25 * pinch * (1 - flat)
        )
        fingers = np.stack([np.sin(yaw) * np.cos(pitch), np.cos(yaw) * np.cos(pitch), -np.sin(pitch)], 2)
        closed = min(1, pinch * (1.4 - flat) + 0.4 * (1 - flat))
        thumb = (THUMBS[0] + (THUMBS[1] - THUMBS[0]) * spread) * (1 - closed) + THUMBS[2] * closed
        directions = np.vstack([thumb / np.linalg.norm(thumb, axis=1)[:, None], fingers.reshape(-1, 3)])
        turns, heads = _turns(self._directions[FINGERS:], directions), self._rig.heads[FINGERS:]
        steps = (directions * self._lengths[FINGERS:, None]).reshape(5, 3, 3)
        starts = (heads[::3, None] + steps.cumsum(axis=1) - steps).reshape(-1, 3, 1)
        return np.concatenate([turns, starts - turns @ heads[..., None]], axis=2)


class CutoutArm:
    """Photographs of one person's arm. From the side, copies that are stacked give it some bulk."""

    def __init__(self, rng: Rng, person: Person, detail: float) -> None:
        self.thickness, self._rise = rng.uniform(0.02, THICKNESS), rng.uniform(0, 0.2)
        x, y = np.meshgrid([0, WIDTH / 2, WIDTH], np.linspace(0, HEIGHT, 13))
        self._grid, self._kinds = np.stack([x.ravel(), y.ravel()], 1), {}
        self._levels = np.array([1.0] if self.thickness < 0.07 else [1, 0.65, 0.3])
        triangles, texels = grid_triangles(3, 13), np.tile(self._grid * detail, (len(self._levels), 1))
        triangles = np.vstack([triangles + level * len(self._grid) for level in range(len(self._levels))])
        tint = np.repeat(0.55 + 0.45 * self._levels, len(self._grid) * 3).reshape(-1, 3).astype(np.float32)
        for flat in (False, True):
            arm = person.arm(flat)
            skin = Skin(triangles, texels.astype(np.float32), texture_of(arm.sprite, detail), tint)
            self._kinds[flat] = skin, (self._grid - arm.palm) / HAND_LENGTH

    def posed(self, pose: Pose, lowest: float, seat: Seat, length: float) -> Posed:
        skin, grid = self._kinds[pose.flat > 0.6]
        back = cmath.rect(length, cmath.phase(seat.shoulder - pose.at) + pose.angle)
        at, rise = pose.at + back * (grid[:, 1] - 1j * grid[:, 0]), np.maximum(0, grid[:, 1]) * self._rise * length
        heights = lowest + self.thickness * length * self._levels
        places = np.vstack([np.stack([at.real, at.imag, height + rise], 1) for height in heights]).astype(np.float32)
        forearm = pose.at + back * 1.5
        return Posed(
            Body(skin, places, None),
            np.array([pose.at.real, pose.at.imag, heights[0]]),
            np.array([forearm.real, forearm.imag, heights[0] + 1.5 * self._rise * length]),
        )


def grid_triangles(across: int, down: int) -> np.ndarray:
    """For a grid of so many vertices, row by row."""
    first = np.arange(across * down, dtype=np.int32).reshape(down, across)[:-1, :-1].reshape(-1, 1)
    return np.vstack([first + np.array(corners, np.int32) for corners in ((0, 1, across), (1, across + 1, across))])


def texture_of(sprite: Sprite, detail: float) -> Image:
    """BGRA that is not premultiplied."""
    small = cv2.resize(sprite.level(0), None, fx=detail, fy=detail, interpolation=cv2.INTER_AREA)
    return cv2.cvtColor(small, cv2.COLOR_mRGBA2RGBA)


def _wrap(rng: Rng, person: Person, detail: float) -> Image:
    """A photograph of their arm, spread beyond its outline, since the mesh's fingers lie elsewhere."""
    photo = cv2.resize(person.arm(True).sprite.level(0), None, fx=detail, fy=detail, interpolation=cv2.INTER_AREA)
    weighted, wrist = photo.astype(np.float32), round(WRIST[1] * detail)
    wide = cv2.blur(weighted, (round(90 * detail) | 1, 1))
    wide[:wrist] = cv2.blur(weighted[:wrist], (round(70 * detail) | 1,) * 2) + np.array([*person.skin, 255]) / 50
    weighted[:wrist] *= rng.choice([0, 0.3, 1, 4])
    mixed = weighted + wide + 1e-3
    colours = mixed[..., :3] / mixed[..., 3:] * 255
    colours *= 1 + rng.clouds(colours.shape[1], len(colours), 40, 160)[..., None] * rng.uniform(0, 0.05)
    return cv2.cvtColor(colours.clip(0, 255).astype(np.uint8), cv2.COLOR_BGR2BGRA)


def _tint(rng: Rng, rig: Rig, person: Person, up_arm: np.ndarray, normals: np.ndarray) -> np.ndarray:
    """Paler palms, darker knuckles, and nails."""
    tint, on_back = np.ones((len(up_arm), 3)), normals[:, 2] > 0.35
    tint[(up_arm < 0) & (normals[:, 2] < -0.3)] = (np.array([150, 165, 215]) / person.skin) ** rng.uniform(0.2, 0.7)
    knuckle, tip = (
        np.linalg.norm(rig.vertices[:, None] - joints, axis=2).min(axis=1)
        for joints in (rig.heads[FINGERS:], rig.tails[FINGERS + 2 :: 3])
    )
    tint[on_back & (knuckle < 0.06)] *= 1 - np.array([1, 1, 0.6]) * rng.uniform(0, 0.18)
    nail = np.array(person.varnish or (170, 175, 220)) / person.skin
    tint[on_back & (tip < 0.065)] = nail ** (1 if person.varnish else rng.uniform(0, 0.7))
    return tint.astype(np.float32)


def _unit(way: np.ndarray) -> np.ndarray:
    return np.asarray(way / (math.hypot(*way) + 1e-9))


def _along(hand: np.ndarray, forearm: np.ndarray, upper_arm: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The hand's frame, turned the shortest way along the forearm, and from there along the upper arm."""
    ways = np.array([_unit(hand[:, 1]), _unit(forearm), _unit(upper_arm)])
    at_wrist, at_elbow = _turns(ways[:2], ways[1:])
    return at_wrist @ hand, at_elbow @ at_wrist @ hand


def _turns(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """The least rotations from unit vectors to others."""
    skew = ends[:, :, None] * starts[:, None] - starts[:, :, None] * ends[:, None]
    return np.asarray(np.eye(3) + skew + skew @ skew / (1.0001 + (starts * ends).sum(axis=1))[:, None, None])


def _normals(vertices: np.ndarray, triangles: np.ndarray) -> np.ndarray:
    a, b, c = vertices[triangles.T]
    normals = np.zeros_like(vertices)
    np.add.at(normals, triangles, np.cross(b - a, c - a)[:, None])
    return np.asarray(normals / np.linalg.norm(normals, axis=1)[:, None])


def _spread(vectors: np.ndarray, weights: np.ndarray, shift: float = 1) -> np.ndarray:
    """Each vector times each bone's weight, so that one product with the bones' matrices skins them all."""
    whole = np.pad(vectors, ((0, 0), (0, 1)), constant_values=shift)
    return np.asarray(weights[:, :, None] * whole[:, None], np.float32).reshape(len(vectors), -1)
