"""`python -m tests.app.seven_flips FD ends|stays ARGUMENTS` is `referee ARGUMENTS` at a table with seven flips.

After the last it writes a line to FD. Then its camera ends, or stays until the referee is stopped.
"""

import os
import sys
from threading import Event

from referee.app import Resources
from referee.cli import main
from referee.files import eventlog
from referee.files.spool import Spool
from tests.app.stand_ins import SEVEN_FLIPS, ScriptedCamera, ScriptedPipeline, scripted_survey


class EndlessCamera(ScriptedCamera):
    ended = False

    def read(self, timeout=0):
        return super().read() if self.items else Event().wait(timeout) or None


if __name__ == "__main__":
    fd, ending, *arguments = sys.argv[1:]
    camera = (ScriptedCamera if ending == "ends" else EndlessCamera)(*range(8), lambda: os.write(int(fd), b"played\n"))
    camera.recorded = True  # so that no page has to start the game
    Resources.open_source = lambda *_: camera
    Resources.survey_camera = staticmethod(scripted_survey)
    Resources.pipeline = lambda *_: ScriptedPipeline(SEVEN_FLIPS)
    eventlog.Spool = lambda folder, _: Spool(folder, 2)  # so that most events of a stalled reader wait on the disk
    main(arguments)
