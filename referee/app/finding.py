"""Finds a new game's table where none was given: the saved one if it fits the picture, or else the one in it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from referee.app.options import Options
from referee.app.resources import Resources
from referee.errors import Notice
from referee.game.agreement import Agreement
from referee.setup.saved_table import saved_if_it_fits
from referee.setup.survey import Survey
from referee.table import Table, table_in_use

NAMES_NOBODY = "The referee names and fines nobody. Set the table up, or give --table."
PLAYERS_EVENTS = ("flip", "slap", "challenge", "chance", "challenge_stopped", "challenge_won", "foul")


@dataclass(frozen=True)
class Finding:
    """What to look for a table with. `meanwhile` is called at each frame, and whatever it raises ends the search."""

    options: Options
    agreed: Agreement
    resources: Resources
    meanwhile: Callable[[], None]

    def table(self, saved: Table | None, film: str | Path | None) -> Table | Survey:
        """`film` is None for a source that can't be read twice."""
        players = self.options.players
        if film is None:
            return table_in_use(saved, players)
        survey = self.resources.survey_film(
            film,
            self.resources.models(self.options),
            self.agreed.rules,
            players,
            lambda share: self.meanwhile(),
            deck=saved.deck if saved else None,
            seats=not self.agreed.calls_only,
        )
        if saved and (fitting := saved_if_it_fits(saved, survey, players)):
            return fitting
        return replace(survey, table=replace(survey.table, camera=saved.camera if saved else None))


def trouble_with(survey: Survey) -> Notice | None:
    if not survey.trouble:
        return None
    if survey.players:
        return Notice(f"The players are numbered from the first to flip, and not named: {survey.trouble}.", "table")
    return Notice(f"The table was not found: {survey.trouble}. {NAMES_NOBODY}", "table")


def with_no_name(event: dict[str, Any]) -> dict[str, Any]:
    """A program that asked for a game with players finds the field that it expects."""
    return event | {"player": None} if event["type"] in PLAYERS_EVENTS else event
