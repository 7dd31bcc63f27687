"""A clip that is replayed from its stored observations gives the events of `referee play --fast`."""

import json
import shutil
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

from datasets import clips
from referee.cli import main
from referee.files.folders import demo_file
from referee.setup.seating import in_order
from referee.sight.network import SHIPPED
from referee.sight.perception import Perception
from referee.table import load_table, save_table
from referee.video.clips import ClipWriter
from referee.watch.geometry.nudges import Nudge
from referee.watch.geometry.turns import Turn
from referee.watch.model import load_model
from tests.acting import CAMERA, Scene
from tests.demo_frames import SPOILT, TURNS, demo_frames

FPS = 15
KEYS = ("type", "t", "card", "player", "verdict", "sure", "about", "counts")


@pytest.fixture
def replayed(tmp_path, monkeypatch):
    """Films those pictures, and checks that their replay gives the events of play. It returns the replay and these."""
    monkeypatch.setattr(clips, "CACHE", tmp_path / "cache")

    def both_ways(pictures, table):
        clip = clips.Clip(tmp_path, "game")
        clip.file(clips.TRUTH).write_text(json.dumps({"video": "game.mp4"}))
        shutil.copy(demo_file("rules.toml"), clip.file(".rules.toml"))
        save_table(table, clip.file(".table.toml"))
        with ClipWriter(clip.video, fps=FPS) as video:
            for picture in pictures:
                video.add(picture)
        files = ["--source", clip.video, "--table", clip.file(".table.toml"), "--rules", clip.file(".rules.toml")]
        printed = CliRunner().invoke(main, ["play", *map(str, files), "--fast", "--no-ui", "--mute", "--events", "-"])
        played = [e for e in map(json.loads, printed.stdout.splitlines()) if e["type"] not in ("say", "trouble")]
        clips.sightings(clip)
        monkeypatch.delattr(Perception, "look")
        replay = clips.Replay(clip, clips.sightings(clip))
        events = replay.run(load_model(SHIPPED / "watch.npz"))
        assert [{key: event.get(key) for key in KEYS} for event in events] == [
            {key: event.get(key) for key in KEYS} | {"t": pytest.approx(event["t"], abs=1e-3)} for event in played
        ]
        return replay, events

    return both_ways


def test_with_a_blind_spell_a_nudge_and_a_turn(replayed):
    def spoilt(picture, t):
        picture = SPOILT["dark"](picture) if 2.6 <= t < 4.15 else picture
        picture = np.roll(picture, (30, 50), (0, 1)) if t > 6.5 else picture
        return TURNS["half"](picture) if t > 7.6 else picture

    pictures = (spoilt(frame.picture, frame.t) for frame in demo_frames())
    replay, events = replayed(pictures, load_table(demo_file("table.toml")))
    assert {type(move) for each in replay.seen.observations for move in each.moves} == {Nudge, Turn}
    assert {"flip", "unsure", "slap", "pile_won"} <= {event["type"] for event in events}


def test_with_somebody_who_joins_unannounced(replayed):
    scene = Scene(("Ann", "Cy", "Bob"), camera=replace(CAMERA, fps=FPS))
    cards = ["9H", "2S", "5D", "10C", "4H", "7S", "2D"]
    for turn, card in enumerate(cards):
        scene.flip(("Ann", "Cy", "Bob")[turn % 3], card, wait=0.3)
    pictures = map(scene.film.picture, scene.film.camera.times(scene.t + 0.5))
    replay, events = replayed(pictures, in_order(scene.film.table(), ("Ann", "Bob")))
    assert replay.chain.table.names == ("Ann", "Player 3", "Bob")
    assert [event["card"][:-1] for event in events if event["type"] == "flip"] == [card[:-1] for card in cards]


def test_a_frame_that_a_fault_leaves_out_passes_its_moves_on():
    turn = Turn((4, 3), (4, 3), False, -1, 1)
    seen = clips.Seen([clips.Observation(t, 4 + 3j, f"seen at {t}", moves=(turn,) * (t == 0)) for t in range(3)])
    later = seen.with_frames([(1, "changed"), seen.frames[2]]).observations
    assert [(each.sighting, each.moves) for each in later] == [("changed", (turn,)), ("seen at 2", ())]


def test_only_a_change_of_meaning_outdates_the_stored_observations():
    plain = clips.meaning_of("WIDE = 6\ndef look(): return WIDE")
    assert clips.meaning_of('"""Sight."""\nWIDE = 6  # cards\n"""Why."""\ndef look():\n "Doc"\n return (WIDE)') == plain
    assert clips.meaning_of("WIDE = 7\ndef look(): return WIDE") != plain
