"""Films games with real players' habits and poor cameras, with exact truth. Run it again to go on."""

import math
from pathlib import Path

import click
import cv2

from datasets.art.stock import load_stock
from datasets.simulator.games import edge_game, trial_game
from datasets.simulator.writing import write_game
from datasets.solid.games import Trial, solid_game
from datasets.solid.rig import load_rig
from referee.errors import UnusableInput

RIG_CACHE = Path("runs/scenes")


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--art", type=click.Path(exists=True, path_type=Path), help="Photographed decks, hands and tables.")
@click.option("--held-out", is_flag=True, help="Use the seeds, decks and hands that nothing is fitted on.")
@click.option("--first", default=0, show_default=True, help="The first game's number, which seeds it.")
@click.option("--games", default=60, show_default=True)
@click.option("--seconds", default=60.0, show_default=True, help="The length of each.")
@click.option("--slant", type=click.IntRange(0, 75), help="Film them all so many degrees off vertical.")
@click.option("--depth", is_flag=True, help="Use arms that bend and have height, in place of cut-outs.")
@click.option("--race", type=click.FloatRange(0, 200, min_open=True), help="With --depth: ms between hands, at 30 fps.")
def main(
    folder: Path,
    art: Path | None,
    held_out: bool,
    first: int,
    games: int,
    seconds: float,
    slant: int | None,
    depth: bool,
    race: float | None,
) -> None:
    if race and not depth:
        raise click.UsageError("--race needs --depth")
    cv2.setNumThreads(1)
    try:
        stock, rig = load_stock(art, held_out=held_out), load_rig(RIG_CACHE) if depth else None
    except UnusableInput as error:
        raise click.UsageError(str(error)) from error
    trial = Trial(None if slant is None else math.radians(slant), race and 30, race and race / 1000)
    for number in range(first, first + games):
        seed = f"{'held-out' if held_out else 'game'}-{number:03}{'-depth' * depth}{'-race' * bool(race)}"
        name = seed if slant is None else f"{seed}-at-{slant}"
        if (folder / f"{name}.truth.jsonl").exists():
            continue
        if rig:
            script, film = solid_game(seed, stock, rig, seconds, trial)
        elif trial.slant is None:
            script, film = trial_game(seed, stock, seconds)
        else:
            script, film = edge_game(f"edge-{seed}", stock, seconds, trial.slant)
        write_game(folder, name, script, film)
        click.echo(f"{name}: {script.seconds:.0f} s")


if __name__ == "__main__":
    main()
