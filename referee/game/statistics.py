"""How each player did."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from statistics import median

from referee.game.ledger import Numbered
from referee.game.piles import Outcome, outcomes, reactions
from referee.game.record.entries import Pause
from referee.rules.events import Joined, PileWon, Slap, TookOver, Verdict
from referee.rules.plays import Play
from referee.rules.state import State


@dataclass(frozen=True)
class Tally:
    good_slaps: int  # where the referee could not tell who was first, it is the slap of whoever took the pile
    late_slaps: int
    bad_slaps: int  # without those whose fine the table cancelled
    piles: int  # that they kept, however they came by them
    reactions: tuple[float, ...]  # seconds from the card to the hand, for every slap on a combination that was timed
    fines_cancelled: int = 0
    fines_unpaid: int = 0  # these are among the bad slaps
    piles_grabbed: int = 0  # taken against a ruling that the referee stands by, and not handed back

    @property
    def best_reaction(self) -> float | None:
        return min(self.reactions, default=None)

    @property
    def usual_reaction(self) -> float | None:
        return median(self.reactions) if self.reactions else None


@dataclass(frozen=True)
class PlayClock:
    """Counts from the first play, and stands still in the pauses."""

    begun: float = 0.0
    breaks: tuple[tuple[float, float], ...] = ()  # from and to, for each pause

    @classmethod
    def of(cls, first: Play | None, pauses: Iterable[Pause]) -> "PlayClock":
        return cls((first.t if first else None) or 0.0, tuple(_breaks(pauses)))

    def at(self, t: float) -> float:
        """`t` is on the game's clock."""
        paused = sum(max(0.0, min(t, end) - max(self.begun, start)) for start, end in self.breaks)
        return max(0.0, t - self.begun - paused)


@dataclass(frozen=True)
class Statistics:
    players: Mapping[str, Tally]  # everybody who took part
    counts: tuple[tuple[float, Mapping[str, int]], ...]  # cards in hand at the first play, after each pile, and now
    estimated: bool = False  # whether any of those was an estimate
    clock: PlayClock = PlayClock()
    piles: tuple[Outcome, ...] = ()
    waived: tuple[Slap, ...] = ()  # the bad slaps whose fine was cancelled or never paid

    @property
    def grabs(self) -> list[Outcome]:
        """The piles that were taken against a ruling."""
        return [pile for pile in self.piles if pile.grabbed]

    def into_play(self, t: float) -> float:
        """A time on the game's clock as seconds of play: since the first play, and without the pauses."""
        return self.clock.at(t)


def _breaks(pauses: Iterable[Pause]) -> Iterator[tuple[float, float]]:
    since = inf
    for pause in pauses:
        if pause.paused:
            since = min(since, pause.t)
        elif since < inf:
            yield since, pause.t
            since = inf
    if since < inf:
        yield since, inf


def statistics(plays: Sequence[Numbered], dealt: State, pauses: Iterable[Pause] = ()) -> Statistics:
    tallies: dict[str, Counter[str]] = {name: Counter() for name in dealt.names}
    times, piles = defaultdict(list), {pile.place: pile for pile in outcomes(plays)}
    clock = PlayClock.of(plays[0].play if plays else None, pauses)
    counts: list[tuple[float, Mapping[str, int]]] = [(clock.begun, dealt.counts)]
    slapped_for: dict[str, str] = {}  # a claim to the pile goes with a hand that is taken over, and its slap does not
    before, now, waived = dealt, 0.0, []
    for place, each in enumerate(plays):
        now = max(now, each.play.t or 0)
        pile = piles.get(place)
        for slapper, seconds in reactions(each, pile).items():
            times[slapper].append(seconds)
        for event in each.events:
            match event:
                case Joined(name):
                    tallies.setdefault(name, Counter())
                case TookOver(name, leaver):
                    tallies.setdefault(name, Counter())
                    if before.pile.too_close and leaver in before.pile.claimants:
                        slapped_for[name] = slapped_for.get(leaver, leaver)
                case Slap(name, fine=str(fine)) if name:
                    tallies[name].update({Verdict.BAD: int(fine != "cancelled"), fine: 1})
                    waived.append(event)
                case Slap(name, Verdict.GOOD | Verdict.LATE) if pile and pile.disowned:
                    tallies[name][_by_the_table(name, pile)] += 1
                case Slap(name, verdict) if name and verdict != Verdict.IGNORED:
                    tallies[name][verdict] += 1
                case PileWon(taken_from=str()):
                    counts[-1] = counts[-1][0], event.counts
                case PileWon() if pile:
                    counts.append((now, event.counts))
                    for claimant in before.pile.claimants if before.pile.too_close else ():
                        slapper = slapped_for.pop(claimant, claimant)
                        tallies[slapper][_by_the_table(claimant, pile)] += 1
        before = each.after
    if before.counts != counts[-1][1]:
        counts.append((now, before.counts))
    for pile in piles.values():
        tallies[pile.kept.player].update(piles=1, grabs=int(pile.grabbed and not pile.handed_back))
    players = {
        name: Tally(
            n["good"], n["late"], n["bad"], n["piles"], tuple(times[name]), n["cancelled"], n["unpaid"], n["grabs"]
        )
        for name, n in tallies.items()
    }
    estimated = any(each.after.estimates for each in plays)
    return Statistics(players, tuple(counts), estimated, clock, tuple(piles.values()), tuple(waived))


def _by_the_table(name: str, pile: Outcome) -> Verdict:
    return Verdict.GOOD if name == pile.kept.player else Verdict.LATE
