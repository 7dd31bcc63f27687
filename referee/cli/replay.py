"""`referee replay`."""

import json
import sys
import time
from dataclasses import replace

import click

from referee.app.calls_only import nameless, slap_text
from referee.cli._browser import has_desktop, open_browser
from referee.errors import UnusableInput
from referee.files.folders import games_folder
from referee.files.settings import load_settings, save_settings
from referee.game.archive import clear_old_clips, find_game, past_games
from referee.game.past import PastGame, past_game
from referee.rules.spelling import one_line
from referee.rules.state import State
from referee.rules.wording import minutes


@click.command()
@click.argument("game", required=False)
@click.argument("slap", type=click.IntRange(min=1), required=False)
@click.option("--json", "as_json", is_flag=True, help="One JSON object for each game or slap.")
@click.option("--keep-clips", type=click.IntRange(min=0), metavar="MB", help="Keep this much of the newest replays.")
@click.option("--page/--no-page", default=None, help="Open GAME in the browser.  [default: at a desktop's terminal]")
def replay(game: str | None, slap: int | None, as_json: bool, page: bool | None, keep_clips: int | None) -> None:
    """List past games, or open the slaps of GAME in the browser, at replay number SLAP.

    GAME is a name from the list, a game's folder, or `latest`.
    """
    if keep_clips is not None:
        save_settings(replace(load_settings(), keep_clips_mb=keep_clips))
        click.echo(f"Replays are kept up to {keep_clips:,} MB. Files cleared now: {clear_old_clips(keep_clips)}.")
    elif game is None:
        _list_games(as_json)
    else:
        past = past_game(find_game(game))
        if slap is None:
            _list_slaps(past, as_json)
        else:
            _name_clip(past, slap)
        if page or (page is None and not as_json and sys.stdout.isatty() and has_desktop()):
            _show(past, slap)


def _list_games(as_json: bool) -> None:
    folders = past_games()
    for folder in folders:
        try:
            game = past_game(folder)
        except UnusableInput as error:
            click.echo(one_line(str(error)), err=True)
            continue
        state, slaps = game.state, len(game.scrambles)
        if as_json:
            about = {"game": folder.name, "folder": str(folder), "started": game.started.isoformat(), "slaps": slaps}
            click.echo(json.dumps(about | _result(state)))
        else:
            result = f"won by {' and '.join(state.winners)}" if state.over else "unfinished"
            who = "calls only" if state.calls_only else f"{', '.join(state.names)}: {result}"
            line = f"{folder.name}  {minutes(game.seconds):>6}  {slaps:3} slaps  {who}"
            click.echo(one_line(line))
    if not as_json:
        kept = f"Replays are kept up to {load_settings().keep_clips_mb:,} MB (--keep-clips), and records for ever."
        click.echo(one_line(f"{'Games are' if folders else 'No games yet'} in {games_folder()}. {kept}"))


def _result(state: State) -> dict[str, object]:
    if state.calls_only:
        return {"counts": {}, "winners": [], "calls_only": True}
    return {"counts": state.counts, "winners": state.winners} | ({"estimates": True} if state.estimates else {})


def _list_slaps(game: PastGame, as_json: bool) -> None:
    for number, scramble in enumerate(game.scrambles, 1):
        if as_json:
            slaps, clip = [slap.as_json() for slap in scramble.slaps], scramble.clip and str(scramble.clip)
            hands = list(map(nameless, slaps)) if game.state.calls_only else slaps
            click.echo(json.dumps({"slap": number, "t": scramble.t, "hands": hands, "clip": clip}))
        else:
            text, clip_text = slap_text(scramble.slaps, game.state), scramble.clip or "no replay"
            click.echo(one_line(f"{number:3}  {minutes(scramble.t):>6}  {text}  {clip_text}"))
    if not game.scrambles and not as_json:
        click.echo("Nobody slapped in this game.")


def _name_clip(game: PastGame, number: int) -> None:
    if number > len(game.scrambles):
        raise UnusableInput(f"there is no slap {number}: the game has {len(game.scrambles)}")
    clip = game.scrambles[number - 1].clip
    if clip is None:
        raise UnusableInput(f"slap {number} has no replay; old ones are cleared by the limit of --keep-clips")
    click.echo(one_line(str(clip)))


def _show(game: PastGame, slap: int | None) -> None:
    """Serves the game for as long as its page is open."""
    from referee.web.server import open_page
    from referee.web.site import THIS_GAME

    with open_page(None, port=0, game=game.folder) as site:
        address = f"{site.access.address}#games/{THIS_GAME}/{slap or ''}"
        click.echo(f"The replays are at {address} until you close that page or press Ctrl-C.")
        open_browser(address)
        while site.viewers.present or not site.viewers.came.is_set():
            time.sleep(0.2)
