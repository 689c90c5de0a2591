"""One person's utterance, from its first sound until it has been heard out."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from yingda.base.request import Voice
from yingda.engine.voice.transcriber import Heard, Transcriber
from yingda.errors import YingdaError
from yingda.speech import Speech
from yingda.speech.codecs import BYTES_PER_SECOND
from yingda.speech.endpointing import DRAFT_SECONDS, draft_interval

# Audio that is already waiting gets this long to make a guess needless.
_SETTLE_SECONDS = 0.005


class Speaker:
    """Starts to listen at each pause, and throws the work away if speech resumes."""

    def __init__(
        self, speech: Speech, transcriber: Transcriber, tasks: asyncio.TaskGroup, began: float, voice: Voice | None
    ) -> None:
        self.began, self._voice = began, voice
        self.on_partial: Callable[[str], Awaitable[None]] | None = None
        self.hesitates = False
        """They have gone on after a long pause, and so may again."""
        self._speech, self._transcriber, self._tasks = speech, transcriber, tasks
        self._early: asyncio.Task[None] | None = None
        self._early_pcm = b""
        self._latest: tuple[bytes, Heard] | None = None
        self._draft: asyncio.Task[None] | None = None
        self._next_draft = 0.0
        self._partial = ""

    @property
    def so_far(self) -> Heard | None:
        """What they have said, if they are silent now and it has been worked out."""
        return self._latest[1] if self._latest else None

    def progressed(self, seconds: float, unfinished: Callable[[], bytes]) -> None:
        if not self.on_partial or seconds < self._next_draft or (self._draft and not self._draft.done()):
            return
        if pcm := unfinished():
            self._next_draft = seconds + draft_interval(pcm)
            if len(pcm) > DRAFT_SECONDS * BYTES_PER_SECOND:
                self._draft = self._tasks.create_task(self._guess(pcm))

    def paused(self, pcm: bytes) -> None:
        self.resumed()
        self._early, self._early_pcm = self._tasks.create_task(self._hear_early(pcm)), pcm

    def resumed(self) -> None:
        if self._early:
            self._early.cancel()
        self._early = self._latest = None

    async def hear(self, pcm: bytes) -> Heard:
        """Raises `Busy` or `Unavailable`."""
        if self._draft:
            self._draft.cancel()
        if self._early and self._early_pcm == pcm:
            await self._early
        elif self._early:
            self.resumed()
        if self._latest is None or self._latest[0] != pcm:
            self._latest = pcm, await self._transcriber.hear(pcm)
        return self._latest[1]

    async def _hear_early(self, pcm: bytes) -> None:
        if self._draft:
            self._draft.cancel()
        await asyncio.sleep(_SETTLE_SECONDS)
        # Utterances that have ended come first; a failure is reported by the attempt that counts.
        if not self._speech.is_swamped:
            with suppress(YingdaError):
                self._latest = pcm, await self._transcriber.hear(pcm)
                if self._voice:
                    self._speech.prepare(self._latest[1].reply, self._voice)
                await self._report(self._latest[1].transcript)

    async def _guess(self, pcm: bytes) -> None:
        await asyncio.sleep(_SETTLE_SECONDS)
        with suppress(YingdaError):
            await self._report(await self._speech.draft(pcm))

    async def _report(self, text: str) -> None:
        if self.on_partial and text and text != self._partial:
            self._partial = text
            await self.on_partial(text)
