"""The real command, with a pipe that nobody reads and with a terminal after Ctrl-S."""

import os
import select
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from referee.game.archive import find_game
from referee.game.past import past_game
from tests.app.stand_ins import SEVEN_CARDS, TIMEOUT, events_in

termios = pytest.importorskip("termios", reason="needs POSIX pipes, terminals and signals")
ROOT = Path(__file__).parents[2]


@contextmanager
def after_seven_flips(camera, *flags, **streams):
    done, to_tell = os.pipe()
    command = [sys.executable, "-m", "tests.app.seven_flips", str(to_tell), camera, "play", "--mute", *flags]
    with subprocess.Popen(command, cwd=ROOT, pass_fds=[to_tell], **streams) as referee:
        try:
            for stream in {to_tell, *streams.values()} - {subprocess.PIPE}:
                os.close(stream)
            assert read(done) == b"played\n"
            yield referee
        finally:
            referee.kill()
            os.close(done)


def read(fd):
    assert select.select([fd], [], [], TIMEOUT)[0], "nothing came"
    with suppress(OSError):  # which is how a terminal ends
        return os.read(fd, 1 << 16)
    return b""


def read_to_the_end(fd):
    return b"".join(iter(lambda: read(fd), b"")).decode()


def recorded_cards():
    return list(map(str, past_game(find_game()).state.pile.cards))


@pytest.fixture
def full_pipe():
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    with suppress(BlockingIOError):
        while os.write(writing, b" "):
            pass
    os.set_blocking(writing, True)
    yield reading, writing
    os.close(reading)


@pytest.fixture
def stopped_terminal():
    screen, device = os.openpty()
    name = os.ttyname(device)
    termios.tcflow(device, termios.TCOOFF)

    def go_on():
        again = os.open(name, os.O_RDWR | os.O_NOCTTY)
        termios.tcflow(again, termios.TCOON)
        os.close(again)
        return read_to_the_end(screen)

    yield device, go_on
    os.close(screen)


@pytest.mark.parametrize("camera", ["stays", "ends"])
def test_with_the_events_pipe_unread_play_goes_on_and_one_signal_stops_it(full_pipe, camera, home):
    with after_seven_flips(camera, "--no-ui", "--events", "-", stdout=full_pipe[1], stderr=subprocess.PIPE) as referee:
        referee.terminate()
        assert referee.wait(TIMEOUT) == 130
        assert f"They are in {home / 'unread-events.jsonl'}" in referee.stderr.read().decode()
    unread = events_in((home / "unread-events.jsonl").read_text(), "flip")
    assert recorded_cards() == [event["card"] for event in unread] == SEVEN_CARDS


def test_a_pipe_that_is_read_late_gets_every_event(full_pipe):
    with after_seven_flips("ends", "--no-ui", "--events", "-", stdout=full_pipe[1]) as referee:
        events = events_in(read_to_the_end(full_pipe[0]), "flip")
        assert ([event["card"] for event in events], referee.wait(TIMEOUT)) == (SEVEN_CARDS, 0)


@pytest.mark.parametrize("flags", [["--no-ui"], ["--port", "0", "--no-browser"]], ids=["lines", "scoreboard"])
def test_ctrl_s_in_the_terminal_loses_no_flip(stopped_terminal, flags):
    device, go_on = stopped_terminal
    with after_seven_flips("ends", *flags, stdout=device, stderr=device) as referee:
        assert "Cards in hand: Player 1 22, Player 2 23." in go_on()
        assert (referee.wait(TIMEOUT), recorded_cards()) == (0, SEVEN_CARDS)


def test_one_signal_stops_a_referee_whose_terminal_is_stopped(stopped_terminal):
    device, _ = stopped_terminal
    with after_seven_flips("stays", "--no-ui", stdout=device, stderr=device) as referee:
        referee.terminate()
        assert (referee.wait(TIMEOUT), recorded_cards()) == (130, SEVEN_CARDS)


def test_play_goes_on_when_the_reader_of_its_calls_has_gone():
    reading, writing = os.pipe()
    os.close(reading)
    with after_seven_flips("ends", "--no-ui", stdout=writing, stderr=subprocess.PIPE) as referee:
        assert (referee.wait(TIMEOUT), recorded_cards()) == (0, SEVEN_CARDS)
        assert referee.stderr.read() == b"Standard output is given up: Broken pipe. The game goes on.\n"
