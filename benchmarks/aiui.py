"""Typed decoding of AIUI results, beside pydantic models that do the same."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.harness import ROOT, Figure, peer_python

ROUNDS, CALLS = 25, 100
METHOD = (
    "Both sides take the bytes with no hint, parse the JSON inside `text`, find the intent index and keep unknown "
    f"fields. They alternate in one process, and each file's best of {ROUNDS} rounds of CPU time counts."
)


def measure(data: Path) -> Iterator[Figure]:
    command = [peer_python("pydantic", "msgspec"), "-m", "benchmarks.aiui", data.resolve().parent / "spec" / "examples"]
    done = subprocess.run(command, cwd=ROOT, env={"PYTHONPATH": str(ROOT / "src")}, stdout=subprocess.PIPE, check=True)
    version, times = json.loads(done.stdout)
    long = [pair for name, pair in times.items() if "knowledge" in name]
    for work, pairs, average, has_target in (
        (f"Decode one of the {len(times)} examples, geometric mean", times.values(), statistics.geometric_mean, True),
        (f"Decode all {len(times)} examples in a row", times.values(), sum, True),
        (f"Decode the {len(long)} `cbm_knowledge` examples among them (6 to 11 KB each)", long, sum, False),
    ):
        ours, peer = map(average, zip(*pairs, strict=True))
        target, met = ("2× faster", peer >= 2 * ours) if has_target else ("", None)
        yield Figure(work, ours, "µs", f"pydantic {version}", peer, target=target, met=met, method=METHOD)


def microseconds(decode: Callable[[bytes], object], source: bytes) -> float:
    began = time.process_time()
    for _ in range(CALLS):
        decode(source)
    return (time.process_time() - began) / CALLS * 1e6


def compare(examples: Path) -> None:
    """Runs in the peer's environment, which also shows that decoding needs only msgspec."""
    import pydantic

    from benchmarks.peers import aiui_pydantic
    from yingda.protocols.aiui import decode

    times = {}
    for file in sorted(examples.glob("*.json")):
        source = file.read_bytes()
        assert [found[:2] for found in aiui_pydantic.decode(source)] == [
            (it.sub, it.intent) for it in decode(source).results
        ]
        rounds = [(microseconds(decode, source), microseconds(aiui_pydantic.decode, source)) for _ in range(ROUNDS)]
        times[file.name] = [min(side) for side in zip(*rounds, strict=True)]
    print(json.dumps([pydantic.VERSION, times]))


if __name__ == "__main__":
    compare(Path(sys.argv[1]))
