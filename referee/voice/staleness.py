"""When a call is no longer true."""

from referee.rules import events as ev
from referee.rules.state import State
from referee.voice.call import About, Call

OF_THE_PILE = frozenset({About.TOP_CARD, About.COMBO, About.CHALLENGE, About.OWNER})


def made_untrue(call: Call, event: ev.Event) -> bool:
    """Whether this later event ends the call."""
    match event:
        case ev.GameOver() | ev.Corrected(quiet=None | False):
            return call.about not in (About.CAMERA, About.PROMPT)
        case ev.Flipped() | ev.PileWon() | ev.Out() | ev.BackIn() | ev.Left() if call.about is About.HOLDING:
            return event.player in call.players
        case ev.TookOver():
            return event.replaces in call.players
        case ev.LockedOut() if call.about is About.LOCKOUT:
            return event.player in call.players or not call.players
        case ev.PileWon() if call.about is About.OWNER:
            return any(player != event.player for player in call.players)
        case ev.PileTaken():
            return call.about in OF_THE_PILE - {About.OWNER}
        case ev.Flipped() | ev.PileWon() | ev.Slap(verdict=ev.Verdict.GOOD | ev.Verdict.TOO_CLOSE):
            return call.about in OF_THE_PILE
    return False


def contradicted(call: Call, state: State) -> bool:
    """Whether the call is untrue of a game that was put right without a word."""
    match call.about:
        case About.COMBO:
            return not state.pile.combos
        case About.CHALLENGE:
            return not (state.challenge or state.owed)
        case About.OWNER:
            owner = state.turn if state.owed or not state.pile.cards else None
            return owner is None or any(player != owner for player in call.players)
        case About.HOLDING:
            return any(state.counts.get(player) for player in call.players)
    return False
