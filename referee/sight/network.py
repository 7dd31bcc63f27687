"""Loads the ONNX networks."""

import os
from pathlib import Path

from referee.errors import UnusableInput
from referee.video.frame import Picture

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime

_PACKAGE = Path(__file__).resolve().parent.parent
SHIPPED = _PACKAGE / "models" if (_PACKAGE / "models").is_dir() else _PACKAGE.parent / "models"
"""Inside the package in a wheel, beside it in a checkout."""
NAMES = ("finder", "reader", "surveyor", "outliner", "classifier")
FILES = (*(f"{name}.onnx" for name in NAMES), "watch.npz")


def model_file(name: str, folder: Path | None) -> Path:
    """The shipped file where `folder` has none of that name."""
    if folder and not any((folder / each).is_file() for each in FILES):
        raise UnusableInput(f"{folder} is no model folder: it holds none of {', '.join(FILES)}")
    return folder / name if folder and (folder / name).is_file() else SHIPPED / name


class Network:
    def __init__(self, name: str, folder: Path | None, channels: int) -> None:
        """Its first output must have `channels`."""
        path = model_file(f"{name}.onnx", folder)
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # The networks are too small to gain from threads, and capture and sound need the other cores.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = False  # it would keep a plan for every size of picture
        options.log_severity_level = 4
        try:
            self._session = onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])
        except Exception as error:  # ONNX Runtime's errors share no base class
            raise UnusableInput(f"{path} can't be loaded as a model: {' '.join(str(error).split())}") from error
        takes = [each.name for each in self._session.get_inputs()]
        gives = self._session.get_outputs()[0].shape[1:2]
        if takes != ["picture"] or gives != [channels]:
            raise UnusableInput(f"{path} is no {name} for this referee; make one with python -m datasets.train")

    def __call__(self, batch: Picture) -> list[Picture]:
        outputs: list[Picture] = self._session.run(None, {"picture": batch})
        return outputs
