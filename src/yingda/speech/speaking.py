"""Turns the text of a reply into audio, clause by clause, while the text is still coming."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from time import monotonic

from yingda.base.events import Audio, Emit, Event, Failed, Text, Understood
from yingda.base.request import Voice
from yingda.errors import YingdaError
from yingda.settings.speech import SpeechSettings
from yingda.speech.codecs import resample
from yingda.speech.engines import Synthesiser
from yingda.speech.slot import QueuedSlot
from yingda.speech.tasks import task_group
from yingda.zh.clauses import Clause, ClauseCutter

log = logging.getLogger(__name__)

_CLAUSES_AHEAD = 2
_CLAUSES_WAITING = 1000


class Voices:
    """The sound of a clause in a client's voice and rate. The latest are remembered, within a bound."""

    def __init__(self, synthesiser: QueuedSlot[Synthesiser], settings: SpeechSettings) -> None:
        self._synthesiser, self._settings = synthesiser, settings
        self._cache: OrderedDict[tuple[str, Voice], bytes] = OrderedDict()
        self._cached_bytes = 0
        self._prepared: dict[tuple[str, Voice], asyncio.Task[bytes | None]] = {}

    def prepare(self, clause: str, voice: Voice) -> None:
        """Only the latest is kept, until it is said."""
        if (clause, voice) not in self._cache and all(each.done() for each in self._prepared.values()):
            self._prepared = {(clause, voice): asyncio.create_task(self._tried(clause, voice))}

    async def aclose(self) -> None:
        await asyncio.gather(*self._prepared.values())

    async def say(self, clause: str, voice: Voice, *, needed_at: float | None) -> bytes:
        prepared = self._prepared.pop((clause, voice), None)
        return (prepared and await prepared) or await self._made(clause, voice, needed_at)

    async def _tried(self, clause: str, voice: Voice) -> bytes | None:
        with suppress(YingdaError):  # The attempt that counts reports it.
            return await self._made(clause, voice, None)
        return None

    async def _made(self, clause: str, voice: Voice, needed_at: float | None) -> bytes:
        key = (clause, voice)
        if (pcm := self._cache.get(key)) is not None:
            self._cache.move_to_end(key)
            return pcm
        # Pitch is raised by playing faster what was spoken as much slower. 100 is four semitones up.
        pitch = 2 ** ((voice.pitch - 50) / 150)
        speed = 2 ** ((voice.speed - 50) / 50) / pitch
        name = self._settings.voices.get(voice.name or "", voice.name or "")
        async with self._synthesiser.use(needed_at=needed_at) as engine:
            clip = await engine.synthesise(clause, name, speed)
        pcm = _amplify(resample(clip.pcm, round(clip.rate * pitch), voice.rate), voice.volume / 50)
        self._remember(key, pcm)
        return pcm

    def _remember(self, key: tuple[str, Voice], pcm: bytes) -> None:
        if pcm and key not in self._cache:
            self._cache[key] = pcm
            self._cached_bytes += len(pcm)
        while self._cached_bytes > self._settings.cache_megabytes << 20:
            self._cached_bytes -= len(self._cache.popitem(last=False)[1])


@asynccontextmanager
async def speaking(voices: Voices, voice: Voice, emit: Emit) -> AsyncIterator[Emit]:
    """If the voice fails, the text still goes out whole, and a `Failed` follows it."""
    speaker = _Speaker(voices, voice, emit)
    async with task_group() as tasks:
        tasks.create_task(speaker.synthesise())
        tasks.create_task(speaker.send())
        yield speaker.emit
        await speaker.finish()
    if error := speaker.failure:
        log.warning("%s", error)
        await emit(Failed(error.kind, str(error)))


class _Speaker:
    """Text goes out at once. Synthesis follows it, and stays a little ahead of sending."""

    def __init__(self, voices: Voices, voice: Voice, emit: Emit) -> None:
        self.failure: YingdaError | None = None
        self._voices, self._voice, self._emit = voices, voice, emit
        self._cutter = ClauseCutter()
        self._index = 0
        self._clauses: asyncio.Queue[tuple[int, Clause] | None] = asyncio.Queue(_CLAUSES_WAITING)
        self._sounds: asyncio.Queue[Audio | None] = asyncio.Queue(_CLAUSES_AHEAD)

    async def emit(self, event: Event) -> None:
        if isinstance(event, Text | Understood) and event.index != self._index:
            await self._queue(self._cutter.flush())
            self._index = event.index
        await self._emit(event)
        if isinstance(event, Text):
            await self._queue(self._cutter.feed(event.text if event.speech is None else event.speech))

    async def finish(self) -> None:
        await self._queue(self._cutter.flush())
        await self._clauses.put(None)

    async def synthesise(self) -> None:
        played_out_at: float | None = None
        while waiting := await self._clauses.get():
            index, clause = waiting
            if self.failure:
                continue
            try:
                # A reply that has begun is not dropped for a full queue, but lets a new one pass while it has sound.
                pcm = await self._voices.say(clause.spoken, self._voice, needed_at=played_out_at)
            except YingdaError as error:
                self.failure = error
            else:
                first = played_out_at is None
                played_out_at = max(played_out_at or 0, monotonic()) + len(pcm) / 2 / self._voice.rate
                await self._sounds.put(Audio(index, pcm, self._voice.rate, clause.written))
                if first:
                    await asyncio.sleep(0)  # the first sound leaves before the next is made
        await self._sounds.put(None)

    async def send(self) -> None:
        while sound := await self._sounds.get():
            second = 2 * sound.rate
            for start in range(0, len(sound.pcm), second):
                text = "" if start else sound.text
                await self._emit(Audio(sound.index, sound.pcm[start : start + second], sound.rate, text))

    async def _queue(self, clauses: list[Clause]) -> None:
        for clause in clauses:
            await self._clauses.put((self._index, clause))


def _amplify(pcm: bytes, gain: float) -> bytes:
    if gain == 1:
        return pcm
    import numpy as np

    samples = np.frombuffer(pcm, "<i2") * (gain / 32767)
    # Above unity, peaks are rounded off and not clipped.
    return bytes(((np.tanh(samples) if gain > 1 else samples) * 32767).astype("<i2").tobytes())
