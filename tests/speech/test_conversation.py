import asyncio

import pytest

from yingda import Assistant
from yingda.base.events import Audio, Ended, SpeechBegan, SpeechEnded, Split, Text, Transcript
from yingda.base.request import Request, Voice
from yingda.engine.voice import Listening, converse
from yingda.errors import Busy, TooLarge
from yingda.speech.engines import Clip, LocalEngine
from yingda.testing.speech import FakeRecogniser, silence, utterance

CONTINUOUS = Listening("continuous")


class Device:
    def __init__(self, voice=None):
        self.log = []
        self.turns = 0
        self.voice = voice
        self._changed = asyncio.Event()

    async def open_turn(self):
        self.turns += 1
        number = self.turns

        async def emit(event):
            self.log.append((number, event))
            self._changed.set()

        return Request("", voice=self.voice), emit

    def events(self, kind, turn=None):
        return [event for number, event in self.log if type(event) is kind and turn in (None, number)]

    def heard(self):
        return [event.text for event in self.events(Transcript) if event.final]

    async def until(self, kind, count=1):
        while len(self.events(kind)) < count:
            self._changed.clear()
            await self._changed.wait()


class Watched(FakeRecogniser):
    local = True
    concurrency = 1

    def __init__(self):
        self.calls = []
        self.called, self.open = asyncio.Event(), asyncio.Event()
        self.open.set()

    async def recognise(self, pcm, hot_words):
        self.calls.append(pcm)
        self.called.set()
        await self.open.wait()
        return await super().recognise(pcm, hot_words)


@pytest.fixture
def watched(runtime):
    runtime.speech.recogniser.engine = Watched()
    return runtime.speech.recogniser.engine


async def stream(audio, size=1280):
    for start in range(0, len(audio), size):
        yield audio[start : start + size]


async def test_a_marked_stream_is_one_turn_whatever_its_pauses(runtime):
    device = Device()
    await converse(runtime, stream(utterance("你好") + silence(2) + utterance("再见")), Listening(), device.open_turn)
    kinds = [type(event) for _, event in device.log]
    assert kinds[:4] == [SpeechBegan, SpeechEnded, Transcript, Split]
    assert kinds[-1] is Ended
    assert device.heard() == ["你好再见"]


@pytest.mark.parametrize("audio", [b"", silence(1)], ids=["empty", "silent"])
async def test_nothing_heard_runs_no_turn(runtime, watched, audio):
    device = Device()
    await converse(runtime, stream(audio), Listening(), device.open_turn)
    assert [event for _, event in device.log] == [SpeechBegan(), SpeechEnded(), Transcript(""), Ended()]
    assert not watched.calls


@pytest.mark.parametrize(("eos_ms", "heard"), [(None, ["一二", "三"]), (300, ["一", "二", "三"]), (3000, ["一二三"])])
async def test_the_ending_silence_is_adjustable(runtime, eos_ms, heard):
    device = Device()
    audio = silence(1) + utterance("一") + silence(0.45) + utterance("二") + silence(2) + utterance("三")
    await converse(runtime, stream(audio), Listening("continuous", eos_ms), device.open_turn)
    assert device.heard() == heard


async def test_the_recogniser_gets_the_same_audio_however_it_was_sent(runtime, watched):
    audio = silence(0.77) + utterance("开灯") + silence(30) + utterance("关灯") + silence(1)
    received = []
    for size in (334, 1280, len(audio)):
        device = Device()
        await converse(runtime, stream(audio, size), CONTINUOUS, device.open_turn)
        assert device.heard() == ["开灯", "关灯"]
        assert len(device.events(Ended)) == 2
        received.append(set(watched.calls))
        watched.calls.clear()
    assert received[0] == received[1] == received[2]
    assert all(pcm.startswith(silence(0.25)) for pcm in received[0])


@pytest.mark.parametrize("assistant", [Assistant(builtin=["datetime"])])
async def test_the_first_clause_is_made_during_the_silence_and_only_once(runtime, watched):
    clauses, asked = [], asyncio.Event()

    class Local(LocalEngine):
        async def synthesise(self, clause, voice, speed):
            clauses.append(clause)
            asked.set()
            return Clip(utterance(clause), 16000)

    runtime.speech.synthesiser.engine = Local(runtime.settings.speech)
    device = Device(Voice())

    async def audio():
        yield utterance("今天星期几") + silence(0.2)
        await asked.wait()
        assert [event for _, event in device.log] == [SpeechBegan()]
        yield silence(0.6)

    await converse(runtime, audio(), Listening("single"), device.open_turn)
    assert device.events(Audio)
    assert len(clauses) == len(set(clauses)) > 1


async def test_recognition_starts_at_a_pause_but_nothing_acts_before_the_endpoint(runtime, watched):
    device = Device()

    async def audio():
        for words in ("打开", "台灯"):
            watched.called.clear()
            yield utterance(words) + silence(0.3)
            await watched.called.wait()
            assert [event for _, event in device.log] == [SpeechBegan()]
        yield silence(0.5)

    await converse(runtime, audio(), Listening("single"), device.open_turn)
    assert device.heard() == ["打开台灯"]
    assert len(watched.calls) == 2


async def test_partials_come_while_speech_goes_on(runtime):
    device = Device()

    async def audio():
        for count, words in enumerate(("今天是", "星期几"), 1):
            yield utterance(words)
            await device.until(Transcript, count)

    await converse(runtime, audio(), Listening(partials=True), device.open_turn)
    assert device.events(Transcript) == [
        Transcript("今天是", final=False),
        Transcript("今天是星期几", final=False),
        Transcript("今天是星期几"),
    ]


async def test_a_stuck_partial_does_not_hold_up_the_final_result(runtime, watched):
    device, drafting = Device(), asyncio.Event()

    async def draft(pcm):
        drafting.set()
        await asyncio.Event().wait()

    async def audio():
        yield utterance("今天星期几")
        await drafting.wait()

    watched.draft = draft
    await converse(runtime, audio(), Listening(partials=True), device.open_turn)
    assert device.heard() == ["今天星期几"]


storyteller = Assistant()


@storyteller.agent
async def tell(turn):
    if turn.query == "讲故事":
        yield "从前，有座山"
        await asyncio.Event().wait()
    yield "好的。"


@pytest.mark.parametrize("assistant", [storyteller])
async def test_new_speech_cancels_the_reply_and_history_keeps_what_was_said(runtime):
    async def audio():
        yield utterance("讲故事") + silence(0.7)
        await device.until(Audio)
        yield utterance("换一个故事") + silence(0.7)

    device = Device(Voice())
    await converse(runtime, audio(), CONTINUOUS, device.open_turn)
    numbers = [number for number, _ in device.log]
    assert numbers == sorted(numbers)
    assert "".join(event.text for event in device.events(Text, 1)) == "从前，有座山"
    assert not device.events(Ended, 1)
    history = (await runtime.conversations.load(Request(""))).history
    assert [exchange.answer for exchange in history] == ["从前，", "好的。"]


async def test_speech_that_follows_at_once_does_not_lose_the_utterance_before(runtime, watched):
    device = Device()

    async def audio():
        watched.open.clear()
        asyncio.get_running_loop().call_later(0.05, watched.open.set)
        yield utterance("开灯") + silence(0.7)
        yield utterance("关窗")

    await converse(runtime, audio(), CONTINUOUS, device.open_turn)
    assert device.heard() == ["开灯", "关窗"]


async def test_listening_ends_after_a_long_quiet(runtime):
    async def endless():
        while True:
            yield silence(0.5)

    device = Device()
    await converse(runtime, endless(), Listening("continuous", bos_ms=5000), device.open_turn)
    assert device.turns == 0


async def test_a_full_queue_refuses_at_once_and_text_goes_on(runtime, watched):
    watched.open.clear()
    queued = [asyncio.create_task(runtime.speech.recognise(utterance("好"))) for _ in range(9)]
    await watched.called.wait()
    with pytest.raises(Busy, match="recogniser is busy"):
        await converse(runtime, stream(utterance("你好")), Listening(), Device().open_turn)
    device = Device()
    await runtime.run(Request("你好"), (await device.open_turn())[1])
    assert device.events(Ended)
    watched.open.set()
    assert {heard.text for heard in await asyncio.gather(*queued)} == {"好"}


async def test_a_minute_is_the_limit(runtime):
    audio = utterance("啊" * 310)
    with pytest.raises(TooLarge, match="60 seconds"):
        await converse(runtime, stream(audio), Listening(), Device().open_turn)
    device = Device()
    await converse(runtime, stream(audio), CONTINUOUS, device.open_turn)
    assert [len(text) for text in device.heard()] == [300, 10]
