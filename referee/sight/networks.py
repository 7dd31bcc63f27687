"""The networks that look at a table. They remember no frame, so one set serves any zone and any game."""

from collections.abc import Sequence
from pathlib import Path

from referee.sight.card_classifier import CardClassifier
from referee.sight.card_detector import CardDetector
from referee.sight.index_classifier import IndexClassifier
from referee.sight.index_detector import IndexDetector
from referee.sight.segmenter import Segmenter
from referee.sight.taught import Lesson
from referee.sight.touch import TouchNetwork
from referee.sight.yolo import YoloModel


class Networks:
    def __init__(self, models: Path | None = None, lessons: Sequence[Lesson] = ()) -> None:
        """`models` is a folder of these networks, or the file of a stock YOLO model."""
        self.segmenter, self.touch = Segmenter(models), TouchNetwork(models)
        self.card_detector, self.card_classifier = CardDetector(models), CardClassifier(models)
        self.index_detector, self.index_classifier = IndexDetector(models), IndexClassifier(models, lessons)
        self.taught = bool(lessons)
        self.yolo = YoloModel(models) if models and models.is_file() else None
        """Where there is a stock YOLO model, it alone names the cards."""
