"""python -m datasets.simulate FOLDER: films games full of contested slaps, with exact truth."""

from pathlib import Path

import click

from datasets.art.stock import load_stock
from datasets.simulator.games import trial_game, write_game


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--art", type=click.Path(exists=True, path_type=Path), help="Photographed decks/, hands/ and tables/.")
@click.option("--first", default=0, show_default=True, help="The first game's number, which seeds it.")
@click.option("--games", default=16, show_default=True)
@click.option("--seconds", default=70.0, show_default=True, help="The length of each.")
def main(folder: Path, art: Path | None, first: int, games: int, seconds: float) -> None:
    stock = load_stock(art)
    for number in range(first, first + games):
        name, script, film = trial_game(number, stock, seconds)
        write_game(folder, name, script, film)
        click.echo(f"{name}: {script.seconds:.0f} s")


if __name__ == "__main__":
    main()
