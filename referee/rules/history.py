"""A game's plays with the state after each, so that an edit folds again only from where it starts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from referee.rules.events import Event
from referee.rules.game import step
from referee.rules.plays import Play
from referee.rules.state import State


@dataclass(frozen=True, slots=True)
class Played:
    play: Play
    events: tuple[Event, ...]
    after: State


class History:
    def __init__(self, dealt: State, plays: Iterable[Play] = ()) -> None:
        self.dealt = dealt
        self.steps: list[Played] = []
        for play in plays:
            self.play(play)

    @property
    def state(self) -> State:
        return self.before(len(self.steps))

    def before(self, place: int) -> State:
        return self.steps[place - 1].after if place else self.dealt

    def events(self) -> Iterator[Event]:
        return (event for each in self.steps for event in each.events)

    def play(self, play: Play) -> tuple[Event, ...]:
        after, events = step(self.state, play)
        self.steps.append(Played(play, events, after))
        return events

    def undo(self) -> Play:
        """Takes back the last play, and returns it."""
        return self.steps.pop().play
