"""Sets the table up: the same as `referee calibrate`, with the same flags. It needs only Python."""

import sys
from importlib.util import find_spec

import run

if __name__ == "__main__":
    arguments = ["calibrate", *sys.argv[1:]]
    if all(map(find_spec, ("click", "onnxruntime", "av", "starlette"))):  # this Python has the referee's libraries
        from referee.cli import main

        main(arguments, prog_name="referee")
    sys.exit(run.main(arguments))
