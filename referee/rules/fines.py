"""What a bad slap or a foul costs: cards, the pile or a strike, and a lockout."""

from collections.abc import Collection, Sequence

from referee.rules.events import Freed, LockedOut, Penalty, Strike
from referee.rules.ruling import Ruling
from referee.rules.state import State, barred, in_the_race


def fine(game: Ruling, offenders: Sequence[str], unpaid: Collection[str] = ()) -> None:
    """Fines those who offended in one play, in the order of their hands. The `unpaid` have let their fine go by."""
    holders = [name for name in offenders if name in game.players and game.players[name].cards]
    for name in offenders:
        if name not in unpaid:
            _fine_one(game, name)
    if game.rules.forfeits and holders and holders[0] not in unpaid:
        _forfeit(game, holders[0])
    game.move_on_if_run_out()


def _forfeit(game: Ruling, name: str) -> None:
    winner = game.name(game.position.forfeited_to(game.seat(name)))
    if game.pile.cards and not game.pile.too_close and winner != name:
        game.give_pile(winner, "slap", forfeited_by=name)


def _fine_one(game: Ruling, name: str) -> None:
    player, rules = game.players.get(name), game.rules
    if player is None:  # a game with no players calls the offence, and nobody pays
        return
    if not player.cards:
        game.change(name, strikes=player.strikes + 1)
        game.call(Strike(name, player.strikes + 1, barred(game.players[name], rules), t=game.t))
    else:
        _pay(game, name)
    if rules.lockout and not barred(game.players[name], rules):
        game.change(name, locked=1 + (0 if isinstance(rules.lockout, str) else rules.lockout))
        game.locked_now.append(name)


def _pay(game: Ruling, name: str) -> None:
    before, seat = game.position, game.seat(name)
    after = before.fined(seat, game.rules)
    game.move(after)
    gains = {game.name(other): after.held[other] - before.held[other] for other in before.clockwise_from(seat)}
    if cards := -gains.pop(name):
        game.call(Penalty(name, cards, {other: gain for other, gain in gains.items() if gain} or None, t=game.t))


def count_lockouts_down(game: Ruling) -> None:
    """Each card that comes to lie on the pile shortens every lockout by one."""
    for name, player in game.players.items() if game.rules.lockout != "slap" else ():
        if player.locked:
            game.change(name, locked=player.locked - 1)


def call_lockouts(game: Ruling, before: State) -> None:
    """Lockouts are called once the whole play is ruled on, so that all the hands of one scramble fare alike."""
    rules = game.rules
    if not rules.lockout or game.winners:
        return
    if all(player.locked for player in game.players.values() if in_the_race(player, rules)):
        game.free_everybody()
    were_locked = [player.name for player in before.players if player.locked]
    for name, player in game.players.items():
        if player.locked and name in game.locked_now:
            game.call(LockedOut(name, None if isinstance(rules.lockout, str) else rules.lockout, t=game.t))
        elif not player.locked and name in were_locked and not barred(player, rules):
            game.call(Freed(name, t=game.t))
