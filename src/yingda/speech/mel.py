"""Whisper's input: a log-mel spectrogram of 100 frames a second."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from yingda.speech.codecs import SAMPLE_RATE

HOP = 160
_FFT = 400


def log_mel(samples: NDArray[np.float32], frames: int, bands: int) -> NDArray[np.float32]:
    """The spectrogram, shaped (bands, frames), of `samples` followed by silence."""
    padded = np.pad(np.pad(samples, (0, _FFT)), (_FFT // 2, 0), mode="reflect")
    windows = np.lib.stride_tricks.sliding_window_view(padded, _FFT)[::HOP][:frames]
    power = np.abs(np.fft.rfft(windows * np.hanning(_FFT + 1)[:-1])) ** 2
    # Not a matrix product: BLAS would leave threads spinning on the cores that the model needs next.
    energy = np.einsum("bf,tf->bt", _filters(bands), power.astype(np.float32))
    level = np.log10(np.maximum(np.pad(energy, ((0, 0), (0, frames - len(windows)))), 1e-10))
    scaled: NDArray[np.float32] = (np.maximum(level, level.max() - 8) + 4) / 4
    return scaled


@cache
def _filters(bands: int) -> NDArray[np.float32]:
    """Triangles of equal area on Slaney's scale, which is linear up to 1 kHz and logarithmic above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(SAMPLE_RATE / 2000) / step, bands + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))[:, None]
    hertz = np.fft.rfftfreq(_FFT, 1 / SAMPLE_RATE)
    low, middle, high = edges[:-2], edges[1:-1], edges[2:]
    triangles = np.minimum((hertz - low) / (middle - low), (high - hertz) / (high - middle))
    return np.asarray(np.maximum(triangles, 0) * 2 / (high - low), np.float32)
