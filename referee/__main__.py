"""The `referee` command. It loads nothing before it can answer a signal."""

from referee.signals import INTERRUPTED, end_on_signals, end_soon


def start(arguments: list[str] | None = None) -> None:
    end_on_signals()
    from referee import background
    from referee.cli import main

    try:
        main(arguments, prog_name="referee")
    except SystemExit as ending:
        if ending.code == INTERRUPTED:
            end_soon()
        raise
    finally:
        background.abandon()


if __name__ == "__main__":
    start()
