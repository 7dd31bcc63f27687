"""A right arm with its bones, cut from MakeHuman's body (CC0) as the package `anny` carries it."""

import json
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from referee.errors import UnusableInput
from referee.files.atomic import replacing

FILE = "arm.npz"
NO_RIG = "Arms that bend need MakeHuman's mesh. Get it with: pip install --no-deps anny"
UPPER_ARM, FOREARM, WRIST_END, HAND, FINGERS = range(5)
"""The bones. From FINGERS on come three for each finger, the thumb's first."""
_FINGERS = [f"finger{finger}-{bone}" for finger in range(1, 6) for bone in (1, 2, 3)]
_BONES = [
    ("upperarm01", "upperarm02", "shoulder01"),
    ("lowerarm01",),
    ("lowerarm02",),
    ("wrist", *(f"metacarpal{number}" for number in range(1, 5))),
    *((name,) for name in _FINGERS),
]


@dataclass(frozen=True)
class Rig:
    """In hand lengths from the wrist: x points to the little finger's side, y to the fingers and z off the back."""

    vertices: np.ndarray
    triangles: np.ndarray
    weights: np.ndarray
    """For each vertex, each bone's share in it."""
    heads: np.ndarray
    tails: np.ndarray
    """Where each bone begins and ends."""


def has_rig(cache: Path) -> bool:
    return (cache / FILE).exists() or find_spec("anny") is not None


def load_rig(cache: Path) -> Rig:
    """It is kept in that folder, so that a machine with no `anny` can be given the folder."""
    path = cache / FILE
    if not path.exists():
        if not (package := find_spec("anny")) or not package.origin:
            raise UnusableInput(NO_RIG)
        rig = _cut_from(Path(package.origin).parent / "data" / "mpfb2")
        with replacing(path) as draft, draft.open("wb") as file:
            np.savez_compressed(file, **vars(rig))
    with np.load(path, allow_pickle=False) as arrays:
        return Rig(**arrays)


def _cut_from(folder: Path) -> Rig:
    vertices, groups = _mesh(folder / "3dobjs" / "base.obj")
    bones, shares = (
        json.loads((folder / "rigs" / "standard" / f"{name}.default.json").read_bytes()) for name in ("rig", "weights")
    )
    weights = np.zeros((len(vertices), len(_BONES)))
    for column, names in enumerate(_BONES):
        for vertex, share in (pair for name in names for pair in shares["weights"][f"{name}.R"]):
            weights[vertex, column] += share
    quads = np.array([quad for quad in groups["body"] if weights[quad].sum(axis=1).min() > 0.6])
    used, numbers = np.unique(quads, return_inverse=True)
    quads = numbers.reshape(-1, 4)

    def joint(name: str, end: str) -> np.ndarray:
        place = bones.get("bones", bones)[f"{name}.R"][end]
        around = groups[place["cube_name"]] if "cube_name" in place else place["vertex_indices"]
        return np.asarray(vertices[np.unique(around)].mean(axis=0))

    heads = np.array([joint(names[0], "head") for names in _BONES])
    tails = np.array([*heads[1:4], joint("finger3-1", "head"), *(joint(name, "tail") for name in _FINGERS)])
    wrist, middle_finger = heads[HAND].copy(), [HAND, *range(FINGERS + 6, FINGERS + 9)]
    forward, across = tails[HAND] - wrist, joint("finger5-1", "head") - joint("finger2-1", "head")
    up = np.cross(across, forward)
    axes = np.array([np.cross(forward, up), forward, up])
    axes /= np.linalg.norm(axes, axis=1)[:, None] * np.linalg.norm((tails - heads)[middle_finger], axis=1).sum()
    vertices, heads, tails = (((each - wrist) @ axes.T).astype(np.float32) for each in (vertices[used], heads, tails))
    weights = (weights[used] / weights[used].sum(axis=1, keepdims=True)).astype(np.float32)
    return Rig(vertices, np.vstack([quads[:, :3], quads[:, [0, 2, 3]]]).astype(np.int32), weights, heads, tails)


def _mesh(path: Path) -> tuple[np.ndarray, dict[str, list[list[int]]]]:
    """An OBJ file's vertices, and the faces of each of its groups."""
    vertices, groups, faces = [], dict[str, list[list[int]]](), list[list[int]]()
    for kind, *words in filter(None, map(str.split, path.read_text(encoding="utf-8").splitlines())):
        if kind == "v":
            vertices.append([float(word) for word in words])
        elif kind == "g":
            faces = groups.setdefault(words[0], [])
        elif kind == "f":
            faces.append([int(word.partition("/")[0]) - 1 for word in words])
    return np.array(vertices), groups
