"""Tables that are set up well, and tables with one fault. Each can be filmed for a warm-up and again for a game."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum

import cv2
import numpy as np

from datasets.art.face import Deck
from datasets.art.hands import SKIN_TONES
from datasets.art.lettering import typeset
from datasets.art.stock import Stock
from datasets.art.tables import table_top
from datasets.art.unusual import LowVisionMaker
from datasets.rng import Rng
from datasets.simulator.camera import Camera
from datasets.simulator.edge import Stand
from datasets.simulator.games import NAMES, SLAP_HAPPY, any_deck
from datasets.simulator.habits import Habits, any_habits
from datasets.simulator.script import Script
from datasets.simulator.stage import Stage
from datasets.solid.film import SolidFilm
from datasets.solid.lights import any_lighting
from datasets.solid.rig import Rig
from referee.rules.cards import RANKS
from referee.table import Table
from referee.video.frame import Image


class Fault(StrEnum):
    DARK = "dark"
    LOW = "too low"
    FAR = "too far"
    GLARE = "glare"
    DECK = "unreadable deck"
    SEATS = "seats too close"


@dataclass(frozen=True)
class Shooting:
    film: SolidFilm
    table: Table
    glare: Image | None

    def picture(self, t: float) -> Image:
        picture = self.film.picture(t)
        return picture if self.glare is None else cv2.add(picture, self.glare)


class TrialTable:
    """Its name seeds the people, their seats, the deck, the lamps and the camera."""

    def __init__(self, name: str, stock: Stock, rig: Rig, fault: Fault | None = None) -> None:
        self.name, self.fault, self._stock, self._rig = name, fault, stock, rig
        rng = Rng(name)
        self.players = NAMES[: rng.choice([2, 2, 3] if fault else [2, 2, 3, 4])]
        crowded = math.radians(rng.uniform(5, 14)) * len(self.players) / math.tau
        self.habits: Habits = replace(
            any_habits(rng),
            rim=crowded if fault is Fault.SEATS else 1,
            pace=rng.uniform(0.6, 1),
            other_hand=0.4,
            lookalikes=0,
            oversights=0,
            overrules=0,
            hurried=0,
            fidgets=0,
            lifts=0,
        )

    def stage(self) -> Stage:
        return Stage(Rng(f"{self.name} seats"), self.players, self.habits)

    def game(self, seconds: float) -> Script:
        """It has many slaps, so that a short game tells much."""
        return Script(Rng(f"{self.name} seats"), self.players, SLAP_HAPPY, self.habits, seconds)

    def shoot(self, stage: Stage) -> Shooting:
        rng, stock, fault = Rng(f"{self.name} room"), self._stock, self.fault
        slant = math.radians(rng.uniform(80, 84) if fault is Fault.LOW else rng.uniform(0, 60))
        card_width = (rng.uniform(12, 16) if fault is Fault.FAR else rng.uniform(66, 84)) / math.cos(slant) ** 0.25
        seen = 14 if fault is Fault.FAR else 7
        width, height = (round(card_width * side / 16) * 16 for side in (seen, seen * (0.83 - 0.19 * math.sin(slant))))
        distance = rng.uniform(6, 8) if slant > math.pi / 4 else rng.uniform(7.5, 12)
        distance *= 3 if fault is Fault.FAR else 1
        stand = Stand(slant, distance, 2 * math.atan(width / 2 / card_width / distance), 0.04 * math.sin(slant))
        camera = Camera(width, height, 30, exposure=rng.scale(1 / 200, 1 / 50), brightness=rng.uniform(0.65, 1))
        camera = replace(camera, warmth=rng.gauss(0.05, 0.1), noise=rng.uniform(0.7, 3))
        if fault is Fault.DARK:
            camera = replace(camera, fps=10, exposure=1 / 12, brightness=rng.uniform(0.025, 0.055), noise=4)
        camera = replace(camera, blur=rng.uniform(0.7, 1)) if fault is Fault.FAR else camera
        tones = [tone for kind in SKIN_TONES.values() for tone in kind]
        tones = [rng.choice(tones)] if fault is Fault.SEATS or rng.chance(0.5) else tones
        people = [stock.person(rng, rng.near(rng.choice(tones), 5)) for _ in self.players]
        deck = _foreign_deck(rng) if fault is Fault.DECK else any_deck(rng, stock)
        top = table_top(rng, stock.tables)
        film = SolidFilm(rng, stage, camera, stand, top, deck, people, self._rig, any_lighting(rng))
        table = film.table()
        return Shooting(film, table, _glare(rng, table, width, height, card_width) if fault is Fault.GLARE else None)


def _foreign_deck(rng: Rng) -> Deck:
    """It has no pips, and its ranks are letters that no usual deck has."""
    maker, lettering = LowVisionMaker(rng, layout="under"), typeset(rng)
    letters = dict(zip(RANKS, rng.sample("CEFHLMNPRUWXY", len(RANKS)), strict=True))
    maker.lettering = lambda rank: lettering(letters.get(rank, rank))
    return maker.deck()


def _glare(rng: Rng, table: Table, width: int, height: int, card_width: float) -> Image:
    """A lamp's reflection in the middle of the zone."""
    zone, (rows, columns) = table.zone, np.ogrid[:height, :width]
    apart = np.hypot(columns - (zone.x + zone.w / 2) * width, rows - (zone.y + zone.h / 2) * height) / card_width
    levels = rng.uniform(220, 320) * np.exp(-0.5 * (apart / rng.uniform(0.9, 1.3)) ** 2)
    return cv2.cvtColor(levels.clip(0, 255).astype(np.uint8), cv2.COLOR_GRAY2BGR)
