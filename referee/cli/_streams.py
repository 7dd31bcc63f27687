"""Standard output and standard error, when they can't take what is printed."""

import io
import os
import sys
from contextlib import suppress
from typing import IO


def spell_out_missing_letters() -> None:
    """A name must not crash a console that lacks its letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def give_up_on(stream: IO[str]) -> None:
    """What is printed from now on goes nowhere, and so does what Python would flush and complain of at exit."""
    with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123 (a device, not a path)
        os.dup2(nowhere.fileno(), stream.fileno())
