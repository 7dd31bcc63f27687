import pytest

from referee.app import Commands
from referee.errors import UnusableInput


def test_commands_run_in_order_and_are_answered_only_after_the_snapshot():
    commands, done = Commands(), []
    answers = [
        commands.submit(lambda: done.append("first")),
        commands.submit(lambda: 1 / 0),
        commands.submit(done.copy),
    ]
    commands.serve(lambda: done.append([answer.done() for answer in answers]))
    assert done == ["first", [False, False, False]]
    assert (type(answers[1].exception()), answers[2].result()) == (ZeroDivisionError, ["first"])


def test_nobody_waits_for_a_referee_that_has_stopped():
    commands = Commands()
    waiting = commands.submit(print)
    commands.close()
    for ask in (waiting.result, lambda: commands.call(print)):
        with pytest.raises(UnusableInput, match="has stopped"):
            ask()
