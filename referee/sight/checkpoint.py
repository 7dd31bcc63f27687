"""Turns an Ultralytics `.pt` file into ONNX, in a process of its own so that PyTorch stays out of the game's."""

import hashlib
import importlib.util
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from referee.errors import UnusableInput
from referee.files.atomic import save_bytes
from referee.files.folders import data_folder
from referee.sight.network import model_bytes

OFFLINE = {"YOLO_OFFLINE": "1", "YOLO_AUTOINSTALL": "false", "YOLO_VERBOSE": "false"}
"""The environment in which Ultralytics sends no analytics and installs nothing."""
EXPORT = "from ultralytics import YOLO; YOLO('model.pt').export(format='onnx', dynamic=True, simplify=False)"


def exported(checkpoint: Path) -> Path:
    """The checkpoint's ONNX export, which is kept in the data folder since it takes several seconds to make."""
    content = model_bytes(checkpoint)
    kept = data_folder() / "exports" / f"{hashlib.sha256(content).hexdigest()}.onnx"
    if kept.is_file():
        return kept
    if not importlib.util.find_spec("ultralytics"):
        raise UnusableInput(
            f'{checkpoint} needs PyTorch: install it with pip install -e ".[train]", or give the model\'s ONNX export'
        )
    with tempfile.TemporaryDirectory() as folder:  # Ultralytics writes beside the file, whose folder is the user's
        Path(folder, "model.pt").write_bytes(content)
        done = subprocess.run([sys.executable, "-c", EXPORT], cwd=folder, env=os.environ | OFFLINE, capture_output=True)
        if done.returncode:
            why = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise UnusableInput(f"{checkpoint} can't be exported by Ultralytics: {why}")
        save_bytes(kept, Path(folder, "model.onnx").read_bytes())
    return kept
