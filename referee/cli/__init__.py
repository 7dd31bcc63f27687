"""The command line. It only parses, and calls the other parts.

The command NAME is the click command of that name in this package's module NAME. It is imported when it is asked
for, so that no command waits for another's libraries.
"""

import importlib
import os
import pkgutil
import sys
from typing import Any, NoReturn

import click

from referee.cli import _flags
from referee.cli._streams import give_up_on, spell_out_missing_letters
from referee.errors import UnusableInput
from referee.rules.spelling import one_line, unknown

UNUSABLE_INPUT = 2
INTERRUPTED = 130  # what shells give for Ctrl-C
# Read as NumPy and OpenCV load. On work this small, their pools of threads only take CPU from capture and sound.
THREAD_POOLS = ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS", "OPENCV_FOR_THREADS_NUM")
NO_LIBGL = (
    "OpenCV needs libGL and GLib: run `sudo apt install libgl1 libglib2.0-0` "
    "(Fedora: `sudo dnf install mesa-libGL glib2`)"
)


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            raise UnusableInput(unknown("command", cmd_name, self.list_commands(ctx)))
        command = getattr(importlib.import_module(f"{__name__}.{cmd_name}"), cmd_name, None)
        return command if isinstance(command, click.Command) else None

    def main(self, *args: Any, **settings: Any) -> NoReturn:
        spell_out_missing_letters()
        for pool in THREAD_POOLS:
            os.environ.setdefault(pool, "1")
        settings["standalone_mode"] = False
        try:
            sys.exit(super().main(*args, **settings) or 0)
        except click.ClickException as error:
            _refuse(error.format_message())
        except UnusableInput as error:
            _refuse(str(error))
        except ImportError as error:
            if not any(library in str(error) for library in ("libGL", "libglib", "libgthread")):
                raise
            _refuse(NO_LIBGL)
        except OSError as error:  # such as a full disk under standard output
            give_up_on(sys.stdout)
            _refuse(": ".join(str(part) for part in (error.filename, error.strerror or error) if part))
        except (click.Abort, KeyboardInterrupt):
            sys.exit(INTERRUPTED)


def _refuse(message: str) -> NoReturn:
    click.echo(f"referee: {one_line(message)}", err=True)
    sys.exit(UNUSABLE_INPUT)


@click.group(cls=Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--version", is_flag=True, help="Show the version.")
@_flags.source
@_flags.calls_only
@_flags.model
@_flags.deck
@click.option("--mute", is_flag=True, help="No sound.")
@_flags.page
@click.pass_context
def main(context: click.Context, /, version: bool, **flags: Any) -> None:
    """A webcam over a real table that referees Egyptian Ratscrew.

    With no command, it opens a page that takes you from setting up the camera to the end of the game.
    With no camera at hand, try `referee demo`.
    """
    if version:
        click.echo(f"referee {_version()}")
        context.exit()
    if context.invoked_subcommand is None:
        from referee.cli._running import run_from_the_start

        run_from_the_start(**flags)
    elif any(flags.values()):
        raise UnusableInput(f"put the flags after `{context.invoked_subcommand}`")


def _version() -> str:
    from importlib import metadata

    try:
        return metadata.version("referee")
    except metadata.PackageNotFoundError:
        return "(not installed)"
