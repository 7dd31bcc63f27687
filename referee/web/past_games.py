"""One past game and its figures, as the page shows them."""

from typing import Any

from referee.files.folders import games_folder
from referee.game.corrections import fined
from referee.game.past import PastGame, PastScramble, clip_in
from referee.game.record.entries import Edit
from referee.game.statistics import Statistics
from referee.rules.events import Flipped
from referee.rules.head_starts import foremost, is_uneven
from referee.rules.state import State
from referee.rules.wording import ruling
from referee.season.amending import last_correction, last_taken_back
from referee.season.summary import Summary, summary_of
from referee.web.rulings import summed_up


def listed(game: Summary) -> dict[str, Any]:
    return {
        "name": game.game,
        "started": game.started.isoformat(),
        "seconds": round(game.seconds),
        "callsOnly": game.calls_only,
        "demo": game.demo,
        "players": game.players,
        "winners": game.winners,
        "winnersSet": game.winners_set,
        "winnersEstimated": game.winners_estimated,
        "slaps": game.slaps,
        "copyOf": game.copy_of,
        "damaged": bool(game.damage),
    }


def summary(past: PastGame) -> dict[str, Any]:
    """Quick enough for every snapshot."""
    return {
        "name": past.folder.name,
        "started": past.started.isoformat(),
        "seconds": round(past.seconds),
        "callsOnly": not past.state.players,
        "players": past.state.names,
        "winners": past.state.winners,
        "slaps": len(past.scrambles),
    }


def game(past: PastGame) -> dict[str, Any]:
    entries = past.record.entries
    last = None if (place := last_correction(entries)) is None else entries[place]
    return listed(summary_of(past)) | {
        "scrambles": [_scramble(scramble, past) for scramble in past.scrambles],
        "figures": figures(past.statistics, past.state),
        "disputes": summed_up(past.statistics, lambda clip: {"clip": clip if clip_in(past.folder, clip) else None}),
        "seen": len(entries),
        "damage": str(past.record.damage or ""),
        "lastCorrection": last.what if isinstance(last, Edit) else None,
        "takenBack": again.what if (again := last_taken_back(entries)) else None,
        "inTheList": past.folder.parent.resolve() == games_folder().resolve(),
    }


def _scramble(scramble: PastScramble, past: PastGame) -> dict[str, Any]:
    played, before = past.rulings[scramble.place], past.before(scramble.place)
    earlier = (past.rulings[place] for place in reversed(range(scramble.place)))
    flip = next((each for each in earlier if any(isinstance(event, Flipped) for event in each.events)), None)
    return {
        "t": past.statistics.into_play(scramble.t),
        "text": ruling(scramble.slaps),
        "note": scramble.note,
        "verdict": foremost(scramble.slaps).verdict,
        "uneven": is_uneven(scramble.slaps),
        "clip": scramble.slaps[0].clip if scramble.clip else None,
        "play": played.number,
        "players": before.names,
        "fined": fined(played.events),
        "top": {"play": flip.number, "card": str(before.pile.cards[-1])} if flip and before.pile.cards else None,
    }


def figures(statistics: Statistics, state: State) -> dict[str, Any]:
    if not state.players:
        return {"players": []}
    estimated = {player.name for player in state.players if not player.counted}
    players = [
        {
            "name": name,
            "cards": statistics.counts[-1][1].get(name),
            "counted": name not in estimated,
            "piles": tally.piles,
            "good": tally.good_slaps,
            "late": tally.late_slaps,
            "bad": tally.bad_slaps,
            "best": tally.best_reaction,
            "usual": tally.usual_reaction,
        }
        for name, tally in statistics.players.items()
    ]
    counts = [[statistics.into_play(t), dict(counts)] for t, counts in statistics.counts]
    return {"players": players, "counts": counts, "estimated": statistics.estimated}
