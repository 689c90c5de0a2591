"""The speech engines of one process."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import AbstractAsyncContextManager, suppress
from pathlib import Path
from typing import cast

from yingda.base.events import Audio, Emit, Event, Failed, Text
from yingda.base.request import Voice
from yingda.errors import Unavailable
from yingda.settings.speech import SpeechSettings
from yingda.speech.codecs import BYTES_PER_SECOND
from yingda.speech.endpointing import Endpointer
from yingda.speech.engines import Detector, Effort, LocalEngine, Recogniser, Recognition, Relistener, Synthesiser
from yingda.speech.files import read_audio
from yingda.speech.slot import EngineStatus, QueuedSlot, Slot
from yingda.speech.speaking import Voices, speaking
from yingda.zh.clauses import clauses_of

_EARLY_QUEUE = 3

_SHORT_RECORDING = 15 * BYTES_PER_SECOND
FILE_EOS_MS = 1500
"""Nobody waits for the end of a recording, so a sentence may hold longer pauses."""


class Speech:
    """Engines load on first use, or in the background after `start`."""

    def __init__(self, settings: SpeechSettings, *, serving: bool = False) -> None:
        self.settings = settings
        self.recogniser = QueuedSlot[Recogniser]("recogniser", settings, serving)
        self.synthesiser = QueuedSlot[Synthesiser]("synthesiser", settings, serving)
        self.detector = Slot[Detector]("detector", settings, serving)
        self._voices = Voices(self.synthesiser, settings)
        self._drafts = self._quick = 0

    def start(self) -> None:
        for slot in (self.recogniser, self.synthesiser, self.detector):
            slot.start()

    async def load(self) -> None:
        """Waits until every engine has loaded or failed; `ready` and `status` tell which."""
        self.start()
        for slot in (self.recogniser, self.synthesiser, self.detector):
            with suppress(Unavailable):
                await slot.get(patient=True)

    @property
    def ready(self) -> bool:
        """Every engine that is not turned off has loaded."""
        hears = self.recogniser.status.state == "off" or (self.recogniser.engine and self.detector.engine)
        return bool(hears and (self.synthesiser.status.state == "off" or self.synthesiser.engine))

    @property
    def can_relisten(self) -> bool:
        return isinstance(self.recogniser.engine, Relistener)

    @property
    def is_swamped(self) -> bool:
        """Whether the recogniser has no time for an utterance that may not be over. Most that pause are."""
        return self.recogniser.load >= min(_EARLY_QUEUE, self.settings.queue)

    def status(self) -> dict[str, EngineStatus]:
        return {"recogniser": self.recogniser.status, "synthesiser": self.synthesiser.status}

    async def aclose(self) -> None:
        await self._voices.aclose()
        await asyncio.gather(self.recogniser.aclose(), self.synthesiser.aclose(), self.detector.aclose())

    async def recognise(self, pcm: bytes, hot_words: Sequence[str] = ()) -> Recognition:
        """One utterance that has been endpointed. Raises `Busy` or `Unavailable`."""
        if not pcm:
            return Recognition("")
        async with self.recogniser.use() as engine:
            return await engine.recognise(pcm, hot_words)

    async def draft(self, pcm: bytes) -> str:
        """A guess at an unfinished utterance; empty when the recogniser has better things to do."""
        engine = self.recogniser.engine
        if engine is None or self.recogniser.load >= 0 or self._quick or self._drafts >= engine.concurrency:
            return ""
        self._drafts += 1
        try:
            return await engine.draft(pcm)
        finally:
            self._drafts -= 1

    async def hypotheses(self, pcm: bytes, hot_words: Sequence[str], effort: Effort) -> Sequence[Recognition]:
        """Only if `can_relisten`. Raises `Busy` or `Unavailable`."""
        engine = cast(Relistener, self.recogniser.engine)
        if effort is not Effort.QUICK:
            async with self.recogniser.use():
                return await engine.hypotheses(pcm, hot_words, effort)
        if self._quick > self.settings.queue:
            return []
        self._quick += 1  # the smaller model has threads of its own, and need not wait for the main one
        try:
            return await engine.hypotheses(pcm, hot_words, effort)
        finally:
            self._quick -= 1

    async def utterances(self, path: Path) -> AsyncIterator[bytes]:
        """The speech in a sound file of any length."""
        endpointer = Endpointer((await self.detector.get())(), FILE_EOS_MS)
        for mark in endpointer.over(read_audio(path)):
            if mark.kind == "ended":
                yield mark.pcm

    async def transcribe(self, path: Path, hot_words: Sequence[str] = ()) -> Recognition:
        """All that is said in a sound file. The score is that of its weakest utterance."""
        heard = [await self.recognise(pcm, hot_words) async for pcm in self._pieces(path)]
        scores = [each.score for each in heard if each.text and each.score is not None]
        return Recognition("，".join(each.text for each in heard if each.text), min(scores, default=None))

    async def _pieces(self, path: Path) -> AsyncIterator[bytes]:
        """A short recording is heard whole if it has any speech, since cutting it can take a faint syllable away."""
        whole = bytearray()
        for pcm in read_audio(path):
            whole += pcm
            if len(whole) > _SHORT_RECORDING:
                break
        async for utterance in self.utterances(path):
            if len(whole) <= _SHORT_RECORDING:
                yield bytes(whole)
                return
            yield utterance

    async def say(self, texts: Iterable[Text], voice: Voice) -> bytes:
        """The whole sound of a reply. Raises `Unavailable`."""
        events: list[Event] = []

        async def keep(event: Event) -> None:
            events.append(event)

        await self.synthesiser.get()
        async with self.speaking(voice, keep) as speak:
            for text in texts:
                await speak(text)
        if events and isinstance(failure := events[-1], Failed):
            raise Unavailable(failure.message)
        return b"".join(event.pcm for event in events if isinstance(event, Audio))

    def prepare(self, reply: str, voice: Voice) -> None:
        """Starts on the first sound of a reply that is likely to come, if the voice has nothing else to do."""
        engine = self.synthesiser.engine
        if isinstance(engine, LocalEngine) and self.synthesiser.load < 0 and (clauses := clauses_of(reply)):
            self._voices.prepare(clauses[0].spoken, voice)

    def speaking(self, voice: Voice, emit: Emit) -> AbstractAsyncContextManager[Emit]:
        """An emit that also speaks each `Text`. Leaving the block waits for the last `Audio`."""
        return speaking(self._voices, voice, emit)
