"""Scores the reading of photos. FOLDER holds labels.jsonl: `file`, `cards`, and whether that list is `complete`."""

from pathlib import Path

import click

from datasets.clips import events_in
from referee.sight.networks import Networks
from referee.sight.photo import PhotoReader
from referee.video.photos import read_photo


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--model", "models", type=click.Path(exists=True, path_type=Path))
@click.option("--errors", is_flag=True, help="List every error.")
def main(folder: Path, models: Path | None, errors: bool) -> None:
    reader = PhotoReader(Networks(models))
    labelled = found = named = right = 0
    for row in events_in(folder / "labels.jsonl"):
        seen = {str(each.card): each.confidence for each in reader.cards_in(read_photo(folder / row["file"]))}
        labels = set(row["cards"])
        fitting = {card: labels & {card, card[:-1] + "?"} for card in seen}  # a label may leave its suit open
        missed = labels.difference(*fitting.values())
        extra = [card for card in seen if not fitting[card] and row["complete"]]
        labelled, found = labelled + len(labels), found + len(labels) - len(missed)
        if row["complete"]:
            named, right = named + len(seen), right + len(seen) - len(extra)
        if errors and (missed or extra):
            click.echo(
                f"{row['file']}: missed {sorted(missed)}, extra {[f'{card} {seen[card]:.2f}' for card in extra]}"
            )
    click.echo(f"recall {found}/{labelled} ({found / labelled:.1%}), precision {right}/{named} ({right / named:.1%})")


if __name__ == "__main__":
    main()
