"""Renders the stock calls into `referee/voice/stock/`: `python -m datasets.render_calls [--listen] [PHRASE...]`.

With no phrase, it renders those that have no recording yet. It deletes the recordings of phrases that are gone.
`--listen` needs `transformers`: Whisper then hears each take, and the phrase is rendered again until it is heard right.
"""

import argparse
import importlib
import re
from collections.abc import Callable
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np

from referee.voice import coach_phrases, phrases
from referee.voice.names import download_voice
from referee.voice.numbers import number_words
from referee.voice.phrasebook import STOCK_FOLDER
from referee.voice.samples import Samples, write_samples
from referee.voice.synthesis import LONGEST_PAUSE_S, Synthesiser

PACES = (1.4, 1.4, 1.3, 1.3, 1.2, 1.2, 1.1, 1.1, 1.0, 0.9)  # a caller is quick, but a slower take is clearer
COACHS_PACES = (1.1, 1.1, 1.1, 1.0, 1.0, 0.9)  # for children, who hear each sentence for the first time
COACHS_PAUSE_S = 0.45  # A long sentence has a breath in it.
PHONEMES = {"Hoagie!": "[[hhˈəʊɡɡi.]]", "Flush!": "[[fflˈʌʃ!]]", "Slap!": "[[slˈææp!]]"}
"""Piper would say "hoji", "plush" and "slat"."""
WHISPER_HZ = 16_000
WHISPER_STEPS = 300  # six seconds of its usual thirty, for a fifth of the time
MOST_TOKENS = 24  # of the longest phrase

Listener = Callable[[Samples, int], str]


def whisper(name: str) -> Listener:
    torch, transformers = importlib.import_module("torch"), importlib.import_module("transformers")
    torch.set_num_threads(1)
    processor = transformers.WhisperProcessor.from_pretrained(name)
    model = transformers.WhisperForConditionalGeneration.from_pretrained(name)
    model.config.max_source_positions = WHISPER_STEPS
    positions = model.model.encoder.embed_positions.weight[:WHISPER_STEPS]
    model.model.encoder.embed_positions = torch.nn.Embedding.from_pretrained(positions)

    def listen(take: Samples, rate: int) -> str:
        sound = np.interp(np.arange(0, len(take), rate / WHISPER_HZ), np.arange(len(take)), take)
        features = processor(np.pad(sound, WHISPER_HZ // 4), sampling_rate=WHISPER_HZ, return_tensors="pt")
        tokens = model.generate(
            features.input_features[:, :, : 2 * WHISPER_STEPS], language="en", max_new_tokens=MOST_TOKENS
        )
        return str(processor.batch_decode(tokens, skip_special_tokens=True)[0]).strip()

    return listen


def likeness(phrase: str, heard: str) -> float:
    def letters(text: str) -> str:
        spelt = re.sub(r"[1-9]\d?", lambda digits: "".join(number_words(int(digits[0]))), text.lower())
        return re.sub(r"[^a-z]", "", spelt)

    once = re.sub(r"^(.{3,}?)\1.*", r"\1", letters(heard))  # Whisper repeats itself on a short recording
    return SequenceMatcher(None, letters(phrase), once).ratio()


def best_take(phrase: str, synthesiser: Synthesiser, listen: Listener | None) -> tuple[Samples, str]:
    """The first take that is heard right, or else the nearest."""
    text = PHONEMES.get(phrase, phrase if phrase[-1] in ".,!?" else f"{phrase}.")
    paces, pause = (COACHS_PACES, COACHS_PAUSE_S) if phrase in coach_phrases.STOCK else (PACES, LONGEST_PAUSE_S)
    tried = []
    for pace in paces:
        for take in synthesiser.takes(text, 1, pace=pace, longest_pause=pause):
            heard = listen(take, synthesiser.rate) if listen else phrase
            if likeness(phrase, heard) == 1:
                return take, heard
            tried.append((take, heard))
    if not tried:
        raise SystemExit(f"Every take of {phrase!r} was garbled: reword it")
    return max(tried, key=lambda attempt: likeness(phrase, attempt[1]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("phrases", nargs="*", help="render these again")
    parser.add_argument("--listen", nargs="?", const="openai/whisper-base", metavar="MODEL")
    parser.add_argument("--voice-dir", type=Path, help="where the voice is kept; default: the user's data folder")
    args = parser.parse_args()
    synthesiser = Synthesiser(download_voice(args.voice_dir))
    listen = whisper(args.listen) if args.listen else None
    STOCK_FOLDER.mkdir(exist_ok=True)
    for unused in set(STOCK_FOLDER.glob("*.opus")) - {STOCK_FOLDER / phrases.file_name(each) for each in phrases.STOCK}:
        unused.unlink()
    for phrase in args.phrases or phrases.STOCK:
        path = STOCK_FOLDER / phrases.file_name(phrase)
        if args.phrases or not path.exists():
            take, heard = best_take(phrase, synthesiser, listen)
            write_samples(path, take, synthesiser.rate)
            doubt = "" if likeness(phrase, heard) == 1 else f"  heard as {heard!r}"
            print(f"{len(take) / synthesiser.rate:.2f} s  {phrase}{doubt}", flush=True)


if __name__ == "__main__":
    main()
