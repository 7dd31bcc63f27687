"""A pipeline and a camera that follow a script."""

import json
from dataclasses import replace
from threading import Event

import numpy as np

from referee.rules.cards import parse_card
from referee.rules.plays import Flip, Landing, Pickup, Revision, Scramble
from referee.setup.survey import Survey
from referee.table import default_table
from referee.video.clips import ClipWriter
from referee.video.frame import Frame
from referee.video.source import Source
from referee.watch.chain import Chain
from referee.watch.geometry.placement import Placement

PICTURE = np.full((72, 128, 3), 90, np.uint8)
FPS = 10
TIMEOUT = 90  # seconds; only a test that fails waits this long


def flip(card, t, player=None):
    return Flip(parse_card(card), player, t)


GAME = {
    0.5: flip("7H", 0.45),
    1.0: flip("7?", 0.95),
    1.2: Revision(0.95, parse_card("7S")),
    1.8: Scramble((Landing("Bob", 1.4), Landing("Ann", 1.45)), margin=0.05, uncertainty=0.01),
    2.5: Pickup("Bob", 2.4),
    3.0: flip("QD", 2.95),
    3.5: flip("2C", 3.45),
}
SEVEN_CARDS = ["2H", "4C", "9S", "3D", "8H", "5C", "10S"]
SEVEN_FLIPS = {t: flip(card, t) for t, card in enumerate(SEVEN_CARDS, 1)}


class ScriptedPipeline:
    """Reports each thing in the frame of its time. A function in the script is called instead."""

    scene = hindrance = still = sighting = None
    lost_track = False

    def __init__(self, script, at_the_end=()):
        self.script, self.at_the_end = script, at_the_end
        self.hints, self.restarts, self.traced = {}, 0, []
        self.placement = Placement(default_table())
        self.chain = Chain(self.placement, estimator=None)

    def follow(self, frame):
        return None

    def see(self, frame, hint):
        t = round(frame.t, 2)
        self.hints[t] = hint
        report = self.script.get(t)
        if callable(report):
            report = report()
        return [report] if report else []

    def finish(self, hint):
        reports, self.at_the_end = self.at_the_end, ()
        return reports

    def restart(self):
        self.restarts += 1

    def reseat(self, table):
        self.chain.reseat(table)

    def use_deck(self, deck):
        self.placement.place(replace(self.placement.table, deck=deck))

    def keep_the_zone(self, frame):
        pass

    def note(self, report):
        pass

    def forget_the_cards(self):
        pass

    def trace(self, *decisions):
        self.traced += decisions

    def marks(self):
        return ()


def scripted_survey(source, models, rules, players, *_, **__):
    """The table that a script is played at."""
    table = default_table(players)
    return Survey(table, table.names)


class ScriptedCamera(Source):
    """A number is a frame of that time, and a function is called between two frames."""

    def __init__(self, *items, fps=FPS):
        super().__init__("the camera", (128, 72), fps)
        self.items, self.clock = list(items), 0.0

    @property
    def ended(self):
        return not self.items

    def now(self):
        return self.clock

    def read(self, timeout=0):
        item = self.items.pop(0)
        if callable(item):
            item()
            return None
        if isinstance(item, int | float):
            item = Frame(PICTURE, float(item))
        if isinstance(item, Frame):
            self.newest = item.t
        self.clock = item.t
        return item

    def _capture(self):
        raise AssertionError("a script needs no thread")

    def _release(self):
        pass


def wait_for_the_disk(loop):
    loop.record.after_sync((synced := Event()).set)
    assert synced.wait(TIMEOUT)


def write_video(path, seconds=4):
    with ClipWriter(path, fps=FPS) as clip:
        for _ in range(seconds * FPS):
            clip.add(PICTURE)
    return path


def events_in(text, *types):
    return [event for event in map(json.loads, text.splitlines()) if not types or event["type"] in types]
