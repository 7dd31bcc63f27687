"""Simulated games on disk, each as NAME.mp4 with its table, rules, truth and staging."""

import json
import math
from pathlib import Path

from datasets.simulator.film import Film
from datasets.simulator.script import Script
from datasets.simulator.staging import save_staging, staging_of
from referee.files.text import write_toml
from referee.table import save_table
from referee.video.clips import ClipWriter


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
    about["slant"] = round(math.degrees(film.slant))
    lines = (json.dumps(line) + "\n" for line in (about, *script.truth()))
    (folder / f"{name}.truth.jsonl").write_text("".join(lines), encoding="utf-8")
