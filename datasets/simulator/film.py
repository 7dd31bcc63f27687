"""Draws a stage, frame by frame."""

import cmath
import math
from dataclasses import dataclass

import cv2
import numpy as np

from datasets.art.drawn import drawn_back
from datasets.art.face import HEIGHT, WIDTH, Deck
from datasets.art.hands import HAND_LENGTH, Person
from datasets.art.ink import plain
from datasets.art.patterns import shaded
from datasets.art.sprite import Sprite
from datasets.dice import Dice
from datasets.scenes.camera import noisy
from datasets.scenes.canvas import Canvas, placed, project, slanted
from datasets.simulator.motion import Motion, Pose
from datasets.simulator.stage import AWAY, BACK, Stage
from referee.table import Seat, Table, Zone
from referee.video.frame import Picture

ZONE = 3.4
"""Card widths across the zone."""
SHOULDER = 11
"""Card widths from the pile to the point that a forearm swings about."""
CAMERA_HEIGHT = 11


@dataclass(frozen=True)
class Camera:
    width: int = 640
    height: int = 480
    fps: float = 30
    card_width: float = 80
    """In pixels."""
    tilt: float = 0
    exposure: float = 1 / 90
    brightness: float = 0.95
    noise: float = 2


class Film:
    def __init__(
        self, dice: Dice, stage: Stage, camera: Camera, top: Picture, deck: Deck, people: list[Person]
    ) -> None:
        self.dice, self.stage, self.camera = dice, stage, camera
        self._faces = deck | {BACK: drawn_back(dice)}
        self._middle = complex(camera.width, camera.height) / 2
        self._view = slanted(self._middle, camera.tilt, dice.uniform(0, math.tau), CAMERA_HEIGHT * camera.card_width)
        self._sun = cmath.rect(camera.card_width, dice.uniform(0, math.tau))
        self._arms = {
            name: ({flat: [person.arm(flat) for _ in range(3)] for flat in (True, False)}, dice.uniform(2.2, 3))
            for name, person in zip(stage.sitters, people, strict=True)
        }
        self._hair = _hair(dice)
        spread = placed((len(top) / 2, len(top) / 2), self._middle, 0, camera.width / len(top))
        self._top = cv2.warpPerspective(
            top, self._view @ spread, (camera.width, camera.height), borderMode=cv2.BORDER_REFLECT
        )
        beside_leader = next(iter(stage.sitters.values())).outward * (2.2 - 1.9j)
        _put_glass(self._top, self._pixels(beside_leader), camera.card_width * 0.5)
        self._lying: tuple[list[Pose], Picture] = ([], self._top)

    def table(self) -> Table:
        camera = self.camera
        w, h = ZONE * camera.card_width / camera.width, ZONE * camera.card_width / camera.height
        seats = []
        for sitter in self.stage.sitters.values():
            way = project(self._view, _xy(self._pixels(sitter.outward * 3))) - self._middle
            reach = 2 * max(abs(way.real) / camera.width, abs(way.imag) / camera.height)
            edge = self._middle + way / reach
            seats.append(Seat(sitter.name, round(edge.real / camera.width, 3), round(edge.imag / camera.height, 3)))
        return Table(Zone(*(round(share, 3) for share in (0.5 - w / 2, 0.5 - h / 2, w, h))), tuple(seats))

    def picture(self, t: float) -> Picture:
        canvas = self._with_cards(t)
        hands = [(hand, sitter) for sitter in self.stage.sitters.values() for hand in (sitter.hand, sitter.other_hand)]
        for motion, sitter in sorted(hands, key=lambda each: each[0].pose(t).layer):
            pose = motion.pose(t)
            if abs(pose.at) < AWAY - 1:
                poses, length = self._arms[sitter.name]
                arm = poses[pose.flat][int(pose.layer * 1000) % 3]
                angle = cmath.phase(sitter.outward * SHOULDER - pose.at) + pose.angle - math.pi / 2
                self._lay(canvas, arm.sprite, arm.palm, motion, t, angle, length / HAND_LENGTH)
        if abs(self.stage.head.pose(t).at) < AWAY:
            self._lay(canvas, self._hair, (64, 64), self.stage.head, t, 0, 4 / 128)
        return noisy(cv2.convertScaleAbs(canvas.picture, alpha=self.camera.brightness), self.dice, self.camera.noise)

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
        scale = size * camera.card_width * CAMERA_HEIGHT / (CAMERA_HEIGHT - pose.height)
        smear = (motion.pose(t + camera.exposure / 2).at - motion.pose(t - camera.exposure / 2).at) * camera.card_width
        lift = pose.height * 0.4 + (0.012 if sprite.height == HEIGHT else 0.07)
        shadow = (self._sun * lift, 2 + lift * camera.card_width * 1.3, 0.35)
        placement = self._view @ placed(anchor, self._pixels(pose.at), angle, scale, (1, edge_on))
        canvas.lay(sprite, placement, smear=smear, shadow=shadow)

    def _pixels(self, at: complex) -> complex:
        return self._middle + at * self.camera.card_width


def _xy(at: complex) -> tuple[float, float]:
    return at.real, at.imag


def _hair(dice: Dice) -> Sprite:
    outline = cv2.circle(np.zeros((128, 128), np.uint8), (64, 64), 60, (255,), -1, cv2.LINE_AA)
    return Sprite(shaded(plain(128, 128, (30, 42, 62)), 1 + 0.25 * dice.clouds(128, 128, 70, 6)), outline)


def _put_glass(top: Picture, at: complex, radius: float) -> None:
    glass, centre = top.copy(), (round(at.real), round(at.imag))
    cv2.circle(glass, centre, round(radius), (40, 130, 200), -1, cv2.LINE_AA)
    cv2.circle(glass, centre, round(radius), (240, 240, 240), round(radius / 8) + 1, cv2.LINE_AA)
    cv2.addWeighted(top, 0.45, glass, 0.55, 0, top)
