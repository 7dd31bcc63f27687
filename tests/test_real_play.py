"""The demo's first pile with the real models, from files as phones save them and through a camera that fails."""

from itertools import islice, takewhile
from pathlib import Path

import av
import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from referee.app import Options, open_game
from referee.cli import main
from referee.files.folders import demo_file
from referee.video.opening import open_source
from referee.video.source import Back, Lost
from tests.app.stand_ins import ScriptedCamera, events_in
from tests.video.footage import encode

TRUTH = events_in(Path(__file__).with_name("demo.truth.jsonl").read_text(encoding="utf-8"), "flip")[:3]
FLIPS = [(flip["card"][:-1], flip["player"]) for flip in TRUTH]
SECONDS = TRUTH[-1]["t"] + 0.3


@pytest.fixture(scope="module")
def frames():
    with open_source(demo_file("mp4"), fast=True) as source:
        return list(takewhile(lambda frame: frame.t < SECONDS, islice(source, 0, None, 2)))


def flips_in(events):
    return [(event["card"][:-1], event["player"]) for event in events if event["type"] == "flip"]


def film(path, frames, codec="libx264", pixels="yuv420p", size=(1280, 720), turns=0):
    pictures = ((frame.t, np.ascontiguousarray(np.rot90(cv2.resize(frame.picture, size), turns))) for frame in frames)
    encode(
        path,
        pictures,
        codec=codec,
        pixels=pixels,
        size=size[::-1] if turns % 2 else size,
        rate=15,
        crf=18,
        rotation=-90 * turns,
        options={"movflags": "+faststart"},
    )
    return path


def play(video):
    flags = ["--source", video, "--table", demo_file("table.toml"), "--fast", "--no-ui", "--mute", "--events", "-"]
    result = CliRunner().invoke(main, ["play", *map(str, flags)], catch_exceptions=False)
    assert result.exit_code == 0
    return events_in(result.stdout, "flip"), result.stderr


@pytest.mark.parametrize(
    "saved",
    [{"turns": 1, "codec": "libx265", "pixels": "yuv420p10le"}, {"turns": 2, "size": (3840, 2160)}],
    ids=["on its side in 10-bit HEVC", "upside down in 4K"],
)
def test_a_phones_video_at_a_variable_rate_gives_the_same_flips_at_the_same_times(frames, tmp_path, saved):
    busy = [frame for frame in frames if any(abs(frame.t - flip["t"]) < 0.4 for flip in TRUTH)]
    uneven = sorted({frame.t: frame for frame in (*frames[::5], *busy)}.values(), key=lambda frame: frame.t)
    flips, _ = play(film(tmp_path / "Zoë's game 1.MOV", uneven, **saved))
    assert flips_in(flips) == FLIPS
    assert [flip["t"] for flip in flips] == pytest.approx([flip["t"] for flip in TRUTH], abs=0.25)


def test_a_video_that_was_cut_short_is_refereed_as_far_as_it_goes(frames, tmp_path):
    video = film(tmp_path / "cut.mp4", frames)
    with av.open(str(video)) as container:
        cut = next(p.pos for p in container.demux(video=0) if p.pts * p.time_base > TRUTH[1]["t"] + 0.4) + 100
    video.write_bytes(video.read_bytes()[:cut])
    flips, warnings = play(video)
    assert (flips_in(flips), "cut short" in warnings) == (FLIPS[:2], True)


def test_a_card_that_landed_while_the_camera_was_lost_counts_and_leaves_the_counts_estimates(frames):
    lost, back = TRUTH[0]["t"] + 0.6, TRUTH[1]["t"] + 0.4
    before, after = [frame for frame in frames if frame.t < lost], [frame for frame in frames if frame.t > back]
    camera, events = ScriptedCamera(*before, Lost(lost, "unplugged"), Back(back, back - lost), *after), []
    with open_game(Options(table=demo_file("table.toml"), mute=True), source=camera) as loop:
        loop.announcer.listen(events.append)
        loop.run()
    assert (flips_in(events), loop.game.view().state.estimates) == (FLIPS[:3], True)
