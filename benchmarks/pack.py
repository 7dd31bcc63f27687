"""Scores the mistakes and drills of a pack that `referee pack` or the page has made. The last line is JSON.

A mistake begins in the middle of a game, and the table has timed its corrections only roughly. So its flips and hands
are scored, each within the clip's slack, and its piles and counts are not. It is mended if it has no error. A drill
gets the tally of a warm-up.
"""

import json
import tempfile
from collections import Counter
from dataclasses import asdict, fields
from pathlib import Path

import click

from benchmarks.evaluator import Score, matched, same_card, same_player
from datasets.clips import Clip, Event, Replay, sightings
from referee.errors import UnusableInput
from referee.packs.archive import unpack
from referee.packs.truth import in_doubt, of_type, slaps_in
from referee.warm_up.rescoring import rescore
from referee.warm_up.verdict import Tally
from referee.watch.loading import Models

OF_MISTAKES = ("flips", "flips right", "hands", "hands right", "verdicts", "verdicts right", "unjust fines")
OF_DRILLS = tuple(f"drill {each.name}" for each in fields(Tally))
OPENING_S = 0.5
"""A card that lands so early can't be told from those that lay there before the clip."""


def mistake_scored(truth: list[Event], said: list[Event]) -> Score:
    about, result = truth[0], Score()
    slack = about.get("slack", 0.5)
    pairs = matched(of_type("flip", truth), of_type("flip", said), slack, slack, same_card)
    result.tally("flips", [(true, flip) for true, flip in pairs if _counts_as_a_flip(true, flip, about)], same_card)
    if (slaps := slaps_in(truth)) is None:
        return result
    hands = matched(slaps, of_type("slap", said), slack, slack, same_player)
    hands = [(true, hand) for true, hand in hands if not in_doubt(true) and (true or not in_doubt(hand))]
    result.tally("hands", hands, same_player)
    found = [(true, hand) for true, hand in hands if true and hand and same_player(true, hand)]
    ruled = [pair for pair in found if not about.get("flips_only") and not (about.get("initial") and in_doubt(pair[1]))]
    result.tally("verdicts", ruled, lambda true, hand: bool(true["verdict"] == hand["verdict"]))
    deserved = sum(true["verdict"] == hand["verdict"] == "bad" for true, hand in found)
    result.counts["unjust fines"] = sum(bool(hand and hand["verdict"] == "bad") for _, hand in hands) - deserved
    return result


def _counts_as_a_flip(true: Event | None, flip: Event | None, about: Event) -> bool:
    """A card that the table could not name proves nothing, and nor does one that lay there already."""
    if true:
        return true["t"] > OPENING_S and "?" not in true["card"]
    return bool(flip and flip["t"] > OPENING_S and flip["card"] not in about.get("initial", ()))


def _counts(clip: Clip, models: Path | None) -> dict[str, int]:
    """Also prints a drill's tally, or a mistake's errors."""
    if clip.truth[0].get("drill"):
        tally = rescore(clip.video, clip.table, of_type("prompt", clip.truth), Models(models))
        click.echo(f"{clip.name}: {str(tally) or 'no prompt was answered'}")
        return {"drills": 1} | {f"drill {name}": count for name, count in asdict(tally).items()}
    result = mistake_scored(clip.truth, Replay(clip, sightings(clip, models)).run(Models(models).watch))
    for error in result.errors:
        click.echo(f"{clip.name}: {error}")
    return {"mistakes": 1, "mended": int(not result.errors), **result.counts}


@click.command(help=__doc__)
@click.argument("pack", type=click.Path(path_type=Path))
@click.option("--model", "models", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(pack: Path, models: Path | None) -> None:
    total = Counter(dict.fromkeys(("mistakes", "mended", *OF_MISTAKES, "drills", *OF_DRILLS), 0))
    try:
        with tempfile.TemporaryDirectory() as folder:
            for video in unpack(pack, Path(folder)):
                total.update(_counts(Clip(video.parent, video.stem), models))
    except UnusableInput as error:
        click.echo(f"pack: {error}", err=True)
        raise SystemExit(2) from error
    click.echo(json.dumps({name.replace(" ", "_"): count for name, count in total.items()}))


if __name__ == "__main__":
    main()
