"""Knows a large file by what it holds, wherever it lies."""

import hashlib
import os
from pathlib import Path

SAMPLE_BYTES = 1024 * 1024  # from each end: a video may take gigabytes


def file_fingerprint(path: str) -> str | None:
    """None for anything but a file that can be read."""
    if not os.path.isfile(path):  # noqa: PTH113 (never raises)
        return None
    try:
        with Path(path).open("rb") as file:
            head, size = file.read(SAMPLE_BYTES), file.seek(0, os.SEEK_END)
            file.seek(max(0, size - SAMPLE_BYTES))
            return f"{size}-{hashlib.sha256(head + file.read()).hexdigest()[:16]}"
    except OSError:
        return None
