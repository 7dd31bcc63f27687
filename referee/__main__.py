"""The `referee` command. It loads nothing before it can answer a signal."""

from referee.signals import end_on_signals


def start(arguments: list[str] | None = None) -> None:
    end_on_signals()
    from referee.cli import main

    main(arguments, prog_name="referee")


if __name__ == "__main__":
    start()
