"""The pack's file: a zip of `pack.json`, and of four files for each clip."""

import json
import shutil
import zipfile
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, BinaryIO

import av
from pydantic import Field, StrictInt, StrictStr

from referee.errors import UnusableInput
from referee.files.schema import checked, must_be
from referee.files.text import open_file
from referee.packs.labels import SUFFIXES, VIDEO, anonymous_labels
from referee.packs.truth import LARGEST_TRUTH, LONGEST_CLIP_S

VERSION, MANIFEST, FILE_NAME = 1, "pack.json", "referee-pack.zip"
MB = 10**6
MOST_CLIPS, LARGEST_PACK = 100, 200 * MB
LONGEST_SIDE, MOST_FRAMES = 1920, 60 * LONGEST_CLIP_S
ZIP_BYTES = 700  # for each clip: the headers of its files, and its name in the manifest
NO_DATE = (1980, 1, 1, 0, 0, 0)  # the earliest that a zip can hold


@dataclass(frozen=True)
class _Versioned:
    version: Annotated[StrictInt, must_be("a whole number")]


@dataclass(frozen=True)
class _Manifest:
    clips: Annotated[
        list[Annotated[StrictStr, Field(pattern=r"^(mistake|drill)-[0-9]{3}$")]],
        Field(min_length=1, max_length=MOST_CLIPS),
        must_be(f'a list of 1 to {MOST_CLIPS} names such as "mistake-001"'),
    ]


def bytes_packed(video: Path) -> int:
    """What this cropped clip adds to a pack, or a little more."""
    return ZIP_BYTES + sum(video.with_suffix(suffix).stat().st_size for suffix in SUFFIXES)


def write_pack(videos: Sequence[Path], file: BinaryIO) -> None:
    """Of cropped clips, with their labels beside them."""
    names, numbers = [], Counter[str]()
    with zipfile.ZipFile(file, "w") as pack:
        for video in videos:
            labels = anonymous_labels(video)
            numbers[labels.kind] += 1
            names.append(name := f"{labels.kind}-{numbers[labels.kind]:03d}")
            for member, data in ({name + VIDEO: video.read_bytes()} | labels.files(name)).items():
                pack.writestr(zipfile.ZipInfo(member, NO_DATE), data)
        pack.writestr(zipfile.ZipInfo(MANIFEST, NO_DATE), json.dumps({"version": VERSION, "clips": names}))


def unpack(path: Path, folder: Path) -> list[Path]:
    """Puts the pack's clips into that folder, and gives their videos.

    A pack comes from a stranger. So only the files that its manifest implies are taken, each within its limit, and the
    labels are written anew: no table file can name a camera, and no truth another video.
    """
    with open_file(path) as file:
        try:
            if path.stat().st_size > LARGEST_PACK:
                raise UnusableInput(f"it is larger than the limit of {LARGEST_PACK // MB} MB")
            with zipfile.ZipFile(file) as pack:
                videos = _extracted(pack, folder)
            for video in videos:
                anonymous_labels(video).write_beside(video)
                _check_video(video)
        except UnusableInput as error:
            raise UnusableInput(f"{path} can't be used: {str(error).replace(str(folder / '_')[:-1], '')}") from error
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
            raise UnusableInput(f"{path} can't be used: it is no zip file, or a damaged one") from error
        except OSError as error:
            raise UnusableInput(f"{path} can't be unpacked: {error.strerror}") from error
    return videos


def _extracted(pack: zipfile.ZipFile, folder: Path) -> list[Path]:
    with pack.open(_member(pack, MANIFEST)) as file:
        names = dict.fromkeys(_clips_named(file.read(LARGEST_TRUTH)))
    members = [_member(pack, name + suffix) for name in names for suffix in SUFFIXES]
    if sum(member.file_size for member in members) > LARGEST_PACK:
        raise UnusableInput(f"it unpacks to more than the limit of {LARGEST_PACK // MB} MB")
    folder.mkdir(parents=True, exist_ok=True)
    for member in members:
        with pack.open(member) as packed, (folder / member.filename).open("wb") as file:
            shutil.copyfileobj(packed, file)  # It stops at the stated size.
    return [folder / (name + VIDEO) for name in names]


def _member(pack: zipfile.ZipFile, name: str) -> zipfile.ZipInfo:
    try:
        member = pack.getinfo(name)
    except KeyError:
        raise UnusableInput(f"it has no {name}") from None
    if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UnusableInput(f"{name} is encrypted, or compressed otherwise than by deflate")
    return member


def _clips_named(manifest: bytes) -> list[str]:
    try:
        keys = json.loads(manifest)
    except (ValueError, RecursionError):
        keys = None
    if not isinstance(keys, dict):
        raise UnusableInput(f"{MANIFEST} is no JSON object")
    if (version := checked(_Versioned, keys, MANIFEST).version) != VERSION:
        raise UnusableInput(f"it is a pack of version {version}, and this referee reads version {VERSION}")
    return checked(_Manifest, keys, MANIFEST).clips


def _check_video(video: Path) -> None:
    """Readers tell a format by a file's content, so it must begin as an MP4 does, and not as a playlist."""
    limits = f"{LONGEST_SIDE} pixels a side, {LONGEST_CLIP_S} seconds and {MOST_FRAMES} frames"
    refusal = UnusableInput(f"{video.name} is damaged, or is not H.264 alone in MP4, within {limits}")
    frames = 0
    try:
        with video.open("rb") as file, av.open(f"file:{video}", format="mp4") as container:
            if file.read(8)[4:] != b"ftyp" or [_codec(stream) for stream in container.streams] != ["h264"]:
                raise refusal
            for frames, frame in enumerate(container.decode(video=0), 1):
                in_time = 0 <= (frame.time or 0) <= LONGEST_CLIP_S
                if frames > MOST_FRAMES or max(frame.width, frame.height) > LONGEST_SIDE or not in_time:
                    raise refusal
    except av.FFmpegError as error:
        raise refusal from error
    if not frames:
        raise refusal


def _codec(stream: av.stream.Stream) -> str | None:
    return stream.codec_context.name if stream.codec_context else None
