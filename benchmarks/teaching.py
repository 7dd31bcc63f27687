"""Teaches a photographed deck from a simulated lesson with `referee learn`, and reads it in new scenes."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import click

from datasets.art.printed import photographed
from datasets.art.stock import Stock
from datasets.rng import Rng
from datasets.scenes.trial_scenes import pile_scene, scale_for
from datasets.simulator.lesson import film_lesson
from referee.files.folders import HOME_VARIABLE
from referee.rules.cards import DECK
from referee.sight.decks import load_deck
from referee.sight.networks import Networks
from referee.sight.photo import PhotoReader

RANK_HEIGHTS = (10, 24)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--scenes", default=8, show_default=True, help="Scenes for each card.")
def main(folder: Path, scenes: int) -> None:
    deck, names = photographed(folder).deck, [str(card) for card in DECK]
    with tempfile.TemporaryDirectory() as home:
        os.environ[HOME_VARIABLE], clip = home, Path(home, "lesson.mp4")
        seconds = film_lesson(clip, deck, names, Stock())
        subprocess.run([sys.executable, "-m", "referee", "learn", "trial", "--source", clip], check=True)
        lessons = load_deck("trial")
    click.echo(f"The lesson took {seconds:.0f} s.")
    for title, reader in (("before", PhotoReader(Networks())), ("after", PhotoReader(Networks(lessons=lessons)))):
        rng, missed, invented = Rng("taught"), [], 0
        for name in names * scenes:
            pile = [*rng.sample(names, rng.randint(0, 2)), name]
            picture = pile_scene(rng, [deck[each] for each in pile], scale_for(deck["8S"], rng.scale(*RANK_HEIGHTS)))
            said = {str(seen.card) for seen in reader.cards_in(picture)}
            missed += [] if name in said else [name]
            invented += bool(said - set(pile))
        total = len(names) * scenes
        click.echo(f"{title}: {total - len(missed)} of {total} top cards read, a card invented in {invented} scenes")
    click.echo(f"Still missed: {' '.join(missed) or 'none'}")


if __name__ == "__main__":
    main()
