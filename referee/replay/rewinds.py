"""The last ten seconds, which several pages may look at together. The game waits until the last has finished."""

from collections.abc import Callable

from referee.errors import UnusableInput
from referee.game.progress import Game
from referee.replay.replays import Replays


class Rewinds:
    def __init__(self, game: Game, replays: Replays, pause: Callable[[bool], None]) -> None:
        self._game, self._replays, self._pause = game, replays, pause
        self._waited_for: set[str] = set()  # the clips that are open, in a pause that was made for them

    def open(self) -> str:
        """Returns at once, with the path that the clip will have in the game's folder."""
        if not self._replays.ring.between():
            raise UnusableInput("nothing has been played yet")
        view = self._game.view()
        pauses = not view.paused and not view.state.over
        if pauses:
            self._pause(True)
        clip = self._replays.last_seconds()
        if pauses or self._waited_for:
            self._waited_for.add(clip)
        return clip

    def close(self, clip: str) -> None:
        if self._waited_for == {clip}:
            self._pause(False)
        self._waited_for.discard(clip)

    def overrule(self) -> None:
        """The table has paused or gone on by itself, and no closing changes that."""
        self._waited_for.clear()
