"""`yingda load`"""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlsplit

from yingda.cli.common import make_runtime, print_json
from yingda.errors import BadInput
from yingda.server.listening import allow_open_files
from yingda.speech.files import read_audio
from yingda.testing.load import Recording, Report, Target, drive, percentile

MOST_DEVICES = 20_000
MOST_SECONDS = 3600
NOTICEABLE_LAG = 0.02
_QUESTIONS = ("今天星期几", "现在几点了", "明天是几号", "距离国庆节还有几天", "下周三是农历几号")
_SHARES = {"p50": 0.5, "p95": 0.95, "p99": 0.99, "max": 1}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("url", metavar="URL", help="a server of yours; with no path, its AIUI v3 chain")
    parser.add_argument("--app", metavar="NAME", help="take the credential from this install (default: its only app)")
    parser.add_argument("--appid", default="", metavar="A")
    parser.add_argument("--api-key", default="", metavar="K")
    parser.add_argument("--api-secret", default="", metavar="S")
    parser.add_argument("--devices", type=int, default=10, metavar="N", help="default: 10")
    parser.add_argument("--seconds", type=float, default=30, help="how long to go on (default: 30)")
    parser.add_argument("--every", type=float, default=10, metavar="SECONDS", help="each device's pace (default: 10)")
    asked = parser.add_mutually_exclusive_group()
    asked.add_argument("--text", action="append", help="a question to type; repeat it for more (default: dates)")
    asked.add_argument("--audio", action="append", type=Path, metavar="FILE", help="a question to say in real time")
    parser.add_argument("--opus", action="store_true", help="send and receive Opus rather than PCM")
    parser.add_argument("--json", action="store_true", help="print the figures as one object")


async def run(args: argparse.Namespace) -> int:
    if not (0 < args.devices <= MOST_DEVICES and 0 < args.seconds <= MOST_SECONDS and args.every >= 0):
        raise BadInput(f"use 1 to {MOST_DEVICES} devices, for up to {MOST_SECONDS} seconds")
    target = await _target(args)
    if args.audio and target.is_xiaoyi:
        raise BadInput("Xiaoyi carries no audio; use --text, or an AIUI address")
    recordings = [Recording.of(b"".join(read_audio(path)), opus=args.opus) for path in args.audio or ()]
    questions: Sequence[str | Recording] = recordings or args.text or _QUESTIONS
    allow_open_files(args.devices)
    print(f"{args.devices} devices, each asking every {args.every:g} s, for {args.seconds:g} s", file=sys.stderr)
    report = await drive(target, questions, args.devices, args.seconds, args.every)
    _print(report, "first sound" if recordings else "first words", args.json)
    if (lag := percentile(report.driver_lag, 0.95)) > NOTICEABLE_LAG:
        print(f"This command itself ran {lag * 1000:.0f} ms late: give it a core of its own.", file=sys.stderr)
    return 1 if report.failures else 0


async def _target(args: argparse.Namespace) -> Target:
    url = urlsplit(args.url)
    if url.scheme not in ("http", "https", "ws", "wss") or not url.hostname:
        raise BadInput("the URL must be like ws://127.0.0.1:8000/v3/aiint/sos or http://127.0.0.1:8000/agent/message")
    if url.path in ("", "/"):
        url = url._replace(scheme=url.scheme.replace("http", "ws"), path="/v3/aiint/sos")
    if args.api_key or args.api_secret:
        return Target(url.geturl(), args.appid, args.api_key, args.api_secret)
    runtime = make_runtime(args)
    async with runtime.db.opened():
        apps = [await runtime.apps.named(args.app)] if args.app else await runtime.apps.all()
    # Unasked, a stored secret goes to no other machine.
    if len(apps) != 1 or not (args.app or url.hostname in ("127.0.0.1", "localhost", "::1")):
        raise BadInput("name a credential: --app NAME, or --appid, --api-key and --api-secret")
    return Target(url.geturl(), apps[0].id, apps[0].key, apps[0].secret)


def _print(report: Report, first: str, as_json: bool) -> None:
    timings = {
        name: {label: round(percentile(values, share) * 1000, 1) for label, share in _SHARES.items()}
        for name, values in (("first_ms", report.first), ("whole_ms", report.whole))
        if values
    }
    turns, failed = len(report.first), report.failures.total()
    if as_json:
        print_json({"turns": turns, "failed": failed, "seconds": report.seconds, **timings, "errors": report.failures})
        return
    print(f"{turns} turns answered ({turns / report.seconds:.1f} a second), {failed} failed")
    if timings:
        print(f"{'ms':12}", *(f"{label:>8}" for label in _SHARES))
    for name, row in zip((first, "whole turn"), timings.values(), strict=False):
        print(f"{name:12}", *(f"{value:8.1f}" for value in row.values()))
    for message, count in report.failures.most_common(5):
        print(f"{count} failed: {message}")
