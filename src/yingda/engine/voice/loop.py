"""When an utterance is over, and what it does to the reply that is playing."""

import asyncio
from collections import deque
from collections.abc import AsyncIterable, Awaitable, Callable
from time import monotonic
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from yingda.base.events import Emit, Ended, SpeechBegan, SpeechEnded, Transcript
from yingda.base.request import Request
from yingda.engine.voice.attention import Attention, is_backchannel, is_hush
from yingda.engine.voice.device import OpenDevice
from yingda.engine.voice.replies import answer_to_name, pass_over
from yingda.engine.voice.speaker import Speaker
from yingda.engine.voice.transcriber import Heard, Hearer, Transcriber
from yingda.engine.voice.wake import WakeNames
from yingda.errors import Busy
from yingda.speech.endpointing import Endpointer, Mark, Recorder
from yingda.speech.foreground import faint_seconds
from yingda.speech.tasks import in_slices, task_group

OpenTurn = Callable[[], Awaitable[tuple[Request, Emit]]]

_TIME_TO_ACT = 0.5
_EARLY_SHARE = 0.64
"""Of `eos_ms`, for a complete request. It outlasts the pause at a comma, after which a correction may come."""
_GRACE_MS = 1000
_LONG_PAUSE_MS = 250
_MOST_OVERHEARD = 3


class Listening(Struct, frozen=True):
    mode: Literal["marked", "single", "continuous"] = "marked"
    """`marked`: the stream is one utterance, which the client ends. `single`: the server finds the end
    of one. `continuous`: the server finds many, and one that is meant for it cancels the reply before."""
    eos_ms: int | None = None
    """The silence that ends an utterance; none means the setting, and sooner or later by the meaning."""
    bos_ms: int | None = None
    """Stop listening after this much audio with no speech and no turn in flight."""
    partials: bool = False


async def converse(hearer: Hearer, audio: AsyncIterable[bytes], listening: Listening, open_turn: OpenTurn) -> None:
    """Answers what is said in `audio`, 16 kHz PCM. Raises `Busy`, `Unavailable` or `TooLarge`.

    `open_turn` is called as an utterance begins, or if it is said over a reply, once it has stopped that reply or the
    reply is over. Its request's text is filled in here. A cancelled turn gets no `Ended`. A turn with nothing
    recognised is only its speech events, an empty `Transcript` and `Ended`.
    """
    speech, settings = hearer.speech, hearer.speech.settings
    recogniser = await speech.recogniser.get()
    by_meaning = settings.eos_by_meaning and not listening.eos_ms and listening.mode != "marked"
    if listening.mode != "marked":
        eos_ms = listening.eos_ms or settings.eos_ms
        recorder: Recorder = Endpointer((await speech.detector.get())(), eos_ms, _GRACE_MS if by_meaning else 0)
    else:
        recorder = Endpointer((await speech.detector.get())(), None) if recogniser.local else Recorder()
    async with task_group() as tasks:
        await _Conversation(hearer, listening, open_turn, tasks, recorder, by_meaning).listen(audio)


class _Turn(Struct):
    request: Request
    emit: Emit
    answering: asyncio.Task[None] | None = None
    began_at: float = 0.0
    """When the answer did, by the clock."""
    stream_began_at: float = 0.0
    """When the stream did, by the clock, had it been sent as fast as it was spoken."""
    is_for_us: bool = False

    @property
    def running(self) -> bool:
        return self.answering is not None and not self.answering.done()

    async def wait(self, deadline: float) -> None:
        if self.answering and self.running:
            await asyncio.wait([self.answering], timeout=max(deadline - monotonic(), 0))

    async def cancel(self) -> None:
        """A request that is followed at once by another still has a moment to act."""
        await self.wait(self.began_at + _TIME_TO_ACT)
        if self.answering:
            self.answering.cancel()
            await asyncio.wait([self.answering])


class _Conversation:
    def __init__(
        self,
        hearer: Hearer,
        listening: Listening,
        open_turn: OpenTurn,
        tasks: asyncio.TaskGroup,
        recorder: Recorder,
        by_meaning: bool,
    ) -> None:
        self._hearer, self._listening, self._open_turn, self._tasks = hearer, listening, open_turn, tasks
        self._recorder, self._by_meaning = recorder, by_meaning
        self._settings = settings = hearer.speech.settings
        self._continuous = listening.mode == "continuous"
        self._wake = WakeNames(settings.wake_names if self._continuous else (), settings.wake_seconds)
        self._device = OpenDevice(cancels_echo=self._continuous and settings.echo == "cancel")
        self._attention = Attention(hearer.pipeline, self._device, self._wake)
        self._turn: _Turn | None = None
        self._speaker: Speaker | None = None
        self._overheard: deque[str] = deque(maxlen=_MOST_OVERHEARD)
        """What others said during a reply. Its results wait, since a device falls silent at each new turn."""
        self._quiet_since = self._paused_at = self._next_fade_check = 0.0
        self._ended_early_at: float | None = None
        self._may_end_early = by_meaning

    async def listen(self, audio: AsyncIterable[bytes]) -> None:
        if self._listening.mode == "marked":
            await self._begin(0)
        async for pcm in in_slices(audio):
            with self._device.hearing(pcm) as sound:
                if not await self._take(sound):
                    return
        await self._take(self._device.held_back())
        await self._end_now()
        if self._overheard and self._turn and self._turn.answering:
            await asyncio.wait([self._turn.answering])
            await self._report_overheard()

    @property
    def _replying(self) -> bool:
        return self._device.playing or (self._turn is not None and self._turn.running)

    @property
    def _has_floor(self) -> bool:
        """Whether the speaker has a turn. One who speaks over a reply has none until they prove to mean us."""
        return self._turn is not None and self._turn.answering is None

    async def _take(self, pcm: bytes) -> bool:
        """Whether to go on listening."""
        recorder = self._recorder
        for mark in recorder.feed(pcm):
            await self._follow(mark)
            if self._is_over():
                return False
        if self._speaker:
            self._speaker.progressed(recorder.seconds, recorder.unfinished)
            await self._end_by_meaning(self._speaker)
        elif self._overheard and not self._replying:
            await self._report_overheard()
        if self._replying and self._turn and self._turn.is_for_us:
            self._wake.stay_awake(min(recorder.seconds, monotonic() - self._turn.stream_began_at))
        if self._speaker or (self._turn and self._turn.running):
            self._quiet_since = recorder.seconds
        patience = self._listening.bos_ms
        return not self._is_over() and (patience is None or recorder.seconds - self._quiet_since <= patience / 1000)

    def _is_over(self) -> bool:
        return not self._continuous and self._turn is not None and self._speaker is None

    async def _follow(self, mark: Mark) -> None:
        speaker = self._speaker
        if speaker is None:
            if mark.kind == "began":
                await self._begin(mark.seconds)
        elif mark.kind == "paused":
            self._paused_at = mark.seconds
            if self._is_local():
                speaker.paused(mark.pcm)
        elif mark.kind == "resumed":
            speaker.hesitates |= mark.seconds - self._paused_at > _LONG_PAUSE_MS / 1000
            speaker.resumed()
        elif mark.kind == "due":
            heard = await self._hear(speaker, mark.pcm)
            if not heard.appraisal.unfinished or is_backchannel(heard.text) or is_hush(heard.text):
                await self._end_now()
        elif mark.kind == "ended":
            await self._end(speaker, mark)

    def _is_local(self) -> bool:
        engine = self._hearer.speech.recogniser.engine
        return engine is not None and engine.local

    async def _end_by_meaning(self, speaker: Speaker) -> None:
        recorder = self._recorder
        if not (self._by_meaning and isinstance(recorder, Endpointer)):
            return
        eos_ms, heard = self._settings.eos_ms, speaker.so_far
        if recorder.silent_ms >= _EARLY_SHARE * eos_ms:
            may_end = self._may_end_early and not (speaker.hesitates or recorder.stirs)
            if heard and heard.appraisal.complete and may_end:
                self._ended_early_at = recorder.seconds
                await self._end_now()
        elif recorder.seconds >= self._next_fade_check and self._is_local() and (pcm := recorder.unfinished()):
            # Voices further off leave no silence. It is enough that the near one has stopped, and made sense.
            self._next_fade_check = recorder.seconds + 0.1
            if eos_ms / 1000 <= faint_seconds(pcm) < eos_ms / 1000 + 0.3:
                self._next_fade_check += 0.3
                if (await self._hear(speaker, pcm)).appraisal.complete:
                    await self._end_now()

    async def _begin(self, seconds: float) -> None:
        if self._ended_early_at is not None and seconds - self._ended_early_at < self._settings.eos_ms / 1000:
            self._may_end_early = False  # they had not finished, so this person gets the full silence from now on
        if self._turn:
            # Audio sent faster than it was spoken leaves the reply the time that it would have had.
            await self._turn.wait(self._turn.stream_began_at + seconds)
        over_a_reply = self._turn is not None and self._replying
        turn = self._turn if self._turn and over_a_reply else await self._open()
        request = _later(turn.request) if over_a_reply else turn.request
        transcriber = Transcriber(self._hearer, request, self._wake)
        self._speaker = Speaker(self._hearer.speech, transcriber, self._tasks, seconds, request.voice)
        if self._listening.partials and not over_a_reply:
            self._speaker.on_partial = lambda text: turn.emit(Transcript(text, final=False))

    async def _open(self) -> _Turn:
        if self._turn:
            await self._turn.cancel()
        self._device.stop()
        await self._report_overheard()
        request, emit = await self._open_turn()
        self._turn = _Turn(request, self._device.paced(emit) if self._continuous else emit)
        await emit(SpeechBegan())
        return self._turn

    async def _hear(self, speaker: Speaker, pcm: bytes) -> Heard:
        try:
            return await speaker.hear(pcm)
        except Busy:
            if self._has_floor:
                raise
            return Heard()  # it may be anybody's speech, and is no reason to break off a reply

    async def _end_now(self) -> None:
        for mark in self._recorder.finish() or [Mark("ended", self._recorder.seconds)]:
            await self._follow(mark)

    async def _end(self, speaker: Speaker, mark: Mark) -> None:
        ended_at, has_floor = monotonic(), self._has_floor
        speaker.on_partial = None
        if has_floor and self._turn:
            await self._turn.emit(SpeechEnded())
        heard = await self._hear(speaker, mark.pcm)
        self._speaker = None
        if not has_floor and self._turn:
            verdict = await self._attention.over_a_reply(heard, speaker.began, _later(self._turn.request))
            if verdict == "others" and self._replying:
                self._overheard.append(heard.transcript)
            if verdict == "nobody" or (verdict == "others" and self._replying):
                return
            await (await self._open()).emit(SpeechEnded())
        turn = self._turn
        assert turn is not None
        turn.began_at, turn.stream_began_at = monotonic(), ended_at - mark.seconds
        turn.is_for_us = not self._continuous or await self._attention.may_be_for_us(heard, speaker.began, turn.request)
        if turn.is_for_us:
            self._wake.stay_awake(mark.seconds)
        overheard = self._continuous and not (heard.called or self._device.has_just_asked(speaker.began))
        request = replace(heard.put_in(turn.request, turn.began_at - ended_at), overheard=overheard)
        hushed = not has_floor and is_hush(heard.text) and not heard.appraisal.understood
        turn.answering = self._tasks.create_task(self._answer(turn, heard, request, hushed))

    async def _answer(self, turn: _Turn, heard: Heard, request: Request, hushed: bool) -> None:
        await turn.emit(Transcript(heard.transcript))
        if not heard.transcript:
            await turn.emit(Ended())
        elif hushed or not turn.is_for_us:
            await pass_over(heard.transcript, turn.emit)
        elif not heard.text:
            await answer_to_name(self._hearer.speech, request, heard.transcript, turn.emit)
        else:
            await self._hearer.run(request, turn.emit)

    async def _report_overheard(self) -> None:
        while self._overheard:
            text = self._overheard.popleft()
            _, emit = await self._open_turn()
            for event in (SpeechBegan(), SpeechEnded(), Transcript(text)):
                await emit(event)
            await pass_over(text, emit)


def _later(request: Request) -> Request:
    """For what the same device says next."""
    return replace(request, new_session=False)
