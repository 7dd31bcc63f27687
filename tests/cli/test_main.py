import subprocess
import sys
from pathlib import Path

from referee.evening.evening import Evening, Stage
from referee.live import opening


def test_the_package_runs_as_a_module():
    command = [sys.executable, "-m", "referee", "judge", "--players", "李,Zoë"]
    result = subprocess.run(command, input=b"7H", capture_output=True, cwd=Path(__file__).parents[2], check=True)
    assert result.stdout.strip() == rb'{"type": "flip", "card": "7H", "player": "\u674e"}'


def test_help_lists_the_commands_and_a_misspelt_one_gets_the_nearest(referee):
    assert {"demo", "doctor", "judge", "play", "replay"} <= set(referee("--help").stdout.split())
    assert referee("--version").stdout.startswith("referee ")
    assert referee("paly").stderr == "referee: unknown command 'paly'; did you mean 'play'?\n"


def test_a_missing_libgl_gets_its_install_line(play_script, monkeypatch):
    def no_libgl(*_):
        raise ImportError("libGL.so.1: cannot open shared object file")

    monkeypatch.setattr(opening, "new_lookout", no_libgl)
    result = play_script()
    assert result.exit_code == 2
    assert "apt install libgl1" in result.stderr


def test_no_command_opens_the_page_and_the_first_time_that_is_the_set_up(referee, monkeypatch):
    stages = []
    monkeypatch.setattr(Evening, "run", lambda evening, showing: stages.append(evening.stage))
    assert "page is at http://127.0.0.1:" in referee("--port", 0).stdout
    assert stages == [Stage.CALIBRATING]
    assert "none.mp4" in referee("--source", "none.mp4").stderr
    assert "put the flags after `demo`" in referee("--mute", "demo").stderr
