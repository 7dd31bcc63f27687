"""Coaches simulated tables of slow beginners, who move a card only when the spoken words tell them to.

No frame is looked at: the game hears of each act from a camera that makes no mistake, on a simulated clock. Each
sentence is checked against the true game as its call begins. The last line is JSON.
"""

import json
from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path

import click

from benchmarks.coach_claims import false_sentences
from datasets.plays.beginners import Act, Beginners, Manners, sentences
from datasets.plays.table import NAMES, any_house_rules
from datasets.rng import Rng
from referee.coaching.coach import Coach
from referee.game.ledger import Ledger
from referee.game.news import News
from referee.game.progress import Game, NoRecord
from referee.game.record.entries import Deal
from referee.rules.events import Slap, Unsure, Verdict
from referee.rules.house import PRESETS, HouseRules
from referee.rules.plays import Doubt, End, Flip, Hover, Payment
from referee.voice.output import Output
from referee.voice.phrasebook import GAP_S
from referee.voice.phrases import ASK_WON
from referee.voice.prompter import Prompting
from referee.voice.schedule import Said
from referee.voice.voice import Voice

TICK = 0.2
RATE_HZ = 8000  # Only the lengths of the calls matter.
STUCK_SECONDS = 240.0
BREAKS = 0.004
"""Of flips: the table pauses for 20 s after it, or the camera can't see for as long."""
BREAK_SECONDS = 20.0
EARLY_FLIPS = 20
"""The first so many flips are compared with the rest, to see how much less is said."""


@dataclass
class Outcome:
    counts: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)
    said: list[str] = field(default_factory=list)


class CoachedGame:
    """A game with no names is played only until somebody runs out of cards, since its coach can't know that."""

    def __init__(self, rng: Rng, rules: HouseRules, players: int, manners: Manners, *, named: bool = True) -> None:
        if not named:  # Such a game calls no tie, and locks nobody out.
            rules, manners = replace(rules, lockout=0), replace(manners, tied=0)
        self._rng, self._named, self.outcome = rng, named, Outcome()
        self.table = Beginners(rng, NAMES[:players], rules, manners)
        dealt = Deal(datetime.now(UTC), self.table.names if named else (), rules)
        self.game = Game(Ledger(dealt), NoRecord(), Path())
        self._coach = Coach(self.game)
        self._voice = Voice(self._coach.caller, Output(RATE_HZ))
        self._prompter = Prompting(self._voice, self._begun)
        self.game.listen(self._tell)
        self._now = self._acted = self._break_ends = 0.0
        self._sounding: Said | None = None
        self._held: list[Said] | None = None
        self._blind, self._flips = False, 0

    def play(self, most_flips: int) -> Outcome:
        game, table, outcome = self.game, self.table, self.outcome
        game.pause(True)
        while not game.view().state.over and self._flips < most_flips and (self._named or all(table.hands.values())):
            self._step()
            if self._now - self._acted > STUCK_SECONDS:
                outcome.faults.append(f"stuck after {outcome.said[-3:]}")
                break
        self._prompter.follow(None, self._now)
        self._begun(self._voice.finish(self._now))
        if winners := game.view().state.winners:
            held = {name for name, hand in table.hands.items() if hand}
            outcome.counts["finished"] += 1
            if winners != table.state.winners or held != set(winners):
                outcome.faults.append(f"{winners} won, but {held} have cards")
        outcome.faults += table.illegal
        outcome.counts.update(games=1, flips=self._flips, illegal=len(table.illegal), seconds=round(self._now))
        return outcome

    def _step(self) -> None:
        self._now = now = round(self._now + TICK, 3)
        if (said := self._sounding) and said.end <= now:
            self._sounding = None
            self.table.hear(said.text, said.end)
        self._begun(self._voice.advance(now))
        self.game.tick(now, seeing=not self._blind)
        if self._break_ends and now >= self._break_ends:
            self._end_the_break()
        if not self._break_ends and (act := self.table.act(now)):
            self._acted = now
            self._see(act)
        self._coach.lead(self._prompter, now, sees=not self._blind)
        if self._sounding and not self._voice.is_saying(self._sounding.call):
            self._cut_off(self._sounding)

    def _see(self, act: Act) -> None:
        game, table = self.game, self.table
        if isinstance(act, End):
            game.correct(act)
            return
        if isinstance(act, Flip):
            self._flips += 1
            game.pause(False)
        self._held = held = list[Said]()  # The calls are checked once the true game has the act too.
        game.report(act)
        # With no names, a hand over a won pile may be its winner's, so the rules let it go.
        let_go = isinstance(act, Hover) and not self._named and table.state.owed
        if not isinstance(act, Payment) and not let_go:
            events = game.plays(last=1)[-1].events
            table.agree(act, unfined=not any(isinstance(e, Slap) and e.verdict == Verdict.BAD for e in events))
        self._held = None
        self._begun(held)
        if isinstance(act, Flip) and not table.paying and self._rng.chance(BREAKS):
            self._break_ends, self._blind = self._now + BREAK_SECONDS, self._rng.chance(0.5)
            game.pause(not self._blind)
            table.stop()

    def _end_the_break(self) -> None:
        self.game.pause(False)
        self._acted = self._now
        if self._blind:
            self.game.report(Doubt("a blind spell", self._now))
        self._break_ends, self._blind = 0.0, False

    def _tell(self, news: News) -> None:
        asks = any(isinstance(event, Unsure) and event.ask == "won" for event in news.calls)
        self.outcome.counts["questions due in play"] += asks and self._held is None and not self.table.state.over
        said = self._voice.hear(news.calls, self._now)
        if self._held is None:
            self._begun(said)
        else:
            self._held += said

    def _begun(self, calls: list[Said]) -> None:
        counts = self.outcome.counts
        for said in calls:
            if self._sounding and self._sounding.end <= said.t + 1e-6:
                self.table.hear(self._sounding.text, self._sounding.end)
            elif self._sounding:
                self._cut_off(self._sounding)
            self._sounding, false = said, list(false_sentences(said.text, self.table))
            self.outcome.said.append(said.text)
            self.outcome.faults += [f"false at {said.t:.1f} s: {each!r} in {said.text!r}" for each in false]
            counts.update(calls=1, sentences=len([*sentences(said.text, self.table.names)]), false=len(false))
            counts["early words" if self._flips < EARLY_FLIPS else "later words"] += len(said.text.split())
            counts["questions asked in play"] += ASK_WON in said.text and not self.table.state.over

    def _cut_off(self, said: Said) -> None:
        """Only something that the table has just done, or the game's end, may stop a call."""
        self._sounding, acted = None, self._acted - said.t  # A name that is sounding is heard out.
        ends = next((end for start, end in said.names if start <= acted < end), acted)
        by_the_table = (acted >= 0 and self._now - said.t <= ends + TICK + GAP_S) or self.game.view().state.over
        self.outcome.counts["cut by the table" if by_the_table else "cut by another call"] += 1
        if not by_the_table:
            self.outcome.faults.append(f"cut off at {self._now} s: {said.text!r}")


def any_rules(rng: Rng, number: int) -> HouseRules:
    """Every preset in turn with as many sets of house rules."""
    if number % 2 == 0:
        return list(PRESETS.values())[number // 2 % len(PRESETS)]
    return replace(
        any_house_rules(rng),
        hover=rng.choice(("off", "warn", "penalty")),
        strikes=rng.choice((0, 2)),
        slap_in=rng.chance(0.7),
        burn=rng.choice(("top", "any")),
    )


@click.command(help=__doc__)
@click.option("--games", default=28, show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option("--eager", default=0.0, show_default=True, help="The share of turns that are taken unprompted.")
@click.option("--calls-only", is_flag=True, help="With no names, until a player runs out of cards.")
@click.option("--most-flips", default=3000, show_default=True, help="A game is left unfinished after so many.")
@click.option("-v", "--verbose", is_flag=True, help="Print every call.")
def main(games: int, seed: int, eager: float, calls_only: bool, most_flips: int, verbose: bool) -> None:
    total: Counter[str] = Counter()
    for number in range(seed, seed + games):
        rng = Rng(f"coach-{number}")
        rules, players = any_rules(rng, number), rng.choice((2, 2, 3, 4))
        outcome = CoachedGame(rng, rules, players, Manners(eager=eager), named=not calls_only).play(most_flips)
        for line in (*(outcome.said if verbose else ()), *outcome.faults[:3]):
            click.echo(f"game {number}: {line}")
        total += outcome.counts + Counter({"games with a fault": int(bool(outcome.faults))})
    early = total["games"] * EARLY_FLIPS
    keys = ["games", "finished", "games with a fault", "flips", "illegal", "sentences", "false", "calls"]
    keys += ["cut by the table", "cut by another call", "questions due in play", "questions asked in play"]
    figures: dict[str, float] = {key: total[key] for key in keys}
    figures["words a flip at first"] = round(total["early words"] / early, 1)
    figures["words a flip later"] = round(total["later words"] / max(1, total["flips"] - early), 1)
    click.echo(json.dumps(figures))


if __name__ == "__main__":
    main()
