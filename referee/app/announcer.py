"""Tells the room what the game has ruled, and passes it on as events."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from referee.game.news import News
from referee.rules.events import SECONDS_DECIMALS
from referee.video.source import Back, Lost, Source
from referee.voice.call import Call
from referee.voice.schedule import Said
from referee.voice.voice import Voice

Listener = Callable[[dict[str, Any]], None]
"""Gets every event as `--events` writes it, on the thread that owns the game. It must not wait for anything."""


@dataclass(frozen=True)
class LastCall:
    number: int
    call: Call
    t: float  # on the game's clock


class Announcer:
    def __init__(self, source: Source, voice: Voice) -> None:
        self.offset = 0.0  # the game's clock less the source's
        self.last_call: LastCall | None = None
        self._source, self._voice = source, voice
        self._listeners: list[Listener] = []

    def listen(self, listener: Listener) -> None:
        self._listeners.append(listener)

    def seat_of(self, player: str) -> int:
        """The number that the voice calls them by, from 1."""
        return self._voice.caller.name(player).seat + 1

    def tell(self, news: News) -> None:
        decided = self._source.newest
        said = self._voice.hear(news.calls, self._source.now())
        for event in news.events:
            self._emit(event.as_json(), decided if event.t is None else event.t - self.offset, decided)
        self._emit_calls(said)

    def leader(self, name: str) -> None:
        self._emit_calls(self._voice.game_starts(name, self._source.now()))

    def camera(self, news: Lost | Back) -> None:
        lost = isinstance(news, Lost)
        self._emit({"type": "camera", "lost": lost}, news.t, self._source.newest)
        self._emit_calls((self._voice.camera_lost if lost else self._voice.camera_back)(self._source.now()))

    def trouble(self, about: str, text: str | None) -> None:
        self._emit({"type": "trouble", "about": about, "text": text}, self._source.now(), self._source.newest)

    def advance(self) -> None:
        self._emit_calls(self._voice.advance(self._source.now()))

    def finish(self) -> None:
        """Lets the last calls sound."""
        self._emit_calls(self._voice.finish(self._source.now()))

    def _emit_calls(self, calls: list[Said]) -> None:
        for said in calls:
            number = self.last_call.number + 1 if self.last_call else 1
            self.last_call = LastCall(number, said.call, said.t + self.offset)
            self._emit({"type": "say", "text": said.text}, said.t, self._source.newest)

    def _emit(self, event: dict[str, Any], t: float, decided: float) -> None:
        event |= {"t": round(float(t), SECONDS_DECIMALS), "decided": round(decided, SECONDS_DECIMALS)}
        for listener in self._listeners:
            listener(event)
