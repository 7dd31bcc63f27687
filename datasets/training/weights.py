"""Weights that training can go on from, as plain arrays: a PyTorch file is a pickle, and can run code."""

import io
from pathlib import Path

import numpy as np
import torch
from torch import nn

from referee.errors import UnusableInput
from referee.files.atomic import save_bytes


def save_weights(network: nn.Module, path: Path) -> None:
    arrays = {name: weight.numpy() for name, weight in network.state_dict().items()}
    file = io.BytesIO()
    np.savez_compressed(file, allow_pickle=False, **arrays)
    save_bytes(path, file.getvalue())


def load_weights(network: nn.Module, path: Path) -> None:
    """Arrays that the network has no place for are ignored, such as a YOLO model's box head."""
    try:
        with np.load(path, allow_pickle=False) as arrays:
            network.load_state_dict({name: torch.from_numpy(arrays[name]) for name in network.state_dict()})
    except (OSError, KeyError, ValueError, RuntimeError) as error:
        raise UnusableInput(f"{path} holds no weights for this network: {str(error).splitlines()[0]}") from error
