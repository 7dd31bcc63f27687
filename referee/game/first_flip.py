"""A game that began by itself at one player's card is on trial: that card may be the dealer's slip."""

from referee.game.corrections import Remove
from referee.game.fines import decide
from referee.game.progress import Game
from referee.rules.events import Flipped
from referee.rules.plays import Flip, Pickup, Report, Scramble


class FirstFlipTrial:
    """The trial ends with a second player's flip, or with a slap on a combination. Unnamed flippers all differ."""

    def __init__(self, game: Game) -> None:
        self._game, self._open = game, False

    def begin(self) -> None:
        self._open = True

    def admitted(self, report: Report) -> Report | None:
        """What the game is to hear of the report. If the only card is taken back, the deal goes on."""
        if not self._open:
            return report
        game = self._game
        plays = game.plays()
        flippers = {
            event.player or each.number for each in plays for event in each.events if isinstance(event, Flipped)
        }
        if len(flippers) > 1 or (isinstance(report, Scramble) and game.view().state.pile.combos):
            self._open = False
        elif isinstance(report, Scramble):
            return decide(report, on_trial=True)
        elif isinstance(report, Pickup):
            self._open = False
            for each in reversed(plays):
                if isinstance(each.play, Flip):
                    game.correct(Remove(each.number))
            game.pause(True)
            return None
        return report
