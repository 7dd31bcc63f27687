"""Ultralytics' pose trainer, with what cards and these small models need in place of its defaults."""

from collections.abc import Iterator
from copy import copy
from itertools import chain, count, islice
from typing import Any, ClassVar

import torch
from torch import Tensor, nn
from torch.utils.data import Sampler
from ultralytics.cfg import get_cfg
from ultralytics.data.build import InfiniteDataLoader, build_yolo_dataset
from ultralytics.models.yolo.pose import PoseTrainer, PoseValidator

from datasets.training.muon import Muon
from datasets.training.yolo.model import CellModel
from referee.files.atomic import replacing

# Its own mixed precision downloads a model to test itself on, and refuses bfloat16 on a CPU.
SETTINGS = {"amp": False, "lr0": 4e-3, "warmup_epochs": 0, "close_mosaic": 0, "deterministic": False, "plots": False}


class CellTrainer(PoseTrainer):
    """For `YOLO(...).train(trainer=...)`. A subclass names its model and its settings, and augments each batch."""

    args: Any
    model_class: type[CellModel]
    validator_class: type[PoseValidator] = PoseValidator
    settings: ClassVar[dict[str, Any]]

    def __init__(
        self, overrides: dict[str, Any], _callbacks: Any = None, epoch_size: int | None = None, bf16: bool = False
    ) -> None:
        """An epoch is `epoch_size` pictures, or else all of them."""
        self._epoch_size, self._bf16, threads = epoch_size, bf16, torch.get_num_threads()
        super().__init__(overrides=SETTINGS | self.settings | overrides, _callbacks=_callbacks)
        self.args.nbs = self.batch_size  # a step for every batch
        torch.set_num_threads(threads)  # it has chosen a number of its own

    def augment(self, images: Tensor, batch: dict[str, Any]) -> Tensor:
        """The images changed. The batch's labels are changed in place."""
        raise NotImplementedError

    def get_model(self, cfg: Any = None, weights: nn.Module | None = None, verbose: bool = True) -> CellModel:
        model = self.model_class()
        if weights:
            model.load_state_dict(weights.state_dict())
        model.bf16 = self._bf16
        return model.to(memory_format=torch.channels_last)

    def get_validator(self) -> PoseValidator:
        return self.validator_class(self.test_loader, self.save_dir, copy(self.args), self.callbacks)

    def get_dataloader(self, dataset_path: str, batch_size: int = 16, rank: int = 0, mode: str = "train") -> Any:
        if mode != "train":
            return super().get_dataloader(dataset_path, batch_size, rank, mode)
        dataset: Any = build_yolo_dataset(self.args, dataset_path, batch_size, self.data, mode="val")  # not augmented
        size = self._epoch_size or len(dataset)
        batch_size = min(batch_size, size)
        return InfiniteDataLoader(
            dataset,
            batch_size,
            sampler=Epochs(len(dataset), round(size / batch_size) * batch_size),
            num_workers=self.args.workers,
            collate_fn=dataset.collate_fn,
            pin_memory=self.device.type == "cuda",
        )

    def preprocess_batch(self, batch: dict[str, Any]) -> dict[str, Any]:
        batch = super().preprocess_batch(batch)
        batch["img"] = self.augment(batch["img"], batch)
        return batch

    def build_optimizer(self, model: nn.Module, *_: Any, **__: Any) -> Muon:
        return Muon(model, self.args.lr0, self._bf16)

    def check_resume(self, overrides: dict[str, Any]) -> None:
        """A resumed training may be given more epochs, and a seed that doesn't repeat its first ones."""
        super().check_resume(overrides)  # type: ignore[no-untyped-call]
        self.args = get_cfg(self.args, {key: overrides[key] for key in ("epochs", "seed") if key in overrides})

    def save_model(self) -> bool:
        """In one step, so that a training which is stopped meanwhile can go on."""
        last = self.last
        with replacing(last) as self.last:
            super().save_model()  # type: ignore[no-untyped-call]
        self.last = last
        return True

    def final_eval(self) -> None:
        """Nothing: the last epoch was validated, and Ultralytics would strip the checkpoint of what a resume needs."""


class Epochs(Sampler[int]):
    """`size` pictures at a time. Each comes once before any comes again."""

    def __init__(self, pictures: int, size: int) -> None:
        self._order, self._size = chain.from_iterable(torch.randperm(pictures).tolist() for _ in count()), size

    def __iter__(self) -> Iterator[int]:
        return islice(self._order, self._size)

    def __len__(self) -> int:
        return self._size


def turned(images: Tensor, batch: dict[str, Any], turns: int) -> Tensor:
    """By so many quarters anticlockwise, which blurs nothing. The batch's labels turn in place."""
    for _ in range(turns):
        for places in (batch["keypoints"], batch["bboxes"]):
            places[..., :2] = torch.stack([places[..., 1], 1 - places[..., 0]], -1)
        batch["bboxes"][:, 2:] = batch["bboxes"][:, 2:].flip(1)
    return images.rot90(turns, (2, 3))
