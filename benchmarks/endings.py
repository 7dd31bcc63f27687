"""What a simulated table does once it has stopped playing, and how the endings went."""

from enum import StrEnum
from math import inf

from benchmarks.evaluator import Score
from datasets.plays.table import PlayedGame
from datasets.rng import Rng
from referee.game.news import News
from referee.game.progress import Game
from referee.rules.events import SECONDS_DECIMALS, Flipped, GameOver, Unsure

ANSWER_SECONDS = 2, 6
"""From and to: how long a question stands before somebody taps the answer."""
DEAL_SECONDS = 20, 60
"""From and to: how long after the last pile the camera sees a new deal."""
FILMED_SECONDS = 6, 30
"""The same for the end of a film."""
PROMPT_SECONDS = 8
"""A true ending should be asked about by then."""
CAUSES = "exact counts", "a yes", "a new deal", "the film's end"


class Close(StrEnum):
    ANSWER = "answer"  # they answer each question truly, and deal again
    DEAL = "deal"  # they answer none, and deal again
    FILM = "film"  # it is a film of the whole game
    CUT = "cut"  # it is a film that stops at any moment before the last card


class People:
    def __init__(self, rng: Rng, played: PlayedGame, close: Close) -> None:
        self._rng, self._close, self._winners = rng, close, played.history.state.winners
        self._over = next(event.t or 0 for event in played.history.events() if isinstance(event, GameOver))
        self._last_act, self._breaks = played.acts[-1].t or 0, played.long_breaks
        self.leave = self._last_act + rng.uniform(*(FILMED_SECONDS if close is Close.FILM else DEAL_SECONDS))
        """When the camera stops."""
        if close is Close.CUT:
            self.leave = rng.uniform(0, max(e.t or 0 for e in played.history.events() if isinstance(e, Flipped)))
        self.score = Score()
        self.score.counts.update({"games": 1, "breaks": sum(start < self.leave for start, _ in self._breaks)})
        self._now, self._answer_at, self._cause = 0.0, inf, "exact counts"
        self._asked_at: float | None = None  # about the true winner, since the last flip

    def hear(self, news: News) -> None:
        for event in news.calls:
            if isinstance(event, Flipped):
                self._asked_at = None
            elif isinstance(event, Unsure) and event.ask == "won":
                self._note_question(event.player)
            elif isinstance(event, GameOver):
                self._note_ending()

    def wait(self, game: Game, now: float) -> None:
        """Moves the game's clock on, and does what is due by then."""
        self._now = now
        game.tick(now)
        if not (self._close is Close.ANSWER and (asked := game.view().asked)):
            self._answer_at = inf
        elif self._answer_at == inf:
            self._answer_at = now + self._rng.uniform(*ANSWER_SECONDS)
        elif now >= self._answer_at:
            self._cause, self._answer_at = "a yes", inf
            game.answer(asked, now >= self._over and asked in self._winners)
        if now >= self.leave and self._close in (Close.FILM, Close.CUT):
            self._cause = "the film's end"
            game.conclude()
        elif now >= self.leave:
            self._cause = "a new deal"
            game.dealt_again()
        self._cause = "exact counts"

    def _note_question(self, player: str | None) -> None:
        now = self._now
        if player in self._winners and self._asked_at is None:
            self._asked_at = now
        if now < self._over:
            resting = any(start < now < end for start, end in self._breaks)
            self.score.counts["questions in a break" if resting else "questions in play"] += 1

    def _note_ending(self) -> None:
        early = round(self._now - self._over, SECONDS_DECIMALS) < 0
        self.score.counts.update({"early": early, f"ended by {self._cause}": 1})
        if not early:
            self.score.delays["ending"].append(self._now - self._over)
        if not early and self._cause != "exact counts" and self._asked_at is not None:
            delay = max(0.0, self._asked_at - self._last_act)
            self.score.delays["question"].append(delay)
            self.score.counts["asked promptly"] += delay <= PROMPT_SECONDS


def ending_figures(total: Score) -> dict[str, object]:
    counts = total.counts
    uncertain = counts["games"] - counts["ended by exact counts"]
    return {
        "early endings": counts["early"],
        **{f"ended by {cause}": counts[f"ended by {cause}"] for cause in CAUSES},
        f"asked within {PROMPT_SECONDS} s": f"{counts['asked promptly']} of {uncertain}",
        "questions in a break": f"{counts['questions in a break']} in {counts['breaks']} breaks",
        "questions in play": counts["questions in play"],
    }
