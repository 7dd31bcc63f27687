"""The standard streams, when they are closed or can't take what is printed."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO


def stand_in_for_closed_streams() -> None:
    """Before any file is opened, which would get a closed stream's number, and with it what libraries print."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115


@contextmanager
def ending_with_the_reader() -> Iterator[None]:
    """A command whose output is no longer wanted has not failed, whatever click thinks."""
    try:
        yield
    except OSError as error:
        if not reader_has_gone(error):
            raise
        give_up_on(sys.stdout)
        sys.exit(0)


def reader_has_gone(error: OSError) -> bool:
    """As after `| head`. Windows calls that an invalid argument."""
    gone = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
    return error.errno in gone and error.filename is None


def spell_out_missing_letters() -> None:
    """A name must not crash a console that lacks its letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def can_print(text: str, encoding: str) -> bool:
    """For a drawing, which is no use when it is spelled out."""
    return text.encode(encoding, "replace").decode(encoding) == text


def give_up_on(stream: IO[str]) -> None:
    """What is printed from now on goes nowhere, and so does what Python would flush and complain of at exit."""
    with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123 (a device, not a path)
        os.dup2(nowhere.fileno(), stream.fileno())


def at_a_terminal() -> bool:
    """Whether somebody can answer a question."""
    return sys.stdin.isatty()
