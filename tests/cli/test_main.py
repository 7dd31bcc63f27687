import subprocess
import sys
from pathlib import Path

import pytest

from referee.app import Resources, Stage
from referee.files.folders import table_file
from referee.table import default_table, save_table

ROOT = Path(__file__).parents[2]
FULL_DISK = Path("/dev/full")


def onto_a_full_disk(*arguments):
    if not FULL_DISK.exists():
        pytest.skip("this system has no device that is always full")
    with FULL_DISK.open("wb") as full:
        command = [sys.executable, "-m", "referee", *map(str, arguments)]
        return subprocess.run(command, input="7H", stdout=full, stderr=subprocess.PIPE, text=True, cwd=ROOT)


def test_the_package_runs_as_a_module():
    command = [sys.executable, "-m", "referee", "judge", "--players", "李,Zoë"]
    result = subprocess.run(command, input=b"7H", capture_output=True, cwd=ROOT, check=True)
    assert result.stdout.strip() == rb'{"type": "flip", "card": "7H", "player": "\u674e"}'


def test_help_lists_the_commands_and_a_misspelt_one_gets_the_nearest(referee):
    assert {"demo", "doctor", "judge", "play", "replay"} <= set(referee("--help").stdout.split())
    assert referee("--version").stdout.startswith("referee ")
    assert referee("paly").stderr == "referee: unknown command 'paly'; did you mean 'play'?\n"


@pytest.mark.parametrize(
    ("error", "remedy"),
    [
        ("libGL.so.1: cannot open shared object file", "apt install libgl1"),
        ("DLL load failed while importing onnxruntime_pybind11_state", "winget install Microsoft.VCRedist"),
        ("DLL load failed while importing cv2", "Media Feature Pack"),
    ],
)
def test_a_missing_library_gets_its_install_line(play_script, monkeypatch, error, remedy):
    def no_library(*_):
        raise ImportError(error)

    monkeypatch.setattr(Resources, "pipeline", no_library)
    result = play_script()
    assert result.exit_code == 2
    assert remedy in result.stderr


def test_no_command_opens_the_page_and_the_first_time_that_is_the_set_up(referee, monkeypatch):
    stages = []
    monkeypatch.setattr("referee.cli._running.run_session", lambda session: stages.append(session.snapshot.stage))
    assert "page is at http://127.0.0.1:" in referee("--port", 0).stdout
    assert stages == [Stage.CALIBRATING]
    assert "none.mp4" in referee("--source", "none.mp4").stderr
    assert "put the flags after `demo`" in referee("--mute", "demo").stderr


def test_a_full_disk_under_standard_output_gets_one_line():
    result = onto_a_full_disk("judge")
    assert (result.returncode, result.stderr) == (2, "referee: No space left on device\n")


def test_a_game_goes_on_when_its_calls_can_no_longer_be_printed(blank_video):
    save_table(default_table(), table_file())
    result = onto_a_full_disk("play", "--source", blank_video, "--fast", "--no-ui", "--mute")
    assert result.returncode == 0
    assert result.stderr == "Standard output is given up: No space left on device. The game goes on.\n"
