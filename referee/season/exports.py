"""A game, the season and the standings as JSON, and as CSV that a spreadsheet opens rightly."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Any

from referee.game.past import PastGame
from referee.season.moments import Moment, moments_of, worth_telling
from referee.season.standings import DISPUTES, Standings, median_reaction
from referee.season.summary import Score, Summary, summary_of

Keys = dict[str, Any]

ABOUT_COLUMNS = ("game", "started", "seconds", "finished", "calls_only", "demo")
TALLY_COLUMNS = ("cards", "cards_estimated", "piles", "slaps_won", "late_slaps", "bad_slaps")
TIME_COLUMNS = ("best_reaction", "median_reaction")
SEASON_COLUMNS = (*ABOUT_COLUMNS, "player", "won", "win_estimated", *TALLY_COLUMNS, *TIME_COLUMNS, *DISPUTES)
GAME_COLUMNS = (
    *("game", "slap", "seconds", "player", "verdict", "combos"),
    *("reaction", "margin", "times_estimated", "cards_won", "cards_estimated", "fine", "taken_by"),
)
STANDINGS_COLUMNS = (
    *("player", "games", "wins", "shared_wins", "estimated_wins", "unfinished"),
    *("slaps_won", "late_slaps", "bad_slaps", "piles", "median_reaction", *DISPUTES),
)
# Where a cell begins, also for an Excel that parts cells at semicolons.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")


@dataclass(frozen=True)
class Export:
    keys: Keys
    columns: Sequence[str]
    rows: Iterable[Mapping[str, object]]

    def as_json(self) -> bytes:
        """A folder's name may hold bytes that are no text, which come out as JSON's own escapes."""
        return json.dumps(self.keys, default=datetime.isoformat, ensure_ascii=False).encode(errors="backslashreplace")

    def as_csv(self) -> bytes:
        """Excel takes a file for UTF-8 only if it has a byte order mark."""
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(self.columns)
        writer.writerows([_cell(row.get(column)) for column in self.columns] for row in self.rows)
        return text.getvalue().encode("utf-8-sig", errors="replace")


def _cell(value: object) -> object:
    match value:
        case bool():
            return str(value).lower()
        case str():
            return _FORMULA.sub(r"\1'", value)
        case datetime():
            return f"{value:%Y-%m-%d %H:%M:%S}"  # which a spreadsheet takes for a date
    return value


def game_keys(game: Summary) -> Keys:
    """A line of `referee replay --json`. A mark is there only when it holds."""
    marks = {
        "calls_only": game.calls_only,
        "demo": game.demo,
        "estimates": game.estimates,
        "winners_estimated": game.winners_estimated,
        "winners_set": game.winners_set,
        "damaged": bool(game.damage),
        "copy_of": game.copy_of,
        "named": {seat: name for seat, name in game.named if name != seat},
    }
    return {
        "game": game.game,
        "started": game.started.isoformat(),
        "seconds": game.seconds,
        "slaps": game.slaps,
        "counts": {score.player: score.cards for score in game.scores if score.cards is not None},
        "winners": game.winners,
        "tallies": {score.player: _tally(score) for score in game.scores},
    } | _those_that_hold(marks)


def _those_that_hold(marks: Keys) -> Keys:
    return {mark: value for mark, value in marks.items() if value}


def _tally(score: Score) -> Keys:
    times = {"best_reaction": min(score.reactions, default=None), "median_reaction": median_reaction([score])}
    return {column: getattr(score, column) for column in (*TALLY_COLUMNS, *DISPUTES)} | times


def slap_keys(game: PastGame) -> Iterator[Keys]:
    """The lines of `referee replay GAME --json`."""
    for number, scramble in enumerate(game.scrambles, 1):
        disowned = scramble.pile and scramble.pile.disowned
        hands = [(replace(slap, reaction=None) if disowned else slap).as_json() for slap in scramble.slaps]
        keys = {"slap": number, "t": scramble.t, "hands": hands, "clip": scramble.clip and str(scramble.clip)}
        keys["seconds"] = round(game.statistics.into_play(scramble.t), 2)
        if pile := scramble.pile:
            marks = {"estimates": pile.kept.estimates, "taken_by": pile.grabbed and pile.taken_by}
            keys["pile"] = {"player": pile.kept.player, "cards": pile.kept.cards} | _those_that_hold(marks)
        yield keys | ({"times_estimated": True} if scramble.by_the_table else {})


def _moment_keys(moment: Moment) -> Keys:
    return {key: value for key, value in moment._asdict().items() if key != "clip"}


def game_export(game: PastGame) -> Export:
    """It is sent to others, so it names no path of this computer."""
    slaps = [{key: value for key, value in slap.items() if key != "clip"} for slap in slap_keys(game)]
    rows = []
    for slap in slaps:
        pile = slap.get("pile", {})
        for hand in slap["hands"]:
            kept = pile.get("player") == hand["player"]
            won = {"cards_won": pile["cards"], "cards_estimated": "estimates" in pile} if kept else {}
            about = {"game": game.folder.name, "combos": ", ".join(hand["combos"]), "taken_by": pile.get("taken_by")}
            rows.append({"times_estimated": False} | slap | hand | about | won)
    highlights = [_moment_keys(moment) for moment in worth_telling(moments_of(game)) if moment.kind != "last_slap"]
    return Export(game_keys(summary_of(game)) | {"scrambles": slaps, "records": highlights}, GAME_COLUMNS, rows)


def standings_export(standings: Standings) -> Export:
    players = [asdict(each) for each in standings.players]
    records = [_moment_keys(moment) | {"game": game.game} for moment, game in standings.records]
    parts = {"players": players, "head_to_head": list(map(asdict, standings.head_to_head)), "records": records}
    return Export(vars(standings) | parts, STANDINGS_COLUMNS, players)


def season_export(games: Sequence[Summary], standings: Standings) -> Export:
    begun = [game for game in games if game.plays and not game.copy_of]
    keys = {"games": list(map(game_keys, begun)), "standings": standings_export(standings).keys}
    return Export(keys, SEASON_COLUMNS, (row for game in begun for row in _rows_of(game)))


def _rows_of(game: Summary) -> Iterator[Keys]:
    about = game._asdict() | {"finished": None if game.calls_only else bool(game.winners)}
    if not game.scores:
        yield about
    for score in game.scores:
        won = score.player in game.winners
        yield (
            about
            | {"player": score.player, "won": won, "win_estimated": won and game.winners_estimated}
            | _tally(score)
        )
