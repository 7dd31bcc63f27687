"""The table for the game after this one, and the watch for its first card."""

from collections.abc import Callable, Sequence

from referee.rules.names import FEWEST_PLAYERS
from referee.rules.state import State, deal
from referee.setup import seating
from referee.table import Table
from referee.video.frame import Frame
from referee.watch.dealing import Dealing
from referee.watch.new_deal import Lull
from referee.watch.pipeline import Pipeline


def next_table(table: Table, playing: Sequence[str]) -> Table:
    """The table with whoever is still playing, and with the deal passed to the left."""
    if not table.seats:
        return table
    if len(playing) >= FEWEST_PLAYERS:
        table = seating.in_order(table, playing)
        for name in playing:
            table = table if name in table.names else seating.with_new_seat(table, name=name)
    return seating.dealt_by(table, table.names[0])


class NextGame:
    """Watches the deal that follows a game. The next game's clock starts at `began`, a time on the last one's."""

    def __init__(self, table: Table, pipeline_for: Callable[[Table], Pipeline], began: float, lull: Lull) -> None:
        """`lull` is what the last game saw after its last flip."""
        self.table, self.began = table, began
        self.dealing = Dealing(pipeline_for(table), after=lull._replace(began=lull.began - began))

    def see(self, frame: Frame, last: State) -> Table | None:
        """Once the first card lies there, gives the table with that card's player in the lead."""
        names = self.table.names
        coming = deal(names, last.rules)
        if not self.dealing.see(Frame(frame.picture, frame.t - self.began), coming):
            return None
        if not names:
            return self.table
        leader = self.dealing.flips[0].player or names[0]
        return seating.dealt_by(self.table, names[names.index(leader) - 1])
