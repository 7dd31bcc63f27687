"""The `referee` command. It loads nothing before it can answer a signal."""

import os

from referee.signals import INTERRUPTED, end_on_signals


def start(arguments: list[str] | None = None) -> None:
    end_on_signals()
    from referee import background
    from referee.cli import main

    status = None
    try:
        main(arguments, prog_name="referee")
    except SystemExit as ending:
        status = ending.code
        raise
    finally:
        background.abandon()
        if status == INTERRUPTED:
            # The game is saved, but a replay may still be encoding. Python would wait for that thread, or abort in it.
            os._exit(INTERRUPTED)


if __name__ == "__main__":
    start()
