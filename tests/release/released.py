"""What users stored with release 6d63aac, and what that release printed for it. Neither is ever made again or edited.

The tests of this folder compare only what the manual shows, so everything else is free to change.
"""

import json
import shutil
from pathlib import Path

HERE = Path(__file__).parent
GAME = Path("home/games/2026-12-24-193000")
CLIP = ("--source", "clip.mp4", "--fast", "--no-ui", "--mute", "--events", "-")  # an ace, then the 9 of hearts


def copy_of_stored(folder):
    return shutil.copytree(HERE / "stored", folder / "stored")


def parsed(lines):
    return [json.loads(line) for line in lines.splitlines()]


def printed(name):
    return parsed((HERE / "printed" / name).read_text(encoding="utf-8"))


def first_in_record(game, kind):
    lines = map(json.loads, (game / "record.jsonl").read_text(encoding="utf-8").splitlines())
    return next(line for line in lines if line["type"] == kind)


def known(today, then):
    """Returns today's value without the keys that came later, which the manual tells programs to ignore."""
    if isinstance(today, dict) and isinstance(then, dict):
        return {key: known(today[key], then[key]) for key in today.keys() & then.keys()}
    if isinstance(today, list) and isinstance(then, list) and len(today) == len(then):
        return list(map(known, today, then))
    return today


def assert_same(today, then):
    assert known(json.loads(json.dumps(today)), then) == then
