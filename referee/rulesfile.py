"""House rules by a preset's name or from a file."""

import os
from pathlib import Path
from typing import Annotated, Any

from pydantic import ValidateAs

from referee.errors import UnusableInput
from referee.files.schema import must_be
from referee.files.text import read_toml, write_toml
from referee.rules.house import PRESETS, HouseRules, house_rules
from referee.rules.spelling import plain, unknown

StoredRules = Annotated[HouseRules, ValidateAs(Annotated[dict[str, Any], must_be("a heading with rules")], house_rules)]
"""The keys of a rules file, as one value of another file."""


def load_rules(preset_or_file: str | Path | None = None) -> HouseRules:
    """A preset's name wins over a file of that name, which `./NAME` reaches. None is the standard rules."""
    name = "standard" if preset_or_file is None else str(preset_or_file)
    if not isinstance(preset_or_file, Path):
        if plain(name) in PRESETS:
            return PRESETS[plain(name)]
        if not any(mark in name for mark in "./\\") and not os.path.exists(name):  # noqa: PTH110 (never raises)
            raise UnusableInput(unknown("preset", name, PRESETS))
    return read_toml(Path(name), house_rules)


def save_rules(rules: HouseRules, path: Path) -> None:
    write_toml(path, rules.as_keys())
