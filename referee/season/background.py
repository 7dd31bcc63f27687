"""Long work runs in a process of low priority. On a thread it would hold the interpreter's lock against the calls."""

import atexit
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import referee

NICENESS = 10  # a tenth of a core that is wanted for something else: it steps back, and still ends on a busy computer


def lines_from(module: str, job: object) -> Iterator[bytes]:
    """Runs one of our modules with the job as JSON on its input, and gives each line that it prints."""
    found_at = os.pathsep.join(filter(None, (str(Path(referee.__file__).parent.parent), os.getenv("PYTHONPATH"))))
    with subprocess.Popen(
        [sys.executable, "-P", "-m", module],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,  # or Ctrl-C would print its traceback
        env=os.environ | {"PYTHONPATH": found_at},
        creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
    ) as process:
        assert process.stdin and process.stdout
        atexit.register(process.kill)
        try:
            if sys.platform != "win32":
                with suppress(OSError):
                    os.setpriority(os.PRIO_PROCESS, process.pid, os.getpriority(os.PRIO_PROCESS, 0) + NICENESS)
            with suppress(OSError), process.stdin:
                process.stdin.write(json.dumps(job).encode())
            yield from process.stdout
        finally:
            process.kill()
            atexit.unregister(process.kill)
