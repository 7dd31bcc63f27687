"""Players come and go, and put the turn or a count right."""

from dataclasses import replace

from referee.rules.events import Joined, Left, Out
from referee.rules.names import MOST_PLAYERS
from referee.rules.plays import Join, Leave, SetCount, SetTurn
from referee.rules.ruling import Ruling
from referee.rules.state import Player


def leave(game: Ruling, play: Leave) -> None:
    name, pile = play.player, game.pile
    if name not in game.players or len(game.players) == 1:
        return
    on_their_right = game.clockwise_from(name)[-2]
    cards = game.players.pop(name).cards
    claimants = tuple(other for other in pile.claimants if other != name)
    game.pile = replace(
        pile,
        burned=pile.burned + cards,
        flipped_by=None if pile.flipped_by == name else pile.flipped_by,
        claimants=claimants,
        too_close=pile.too_close and bool(claimants),
    )
    game.call(Left(name, cards, t=game.t))
    if game.challenge and game.challenge.by == name:
        game.challenge = None
    if game.owed_to == name:
        game.owed_to = None
    if game.turn == name:
        game.pass_turn(on_their_right)


def join(game: Ruling, play: Join) -> None:
    if play.player not in game.players and len(game.players) < MOST_PLAYERS:
        game.players[play.player] = Player(play.player, cards=0, out=True)
        game.call(Joined(play.player, t=game.t))


def set_turn(game: Ruling, play: SetTurn) -> None:
    """An owed pile goes to whoever is to lead, and a challenger's own turn ends their challenge."""
    if play.player not in game.players:
        return
    if game.owed_to and game.owed_to != play.player:
        game.owe(play.player)
    if game.challenge and game.challenge.by == play.player:
        game.challenge = None
    game.turn = play.player
    game.move_on_if_run_out()


def set_count(game: Ruling, play: SetCount) -> None:
    """No card is lost or made: the others take up the difference, those who have not counted theirs first."""
    name = play.player
    if name not in game.players or len(game.players) == 1:
        return
    was = game.players[name]
    cards = max(0, min(play.cards, game.rules.deck_size - game.pile.size))
    if cards != was.cards and not game.estimates:
        game.distrust_counts()
    game.change(name, cards=cards, counted=True)

    wanted = cards - was.cards
    others = (player for player in game.players.values() if player.name != name)
    for other in sorted(others, key=lambda player: (player.counted, -player.cards)):
        if given := min(wanted, other.cards):
            game.change(other.name, cards=other.cards - given, counted=False)
            wanted -= given
    uncounted = [player.name for player in game.players.values() if not player.counted]
    if len(uncounted) == 1:
        game.change(uncounted[0], counted=True)
    if was.out and not was.counted and not cards:
        game.call(Out(name, t=game.t))  # the answer to the referee's question
    game.move_on_if_run_out()
