"""Xiaoyi's side of the HTTP binding: credentials, and requests to any Agent Server."""

import re
import ssl
import time
import uuid
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Self

import httpx

from yingda.errors import Unavailable
from yingda.protocols.xiaoyi.auth import SESSION_HEADER, request_headers
from yingda.protocols.xiaoyi.frames import Response, encode
from yingda.protocols.xiaoyi.wire import WireError, parse

MAX_REPLY = 64 * 2**20

_LINE_END = re.compile(rb"\r\n|\n|\r")


@dataclass(frozen=True)
class KeyPair:
    """The console's AK/SK mode."""

    access_key: str
    secret: str = field(repr=False)


@dataclass(frozen=True)
class HeaderKey:
    name: str
    secret: str = field(repr=False)


@dataclass(frozen=True)
class QueryKey:
    name: str
    secret: str = field(repr=False)


@dataclass(frozen=True)
class OAuthClient:
    token_url: str
    client_id: str
    secret: str = field(repr=False)
    scope: str | None = None


Credential = KeyPair | HeaderKey | QueryKey | OAuthClient


@cache
def system_tls() -> ssl.SSLContext:
    """Shared, because loading the trusted certificates is slow."""
    return ssl.create_default_context()


def bearer(secret: str) -> HeaderKey:
    return HeaderKey("Authorization", f"Bearer {secret}")


def new_request(method: str, **fields: Any) -> dict[str, Any]:
    return {"jsonrpc": "2.0", "id": uuid.uuid4().hex, "method": method, **fields}


class Refused(Unavailable):
    """The server answered with an HTTP error or a JSON-RPC error."""

    def __init__(self, status: int, detail: str) -> None:
        super().__init__(f"HTTP {status}: {detail[:300]}")
        self.status = status


class Client:
    """Sends the credential on every request, or after `initialize` only the session token."""

    def __init__(self, url: str, credential: Credential | None = None, timeout: float = 30) -> None:
        self.url = url
        self.credential = credential
        self.session_token: str | None = None
        self.clock: Callable[[], float] = time.time
        self._access_token: str | None = None
        self._http = httpx.AsyncClient(timeout=timeout, verify=system_tls(), trust_env=False)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._http.aclose()

    @asynccontextmanager
    async def post(self, request: dict[str, Any]) -> AsyncIterator[httpx.Response]:
        """The raw response, with its body still to be read."""
        url, headers = await self._authorised()
        headers["content-type"] = "application/json"
        async with self._http.stream("POST", url, headers=headers, content=encode(request)) as response:
            yield response

    async def call(self, method: str, **fields: Any) -> dict[str, Any]:
        """The `result` of a method that does not stream. `fields` are top-level fields of the request."""
        async with self.post(new_request(method, **fields)) as response:
            body = await read_body(response)
        if response.status_code != 200:
            raise Refused(response.status_code, body.decode(errors="replace"))
        reply = parse(body, Response) if body else Response("2.0", None)
        if reply.error and not reply.error.is_success:
            raise Refused(200, f"error {reply.error.code}: {reply.error.message}")
        return reply.result or {}

    async def initialize(self) -> None:
        """Switch to the assigned-session mode."""
        self.session_token = None
        self.session_token = (await self.call("initialize"))["agentSessionId"]
        await self.call("notifications/initialized")

    async def _authorised(self) -> tuple[httpx.URL, dict[str, str]]:
        url = httpx.URL(self.url)
        if self.session_token:
            return url, {SESSION_HEADER: self.session_token}
        match self.credential:
            case KeyPair(access_key, secret):
                return url, request_headers(access_key, secret, self.clock())
            case HeaderKey(name, secret):
                return url, {name: secret}
            case QueryKey(name, secret):
                return url.copy_add_param(name, secret), {}
            case OAuthClient() as client:
                self._access_token = self._access_token or await self._fetch_token(client)
                return url, {"Authorization": f"Bearer {self._access_token}"}
        return url, {}

    async def _fetch_token(self, client: OAuthClient) -> str:
        form = {"grant_type": "client_credentials", "client_id": client.client_id, "client_secret": client.secret}
        if client.scope:
            form["scope"] = client.scope
        response = await self._http.post(client.token_url, data=form)
        if response.status_code != 200:
            raise Refused(response.status_code, f"the token URL said {response.text}")
        grant = parse(response.content, dict[str, Any], "token reply")
        for name in ("access_token", "token_type", "expires_in"):
            if not grant.get(name):
                raise WireError(f"token reply.{name}", "is required")
        return str(grant["access_token"])


async def read_body(response: httpx.Response) -> bytes:
    return b"".join([chunk async for chunk in _chunks(response)])


async def read_events(response: httpx.Response) -> AsyncGenerator[bytes]:
    """The data of each complete server-sent event.

    Lines are cut here because `aiter_lines` also cuts at U+2028 and the like, which JSON text may hold.
    """
    unfinished = bytearray()
    lines: list[bytes] = []
    after_return = False
    async for chunk in _chunks(response):
        *ends, rest = _LINE_END.split(chunk.removeprefix(b"\n") if after_return else chunk)
        after_return = chunk.endswith(b"\r")
        for end in ends:
            line, unfinished = bytes(unfinished + end), bytearray()
            if line.startswith(b"data:"):
                lines.append(line[5:].removeprefix(b" "))
            elif not line and lines:
                yield b"\n".join(lines)
                lines = []
        unfinished += rest


async def _chunks(response: httpx.Response) -> AsyncIterator[bytes]:
    size = 0
    async for chunk in response.aiter_bytes():
        size += len(chunk)
        if size > MAX_REPLY:
            raise WireError("", f"the reply is longer than {MAX_REPLY >> 20} MiB")
        yield chunk
