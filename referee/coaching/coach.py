"""The coach: tells a table of beginners what to do next, and less of it as they learn."""

from dataclasses import dataclass
from itertools import pairwise

from referee.coaching.duties import PLAYS_LOOKED_AT, Duty, Task, duty_of
from referee.coaching.instructions import instruction, question
from referee.coaching.leader import Leader
from referee.coaching.progress import Level, Progress
from referee.coaching.rulings import CoachsCaller
from referee.game.news import News
from referee.game.progress import Game, View
from referee.rules import events as ev
from referee.rules.ending import last_with_cards
from referee.rules.state import State
from referee.voice import coach_phrases as phrases
from referee.voice.prompter import Prompting
from referee.voice.prompts import Prompt

# Seconds of quiet before an instruction
AT_ONCE = 0.4
DEAL_PATIENCE = 1.5  # A game that began by itself has its first card by then.
SLAP_PATIENCE = 3.0  # The card's own call has said what to do.
PAYING_PATIENCE = 3.5
LEARNT_PATIENCE = 4.0
WON_PATIENCE = 6.0  # By then the game has ended by itself, if its counts are exact.

AGAIN_SECONDS, DEAL_AGAIN_SECONDS = 8.0, 45.0
STALLED_SECONDS = 4.0
"""So long after a second reminder would have come, the instruction is given in its last form. Then the coach rests."""
LAST_AGAIN_SECONDS = 30.0
WAIT = Prompt((phrases.WAIT,), patience=2.0, again=AGAIN_SECONDS, lapses=True)


@dataclass(frozen=True)
class _Occasion:
    """While this stays the same, so does the instruction."""

    duty: Duty | None
    cards: int  # on the pile
    chances_left: int | None
    corrections: int  # that the table has heard of


class Coach(Leader):
    def __init__(self, game: Game, progress: Progress | None = None, *, say_cards: bool = False) -> None:
        self._game, self._progress = game, progress or Progress()
        self.caller = self._caller = CoachsCaller(game.view().state, self._progress, say_cards=say_cards)
        self._corrections = 0
        self._version: int | None = None
        self._occasion: _Occasion | None = None
        self._occasions, self._stalled = 0, False
        self._prompt: Prompt | None = None
        self._level, self._reminded = Level.NEW, False
        self._slapped: list[tuple[str, str]] = []  # who has just won which combination
        game.listen(self._hear)

    def lead(self, prompter: Prompting, now: float, *, sees: bool) -> None:
        view = self._game.view()
        if not sees:
            self._version = self._occasion = None
            prompter.follow(None if view.paused or view.state.over else WAIT, now)
            return
        said = self._prompt and prompter.said(self._prompt)
        stalls = bool(said and not self._stalled and now > said.ends + said.prompt.again + STALLED_SECONDS)
        if stalls or view.version != self._version:
            self._reconsider(view, stalls=stalls)
        # Plays may have gone unseen, and the watch is still finding out.
        prompt = None if self._caller.lost_track and not view.paused else self._prompt
        prompter.follow(prompt, now)
        self._reminded |= bool(prompt and self._level is Level.LEARNT and prompter.said(prompt))

    def _duty(self, state: State) -> Duty | None:
        return duty_of(state, self._game.plays(PLAYS_LOOKED_AT), paused=self._game.view().paused)

    def _reconsider(self, view: View, *, stalls: bool) -> None:
        state, duty = view.state, self._duty(view.state)
        chances_left = state.challenge.left if state.challenge else None
        occasion = _Occasion(duty, len(state.pile.cards), chances_left, self._corrections)
        stalled = occasion == self._occasion and (stalls or self._stalled)
        if occasion != self._occasion:
            self._occasions, self._reminded = self._occasions + 1, False
        # A change that leaves the duty as it was, such as a card's suit, must not begin the instruction again.
        if occasion != self._occasion or stalled != self._stalled or _evident_winner(view):
            self._prompt = self._prompt_for(duty, view, stalled) if duty else None
        self._version, self._occasion, self._stalled = view.version, occasion, stalled

    def _prompt_for(self, duty: Duty, view: View, stalled: bool) -> Prompt:
        state, name = view.state, self._caller.name
        players, rule = (state.names or ("",), Task.FLIP) if duty.task is Task.DEAL else (duty.players, duty.task)
        self._level = level = min(self._progress.level(player, rule) for player in players)
        parts, patience = instruction(duty, state, level, name, stalled=stalled), _patience(duty, level)
        again = DEAL_AGAIN_SECONDS if duty.task is Task.DEAL else LAST_AGAIN_SECONDS if stalled else AGAIN_SECONDS
        if duty.task is Task.FLIP and (winner := _evident_winner(view)):
            parts, patience, again, stalled = question(winner, name), WON_PATIENCE, LAST_AGAIN_SECONDS, False
        elif stalled and view.asked and duty.task in (Task.FLIP, Task.PAY):
            parts = *question(view.asked, name), *parts
        occasion = self._occasions, stalled
        return Prompt(parts, patience, repeats=1, again=again, occasion=occasion, lapses=True, unhurried=True)

    def _hear(self, news: News) -> None:
        before, duty = self._before_the_last_ruling(), self._duty(news.state)
        self._caller.follow(before, news.state, unsure=bool(duty and duty.unsure))
        self._corrections += any(isinstance(event, ev.Corrected) and not event.quiet for event in news.events)
        while self._slapped:  # It counts only now, so that the call of that slap could explain it.
            self._progress.got_right(*self._slapped.pop())
        if news.play and self._occasion and (asked := self._occasion.duty):
            for event in news.events:
                self._learn_from(event, asked, before)
            if asked.task is Task.TAKE and not (duty and duty.task is Task.TAKE) and not news.state.pile.cards[1:]:
                self._done(asked)

    def _before_the_last_ruling(self) -> State:
        plays = self._game.plays(PLAYS_LOOKED_AT)
        earlier = (before.after for each, before in pairwise(reversed(plays)) if each.events)
        return next(earlier, self._game.dealt)

    def _learn_from(self, event: ev.Event, asked: Duty, before: State) -> None:
        match event:
            case ev.Flipped(player=player) if asked.task in (Task.FLIP, Task.PAY) and player == before.turn:
                self._done(asked)
            case ev.Flipped(player=player) | ev.Fouled(player, "out_of_turn") if player != before.turn:
                self._progress.slipped(player, Task.FLIP)
            case ev.Slap(player, ev.Verdict.GOOD | ev.Verdict.LATE | ev.Verdict.TOO_CLOSE, combos):
                self._progress.got_right(player, Task.SLAP)
                self._slapped += [(player, event.spoken)] * bool(combos)
            case ev.Slap(player, ev.Verdict.BAD):
                self._progress.slipped(player, Task.SLAP)

    def _done(self, asked: Duty) -> None:
        (self._progress.slipped if self._reminded else self._progress.got_right)(asked.players[0], asked.task)


def _patience(duty: Duty, level: Level) -> float:
    if duty.task in (Task.DEAL, Task.SLAP):
        return DEAL_PATIENCE if duty.task is Task.DEAL else SLAP_PATIENCE
    if duty.fined:
        return PAYING_PATIENCE
    puzzled = duty.lost or duty.stoppages or (duty.unsure and duty.task is Task.TAKE)
    return LEARNT_PATIENCE if level is Level.LEARNT and not puzzled else AT_ONCE


def _evident_winner(view: View) -> str | None:
    """Who has won if the counts are right, while the game waits for the table to bear that out."""
    state, asked = view.state, view.asked
    return asked if asked and (state.counts[asked] == state.rules.deck_size or last_with_cards(state)) else None
