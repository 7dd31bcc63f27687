"""The scoreboard in the terminal. Names go in as `Text`, so that none is taken for markup."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from rich.console import Console, Group, RenderableType
from rich.live import Live as Redrawn
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from referee.app.eventlog import STANDARD_OUTPUT
from referee.app.game_loop import GameLoop
from referee.cli._streams import give_up_on
from referee.game.progress import View
from referee.rules.cards import Card
from referee.rules.spelling import one_line
from referee.rules.state import State
from referee.rules.wording import minutes

CARDS_SHOWN = 8
BAR_WIDTH = 26  # characters for the whole deck
REDRAWS_A_SECOND = 5  # drawing shares the interpreter with the referee


class Terminal:
    """Keeps out of standard output when the events go there."""

    def __init__(self, events: str | None = None, *, drawn: bool = True) -> None:
        self._aside = Console(stderr=True, soft_wrap=True)
        self._screen = self._aside if events == STANDARD_OUTPUT else Console(soft_wrap=True)
        self._drawn = drawn and self._screen.is_terminal

    def say(self, text: str) -> None:
        self._print(self._screen, Text(one_line(text)))

    def draw(self, blocks: str) -> None:
        if self._screen.is_terminal:
            self._print(self._screen, Text(blocks, "white on black"))

    @contextmanager
    def showing(self, live: GameLoop) -> Iterator[None]:
        warnings = self._screen if self._drawn else self._aside
        live.notices.listen(lambda text: self._print(warnings, Text(one_line(text), "yellow")))
        if not self._drawn and self._screen is not self._aside:
            live.announcer.listen(lambda event: self.say(event["text"]) if event["type"] == "say" else None)
        with scoreboard(live, self._screen) if self._drawn else nullcontext():
            yield

    def sum_up(self, live: GameLoop) -> None:
        state = live.game.view().state
        counts = ", ".join(f"{name} {cards}" for name, cards in state.counts.items())
        self.say(standing(state) if state.over else f"Cards in hand{', about' * state.estimates}: {counts}.")
        advice = " Go on with --resume." if live.stopped and not state.over else ""
        self.say(f"The record and replays are in {live.game.folder}.{advice}")

    def _print(self, console: Console, text: Text) -> None:
        """Output that goes to a file on a full disk must not end the game."""
        try:
            console.print(text)
        except OSError as error:
            give_up_on(console.file)
            if console is not self._aside:
                self._print(self._aside, Text(f"Standard output is given up: {error.strerror}. The game goes on."))


@contextmanager
def scoreboard(live: GameLoop, console: Console) -> Iterator[None]:
    def draw() -> RenderableType:
        said = live.announcer.last_call
        return board(live.game.view(), said.text if said else "", live.announcer.voice.caller.hints)

    with Redrawn(console=console, get_renderable=draw, refresh_per_second=REDRAWS_A_SECOND, redirect_stdout=False):
        yield


def board(view: View, last_call: str, hints: bool) -> RenderableType:
    state = view.state
    pile = Text("Pile  ")
    pile.append("… " if len(state.pile.cards) > CARDS_SHOWN else "")
    for card in state.pile.cards[-CARDS_SHOWN:]:
        pile.append(f" {card} ", _ink(card)).append(" ")
    pile.append(f"{state.pile.size} in all" if state.pile.size else "empty", "dim")
    if hints and state.pile.combos:
        pile.append(f"  {state.pile.combos[0].upper()}!", "bold yellow")

    seats = Table.grid(padding=(0, 1))
    for justify in ("left", "left", "right", "left"):
        seats.add_column(justify=justify)
    for player in state.players:
        on_turn = player.name == state.turn and not state.over
        seats.add_row(
            ">" if on_turn else "",
            Text(player.name),
            f"{'' if player.counted else 'about '}{player.cards}",
            "█" * -(-player.cards * BAR_WIDTH // state.rules.deck_size),
            style="bold" if on_turn else "dim" if player.out else "",
        )
    left = None if view.time_left is None else f"{minutes(view.time_left)} left"
    lines = Group(pile, Text("Paused" if view.paused else standing(state), "bold"), "", seats, "", Text(last_call))
    return Panel(lines, title="referee", subtitle=left)


def standing(state: State) -> str:
    if state.over:
        return f"{' and '.join(state.winners)} {'wins' if len(state.winners) == 1 else 'share the win'}."
    if state.pile.too_close:
        return f"Too close between {' and '.join(state.pile.claimants)}: the pile goes to whoever takes it."
    if state.owed_to:
        return f"The pile is {state.owed_to}'s."
    if state.challenge:
        left = state.challenge.left
        return f"{state.turn} pays {state.challenge.by}: {left} chance{'s' * (left != 1)} left."
    return f"{state.turn}'s turn."


def _ink(card: Card) -> str:
    return "bold red on bright_white" if card.suit in ("H", "D") else "bold black on bright_white"
