"""What became of each pile: who was ruled to have won it, and who has it. Neither fact overwrites the other."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from referee.game.ledger import Numbered
from referee.rules.events import Objection, PileWon, Slap, Verdict
from referee.rules.plays import Scramble

SURE_FIRST = 0.98
"""From this probability that the first hand was that player's, a table that acts otherwise is taken to be wrong."""
QUICKEST_REACTION = 0.1
"""Nobody answers what they see in fewer seconds, so a hand that comes sooner was on its way before the card."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """One pile."""

    place: int  # of the play that won it, among those given
    won: PileWon  # the first word
    kept: PileWon  # the last word
    taken_by: str | None = None  # who took it against that ruling, also if they handed it back
    sure: bool = True  # whether the referee stands by its ruling
    objected: bool = False
    slaps: tuple[Slap, ...] = ()  # the hands of the scramble, if a scramble won it outright

    @property
    def grabbed(self) -> bool:
        """Whether it was taken against a ruling that the referee stands by."""
        return self.taken_by is not None and self.sure

    @property
    def handed_back(self) -> bool:
        return self.taken_by is not None and self.kept.player == self.won.player

    @property
    def disowned(self) -> bool:
        """Whether the table went against a ruling that may have been wrong, so that nobody gets credit for the slap."""
        return self.kept.player != self.won.player and not self.sure


def sure_of_first(scramble: Scramble) -> bool:
    """A scramble with no probability is a person's word."""
    sure = scramble.sure if scramble.sure_first is None else scramble.sure_first
    return not scramble.too_close and (sure is None or sure >= SURE_FIRST)


def outcomes(plays: Iterable[Numbered]) -> list[Outcome]:
    piles: list[Outcome] = []
    for place, each in enumerate(plays):
        for event in each.events:
            if isinstance(event, PileWon) and not (event.taken_from and piles):
                piles.append(_as_won(place, each, event))
            elif isinstance(event, PileWon):
                piles[-1] = replace(piles[-1], kept=event, taken_by=piles[-1].taken_by or event.player)
            elif isinstance(event, Objection) and piles:
                piles[-1] = replace(piles[-1], objected=True)
    return piles


def _as_won(place: int, play: Numbered, won: PileWon) -> Outcome:
    slaps = tuple(event for event in play.events if isinstance(event, Slap))
    scramble = play.play if isinstance(play.play, Scramble) and won.reason == "slap" else None
    if scramble and scramble.seen_first:
        return Outcome(place, replace(won, player=scramble.seen_first), won, won.player, sure=False, slaps=slaps)
    return Outcome(place, won, won, sure=bool(scramble and sure_of_first(scramble)), slaps=slaps)


def reactions(play: Numbered, pile: Outcome | None) -> dict[str, float]:
    """Of the hands that raced for this pile, if a camera saw the card and each of them land, and whose each was."""
    if not isinstance(play.play, Scramble) or play.play.estimated or (pile and pile.disowned):
        return {}
    raced = (
        event for event in play.events if isinstance(event, Slap) and event.verdict in (Verdict.GOOD, Verdict.LATE)
    )
    times = {slap.player: slap.reaction for slap in raced if slap.reaction is not None}
    return times if min(times.values(), default=0) >= QUICKEST_REACTION else {}  # or the card may have been seen late


def outcome_at(plays: Sequence[Numbered], place: int) -> Outcome | None:
    """Of the pile that this scramble won, or that it left for the table to settle before the next flip."""
    stop, open_question = place + 1, bool(plays[place].after.pile.claimants)
    while stop < len(plays) and open_question and not _won_in(plays[stop - 1]):
        open_question, stop = bool(plays[stop].after.pile.claimants), stop + 1
    if not _won_in(plays[stop - 1]):
        return None
    while stop < len(plays) and not _won_in(plays[stop]):
        stop += 1
    outcome = outcomes(plays[place:stop])[0]
    return replace(outcome, place=place + outcome.place)


def _won_in(play: Numbered) -> bool:
    return any(isinstance(event, PileWon) and not event.taken_from for event in play.events)
