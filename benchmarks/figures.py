"""Measures every figure in docs/figures.md, or those of the sections named. All take over an hour."""

import subprocess
import sys
import time
from pathlib import Path

import click

from datasets.art.stock import TAUGHT_DECK

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
UNSEEN, RACES = Path("runs/unseen-depth"), Path("runs/races")
FILMS, FILMED = Path("runs/films"), ("--held-out", "--seconds", "50", "--first", "200")


def sections(art: Path, test: Path) -> dict[str, list[list[str | Path]]]:
    """Each one's commands: a module and its arguments."""
    home = [test / "home" / f"{name}.mp4" for name in ("neat", "fidgets", "lamp")]
    whole, events = test / "home" / "whole.mp4", ["--events", "runs/whole.jsonl"]
    played = [f"--{kind}={whole.with_suffix(f'.{kind}.toml')}" for kind in ("table", "rules")]
    played += [f"--source={whole}", f"--game-dir=runs/whole-{time.time_ns()}", *events]
    edge = [test / "home" / f"{name}.mp4" for name in ("laptop", "propped")]
    party = test / "games" / "party.mp4"
    composited = [[test / "arms"], [test / "games"], home, edge, [whole], [test / "mishaps"]]
    return {
        "photos": [["benchmarks.photos", test / "photos"]],
        "real": [["benchmarks.clips", "--whole", test / name] for name in ("real-pile", "footage")],
        "composited": [["benchmarks.clips", "--whole", *clips] for clips in composited],
        "head-start": [["benchmarks.head_start", test / "games" / "duels.mp4"]],
        "live": [["benchmarks.clips", test / "games", "--live"]],
        "calls": [["referee", "play", *played, "--fast", "--no-ui", "--mute"], ["benchmarks.calls", whole, *events]],
        "plays": [["benchmarks.plays"]],
        "coach": [
            ["benchmarks.coach", "--seed", "200", "--games", "56"],
            ["benchmarks.coach", "--seed", "200", "--most-flips", "300", "--eager", "0.6"],
            ["benchmarks.coach", "--seed", "200", "--most-flips", "300", "--calls-only"],
        ],
        "held-out": [
            ["datasets.simulate", UNSEEN, "--art", art, "--held-out", "--depth", "--games", "59"],
            ["benchmarks.clips", UNSEEN],
            ["datasets.simulate", RACES, "--art", art, "--held-out", "--depth", "--games", "3", "--race", "30"],
            ["benchmarks.clips", RACES],
        ],
        "no-table": [
            ["datasets.simulate", FILMS, "--art", art, *FILMED, "--games", "20"],
            ["datasets.simulate", FILMS, "--art", art, *FILMED, "--games", "18", "--depth"],
            ["benchmarks.clips", FILMS, "--whole"],
            ["benchmarks.clips", FILMS, "--no-table"],
            ["benchmarks.clips", "--no-table", *home, *edge],
            ["benchmarks.cuts", FILMS],
        ],
        "films": [["benchmarks.films", party], ["benchmarks.films", party, "--phone", "h264"]],
        "warm-up": [["benchmarks.warm_up", "--art", art, "--quick"]],
        "touch": [["benchmarks.touch", "--art", art, "--episodes", "250"]],
        "phone": [["benchmarks.phone"]],
        "season": [["benchmarks.season", part] for part in ("listing", "indexing", "calls")],
        "decks": [
            ["benchmarks.decks", "--art", art],
            ["benchmarks.faces", "--art", art],
            ["benchmarks.teaching", art / "decks" / TAUGHT_DECK, "--scenes", "2"],
        ],
        "speed": [["benchmarks.speed", edge[0]], ["benchmarks.runtimes"]],
        "soak": [["benchmarks.evening"], ["benchmarks.soak", "--minutes", "15", "--rows", "3"]],
    }


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(sections(Path(), Path()))))
@click.option("--art", required=True, type=FOLDER, help="The art that training takes.")
@click.option("--test", required=True, type=FOLDER, help="The evaluation set.")
def main(names: tuple[str, ...], art: Path, test: Path) -> None:
    commands = sections(art, test)
    for command in (command for name in names or commands for command in commands[name]):
        click.echo(f"\n$ python -m {' '.join(map(str, command))}")
        if status := subprocess.call([sys.executable, "-m", *command]):
            sys.exit(status)


if __name__ == "__main__":
    main()
