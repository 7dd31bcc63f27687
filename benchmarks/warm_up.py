"""Acts a warm-up at good tables and at bad ones, and plays a game at each to learn which it truly is.

A table is truly good if the game's shares of right flips and of slapping hands found have a mean of 85 % or more.
Each game is refereed with no warm-up, with it, and with what that drill would have taught as a joke.
"""

import json
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import count
from multiprocessing import get_context
from pathlib import Path

import click
import cv2

from benchmarks.evaluator import Score, score
from datasets.art.stock import Stock, check_art, load_stock
from datasets.clips import Clip, Replay, Seen
from datasets.rng import Rng
from datasets.simulator.drill import Actors
from datasets.solid.rig import Rig, load_rig
from datasets.solid.tables import Fault, TrialTable
from referee.errors import UnusableInput
from referee.rules.house import HouseRules
from referee.rulesfile import save_rules
from referee.table import save_table
from referee.video.frame import Frame
from referee.voice.output import Output
from referee.voice.prompter import Prompter
from referee.warm_up.answers import Answer, answer_to
from referee.warm_up.learning import learned_from
from referee.warm_up.steps import Act, Step
from referee.warm_up.verdict import Remedy, Verdict, verdict_on
from referee.warm_up.warm_up import Rounds
from referee.watch.adaptation import Adaptation
from referee.watch.geometry.placement import Placement
from referee.watch.loading import Models
from referee.watch.observer import Observer
from referee.watch.pipeline import Pipeline

GOOD = 0.85
"""Tables with no fault score from about 88 %."""
GAME_SECONDS = 45
REMEDIES = {
    Fault.DARK: Remedy.LIGHT,
    Fault.LOW: Remedy.RAISE,
    Fault.FAR: Remedy.NEARER,
    Fault.GLARE: Remedy.GLARE,
    Fault.DECK: Remedy.TEACH,
    Fault.SEATS: Remedy.SEATS,
}


@dataclass(frozen=True)
class Trial:
    name: str
    fault: Fault | None
    players: int
    seconds: float
    verdict: Verdict
    plain: Score
    warmed: Score
    joked: tuple[Score, ...]

    @property
    def quality(self) -> float:
        counts = self.plain.counts
        flips, hands = max(0, counts["flips right"]) / counts["flips"], counts["hands found"] / max(1, counts["hands"])
        return (flips + hands) / 2 if counts["hands"] else flips

    def __str__(self) -> str:
        said = "passed" if self.verdict.passed else f"failed {'+'.join(self.verdict.failed)}: {self.verdict.remedy}"
        wrong = " ".join(str(wrong_slaps(each)) for each in (self.plain, self.warmed, *self.joked))
        about = f"{self.name}, {self.players} players, {self.fault or 'no fault'}"
        return (
            f"{about}: game {self.quality:.0%}, wrong slaps {wrong}; {self.seconds:.0f} s, {self.verdict.tally}; {said}"
        )


def wrong_slaps(game: Score) -> int:
    """Hands that were missed or given to another player, slaps that never were, and unjust fines."""
    counts = game.counts
    return counts["hands"] - counts["hands found"] + counts["false slaps"] + counts["unjust fines"]


@cache
def _props(art: Path | None) -> tuple[Stock, Rig, Models]:
    cv2.setNumThreads(1)
    with tempfile.TemporaryDirectory() as folder:
        return load_stock(art, held_out=True), load_rig(Path(folder)), Models()


def drilled(table: TrialTable, models: Models) -> Rounds:
    actors = Actors(Rng(f"{table.name} actors"), table.stage())
    shooting = table.shoot(actors.stage)
    rounds = Rounds(Pipeline(shooting.table, models), HouseRules(), Prompter(Output))
    for frame in count():
        if not rounds.drill.step:
            break
        t = frame / shooting.film.camera.fps
        rounds.see(Frame(shooting.picture(t), t), t)
        actors.follow(rounds.drill.step, rounds.drill.heard)
    return rounds


def jokes(rounds: Rounds, players: list[str]) -> list[list[Answer]]:
    """The same movements under other prompts: everybody answers for the next player, or fakes when told to slap."""
    swapped = {Act.SLAP: Act.FAKE, Act.FAKE: Act.SLAP}
    before = dict(zip(players, players[-1:] + players[:-1], strict=True))
    changes: tuple[Callable[[Step], Step], ...] = (
        lambda step: replace(step, player=before.get(step.player, step.player)),
        lambda step: replace(step, act=swapped.get(step.act, step.act)),
    )
    asked = rounds.drill.asked
    return [[answer_to(replace(each, step=change(each.step)), rounds.witness) for each in asked] for change in changes]


def tried(art: Path | None, name: str, fault: Fault | None) -> Trial:
    stock, rig, models = _props(art)
    table = TrialTable(name, stock, rig, fault)
    rounds, script = drilled(table, models), table.game(GAME_SECONDS)
    shooting = table.shoot(script.stage)
    observer, camera = Observer(Placement(shooting.table), models), shooting.film.camera
    frames = (Frame(shooting.picture(t), t) for t in camera.times(script.seconds))
    seen = Seen([observer.observe(frame, observer.follow(frame)) for frame in frames])
    truth = [{"type": "about", "fps": camera.fps}, *script.truth()]
    with tempfile.TemporaryDirectory() as folder:
        clip = Clip(Path(folder), "game")
        save_table(shooting.table, clip.file(".table.toml"))
        save_rules(script.state.rules, clip.file(".rules.toml"))

        def played(answers: list[Answer]) -> Score:
            verdict = verdict_on(answers, rounds.wanted)
            learned = learned_from(answers, verdict)
            adaptation = Adaptation(learned.arms, learned.touch, may_fine=not verdict.failed)
            return score(truth, Replay(clip, seen).run(models.watch, adaptation))

        plain, warmed = played([]), played(rounds.answers)
        joked = tuple(map(played, jokes(rounds, table.players)))
    return Trial(name, fault, len(table.players), rounds.drill.asked[-1].until, rounds.verdict, plain, warmed, joked)


def figures(trials: list[Trial]) -> dict[str, float | None]:
    def share(results: list[bool]) -> float | None:
        return round(sum(results) / len(results), 3) if results else None

    good, bad = ([each for each in trials if (each.quality >= GOOD) is kind] for kind in (True, False))
    flagged = [each for each in bad if each.verdict.failed]
    for_two = sorted(each.seconds for each in good if each.players == 2)
    return {
        "good_tables": len(good),
        "bad_tables": len(bad),
        "good_tables_passed": share([each.verdict.passed for each in good]),
        "bad_tables_flagged": share([bool(each.verdict.failed) for each in bad]),
        "remedies_right": share([each.verdict.remedy is REMEDIES[each.fault] for each in flagged if each.fault]),
        "hands": sum(each.plain.counts["hands"] for each in trials),
        "wrong_slaps_without": sum(wrong_slaps(each.plain) for each in trials),
        "wrong_slaps_with": sum(wrong_slaps(each.warmed) for each in trials),
        "unjust_fines_without": sum(each.plain.counts["unjust fines"] for each in trials),
        "unjust_fines_with": sum(each.warmed.counts["unjust fines"] for each in trials),
        "tables_better": sum(wrong_slaps(each.warmed) < wrong_slaps(each.plain) for each in trials),
        "tables_worse": sum(wrong_slaps(each.warmed) > wrong_slaps(each.plain) for each in trials),
        "tables_worse_after_a_joke": sum(
            max(map(wrong_slaps, each.joked)) > wrong_slaps(each.plain) for each in trials
        ),
        "longest_drill_for_two": round(for_two[-1], 1) if for_two else None,
    }


@click.command(help=__doc__)
@click.option("--art", type=click.Path(exists=True, path_type=Path), help="Photographed decks, hands and tables.")
@click.option("--quick", is_flag=True, help="24 tables, and not 72. Half have a fault.")
@click.option("--first", default=100, show_default=True, help="The first seed. Some below it were studied.")
@click.option("--jobs", type=click.IntRange(1), help="Cores to use.  [default: all]")
def main(art: Path | None, quick: bool, first: int, jobs: int | None) -> None:
    try:
        if art:
            check_art(art)
    except UnusableInput as error:
        raise click.UsageError(str(error)) from error
    faults = [each for fault in Fault for each in (None, fault)] * (2 if quick else 6)
    names, trials = [f"table {first + number}" for number in range(len(faults))], []
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        for trial in pool.map(partial(tried, art), names, faults):
            click.echo(trial)
            trials.append(trial)
    click.echo(json.dumps(figures(trials)))


if __name__ == "__main__":
    main()
