"""Games of arms with depth, each with habits, a camera, lamps, a deck and a table of its own."""

import math
from dataclasses import dataclass, replace

from datasets.art.hands import SKIN_TONES
from datasets.art.stock import Stock
from datasets.art.tables import table_top
from datasets.rng import Rng
from datasets.simulator.camera import any_camera
from datasets.simulator.edge import any_stand
from datasets.simulator.film import Film
from datasets.simulator.games import NAMES, RULES, SLAP_HAPPY, any_deck
from datasets.simulator.habits import any_habits
from datasets.simulator.script import Script
from datasets.solid.film import SolidFilm
from datasets.solid.lights import any_lighting
from datasets.solid.rig import Rig

STEEP, STEEPEST = math.radians(45), math.radians(65)


@dataclass(frozen=True)
class Trial:
    """What a benchmark fixes. All else is drawn."""

    slant: float | None = None
    fps: float | None = None
    gap: float | None = None
    """Seconds between the hands of a scramble. Every combination is then raced for."""


def any_slant(rng: Rng) -> float:
    """Half are from the table's edge."""
    return rng.uniform(STEEP, STEEPEST) if rng.chance(0.5) else rng.uniform(0, STEEP) * rng.choice([0.2, 1, 1])


def solid_game(name: str, stock: Stock, rig: Rig, seconds: float, trial: Trial) -> tuple[Script, Film]:
    """A game of arms with depth, from any slant and at any rate."""
    rng = Rng(name)
    slant = any_slant(rng) if trial.slant is None else trial.slant
    names = NAMES[: rng.choice([2, 2, 3, 3, 3, 4, 4, 4, 5] if slant > STEEP else [2, 2, 3, 3, 4, 4, 5, 6])]
    habits = replace(any_habits(rng), gap=trial.gap)
    if trial.gap:
        habits = replace(habits, contested=1, oversights=0, overrules=0, hurried=0, mistakes=0, fidgets=0)
    script = Script(rng, names, SLAP_HAPPY if trial.gap else rng.choice(RULES), habits, seconds)
    fps, card_width = trial.fps or rng.choice([15, 15, 20, 24, *[30] * 9, 60]), rng.uniform(66, 92)
    stand = any_stand(rng, slant, seconds)
    if slant < STEEP:
        stand = replace(stand, distance=rng.uniform(7.5, 13), nudge=(math.inf, 0))
    card_width /= math.cos(slant) ** 0.25
    width, height = (round(card_width * side / 16) * 16 for side in (7, 5.8 - 1.3 * math.sin(slant)))
    stand = replace(stand, field=2 * math.atan(width / 2 / card_width / stand.distance))
    exposure = rng.scale(1 / 70, 1 / 25) if fps < 20 else rng.scale(1 / 250, 1 / max(40, fps))
    camera = replace(any_camera(rng, seconds), width=width, height=height, fps=fps, exposure=exposure)
    camera = replace(
        camera, readout=rng.uniform(0, min(0.02, 0.6 / fps)), crf=rng.randint(21, 29), zone=rng.uniform(2.8, 3.8)
    )
    tones = [rng.choice(list(SKIN_TONES.values()))] if rng.chance(0.5) else list(SKIN_TONES.values())
    people = [stock.person(rng, rng.near(rng.choice(rng.choice(tones)), 5)) for _ in names]
    top, deck, lighting = table_top(rng, stock.tables), any_deck(rng, stock), any_lighting(rng)
    return script, SolidFilm(rng, script.stage, camera, stand, top, deck, people, rig, lighting)
