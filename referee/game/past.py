"""A past game, as `referee replay` shows it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from referee.game.disputes import table_did
from referee.game.ledger import Ledger, Numbered
from referee.game.piles import Outcome, outcome_at, reactions
from referee.game.record.entries import Edit, Entry, Pause, Sitting, is_damage
from referee.game.record.reading import Record, read_record
from referee.game.statistics import Statistics, statistics
from referee.rules.events import PileWon, Slap, Verdict
from referee.rules.plays import Scramble
from referee.rules.state import State


@dataclass(frozen=True)
class PastScramble:
    t: float
    slaps: tuple[Slap, ...]
    clip: Path | None  # None if it was never made or has been cleared
    place: int = 0  # among the game's plays
    pile: Outcome | None = None  # if a hand of this scramble won the pile, at once or when the table settled it
    by_the_table: bool = False  # a correction added it or changed its winner, so its times are rough
    reactions: Mapping[str, float] = field(default_factory=dict)  # those that the players are credited with
    note: str | None = None  # what the table did, where the ruling does not say so
    too_close: bool = False  # the camera could not tell which hand was first, whatever a head start made of that

    @property
    def won(self) -> PileWon | None:
        """The pile as it was ruled, unless the table went against a ruling that may have been wrong."""
        return self.pile.won if self.pile and not self.pile.disowned else None


@dataclass(frozen=True)
class PastGame:
    folder: Path
    started: datetime
    seconds: float
    plays: int
    state: State
    scrambles: tuple[PastScramble, ...]
    statistics: Statistics
    video: str | None  # the file that was watched, or None for a camera
    record: Record = field(repr=False, compare=False)
    dealt: State = field(repr=False, compare=False)
    rulings: tuple[Numbered, ...] = field(repr=False, compare=False)

    @property
    def winners_were_set(self) -> bool:
        return bool(winners_set(self.record.entries))

    def before(self, place: int) -> State:
        return self.rulings[place - 1].after if place else self.dealt


def past_game(folder: Path) -> PastGame:
    return game_of(read_record(folder), folder)


def game_of(record: Record, folder: Path) -> PastGame:
    ledger = Ledger.of(record)
    plays, history = tuple(ledger.numbered()), ledger.history
    figures = statistics(plays, history.dealt, ledger.pauses)
    winners = tuple(name for name in winners_set(record.entries) if name in figures.players)
    if record.damage and not winners and not history.state.over:  # on estimates, the rules end no game by themselves
        winners = tuple(name for name, cards in history.state.counts.items() if cards == ledger.deal.rules.deck_size)
    return PastGame(
        folder=folder,
        started=ledger.deal.started,
        seconds=ledger.played,
        plays=len(plays),
        state=replace(history.state, winners=winners) if winners else history.state,
        scrambles=tuple(_scrambles(plays, folder)),
        statistics=figures,
        video=record.sitting.video if record.sitting else None,
        record=record,
        dealt=history.dealt,
        rulings=plays,
    )


def winners_set(entries: Iterable[Entry]) -> tuple[str, ...]:
    """Who won by the table's last word, unless the game went on after that."""
    winners: tuple[str, ...] = ()
    for entry in entries:
        if isinstance(entry, Edit):
            winners = winners if entry.winners is None else entry.winners
        elif not isinstance(entry, Pause | Sitting) and not is_damage(entry):
            winners = ()
    return winners


def _scrambles(plays: Sequence[Numbered], folder: Path) -> Iterator[PastScramble]:
    for place, each in enumerate(plays):
        slaps = tuple(event for event in each.events if isinstance(event, Slap))
        if isinstance(each.play, Scramble) and any(slap.clip or slap.verdict != Verdict.IGNORED for slap in slaps):
            raced = {slap.player for slap in slaps if slap.verdict in (Verdict.GOOD, Verdict.TOO_CLOSE)}
            pile = outcome_at(plays, place)
            pile = pile if pile and (pile.won.player in raced or each.play.seen_first) else None
            clip, times = clip_in(folder, slaps[0].clip), reactions(each, pile)
            note = table_did(each.play, pile)
            play = each.play
            yield PastScramble(play.t or 0, slaps, clip, place, pile, play.estimated, times, note, bool(play.too_close))


def clip_in(folder: Path, clip: str | None, suffix: str = ".mp4") -> Path | None:
    """A record may come from somebody else, so it can name only a video or a photo in its own folder."""
    try:
        if not clip or not (folder / clip).is_file():
            return None
        path = (folder / clip).resolve()
        return path if path.suffix == suffix and path.is_relative_to(folder.resolve()) else None
    except (OSError, ValueError):
        return None
