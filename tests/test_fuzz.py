"""Damaged files are read or refused with `UnusableInput`, and never raise anything else."""

import io
import random
import re
from collections import Counter

import pytest

from referee.errors import UnusableInput
from referee.files.folders import agreement_file, settings_file
from referee.files.settings import Settings, load_settings, save_settings
from referee.files.text import LARGEST_PLAYS, read_lines
from referee.game.agreement import Agreement, load_agreement, save_agreement
from referee.game.corrections import ChangeCard
from referee.game.past import past_game
from referee.game.progress import Game
from referee.game.record.entries import Sitting
from referee.rules.cards import JOKER
from referee.rules.house import PRESETS
from referee.rules.plays import Flip
from referee.rules.typed import judge_line
from referee.rulesfile import load_rules, save_rules
from referee.table import default_table, load_table, save_table
from tests.rules.any_play import any_play
from tests.rules.scene import Scene

ROUNDS = 500
PLAYS = b"7H\nBob q\xe2\x99\xa6\nslap Ann Bob\njoin Cy # late\nJS\n10 h\npickup\nundo\nleave Ann\nfoul Bob\ntime\n"
SCRAPS = (
    b'nan inf -1 0 1e999 99999999999999999999 true null [] {} [[]] "" "Bob" [1] {a=1} 1979-05-27 "\\u0000" "\\ud800" '
    b"\xff\xfe \0 \xef\xbb\xbf \xe2\x80\xae # = [ ] \" ' , . : slap undo join ?"
).split()


def damaged(rng, data):
    parts = re.findall(rb'"[^"\n]*"|[\w.]+|.', data, re.DOTALL)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(parts))
        parts[at] = rng.choice([rng.choice(SCRAPS), rng.choice(SCRAPS), rng.choice(parts), b"", rng.randbytes(2)])
    data = b"".join(parts)
    return data[: rng.randrange(len(data))] if rng.random() < 0.1 else data


def judge(path):
    history = Scene().history
    for line in read_lines(io.BytesIO(path.read_bytes()), "plays", LARGEST_PLAYS):
        judge_line(history, line)


def write_record(path):
    rng = random.Random(0)
    with Game.start(path.parent, ("Ann", "Bob"), PRESETS["everything"]) as game:
        game.sit(Sitting(default_table(("Ann", "Bob"))))
        game.report(Flip(JOKER))
        for t in range(25):
            game.report(any_play(rng, ("Ann", "Bob"), float(t)))
        game.correct(ChangeCard(1, JOKER, "Bob"))
        game.pause(True)


def read_whole_record(path):
    """With its spare, a record opens whatever has happened to it, and says what it lost."""
    if damage := past_game(path.parent).record.damage:
        raise UnusableInput(str(damage))


FORMATS = {
    "rules": (lambda path: save_rules(PRESETS["everything"], path), load_rules),
    "table": (lambda path: save_table(default_table(("Ann", "Bob", "Cy")), path), load_table),
    "plays": (lambda path: path.write_bytes(PLAYS), judge),
    settings_file().name: (lambda _: save_settings(Settings()), lambda _: load_settings()),
    agreement_file().name: (lambda _: save_agreement(Agreement()), lambda _: load_agreement()),
    "record.jsonl": (write_record, read_whole_record),
}


@pytest.mark.parametrize("name", FORMATS)
def test_a_damaged_file_is_read_or_refused(home, name):
    (write, read), path, rng, outcomes = FORMATS[name], home / name, random.Random(name), Counter()
    write(path)
    clean = path.read_bytes()
    for _ in range(ROUNDS):
        path.write_bytes(damaged(rng, clean))
        try:
            read(path)
            outcomes["read"] += 1
        except UnusableInput as error:
            assert "\n" not in str(error)
            outcomes["refused"] += 1
    assert set(outcomes) == {"read", "refused"}
