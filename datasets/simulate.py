"""Films games with real players' habits and poor cameras, with exact truth. Run it again to go on."""

import math
from pathlib import Path

import click

from datasets.art.stock import load_stock
from datasets.simulator.games import edge_game, trial_game, write_game


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--art", type=click.Path(exists=True, path_type=Path), help="Photographed decks, hands and tables.")
@click.option("--held-out", is_flag=True, help="Use the seeds, decks and hands that nothing is fitted on.")
@click.option("--first", default=0, show_default=True, help="The first game's number, which seeds it.")
@click.option("--games", default=60, show_default=True)
@click.option("--seconds", default=60.0, show_default=True, help="The length of each.")
@click.option("--slant", type=click.IntRange(0, 75), help="Film from the table's edge, so many degrees off vertical.")
def main(
    folder: Path, art: Path | None, held_out: bool, first: int, games: int, seconds: float, slant: int | None
) -> None:
    stock = load_stock(art, held_out=held_out)
    for number in range(first, first + games):
        seed = f"{'held-out' if held_out else 'game'}-{number:03}"
        name = seed if slant is None else f"{seed}-at-{slant}"
        if not (folder / f"{name}.truth.jsonl").exists():
            if slant is None:
                script, film = trial_game(seed, stock, seconds)
            else:
                script, film = edge_game(f"edge-{seed}", stock, seconds, math.radians(slant))
            write_game(folder, name, script, film)
            click.echo(f"{name}: {script.seconds:.0f} s")


if __name__ == "__main__":
    main()
