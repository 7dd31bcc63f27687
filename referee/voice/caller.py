"""What the referee says about each event, and which earlier calls that event makes untrue."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from referee.rules import events as ev
from referee.rules.cards import JOKER, Card
from referee.rules.names import MOST_PLAYERS, seat_names
from referee.voice import phrases
from referee.voice.call import About, Call, Name, Part, Urgency
from referee.voice.tones import Tone

PILE = frozenset({About.TOP_CARD, About.COMBO})


def made_untrue(event: ev.Event) -> frozenset[About]:
    match event:
        case ev.Flipped() | ev.Slap(verdict=ev.Verdict.GOOD | ev.Verdict.TOO_CLOSE):
            return PILE
        case ev.PileWon() | ev.GameOver():
            return PILE | {About.HOLDING}
        case ev.Corrected() if not event.quiet:
            return PILE | {About.HOLDING, About.GAME}
    return frozenset()


class Caller:
    """`hints` names a legal slap at once; without it, the name waits until somebody has slapped."""

    def __init__(
        self, players: Iterable[str], *, hints: bool = True, say_cards: bool = False, burn: str = "top"
    ) -> None:
        self.hints, self.say_cards, self.burn = hints, say_cards, burn
        names = list(players)
        # "Player 2" is "Player two" whoever leads.
        self._seats = {name: seat for seat, name in enumerate(seat_names(MOST_PLAYERS)) if name in names}
        for name in names:
            self.name(name)

    def name(self, player: str) -> Name:
        """A newcomer takes the next seat, and nobody's seat changes when somebody leaves."""
        if player not in self._seats:
            self._seats[player] = next(seat for seat in count() if seat not in self._seats.values())
        return Name(player, self._seats[player])

    def calls(self, event: ev.Event, play: Sequence[ev.Event]) -> Iterator[Call]:
        """`play` is all the events that came with this one, so that a scramble gets one ruling."""
        if parts := self._of_the_pile(event):
            yield Call(parts, Urgency.COUNT, About.TOP_CARD)
        if parts := self._ruling(event, play):
            yield Call(parts, Urgency.RULING, About.GAME)
        if parts := self._news(event, play):
            out = isinstance(event, ev.Out) or (isinstance(event, ev.Unsure) and event.ask == "out")
            yield Call(parts, Urgency.NEWS, About.HOLDING if out else About.GAME)
        if isinstance(event, ev.Slappable) and self.hints:
            yield Call((phrases.COMBOS[event.combos[0]],), Urgency.SLAP, About.COMBO)

    def _of_the_pile(self, event: ev.Event) -> tuple[Part, ...]:
        match event:
            case ev.Flipped() if self.say_cards:
                return _card(event.card)
            case ev.Challenged():  # the number goes first, since the first card paid may cut the call short
                return phrases.CHANCES.get(event.chances, phrases.CHALLENGE), self.name(event.player)
            case ev.Chance():
                return (phrases.COUNTS.get(event.used, phrases.ANOTHER),)
            case ev.ChallengeWon():
                return self.name(event.player), phrases.WINS_CHALLENGE
        return ()

    def _ruling(self, event: ev.Event, play: Sequence[ev.Event]) -> tuple[Part, ...]:
        match event:
            case ev.Slap():
                alike = [slap for slap in play if isinstance(slap, ev.Slap) and slap.verdict == event.verdict]
                return self._verdict(alike, play) if event is alike[0] else ()
            case ev.Penalty():
                which = phrases.OF_THEIR_CHOICE if self.burn == "any" else phrases.FROM_THE_TOP
                return self.name(event.player), phrases.PAYS.get(event.cards, phrases.PAYS_PENALTY), which
            case ev.Strike():
                barred = (phrases.BARRED,) if event.barred else ()
                return phrases.STRIKES.get(event.strikes, phrases.STRIKE), self.name(event.player), *barred
            case ev.Fouled(reason="hover"):
                return Tone.DOUBT if event.warning else Tone.BAD, phrases.NO_HOVERING, self.name(event.player)
            case ev.Fouled():
                return Tone.BAD, phrases.FOUL
            case ev.Corrected() if not event.quiet:
                return (phrases.CORRECTED,)
            case ev.GameOver():
                why = {"time": (phrases.TIME_UP,), "ended": (phrases.GAME_OVER,)}.get(event.reason, ())
                if len(event.winners) == 1:
                    return Tone.WIN, *why, self.name(event.winners[0]), phrases.WINS
                return Tone.WIN, *why, *((phrases.TIE, *self._names(event.winners)) if event.winners else ())
        return ()

    def _verdict(self, slaps: Sequence[ev.Slap], play: Sequence[ev.Event]) -> tuple[Part, ...]:
        match slaps[0].verdict:
            case ev.Verdict.GOOD:
                return Tone.GOOD, phrases.GOOD_SLAP, *(phrases.COMBOS[combo] for combo in slaps[0].combos[:1])
            case ev.Verdict.TOO_CLOSE:
                return Tone.DOUBT, phrases.TOO_CLOSE, *self._names(slap.player for slap in slaps)
            case ev.Verdict.BAD:
                named_later = {event.player for event in play if isinstance(event, ev.Penalty | ev.Strike)}
                return Tone.BAD, phrases.BAD_SLAP, *self._names(s.player for s in slaps if s.player not in named_later)
        return ()

    def _news(self, event: ev.Event, play: Sequence[ev.Event]) -> tuple[Part, ...]:
        if any(isinstance(other, ev.GameOver) for other in play):
            return ()
        match event:
            case ev.PileWon(reason="slap"):  # a challenge's pile was called when it was won
                return self.name(event.player), phrases.TAKES_PILE
            case ev.Out():
                return self.name(event.player), phrases.OUT
            case ev.BackIn():
                return self.name(event.player), phrases.BACK_IN
            case ev.Joined():
                return self.name(event.player), phrases.JOINS
            case ev.Left():
                return self.name(event.player), phrases.LEAVES
            case ev.Unsure(ask="out" | "won", player=str(player)):
                return phrases.ASK_OUT if event.ask == "out" else phrases.ASK_WON, self.name(player)
            case ev.Unsure(ask="teach"):
                return Tone.DOUBT, phrases.TEACH_ME
            case ev.Unsure():
                return Tone.DOUBT, phrases.UNSURE
        return ()

    def _names(self, players: Iterable[str]) -> tuple[Part, ...]:
        names = [self.name(player) for player in players]
        return (*names[:-1], phrases.AND, names[-1]) if len(names) > 1 else tuple(names)


def _card(card: Card) -> tuple[Part, ...]:
    if card.rank is None or card == JOKER:
        return (phrases.COMBOS["joker"] if card == JOKER else phrases.UNREAD,)
    return (phrases.RANKS[card.rank], phrases.SUITS[card.suit]) if card.suit else (phrases.RANKS[card.rank],)
