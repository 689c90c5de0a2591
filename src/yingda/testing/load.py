"""Many simulated devices, each asking at a steady pace, and how long their answers took."""

import asyncio
import itertools
import os
import ssl
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass, field
from functools import cache

import httpx

from yingda.errors import Unavailable, YingdaError
from yingda.protocols import aiui
from yingda.protocols.aiui.client import AiuiClient, Options
from yingda.protocols.xiaoyi.client import new_request, read_events
from yingda.protocols.xiaoyi.frames import ArtifactUpdate, parse_frame
from yingda.speech.codecs import BYTES_PER_SECOND, Encoder

FRAME_SECONDS = 0.04
TIMEOUT_SECONDS = 30


@dataclass(frozen=True)
class Target:
    url: str
    """An AIUI chain's address, or a Xiaoyi agent's."""
    appid: str
    key: str
    secret: str = field(repr=False)

    @property
    def is_xiaoyi(self) -> bool:
        return self.url.startswith("http") and not self.url.endswith("/v2/aiui")


@dataclass(frozen=True)
class Recording:
    frames: Sequence[bytes]
    encoding: str

    @classmethod
    def of(cls, pcm: bytes, *, opus: bool) -> "Recording":
        """Encoded once, so that the devices cost the driver little."""
        size = round(BYTES_PER_SECOND * FRAME_SECONDS)
        encoder = Encoder("opus" if opus else "raw")
        frames = [encoder.feed(pcm[start : start + size], 16000) for start in range(0, len(pcm), size)]
        return cls([frame for frame in frames if frame], "opus-wb" if opus else "raw")


@dataclass
class Report:
    first: list[float] = field(default_factory=list)
    """Seconds from the end of each question until its first sound, or for text its first words."""
    whole: list[float] = field(default_factory=list)
    failures: Counter[str] = field(default_factory=Counter)
    driver_lag: list[float] = field(default_factory=list)
    """How late the driver's own timers fired. If they lag, so does everything that it measures."""
    seconds: float = 0


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))] if values else float("nan")


class _Stopwatch:
    def __init__(self) -> None:
        self.asked = time.perf_counter()
        self.first: float | None = None

    def answer_began(self) -> None:
        if self.first is None:
            self.first = time.perf_counter() - self.asked


Ask = Callable[[str | Recording, _Stopwatch], Awaitable[None]]


async def drive(
    target: Target, questions: Sequence[str | Recording], devices: int, seconds: float, every: float
) -> Report:
    """Each device asks once `every` seconds, or with 0 as soon as it has its answer. Their starts are spread out."""
    report, began, run = Report(), time.perf_counter(), os.urandom(4).hex()

    async def device(number: int) -> None:
        due = began + every * number / devices
        async with _connect(target, f"load-{run}-{number}") as ask:
            for question in itertools.islice(itertools.cycle(questions), number % len(questions), None):
                if due >= began + seconds:
                    return
                await asyncio.sleep(due - time.perf_counter())
                await _time(ask, question, report)
                due = max(due + every, time.perf_counter())

    watching = asyncio.create_task(_watch_lag(report))
    try:
        await asyncio.gather(*map(device, range(devices)))
    finally:
        watching.cancel()
    report.seconds = time.perf_counter() - began
    return report


async def _time(ask: Ask, question: str | Recording, report: Report) -> None:
    stopwatch = _Stopwatch()
    try:
        await ask(question, stopwatch)
        if stopwatch.first is None:
            raise Unavailable("the turn ended with no answer")
    except (YingdaError, httpx.HTTPError) as error:
        report.failures[str(error) or type(error).__name__] += 1
        await asyncio.sleep(0.1)  # a server that is down is not hammered
    else:
        report.first.append(stopwatch.first)
        report.whole.append(time.perf_counter() - stopwatch.asked)


async def _watch_lag(report: Report) -> None:
    while True:
        due = time.perf_counter() + 0.05
        await asyncio.sleep(0.05)
        report.driver_lag.append(max(0, time.perf_counter() - due))


def _connect(target: Target, name: str) -> AbstractAsyncContextManager[Ask]:
    return _phone(target, name) if target.is_xiaoyi else _speaker(target, name)


@asynccontextmanager
async def _speaker(target: Target, name: str) -> AsyncIterator[Ask]:
    async def ask(question: str | Recording, stopwatch: _Stopwatch) -> None:
        if isinstance(question, str):
            async for result in client.ask(question):
                if isinstance(result.value, aiui.Reply) or result.sub == "nlp":
                    stopwatch.answer_began()
            return
        options = Options(encoding=question.encoding, voice="", voice_encoding=question.encoding)
        async for result in client.ask(_speak(question, stopwatch), options):
            if isinstance(result.value, aiui.Tts):
                stopwatch.answer_began()

    async with AiuiClient(
        target.url, target.appid, target.key, target.secret, sn=name, timeout=TIMEOUT_SECONDS
    ) as client:
        yield ask


async def _speak(recording: Recording, stopwatch: _Stopwatch) -> AsyncIterator[bytes]:
    began = time.perf_counter()
    for number, frame in enumerate(recording.frames):
        await asyncio.sleep(began + number * FRAME_SECONDS - time.perf_counter())
        yield frame
    stopwatch.asked = time.perf_counter()


@asynccontextmanager
async def _phone(target: Target, name: str) -> AsyncIterator[Ask]:
    async def ask(question: str | Recording, stopwatch: _Stopwatch) -> None:
        message = {"role": "user", "parts": [{"kind": "text", "text": question}]}
        request = new_request(
            "message/stream", params={"id": os.urandom(8).hex(), "sessionId": name, "message": message}
        )
        async with http.stream("POST", target.url, json=request) as response:
            if response.status_code != 200:
                raise Unavailable(f"HTTP {response.status_code}")
            async for event in read_events(response):
                frame = parse_frame(event)
                if frame.error and not frame.error.is_success:
                    raise Unavailable(frame.error.message)
                if isinstance(frame.result, ArtifactUpdate):
                    stopwatch.answer_began()

    headers = {"Authorization": f"Bearer {target.secret}"}
    async with httpx.AsyncClient(headers=headers, timeout=TIMEOUT_SECONDS, verify=_tls(), trust_env=False) as http:
        yield ask


_tls = cache(ssl.create_default_context)
