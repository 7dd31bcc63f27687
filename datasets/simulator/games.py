"""Games of cut-out arms, each with habits, a camera, a deck and a table of its own."""

import math
from dataclasses import replace

from datasets.art.drawn import Maker
from datasets.art.face import Deck
from datasets.art.hands import SKIN_TONES
from datasets.art.stock import Stock
from datasets.art.tables import table_top
from datasets.rng import Rng
from datasets.simulator.camera import any_camera
from datasets.simulator.edge import EdgeFilm, any_stand
from datasets.simulator.film import Film
from datasets.simulator.habits import any_habits
from datasets.simulator.script import Script
from datasets.simulator.stage import BACK
from referee.rules.house import PRESETS

NAMES = ["Ann", "Bob", "Cy", "Dee", "Eli", "Fay", "Gus", "Hana"]
SLAP_HAPPY = replace(PRESETS["everything"], flush_length=2, tens_between="any", strikes=0)
RULES = (PRESETS["standard"], PRESETS["standard"], replace(PRESETS["everything"], strikes=0), SLAP_HAPPY)


def trial_game(name: str, stock: Stock, seconds: float) -> tuple[Script, Film]:
    """A game with habits, a camera, a deck and a table of its own, all seeded by its name."""
    rng = Rng(name)
    names = NAMES[: rng.choice([2, 2, 3, 3, 4, 4, 5, 6, 8])]
    habits, camera, tones = any_habits(rng, solid=False), any_camera(rng, seconds), list(SKIN_TONES.values())
    if rng.chance(0.15):  # the cards are laid out in rows, in a zone that is wide enough for them
        row = rng.randint(3, 6)
        habits = replace(habits, side_by_side=row, mistakes=0.01, oversights=0.8, fidgets=0.05, rest=6.2)
        width, height = (round(camera.card_width * side / 16) * 16 for side in (row * 1.15 + 2.5, 6))
        camera = replace(camera, width=width, height=height, zone=row * 1.15 + rng.uniform(0.3, 1.5), aim=0)
    script = Script(rng, names, rng.choice(RULES), habits, seconds)
    tones = [rng.choice(tones)] if rng.chance(0.6) else tones  # one tone for all is the hardest case
    people = [stock.person(rng, rng.near(rng.choice(rng.choice(tones)), 5)) for _ in names]
    top = table_top(rng, stock.tables)
    if rng.chance(0.12):
        top = (top * (people[0].skin / (top.mean(axis=(0, 1)) + 3))).clip(0, 255).astype(top.dtype)
    return script, Film(rng, script.stage, camera, top, any_deck(rng, stock), people)


def edge_game(name: str, stock: Stock, seconds: float, slant: float) -> tuple[Script, Film]:
    """The same game for each `slant`, from a camera that passes set-up's other checks."""
    rng = Rng(name)
    names = NAMES[: rng.choice([2, 3, 3, 4])]
    script = Script(rng, names, rng.choice(RULES), any_habits(rng, solid=False), seconds)
    camera = replace(any_camera(rng, seconds), width=960, height=540, fps=30, exposure=rng.scale(1 / 200, 1 / 50))
    camera = replace(camera, crf=rng.randint(22, 27), zone=3.4, knock=(math.inf, 0), dropouts=())
    people = [stock.person(rng, rng.near(rng.choice(rng.choice(list(SKIN_TONES.values()))), 5)) for _ in names]
    top, deck, stand = table_top(rng, stock.tables), any_deck(rng, stock), any_stand(rng, slant, seconds)
    return script, EdgeFilm(rng, script.stage, camera, stand, top, deck, people)


def any_deck(rng: Rng, stock: Stock) -> Deck:
    maker = Maker(rng, stock.printed, beside=rng.chance(0.1))
    if not stock.printed or rng.chance(0.45):
        return maker.deck()
    printed = rng.choice(stock.printed)
    spares = dict(zip(("JOKER", BACK), (rng.choice(printed.jokers or [maker.joker()]), *printed.backs), strict=False))
    return maker.deck() | printed.deck | spares
