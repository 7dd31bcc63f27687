"""A session on its own thread, with a camera that never ends, and a clock that only its frames and the test move.

Other tests use only the names that `referee.app` exports. What they need of its insides, they get from here.
"""

import threading
from collections import deque
from contextlib import contextmanager
from functools import cache

from referee.app import Resources, opening, resources, run_session
from referee.app.announcer import Announcer
from referee.app.viewers import RELOAD_SECONDS
from referee.errors import UnusableInput
from referee.files.folders import demo_file
from referee.rules.cards import parse_card
from referee.rules.plays import Flip, Landing, Scramble
from referee.video.camera import Camera
from referee.video.frame import Frame
from referee.video.opening import open_source
from referee.voice.caller import Caller
from referee.voice.output import Output
from referee.voice.voice import Voice
from tests.app.stand_ins import TIMEOUT, ScriptedCamera, ScriptedPipeline, scripted_survey

FPS = 12
CAMERAS = [Camera(0, "Built-in"), Camera(2, "Overhead")]


@cache
def demo_picture(t):
    with open_source(demo_file("mp4"), fast=True) as source:
        return next(frame for frame in source if frame.t >= t).picture


def silent_announcer(source, names):
    return Announcer(source, Voice(Caller(names), Output()))


def wait_for_no_phone(monkeypatch):
    monkeypatch.setattr(resources, "SCAN_SECONDS", 0)


def record_no_fingerprint(monkeypatch):
    """The first release recorded a video by its path alone."""
    monkeypatch.setattr(opening, "fingerprint", lambda *_: None)


class Webcam(ScriptedCamera):
    """Gives a frame whenever no command has come for as long as a frame lasts."""

    ended = False

    def __init__(self, name, room):
        super().__init__(fps=FPS)
        self.name, self.closed, self._room = name, False, room
        self._picture = demo_picture(3.5)[::2, ::2].copy() if room.picture is None else room.picture

    def read(self, timeout=0):
        if self._room.session.commands.wait(1 / FPS):
            return None
        self._room.advance(1 / FPS)
        self.newest = self.clock = self.clock + 1 / FPS
        return Frame(self._picture, self.clock)

    def close(self):
        self.closed = True


class QueuedPlays(ScriptedPipeline):
    """Reports in each frame the next play that the test has made."""

    def see(self, frame, hint):
        return [self.script.popleft()(frame.t)] if self.script else []


class Room(Resources):
    def __init__(self, *, real_models=False):
        super().__init__()
        self.webcams, self.session, self.picture = [], None, None
        self._real_models, self._now, self._plays = real_models, 0.0, deque()
        self._published = threading.Condition()

    # What the session takes from the computer

    def clock(self):
        return self._now

    def list_cameras(self):
        return CAMERAS

    def open_source(self, wanted, fast=False):
        if self.is_phone(wanted):
            return super().open_source(wanted)
        if wanted not in (None, *(camera.name for camera in CAMERAS)):
            raise UnusableInput(f"there is no file or camera called {wanted!r}")
        self.webcams.append(webcam := Webcam(wanted or CAMERAS[0].name, self))
        return webcam

    survey_camera = staticmethod(scripted_survey)

    def pipeline(self, table, options, trace=None):
        return super().pipeline(table, options, trace) if self._real_models else QueuedPlays(self._plays)

    # What a test does

    @contextmanager
    def running(self, session):
        def wake(_):
            with self._published:
                self._published.notify_all()

        self.session = session
        session.watch(wake)
        self.thread = threading.Thread(target=run_session, args=(session,))
        self.thread.start()
        try:
            yield session
        finally:
            session.stop()
            self.thread.join()

    def advance(self, seconds):
        with self._published:
            self._now += seconds

    def wait_out_a_reload(self):
        self.advance(RELOAD_SECONDS)

    def let_pass(self, seconds):
        """Between the camera's next frame and the one after."""
        webcam, last = self.webcams[-1], self.snapshot.frame
        self.until(lambda: self.snapshot.frame is not last)
        self.do(lambda: setattr(webcam, "clock", webcam.clock + seconds))

    def until(self, holds):
        """Looks again at each snapshot."""
        with self._published:
            found = self._published.wait_for(holds, TIMEOUT)
        assert found, "it never happened"
        return found

    def while_time_passes(self, holds):
        """For a camera that moves no clock, as a phone doesn't."""
        self.until(lambda: holds() or self.advance(1 / FPS))

    def do(self, command):
        return self.session.commands.call(command)

    @property
    def snapshot(self):
        return self.session.snapshot

    @property
    def game(self):
        return self.until(lambda: self.snapshot.game)

    @property
    def state(self):
        return self.game.view.state

    def pause(self, paused):
        self._in_game(lambda loop: loop.pause(paused))

    def correct(self, correction):
        self._in_game(lambda loop: loop.correct(correction))

    def report(self, seen):
        self._in_game(lambda loop: loop.game.report(seen))

    def play(self, cards):
        for card in cards.split():
            self.see(lambda t, card=card: Flip(parse_card(card), None, t))

    def slap(self, *names, too_close=False):
        def scramble(t):
            hands = tuple(Landing(name, t + 0.04 * place) for place, name in enumerate(names))
            return Scramble(hands, names if too_close else (), 0.04 if names[1:] else None, 0.01)

        self.see(scramble)

    def _in_game(self, command):
        self.until(lambda: self.snapshot.game)
        self.do(lambda: command(self.session.in_play()))

    def see(self, play_at):
        self._plays.append(play_at)
        self.until(lambda: not self._plays)
        self.do(lambda: None)  # which is answered once a snapshot has the play
