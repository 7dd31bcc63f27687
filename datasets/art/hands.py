"""Arms: a photographed or drawn hand in any skin tone and pose, on a forearm, with sleeves, rings and watches."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from datasets.art.ink import plain
from datasets.art.patterns import repeating, shaded
from datasets.art.sprite import Sprite
from datasets.rng import Colour, Rng
from referee.video.frame import Image

HAND_LENGTH = 200
"""Pixels from the wrist to the tip of a flat hand. Fingers point up."""
WIDTH, HAND_HEIGHT, HEIGHT = 288, 288, 1200
WRIST = (WIDTH // 2, 232)
FIST_LENGTH = 0.62
SKIN_TONES: dict[str, list[Colour]] = {
    "light": [(190, 200, 236), (165, 185, 228), (165, 165, 215)],
    "medium": [(115, 155, 205), (95, 130, 185), (85, 140, 200)],
    "brown": [(70, 100, 150), (55, 82, 125)],
    "dark": [(42, 55, 85), (30, 38, 58)],
}


@dataclass(frozen=True)
class Cutout:
    """A hand with its wrist at WRIST."""

    picture: Image
    alpha: Image
    flat: bool


@dataclass(frozen=True)
class Arm:
    sprite: Sprite
    palm: tuple[float, float]
    """The middle of the hand, in the sprite's pixels."""


def photographed_hands(folder: Path) -> list[Cutout]:
    hands = []
    for line in (folder / "labels.jsonl").read_text().splitlines():
        label = json.loads(line)
        image = cv2.imdecode(np.fromfile(folder / label["file"], np.uint8), cv2.IMREAD_UNCHANGED)
        assert image is not None
        across, down = np.subtract(label["tip"], label["wrist"])
        flat = label["pose"] == "flat"
        scale = HAND_LENGTH * (1 if flat else FIST_LENGTH) / math.hypot(across, down)
        upright = cv2.getRotationMatrix2D(label["wrist"], math.degrees(math.atan2(across, -down)) * flat, scale)
        upright[:, 2] += np.subtract(WRIST, label["wrist"])
        image = cv2.warpAffine(image, upright, (WIDTH, HAND_HEIGHT))
        hands.append(Cutout(image[..., :3].copy(), image[..., 3].copy(), flat))
    return hands


def drawn_hand(rng: Rng, flat: bool) -> Cutout:
    """Fingers as shaded rods: spread, together, curled, pointing or pinching."""
    light, alpha = np.zeros((HAND_HEIGHT, WIDTH), np.uint8), np.zeros((HAND_HEIGHT, WIDTH), np.uint8)
    x, y = WRIST
    breadth, spread = rng.uniform(19, 24), rng.uniform(0, 0.28)

    def rod(start: tuple[float, float], angle: float, length: float, thickness: float) -> tuple[float, float]:
        end = (start[0] + length * math.sin(angle), start[1] - length * math.cos(angle))
        a, b = (round(start[0]), round(start[1])), (round(end[0]), round(end[1]))
        cv2.line(alpha, a, b, (255,), round(thickness), cv2.LINE_AA)
        for share, shade in ((1, 105), (0.8, 140), (0.45, 160)):
            cv2.line(light, a, b, (shade,), round(thickness * share), cv2.LINE_AA)
        return end

    for finger, length in enumerate((80, 90, 84, 64)):
        reach = rng.uniform(0.85, 1) if flat else rng.choice([0.2, 0.25, 0.4, 0.75 if finger < 2 else 0.3])
        knuckle = (x + (finger - 1.5) * breadth, y - 102 + 5 * abs(finger - 1.2))
        tip = rod(knuckle, (finger - 1.5) * spread + rng.gauss(0, 0.04), length * reach, breadth * 0.92)
        cv2.circle(light, (round(tip[0]), round(tip[1])), round(breadth / 4), (185,), -1)
    joint = rod((x - breadth, y - 22), -rng.uniform(0.5, 0.9), 52, breadth * 1.5)
    rod(joint, -rng.uniform(-0.2, 0.9 if flat else 0.2), 46, breadth * 1.05)
    back = np.array([(-1.45, 10), (-1.9, -50), (-1.95, -100), (0, -108), (1.95, -92), (2, -45), (1.45, 10)])
    outline = [(back * (breadth, 1) + WRIST).astype(np.int32)]
    cv2.fillPoly(alpha, outline, (255,), cv2.LINE_AA)
    cv2.fillPoly(light, outline, (152,), cv2.LINE_AA)
    relief = cv2.GaussianBlur(np.maximum(light, 90), (0, 0), 2.2) / 150 + rng.clouds(WIDTH, HAND_HEIGHT, 30, 12) * 0.035
    return Cutout(shaded(plain(WIDTH, HAND_HEIGHT, (130, 150, 190)), relief), alpha, flat)


class Person:
    """One player's skin and clothes, kept through all their poses."""

    def __init__(self, rng: Rng, hands: Sequence[Cutout], skin: Colour) -> None:
        self.rng, self.hands, self.skin = rng, hands, skin
        self.cuff = round(WRIST[1] + rng.choice([rng.uniform(-5, 50), rng.uniform(50, 350), HEIGHT]))
        cloth = rng.colour(10, 245)
        self.cloth = repeating(
            rng, WIDTH, HEIGHT, cloth, rng.colour() if rng.chance(0.35) else cloth, rng.randint(8, 50)
        )
        self.watch, self.ring, self.left = rng.chance(0.2), rng.chance(0.3), rng.chance(0.4)
        self.varnish = rng.choice([(35, 25, 150), rng.colour()]) if rng.chance(0.25) else None

    def arm(self, flat: bool) -> Arm:
        rng = self.rng
        fitting = [hand for hand in self.hands if hand.flat == flat or (hand.flat and rng.chance(0.3))]
        hand = rng.choice(fitting) if fitting else drawn_hand(rng, flat)
        curl = rng.uniform(0.4, 0.75) if hand.flat and not flat else rng.uniform(0.85, 1.05)
        bend = max(-0.45, min(0.45, rng.gauss(0, 0.17)))
        hand_picture, hand_alpha = self._posed(hand, curl, bend)
        picture, alpha = self._forearm(float(np.clip((hand_alpha[WRIST[1] - 22] > 128).sum() / 2, 27, 42)))
        fade = np.clip((WRIST[1] - 2 - np.arange(HAND_HEIGHT, dtype=np.float32)) / 22, 0, 1)[:, None]
        weight = (hand_alpha * fade / 255).astype(np.float32)
        under = (1 - weight) * (alpha[:HAND_HEIGHT] / np.float32(255))
        picture[:HAND_HEIGHT] = cv2.blendLinear(hand_picture, picture[:HAND_HEIGHT], weight, under + 1e-4)
        alpha[:HAND_HEIGHT] = (weight + under) * 255
        self._dress(picture, alpha)
        palm = (WRIST[0] + HAND_LENGTH / 2 * math.sin(bend), WRIST[1] - HAND_LENGTH / 2 * math.cos(bend))
        return Arm(Sprite(picture, alpha), palm)

    def _posed(self, hand: Cutout, curl: float, bend: float) -> tuple[Image, Image]:
        rng = self.rng
        y, x = np.mgrid[:HAND_HEIGHT, :WIDTH].astype(np.float32)
        x, y = x - WRIST[0], WRIST[1] - y
        across, up = x * math.cos(bend) - y * math.sin(bend), x * math.sin(bend) + y * math.cos(bend)
        fingers = np.maximum(0, up - HAND_LENGTH / 2)
        across /= rng.uniform(0.85, 1.15) * (1 + fingers * rng.uniform(-0.001, 0.003)) * (-1 if self.left else 1)
        up += fingers * (1 / curl - 1)
        picture, alpha = (
            cv2.remap(layer, WRIST[0] + across, WRIST[1] - up, cv2.INTER_LINEAR) for layer in (hand.picture, hand.alpha)
        )
        own = np.array(cv2.mean(picture[: WRIST[1] - 20], (alpha[: WRIST[1] - 20] > 200).astype(np.uint8))[:3])
        picture = cv2.transform(picture, np.diag(np.array(self.skin) / (own + 1)))
        if rng.chance(0.5):
            picture = shaded(picture, 1 + rng.clouds(WIDTH, HAND_HEIGHT, 6, 5) * rng.uniform(0.05, 0.2))
        if self.varnish and hand.flat:
            _paint_nails(picture, alpha, self.varnish)
        if self.ring:
            at = (WRIST[0] + rng.randint(-25, 25), WRIST[1] - 120)
            cv2.ellipse(picture, at, (10, 4), 0, 0, 360, rng.choice([(90, 190, 225), (205, 205, 205)]), -1)
        return picture, alpha

    def _forearm(self, wrist_radius: float) -> tuple[Image, Image]:
        down = np.arange(HEIGHT, dtype=np.float32) - WRIST[1]
        radius = wrist_radius + np.interp(down, [0, 30, 260, 900], [0, 0, 17, 26]).astype(np.float32)
        radius[down < -34] = 0.01
        roundness, alpha = _tube(radius)
        light = 0.68 + 0.36 * roundness + self.rng.clouds(WIDTH, HEIGHT, 14, 30) * 0.025
        return shaded(plain(WIDTH, HEIGHT, self.skin), light), alpha

    def _dress(self, picture: Image, alpha: Image) -> None:
        if self.watch:
            picture[WRIST[1] + 8 : WRIST[1] + 28] = self.rng.colour(0, 120)
            cv2.circle(picture, (WRIST[0], WRIST[1] + 18), 17, self.rng.colour(), -1, cv2.LINE_AA)
        if self.cuff < HEIGHT - 8:
            rows = HEIGHT - self.cuff
            bare = np.maximum((alpha[self.cuff :] > 128).sum(axis=1), 1) / 2
            radius = bare + self.rng.uniform(4, 18) + self.rng.clouds(1, rows, 0, 14)[:, 0] * 2.5
            roundness, alpha[self.cuff :] = _tube(radius.astype(np.float32))
            folds = self.rng.clouds(WIDTH, rows, 5, max(2, rows // 24)) * self.rng.uniform(0.02, 0.14)
            picture[self.cuff :] = shaded(self.cloth[self.cuff :], 0.6 + 0.42 * roundness + folds)


def _paint_nails(picture: Image, alpha: Image, varnish: Colour) -> None:
    """A nail under each peak of the hand's outline."""
    tops = np.where((alpha > 128).any(axis=0), (alpha > 128).argmax(axis=0), HAND_HEIGHT)
    last = -WIDTH
    for x in range(7, WIDTH - 7):
        if tops[x] < WRIST[1] - 50 and tops[x] == tops[x - 7 : x + 8].min() and x - last > 12:
            cv2.ellipse(picture, (x + 2, int(tops[x]) + 10), (6, 10), 0, 0, 360, varnish, -1, cv2.LINE_AA)
            last = x


def _tube(radius: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How squarely each pixel of an upright tube faces the camera, and the tube's alpha."""
    off_axis = np.abs(np.arange(WIDTH, dtype=np.float32) - WRIST[0])
    roundness = np.sqrt(np.clip(1 - (off_axis / radius[:, None]) ** 2, 0, 1))
    return roundness, (np.clip(radius[:, None] - off_axis - 0.5, 0, 1) * 255).astype(np.uint8)
