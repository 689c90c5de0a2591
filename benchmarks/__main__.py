"""`python -m benchmarks [TOPIC...] --data PATH`"""

import argparse
from importlib import import_module
from pathlib import Path

parser = argparse.ArgumentParser()
parser.add_argument("topics", nargs="*")
parser.add_argument("--data", type=Path, required=True)
args = parser.parse_args()
for topic in args.topics:
    for f in import_module(f"benchmarks.{topic}").measure(args.data):
        print(
            f"{f.work}: {f.ours:.4g} {f.unit} | {f.peer_name} {f.peer} | x{f.advantage} | {f.target} {f.met}",
            flush=True,
        )
