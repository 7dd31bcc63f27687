"""Trains, validates and exports one of the two pose models through Ultralytics' API."""

import copy
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import onnx

from datasets.training.export import save_onnx
from datasets.training.progress import Plan, Progress
from datasets.training.shards import Shards
from datasets.training.yolo import YOLO
from datasets.training.yolo.trainer import CellTrainer
from datasets.training.yolo_data import LABELLINGS, write_dataset

FAINTEST = 0.03
"""The least score that is validated. Sight looks at none so low."""


class YoloTask:
    def __init__(self, trainer: type[CellTrainer], shards: Shards) -> None:
        self._trainer, self._shards, self.model = trainer, shards, trainer.model_class()
        self.name, self.network = self.model.config.stem, self.model.stored()
        self._size = trainer.settings["imgsz"]

    def train(self, plan: Plan, data_folder: Path, run: Path) -> None:
        """Goes on from the checkpoint in `run` if there is one. An epoch is a round."""
        count = max(1, min(plan.rounds, self._shards.most))
        data = write_dataset(LABELLINGS[self.name], self._shards, count, data_folder, plan.workers)
        settings = {
            "data": str(data),
            "save_dir": str(run),
            "device": plan.device,
            "workers": plan.workers,
            "imgsz": self._size,
            "batch": plan.batch(self._trainer.settings["batch"]),
            "conf": FAINTEST,
            "plots": False,
        }
        first, last = run / "first.pt", run / "weights" / "last.pt"
        if not (resume := last.exists()):
            run.mkdir(parents=True, exist_ok=True)
            self._yolo().save(first)
        yolo: Any = YOLO(last if resume else first)
        progress = Progress(self.name, plan, yolo.ckpt.get("epoch", -1) + 1, yolo.model.seconds)
        if not progress.finished:
            _follow(yolo, progress)
            trainer = partial(self._trainer, epoch_size=self._shards.size, bf16=plan.bf16)
            yolo.train(
                trainer, resume=resume, epochs=plan.rounds, seed=progress.rounds, val=False, patience=0, **settings
            )
        if last.exists():
            yolo = YOLO(last)
            self.model.load_state_dict(yolo.model.state_dict())
        pose = self._yolo().val(self._trainer.validator_class, rect=False, **settings).pose
        figures = {"precision": pose.mp, "recall": pose.mr, "mAP50": pose.map50, "mAP50-95": pose.map}
        print(f"{self.name} on unseen scenes", *(f"{key} {value:.3f}" for key, value in figures.items()), sep="  ")

    def export(self, path: Path) -> None:
        with tempfile.TemporaryDirectory() as folder:
            yolo = self._yolo()
            yolo.model.pt_path = str(Path(folder, "model.pt"))  # the export goes beside it
            model = onnx.load(yolo.export(format="onnx", imgsz=self._size, dynamic=True, simplify=False, opset=17))
        _rename(model.graph, {"images": "picture", "output0": "cells"})
        shape = ["batch", 1 + self.model.model[-1].nk, "rows", "columns"]
        model.graph.output[0].CopyFrom(onnx.helper.make_tensor_value_info("cells", onnx.TensorProto.FLOAT, shape))
        save_onnx(model, path)

    def _yolo(self) -> Any:
        """Around a copy of the model, since Ultralytics fuses what it is given."""
        yolo: Any = YOLO(self.model.config)
        model = copy.deepcopy(self.model)
        model.args, model.task, model.names = yolo.model.args, yolo.task, dict(enumerate(LABELLINGS[self.name].names))
        yolo.model = model
        return yolo


def _follow(yolo: YOLO, progress: Progress) -> None:
    """Lets `progress` set the rate, and say when to save and to stop."""

    def begin_batch(trainer: Any) -> None:
        trainer.optimizer.param_groups[0]["lr"] = progress.next_rate()

    def end_round(trainer: Any) -> None:
        progress.note({key: float(loss) for key, loss in trainer.tloss.items()})
        trainer.args.save = progress.end_round()
        trainer.stop, trainer.ema.ema.seconds = progress.finished, progress.seconds

    yolo.add_callback("on_train_start", lambda _: progress.start())
    yolo.add_callback("on_train_batch_start", begin_batch)
    yolo.add_callback("on_train_epoch_end", end_round)


def _rename(graph: onnx.GraphProto, names: dict[str, str]) -> None:
    for port in (*graph.input, *graph.output):
        port.name = names.get(port.name, port.name)
    for node in graph.node:
        for ends in (node.input, node.output):
            ends[:] = [names.get(name, name) for name in ends]
