"""Saved mistakes and drills, cut from the demo, with a name in every place that can hold one."""

import json
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2

from referee.files.folders import data_folder, demo_file, games_folder
from referee.video.clips import ClipWriter, frames_between

START, END = 1.4, 5.9  # of the demo: three flips, and a race for the sandwich
PRIVATE = ("Annika", "Björn", "Cyrus", "Mormor", "Grandpa", "192.168", "Kitchen", "2026", "Elm Street", "wrong-")
TABLE = """camera = "rtsp://192.168.1.9/Kitchen"
deck = "Mormor"
card_width = 0.086
owner = "Elm Street"
seat = [{name = "Annika", x = 0.283, y = 1}, {name = "Björn", x = 0.453, y = 0}, {name = "Cyrus", x = 1, y = 0.534}]
pile = {x = 0.357, y = 0.245, w = 0.287, h = 0.51}
"""
RULES = """# Elm Street
slaps = ["double"]
[[combination]]
name = "Grandpa"
cards = "x any x"
"""
COUNTS = {"Annika": 20, "Björn": 16, "Cyrus": 16}
SLAP = {"type": "slap", "player": "Annika", "verdict": "good", "combos": ["Grandpa"], "t": 3.76}
MISTAKE = (
    {"type": "about", "slack": 1.5, "initial": [], "flips_only": False, "saved": "2026-12-24", "slaps": [SLAP]},
    {"type": "flip", "card": "3H", "player": "Annika", "t": 0.62},
    {"type": "flip", "card": "5S", "player": "Björn", "t": 2.28},
    {"type": "flip", "card": "3D", "player": "Cyrus", "t": 3.33},
    {"type": "slappable", "combos": ["Grandpa"], "t": 3.33},
    SLAP | {"more_fingers": "Björn"},
    {"type": "slap", "player": "Björn", "verdict": "late", "combos": ["Grandpa"], "clip": "/Annika/a.mp4", "t": 3.99},
    {"type": "pile_won", "player": "Annika", "reason": "slap", "cards": 3, "counts": COUNTS, "t": 3.76},
    {"type": "a later kind", "about": "Cyrus"},
)
DRILL = (
    {"type": "about", "initial": [], "drill": True},
    {"type": "prompt", "act": "flip", "player": "Annika", "t": 0.0, "until": 1.4, "times": 1, "done": True},
    {"type": "prompt", "act": "fake", "player": "Cyrus", "t": 1.4, "until": 3.4, "times": 1, "done": False},
    {"type": "prompt", "act": "slap", "player": "Annika", "t": 3.4, "until": 4.4, "times": 1, "done": True},
)


@cache
def demo_pictures():
    frames = list(frames_between(demo_file("mp4"), START, END))[::2]
    return [cv2.resize(frame.picture, (768, 432), interpolation=cv2.INTER_AREA) for frame in frames]


def encoded(pictures, fps=15, title="Elm Street"):
    with TemporaryDirectory() as folder:
        with ClipWriter(
            path := Path(folder, "a.mp4"), fps=fps, qp=18, preset="ultrafast", tags={"title": title}
        ) as clip:
            for picture in pictures:
                clip.add(picture)
        return path.read_bytes()


def save(video, truth=MISTAKE, pictures=None, fps=15):
    pictures = pictures or demo_pictures()
    about = truth[0] | {"video": video.name, "fps": fps, "seconds": len(pictures) / fps}
    video.parent.mkdir(parents=True, exist_ok=True)
    video.write_bytes(encoded(pictures, fps, title=f"Elm Street {video}"))
    video.with_suffix(".table.toml").write_text(TABLE, encoding="utf-8")
    video.with_suffix(".rules.toml").write_text(RULES, encoding="utf-8")
    video.with_suffix(".truth.jsonl").write_text("".join(json.dumps(line) + "\n" for line in (about, *truth[1:])))
    return video


def save_mistake(number=1, game="2026-12-24-193000"):
    return save(games_folder() / game / f"wrong/wrong-{number:04d}.mp4")


def save_drill():
    return save(data_folder() / "warm-ups/2026-12-25-100000/drill.mp4", DRILL)
