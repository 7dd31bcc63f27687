"""The networks that look at a table. They remember no frame, so one set serves any zone and any game."""

from collections.abc import Sequence
from pathlib import Path

from referee.sight.classifier import Classifier
from referee.sight.finder import Finder
from referee.sight.outliner import Outliner
from referee.sight.reader import Reader
from referee.sight.surveyor import Surveyor
from referee.sight.taught import Lesson
from referee.sight.yolo import YoloModel


class Networks:
    def __init__(self, models: Path | None = None, lessons: Sequence[Lesson] = ()) -> None:
        """`models` is a folder of these networks, or the file of a stock YOLO model."""
        self.surveyor, self.outliner, self.classifier = Surveyor(models), Outliner(models), Classifier(models)
        self.finder, self.reader, self.taught = Finder(models), Reader(models, lessons), bool(lessons)
        self.yolo = YoloModel(models) if models and models.is_file() else None
        """Where there is one, it alone names the cards."""
