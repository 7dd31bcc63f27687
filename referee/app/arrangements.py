"""The table and the agreement for the next game. A person's change goes to their files, and nothing of a game does."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from referee.app.notices import Remarks
from referee.app.options import Options
from referee.game.agreement import Agreement, kept_agreement
from referee.rules.house import HouseRules
from referee.setup import seating
from referee.table import Table, kept_table, save_set_up
from referee.video.preview import PreviewSource

TableChange = Callable[[Table], Table]


class Arrangements:
    """Flags, and what a game leaves for the next, such as who deals, hold for this run and are never saved."""

    def __init__(self, typed: Options, table_path: Path, remarks: Remarks) -> None:
        self._typed, self._remarks = typed, remarks
        self._table, self._agreement = kept_table(table_path), kept_agreement()
        self._agreement.value = typed.over(self._agreement.value)
        self._other_table: Table | None = None  # One that is not the saved table, such as the demo's.
        self._camera_chosen = False
        self.source = typed.source  # As typed, or as chosen on the page. It outranks a table's camera.
        self.resumed = typed.resume
        """Whether the game that is open, or the one that it followed with no tap, was dealt at another time."""

    @property
    def table(self) -> Table:
        return self._other_table or self._table.value

    @property
    def saved_table(self) -> Table | None:
        return self._table.saved

    @property
    def own_table(self) -> Table | None:
        """The saved table as it stands in this run."""
        return self._table.saved and self._table.value

    @property
    def agreement(self) -> Agreement:
        return self._agreement.value

    @property
    def saved_rules(self) -> HouseRules | None:
        return self._agreement.saved.rules if self._agreement.saved else None

    @property
    def table_trouble(self) -> str | None:
        return self._table.trouble

    @property
    def agreement_trouble(self) -> str | None:
        return self._agreement.trouble

    def follow_the_files(self, preview: PreviewSource) -> None:
        """Takes over what has been changed by hand or in another referee."""
        camera = self.table.camera
        self._agreement.look_again()
        self._table.look_again()
        if self.table.camera != camera and self.source is None:
            preview.choose(self.table.camera)

    # What a person changes

    def change_table(self, change: TableChange) -> None:
        if self._other_table:
            self._other_table = change(self._other_table)
        else:
            self._table.change(change, self._remarks.add)

    def change_agreement(self, change: Callable[[Agreement], Agreement]) -> None:
        self._agreement.change(change, self._remarks.add)

    def save_the_agreement_anew(self) -> None:
        """Saves what the page shows in place of a file that can't be read."""
        self._agreement.read()
        if self._agreement.trouble:
            self._agreement.start_anew(lambda _: self.agreement)

    def set_up(self, table: Table) -> None:
        """Refuses a table that can't be saved, so that set-up stays open."""
        save_set_up(table, self._table)
        self._other_table = None

    def choose_camera(self, wanted: str, preview: PreviewSource) -> None:
        if preview.recorded:  # What was set up for a video, or followed in it, is of no use to another source.
            self._other_table = None
            self._table.value = self._table.saved or self._table.value
        self.source, self._camera_chosen = wanted, True

    def keep_the_camera(self, preview: PreviewSource) -> None:
        """Saves a camera that was chosen before the deal, now that it has given a picture."""
        if self._camera_chosen and self.source == preview.wanted and (camera := preview.camera):
            self._camera_chosen = False
            self.change_table(lambda table: replace(table, camera=camera))

    # What a game takes, and what it leaves for this run

    def options(self, **flags: Any) -> Options:
        """A game keeps the command line's outputs and models. What to play comes from the page."""
        typed, agreed = self._typed, self.agreement
        options = Options(
            events=typed.events,
            mute=typed.mute or typed.audio_out is not None,  # that file holds the first game
            model=typed.model,
            deck=typed.deck,
            hints=agreed.hints,
            say_cards=agreed.say_cards,
            coach=agreed.coach,
        )
        return replace(options, **flags)

    def begin_as_typed(self, table: Table, rules: HouseRules, *, found: bool) -> None:
        """Takes what the command line's flags came to in the first game. A table that was `found` is never saved."""
        typed = self._typed
        if typed.rules is not None and not (typed.demo or typed.practice):
            self._agreement.value = replace(self.agreement, rules=rules)
        if typed.table or found or (typed.resume and not self.saved_table):
            own = kept_table(typed.table).value if isinstance(typed.table, Path) else self.table
            self._other_table = replace(table, seats=table.seats or own.seats)

    def go_on_from(self, played: Table) -> None:
        """The next game has this one's players, and its zone if the camera was nudged. A resumed one leaves neither."""
        table = self.table
        if self._other_table or not self.resumed:
            table = replace(played, seats=played.seats or table.seats, camera=table.camera, deck=table.deck)
        elif set(played.names) == set(table.names):
            table = seating.dealt_by(table, played.names[-1])
        if self._other_table:
            self._other_table = table
        else:
            self._table.value = table

    @property
    def plays_at_the_saved_table(self) -> bool:
        return not self._other_table and not self.resumed
