"""What a warm-up leaves for the games at its table."""

import math
import time
from dataclasses import replace

import pytest

from referee.app import Options, open_game
from referee.files.folders import warm_up_file
from referee.setup import seating
from referee.table import Zone, default_table
from referee.video.frame import Frame
from referee.warm_up.known_tables import KnownTables
from referee.warm_up.learning import Learned
from referee.warm_up.verdict import Skill
from referee.watch.adaptation import Adaptation, Example
from tests.acting import Scene
from tests.app.stand_ins import ScriptedCamera
from tests.heard import Heard

TABLE = replace(default_table(), camera="https://ann:secret@camera.invalid/video", card_width=0.08)
ARM = Example(0.2, 0.1, (0.5, math.nan), flip=True)
LEARNED = Learned({"Player 1": (ARM,)}, 0.4)


@pytest.fixture
def known():
    KnownTables(Heard()).remember(TABLE, LEARNED, (), now=1000)
    return KnownTables(Heard())


def test_arms_go_with_the_seat_whoever_leads_and_whatever_its_player_is_called_later(known):
    adaptation = known.adaptation(seating.dealt_by(TABLE.named(["Ann", "Bob"]), "Ann"), now=2000)
    assert ([each.way for each in adaptation.examples["Ann"]], adaptation.examples["Bob"]) == ([0.2], ())
    assert (adaptation.touch, adaptation.may_fine, known.knows(TABLE)) == (0.4, True, True)
    assert "secret" not in warm_up_file().read_text()


def test_the_next_evening_it_knows_the_table_but_no_sleeves(known):
    assert known.adaptation(TABLE, now=1000 + 24 * 3600) == Adaptation({}, 0.4)


@pytest.mark.parametrize("other", [replace(TABLE, camera="Overhead"), replace(TABLE, zone=Zone(0, 0, 0.3, 0.3))])
def test_another_view_is_another_table_and_both_are_kept(known, other):
    assert (known.knows(other), known.adaptation(other, now=1000)) == (False, Adaptation())
    known.remember(other, LEARNED, (Skill.FAKES,), now=1001)
    assert [known.adaptation(each, now=1002).may_fine for each in (TABLE, other)] == [True, False]


def test_a_table_that_failed_fines_nobody_with_one_more_player_either(known):
    known.remember(TABLE, LEARNED, (Skill.FAKES,), now=1001)
    three = replace(TABLE, seats=default_table(["Ann", "Bob", "Cy"]).seats)
    assert known.adaptation(three, now=1002) == Adaptation({}, 0.4, may_fine=False)


@pytest.mark.parametrize("damage", ["", "known = 3", "version = 2", "[[known]]\nwhen = 1\ntable = {}"])
def test_a_damaged_file_is_said_and_kept_and_lets_nobody_be_fined(known, damage):
    warm_up_file().write_text(damage)
    damaged = KnownTables(heard := Heard())
    assert not damaged.adaptation(TABLE, now=1000).may_fine
    assert "warm-up.toml" in heard.text
    damaged.remember(TABLE, LEARNED, (), now=1001)
    assert damaged.knows(TABLE)
    assert warm_up_file().with_suffix(".damaged-1.toml").read_text() == damage


@pytest.mark.parametrize(("failed", "call"), [((), "Ann pays one."), ((Skill.FAKES,), "Bad slap. No fine.")])
def test_where_the_warm_up_fell_short_a_bad_slap_is_called_and_not_fined(failed, call):
    scene = Scene().flip("Ann", "7H").flip("Bob", "4C").flip("Ann", "9D").slap("Ann").lift("Ann")
    table = scene.film.table()
    KnownTables(Heard()).remember(table, Learned({"Ann": (Example(0, 0.1, (), True),)}, 0), failed, time.time())
    frames = (Frame(scene.film.picture(t), t) for t in scene.film.camera.times(scene.t + 1.5))
    with open_game(Options(table=table, mute=True), source=ScriptedCamera(*frames)) as loop:
        loop.announcer.listen((events := []).append)
        loop.run()
    assert [event["text"] for event in events if event["type"] == "say"][-1] == call
    assert any(event["type"] == "penalty" for event in events) != bool(failed)
