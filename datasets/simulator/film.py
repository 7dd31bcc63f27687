"""Draws a stage, frame by frame."""

import cmath
import math
from itertools import pairwise

import cv2
import numpy as np

from datasets.art.drawn import drawn_back
from datasets.art.face import HEIGHT, WIDTH, Deck
from datasets.art.hands import HAND_LENGTH, Person
from datasets.art.ink import plain
from datasets.art.patterns import shaded
from datasets.art.sprite import Sprite
from datasets.rng import Rng
from datasets.scenes.camera import noisy
from datasets.scenes.canvas import Canvas, Layer, Placement, Shadow, layer_of, placed, project, slanted, smeared
from datasets.simulator.camera import Camera
from datasets.simulator.motion import Motion, Pose
from datasets.simulator.stage import AWAY, BACK, Stage
from referee.table import Seat, Table, Zone
from referee.video.frame import Image
from referee.watch.questions import Purpose

SHOULDER = 11
"""Card widths from the pile to the point that a forearm swings about."""
CAMERA_HEIGHT = 11


class Film:
    def __init__(self, rng: Rng, stage: Stage, camera: Camera, top: Image, deck: Deck, people: list[Person]) -> None:
        self.rng, self.stage, self.camera = rng, stage, camera
        self._faces = {BACK: drawn_back(rng)} | deck
        self._middle = complex(camera.width, camera.height) / 2 + camera.aim * camera.card_width
        self._view = slanted(self._middle, camera.tilt, rng.uniform(0, math.tau), CAMERA_HEIGHT * camera.card_width)
        self._sun = cmath.rect(camera.card_width, rng.uniform(0, math.tau))
        self._arms = {
            name: ({flat: [person.arm(flat) for _ in range(3)] for flat in (True, False)}, rng.uniform(2.2, 3))
            for name, person in zip(stage.sitters, people, strict=True)
        }
        self._hair, self._bowl, self._screen_width = _hair(rng), _bowl(rng), rng.uniform(3, 5)
        spread = placed((len(top) / 2, len(top) / 2), self._middle, 0, camera.width / len(top))
        self._top = cv2.warpPerspective(
            top, self._view @ spread, (camera.width, camera.height), borderMode=cv2.BORDER_REFLECT
        )
        beside_leader = next(iter(stage.sitters.values())).outward * (2.2 - 1.9j)
        _put_glass(self._top, self._pixels(beside_leader), camera.card_width * 0.5)
        self._layers: dict[Motion, tuple[Pose, complex, list[Layer]]] = {}
        self._lying: tuple[list[Pose], Image] = ([], self._top)

    @property
    def slant(self) -> float:
        return self.camera.tilt

    def table(self) -> Table:
        camera = self.camera
        half, middle = camera.zone * camera.card_width / 2, self._middle
        left, right = (min(1, max(0, (middle.real + side) / camera.width)) for side in (-half, half))
        top, bottom = (min(1, max(0, (middle.imag + side) / camera.height)) for side in (-half, half))
        seats = []
        for sitter in self.stage.sitters.values():
            way = project(self._view, _xy(self._pixels(sitter.outward * 3))) - self._middle
            across = way.real / ((camera.width if way.real > 0 else 0) - middle.real)
            edge = middle + way / max(across, way.imag / ((camera.height if way.imag > 0 else 0) - middle.imag))
            seats.append(Seat(sitter.name, round(edge.real / camera.width, 3), round(edge.imag / camera.height, 3)))
        zone = Zone(*(math.floor(share * 1000) / 1000 for share in (left, top, right - left, bottom - top)))
        return Table(zone, tuple(seats))

    def faces(self, t: float) -> list[tuple[int, float, float, float]]:
        """As `StagedFrame.faces`."""
        poses = [
            (number, card.pose(t))
            for number, (name, card) in enumerate(self.stage.cards)
            if card.since <= t < card.until and name != BACK
        ]
        faces, sway = [], self._sway(t)
        for number, pose in sorted(poses, key=lambda each: -each[1].layer):
            places = (pose.at, pose.at + cmath.rect(0.5, pose.angle + math.pi / 2))
            at, end = (project(self._view, _xy(self._pixels(place))) + sway for place in places)
            if pose.turned > 0:
                faces.append((number, round(at.real, 1), round(at.imag, 1), round(cmath.phase(end - at), 2)))
        return faces

    def arm_at(self, hand: Motion, t: float) -> tuple[complex, complex]:
        """The pixels of that hand's middle, and of a place on its forearm."""
        at = hand.pose(t).at
        seat = next(each.outward for each in self.stage.sitters.values() if hand in (each.hand, each.other_hand))
        places = at, at + (seat * SHOULDER - at) * 0.3
        palm, forearm = (project(self._view, _xy(self._pixels(place))) + self._sway(t) for place in places)
        return palm, forearm

    def hides_pile(self, t: float) -> bool:
        stage = self.stage
        lying = [card for card, (landed, _) in stage.flips.items() if landed <= t < card.until]
        at = lying[-1].pose(t).at if lying else 0
        screened = any(abs(thing.pose(t).at - at) < self._screen_width / 2 for thing in (stage.head, stage.bowl))
        hands = (hand for sitter in stage.sitters.values() for hand in (sitter.hand, sitter.other_hand))
        return screened or any(abs(hand.pose(t).at - at) < 0.7 for hand in hands)

    def _sway(self, t: float) -> complex:
        slaps = [act.t for act in self.stage.acts if act.purpose is Purpose.SLAP] if self.camera.shake else []
        return self.camera.sway(t, [slap for last, slap in pairwise([-1.0, *slaps]) if slap - last > 0.6])

    def picture(self, t: float) -> Image:
        canvas = self._with_cards(t)
        hands = [(hand, sitter) for sitter in self.stage.sitters.values() for hand in (sitter.hand, sitter.other_hand)]
        for motion, sitter in sorted(hands, key=lambda each: each[0].pose(t).layer):
            pose = motion.pose(t)
            if abs(pose.at) < AWAY - 1:
                poses, length = self._arms[sitter.name]
                arm = poses[pose.flat > 0.6][int(pose.layer * 1000) % 3]
                angle = cmath.phase(sitter.outward * SHOULDER - pose.at) + pose.angle - math.pi / 2
                self._lay(canvas, arm.sprite, arm.palm, motion, t, angle, length / HAND_LENGTH)
        return self._finished(canvas, t)

    def _finished(self, canvas: Canvas, t: float) -> Image:
        """With whatever comes between the table and the camera."""
        for sprite, motion in ((self._bowl, self.stage.bowl), (self._hair, self.stage.head)):
            if abs(motion.pose(t).at) < AWAY - 1:
                self._lay(canvas, sprite, (64, 64), motion, t, 0, self._screen_width / 120)
        return self._exposed(canvas.picture, t)

    def _exposed(self, picture: Image, t: float) -> Image:
        camera = self.camera
        for shadow in camera.shadows:
            picture = shadow.over(picture, t, self._middle, camera.card_width)
        before, after = (self._sway(t + side * camera.exposure / 2) for side in (-1, 1))
        if sway := (before + after) / 2:
            shift = np.array([[1, 0, sway.real], [0, 1, sway.imag]])
            picture = cv2.warpAffine(picture, shift, picture.shape[1::-1], borderMode=cv2.BORDER_REFLECT)
        if abs(after - before) > 1:
            picture = smeared(picture, after - before)
        if camera.blur:
            picture = cv2.GaussianBlur(picture, (5, 5), camera.blur)
        gains = camera.light(t) * np.exp([-camera.warmth * 1.3, 0, camera.warmth * 0.6])
        return noisy(cv2.transform(picture, np.diag(gains)), self.rng, camera.noise)

    def _with_cards(self, t: float) -> Canvas:
        cards = [(name, card) for name, card in self.stage.cards if card.since <= t < card.until]
        cards.sort(key=lambda each: each[1].pose(t).layer)
        poses = [card.pose(t + side * self.camera.exposure / 2) for _, card in cards for side in (-1, 1)]
        if poses != self._lying[0]:
            canvas = Canvas(self._top.copy())
            for name, card in cards:
                pose = card.pose(t)
                sprite = self._faces[name if pose.turned > 0 else BACK].sprite
                edge_on = max(0.03, abs(math.sin(pose.turned * math.pi / 2)))
                self._lay(canvas, sprite, (WIDTH / 2, HEIGHT / 2), card, t, pose.angle, 1 / WIDTH, edge_on)
            self._lying = poses, canvas.picture
        return Canvas(self._lying[1].copy())

    def _lay(
        self,
        canvas: Canvas,
        sprite: Sprite,
        anchor: tuple[float, float],
        motion: Motion,
        t: float,
        angle: float,
        size: float,
        edge_on: float = 1,
    ) -> None:
        pose, camera = motion.pose(t), self.camera
        smear = (motion.pose(t + camera.exposure / 2).at - motion.pose(t - camera.exposure / 2).at) * camera.card_width
        last = self._layers.get(motion)
        if not last or last[:2] != (pose, smear):
            flat = placed(anchor, self._pixels(pose.at), angle, size * camera.card_width, (1, edge_on))
            last = self._layers[motion] = pose, smear, self._layers_of(motion, sprite, flat, pose, smear)
        for layer in last[2]:
            canvas.blend(layer)

    def _layers_of(self, motion: Motion, sprite: Sprite, flat: Placement, pose: Pose, smear: complex) -> list[Layer]:
        """`flat` lays the sprite on the table. Here its height only makes it larger."""
        at = self._pixels(pose.at)
        raised = placed(_xy(at), at, 0, CAMERA_HEIGHT / (CAMERA_HEIGHT - pose.height))
        layer = layer_of(sprite, self._view @ raised @ flat, self._top.shape, smear, self._shadow(sprite, pose))
        return [layer] if layer else []

    def _shadow(self, sprite: Sprite, pose: Pose) -> Shadow:
        lift = pose.height * 0.4 + (0.012 if sprite.height == HEIGHT else 0.07)
        return self._sun * lift, 2 + lift * self.camera.card_width * 1.3, 0.35

    def _pixels(self, at: complex) -> complex:
        return self._middle + at * self.camera.card_width


def _xy(at: complex) -> tuple[float, float]:
    return at.real, at.imag


def _hair(rng: Rng) -> Sprite:
    outline = cv2.circle(np.zeros((128, 128), np.uint8), (64, 64), 60, (255,), -1, cv2.LINE_AA)
    colour = rng.near(rng.choice([(20, 22, 26), (30, 42, 62), (35, 55, 85), (95, 150, 185), (165, 165, 170)]), 6)
    return Sprite(shaded(plain(128, 128, colour), 1 + rng.uniform(0.03, 0.25) * rng.clouds(128, 128, 70, 6)), outline)


def _bowl(rng: Rng) -> Sprite:
    outline = cv2.circle(np.zeros((128, 128), np.uint8), (64, 64), 60, (255,), -1, cv2.LINE_AA)
    snacks = shaded(plain(128, 128, rng.colour()), 1 + rng.uniform(0, 0.3) * rng.clouds(128, 128, 18, 18))
    return Sprite(cv2.circle(snacks, (64, 64), 58, rng.colour(80, 255), rng.randint(8, 40), cv2.LINE_AA), outline)


def _put_glass(top: Image, at: complex, radius: float) -> None:
    glass, centre = top.copy(), (round(at.real), round(at.imag))
    cv2.circle(glass, centre, round(radius), (40, 130, 200), -1, cv2.LINE_AA)
    cv2.circle(glass, centre, round(radius), (240, 240, 240), round(radius / 8) + 1, cv2.LINE_AA)
    cv2.addWeighted(top, 0.45, glass, 0.55, 0, top)
