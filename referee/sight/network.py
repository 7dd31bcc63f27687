"""Loads the ONNX networks."""

import os
from pathlib import Path

import numpy as np

from referee.errors import UnusableInput

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime

_PACKAGE = Path(__file__).resolve().parent.parent
SHIPPED = _PACKAGE / "models" if (_PACKAGE / "models").is_dir() else _PACKAGE.parent / "models"
"""The shipped models lie inside the package in a wheel, and beside it in a checkout."""
NAMES = ("index_detector", "index_classifier", "segmenter", "card_detector", "card_classifier", "touch")
FILES = (*(f"{name}.onnx" for name in NAMES), "watch.npz")
FORMER_NAMES = {"index_detector": "finder", "index_classifier": "reader", "segmenter": "surveyor"}
"""A model folder that a user made with the first release has the networks under these names."""
LARGEST_MB = 512


def model_file(name: str, models: Path | None) -> Path:
    """The shipped file, unless `models` is a folder that has one of that name."""
    if not models or models.is_file():
        return SHIPPED / name
    if not models.exists():
        raise UnusableInput(f"{models} is no model folder or file: it doesn't exist")
    if not any(_in_folder(each, models) for each in FILES):
        raise UnusableInput(f"{models} is no model folder: it holds none of {', '.join(FILES)}")
    return _in_folder(name, models) or SHIPPED / name


def _in_folder(name: str, folder: Path) -> Path | None:
    path = folder / name
    former = path.with_stem(FORMER_NAMES.get(path.stem, path.stem))
    return next(filter(Path.is_file, (path, former)), None)


def model_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > LARGEST_MB * 2**20:
            raise UnusableInput(f"{path} is larger than the limit of {LARGEST_MB} MB for a model")
        return path.read_bytes()
    except OSError as error:
        raise UnusableInput(f"{path} can't be loaded as a model: {error.strerror}") from error


def open_session(content: bytes, path: Path, threads: int) -> onnxruntime.InferenceSession:
    """Loads a network. `path` is only for error messages, and 0 `threads` means one for each core."""
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.inter_op_num_threads = threads, 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # it would starve capture and sound
    options.enable_mem_pattern = False  # it would keep a plan for every size of picture
    options.log_severity_level = 4
    try:
        return onnxruntime.InferenceSession(content, options, ["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no base class
        raise UnusableInput(f"{path} can't be loaded as a model: {' '.join(str(error).split())}") from error


class Network:
    def __init__(self, name: str, folder: Path | None, channels: int, told: tuple[str, ...] = ()) -> None:
        """The network's first output must have `channels`. `told` names its inputs other than the picture."""
        path = model_file(f"{name}.onnx", folder)
        self._session = open_session(model_bytes(path), path, threads=1)  # too small to gain from more
        takes = [each.name for each in self._session.get_inputs()]
        gives = self._session.get_outputs()[0].shape[1:2]
        if takes != ["picture", *told] or gives != [channels]:
            raise UnusableInput(f"{path} is no {name} for this referee; make one with python -m datasets.train")

    def __call__(self, batch: np.ndarray, **told: np.ndarray) -> list[np.ndarray]:
        outputs: list[np.ndarray] = self._session.run(None, {"picture": batch} | told)
        return outputs
