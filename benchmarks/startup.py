"""How long commands take to start, against the least that any Starlette program takes."""

import compileall
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.harness import ROOT, Figure, Served

RUNS = 11
METHOD = (
    f"The median of {RUNS} runs, each beside a run of `python -c 'import starlette, uvicorn'`, with a data folder "
    "that already exists. `serve` is timed until `/healthz` answers, with speech turned off."
)
RESULT = '{"nlp": {"encoding": "utf8", "format": "plain", "seq": 0, "status": 0, "text": "你好"}}'


def measure(data: Path) -> Iterator[Figure]:
    compileall.compile_dir(ROOT / "src", quiet=1)  # as an install does
    with tempfile.TemporaryDirectory() as scratch:
        server = Served(Path(scratch))
        server.add_app()
        program = Path(sys.executable).with_name("yingda")

        def run(*command: object, text: str = "") -> Callable[[], object]:
            return lambda: subprocess.run(command, input=text.encode(), env=server.env, check=True, capture_output=True)

        baseline = run(sys.executable, "-c", "import starlette, uvicorn")
        for work, action, allowed in (
            ("`yingda --help`", run(program, "--help"), 2),
            ("`yingda decode`", run(program, "decode", text=RESULT), 2),
            ("`yingda ask 今天星期几`", run(program, "ask", "今天星期几"), 5),
            ("`yingda ask 打开客厅空调关闭厨房油烟机`", run(program, "ask", "打开客厅空调关闭厨房油烟机"), 5),
            ("`yingda serve`", server.start, 8),
        ):
            pairs = []
            for _ in range(RUNS):
                took = milliseconds(action)
                server.stop()
                pairs.append((took, milliseconds(baseline)))
            ours, peer = map(statistics.median, zip(*pairs, strict=True))
            target, met = f"within {allowed} times", ours <= allowed * peer
            yield Figure(work, ours, "ms", "importing Starlette and uvicorn", peer, False, target, met, METHOD)


def milliseconds(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return (time.perf_counter() - began) * 1000
