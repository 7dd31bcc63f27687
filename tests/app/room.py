"""A session on its own thread, with a camera that never ends and a pipeline that reports what a test plays."""

import threading
import time
from contextlib import contextmanager, nullcontext
from functools import cache
from queue import SimpleQueue

from referee.app import opening, preview_source
from referee.app.main_loop import host
from referee.errors import UnusableInput
from referee.files.folders import demo_file
from referee.rules.cards import parse_card
from referee.rules.plays import Flip, Landing, Scramble
from referee.video.camera import Camera
from referee.video.opening import open_source
from referee.video.watchdog import LiveSource

PATIENCE = 90  # seconds; only a test that fails waits this long
FPS = 12
CAMERAS = [Camera(0, "Built-in"), Camera(2, "Overhead")]


@cache
def demo_picture(t):
    with open_source(demo_file("mp4"), fast=True) as source:
        return next(frame for frame in source if frame.t >= t).picture


def eventually(holds):
    deadline = time.monotonic() + PATIENCE
    while not (found := holds()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


class Webcam:
    fps, size = FPS, (640, 360)

    def __init__(self, name):
        self.name, self.held, self.closed = name, False, False
        self._picture = demo_picture(3.5)[::2, ::2].copy()

    def read(self):
        time.sleep(1 / FPS)
        return self._picture, time.monotonic()

    def hold_settings(self):
        self.held = True
        return True

    def close(self):
        self.closed = True


class Room:
    def __init__(self, monkeypatch):
        self.webcams, self.session = [], None
        self._plays = SimpleQueue()
        monkeypatch.setattr(preview_source, "list_cameras", lambda: CAMERAS)
        monkeypatch.setattr(preview_source, "open_source", self._open)
        monkeypatch.setattr(opening, "open_source", self._open)
        monkeypatch.setattr(opening, "new_pipeline", lambda *_: self)

    def _open(self, wanted, fast=False):
        if wanted not in (None, *(camera.name for camera in CAMERAS)):
            raise UnusableInput(f"there is no file or camera called {wanted!r}")
        self.webcams.append(webcam := Webcam(wanted or CAMERAS[0].name))
        return LiveSource(webcam, lambda: webcam)

    @contextmanager
    def running(self, session):
        self.session = session
        self.thread = threading.Thread(target=host, args=(session, lambda live: nullcontext()))
        self.thread.start()
        try:
            yield session
        finally:
            session.stop()
            self.thread.join()

    @property
    def game(self):
        return eventually(lambda: self.session.live).game

    @property
    def state(self):
        return self.game.view().state

    def play(self, cards):
        for card in cards.split():
            self._report(lambda t, card=card: Flip(parse_card(card), None, t))

    def slap(self, *names, too_close=False):
        def scramble(t):
            hands = tuple(Landing(name, t + 0.04 * place) for place, name in enumerate(names))
            return Scramble(hands, names if too_close else (), 0.04 if names[1:] else None, 0.01)

        self._report(scramble)

    def _report(self, play_at):
        before = len(self.game.plays())
        self._plays.put(play_at)
        eventually(lambda: len(self.game.plays()) > before)

    # The pipeline

    def see(self, frame, hint):
        return [] if self._plays.empty() else [self._plays.get()(frame.t)]

    def finish(self):
        return []

    def restart(self, keep_pile):
        pass

    def marks(self):
        return ()
