"""The demo's beginning with the real models, sent as a phone sends it. `benchmarks.phone` does that in real time."""

import random
from functools import cache

import pytest

from referee.app import Options, open_game
from referee.files.folders import demo_file
from tests.app.stand_ins import ScriptedCamera
from tests.demo_frames import demo_frames
from tests.video.handset import Handset, Home

OPTIONS = Options(table=demo_file("table.toml"), rules=demo_file("rules.toml"), mute=True)
START = 0.1  # seconds on our clock at the first frame


def plays_in(events):
    plays = [event for event in events if event["type"] in ("flip", "slap")]
    return [(play["player"], play.get("verdict") or play["card"][:-1]) for play in plays], [play["t"] for play in plays]


@cache
def from_the_file():
    with open_game(OPTIONS, source=ScriptedCamera(*demo_frames())) as loop:
        loop.announcer.listen((events := []).append)
        loop.run()
    return plays_in(events)


def through_a_phone(arrival, outage_at=None):
    """One post is on its way at a time. In an outage the table waits, and what is filmed meanwhile is dropped."""
    home, events, waiting = Home(), [], []
    phone = Handset(home)
    with home.link.open() as source, open_game(OPTIONS, source=source) as loop:
        loop.announcer.listen(events.append)
        loop.step()
        phone.post()

        def deliver():
            sent = max(home.now, waiting[-1].captured - phone.ahead)
            home.now = arrival(sent)
            phone.post(*waiting, sent=sent)
            for _ in waiting:
                loop.step()
            waiting.clear()

        start = START
        for frame in demo_frames():
            if outage := outage_at is not None and frame.t > outage_at and start == START:
                deliver()
                home.now, start = home.now + 5, START + 5.5
                loop.step()
            elif waiting and start + frame.t > home.now:
                deliver()
            waiting.append(phone.film(frame.picture, start + frame.t, key=outage))
        deliver()
        loop.step()
        loop.finish()
    return events


def test_bursts_and_jitter_change_no_flip_no_verdict_and_no_time():
    rng, (plays, times) = random.Random(0), from_the_file()
    seen, when = plays_in(through_a_phone(lambda sent: sent + rng.uniform(0, 0.2) + 0.2 * (rng.random() < 0.2)))
    assert seen == plays and len(plays) > 4 and "good" in [what for _, what in plays]
    assert [t - START for t in when] == pytest.approx(times, abs=0.1)


def test_an_outage_is_said_and_the_game_goes_on_by_itself():
    plays, times = from_the_file()
    events = through_a_phone(lambda sent: sent, outage_at=times[0] + 0.5)
    assert plays_in(events)[0] == plays
    assert [event["lost"] for event in events if event["type"] == "camera"] == [True, False]
    said = [event["text"] for event in events if event["type"] == "say"]
    assert {"I've lost the camera.", "The camera is back."} <= set(said)
