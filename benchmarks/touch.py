"""Measures touch networks alone, on episodes that no training saw, with one cue or another taken away.

Each crop is cut near the true hand, so the segmenter plays no part. Give a folder for each network to compare, such as
those that `python -m datasets.train touch --without ...` writes.
"""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np

from datasets.art.stock import load_stock
from datasets.rng import Rng
from datasets.scenes import touch_scenes as true
from datasets.scenes.touch_scenes import Diet, Episode, Troupe
from datasets.simulate import RIG_CACHE
from datasets.solid.rig import load_rig
from datasets.training.episodes import OF_ONE_GAME, row_of
from datasets.training.touch import example
from referee.sight.labels import AGE_UNIT, JUST_LANDED, Felt
from referee.sight.touch import TouchNetwork

TRIALS = {
    "arms with depth": Diet(cutouts=0, shadows=1),
    "the same, no shadows": Diet(cutouts=0, shadows=0),
    "the same, dark skins": Diet(cutouts=0, shadows=1, tones=("brown", "dark")),
    "cut-outs": Diet(cutouts=1, shadows=1),
}
SLAPS, FLINCHES = "slaps found, %", "flinches taken for slaps, %"
RANKED = "slaps that outrank a flinch, % of pairs"
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def findings(network: TouchNetwork, episode: Episode) -> Iterator[tuple[str, float]]:
    """A slap's or a flinch's is the mean of its log odds of a slap, in the frames just after it stopped."""
    row, rng = row_of(episode), Rng(float(episode.times[0]))
    for arm in np.flatnonzero(row["worth"].any(axis=0)).tolist():
        examples = (example(row, frame, arm, rng) for frame in np.flatnonzero(row["worth"][:, arm]).tolist())
        crops, context, facts, *_ = map(np.stack, zip(*examples, strict=True))
        felt = network.feel(crops.transpose(0, 3, 1, 2).astype(np.float32), context)
        slapping = (facts[:, true.STRUCK] > 0) & (facts[:, true.AGE] < JUST_LANDED)
        flinching = (facts[:, true.FLINCHED] > 0) & (facts[:, true.TOUCHES] == 0)
        if slapping.any():
            yield SLAPS, felt[slapping, Felt.STRUCK].mean()
            yield "timed within, ms", 1000 * abs((felt[:, Felt.AGE] * AGE_UNIT - facts[:, true.AGE])[slapping].mean())
        if flinching.any():
            yield FLINCHES, felt[flinching, Felt.STRUCK].mean()
        for name, channel, column in (("touch", Felt.TOUCHES, true.TOUCHES), ("card", Felt.HOLDS, true.HOLDS)):
            yield from ((f"{name} right, % of frames", 100 * x) for x in (felt[:, channel] > 0) == facts[:, column])


@click.command(help=__doc__)
@click.argument("models", nargs=-1, type=FOLDER)
@click.option("--art", type=FOLDER, help="Its held-out hands and decks are used.")
@click.option("--episodes", default=400, show_default=True, help="For each trial.")
def main(models: tuple[Path, ...], art: Path | None, episodes: int) -> None:
    stock, rig = load_stock(art, held_out=True), load_rig(RIG_CACHE)
    networks = {str(folder): TouchNetwork(folder) for folder in models} or {"shipped": TouchNetwork()}
    for trial, diet in TRIALS.items():
        troupe = Troupe(Rng("held-out"), stock, rig, diet, people=24)
        found: dict[str, dict[str, list[float]]] = {name: defaultdict(list) for name in networks}
        for episode in (each for _ in range(0, episodes, OF_ONE_GAME) for each in troupe.episodes(OF_ONE_GAME)):
            for name, network in networks.items():
                for figure, value in findings(network, episode):
                    found[name][figure].append(value)
        for name, figures in found.items():
            slaps, flinches = np.array(figures[SLAPS]), np.array(figures[FLINCHES])
            figures |= {SLAPS: [*100 * (slaps > 0)], FLINCHES: [*100 * (flinches > 0)]}
            figures[RANKED] = [*100 * (slaps[:, None] > flinches).ravel()]
            means = (
                f"{figure} {np.mean(values):.1f} ({len(values)})"
                for figure, values in sorted(figures.items())
                if values
            )
            click.echo(f"{trial}, {name}: {'; '.join(means)}")


if __name__ == "__main__":
    main()
