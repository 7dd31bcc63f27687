"""Past games and their figures, as the page shows them."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from referee.app.calls_only import slap_text
from referee.errors import UnusableInput
from referee.files.settings import load_settings
from referee.game.archive import past_games
from referee.game.past import PastGame, past_game
from referee.game.statistics import Statistics
from referee.rules.state import State

GAMES_LISTED = 50  # each is folded again to be listed; `referee replay` lists them all


def games() -> dict[str, Any]:
    listed = []
    for folder in past_games()[:GAMES_LISTED]:
        with suppress(UnusableInput):
            if (past := past_game(folder)).plays:
                listed.append(summary(past))
    return {"games": listed, "keepClips": load_settings().keep_clips_mb}


def summary(past: PastGame) -> dict[str, Any]:
    return {
        "name": past.folder.name,
        "started": past.started.isoformat(),
        "seconds": round(past.seconds),
        "callsOnly": past.state.calls_only,
        "players": () if past.state.calls_only else past.state.names,
        "winners": () if past.state.calls_only else past.state.winners,
        "slaps": len(past.scrambles),
    }


def game(folder: Path) -> dict[str, Any]:
    past = past_game(folder)
    scrambles = [
        {
            "t": scramble.t,
            "text": slap_text(scramble.slaps, past.state),
            "verdict": scramble.slaps[0].verdict,
            "clip": scramble.slaps[0].clip if scramble.clip else None,
        }
        for scramble in past.scrambles
    ]
    return summary(past) | {"scrambles": scrambles, "figures": figures(past.statistics, past.state)}


def figures(statistics: Statistics, state: State) -> dict[str, Any]:
    if state.calls_only:
        return {"players": []}
    estimated = {player.name for player in state.players if not player.counted}
    begun = statistics.counts[0][0]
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
    counts = [[t - begun, dict(counts)] for t, counts in statistics.counts]
    return {"players": players, "counts": counts, "estimated": statistics.estimated}
