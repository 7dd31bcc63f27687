"""The certificates that the user has trusted, each for one host and port. Each has a file of its own."""

from pathlib import Path
from urllib.parse import quote

from referee.files.atomic import save_bytes
from referee.files.folders import config_folder

LARGEST_FILE = 1024


def pinned(host: str, port: int) -> str | None:
    """The certificate's fingerprint. A file that is damaged gives one that no certificate has. Raises `OSError`."""
    try:
        with _file(host, port).open("rb") as file:
            return file.read(LARGEST_FILE).decode(errors="replace").strip()
    except FileNotFoundError:
        return None


def pin(host: str, port: int, fingerprint: str) -> None:
    save_bytes(_file(host, port), f"{fingerprint}\n".encode(), private=True)


def _file(host: str, port: int) -> Path:
    return config_folder() / "trusted" / f"_{quote(host.lower(), safe='')}_{port}.sha256"
