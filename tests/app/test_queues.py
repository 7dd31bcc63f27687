"""A slow, full or dead disk, and a reader of the events that has stopped."""

import io
import os
import tempfile
from threading import Event

import pytest

from referee.errors import UnusableInput
from referee.files.eventlog import EventLog
from referee.files.output_queue import Backpressure, OutputQueue
from referee.game.past import past_game
from referee.rules.typed import Undo
from tests.app.stand_ins import SEVEN_CARDS, SEVEN_FLIPS, TIMEOUT, ScriptedPipeline, events_in, wait_for_the_disk
from tests.game.disk import FullDisk, fill


class Stall:
    """A function that waits, from `begin` until `end`."""

    def __init__(self, function):
        self._function, self._free, self.reached = function, Event(), Event()
        self._free.set()
        self.begin, self.end = self._free.clear, self._free.set

    def __call__(self, *arguments):
        if not self._free.is_set():
            self.reached.set()
        assert self._free.wait(TIMEOUT)
        return self._function(*arguments)


@pytest.fixture
def fsync(monkeypatch):
    monkeypatch.setattr(os, "fsync", stall := Stall(os.fsync))
    return stall


@pytest.fixture
def log(tmp_path):
    return tmp_path / "events.jsonl"


def cards(events):
    return [event["card"] for event in events if event["type"] == "flip"]


def recorded(loop):
    return list(map(str, past_game(loop.game.folder).state.pile.cards))


def test_on_a_slow_disk_every_flip_is_seen_and_recorded_and_its_event_waits_for_the_record(watch, fsync, log):
    with watch(ScriptedPipeline(SEVEN_FLIPS), fsync.begin, *range(8), events=str(log)) as loop:
        loop.run()
        assert fsync.reached.wait(TIMEOUT)
        assert (cards(loop.events), cards(events_in(log.read_text()))) == (SEVEN_CARDS, [])
        fsync.end()
    assert (recorded(loop), events_in(log.read_text())) == (SEVEN_CARDS, loop.events)


def test_play_pauses_for_a_dead_disk_and_goes_on_when_it_is_back(watch, fsync, resources, log):
    def look_and_mend():
        now = loop.snapshot()
        assert (now.view.paused, "disk" in now.trouble) == (True, True)
        with pytest.raises(UnusableInput, match="can't be saved just now"):
            loop.correct(Undo())
        fsync.end()
        wait_for_the_disk(loop)
        wait_for_the_disk(loop)  # by when the first lot has left the queue

    resources.queue_size = 8
    with watch(ScriptedPipeline(SEVEN_FLIPS), fsync.begin, *range(7), look_and_mend, 7, events=str(log)) as loop:
        loop.run()
    assert (loop.game.view().paused, loop.game.view().state.estimates) == (False, True)
    assert [event["text"] is None for event in loop.events if event.get("about") == "disk"] == [False, True]
    assert recorded(loop) == cards(loop.events)
    assert SEVEN_CARDS[0] in recorded(loop) and SEVEN_CARDS[-1] in recorded(loop) and len(recorded(loop)) < 7


def test_a_full_disk_is_said_and_loses_no_play_or_event(watch, log, heard):
    def fill_up():
        wait_for_the_disk(loop)
        disks.append(fill(loop.record._writer))

    def make_room():
        assert disks[0].refused.wait(TIMEOUT)
        assert cards(events_in(log.read_text())) == []
        disks[0].room = 10**6

    disks = []
    with watch(ScriptedPipeline(SEVEN_FLIPS), 0, fill_up, *range(1, 8), make_room, events=str(log)) as loop:
        loop.run()
    assert FullDisk.COMPLAINT in heard.lines[0]
    assert recorded(loop) == cards(events_in(log.read_text())) == SEVEN_CARDS


def test_events_wait_for_room_on_their_own_disk(log, heard):
    events = EventLog(str(log), 10, Backpressure(), heard)
    events.open(append=False)
    disk = events._stream = FullDisk(events._stream, room=5)
    events.write({"type": "first"})
    assert disk.refused.wait(TIMEOUT)
    disk.room = 10**6
    events.write({"type": "second"})
    events.close()
    assert events_in(log.read_text()) == [{"type": "first"}, {"type": "second"}]
    assert FullDisk.COMPLAINT in heard.lines[0]


def stalled(log, heard):
    events = EventLog(str(log), 3, Backpressure(), heard)
    events.open(append=False)
    pipe = events._stream = FullDisk(events._stream)
    pipe.write = Stall(pipe.file.write)
    pipe.write.begin()
    return events, pipe.write


def test_a_reader_that_stalls_and_catches_up_again_and_again_gets_every_event_in_order(log, heard):
    events, pipe = stalled(log, heard)
    for number in range(3000):
        events.write({"type": number})
        if number % 50 == 49:
            (pipe.end if number % 100 == 49 else pipe.begin)()
    pipe.end()
    events.close()
    assert ([event["type"] for event in events_in(log.read_text())], heard.lines) == (list(range(3000)), [])


def test_with_no_room_on_the_disk_either_the_events_end_with_no_gap(log, heard, monkeypatch):
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **_: FullDisk(io.BytesIO(), room=20))
    events, pipe = stalled(log, heard)
    for number in range(6):
        events.write({"type": number})
    pipe.end()
    events.write({"type": 6})
    events.close()
    assert [event["type"] for event in events_in(log.read_text())] == [0, 1, 2, 3]
    assert "No later ones go there" in heard.lines[0]


def test_fast_waits_for_its_queues_however_small(watch, resources, log):
    resources.queue_size = 1
    with watch(ScriptedPipeline(SEVEN_FLIPS), *range(8), events=str(log), fast=True) as loop:
        loop.run()
    assert (recorded(loop), events_in(log.read_text())) == (SEVEN_CARDS, loop.events)


def test_a_fault_on_a_queues_thread_is_raised_in_the_games():
    queue = OutputQueue("faulty", lambda items: 1 / 0, 10, Backpressure())
    queue.put("line")
    with pytest.raises(ZeroDivisionError):
        queue.close()
