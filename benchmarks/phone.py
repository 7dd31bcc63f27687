"""Plays a clip through Chromium's fake camera and the phone's page, in real time, and compares it with the file.

The file is judged with `--fast`, which calls at the very moment of the deciding frame. So the delay that is added
counts everything: encoding, the network, decoding, and the referee's own look at the frame.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import av
import click
import numpy as np
import psutil
from playwright.sync_api import sync_playwright

from benchmarks.bad_wifi import LOOPBACK, Wifi, relay
from referee.files.folders import HOME_VARIABLE, demo_file

Event = dict[str, Any]

LEAD_IN, LEAD_OUT, OUTAGE = 4.0, 3.0, 5.0  # seconds
SAME_MOMENT = 0.3  # seconds within which two plays are one
RECOVERY = 1.5  # seconds around an outage that are not compared
MOST_ADDED = 0.15  # seconds, at the median and the 95th percentile, on a clean network
# The referee as it is, but with its phone's page on this computer alone.
REFEREE = f"import referee.cli, referee.web.sharing as s; s.home_address = lambda: '{LOOPBACK}'; referee.cli.main()"
# The page numbers its frames, and the first header of a post holds that number.
COUNT_FRAMES = """const post = fetch;
window.fetch = (address, options) => {
    if (options.body.length) window.framesSent = new DataView(options.body.buffer).getUint32(8, true);
    return post(address, options);
};"""


@dataclass(frozen=True)
class Trial:
    wifi: Wifi
    outage: bool = False
    table_waits: bool = False  # the clip stands still during the outage
    jpeg: bool = False


TRIALS = {
    "clean": Trial(Wifi()),
    "bursts": Trial(Wifi(burst=0.3)),
    "jitter": Trial(Wifi(jitter=0.2)),
    "outage": Trial(Wifi(), outage=True, table_waits=True),
    "outage-in-play": Trial(Wifi(), outage=True),
    "narrow": Trial(Wifi(bits=8e5)),
    "jpeg": Trial(Wifi(), jpeg=True),
}


def write_camera(clip: Path, path: Path, seconds: float, pause_at: float | None) -> None:
    """Chromium's fake camera plays raw video. The clip's first and last pictures are held, and so is a pause's."""
    with av.open(str(clip)) as video, path.open("wb") as file:
        stream, picture, written = video.streams.video[0], b"", 0
        codec, fps = stream.codec_context, round(float(stream.average_rate or 30))
        file.write(f"YUV4MPEG2 W{codec.width} H{codec.height} F{fps}:1 Ip A1:1 C420mpeg2\n".encode())
        for frame in video.decode(stream):
            if (shown := frame.time or 0) > seconds:
                break
            picture = b"FRAME\n" + frame.to_ndarray(format="yuv420p").tobytes()
            t = LEAD_IN + shown + (OUTAGE + RECOVERY if pause_at is not None and shown > pause_at else 0)
            while written <= round(t * fps):
                file.write(picture)
                written += 1
        file.write(picture * round(2 * LEAD_OUT * fps))


@contextmanager
def playing(clip: Path, folder: Path, *flags: str) -> Iterator[subprocess.Popen[str]]:
    files = [f"--{kind}={clip.with_suffix(f'.{kind}.toml')}" for kind in ("table", "rules")]
    command = [sys.executable, "-c", REFEREE, "play", *files, "--no-ui", "--mute", f"--events={folder / 'events'}"]
    home = os.environ | {HOME_VARIABLE: str(folder)}
    with subprocess.Popen([*command, *flags], env=home, stdout=subprocess.PIPE, text=True) as referee:
        try:
            yield referee
        finally:
            referee.terminate()
            referee.wait()


def events_in(folder: Path) -> list[Event]:
    return [json.loads(line) for line in (folder / "events").read_text().splitlines()]


def through_the_phone(
    clip: Path, folder: Path, trial: Trial, seconds: float, outage_at: float
) -> tuple[list[Event], float]:
    """The game's events, and how many frames the page sent in a second."""
    camera, wifi = folder / "camera.y4m", trial.wifi
    write_camera(clip, camera, seconds, outage_at if trial.table_waits else None)
    fakes = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    program = shutil.which("chromium") or shutil.which("google-chrome")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(
            executable_path=program, args=[*fakes, f"--use-file-for-fake-video-capture={camera}"]
        ) as chromium,
        playing(clip, folder, "--source=phone") as referee,
    ):
        assert referee.stdout
        port, code = next(found.groups() for line in referee.stdout if (found := re.search(r":(\d+)/#(\S+)", line)))
        with relay(int(port), wifi) as relayed:
            page = chromium.new_page(ignore_https_errors=True, viewport={"width": 480, "height": 320})
            page.add_init_script(COUNT_FRAMES)
            if trial.jpeg:
                page.add_init_script("delete window.VideoEncoder")
            page.goto(f"https://{LOOPBACK}:{relayed}/#{code}")
            page.get_by_text("Being received").wait_for()
            began = time.monotonic() + LEAD_IN - page.locator("video").evaluate("video => video.currentTime")
            if trial.outage:
                wifi.outage = (start := began + outage_at + trial.table_waits * RECOVERY / 2, start + OUTAGE)
            time.sleep(began + seconds + trial.table_waits * (OUTAGE + RECOVERY) + LEAD_OUT - time.monotonic())
            fps = page.locator("video").evaluate("video => framesSent / video.currentTime")
            referee.terminate()
    camera.unlink()
    return events_in(folder), fps


def on_the_clips_clock(seen: list[Event], true: list[Event]) -> list[Event]:
    """Each event goes by the flip before it, whose time is a capture time on both sides.

    One offset would not do: the fake camera never makes up for a frame that it gave late.
    """
    ours, theirs = ([event for event in events if event["type"] == "flip"] for events in (seen, true))
    read, filed = ([(flip["player"], flip["card"][:-1]) for flip in flips] for flips in (ours, theirs))
    blocks = SequenceMatcher(None, read, filed, autojunk=False).get_matching_blocks()
    pairs = [(ours[one + n]["t"], theirs[other + n]["t"]) for one, other, size in blocks for n in range(size)]
    if not pairs:
        raise click.ClickException("no flip came through the phone")

    def clips(t: float) -> float:
        flipped, in_the_clip = max((pair for pair in pairs if pair[0] <= t), default=pairs[0])
        return float(t - flipped + in_the_clip)

    return [event | {"t": clips(event["t"])} for event in seen]


def unmatched(these: list[Event], those: list[Event]) -> list[Event]:
    def alike(one: Event, other: Event) -> bool:
        keys = ("type", "player", "verdict")
        ranks = [event.get("card", "")[:-1] for event in (one, other)]  # a suit in doubt is settled in silence
        near = abs(one["t"] - other["t"]) < SAME_MOMENT
        return near and ranks[0] == ranks[1] and all(one.get(key) == other.get(key) for key in keys)

    return [event for event in these if not any(alike(event, other) for other in those)]


def added_delays(seen: list[Event], true: list[Event]) -> list[float]:
    calls = [event for event in seen if event["type"] == "say"]
    gaps = ([call["t"] - event["t"] for call in calls if call["text"] == event.get("text")] for event in true)
    return [gap for each in gaps if each and abs(gap := min(each, key=abs)) < 1]


def compare(name: str, seen: list[Event], fps: float, true: list[Event], seconds: float, outage_at: float) -> bool:
    trial = TRIALS[name]
    seen = on_the_clips_clock(seen, true)
    unseen = (outage_at - RECOVERY, outage_at + OUTAGE + RECOVERY) if trial.outage and not trial.table_waits else ()

    def plays(events: list[Event]) -> list[Event]:
        kept = (event for event in events if event["type"] in ("flip", "slap") and event["t"] < seconds - 1)
        return [event for event in kept if not (unseen and unseen[0] < event["t"] < unseen[1])]

    missed, extra = unmatched(plays(true), plays(seen)), unmatched(plays(seen), plays(true))
    fines = unmatched([event for event in seen if event.get("verdict") == "bad" and event["t"] < seconds - 1], true)
    there, lost = (Counter(event["type"] for event in events) for events in (plays(true), missed))
    same = [f"{there[kind] - lost[kind]}/{there[kind]}" for kind in ("flip", "slap")]
    median, p95 = np.percentile(added_delays(seen, [e for e in true if e["t"] < seconds - 1]), (50, 95))
    megabits = 8e-6 * trial.wifi.carried / (LEAD_IN + seconds + LEAD_OUT)
    click.echo(
        f"{name:15} flips {same[0]}  verdicts {same[1]}  others {len(extra)}  wrong fines {len(fines)}  "
        f"added {median:.3f} s, p95 {p95:.3f} s  {fps:.0f} frames/s  {megabits:.1f} Mbit/s  "
        f"load {psutil.getloadavg()[0]:.1f}"
    )
    for side, events in (("file ", missed), ("phone", extra)):
        for event in events:
            what = event.get("card") or event["verdict"]
            click.echo(f"    only the {side}: {event['t']:6.2f} s  {event['player']}  {what}")
    return not (missed or extra or fines) and (name != "clean" or p95 <= MOST_ADDED)


@click.command(help=__doc__)
@click.argument("trials", nargs=-1, type=click.Choice(list(TRIALS)))
@click.option("--clip", type=click.Path(exists=True, path_type=Path), default=demo_file("mp4"))
@click.option("--seconds", default=60.0, show_default=True, help="Of the clip.")
@click.option("--outage-at", default=28.5, show_default=True, help="Seconds into the clip.")
def main(trials: tuple[str, ...], clip: Path, seconds: float, outage_at: float) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with playing(clip, folder, f"--source={clip}", "--fast") as referee:
            referee.communicate()
        true, passed = events_in(folder), True
        for name in trials or TRIALS:
            seen, fps = through_the_phone(clip, folder, TRIALS[name], seconds, outage_at)
            passed &= compare(name, seen, fps, true, seconds, outage_at)
    sys.exit(not passed)


if __name__ == "__main__":
    main()
