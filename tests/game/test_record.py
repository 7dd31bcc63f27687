import json
import random
import subprocess
import sys
from dataclasses import astuple, replace
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import pytest

from referee.errors import Notice, UnusableInput
from referee.game.record.entries import Deal, Edit, Pause, Sitting
from referee.game.record.lines import VERSION, BrokenLine, from_line, to_line
from referee.game.record.reading import RECORD_NAME, read_record
from referee.game.record.writing import RecordWriter
from referee.rules.cards import DECK
from referee.rules.house import PRESETS
from referee.rules.plays import Doubt, End, Flip, TimeUp
from referee.table import default_table
from tests.game.disk import fill
from tests.heard import Heard
from tests.rules.any_play import any_play
from tests.rules.scene import hands

DEAL = Deal(datetime(2025, 1, 2, 20, 30, tzinfo=UTC), ("Ann", "Zoë"), PRESETS["everything"])
FLIPS = tuple(Flip(card, "Ann", t / 3) for t, card in enumerate(DECK[:5]))


def write(folder, *entries):
    writer = RecordWriter(folder)
    writer.append(*entries)
    writer.close()


def test_every_entry_reads_back():
    rng = random.Random(3)
    entries = [DEAL, Sitting(default_table(), "a.mp4", 1.5), Pause(False, 2), Edit("x", "table", 0, 1, FLIPS)]
    for entry in [*entries, TimeUp(1), End(), *(any_play(rng, DEAL.players, t / 7) for t in range(600))]:
        assert from_line(to_line(entry)) == entry


def test_how_sure_the_camera_was_and_its_doubts_read_back():
    doubtful = replace(hands("Ann", t=1.5), doubtful=True, sure=0.75)
    for entry in (doubtful, Flip(DECK[0], "Ann", 1, 0.5), Doubt("these cards", 2, unreadable=True)):
        assert astuple(from_line(to_line(entry))) == astuple(entry)


def test_numbers_from_numpy_are_written_as_numbers():
    assert from_line(to_line(hands("Ann", t=np.float32(1.5)))) == hands("Ann", t=1.5)


def test_a_torn_last_line_loses_only_that_play_and_the_record_only_grows(tmp_path):
    write(tmp_path, DEAL, *FLIPS)
    path = tmp_path / RECORD_NAME
    whole = path.read_bytes()
    for torn in (whole[:-2], whole[:-30], whole[:-30] + b"\0" * 500):
        path.write_bytes(torn)
        assert read_record(tmp_path).entries == FLIPS[:4]
        write(tmp_path, FLIPS[0])
        assert read_record(tmp_path).entries == (*FLIPS[:4], FLIPS[0])
        assert path.read_bytes().startswith(torn)


def test_a_killed_referee_has_lost_nothing_and_holds_no_lock(tmp_path):
    code = (
        "import sys, pathlib; from tests.game.test_record import *;"
        "writer = RecordWriter(pathlib.Path(sys.argv[1])); writer.append(DEAL, *FLIPS); print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code, tmp_path], cwd=Path(__file__).parents[2], **pipes) as child:
        child.stdout.readline()
        with pytest.raises(UnusableInput, match="another referee"):
            RecordWriter(tmp_path)
        child.kill()
    write(tmp_path, FLIPS[0])
    assert read_record(tmp_path).entries == (*FLIPS, FLIPS[0])


@pytest.mark.parametrize(
    "line",
    [
        '{"type": "flip", "card": "1X"}',
        '{"type": "flip", "card": "7H", "t": NaN}',
        '{"type": "scramble", "hands": [["Ann"]]}',
        '{"type": "count", "player": 7, "cards": 3}',
        '{"type": "correction", "what": "", "by": "table", "start": 0, "stop": 0, "plays": [{"type": "pause"}]}',
        '{"type": "sitting", "table": {}}',
        '{"type": 7}',
        "[]",
    ],
)
def test_a_line_of_the_wrong_shape_is_broken(line):
    with pytest.raises(BrokenLine):
        from_line(line.encode())


def test_keys_of_a_later_version_are_ignored_and_any_path_reads_back():
    assert from_line(b'{"type": "end", "t": 2, "mood": "calm"}') == End(2.0)
    sitting = Sitting(default_table(), "/videos/kv\udce4ll.mp4")  # a name whose bytes are no UTF-8
    assert from_line(to_line(sitting)) == sitting


def test_a_later_version_is_refused(tmp_path):
    (tmp_path / RECORD_NAME).write_text(json.dumps({"type": "deal", "version": VERSION + 1}))
    with pytest.raises(UnusableInput, match="later version"):
        read_record(tmp_path)


def test_a_full_disk_gets_the_room_that_was_set_aside(tmp_path):
    writer = RecordWriter(tmp_path, heard := Heard())
    writer.append(DEAL)
    fill(writer, freed_by=tmp_path / ".reserve")
    assert writer.append(*FLIPS)
    assert "make room soon" in heard.text
    assert read_record(tmp_path).entries == FLIPS
    writer.close()


def test_plays_wait_for_room_even_half_written(tmp_path):
    writer = RecordWriter(tmp_path, heard := Heard())
    writer.append(DEAL)
    disk = fill(writer, room=20)
    assert not any(writer.append(flip) for flip in FLIPS)
    assert (heard.text.count(disk.COMPLAINT), read_record(tmp_path).entries) == (1, ())
    disk.room = 10**6
    assert writer.append()
    assert read_record(tmp_path).entries == FLIPS
    writer.close()
    assert heard[-1] == Notice(None, "record")
