"""Times both decoders. It runs in the peer's environment, which also shows that decoding needs only msgspec."""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

import pydantic

from benchmarks.peers import aiui_pydantic
from yingda.protocols.aiui import decode

CALLS = 100


def microseconds(decode: Callable[[bytes], object], source: bytes) -> float:
    began = time.process_time()
    for _ in range(CALLS):
        decode(source)
    return (time.process_time() - began) / CALLS * 1e6


def compare(examples: Path, rounds: int) -> None:
    times = {}
    for file in sorted(examples.glob("*.json")):
        source = file.read_bytes()
        ours = [(result.sub, result.intent) for result in decode(source).results]
        assert ours == [found[:2] for found in aiui_pydantic.decode(source)]
        pairs = [(microseconds(decode, source), microseconds(aiui_pydantic.decode, source)) for _ in range(rounds)]
        times[file.name] = [min(side) for side in zip(*pairs, strict=True)]
    print(json.dumps([pydantic.VERSION, times]))


if __name__ == "__main__":
    compare(Path(sys.argv[1]), int(sys.argv[2]))
