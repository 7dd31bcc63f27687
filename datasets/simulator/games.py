"""Simulated games on disk, each as NAME.mp4 with its table, rules and truth."""

import json
from dataclasses import replace
from pathlib import Path

from datasets.art.drawn import Maker
from datasets.art.hands import SKIN_TONES
from datasets.art.stock import Stock
from datasets.art.tables import table_top
from datasets.dice import Dice
from datasets.simulator.film import Camera, Film
from datasets.simulator.script import Habits, Script
from referee.rules.house import PRESETS
from referee.table import save_table
from referee.textfiles import write_toml
from referee.video.clips import ClipWriter

NAMES = ["Ann", "Bob", "Cy", "Dee", "Eli", "Fay", "Gus", "Hana"]
SLAP_HAPPY = replace(PRESETS["everything"], flush_length=2, tens_between="any", strikes=0)


def trial_game(number: int, stock: Stock, seconds: float) -> tuple[str, Script, Film]:
    """A game full of scrambles, with a deck of its own. Its players share a skin tone, which is the hardest case."""
    dice, tone = Dice(f"game-{number}"), list(SKIN_TONES)[number % len(SKIN_TONES)]
    names = NAMES[: dice.choice([2, 3, 3, 4, 4, 5, 6, 8])]
    habits = Habits(pace=dice.uniform(0.55, 0.95), looseness=dice.uniform(0.12, 0.35), contested=0.95)
    script = Script(dice, names, SLAP_HAPPY, habits, seconds)
    camera = Camera(
        card_width=dice.uniform(72, 92),
        tilt=dice.choice([0, 0, dice.uniform(0.2, 0.65)]),
        exposure=dice.scale(1 / 200, 1 / 40),
        brightness=dice.uniform(0.5, 1),
        noise=dice.uniform(1, 3.5),
    )
    deck = Maker(dice, stock.printed, jumbo=number % 3 == 2).deck()
    people = [stock.person(dice, dice.near(dice.choice(SKIN_TONES[tone]), 5)) for _ in names]
    return f"{tone}-{number}", script, Film(dice, script.stage, camera, table_top(dice, stock.tables), deck, people)


def write_game(folder: Path, name: str, script: Script, film: Film, crf: int = 23, preset: str = "ultrafast") -> None:
    fps = film.camera.fps
    with ClipWriter(folder / f"{name}.mp4", fps=fps, crf=crf, preset=preset) as clip:
        for frame in range(round(script.seconds * fps)):
            clip.add(film.picture(frame / fps))
    save_table(film.table(), folder / f"{name}.table.toml")
    write_toml(folder / f"{name}.rules.toml", script.state.rules.as_keys())
    about = {"type": "about", "video": f"{name}.mp4", "fps": fps, "seconds": round(script.seconds, 2)}
    truth = [about, *(event.as_json() for event in script.history.events())]
    (folder / f"{name}.truth.jsonl").write_text("".join(json.dumps(line) + "\n" for line in truth), encoding="utf-8")
