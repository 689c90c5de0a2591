"""How many devices one server holds with the real engines, beside release 0.1.0."""

import asyncio
import math
import random
import sys
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from statistics import quantiles

from benchmarks import spoken
from benchmarks.harness import RELEASE, Figure, Served, peer_python
from yingda.errors import YingdaError
from yingda.protocols.aiui.codes import AiuiError
from yingda.speech.codecs import BYTES_PER_SECOND
from yingda.testing.room import Room

PERIOD, TOO_MANY, USUAL, LEAST_TURNS = 10, 32, 8, 24
METHOD = (
    f"Each device says a synthesised command every {PERIOD} s, at a moment of its own, to v3 in continuous mode. The "
    f"commands differ, and each server has had one round to warm up. A number of devices is held if, of {LEAST_TURNS} "
    "turns or more, 95% of the replies start within 1 s of the end of speech. It is found by bisection, to the nearest "
    "two; the devices run on the same cores. A misheard command that gets no reply is left out."
)


def measure(data: Path) -> Iterator[Figure]:
    release = peer_python(RELEASE)
    (ours, our_waits), (theirs, their_waits) = (asyncio.run(most_held(each)) for each in (sys.executable, release))
    goal = {"higher_is_better": True, "target": "twice", "met": ours >= 2 * max(theirs, 1), "method": METHOD}
    yield Figure("Devices held, with varied commands", ours, "devices", "release 0.1.0", theirs, **goal)
    for name, at in (("median", 9), ("95th percentile", 18)):
        mine, other = (quantiles(waits, n=20, method="inclusive")[at] for waits in (our_waits, their_waits))
        yield Figure(f"First sound with {USUAL} devices, {name}", mine, "s", "release 0.1.0", other, method=METHOD)


async def most_held(python: Path | str) -> tuple[int, list[float]]:
    """Also the waits with the usual number of devices."""
    await spoken.download()
    clips = []
    for texts in spoken.commands().values():
        clips += await spoken.synthesised([f"{text}。" for text in texts])
    random.Random(0).shuffle(clips)
    commands = cycle([(pcm, spoken.speech_ends(pcm)) for pcm in clips])
    async with spoken.speech_server(python=python) as server:

        async def waits_with(devices: int) -> list[float]:
            rounds = range(math.ceil(LEAST_TURNS / devices))
            return [each for _ in rounds for each in await one_round(server, list(islice(commands, devices)))]

        await one_round(server, list(islice(commands, USUAL)))
        usual = await waits_with(USUAL) + await waits_with(USUAL)
        held, failed = (USUAL, TOO_MANY) if are_quick(usual) else (0, USUAL)
        while failed - held > 2:
            devices = (held + failed) // 2
            if are_quick(await waits_with(devices)):
                held = devices
            else:
                failed = devices
        return held, usual


def are_quick(waits: list[float]) -> bool:
    return bool(waits) and sum(seconds <= 1 for seconds in waits) >= 0.95 * len(waits)


async def one_round(server: Served, commands: list[tuple[bytes, float]]) -> list[float]:
    async def wait(number: int, pcm: bytes, ends: float) -> float | None:
        # Each has its own share of the period to end in, so that one round stands for many.
        moment = PERIOD * (number + random.Random(number).random()) / len(commands)
        await asyncio.sleep(moment + 3 - ends)
        room = Room()
        room.say(pcm, after=0.3)
        try:
            visit = await spoken.Visit(room).stay(server, len(pcm) / BYTES_PER_SECOND + 1.1)
        except (YingdaError, AiuiError):
            return float("inf")
        return visit.sounded[0] - 0.3 - ends if visit.sounded else None

    waits = await asyncio.gather(*(wait(number, *command) for number, command in enumerate(commands)))
    return [seconds for seconds in waits if seconds is not None]
