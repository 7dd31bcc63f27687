"""Sets the referee up in `.venv`, the first time, and runs it. It needs only Python.

python run.py demo          any arguments of `referee`
python run.py test          the tests; further arguments go to pytest
python run.py install train lint      only install, with these extras
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED = VENV / "installed.txt"
OLDEST_PYTHON = (3, 11)


def install(extras):
    """Does nothing, and needs no network, while what is installed still fits pyproject.toml."""
    project = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    installed = set(INSTALLED.read_text().split()) if INSTALLED.exists() and PYTHON.exists() else set()
    if project in installed and installed.issuperset(extras):
        return
    if not installed and subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
        sys.exit("Could not make .venv. On Debian or Ubuntu, run: sudo apt install python3-venv")
    print("Installing into .venv, which takes a minute or two the first time.", file=sys.stderr)
    package = ".[{}]".format(",".join(extras)) if extras else "."
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", package]
    if subprocess.call(pip, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit("The install failed; pip says why above. Check the network, and run this again.")
    INSTALLED.write_text("\n".join({project, *extras} | (installed if project in installed else set())))


def run(arguments, cwd=None):
    child = subprocess.Popen([str(PYTHON), "-m", *arguments], cwd=cwd)
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:  # the child got Ctrl-C too, and is saving the game
            continue


def main(arguments):
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("referee needs Python {}.{} or later: https://www.python.org/downloads/".format(*OLDEST_PYTHON))
    if arguments[:1] == ["install"]:
        return install(arguments[1:])
    if arguments[:1] == ["test"]:
        install(["test"])
        return run(["pytest", *arguments[1:]], cwd=ROOT)
    install([])
    return run(["referee", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
