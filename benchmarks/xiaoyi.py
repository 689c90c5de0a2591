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
from typing import NamedTuple

from benchmarks.harness import ROOT, Figure, Served, cpu_seconds, free_port, peer_python, served, wait_for
from yingda import Assistant
from yingda.protocols.xiaoyi.auth import request_headers
from yingda.testing.gateway import gateway

PEER = ("a2a-sdk[http-server]==1.4.1", "uvicorn", "uvloop", "httptools")
CONNECTIONS = 32
TURNS_A_CONVERSATION = 5
SECONDS = 4
METHOD = (
    f"Turns for each second of the server's CPU time, pinned to one core, with {CONNECTIONS} keep-alive connections on "
    "loopback. Yingda checks an AK/SK signature, claims the task id, and stores the reply and the history in SQLite, "
    "with its default logs, metrics and traces; coalescing is off for the agent, so each piece is a frame. The peer "
    "(uvloop, httptools) sends as many frames or fewer, keeps tasks in memory and checks no credential."
)
DAYS = ["今天", "明天", "后天", "昨天", "大后天", "下周三", "上周五", "国庆节", "中秋节", "春节", "三天后"]
DAYS += [f"{month}月{day}号" for month in range(1, 13) for day in range(1, 29)]
DATE_QUESTIONS = [
    form.format(day) for day in DAYS for form in ("{}是星期几", "{}是几月几号", "请问{}周几", "{}农历是多少")
]
DATE_ANSWER = r'"completed".*\s+.*(星期|农历|\d号)'

assistant = Assistant()


@assistant.agent
async def streamer(text):
    for _ in range(int(text.strip("讲段"))):
        yield "四个汉字"


class Peer(NamedTuple):
    port: int
    pid: int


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


async def rate(pid: int, drive: Callable[[float], Awaitable[int]]) -> float:
    """`drive` runs turns until a deadline, and counts them. The first second warms the server up."""
    await drive(time.monotonic() + 1)
    before = cpu_seconds(pid)
    turns = await drive(time.monotonic() + SECONDS)
    return turns / (cpu_seconds(pid) - before)


def over_http(
    server: Served | Peer,
    request: Callable[[str, str], bytes],
    texts: list[str],
    frames: int,
    expected: str,
    connections: int = CONNECTIONS,
) -> float:
    """Every reply must have `frames` frames or more, and match `expected`."""
    questions, marker = itertools.cycle(texts), re.compile(expected.encode())

    async def phone(deadline: float) -> int:
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port, limit=2**24)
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
        return sum(await asyncio.gather(*(phone(deadline) for _ in range(connections))))

    return asyncio.run(rate(server.pid, drive))


def peer(frames: int, connections: int = CONNECTIONS) -> float:
    with a2a_server(frames) as server:
        return over_http(server, a2a_request, ["你好"], frames, "TASK_STATE_COMPLETED", connections)


@contextmanager
def a2a_server(frames: int) -> Iterator[Peer]:
    port, script = free_port(), ROOT / "benchmarks" / "peers" / "a2a_server.py"
    with subprocess.Popen(["taskset", "-c", "0", peer_python(*PEER), script, str(port), str(frames)]) as process:
        try:
            wait_for(f"http://127.0.0.1:{port}/healthz", process)
            yield Peer(port, process.pid)
        finally:
            process.terminate()


async def over_link() -> float:
    questions = itertools.cycle(DATE_QUESTIONS)
    async with gateway() as huawei:

        async def ask(turn: int) -> None:
            if turn % TURNS_A_CONVERSATION == 0:
                huawei.session = uuid.uuid4().hex
            await huawei.send(huawei.message(next(questions)))

        async def drive(deadline: float) -> int:
            asked = answered = 0
            while answered < asked or time.monotonic() < deadline:
                while asked - answered < CONNECTIONS and time.monotonic() < deadline:
                    await ask(asked := asked + 1)
                if answered < asked:
                    frame = (await asyncio.wait_for(huawei.responses.get(), 60)).msg_detail
                    assert '"failed"' not in frame, frame
                    answered += '"final":true' in frame
            return answered

        with served(env={"YINGDA_XIAOYI_LINK": json.dumps([huawei.link_settings("bench")])}) as server:
            return await rate(server.pid, drive)


def figure(work: str, ours: float, theirs: float, times: int = 0) -> Figure:
    target, met = (f"{times} times", ours >= times * theirs) if times else ("", None)
    return Figure(work, ours, "turns/s", "a2a-sdk", theirs, True, target, met, METHOD)


def measure(data: Path) -> Iterator[Figure]:
    with served(["benchmarks.xiaoyi:assistant"], {"YINGDA_XIAOYI_COALESCE_SECONDS": "0"}) as server:
        for pieces, times in ((20, 10), (200, 0)):
            frames = pieces + 4
            ours = over_http(server, xiaoyi_request, [f"讲{pieces}段"], frames, '"completed"')
            yield figure(f"An agent streaming {pieces} pieces ({frames} frames)", ours, peer(frames), times)
    five_frames = peer(5)
    with served() as server:
        work = f"{len(DATE_QUESTIONS):,} different date questions through the whole pipeline"
        ours = over_http(server, xiaoyi_request, DATE_QUESTIONS, 5, DATE_ANSWER)
        yield figure(f"{work}; the peer sends five fixed frames", ours, five_frames, 5)
        for connections in (1, 10 * CONNECTIONS):
            ours = over_http(server, xiaoyi_request, DATE_QUESTIONS, 5, DATE_ANSWER, connections)
            yield figure(f"The same, {connections} at a time", ours, peer(5, connections))
    yield figure(
        "The same, over the outbound WebSocket link; the peer over HTTP", asyncio.run(over_link()), five_frames
    )
