"""Tells the person who is close to the microphone from voices further off, by loudness."""

import numpy as np
from numpy.typing import NDArray

from yingda.speech.codecs import BYTES_PER_SECOND
from yingda.speech.engines import DETECTOR_FRAME

# In frames of 32 ms.
_SYLLABLE, _WORD = 3, 12
_BEFORE, _AFTER = 10, 7
_LEAST_CUT = 6
_FAINT = 0.1
"""A syllable with less than this share of the loudest word's power is somebody else's."""
_SOFT_ENDING, _SILENT = 25, 0.002
"""Unless the sound dies away this soon after the last loud one: people drop their voices at the end."""


def foreground(pcm: bytes) -> bytes:
    """`pcm` from the first loud syllable to the last; all of it, if little else is there."""
    shares = _loudness(pcm)
    if not len(loud := np.flatnonzero(shares > _FAINT)):
        return pcm
    start, end = loud[0] - _BEFORE, loud[-1] + _AFTER
    dies_away = len(shares) - loud[-1] <= _SOFT_ENDING and shares[-2] < _SILENT
    keeps_end = dies_away or len(shares) - end < _LEAST_CUT
    return pcm[start * DETECTOR_FRAME if start >= _LEAST_CUT else 0 : None if keeps_end else end * DETECTOR_FRAME]


def faint_seconds(pcm: bytes) -> float:
    """For how long, at the end of `pcm`, there has been no loud syllable."""
    loud = np.flatnonzero(_loudness(pcm) > _FAINT)
    return (len(pcm) - (int(loud[-1]) + 1) * DETECTOR_FRAME) / BYTES_PER_SECOND if len(loud) else 0


def _loudness(pcm: bytes) -> NDArray[np.float64]:
    """The power around each frame, as a share of the loudest word's."""
    count = len(pcm) // DETECTOR_FRAME
    if count < _WORD:
        return np.zeros(0)
    frames = np.frombuffer(pcm, "<i2", count * DETECTOR_FRAME // 2).reshape(count, -1).astype(np.float32)
    power = np.einsum("fs,fs->f", frames, frames)
    syllables, words = (np.convolve(power, np.ones(size) / size, "same") for size in (_SYLLABLE, _WORD))
    return np.asarray(syllables / max(words.max(), 1))
