"""Players come and go, and put the turn or a count right."""

from dataclasses import replace
from typing import TypeVar

from referee.rules.combinations import combinations
from referee.rules.events import Joined, Left, Out, TookOver
from referee.rules.names import MOST_PLAYERS, numbered
from referee.rules.plays import Join, Leave, SetCount, SetTurn, TakeOver
from referee.rules.ruling import Ruling
from referee.rules.state import Player

Named = TypeVar("Named", str, str | None)


def leave(game: Ruling, play: Leave) -> None:
    name, pile = play.player, game.pile
    if name not in game.players or len(game.players) == 1:
        return
    on_their_right = game.name(game.position.clockwise_from(game.seat(name))[-2])
    cards = game.players.pop(name).cards
    claimants = tuple(other for other in pile.claimants if other != name)
    game.pile = replace(
        pile,
        burned=pile.burned + cards,
        flipped_by=None if pile.flipped_by == name else pile.flipped_by,
        flippers=tuple(other for other in pile.flippers if other != name),
        claimants=claimants,
        too_close=pile.too_close and bool(claimants),
    )
    game.call(Left(name, cards, t=game.t))
    if play.unsettled:
        game.distrust_counts(spare_those_out=True)
    if game.challenge and game.challenge.by == name:
        game.challenge = None
    if game.owed_to == name:
        if game.out_of_reach and not pile.closed(game.rules):
            game.pile = replace(game.pile, combos=combinations(pile.cards, game.rules))
        game.owed_to = None
    if game.turn == name:
        game.turn = on_their_right
        game.move(game.position.passed())


def join(game: Ruling, play: Join) -> None:
    if play.player not in game.players and 0 < len(game.players) < MOST_PLAYERS:
        players = list(game.players.values())
        seat = list(game.players).index(play.after) + 1 if play.after in game.players else len(players)
        players.insert(seat, Player(play.player, cards=0, out=True))
        game.players = {player.name: player for player in players}
        game.numbers = numbered(game.players, game.numbers)
        game.call(Joined(play.player, t=game.t))


def take_over(game: Ruling, play: TakeOver) -> None:
    """Somebody who is at the table already, and out of cards, gives up their own seat and keeps their own strikes."""
    name, leaver = play.player, play.replaces
    taker = game.players.get(name, Player(name, cards=0, out=True))
    if leaver not in game.players or name == leaver or not taker.out:
        return
    hand = game.players[leaver]
    taker = replace(taker, cards=hand.cards, out=hand.out, counted=hand.counted, unnamed=play.unnamed)
    players = (taker if player is hand else player for player in game.players.values() if player.name != name)
    game.players = {player.name: player for player in players}
    game.numbers = numbered(game.players, game.numbers)

    def now(player: Named) -> Named | str:
        return name if player == leaver else player

    pile, challenge, last = game.pile, game.challenge, game.last_pile
    game.turn, game.owed_to = now(game.turn), now(game.owed_to)
    claimants, flippers = tuple(map(now, pile.claimants)), tuple(map(now, pile.flippers))
    game.pile = replace(pile, flipped_by=now(pile.flipped_by), claimants=claimants, flippers=flippers)
    game.challenge = challenge and replace(challenge, by=now(challenge.by))
    game.last_pile = last and replace(last, winner=now(last.winner), holder=now(last.holder))
    game.call(TookOver(name, leaver, hand.cards, t=game.t))


def set_turn(game: Ruling, play: SetTurn) -> None:
    """An owed pile goes to whoever is to lead, and a challenger's own turn ends their challenge."""
    if play.player not in game.players:
        return
    if game.owed_to and game.owed_to != play.player:
        game.move(game.position.won(game.seat(play.player)))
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
    if play.inferred:
        _infer_count(game, name, cards)
    else:
        _take_count(game, name, cards)
    if was.out and not was.counted and not cards:
        game.call(Out(name, t=game.t))  # the answer to the referee's question
    game.move_on_if_run_out()


def _infer_count(game: Ruling, name: str, cards: int) -> None:
    """Play shows for certain only who has no cards, or all. The largest other hand takes up the difference."""
    others = [player for player in game.players.values() if player.name != name]
    if cards == game.rules.deck_size:
        for other in others:
            game.change(other.name, cards=0, counted=True, out=True)
        game.change(name, cards=cards, counted=True)
        return
    position, seat = game.position, game.seat(name)
    game.move(position.recounted(seat, cards))
    game.change(game.name(position.richest(beside=seat)), counted=False)
    game.change(name, counted=not cards)


def _take_count(game: Ruling, name: str, cards: int) -> None:
    wanted = cards - game.players[name].cards
    if wanted and not game.estimates:
        game.distrust_counts()
    game.change(name, cards=cards, counted=True)

    others = (player for player in game.players.values() if player.name != name)
    for other in sorted(others, key=lambda player: (player.counted, -player.cards)):
        if given := min(wanted, other.cards):
            game.change(other.name, cards=other.cards - given, counted=False)
            wanted -= given
    uncounted = [player.name for player in game.players.values() if not player.counted]
    if len(uncounted) == 1:
        game.change(uncounted[0], counted=True)
