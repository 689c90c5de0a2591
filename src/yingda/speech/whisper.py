"""Whisper on CTranslate2, with a window as short as the utterance allows.

Whisper was trained on 30-second windows. Given a short one, its encoder still hears well, but its
decoder finds no silence after the speech and says it all again. So the short encoding is followed by
a thinned-out encoding of a full window's silence, which is computed once.
"""

import logging
import math
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

import ctranslate2
import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from yingda.errors import Unavailable
from yingda.services.models import Models
from yingda.settings.speech import SpeechSettings
from yingda.speech.alike import share_within
from yingda.speech.codecs import BYTES_PER_SECOND, SAMPLE_RATE
from yingda.speech.engines import GPU_WORKERS, Effort, LocalEngine, Recognition, cores
from yingda.speech.mel import HOP, log_mel
from yingda.speech.text import prompt_for, tidy
from yingda.speech.trial import proven_device
from yingda.speech.whisper_weights import FILES, convert

log = logging.getLogger(__name__)

Floats = NDArray[np.float32]

# In frames of 10 ms.
_FULL_WINDOW, _SHORTEST_WINDOW, _MARGIN = 3000, 600, 250
_THINNING = 6
# A step is spent reading the weights, so five hypotheses take only a quarter longer than one.
_BEAM = 5
_LONGEST_PIECE = 25 * SAMPLE_RATE
_TOKENS_A_SECOND, _SYLLABLES_A_SECOND = 14, 6
_TASK = "<|startoftranscript|><|zh|><|transcribe|><|notimestamps|>"
_PROMPT = "以下是普通话的句子"
_LOOP = re.compile(r"(.{3,}?)[，。 ]?\1|(..?)\2{5}")
_TWICE = re.compile(r"^(.{3,}?)[，。 ]?\1$")
# The credits of subtitled videos, which Whisper offers for sound that holds no words.
_CREDITS = re.compile(
    "(?i)字幕(?:by|由|组|制作|志愿者|提供|[:：])|amara|(?:谢谢|感谢)(?:大家的?)?(?:观看|收看)|点赞.{0,2}订阅|普通话的句|以下是普通"
)
_NO_SPEECH, _DOUBTFUL, _GIBBERISH = 0.6, -1.0, -1.6
_LONGEST_PHRASE = 8
_SURE = 0.8


class Whisper(LocalEngine):
    def __init__(self, settings: SpeechSettings, models: Models) -> None:
        super().__init__(settings)
        folder, device = _prepare(settings.whisper, models, settings.device)
        if device == "cuda":
            self._employ(settings.workers or GPU_WORKERS)
        self._model = _Model(folder, models, device, self._threads, self.concurrency)
        self._encode = lru_cache(self.concurrency + 2)(self._model.encode)
        """For a second listen."""
        self.name = f"Whisper ({settings.whisper}, {device})"
        try:
            self._drafter = _Drafter(settings, models, device) if settings.whisper_draft else None
        except Unavailable as error:
            self._drafter = None
            log.info("there is no quicker model, for partial results and clear commands: %s", error)

    async def recognise(self, pcm: bytes, hot_words: Sequence[str]) -> Recognition:
        heard = [(await self.hypotheses(piece, hot_words, Effort.CAREFUL))[0] for piece in _pieces(pcm)]
        heard = [each for each in heard if each.text]
        return Recognition("，".join(each.text for each in heard), min((each.score or 0 for each in heard), default=0))

    async def hypotheses(self, pcm: bytes, hot_words: Sequence[str], effort: Effort) -> Sequence[Recognition]:
        prompt = prompt_for(hot_words)
        if effort is Effort.QUICK:
            heard, finished = await self._drafter.guess(pcm, prompt) if self._drafter else ([], False)
            return heard if finished and not _LOOP.search(heard[0].text) else []
        # Two steps, so that a guess that is thrown away stops halfway.
        encoded = await self._run(self._encode, pcm)
        return await self._run(self._model.read, pcm, encoded, prompt)

    async def draft(self, pcm: bytes) -> str:
        texts = [(await self._drafter.guess(piece, ""))[0][0].text for piece in _pieces(pcm)] if self._drafter else []
        return _LOOP.sub(r"\1\2", "".join(texts))

    async def aclose(self) -> None:
        await super().aclose()
        if self._drafter:
            await self._drafter.aclose()


class _Drafter(LocalEngine):
    """On one thread for each turn, which is quick enough for it and wastes the least."""

    def __init__(self, settings: SpeechSettings, models: Models, device: str) -> None:
        super().__init__(settings, settings.workers or settings.threads or min(cores(), 8))
        folder, device = _prepare(settings.whisper_draft, models, device)
        self._model = _Model(folder, models, device, 1, self.concurrency)

    async def guess(self, pcm: bytes, prompt: str) -> tuple[list[Recognition], bool]:
        return await self._run(lambda: self._model.decode(pcm, self._model.encode(pcm), prompt))


class _Model:
    def __init__(self, folder: Path, models: Models, device: str, threads: int, workers: int) -> None:
        self._whisper = ctranslate2.models.Whisper(
            str(folder), device, compute_type="int8", intra_threads=threads, inter_threads=workers
        )
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        self._task = self._tokens(_TASK)
        self._silence = self._load_silence(folder, models)

    def encode(self, pcm: bytes) -> Floats:
        steps = min(max(len(pcm) // 2 // HOP + _MARGIN, _SHORTEST_WINDOW), _FULL_WINDOW) // 2
        return np.concatenate([self._encode(_samples(pcm), 2 * steps), self._silence[:, steps::_THINNING]], axis=1)

    def read(self, pcm: bytes, encoded: Floats, hot_words: str) -> list[Recognition]:
        """What looks like a loop is decided by a full window, since people do repeat themselves."""
        heard, finished = self.decode(pcm, encoded, hot_words, _BEAM)
        if _may_recite(heard[0], hot_words):
            unprompted, _ = self.decode(pcm, encoded, "")
            heard = (
                heard if unprompted[0].text and share_within(heard[0].text, unprompted[0].text) > 0.4 else unprompted
            )
        if finished and len(heard[0].text) > _SYLLABLES_A_SECOND * len(pcm) / BYTES_PER_SECOND:
            heard = [each._replace(text=_TWICE.sub(r"\1", each.text)) for each in heard]  # Nobody is that quick.
        if finished and not _LOOP.search(heard[0].text):
            return heard
        heard, finished = self.decode(pcm, self._encode(_samples(pcm), _FULL_WINDOW), "")
        return heard if finished else [Recognition("", 0)]

    def decode(self, pcm: bytes, encoded: Floats, hot_words: str, beam: int = 1) -> tuple[list[Recognition], bool]:
        """Also whether the first ended by itself, within what a person could say in the time."""
        prompt = self._tokens("<|startofprev|>") + self._tokens(hot_words + _PROMPT, plain=True)[-220:] + self._task
        most = min(len(pcm) * _TOKENS_A_SECOND // BYTES_PER_SECOND + 8, 220)
        result = self._whisper.generate(
            ctranslate2.StorageView.from_array(np.ascontiguousarray(encoded)),
            [prompt],
            beam_size=beam,
            num_hypotheses=beam,
            # CTranslate2 generates at most half of this, and at most this less the prompt.
            max_length=min(2 * max(most, len(prompt)), 448),
            return_scores=True,
            return_no_speech_prob=True,
        )[0]
        floor = _DOUBTFUL if result.no_speech_prob > _NO_SPEECH else _GIBBERISH
        heard = []
        for tokens, log_chance in zip(result.sequences_ids, result.scores, strict=True):
            text = tidy(self._tokenizer.decode(tokens))
            invented = log_chance < floor or _CREDITS.search(text)
            heard.append(Recognition("" if invented else text, math.exp(log_chance)))
        return heard, len(result.sequences_ids[0]) < most

    def _load_silence(self, folder: Path, models: Models) -> Floats:
        """It is kept on disk, because it takes longer to compute than the model takes to load."""
        # Any sound will do, so long as the silence after it is as far below it as after speech.
        noise = np.random.default_rng(0).normal(0, 0.1, SAMPLE_RATE).astype(np.float32)

        def save(_: Path, target: Path) -> None:
            np.save(target / "encoded.npy", self._encode(noise, _FULL_WINDOW))

        try:
            return np.asarray(np.load(models.derive(str(folder), ["model.bin"], "silence", save) / "encoded.npy"))
        except (OSError, ValueError, EOFError):  # a read-only or damaged cache
            return self._encode(noise, _FULL_WINDOW)

    def _encode(self, samples: Floats, frames: int) -> Floats:
        features = ctranslate2.StorageView.from_array(log_mel(samples, frames, self._whisper.n_mels)[None])
        encoded = self._whisper.encode(features, to_cpu=True)
        return np.array(encoded.to(ctranslate2.DataType.float32))

    def _tokens(self, text: str, plain: bool = False) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False, encode_special_tokens=plain).ids)


def _prepare(source: str, models: Models, device: str) -> tuple[Path, str]:
    """The folder in CTranslate2's format, and the device that it has been shown to run on."""
    folder = models.locate(source)
    if not (folder / "model.bin").is_file():
        folder = models.derive(source, FILES, "int8", convert)
    cuda = device == "cuda" or (device == "auto" and ctranslate2.get_cuda_device_count() > 0)
    files = [folder / "model.bin", folder / "tokenizer.json"]
    return folder, proven_device(_exercise, files, ctranslate2.__version__, models, cuda=cuda)


def _exercise(device: str, model: str, tokenizer: str) -> None:
    whisper = ctranslate2.models.Whisper(str(Path(model).parent), device, compute_type="int8", intra_threads=1)
    features = ctranslate2.StorageView.from_array(np.zeros((1, whisper.n_mels, 100), np.float32))
    prompt = Tokenizer.from_file(tokenizer).compile().encode(_TASK, add_special_tokens=False).ids
    whisper.generate(whisper.encode(features), [list(prompt)], beam_size=1, max_length=10)


def _may_recite(heard: Recognition, hot_words: str) -> bool:
    """Given noise, Whisper reads its prompt back."""
    several = heard.text not in hot_words and len(heard.text) > _LONGEST_PHRASE
    return bool(heard.text) and heard.text in hot_words.replace(" ", "") and (several or (heard.score or 0) < _SURE)


def _pieces(pcm: bytes) -> Iterator[bytes]:
    """Speech too long for one window is cut at its quietest tenth of a second."""
    while len(pcm) > 2 * _LONGEST_PIECE:
        start, step = _LONGEST_PIECE * 3 // 5, SAMPLE_RATE // 10
        loudness = np.abs(_samples(pcm[2 * start : 2 * _LONGEST_PIECE])).reshape(-1, step).sum(axis=1)
        cut = 2 * (start + int(loudness.argmin()) * step + step // 2)
        yield pcm[:cut]
        pcm = pcm[cut:]
    yield pcm


def _samples(pcm: bytes) -> Floats:
    return np.asarray(np.frombuffer(pcm, "<i2") / np.float32(32768))
