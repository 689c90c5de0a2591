"""`python -m benchmarks [TOPIC...] --data PATH`: measure, print, and rewrite those topics in docs/performance.md."""

import argparse
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from pathlib import Path

from benchmarks import report
from benchmarks.harness import Figure


def measure(topic: str, data: Path) -> list[Figure]:
    figures = []
    for figure in import_module(f"benchmarks.{topic}").measure(data):
        print(report.row(figure), flush=True)
        figures.append(figure)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=f"default: all of {', '.join(report.TOPICS)}")
    parser.add_argument("--data", type=Path, required=True, help="the folder of evaluation data")
    parser.add_argument("--write", action="store_true", help="rewrite the docs; otherwise only print")
    args = parser.parse_args()
    if not args.data.is_dir():
        parser.error(f"there is no folder {args.data}")
    for topic in args.topics or report.TOPICS:
        # A process each, so that no topic inherits another's caches, threads or memory.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            figures = process.submit(import_module("benchmarks.__main__").measure, topic, args.data.absolute()).result()
        if args.write:
            report.update(topic, figures)


if __name__ == "__main__":
    main()
