"""No command waits for libraries that it doesn't use."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def modules_loaded_by(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "referee", *arguments]
    done = subprocess.run(command, cwd=ROOT, input=b"", capture_output=True, check=True)
    return {line.rpartition(b"|")[2].strip().decode() for line in done.stderr.splitlines()}


def test_judge_and_the_help_load_no_heavy_library():
    for arguments in (["judge"], ["--help"]):
        assert modules_loaded_by(*arguments) & {"click", "numpy", "cv2", "av", "rich"} == {"click"}


def test_a_game_with_no_page_loads_no_web_library():
    loaded = modules_loaded_by(
        "play", "--source", ROOT / "tests/release/stored/clip.mp4", "--fast", "--no-ui", "--mute"
    )
    assert loaded & {"av", "starlette", "uvicorn", "websockets"} == {"av"}
