"""Silero VAD 6.3, on ONNX Runtime.

The model is its makers' own file, under the MIT licence beside it. It is kept here because their
package requires PyTorch, and because endpointing should work with no download.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime

from yingda.speech.engines import DETECTOR_FRAME

_SAMPLES = DETECTOR_FRAME // 2
_CONTEXT = 64


class Silero:
    name = "Silero VAD"

    def __init__(self, *_: object) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        model = Path(__file__).with_name("silero_vad_16k_sequence.onnx")
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])

    def __call__(self) -> "_Stream":
        return _Stream(self._session)


class _Stream:
    def __init__(self, session: onnxruntime.InferenceSession) -> None:
        self._session = session
        self._hidden = self._cell = np.zeros((1, 1, 128), np.float32)
        self._context = bytes(2 * _CONTEXT)

    def __call__(self, frames: bytes) -> Sequence[float]:
        # Each row is a frame behind the last samples of the one before.
        shape = (len(frames) // DETECTOR_FRAME, _CONTEXT + _SAMPLES)
        rows = np.ndarray(shape, "<i2", self._context + frames, strides=(DETECTOR_FRAME, 2))
        self._context = frames[-2 * _CONTEXT :]
        inputs = {"input": rows / np.float32(32768), "h": self._hidden, "c": self._cell}
        chances, self._hidden, self._cell = self._session.run(["speech_probs", "hn", "cn"], inputs)
        return list(chances.ravel().tolist())
