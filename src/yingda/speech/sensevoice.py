"""SenseVoice on sherpa-onnx."""

from collections.abc import Sequence

import numpy as np

from yingda.settings.speech import SpeechSettings
from yingda.speech.codecs import SAMPLE_RATE
from yingda.speech.engines import LocalEngine, Recognition
from yingda.speech.models import Models
from yingda.speech.text import tidy

# The model stacks seven 25 ms windows into each of its frames, and fails on less than one.
_SHORTEST = SAMPLE_RATE // 5


class SenseVoice(LocalEngine):
    name = "SenseVoice"

    def __init__(self, settings: SpeechSettings, models: Models) -> None:
        super().__init__(settings)
        tokens, model = (models.fetch(settings.sensevoice, name) for name in ("tokens.txt", "model.int8.onnx"))
        import sherpa_onnx

        cuda = settings.device == "cuda" or (settings.device == "auto" and "+cuda" in sherpa_onnx.__version__)
        self._model = sherpa_onnx.OfflineRecognizer.from_sense_voice(
            model=str(model),
            tokens=str(tokens),
            num_threads=self._threads,
            provider="cuda" if cuda else "cpu",
            language="zh",
            use_itn=True,
        )

    async def recognise(self, pcm: bytes, hot_words: Sequence[str]) -> Recognition:
        """The model takes no hot words; matching by sound repairs names later."""
        return await self._run(self._decode, pcm)

    async def draft(self, pcm: bytes) -> str:
        return (await self.recognise(pcm, ())).text

    def _decode(self, pcm: bytes) -> Recognition:
        samples = np.frombuffer(pcm, "<i2") / np.float32(32768)
        stream = self._model.create_stream()
        stream.accept_waveform(SAMPLE_RATE, np.pad(samples, (0, max(_SHORTEST - len(samples), 0))))
        self._model.decode_stream(stream)
        return Recognition(tidy(stream.result.text))
