"""The networks that look at a table. They remember no frame, so one set serves any zone and any game."""

from collections.abc import Sequence
from pathlib import Path

from referee.sight.classifier import Classifier
from referee.sight.finder import Finder
from referee.sight.outliner import Outliner
from referee.sight.reader import Reader
from referee.sight.surveyor import Surveyor
from referee.sight.taught import Lesson


class Networks:
    def __init__(self, models: Path | None = None, lessons: Sequence[Lesson] = ()) -> None:
        self.surveyor, self.outliner, self.classifier = Surveyor(models), Outliner(models), Classifier(models)
        self.finder, self.reader, self.taught = Finder(models), Reader(models, lessons), bool(lessons)
