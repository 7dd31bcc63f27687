"""Simulated games on disk, each as NAME.mp4 with its table, rules, truth and staging."""

import json
import math
from dataclasses import replace
from pathlib import Path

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
from datasets.simulator.staging import save_staging, staging_of
from referee.files.text import write_toml
from referee.rules.house import PRESETS
from referee.table import save_table
from referee.video.clips import ClipWriter

NAMES = ["Ann", "Bob", "Cy", "Dee", "Eli", "Fay", "Gus", "Hana"]
SLAP_HAPPY = replace(PRESETS["everything"], flush_length=2, tens_between="any", strikes=0)
RULES = (PRESETS["standard"], PRESETS["standard"], replace(PRESETS["everything"], strikes=0), SLAP_HAPPY)


def trial_game(name: str, stock: Stock, seconds: float) -> tuple[Script, Film]:
    """A game with habits, a camera, a deck and a table of its own, all seeded by its name."""
    rng = Rng(name)
    names = NAMES[: rng.choice([2, 2, 3, 3, 4, 4, 5, 6, 8])]
    script = Script(rng, names, rng.choice(RULES), any_habits(rng, solid=False), seconds)
    camera, tones = any_camera(rng, seconds), list(SKIN_TONES.values())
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


def write_game(folder: Path, name: str, script: Script, film: Film, preset: str = "superfast") -> None:
    """The truth comes last, so a game that has one is whole."""
    fps, times = film.camera.fps, film.camera.times(script.seconds)
    with ClipWriter(folder / f"{name}.mp4", fps=fps, crf=film.camera.crf, preset=preset) as clip:
        for t in times:
            clip.add(film.picture(t), t)
    save_table(film.table(), folder / f"{name}.table.toml")
    write_toml(folder / f"{name}.rules.toml", script.state.rules.as_keys())
    save_staging(staging_of(film, times), folder / f"{name}.staging.json")
    about = {"type": "about", "video": f"{name}.mp4", "fps": fps, "seconds": round(script.seconds, 2)}
    lines = (json.dumps(line) + "\n" for line in (about, *script.truth()))
    (folder / f"{name}.truth.jsonl").write_text("".join(lines), encoding="utf-8")
