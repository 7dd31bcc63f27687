"""Tells the room and the event log what the game has ruled."""

import threading
from collections.abc import Callable
from typing import Any

from referee.app.eventlog import EventLog
from referee.game.news import News
from referee.rules.events import SECONDS_DECIMALS
from referee.video.source import Back, Lost, Source
from referee.voice.schedule import Said
from referee.voice.voice import Voice


class Announcer:
    """The camera's plays and the table's corrections come on different threads, and take turns here."""

    def __init__(self, source: Source, voice: Voice, log: EventLog | None = None) -> None:
        self.voice, self.log = voice, log
        self.offset = 0.0  # the game's clock less the source's
        self.last_call: Said | None = None
        self.calls_made = 0
        self._source = source
        self._listeners: list[Callable[[dict[str, Any]], None]] = [log.write] if log else []
        self._turn = threading.RLock()

    def listen(self, listener: Callable[[dict[str, Any]], None]) -> None:
        """The listener gets every event as `--events` writes it, `say` included. It must be quick."""
        with self._turn:
            self._listeners.append(listener)

    def seat_of(self, player: str) -> int:
        """The number that the voice calls them by, from 1."""
        with self._turn:
            return self.voice.caller.name(player).seat + 1

    def tell(self, news: News) -> None:
        with self._turn:
            decided = self._source.newest
            said = self.voice.hear(news.calls, self._source.now())  # sound first: a disk may be slow
            for event in news.events:
                self._emit(event.as_json(), decided if event.t is None else event.t - self.offset, decided)
            self._emit_calls(said)

    def leader(self, name: str) -> None:
        with self._turn:
            self._emit_calls(self.voice.game_starts(name, self._source.now()))

    def camera(self, news: Lost | Back) -> None:
        with self._turn:
            lost = isinstance(news, Lost)
            self._emit({"type": "camera", "lost": lost}, news.t, self._source.newest)
            self._emit_calls((self.voice.camera_lost if lost else self.voice.camera_back)(self._source.now()))

    def advance(self) -> None:
        with self._turn:
            self._emit_calls(self.voice.advance(self._source.now()))

    def finish(self) -> None:
        """Lets the last calls sound."""
        with self._turn:
            self._emit_calls(self.voice.finish(self._source.now()))

    def _emit_calls(self, calls: list[Said]) -> None:
        for said in calls:
            self.last_call, self.calls_made = said, self.calls_made + 1
            self._emit({"type": "say", "text": said.text}, said.t, self._source.newest)

    def _emit(self, event: dict[str, Any], t: float, decided: float) -> None:
        event |= {"t": round(float(t), SECONDS_DECIMALS), "decided": round(decided, SECONDS_DECIMALS)}
        for listener in self._listeners:
            listener(event)
