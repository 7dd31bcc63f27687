"""A moment of play in the segmenter's view, labelled with each hand's geometry: its height, touch and card."""

import cmath
import math
from bisect import bisect_right
from dataclasses import dataclass, replace
from itertools import accumulate

import cv2
import numpy as np

from datasets.art.drawn import Maker, drawn_back
from datasets.art.face import WIDTH
from datasets.art.hands import HAND_LENGTH, SKIN_TONES
from datasets.art.patterns import shaded
from datasets.art.stock import Stock
from datasets.art.tables import litter, table_top
from datasets.rng import Rng
from datasets.scenes import hand_scenes
from datasets.scenes.camera import compressed
from datasets.scenes.canvas import placed
from datasets.simulator.camera import any_shadow
from datasets.simulator.edge import Stand
from datasets.simulator.games import NAMES, SLAP_HAPPY
from datasets.simulator.habits import any_habits
from datasets.simulator.script import Script
from datasets.simulator.stage import BACK, Act, Stage
from datasets.solid.arms import CutoutArm, Limb, Posed, RiggedArm
from datasets.solid.cast import Member, Placed, any_cast
from datasets.solid.film import lens_on_stage
from datasets.solid.games import any_slant
from datasets.solid.lights import any_lighting
from datasets.solid.renderer import Picture, Renderer, Shot
from datasets.solid.rig import Rig
from referee.sight.labels import SEGMENTER_SIZE, SEGMENTER_STRIDE, VIEW_GROWTH, VIEW_HEIGHT, VIEW_WIDTH, Surface
from referee.sight.rectifier import SLANTED, UPRIGHT_AGAIN
from referee.video.frame import Image
from referee.watch.questions import Purpose

FRAMES = 12
OWNERS = Surface.ARM + 12
# A frame's labels have a row for each owner of cells, which begins as in `hand_scenes`.
TOUCHES, AGE, STRUCK, HOLDS, LEFT, HEIGHT, BELOW, NEAR, FLINCHED = range(hand_scenes.UNDER + 1, hand_scenes.UNDER + 10)
LABELS = FLINCHED + 1
UNKNOWN = -1
PIXELS = SEGMENTER_SIZE / VIEW_WIDTH
"""In a card width, in the usual view."""
WINDOWS = {Purpose.SLAP: 7, Purpose.PASS: 11, Purpose.FLIP: 1.8, Purpose.HOVER: 3}
"""How often an act is filmed, against 2 for any other."""
CONTESTED = 0.12
"""Of legal slaps. At a real game's share nearly every slap has company, and a hand alone passes for a flinch."""


@dataclass(frozen=True)
class Diet:
    """What a network is shown, so that a run can leave something out."""

    cutouts: float = 0.25
    shadows: float = 0.88
    """Each is a share of the scenes."""
    tones: tuple[str, ...] = tuple(SKIN_TONES)
    sleeves: bool = True


LEFT_OUT = {
    "shadows": Diet(shadows=0),
    "depth": Diet(cutouts=1),
    "looks": Diet(tones=("light", "medium"), sleeves=False),
}


@dataclass(frozen=True)
class Episode:
    pictures: Image
    owners: Image
    shadows: Image
    """How much of each cell's light they take, out of 255, where no arm hides them."""
    labels: np.ndarray
    times: np.ndarray
    lean: complex
    """As `Plane.lean`."""


class Troupe:
    """Arms, cards and tables for some hundred episodes, since making them takes longer than filming them."""

    def __init__(self, rng: Rng, stock: Stock, rig: Rig | None, diet: Diet, people: int) -> None:
        self.rng, self._diet = rng, diet
        tones, detail = [tone for name in diet.tones for tone in SKIN_TONES[name]], 3.2 * PIXELS / HAND_LENGTH
        persons = [stock.person(rng, rng.near(rng.choice(tones), 7)) for _ in range(people)]
        for person in persons if not diet.sleeves else ():
            person.cuff = 10_000
        self._rigged: list[Limb] = [RiggedArm(rng, rig, person, detail) for person in persons if rig]
        self._cutouts: list[Limb] = [CutoutArm(rng, person, detail) for person in persons[: people // 2 + 1]]
        self._tables = [table_top(rng, stock.tables, 256) for _ in range(people * 3)]
        self._tables += rng.sample(stock.clutter, min(len(stock.clutter), people // 3))
        self._tables += [
            cv2.transform(top, np.diag(person.skin / (top.mean(axis=(0, 1)) + 3)))
            for top, person in zip(self._tables[: people // 4], persons, strict=False)
        ]
        drawn = Maker(rng, stock.printed).deck()
        self._decks = [drawn | printed.deck for printed in rng.sample(stock.printed, min(4, len(stock.printed)))] + [
            drawn
        ]
        self._backs = [drawn_back(rng) for _ in range(8)]

    def episodes(self, count: int) -> list[Episode]:
        """All from one game, but each with other people, lamps and camera."""
        rng, solid = self.rng, bool(self._rigged) and not self.rng.chance(self._diet.cutouts)
        habits = any_habits(rng, solid or not self._rigged)
        habits = replace(
            habits,
            mistakes=0.25,
            contested=CONTESTED,
            flinches=habits.flinches and 0.6,
            splay=habits.splay * rng.chance(0.7),
        )
        stage = Script(rng, NAMES[: rng.choice([2, 2, 3, 3, 3, 4, 4, 5, 6])], SLAP_HAPPY, habits, 4 + 2 * count).stage
        acts = rng.choices(stage.acts, [_often(act) for act in stage.acts], k=count)
        limbs = self._rigged if solid else self._cutouts
        return [self._episode(stage, limbs, act.t + (rng.uniform(0.2, 1) if rng.chance(0.1) else 0)) for act in acts]

    def _episode(self, stage: Stage, limbs: list[Limb], around: float) -> Episode:
        rng, fps = self.rng, self.rng.choice([10, 15, 15, 20, 24, 25, *[30] * 12])
        unevenness = rng.choice([0, 0, 0, 0.1])
        gaps = [(rng.gauss(1, unevenness) + rng.chance(unevenness / 2)) / fps for _ in range(FRAMES)]
        times = np.array(list(accumulate(gaps))) + around - rng.uniform(6.3, 8.8) / fps
        cast = any_cast(rng, stage, rng.choices(limbs, k=len(stage.sitters)))
        # Hands that only wait take as long to draw as those that play, so most are left out.
        cast = [each for each in cast if min(abs(each.motion.pose(t).at) for t in times[::2]) < 3 or rng.chance(0.25)]
        lighting = any_lighting(rng, shadows=rng.chance(self._diet.shadows))
        deck = rng.choice(self._decks) | {BACK: rng.choice(self._backs)}
        shot, lean, zoom = self._shot(stage, fps)
        renderer, developer = (
            Renderer(stage, cast, deck, lighting, 1.3 * PIXELS / WIDTH),
            _Developer(rng, stage, around),
        )
        facts = {member: _Facts(stage, member, rigged=limbs is self._rigged) for member in cast}
        pictures, owners, shadows, labels = [], [], [], np.zeros((FRAMES, OWNERS, LABELS), np.float32)
        labels[..., hand_scenes.LENGTH] = zoom
        for t, rows in zip(times.tolist(), labels, strict=True):
            picture = renderer.picture(t, shot)
            colours, cells, sway = developer.developed(picture, t)
            for hand, posed in picture.hands:
                owner = Surface.ARM + cast.index(hand.member)
                rows[owner, :TOUCHES] = _outline(hand, posed, picture, cast, shot, sway)
                rows[owner, hand_scenes.LENGTH] = hand.member.length * zoom
                rows[owner, TOUCHES:] = facts[hand.member].at(t, hand)
            pictures.append(colours)
            owners.append(cells)
            shade = np.where(picture.owners < Surface.ARM, 255 - picture.light[..., 1], 0)
            shadows.append(cv2.resize(shade, cells.shape, interpolation=cv2.INTER_AREA))
        return Episode(np.array(pictures), np.array(owners), np.array(shadows), labels, times.astype(np.float32), lean)

    def _shot(self, stage: Stage, fps: float) -> tuple[Shot, complex, float]:
        """Also gives the lean as sight would know it, and the pixels in a card width."""
        rng, slant, size = self.rng, any_slant(self.rng), SEGMENTER_SIZE
        seats = [sitter.outward for sitter in stage.sitters.values()]
        to_lens = rng.choice(seats) * cmath.rect(1, math.pi / len(seats) * rng.uniform(0.65, 1.35))
        straightened = slant > rng.uniform(UPRIGHT_AGAIN, SLANTED + 0.05)
        stand = Stand(slant, rng.uniform(5.3, 10) if straightened else rng.scale(7, 20), lift=0)
        matrix, lens = lens_on_stage(stand, (size, size), 0, to_lens)
        zoom = PIXELS * (rng.uniform(0.9, 1.1) if rng.chance(0.8) else rng.scale(0.65, 1.3))
        pile = complex(rng.gauss(size / 2, 6), rng.gauss(size / 2, 6))
        turn = rng.gauss(0, 0.06) if straightened and rng.chance(0.85) else rng.uniform(0, math.tau)
        lean = cmath.rect(math.tan(slant + rng.gauss(0, 0.02)), turn - math.pi / 2) if straightened else 0j
        if straightened:
            zoom /= 1 + VIEW_GROWTH * abs(lean) / VIEW_WIDTH
            pile -= lean * VIEW_HEIGHT * zoom
            misfit = math.exp(rng.gauss(0, 0.04))
            view = placed((0, 0), pile, turn, zoom, (1 / misfit, misfit)) @ placed(
                (0, 0), 0, cmath.phase(1j / to_lens), 1
            )
            matrix = view @ np.linalg.inv(matrix[:, [0, 1, 3]]) @ matrix * lens[2]
        else:
            scale = zoom * stand.distance / stand.focal(size) / math.sqrt(math.cos(slant))
            matrix = placed((size / 2, size / 2), pile, turn, scale) @ matrix
        top = rng.choice(self._tables)
        middle = rng.uniform(0, len(top)), rng.uniform(0, len(top))
        spread = matrix[:, [0, 1, 3]] @ placed(middle, 0, rng.uniform(0, math.tau), rng.scale(0.6, 1.5) / PIXELS)
        table = cv2.warpPerspective(top, spread, (size, size), borderMode=cv2.BORDER_REFLECT)
        while rng.chance(0.15):
            litter(table, rng, zoom / 3)
        exposure = rng.scale(1 / 80, 1 / 22) if fps < 20 else rng.scale(1 / 300, 1 / 35)
        return Shot(matrix, lens, table, exposure, rng.uniform(0, 0.015), 4.2, (2, 5)), lean, zoom


def _often(act: Act) -> float:
    """A dash that stops short of the pile teaches little."""
    return 0.7 if act.dashed and abs(act.hand.pose(act.t).at) > 1.5 else WINDOWS.get(act.purpose, 2)


class _Developer:
    """What one camera does to each frame of an episode, but for the tint and the noise that training adds."""

    def __init__(self, rng: Rng, stage: Stage, around: float) -> None:
        size = SEGMENTER_SIZE
        self._light = 1 + rng.clouds(size, size, 1, 1) * rng.uniform(0, 0.13)
        self._blur = rng.uniform(0.3, 0.9) if rng.chance(0.5) else 0
        self._quality = rng.randint(40, 95) if rng.chance(0.4) else 0
        self._shadow = replace(any_shadow(rng, 0), start=around) if rng.chance(0.05) else None
        self._jolts = [act.t for act in stage.acts if act.purpose is Purpose.SLAP or rng.chance(0.15)]
        self._shake = cmath.rect(rng.scale(0.3, 4), rng.uniform(0, math.tau)) if rng.chance(0.15) else 0j
        self._pitch, self._outside = rng.uniform(15, 70), np.zeros((size, size), bool)
        while rng.chance(0.3):  # the picture's edge, where the view reaches past it
            np.rot90(self._outside, rng.randrange(4))[: round(rng.scale(2, 36))] = True

    def developed(self, picture: Picture, t: float) -> tuple[Image, Image, complex]:
        """Its colours, its cells' owners, and by how much the camera has swung."""
        since = (t - jolt for jolt in self._jolts if 0 < t - jolt < 1)
        sway = self._shake * sum(math.exp(-4 * seconds) * math.sin(self._pitch * seconds) for seconds in since)
        colours, owners = shaded(picture.colours, self._light), picture.owners
        if self._shadow:
            colours = self._shadow.over(colours, t, complex(*owners.shape) / 2, PIXELS)
        if sway:
            shift = np.array([[1, 0, sway.real], [0, 1, sway.imag]])
            colours = cv2.warpAffine(colours, shift, owners.shape, borderMode=cv2.BORDER_REFLECT)
            owners = cv2.warpAffine(owners, shift, owners.shape, flags=cv2.INTER_NEAREST)
        colours = cv2.GaussianBlur(colours, (5, 5), self._blur) if self._blur else colours
        colours = compressed(colours, self._quality) if self._quality else colours
        colours[self._outside], cells = 0, slice(SEGMENTER_STRIDE // 2, None, SEGMENTER_STRIDE)
        return colours, np.where(self._outside[cells, cells], 0, owners[cells, cells]), sway


class _Facts:
    """What is true of one hand."""

    def __init__(self, stage: Stage, member: Member, rigged: bool) -> None:
        hand = member.motion
        self._landings, self._left = [-math.inf, *hand.landings()], member.seat.side < 0 if rigged else UNKNOWN
        self._slaps = {act.t for act in stage.acts if act.hand is hand and act.purpose is Purpose.SLAP}
        self._passes = [act.t for act in stage.acts if act.hand is hand and act.purpose is Purpose.PASS]
        self._held = [(start, end) for holder, start, end in stage.held if holder is hand]

    def at(self, t: float, hand: Placed) -> tuple[float, ...]:
        """The labels from TOUCHES on."""
        landed, pose = self._landings[bisect_right(self._landings, t) - 1], hand.pose
        holds = any(start < t < end for start, end in self._held)
        flinched = abs(pose.at) < 1.4 and any(0 < t - stop < 0.15 for stop in self._passes)
        touch = pose.height == 0, min(9, t - landed), landed in self._slaps
        return *touch, holds, self._left, pose.height, hand.below, abs(pose.at) < 2.4, flinched


def _outline(
    hand: Placed, posed: Posed, picture: Picture, cast: list[Member], shot: Shot, sway: complex
) -> list[float]:
    """The labels that `hand_scenes` has too. A hand is under another as far as that hides it."""
    palm, forearm = (complex(x, y) for x, y, _ in shot.pixels(np.array([posed.palm, posed.forearm])))
    up_arm = (forearm - palm) / (abs(forearm - palm) + 1e-6)
    probes = palm + up_arm * hand.member.length * PIXELS * _PROBES
    x, y = np.clip([probes.real, probes.imag], 0, SEGMENTER_SIZE - 1).astype(int)
    shown = picture.owners[y, x]
    hidden = (shown >= Surface.ARM) & (shown != Surface.ARM + cast.index(hand.member))
    return [(palm + sway).real, (palm + sway).imag, cmath.phase(up_arm), 0, min(1, float(hidden.mean()) * 5)]


_PROBES = np.array([complex(along, across) for along in (-0.3, -0.15, 0, 0.15, 0.3) for across in (-0.12, 0, 0.12)])
