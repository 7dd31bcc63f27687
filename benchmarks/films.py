"""Times the judging of a film with no set-up, both readings together: as the page does it, and as `play --fast` does.

The figure is for two cores that nothing else uses, so the CPU that other programs took meanwhile is shown too.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import av
import click
import numpy as np
import psutil

from referee.files.folders import HOME_VARIABLE
from referee.films.library import Films
from referee.video.file import open_container

GRAIN, GRAINS = 3, 7
"""The levels of a phone's sensor noise, and the number of patterns that take turns."""


def as_from_a_phone(clip: Path, film: Path, codec: str, megabits: float) -> None:
    """A composited clip has a fifteenth of a phone's bit rate, which flatters the decoder."""
    with av.open(str(clip)) as source, av.open(str(film), "w") as container:
        given = source.streams.video[0]
        options = {"preset": "superfast", "g": "30", "bf": "1", "b": f"{megabits}M"}
        stream = container.add_stream(codec, given.average_rate, options)
        assert isinstance(stream, av.VideoStream)
        stream.codec_context.width, stream.codec_context.height = 1920, 1080
        grains = np.random.default_rng(0).normal(0, GRAIN, (GRAINS, 1080, 1920)).astype(np.int16)
        for number, frame in enumerate(source.decode(given)):
            planes = frame.reformat(1920, 1080, "yuv420p").to_ndarray().copy()
            planes[:1080] = (planes[:1080] + grains[number % GRAINS]).clip(0, 255)
            container.mux(stream.encode(av.VideoFrame.from_ndarray(planes, "yuv420p")))
        container.mux(stream.encode(None))


def on_the_page(film: Path) -> None:
    with closing(Films(gives_way=False)) as films:
        if work := films.work(films.add(film)):
            work.ended.result()
            if work.failure:
                raise click.ClickException(work.failure)


def by_play(film: Path) -> None:
    command = [sys.executable, "-m", "referee", "play", f"--source={film}", "--fast", "--no-ui", "--mute"]
    subprocess.run(command, check=True, stdin=subprocess.DEVNULL, capture_output=True)


WAYS = {"page": on_the_page, "play": by_play}


def timed(judge: Callable[[Path], None], film: Path) -> np.ndarray:
    """Seconds on the clock, of the judging's CPU, and of the whole computer's."""

    def clocks() -> np.ndarray:
        computer = psutil.cpu_times()
        return np.array([time.monotonic(), sum(os.times()[:4]), sum(computer[:3])])

    with tempfile.TemporaryDirectory() as os.environ[HOME_VARIABLE]:
        before = clocks()
        judge(film)
        return np.asarray(clocks() - before)


@click.command(help=__doc__)
@click.argument("film", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--way", "ways", type=click.Choice(list(WAYS)), multiple=True, default=list(WAYS))
@click.option("--phone", type=click.Choice(["h264", "hevc"]), help="First encode it as a phone does, in noisy 1080p.")
@click.option("--megabits", default=12.0, show_default=True, help="A second, with --phone.")
def main(film: Path, ways: tuple[str, ...], phone: str | None, megabits: float) -> None:
    if phone and not (film := Path("runs", f"{(clip := film).stem}-{phone}-{megabits:g}.mp4")).exists():
        film.parent.mkdir(exist_ok=True)
        as_from_a_phone(clip, draft := film.with_stem("draft"), phone, megabits)
        draft.replace(film)
    with open_container(film) as container:
        seconds = (container.duration or 0) / av.time_base
        click.echo(f"{film}: {seconds:.0f} s, {container.bit_rate / 1e6:.1f} Mbit/s")
    for way in ways:
        wall, cpu, of_all = timed(WAYS[way], film)
        took = f"{wall:.1f} s, {seconds / wall:.1f} times faster than it plays"
        click.echo(f"  {way}: {took}; {cpu:.1f} s of CPU, and {max(0, of_all - cpu):.1f} s for other programs")


if __name__ == "__main__":
    main()
