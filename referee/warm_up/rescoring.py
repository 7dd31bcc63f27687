"""Runs the watch over a saved drill again, as with other models."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from referee.rules.house import HouseRules
from referee.rules.names import UNNAMED
from referee.table import Table
from referee.video.frame import Frame
from referee.video.opening import open_source
from referee.warm_up.answers import answer_to
from referee.warm_up.steps import Act, Asked, Step
from referee.warm_up.verdict import Tally, tally_of
from referee.warm_up.witness import Witness
from referee.watch.loading import Models
from referee.watch.pipeline import Pipeline


def rescore(video: Path, table: Table, prompts: Iterable[Mapping[str, Any]], models: Models) -> Tally:
    """`prompts` are the lines of its truth. Those that were not `done` are left out of the tally."""
    asked = {
        Asked(Step(Act(line["act"]), line["player"] or UNNAMED), line["t"], line["until"]): line["done"]
        for line in prompts
    }
    witness = Witness(Pipeline(table, models), HouseRules())
    with open_source(video, fast=True) as source:
        for frame in (each for each in source if isinstance(each, Frame)):
            witness.see(frame, next((each.step for each in asked if each.t <= frame.t < each.until), None))
    return tally_of([answer_to(each, witness) for each, done in asked.items() if done])
