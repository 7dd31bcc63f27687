"""Which names are one player. Letter case never matters, and the table may merge other spellings, or part them again.

No record changes: the merges are a file of their own.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Self

from filelock import FileLock
from pydantic import StrictStr

from referee.errors import UnusableInput
from referee.files.folders import data_folder
from referee.files.schema import checked_keys, must_be
from referee.files.text import EmptyFile, read_own_toml, write_toml
from referee.rules.names import alike
from referee.rules.spelling import choose, quoted
from referee.season.summary import Summary

MOST_MERGES = 150  # of the longest names, which fill the largest file that is read
WAIT_S = 5


def names_file() -> Path:
    return data_folder() / "names.toml"


@dataclass(frozen=True)
class Merge:
    name: Annotated[StrictStr, must_be("text")]
    into: Annotated[StrictStr, must_be("text")]


@dataclass(frozen=True)
class Spellings:
    merge: tuple[Merge, ...] = ()

    @classmethod
    def load(cls) -> Self:
        try:
            return read_own_toml(names_file(), lambda keys: checked_keys(cls, keys, "heading")) or cls()
        except EmptyFile as error:
            raise EmptyFile(f"{error}; put a copy back, merge the names again on the page, or delete it") from None

    def applied(self, games: Sequence[Summary]) -> list[Summary]:
        """Takes the latest game first, whose letter case a name keeps. Two players of one game never become one."""
        merged = {alike(each.name): each.into for each in self.merge}
        spelt: dict[str, str] = {}

        def as_last_spelt(name: str) -> str:
            return spelt.setdefault(alike(name), name)

        @cache
        def changes(players: tuple[str, ...]) -> Mapping[str, str] | None:
            meant = [as_last_spelt(_followed(name, merged)) for name in players]
            names = {
                name: new if meant.count(new) == 1 else as_last_spelt(name)
                for name, new in zip(players, meant, strict=True)
            }
            if len(set(names.values())) < len(players):  # their names only look alike
                return None
            return names if any(name != new for name, new in names.items()) else None

        return [game.renamed(names) if (names := changes(tuple(game.players))) else game for game in games]


def _followed(name: str, merged: Mapping[str, str]) -> str:
    for _ in merged:  # and no further, since a file that somebody edited may go round in a circle
        if alike(name) not in merged:
            break
        name = merged[alike(name)]
    return name


def merge_names(name: str, into: str, games: Sequence[Summary]) -> None:
    """From now on `name` counts as `into`, in past games and in those to come."""
    with _changing() as spellings:
        if any((alike(each.name), alike(each.into)) == (alike(name), alike(into)) for each in spellings.merge):
            return
        games = spellings.applied(games)
        players = {player for game in games for player in game.players}
        if not players:
            raise UnusableInput("nobody has played yet")
        name, into = choose("player", name, players), choose("player", into, players)
        if name == into:
            raise UnusableInput("choose two different names")
        if together := next((game for game in games if {name, into} <= set(game.players)), None):
            when = together.started.date()
            raise UnusableInput(
                f"{quoted(name)} and {quoted(into)} played each other on {when}, so they are two players"
            )
        if len(spellings.merge) >= MOST_MERGES:
            raise UnusableInput(f"at most {MOST_MERGES} spellings can be merged")
        _save([*_without(name, spellings), Merge(name, into)])


def part_name(name: str) -> None:
    """Takes back the merge of this spelling."""
    with _changing() as spellings:
        _save(_without(name, spellings))


def _without(name: str, spellings: Spellings) -> list[Merge]:
    return [each for each in spellings.merge if alike(each.name) != alike(name)]


def _save(merges: Iterable[Merge]) -> None:
    write_toml(names_file(), {"merge": list(map(vars, merges))})


@contextmanager
def _changing() -> Iterator[Spellings]:
    try:
        with FileLock(names_file().with_name(".names.lock"), timeout=WAIT_S):
            try:
                spellings = Spellings.load()
            except EmptyFile:  # Nothing is left in it to lose.
                spellings = Spellings()
            yield spellings
    except OSError as error:
        raise UnusableInput(f"can't write {names_file()}: {error.strerror or 'another referee has it'}") from error
