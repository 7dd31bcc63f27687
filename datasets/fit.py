"""Fits the watch's model to the simulated games in these folders, which `python -m datasets.simulate` films.

The first pass follows the truth, or the model given with --start. Each later one follows the model so far, so that it
learns to recover from its own mistakes. Sight runs once for each game, and is cached. One game in six is not
learned from, gets no faults, and calibrates the odds.
"""

from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import click
import torch

from datasets.clips import Clip, Replay, clips_in, sightings
from datasets.fitting.faults import with_faults
from datasets.fitting.oracle import Oracle
from datasets.fitting.weights import Rows, averaged, fitted, rows_of
from datasets.rng import Rng
from datasets.simulator.staging import load_staging
from referee.watch.loading import Models
from referee.watch.model import Model, save_model
from referee.watch.questions import Question

CALIBRATING = 6
"""One game in so many is kept from the fit, and sets how sure the model may be."""
FAULTLESS = 0.3
"""The share of the other games that get no faults in a pass."""
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
QUESTION = click.Choice([*map(str, Question)])


def examples_of(
    clip: Clip, calibrates: bool, models: Path | None, model: Model | None, seed: int
) -> dict[Question, Rows]:
    seen, rng = sightings(clip, models), Rng(f"{clip.name}-{seed}")
    traceless = not calibrates and rng.chance(0.3)
    replay = Replay(
        clip,
        seen if calibrates or rng.chance(FAULTLESS) else seen.with_frames(with_faults(seen.frames, rng, traceless)),
    )
    replay.rules = replace(replay.rules, hover="warn")  # so that a hand which stays is watched for longer
    oracle = Oracle(replay, load_staging(clip.file(".staging.json")), model)
    replay.run(oracle)
    if traceless:  # they would only teach that no pile can be vouched for
        oracle.examples.pop(Question.NO_COMBINATION, None)
    return {question: rows_of(question, examples) for question, examples in oracle.examples.items()}


@click.command(help=__doc__)
@click.argument("games", nargs=-1, required=True, type=FOLDER)
@click.option("--model", "models", type=FOLDER, help="The networks that see.  [default: the shipped ones]")
@click.option("--start", type=FOLDER, help="A folder whose watch plays the first pass, such as models.")
@click.option("--only", multiple=True, type=QUESTION, help="Keep the others from --start.")
@click.option("--average", multiple=True, type=QUESTION, help="Fit it, and keep what --start knows of it as one half.")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default="runs/model", show_default=True)
@click.option("--passes", type=click.IntRange(1), default=4, show_default=True)
@click.option("--jobs", type=click.IntRange(1), help="Cores to use.  [default: all]")
def main(
    games: tuple[Path, ...],
    models: Path | None,
    start: Path | None,
    only: tuple[str, ...],
    average: tuple[str, ...],
    out: Path,
    passes: int,
    jobs: int | None,
) -> None:
    clips = [clip for clip in clips_in(games) if clip.file(".staging.json").exists()]
    if not clips or any(clip.name.startswith("held-out") for clip in clips):
        raise click.UsageError("it takes simulated games, and none that is held out")
    if len(clips) < CALIBRATING:
        raise click.UsageError(f"it takes {CALIBRATING} games or more, since one in {CALIBRATING} only calibrates")
    if (only or average) and not start:
        raise click.UsageError("--only and --average need --start, for the weights that they keep")
    model = Models(start).watch if start else None
    questions = [each for each in Question if each in (*only, *average) or not only]
    halves = {each: model.weights[each] for each in questions if model and each in average}
    calibrating = [place % CALIBRATING == 0 for place in range(len(clips))]
    examples: dict[tuple[Question, bool], list[Rows]] = defaultdict(list)
    with ProcessPoolExecutor(jobs, get_context("spawn"), torch.set_num_threads, (1,)) as pool:
        for number in range(passes):
            followed_truth = model is None
            lessons = pool.map(partial(examples_of, models=models, model=model, seed=number), clips, calibrating)
            for aside, taught in zip(calibrating, lessons, strict=True):
                for question in taught.keys() & questions:
                    examples[question, aside].append(taught[question])
            taught_by, unseen = ([examples[question, aside] for question in questions] for aside in (False, True))
            if lacking := [each for each in questions if not (examples[each, False] and examples[each, True])]:
                raise click.UsageError(f"these games teach nothing about {', '.join(lacking)}; film more")
            weights = dict(zip(questions, pool.map(fitted, questions, taught_by, unseen), strict=True))
            weights |= {each: averaged(weights[each], half) for each, half in halves.items()}
            model = Model({**(model.weights if model else {}), **weights})
            save_model(model, out / "watch.npz")
            counts = (f"{each} {sum(len(rows.answers) for rows in examples[each, False])}" for each in questions)
            click.echo(f"pass {number + 1}/{passes}: {', '.join(counts)}")
            if followed_truth:  # its features held the truth's own certainty, which no model has
                examples.clear()


if __name__ == "__main__":
    main()
