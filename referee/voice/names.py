"""“Speak our names”: downloads the voice once, and renders the players' names into the user's data folder."""

import hashlib
import json
import re
import ssl
import subprocess
import sys
import unicodedata
import urllib.request
from collections.abc import Callable, Iterable
from http.client import HTTPException
from importlib.util import find_spec
from pathlib import Path

import certifi

from referee.errors import UnusableInput
from referee.files.atomic import replacing
from referee.files.folders import data_folder
from referee.voice.samples import write_samples
from referee.voice.synthesis import Synthesiser

VOICE_URL = "https://huggingface.co/rhasspy/piper-voices/resolve/main/en/en_US/ljspeech/medium/"
MODEL = "en_US-ljspeech-medium.onnx"
SHA256 = {
    f"{MODEL}.json": "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
    MODEL: "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
}
MAX_DOWNLOAD_BYTES = 100_000_000  # the voice is 64 MB
TIMEOUT_S = 30
SEATS_INSTEAD = ": seats are called instead"
LONGEST_WAIT_S = 300  # for fifty names on a slow computer
MAX_NAME_LETTERS = 60
MAX_NAME_S = 2.5  # a longer name would hold up every call

Progress = Callable[[str, float], None]
"""Takes what is being done, and how much of it is done, from 0 to 1."""


def voice_folder() -> Path:
    return data_folder() / "voice"


def name_file(name: str, folder: Path | None = None) -> Path:
    """Named by a hash, so that no name can be taken for a path."""
    digest = hashlib.sha256(unicodedata.normalize("NFC", name).casefold().encode(errors="replace")).hexdigest()
    return (folder or voice_folder()) / "names" / f"{digest[:24]}.opus"


def sayable(name: str) -> str:
    """The name in letters that an English voice can read; empty for other scripts, which it would spell out."""
    letters = []
    for letter in unicodedata.normalize("NFC", name).replace("’", "'"):
        if letter == "'" or (letter.isalnum() and letter <= "ÿ"):
            letters.append(letter)
        elif plain := re.match(r"LATIN \w+ \w+ (?:DOTLESS )?([A-Z]{1,2})\b", unicodedata.name(letter, "")):
            letters.append(plain[1].lower())
        elif letter.isalpha():
            return ""
        else:
            letters.append(" ")
    return " ".join("".join(letters).split())


def speak_our_names(names: Iterable[str], folder: Path | None = None, progress: Progress | None = None) -> list[str]:
    """Renders the names that aren't rendered yet. Returns those that the voice can't say: they keep their seat."""
    missing = [name for name in names if not name_file(name, folder).exists()]
    if not missing:
        return []
    synthesiser = Synthesiser(download_voice(folder, progress))
    for done, name in enumerate(missing):
        if progress:
            progress(f"Learning to say {name}", done / len(missing))
        words = sayable(name)
        takes = sorted(synthesiser.takes(f"{words[:MAX_NAME_LETTERS]}."), key=len) if words else []
        if takes and len(take := takes[(len(takes) - 1) // 2]) <= MAX_NAME_S * synthesiser.rate:
            path = name_file(name, folder)
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                write_samples(path, take, synthesiser.rate)
            except OSError as error:
                raise UnusableInput(f"the names could not be saved in {path.parent}: {error.strerror}") from None
    return [name for name in missing if not name_file(name, folder).exists()]


def speak_apart(names: Iterable[str], progress: Progress | None = None) -> list[str]:
    """The same in a process of its own, for the referee itself: Piper holds the interpreter, and can end it."""
    folder = voice_folder().absolute()
    if not (names := [name for name in names if not name_file(name, folder).exists()]):
        return []
    download_voice(folder, progress)
    if progress:
        progress(f"Learning to say {', '.join(names)}", 0.5)
    command = [sys.executable, "-m", __name__, json.dumps([names, str(folder)])]
    try:
        subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, check=True, timeout=LONGEST_WAIT_S)
    except (OSError, subprocess.SubprocessError):
        raise UnusableInput(f"the voice could not be loaded{SEATS_INSTEAD}") from None
    return [name for name in names if not name_file(name, folder).exists()]


def has_voice() -> bool:
    return all((voice_folder() / name).exists() for name in SHA256)


def download_voice(folder: Path | None = None, progress: Progress | None = None) -> Path:
    """The voice's model, downloaded unless it is there already."""
    if not find_spec("piper"):
        raise UnusableInput(f"the voice is not made for this kind of computer{SEATS_INSTEAD}")
    folder = folder or voice_folder()
    for name, sha256 in SHA256.items():
        if not (folder / name).exists():
            try:
                _download(VOICE_URL + name, folder / name, sha256, progress)
            except (OSError, HTTPException) as error:
                cause = getattr(error, "reason", error)
                raise UnusableInput(f"the voice could not be downloaded ({cause}){SEATS_INSTEAD}") from None
    return folder / MODEL


def _download(url: str, path: Path, sha256: str, progress: Progress | None) -> None:
    digest, tls = hashlib.sha256(), ssl.create_default_context()
    tls.load_verify_locations(certifi.where())  # python.org's Python for macOS comes with no root certificates
    with (
        replacing(path) as draft,
        urllib.request.urlopen(url, timeout=TIMEOUT_S, context=tls) as response,
        draft.open("wb") as file,
    ):
        length = int(response.headers.get("Content-Length") or MAX_DOWNLOAD_BYTES)
        while file.tell() < MAX_DOWNLOAD_BYTES and (block := response.read(1 << 20)):
            file.write(block)
            digest.update(block)
            if progress:
                progress("Downloading the voice", min(1.0, file.tell() / length))
        if digest.hexdigest() != sha256:
            raise OSError("the file arrived damaged")


if __name__ == "__main__":
    wanted, where = json.loads(sys.argv[1])
    speak_our_names(wanted, Path(where))
