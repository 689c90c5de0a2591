"""Recognition of one utterance while it is still being spoken."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from yingda.errors import YingdaError
from yingda.speech.codecs import BYTES_PER_SECOND
from yingda.speech.endpointing import Recorder
from yingda.speech.engines import Recognition

if TYPE_CHECKING:
    from yingda.speech import Speech

_DRAFT_SECONDS = 0.4
# Audio that is already waiting gets this long to make a guess needless.
_SETTLE_SECONDS = 0.005


def draft_interval(pcm: bytes) -> float:
    """Seconds until the next guess. A longer utterance takes longer to guess at, so it is done less often."""
    return max(_DRAFT_SECONDS, len(pcm) / BYTES_PER_SECOND / 8)


class Utterance:
    """Starts recognising at each pause, and throws the work away if speech resumes."""

    def __init__(
        self,
        speech: "Speech",
        tasks: asyncio.TaskGroup,
        hot_words: Sequence[str] = (),
        on_partial: Callable[[str], Awaitable[None]] | None = None,
    ) -> None:
        self._speech, self._tasks, self._hot_words, self._on_partial = speech, tasks, hot_words, on_partial
        self._early: asyncio.Task[Recognition | None] | None = None
        self._draft: asyncio.Task[None] | None = None
        self._next_draft = 0.0
        self._partial = ""

    def progressed(self, recorder: Recorder) -> None:
        if not self._on_partial or recorder.seconds < self._next_draft or (self._draft and not self._draft.done()):
            return
        if pcm := recorder.unfinished():
            self._next_draft = recorder.seconds + draft_interval(pcm)
            if len(pcm) > _DRAFT_SECONDS * BYTES_PER_SECOND:
                self._draft = self._tasks.create_task(self._guess(pcm))

    def paused(self, pcm: bytes) -> None:
        self._early = self._tasks.create_task(self._recognise_early(pcm))

    def resumed(self) -> None:
        if self._early:
            self._early.cancel()
            self._early = None

    def ended(self) -> None:
        """No partial result follows."""
        self._on_partial = None

    async def result(self, pcm: bytes) -> Recognition:
        if self._draft:
            self._draft.cancel()
        early = await self._early if self._early else None
        return early or await self._speech.recognise(pcm, self._hot_words)

    async def _recognise_early(self, pcm: bytes) -> Recognition | None:
        if self._draft:
            self._draft.cancel()
        await asyncio.sleep(_SETTLE_SECONDS)
        # Utterances that have ended come first; a failure is reported by the attempt that counts.
        if self._speech.recogniser.free:
            with suppress(YingdaError):
                heard = await self._speech.recognise(pcm, self._hot_words)
                await self._report(heard.text)
                return heard
        return None

    async def _guess(self, pcm: bytes) -> None:
        await asyncio.sleep(_SETTLE_SECONDS)
        with suppress(YingdaError):
            await self._report(await self._speech.draft(pcm))

    async def _report(self, text: str) -> None:
        if self._on_partial and text and text != self._partial:
            self._partial = text
            await self._on_partial(text)
