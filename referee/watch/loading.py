"""Which models and which deck are in use. Every command gets its networks here."""

from functools import cached_property
from pathlib import Path

from referee.errors import Notice, Notify, to_stderr
from referee.sight.decks import load_deck
from referee.sight.index_classifier import IndexClassifier
from referee.sight.lesson_check import LessonCheck
from referee.sight.network import model_file
from referee.sight.networks import Networks
from referee.sight.photo import PhotoReader
from referee.sight.taught import Lesson
from referee.table import Table
from referee.watch.model import Model, load_model


class Models:
    """The models that `--model` and `--deck` name. Each is loaded when it is first needed, and kept."""

    def __init__(self, path: Path | None = None, deck: str | None = None, notify: Notify = to_stderr) -> None:
        self._path, self._deck, self._notify = path, deck, notify
        self._networks: dict[str | None, Networks] = {}

    def networks(self, table: Table | None = None) -> Networks:
        return self._knowing(self.deck_for(table))

    @property
    def untaught(self) -> Networks:
        return self._knowing(None)

    def deck_for(self, table: Table | None) -> str | None:
        """The deck that `--deck` names, or else the table's own."""
        return self._deck or (table.deck if table else None)

    def follow_the_table(self) -> None:
        """Call this when the page chooses or changes a deck. That outranks `--deck`, and the deck is read again."""
        self._deck = None
        self._networks = {deck: networks for deck, networks in self._networks.items() if deck is None}

    def _knowing(self, deck: str | None) -> Networks:
        if deck not in self._networks:
            self._networks[deck] = Networks(self._path, self._lessons(deck) if deck else [])
        return self._networks[deck]

    def _lessons(self, deck: str) -> list[Lesson]:
        checked = LessonCheck(IndexClassifier(self._path)).before_use(load_deck(deck))
        if trouble := checked.trouble(deck):
            self._notify(Notice(trouble))
        return checked.lessons

    @cached_property
    def watch(self) -> Model:
        path, shipped = model_file("watch.npz", self._path), model_file("watch.npz", None)
        bundled = load_model(shipped)
        return bundled if path == shipped else load_model(path, bundled, self._notify)

    def photo_reader(self) -> PhotoReader:
        return PhotoReader(self.networks())
