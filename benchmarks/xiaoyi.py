"""Xiaoyi turns a second on one core, over both bindings."""

import asyncio
import json
import time
import uuid
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, nullcontext
from dataclasses import replace
from pathlib import Path

from benchmarks.harness import Figure, Served
from benchmarks.turns import AGENT, DATES, EVERY_WORK, Ask, Work, compare, event_stream
from yingda.protocols.xiaoyi.auth import request_headers
from yingda.testing.gateway import gateway


def stream_request(task: str, conversation: str, text: str) -> dict:
    message = {"role": "user", "parts": [{"kind": "text", "text": text}]}
    return {"method": "message/stream", "params": {"id": task, "sessionId": conversation, "message": message}}


def checked(reply: str, work: Work) -> str:
    """From the closing frames on, where the whole answer stands."""
    assert reply.count('"jsonrpc"') >= work.peer_frames, reply
    return reply[reply.index('"completed"') :].partition("chipsInfo")[0]


@asynccontextmanager
async def over_http(server: Served, work: Work) -> AsyncIterator[Ask]:
    async def ask(conversation: str, text: str) -> str:
        headers = request_headers(server.key, server.secret, time.time())
        return checked(await post(headers, stream_request(uuid.uuid4().hex, conversation, text)), work)

    async with event_stream(server.port) as post:
        yield ask


async def compare_link(work: Work) -> Figure:
    replies: dict[str, tuple[list[str], asyncio.Event]] = {}

    async def sort_frames() -> None:
        while response := await huawei.responses.get():
            frames, ended = replies[response.task_id]
            frames.append(response.msg_detail)
            if '"final":true' in response.msg_detail:
                ended.set()

    async def ask(conversation: str, text: str) -> str:
        task = uuid.uuid4().hex
        frames, ended = replies[task] = [], asyncio.Event()
        await huawei.send({"jsonrpc": "2.0", "id": "1", **stream_request(task, conversation, text)})
        await ended.wait()
        del replies[task]
        return checked("".join(frames), work)

    async with gateway() as huawei:
        sorting = asyncio.create_task(sort_frames())
        env = {"YINGDA_XIAOYI_LINK": json.dumps([huawei.link_settings("bench")])}
        try:
            return await compare("WebSocket link", lambda *_: nullcontext(ask), work, env=env)
        finally:
            sorting.cancel()


def measure(data: Path) -> Iterator[Figure]:
    for work in (*EVERY_WORK, replace(DATES, clients=1), replace(DATES, clients=320)):
        yield asyncio.run(compare("HTTP", over_http, work, 5 if work is DATES else 10 if work is AGENT else 0))
    for work in EVERY_WORK:
        yield asyncio.run(compare_link(work))
