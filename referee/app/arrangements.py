"""The table and the agreement for the next game, and their files."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from referee.app.notices import Remarks
from referee.app.options import Options
from referee.decks.taught_decks import remember_deck
from referee.game.agreement import Agreement, load_agreement, save_agreement
from referee.table import Table, default_table, load_table, save_table
from referee.video.preview import PreviewSource


class Arrangements:
    """A file that can't be read or written is only remarked on: the page can mend it, and play needs neither."""

    def __init__(self, typed: Options, table_path: Path, remarks: Remarks) -> None:
        self.table, self.table_path = default_table(), table_path
        self.calibrated = False  # whether the table is the one in `table_path`
        self.agreement = Agreement(hints=typed.hints, say_cards=typed.say_cards, calls_only=typed.calls_only)
        self.source = typed.source  # as typed, or as chosen before the deal: it outranks a table's camera
        self._typed, self._remarks = typed, remarks

    def load(self) -> None:
        with self._remarks.on_refusal():
            self.agreement = load_agreement()
        if self._typed.calls_only:
            self.agreement = replace(self.agreement, calls_only=True)
        with self._remarks.on_refusal():
            if self.table_path.exists():
                self.table, self.calibrated = load_table(self.table_path), True

    def set_up(self, table: Table) -> None:
        """Refuses a table that can't be saved, so that set-up stays open."""
        save_table(table, self.table_path)
        self.table, self.calibrated = table, True

    def keep_table(self, table: Table) -> None:
        self.table = table
        if self.calibrated:
            with self._remarks.on_refusal():
                save_table(table, self.table_path)

    def keep_the_camera(self, preview: PreviewSource) -> None:
        """Saves a camera that was chosen before the deal, now that it has given a picture."""
        chosen = self.source != self._typed.source and self.source == preview.wanted
        if chosen and (camera := preview.camera) and camera != self.table.camera:
            self.keep_table(replace(self.table, camera=camera))

    def keep_deck(self, name: str | None) -> None:
        self.table = replace(self.table, deck=name)
        if self._typed.table is None:  # a file given with --table is the user's own
            with self._remarks.on_refusal():
                remember_deck(self.table_path, name)

    def keep_agreement(self, agreed: Agreement) -> None:
        self.agreement = agreed
        with self._remarks.on_refusal():
            save_agreement(agreed)

    def take_over(self, table: Table) -> None:
        """Takes the table from a game. One that was played without seats leaves the players theirs."""
        self.table = replace(table, seats=table.seats or self.table.seats)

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
            calls_only=agreed.calls_only,
        )
        return replace(options, **flags)
