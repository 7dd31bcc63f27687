"""The moves that every play is made of: cards change hands, the turn passes, a pile is won."""

from dataclasses import replace
from typing import Any

from referee.rules.events import BackIn, ChallengeWon, Event, GameOver, Out, PileWon, Slappable, Unsure
from referee.rules.state import Pile, Player, State, in_the_race


class Ruling:
    """A working copy of a state while one play is ruled on. It never outlives `game.step`."""

    def __init__(self, state: State, t: float | None) -> None:
        self.rules = state.rules
        self.players = {player.name: player for player in state.players}
        self.turn = state.turn
        self.pile = state.pile
        self.challenge = state.challenge
        self.owed_to = state.owed_to
        self.winners = state.winners
        self.calls_only = state.calls_only
        self.t = t
        self.events: list[Event] = []
        self.locked_now: list[str] = []  # by this play

    def state(self) -> State:
        players = tuple(self.players.values())
        return State(
            self.rules, players, self.turn, self.pile, self.challenge, self.owed_to, self.winners, self.calls_only
        )

    def call(self, event: Event) -> None:
        self.events.append(event)

    @property
    def estimates(self) -> bool:
        return not all(player.counted for player in self.players.values())

    def change(self, name: str, **changes: Any) -> None:
        self.players[name] = replace(self.players[name], **changes)

    def add_cards(self, name: str, cards: int) -> None:
        if self.calls_only:
            return
        was = self.players[name]
        self.players[name] = Player(name, was.cards + cards, was.strikes, was.out, was.counted, was.locked)

    def doubt(self, about: str, ask: str | None = None) -> None:
        self.call(Unsure(about, ask, t=self.t))
        self.distrust_counts()

    def distrust_counts(self, spare_those_out: bool = False) -> None:
        for name, player in self.players.items():
            if player.counted and not self.calls_only and not (spare_those_out and player.out):
                self.change(name, counted=False)

    def clockwise_from(self, name: str) -> list[str]:
        """Everybody, starting on this player's left and ending with this player."""
        names = list(self.players)
        seat = names.index(name) + 1
        return names[seat:] + names[:seat]

    def pass_turn(self, after: str) -> None:
        """Gives the turn to the next player who can take it. With none, the pile is won."""
        challenger = self.challenge.by if self.challenge else None
        seats = self.clockwise_from(after)
        for name in seats:
            if self.players[name].cards and name != challenger:
                self.turn = name
                return
        self.owe(challenger or self.pile.flipped_by or seats[0])

    def move_on_if_run_out(self) -> None:
        if self.owed_to is None and not self.players[self.turn].cards:
            self.pass_turn(self.turn)

    def owe(self, winner: str) -> None:
        self.challenge, self.owed_to, self.turn = None, winner, winner
        if not self.rules.slap_owed:
            self.pile = replace(self.pile, combos=())
            self.events = [event for event in self.events if not isinstance(event, Slappable)]
        self.call(ChallengeWon(winner, t=self.t))

    def give_pile(self, winner: str, reason: str) -> None:
        cards = self.pile.size
        self.add_cards(winner, cards)
        self.pile, self.challenge, self.owed_to, self.turn = Pile(), None, None, winner
        if reason == "slap" and self.rules.lockout == "slap":
            self.free_everybody()
        counts = {name: player.cards for name, player in self.players.items()}
        self.call(PileWon(winner, reason, cards, counts, self.estimates or None, t=self.t))
        if counts[winner] < self.rules.deck_size:
            return
        if self.estimates:
            self.call(Unsure(f"whether {winner} has every card", "won", winner, t=self.t))
        else:
            self.end("all_cards")

    def end(self, reason: str) -> None:
        most = max(player.cards for player in self.players.values())
        self.winners = tuple(name for name, player in self.players.items() if player.cards == most)
        self.call(GameOver(self.winners, reason, t=self.t))

    def may_slap(self, name: str) -> bool:
        player = self.players.get(name)
        return player is not None and not player.locked and in_the_race(player, self.rules)

    @property
    def out_of_reach(self) -> bool:
        """Whether the pile is won, at a table where that is the end of slapping it."""
        return self.owed_to is not None and not self.rules.slap_owed

    def free_everybody(self) -> None:
        for name in self.players:
            self.change(name, locked=0)

    def call_out_and_back_in(self) -> None:
        """A player with no cards is not out while the pile may still come to them."""
        if self.winners:
            return
        for name, player in self.players.items():
            if player.out and player.cards:
                self.change(name, out=False)
                self.call(BackIn(name, t=self.t))
            elif not player.out and not player.cards and not self._has_claim(name):
                self.change(name, out=True)
                question = Unsure(f"whether {name} is out of cards", "out", name, t=self.t)
                self.call(Out(name, t=self.t) if player.counted else question)

    def _has_claim(self, name: str) -> bool:
        challenger = self.challenge.by if self.challenge else None
        return name in (self.owed_to, challenger, *self.pile.claimants)
