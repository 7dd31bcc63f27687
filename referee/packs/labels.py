"""The three files beside a saved clip, and how they lose every name."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import tomli_w

from referee.files.text import as_jsonl, read_toml
from referee.packs.truth import Line, read_truth, renamed
from referee.rules.house import COMBINATIONS, HouseRules
from referee.rulesfile import load_rules
from referee.table import Table, table_as_keys, table_from_keys

VIDEO, TABLE, RULES, TRUTH = SUFFIXES = ".mp4", ".table.toml", ".rules.toml", ".truth.jsonl"


@dataclass(frozen=True)
class Labels:
    table: Table
    rules: HouseRules
    truth: list[Line]

    @property
    def kind(self) -> str:
        return "drill" if self.truth[0].get("drill") else "mistake"

    def files(self, name: str) -> dict[str, bytes]:
        """What lies beside the video `name`.mp4, by file name."""
        about, *events = self.truth
        texts = {
            TABLE: tomli_w.dumps(table_as_keys(self.table)),
            RULES: tomli_w.dumps(self.rules.as_keys()),
            TRUTH: as_jsonl([{"type": "about", "video": name + VIDEO} | about, *events]),
        }
        return {name + suffix: text.encode() for suffix, text in texts.items()}

    def write_beside(self, video: Path) -> None:
        for name, data in self.files(video.stem).items():
            video.with_name(name).write_bytes(data)


def anonymous_labels(video: Path) -> Labels:
    """Those beside the video, with no camera and no deck, and with numbers for players and own combinations."""
    table, rules = read_toml(video.with_suffix(TABLE), table_from_keys), load_rules(video.with_suffix(RULES))
    player = _numbering("Player", table.names)
    own = _numbering("Combination", (each.name for each in rules.combination))
    built_in = set(COMBINATIONS) - {each.name for each in rules.combination}
    seats = tuple(replace(seat, name=player(seat.name)) for seat in table.seats)
    return Labels(
        Table(table.zone, seats, None, table.card_width, table.mirrored, None, table.slant, table.roll),
        replace(rules, combination=tuple(replace(each, name=own(each.name)) for each in rules.combination)),
        [
            renamed(line, player, lambda name: name if name in built_in else own(name))
            for line in read_truth(video.with_suffix(TRUTH))
        ],
    )


def _numbering(word: str, known: Iterable[str]) -> Callable[[str], str]:
    """A name that is not known, such as that of somebody who joins in the clip, gets the next number."""
    numbers = {name: number for number, name in enumerate(known, 1)}
    return lambda name: f"{word} {numbers.setdefault(name, len(numbers) + 1)}"
