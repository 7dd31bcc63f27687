"""The tones that open a ruling. They are rich in harmonics from 1 to 4 kHz, which carry over voices."""

from enum import Enum

import numpy as np

from referee.voice.samples import PEAK, Samples

EDGE_S = 0.004  # a quicker start or end clicks
HISS_S, HISS_HZ, HISS_WIDTH_HZ = 0.16, 7000, 1500


class Tone(Enum):
    """Notes as pitch in hertz and length in seconds, then the strength of each harmonic."""

    GOOD = ((1319, 0.03), (1976, 0.05)), (1.0, 0.35)  # the winner's name waits for it
    BAD = ((311, 0.08), (233, 0.14)), (1.0, 0.5, 0.8, 0.5, 0.7, 0.4, 0.6, 0.3, 0.5, 0.3, 0.4)
    DOUBT = ((988, 0.09), (988, 0.09)), (1.0, 0.4, 0.3)
    WIN = ((784, 0.1), (1047, 0.1), (1319, 0.1), (1568, 0.3)), (1.0, 0.4, 0.2)

    def samples(self, rate: int) -> Samples:
        notes, harmonics = self.value
        played = []
        for pitch, length in notes:
            t = np.arange(round(length * rate)) / rate
            # Harmonics out of phase with each other make a louder sound for the same peak.
            wave = sum(a * np.sin(2 * np.pi * pitch * n * t + n * n) for n, a in enumerate(harmonics, 1))
            played.append(wave * np.exp(-t / length) * np.clip(np.minimum(t, length - t) / EDGE_S, 0, 1))
        tone = np.concatenate(played)
        return np.asarray(tone * PEAK / np.abs(tone).max(), np.float32)


def hiss(rate: int) -> Samples:
    """The sound of "'s", which any recording of a name can take. It is noise in the band of the voice's own s."""
    noise = np.random.default_rng(0).standard_normal(round(HISS_S * rate))
    band = np.exp(-(((np.fft.rfftfreq(len(noise), 1 / rate) - HISS_HZ) / HISS_WIDTH_HZ) ** 2) / 2)
    sound = np.fft.irfft(np.fft.rfft(noise) * band, len(noise)) * np.hanning(len(noise)) ** 0.5
    return np.asarray(sound * PEAK / 3 / np.abs(sound).max(), np.float32)
