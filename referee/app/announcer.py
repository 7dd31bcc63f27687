"""Tells the room what the game has ruled, and passes it on as events."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from referee.coaching.leader import Leader
from referee.game.news import News
from referee.rules.events import SECONDS_DECIMALS, Corrected, Event, Flipped, PileTaken
from referee.setup.prompts import WHY_AWAY
from referee.video.phone.source import Away
from referee.video.source import Back, Lost, Source
from referee.voice.call import About, Call, Urgency
from referee.voice.phrasebook import Span
from referee.voice.prompter import Prompting
from referee.voice.schedule import Said
from referee.voice.voice import Voice

Listener = Callable[[dict[str, Any]], None]
"""Gets every event as `--events` writes it, on the thread that owns the game. It must not wait for anything."""


@dataclass(frozen=True)
class LastCall:
    number: int
    call: Call
    t: float  # on the game's clock
    names: tuple[Span, ...] = ()  # where a page that speaks it must not cut it
    cut: bool = False


class Announcer:
    def __init__(self, source: Source, voice: Voice, led_by: Leader | None = None) -> None:
        self.led_by = led_by
        """The coach or practice, if either tells the table what to do."""
        self._offset = 0.0  # the game's clock less the source's
        self.last_call: LastCall | None = None
        self._source, self._voice = source, voice
        self._camera_lost = self._silent = False
        self._listeners: list[Listener] = []
        self.prompter = Prompting(voice, self._emit_calls)
        """Speaks prompts between the game's calls, on the source's clock."""

    def listen(self, listener: Listener) -> None:
        self._listeners.append(listener)

    def join_clocks(self, offset: float) -> None:
        self._offset = offset

    def renumber(self, numbers: Mapping[str, int]) -> None:
        self._voice.caller.renumber(numbers)

    @contextmanager
    def silent(self) -> Iterator[None]:
        """Meanwhile, rulings are passed on as events, and not called."""
        self._silent = True
        try:
            yield
        finally:
            self._silent = False

    def tell(self, news: News) -> None:
        decided = self._source.newest
        corrected = any(isinstance(event, Corrected) for event in news.events)
        events, calls = ([each for each in told if not _unseen(each)] for told in (news.events, news.calls))
        said = self._voice.hear(() if self._silent else calls, self._source.now(), news.state if corrected else None)
        for event in (event for event in events if not isinstance(event, PileTaken)):
            self._emit(event.as_json(), decided if event.t is None else event.t - self._offset, decided)
        self._emit_calls(said)

    def new_game(self) -> None:
        self._emit_calls(self._voice.new_game(self._source.now()))

    def leader(self, name: str) -> None:
        self._emit_calls(self._voice.game_starts(name, self._source.now()))

    def instruct(self, *, sees: bool) -> None:
        """Call this after each frame's plays, and when no frame has come. `sees` is whether the pile is in view."""
        if self.led_by:
            self.led_by.lead(self.prompter, self._source.now(), sees=sees and not self._camera_lost)

    def camera(self, news: Lost | Back) -> None:
        """A phone may give one reason after another for the same loss, and has not been lost before it has come."""
        reason, now = news.reason if isinstance(news, Lost) else None, self._source.now()
        was_lost, self._camera_lost = self._camera_lost, reason is not None
        if not (was_lost and self._camera_lost):
            self._emit({"type": "camera", "lost": self._camera_lost}, news.t, self._source.newest)
            if reason not in (Away.UNSCANNED, Away.STARTING):
                self._emit_calls((self._voice.camera_lost if self._camera_lost else self._voice.camera_back)(now))
        if reason in WHY_AWAY:
            self._emit_calls(self._voice.say(Call((WHY_AWAY[reason],), Urgency.RULING, About.CAMERA), now))

    def cant_see(self, why: str) -> None:
        """It is said once, until `can_see`. The reasons "hidden", "bright", "dark" and "blurred" are spoken too."""
        self._emit_calls(self._voice.cant_see(why, self._source.now()))

    def can_see(self) -> None:
        self._emit_calls(self._voice.can_see(self._source.now()))

    def lose_track(self, lost: bool) -> None:
        """While plays may have gone unseen, a count or the winner of a challenge may be false, and is not called."""
        self._voice.lose_track(lost)

    def picture_turned(self) -> None:
        self._emit_calls(self._voice.picture_turned(self._source.now()))

    def trouble(self, about: str, text: str | None) -> None:
        self._emit({"type": "trouble", "about": about, "text": text}, self._source.now(), self._source.newest)

    def advance(self) -> None:
        self._emit_calls(self._voice.advance(self._source.now()))

    def finish(self) -> None:
        """Lets the last calls sound."""
        self.prompter.follow(None, self._source.now())
        self._emit_calls(self._voice.finish(self._source.now()))
        if self.led_by and (last_words := self.led_by.last_words):
            self.prompter.say(last_words, self._source.now())
            self._emit_calls(self._voice.finish(self._source.now()))

    def _emit_calls(self, calls: list[Said]) -> None:
        for said in calls:
            number = self.last_call.number + 1 if self.last_call else 1
            self.last_call = LastCall(number, said.call, said.t + self._offset, said.names)
            event: dict[str, Any] = {"type": "say", "text": said.text}
            if said.cut:
                event["cut"] = {"text": said.cut.text, "t": round(float(said.cut.t), SECONDS_DECIMALS)}
            self._emit(event, said.t, self._source.newest)
        if self.last_call and self._voice.was_cut and not self.last_call.cut:
            self.last_call = replace(self.last_call, cut=True)

    def _emit(self, event: dict[str, Any], t: float, decided: float) -> None:
        event |= {"t": round(float(t), SECONDS_DECIMALS), "decided": round(decided, SECONDS_DECIMALS)}
        for listener in self._listeners:
            listener(event)


def _unseen(event: Event) -> bool:
    """A card that lay on the pile before the picture began is in the game, but was no flip of it."""
    return isinstance(event, Flipped) and event.sure == 0
