"""The real command with closed streams, a reader that leaves, signals as it starts, and consoles that aren't UTF-8."""

import errno
import io
import os
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from referee import signals
from referee.cli import _streams
from referee.cli._phone import _draw, qr_blocks
from referee.files.folders import table_file
from referee.table import default_table, save_table
from tests.app.stand_ins import TIMEOUT

ROOT = Path(__file__).parents[2]
REFEREE = [sys.executable, "-m", "referee"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell and its signals")
SIGNAL_AT_IMPORT = """
import os, runpy, sys

class Signaller:
    def find_spec(self, name, *_):
        if name == {library!r}:
            try:
                os.kill(os.getpid(), {number})
            except BaseException as error:  # as compiled libraries do
                raise ImportError("initialization failed") from error

sys.meta_path.insert(0, Signaller())
runpy.run_module("referee", run_name="__main__")
"""


def run(*command, **more):
    more = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | more
    return subprocess.run(list(map(str, command)), cwd=ROOT, timeout=TIMEOUT, **more)


def playing(video):
    return ["play", "--source", video, "--fast", "--no-ui", "--mute"]


@posix
@pytest.mark.parametrize("closing", ["<&-", ">&-", "2>&-"])
def test_judge_takes_a_closed_stream(closing):
    done = run("sh", "-c", f'"$@" {closing}', "sh", *REFEREE, "judge", input=b"7H")
    assert (done.returncode, done.stderr) == (0, b"")


@posix
def test_a_game_is_played_with_every_stream_closed(blank_video, home):
    done = run("sh", "-c", '"$@" <&- >&- 2>&-', "sh", *REFEREE, *playing(blank_video), "--events", "-")
    assert done.returncode == 0 and list(home.glob("games/*/record.jsonl"))


@pytest.fixture
def left_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


@pytest.mark.parametrize("command", ["judge", "--help", "replay"])
def test_a_reader_that_leaves_is_no_failure(left_pipe, command):
    done = run(*REFEREE, command, input=b"7H\n8S", stdout=left_pipe)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_game_goes_on_when_its_reader_leaves(left_pipe, blank_video):
    done = run(*REFEREE, *playing(blank_video), stdout=left_pipe)
    assert done.returncode == 0 and b"The game goes on" in done.stderr


def test_a_refusal_that_nobody_reads_keeps_its_status(left_pipe):
    assert run(*REFEREE, "judge", input=b"7X", stderr=left_pipe).returncode == 2


def test_windows_has_another_word_for_a_reader_that_left(monkeypatch):
    monkeypatch.setattr(_streams, "sys", SimpleNamespace(platform="win32"))
    assert _streams.reader_has_gone(OSError(errno.EINVAL, "Invalid argument"))
    assert not _streams.reader_has_gone(OSError(errno.EINVAL, "Invalid argument", "a?.toml"))


@posix
@pytest.mark.parametrize(("library", "name"), [("click", "SIGINT"), ("click", "SIGTERM"), ("numpy", "SIGHUP")])
def test_a_signal_during_start_up_gives_130_and_no_traceback(library, name):
    script = SIGNAL_AT_IMPORT.format(library=library, number=int(getattr(signal, name)))
    done = run(sys.executable, "-c", script, "demo", "--no-ui", "--mute", preexec_fn=hears_hang_ups)
    assert (done.returncode, done.stderr) == (130, b"")


def hears_hang_ups():
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


@posix
def test_a_signal_while_judge_waits_gives_130():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*REFEREE, "judge"], cwd=ROOT, bufsize=0, **pipes) as judge:
        judge.stdin.write(b"7H\n")
        assert b"flip" in judge.stdout.readline()
        judge.terminate()
        assert (judge.wait(TIMEOUT), judge.stderr.read().strip()) == (130, b"")


def test_windows_has_no_hang_up_and_its_break_stops_a_game(monkeypatch):
    taken, stops = {}, []
    windows = SimpleNamespace(SIGINT=2, SIGTERM=15, SIGBREAK=21, signal=taken.__setitem__)
    monkeypatch.setattr(signals, "signal", windows)
    with signals.stopping_on_signals(lambda: stops.append(True)):
        taken[21]()
    assert (sorted(taken), stops) == ([2, 15, 21], [True])


@pytest.mark.parametrize("encoding", ["cp1252", "cp437", "ascii"])
def test_a_console_that_is_not_utf_8_takes_any_name(blank_video, encoding):
    save_table(default_table(), table_file())
    console = os.environ | {"PYTHONIOENCODING": encoding}
    played = run(*REFEREE, *playing(blank_video), "--players", "李,Zoë", env=console)
    listed = run(*REFEREE, "replay", "--standings", env=console)
    assert [(done.returncode, done.stderr) for done in (played, listed)] == [(0, b"")] * 2
    assert rb"\u674e 26" in played.stdout


def test_a_drawing_is_left_out_where_its_blocks_are_missing(monkeypatch):
    for encoding, drawn in (("cp437", True), ("cp1252", False)):
        console = io.TextIOWrapper(io.BytesIO(), encoding)
        console.isatty = lambda: True
        monkeypatch.setattr(sys, "stdout", console)
        _draw(qr_blocks("code"))
        assert bool(console.buffer.getvalue()) == drawn
