"""What a user has chosen for every game."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass

from referee.files.folders import settings_file
from referee.files.text import read_toml, write_toml
from referee.rules.spelling import Misspelt, choose, given


@dataclass(frozen=True)
class Settings:
    keep_clips_mb: int = 2000  # of replays over all games: a dozen long evenings


def load_settings() -> Settings:
    return read_toml(settings_file(), _settings) if settings_file().exists() else Settings()


def save_settings(settings: Settings) -> None:
    write_toml(settings_file(), asdict(settings))


def _settings(keys: Mapping[str, object]) -> Settings:
    chosen = {}
    for written, value in keys.items():
        key = choose("setting", written, asdict(Settings()))
        if isinstance(value, bool) or not isinstance(value, int) or value < 0:
            raise Misspelt(f"{key} must be a whole number from 0 up, not {given(value)}", written)
        chosen[key] = value
    return Settings(**chosen)
