"""A stand-in for Huawei's WebSocket gateway and push webhook, on loopback. It checks signatures as they would."""

import asyncio
import time
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from yingda.protocols.xiaoyi.auth import signature_fault
from yingda.protocols.xiaoyi.client import new_request
from yingda.protocols.xiaoyi.frames import TextPart, encode
from yingda.protocols.xiaoyi.inspector import Inspector
from yingda.protocols.xiaoyi.link import Envelope
from yingda.protocols.xiaoyi.push import Push
from yingda.protocols.xiaoyi.requests import Params, RequestPart, UserMessage
from yingda.protocols.xiaoyi.screen import Screen
from yingda.protocols.xiaoyi.wire import parse
from yingda.testing.asgi import serve_asgi


class Gateway:
    agent_id = "test-agent"
    access_key = "test-access-key"
    secret = "test-gateway-secret"

    def __init__(self) -> None:
        self.url = ""
        self.session = uuid.uuid4().hex
        self.dials: asyncio.Queue[bool] = asyncio.Queue()
        """Whether each attempt to connect was accepted."""
        self.heartbeats: asyncio.Queue[Envelope] = asyncio.Queue()
        self.responses: asyncio.Queue[Envelope] = asyncio.Queue()
        self.pushes: asyncio.Queue[Push] = asyncio.Queue()
        self.outages = 0
        """How many of the next dials and pushes to refuse."""
        self._socket: WebSocket | None = None
        self._linked = asyncio.Event()
        self.app = Starlette(routes=[WebSocketRoute("/link", self._link), Route("/push", self._push, methods=["POST"])])

    def link_settings(self, app: str = "test") -> dict[str, Any]:
        """An entry for the `xiaoyi.link` setting."""
        url = f"{self.url.replace('http', 'ws', 1)}/link"
        return {"app": app, "url": url, "agent_id": self.agent_id, "access_key": self.access_key, "secret": self.secret}

    def push_settings(self, app: str = "test") -> dict[str, Any]:
        """An entry for the `xiaoyi.push` setting."""
        url = f"{self.url}/push"
        return {"app": app, "url": url, "api_id": "test-hook", "access_key": self.access_key, "secret": self.secret}

    async def send(self, message: object) -> None:
        """Send text as it is, and anything else as JSON, once the agent has connected."""
        await self._linked.wait()
        assert self._socket
        await self._socket.send_text(message if isinstance(message, str) else encode(message).decode())

    def message(self, *parts: str | RequestPart, task: str | None = None) -> dict[str, Any]:
        """A `message/stream` request. Its top-level session id differs each time, as on a real link."""
        content = UserMessage([TextPart(part) if isinstance(part, str) else part for part in parts], "user")
        params = Params(task or uuid.uuid4().hex, self.session, None, content)
        return new_request("message/stream", params=params, agentId=self.agent_id, sessionId=uuid.uuid4().hex)

    async def say(self, text: str) -> Screen:
        """One whole turn. Raises `BrokenRules` if the agent breaks the protocol."""
        request = self.message(text)
        await self.send(request)
        return await self.read(Inspector(request["id"], request["params"].id))

    async def read(self, inspector: Inspector) -> Screen:
        """Feed the inspector with responses, up to the final frame."""
        while not inspector.screen.closed:
            inspector.feed((await self.responses.get()).msg_detail or "")
            inspector.raise_faults()
        inspector.end()
        inspector.raise_faults()
        return inspector.screen

    async def hang_up(self) -> None:
        await self._linked.wait()
        self._linked.clear()
        assert self._socket
        await self._socket.close()

    def _admits(self, connection: HTTPConnection) -> bool:
        if self.outages:
            self.outages -= 1
            return False
        key, timestamp, signature = (connection.headers.get(f"x-{name}", "") for name in ("access-key", "ts", "sign"))
        return key == self.access_key and not signature_fault(self.secret, timestamp, signature, time.time())

    async def _link(self, socket: WebSocket) -> None:
        admitted = self._admits(socket) and socket.headers.get("x-agent-id") == self.agent_id
        self.dials.put_nowait(admitted)
        if not admitted:
            await socket.close()
            return
        await socket.accept()
        while (event := await socket.receive())["type"] == "websocket.receive":
            envelope = parse(event["text"], Envelope)
            if envelope.msg_type == "clawd_bot_init":
                self._socket = socket
                self._linked.set()
            else:
                (self.heartbeats if envelope.msg_type == "heartbeat" else self.responses).put_nowait(envelope)
        if self._socket is socket:
            self._linked.clear()

    async def _push(self, request: Request) -> Response:
        if not (self._admits(request) and request.headers.get("x-hag-trace-id")):
            return Response(status_code=403)
        push = parse(await request.body(), Push)
        self.pushes.put_nowait(push)
        return JSONResponse({"id": push.id, "resultId": push.result.id, "result": {"code": "0", "message": "ok"}})


@asynccontextmanager
async def gateway(certificate: Path | None = None) -> AsyncIterator[Gateway]:
    """With `certificate`, a PEM file that holds the key too, it speaks TLS."""
    running = Gateway()
    async with serve_asgi(running.app, certificate) as running.url:
        yield running
