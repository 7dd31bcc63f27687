"""Sets the table up: the same as `referee calibrate`, with the same flags. It needs only Python."""

import sys
from importlib.util import find_spec

import run

if __name__ == "__main__":
    arguments = ["calibrate", *sys.argv[1:]]
    if all(map(find_spec, ("click", "onnxruntime", "av", "starlette"))):  # this Python has the referee's libraries
        from referee.__main__ import start

        start(arguments)
    sys.exit(run.start(arguments))
