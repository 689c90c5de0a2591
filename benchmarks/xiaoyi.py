"""Xiaoyi turns a second on one core, beside `a2a-sdk`."""

import asyncio
import itertools
import json
import re
import subprocess
import time
import uuid
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.harness import ROOT, Figure, Served, cpu_seconds, free_port, peer_python, served, wait_for
from yingda import Assistant
from yingda.protocols.xiaoyi.auth import request_headers
from yingda.testing.gateway import Gateway, gateway

PEER = ("a2a-sdk[http-server]==1.4.1", "uvicorn", "uvloop", "httptools")
PHONES = 32
TURNS_A_CONVERSATION = 5
ROUNDS, ROUND_SECONDS = 6, 1
METHOD = (
    "Turns for each second of the server's CPU time, pinned to one core, over keep-alive connections on loopback. "
    "Yingda checks an AK/SK signature, claims the task id, runs the whole pipeline with no reply cache, and stores the "
    "reply and the history in SQLite, with its default logs, metrics and traces; coalescing is off for the agent, so "
    "each piece is a frame. The peer (uvloop, httptools) keeps tasks in memory and checks no credential."
)
DAYS = ["今天", "明天", "后天", "昨天", "大后天", "下周三", "上周五", "国庆节", "中秋节", "春节", "三天后"]
DAYS += [f"{month}月{day}号" for month in range(1, 13) for day in range(1, 29)]
DATE_QUESTIONS = [
    form.format(day) for day in DAYS for form in ("{}是星期几", "{}是几月几号", "请问{}周几", "{}农历是多少")
]
DATE_ANSWER = r'"completed".*\s+.*(星期|农历|\d号)'

Drive = Callable[[float], Awaitable[int]]
"""Runs turns until a deadline, and counts them."""

assistant = Assistant()


@assistant.agent
async def streamer(text):
    for _ in range(int(text.strip("讲段"))):
        yield "四个汉字"


def post(path: str, headers: dict[str, str], call: dict) -> bytes:
    body = json.dumps({"jsonrpc": "2.0", "id": "1", **call}, ensure_ascii=False).encode()
    headers = {"host": "bench", "content-type": "application/json", "content-length": str(len(body)), **headers}
    return "\r\n".join([f"POST {path} HTTP/1.1", *map(": ".join, headers.items()), "", ""]).encode() + body


def xiaoyi_request(session: str, text: str) -> bytes:
    message = {"role": "user", "parts": [{"kind": "text", "text": text}]}
    call = {"method": "message/stream", "params": {"id": uuid.uuid4().hex, "sessionId": session, "message": message}}
    return post("/agent/message", request_headers(Served.key, Served.secret, time.time()), call)


def a2a_request(session: str, text: str) -> bytes:
    message = {"role": "ROLE_USER", "messageId": uuid.uuid4().hex, "contextId": session, "parts": [{"text": text}]}
    return post(
        "/agent/message", {"a2a-version": "1.0"}, {"method": "SendStreamingMessage", "params": {"message": message}}
    )


def over_http(
    port: int, request: Callable[[str, str], bytes], texts: list[str], frames: int, expected: str, phones: int
) -> Drive:
    """Every reply must have `frames` frames or more, and match `expected`."""
    questions, marker = itertools.cycle(texts), re.compile(expected.encode())

    async def phone(deadline: float) -> int:
        reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**24)
        for turn in itertools.count():
            if turn and time.monotonic() > deadline:
                break
            if turn % TURNS_A_CONVERSATION == 0:
                session = uuid.uuid4().hex
            writer.write(request(session, next(questions)))
            reply = await asyncio.wait_for(reader.readuntil(b"\r\n0\r\n\r\n"), 60)
            assert reply.count(b"data: ") >= frames and marker.search(reply), reply.decode()
        writer.close()
        return turn

    async def drive(deadline: float) -> int:
        return sum(await asyncio.gather(*(phone(deadline) for _ in range(phones))))

    return drive


def over_link(huawei: Gateway) -> Drive:
    questions = itertools.cycle(DATE_QUESTIONS)

    async def drive(deadline: float) -> int:
        asked = answered = 0
        while answered < asked or time.monotonic() < deadline:
            while asked - answered < PHONES and time.monotonic() < deadline:
                if asked % TURNS_A_CONVERSATION == 0:
                    huawei.session = uuid.uuid4().hex
                await huawei.send(huawei.message(next(questions)))
                asked += 1
            if answered < asked:
                frame = (await asyncio.wait_for(huawei.responses.get(), 60)).msg_detail
                assert '"failed"' not in frame, frame
                answered += '"final":true' in frame
        return answered

    return drive


@contextmanager
def a2a_server(frames: int, phones: int) -> Iterator[tuple[int, Drive]]:
    port, script = free_port(), ROOT / "benchmarks" / "peers" / "a2a_server.py"
    with subprocess.Popen(["taskset", "-c", "0", peer_python(*PEER), script, str(port), str(frames)]) as process:
        try:
            wait_for(f"http://127.0.0.1:{port}/healthz", process)
            yield process.pid, over_http(port, a2a_request, ["你好"], frames, "TASK_STATE_COMPLETED", phones)
        finally:
            process.terminate()


async def compare(work: str, pid: int, drive: Drive, frames: int, phones: int = PHONES, times: int = 0) -> Figure:
    """The two servers take turns, so that both meet the same machine. The first round only warms them up."""
    with a2a_server(frames, phones) as peer:
        sides = [(pid, drive), peer]
        for _, run in sides:
            await run(time.monotonic() + ROUND_SECONDS)
        began, turns = [cpu_seconds(pid) for pid, _ in sides], [0, 0]
        for _ in range(ROUNDS if times else ROUNDS // 3):
            for side, (_, run) in enumerate(sides):
                turns[side] += await run(time.monotonic() + ROUND_SECONDS)
        ours, theirs = (turns[side] / (cpu_seconds(pid) - began[side]) for side, (pid, _) in enumerate(sides))
    target, met = (f"{times} times", ours >= times * theirs) if times else ("", None)
    return Figure(work, ours, "turns/s", "a2a-sdk", theirs, True, target, met, METHOD)


async def compare_link() -> Figure:
    async with gateway() as huawei:
        with served(env={"YINGDA_XIAOYI_LINK": json.dumps([huawei.link_settings("bench")])}) as server:
            await huawei.say("今天星期几")
            return await compare(
                "Date questions over the WebSocket link (peer: HTTP)", server.pid, over_link(huawei), 5
            )


def measure(data: Path) -> Iterator[Figure]:
    with served(["benchmarks.xiaoyi:assistant"], {"YINGDA_XIAOYI_COALESCE_SECONDS": "0"}) as server:
        for pieces, phones, times in ((20, PHONES, 10), (200, 8, 0)):
            frames = pieces + 4
            work = f"An agent streaming {pieces} pieces ({frames} frames), {phones} at a time"
            drive = over_http(server.port, xiaoyi_request, [f"讲{pieces}段"], frames, '"completed"', phones)
            yield asyncio.run(compare(work, server.pid, drive, frames, phones, times))
    with served() as server:
        for phones, times in ((PHONES, 5), (1, 0), (10 * PHONES, 0)):
            work = f"{len(DATE_QUESTIONS):,} varied date questions, {phones} at a time (peer: 5 fixed frames)"
            drive = over_http(server.port, xiaoyi_request, DATE_QUESTIONS, 5, DATE_ANSWER, phones)
            yield asyncio.run(compare(work, server.pid, drive, 5, phones, times))
    yield asyncio.run(compare_link())
