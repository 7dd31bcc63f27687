"""Past games for the tests to find."""

from datetime import UTC, datetime, timedelta
from itertools import count

from benchmarks.season import write_game
from referee.files.folders import games_folder
from referee.game.past import past_game
from referee.replay.replays import Replays
from referee.replay.slap_clips import stories_of
from referee.rules.cards import parse_card
from referee.rules.plays import End, Flip, Landing, Pickup, Scramble
from referee.season.index import Index
from referee.season.spellings import Spellings
from referee.season.standings import standings
from referee.video.frame import Frame
from referee.video.ring import Ring
from tests.video.footage import picture

NEW_YEAR = datetime(2026, 1, 1, 19, 30, tzinfo=UTC)


def plays_of(script):
    """Steps parted by commas, two seconds a play: `7H 7S`, `slap Ann 0.3 Bob 0.35`, `pickup` and `end`."""
    t, clips = 0.0, count(1)
    for step in script.split(","):
        word, *rest = step.split()
        if word == "slap":
            names = (name.replace("_", " ") for name in rest[::2])
            hands = tuple(Landing(name, t + float(after)) for name, after in zip(names, rest[1::2], strict=True))
            margin = round(hands[1].t - hands[0].t, 4) if hands[1:] else None
            yield Scramble(hands, margin=margin, uncertainty=0.01, clip=f"clips/slap-{next(clips):04d}.mp4", sure=0.9)
        elif word in ("pickup", "end"):
            yield (Pickup if word == "pickup" else End)(t=(t := t + 2))
        else:
            for card in step.split():
                yield Flip(parse_card(card), t=(t := t + 2))


def store(name, script="7H 7S, slap Ann 0.3 Bob 0.35, end", players=("Ann", "Bob"), day=0, first=()):
    plays = [*first, *plays_of(script)] if isinstance(script, str) else script
    return write_game(games_folder() / name, NEW_YEAR + timedelta(days=day), players, plays)


def film(folder):
    """Gives each slap its replay."""
    game = past_game(folder)
    for clip, story in stories_of(game.rulings, game.dealt, range(game.plays)).items():
        with Replays(folder, Ring(), game.dealt.names, blocking=True) as replays:
            for n in range(round(story.first * 10) - 10, round(story.last * 10) + 10):
                replays.add(Frame(picture(n, (320, 180)), n / 10))
            assert replays.scramble(story) == clip
    return folder


def games():
    """As a referee that has just started finds them."""
    return Spellings.load().applied(Index(games_folder()).games(wait=True).read)


def table(since=None, until=None):
    return standings(games(), since, until)


def wins():
    return {each.player: each.wins for each in table().players}
