"""Replaces a file in one step, so that a crash or a full disk leaves the old one whole."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from referee.errors import UnusableInput


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write to, which becomes `path` if the block ends well. Makes the folder, and raises `OSError`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{secrets.token_hex(4)}.part")  # its own, should two write at once
    try:
        yield draft
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def save_bytes(path: Path, data: bytes) -> None:
    """For a file that the user asked for: a failure is `UnusableInput`."""
    try:
        with replacing(path) as draft:
            draft.write_bytes(data)
    except OSError as error:
        raise UnusableInput(f"can't write {path}: {error.strerror}") from error
