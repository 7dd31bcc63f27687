"""What a game does with nobody at the computer: it starts at the first flip, and gives way to the next deal."""

from collections.abc import Callable

from referee.app.game_loop import PLAYS_SHOWN, GameLoop
from referee.game.calls_only import by_anybody
from referee.game.corrections import Remove
from referee.rules.events import Flipped
from referee.rules.names import FEWEST_PLAYERS
from referee.rules.plays import Flip, Pickup, Report, Scramble
from referee.rules.state import deal
from referee.setup import seating
from referee.setup.newcomers import Seating
from referee.table import Table
from referee.video.frame import Frame
from referee.watch import first_card
from referee.watch.dealing import Dealing
from referee.watch.pipeline import Pipeline

TURNING_OVER_SECONDS = 2.0  # after a pile is won, its own backs may show in the zone
DEAL_SECONDS = 2.5  # of backs in the zone with no play: longer than anybody tidies their hand there


class AutoStart:
    """`pipeline_for` is given where another game may follow. `dealing` is the last game's, if that saw this begin."""

    def __init__(
        self, loop: GameLoop, pipeline_for: Callable[[Table], Pipeline] | None = None, dealing: Dealing | None = None
    ) -> None:
        self.next_game: tuple[Table, Dealing] | None = None  # once its first card lies there
        self._loop, self._pipeline_for, self._dealing = loop, pipeline_for, dealing
        self._seating = Seating(loop.game)
        self._next_dealing: Dealing | None = None
        self._next_table: Table | None = None
        self._frame: Frame | None = None
        self._ended = self._played = self._backs = 0.0
        self._on_trial = False  # begun by one player's card, which may yet turn out to be the dealer's slip
        self._follows_a_game = dealing is not None
        loop.vet = self._vet

    @property
    def next_clock(self) -> float:
        """Where the next game's clock stands now."""
        return self._loop.source.now() + self._loop.sitting.offset - self._ended

    def step(self) -> None:
        """After each of the loop's."""
        loop, last = self._loop, self._frame
        if not loop.latest or loop.latest[0] is last:
            return
        frame = self._frame = loop.latest[0]
        view = loop.game.view()
        if view.state.over:
            self._watch_for_the_next_game(frame)
            return
        self._next_dealing = None
        if view.paused and awaits_first_flip(loop):
            self._watch_for_the_first_flip(frame)
        elif not view.paused:
            if self._dealing and self._dealing.reports:  # Space, with a card on the table that was still held back
                loop.begin(self._dealing.reports)
            self._dealing = None
            if table := self._seating.changed(loop.pipeline.chain, loop.sitting.table):
                loop.reseat(table)
            self._notice_a_deal(frame.t, frame.t - last.t if last else 0)

    def look_away(self) -> None:
        """In place of `step`, while the cards that are laid begin no game."""
        self._dealing = self._next_dealing = None

    def _watch_for_the_first_flip(self, frame: Frame) -> None:
        loop = self._loop
        if self._dealing is None:
            loop.pipeline.restart(keep_pile=False)
            self._dealing = Dealing(loop.pipeline)
        if self._dealing.see(frame, loop.game.view().state) and loop.record.has_room():
            reports, self._dealing, self._on_trial = self._dealing.reports, None, True
            if self._follows_a_game:
                loop.announcer.new_game()
            self._follows_a_game = False
            loop.begin(reports)

    def _watch_for_the_next_game(self, frame: Frame) -> None:
        if self._pipeline_for is None:
            return
        table, dealt = next_table(self._loop), self._loop.game.dealt
        if self._next_dealing is None or table != self._next_table:  # the picture may have turned
            self._next_table = table
            self._next_dealing = Dealing(self._pipeline_for(table), after_a_game=True, backs=self._backs)
            self._ended, self._backs = frame.t, 0
        coming = deal(table.names, dealt.rules, dealt.calls_only)
        if self._next_dealing.see(Frame(frame.picture, frame.t - self._ended), coming):
            leader = self._next_dealing.flips[0].player or table.names[0]
            self.next_game = seating.dealt_by(table, table.names[table.names.index(leader) - 1]), self._next_dealing

    def _notice_a_deal(self, t: float, elapsed: float) -> None:
        """A game that is still waiting for somebody to play on is over when the cards are dealt again."""
        scene, game = self._loop.pipeline.scene, self._loop.game
        if not scene or not self._played or game.view().state.pile.cards or t < self._played + TURNING_OVER_SECONDS:
            self._backs = 0
        elif first_card.shows_a_back(scene):
            before, self._backs = self._backs, self._backs + elapsed
            if before < DEAL_SECONDS <= self._backs:
                game.conclude()

    def _vet(self, report: Report) -> Report | None:
        game = self._loop.game
        state = game.view().state
        if isinstance(report, Flip | Scramble | Pickup):
            self._played = game.view().clock
        if self._on_trial and not self._passes_the_trial(report):
            return None
        return by_anybody(report, state) if state.calls_only else report

    def _passes_the_trial(self, report: Report) -> bool:
        """Whoever takes back a card that fell face up has neither slapped nor won it."""
        game = self._loop.game
        plays, state = game.plays(), game.view().state
        flippers = {event.player for each in plays for event in each.events if isinstance(event, Flipped)}
        if len(flippers) > 1 or (isinstance(report, Scramble) and state.pile.combos):
            self._on_trial = False
        elif isinstance(report, Scramble):
            return False
        elif isinstance(report, Pickup):
            self._on_trial = False
            for each in reversed(plays):
                if isinstance(each.play, Flip):
                    game.correct(Remove(each.number))
            game.pause(True)
            return False
        return True


def awaits_first_flip(loop: GameLoop) -> bool:
    return not any(isinstance(each.play, Flip) for each in loop.game.plays(PLAYS_SHOWN))


def next_table(loop: GameLoop) -> Table:
    """Whoever is still playing, with the deal passed to the left."""
    table, names = loop.sitting.table, loop.game.view().state.names
    if len(names) >= FEWEST_PLAYERS:
        table = seating.in_order(table, names)
        for name in names:
            table = table if name in table.names else seating.with_new_seat(table, name=name)
    return seating.dealt_by(table, table.names[0])
