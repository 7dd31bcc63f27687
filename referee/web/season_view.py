"""The list of games and the standings, as the page shows them."""

from dataclasses import asdict
from datetime import date
from typing import Any

from referee.errors import UnusableInput
from referee.files.folders import games_folder
from referee.game.archive import deleted_folder
from referee.game.past import clip_in
from referee.rules.names import MOST_PLAYERS, seat_names
from referee.season.index import index_of
from referee.season.moments import TITLES, Moment
from referee.season.spellings import Spellings
from referee.season.standings import standings, within
from referee.season.summary import Summary
from referee.web.past_games import listed

PAGE = 50  # games
MOST_PLOTTED = MOST_PLAYERS  # as many as there are colours


def _season() -> tuple[list[Summary], dict[str, Any]]:
    """The games that have been read so far, and what the page must say about the others."""
    games = index_of(games_folder()).games(wait=False)
    about = {"waiting": games.waiting, "unreadable": [each._asdict() for each in games.unreadable]}
    try:
        spellings = Spellings.load()
    except UnusableInput as error:
        spellings, about["notice"] = Spellings(), f"No names are merged: {error}"
    return spellings.applied(games.read), about | {"merges": list(map(asdict, spellings.merge))}


def games(since: date | None, until: date | None, page: int) -> dict[str, Any]:
    read, about = _season()
    chosen = [game for game in within(read, since, until) if game.plays or game.damage]
    pages = max(1, -(-len(chosen) // PAGE))
    page = min(page, pages)
    shown = list(map(listed, chosen[(page - 1) * PAGE : page * PAGE]))
    return about | {"games": shown, "total": len(chosen), "page": page, "pages": pages}


def deleted() -> dict[str, Any]:
    games = index_of(deleted_folder()).games(wait=False)
    unreadable = [each._asdict() for each in games.unreadable]
    return {"games": list(map(listed, games.read)), "unreadable": unreadable, "waiting": games.waiting}


def table(since: date | None, until: date | None) -> dict[str, Any]:
    read, about = _season()
    found = standings(read, since, until)
    regulars = sorted(found.players, key=lambda each: each.games + each.unfinished, reverse=True)[:MOST_PLOTTED]
    plotted = {each.player for each in regulars}
    players = [
        vars(each)
        | {"form": [vars(f) | {"started": f.started.isoformat()} for f in each.form if each.player in plotted]}
        for each in found.players
    ]
    return (
        about
        | vars(found)
        | {
            "players": players,
            "head_to_head": list(map(vars, found.head_to_head)),
            "records": [_record(moment, game) for moment, game in found.records],
            "names": sorted({name for game in read for name in game.players}, key=str.casefold),
            "unnamed": any(each.player in seat_names(MOST_PLAYERS) for each in found.players),
        }
    )


def _record(moment: Moment, game: Summary) -> dict[str, Any]:
    return {
        "title": TITLES[moment.kind],
        "figure": moment.figure,
        "players": moment.players,
        "game": game.game,
        "started": game.started.isoformat(),
        "slapped": moment.slap is not None,
        "clip": moment.clip if clip_in(games_folder() / game.game, moment.clip) else None,
    }
