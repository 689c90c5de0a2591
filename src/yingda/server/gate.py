"""The limits that apply before any credential is seen, and that uvicorn leaves out."""

import asyncio
from http import HTTPStatus
from typing import cast

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from yingda.server.gathering import GatheringTransport
from yingda.settings.core import LimitSettings

MOST_HEAD_BYTES = 64 * 2**10


def gated_protocol(limits: LimitSettings) -> type[asyncio.Protocol]:
    class Gated(HttpToolsProtocol):
        _head_bytes: int | None = 0
        """Of the request line and headers so far; none while a body is being read."""
        _head_deadline: asyncio.TimerHandle | None = None

        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(cast(asyncio.Transport, GatheringTransport(transport)))
            self._await_head()

        def connection_lost(self, exc: Exception | None) -> None:
            self._stop_waiting()
            super().connection_lost(exc)

        def data_received(self, data: bytes) -> None:
            if len(self.connections) > limits.connections and self.cycle is None:
                self._refuse(HTTPStatus.SERVICE_UNAVAILABLE, f"the server is full: {limits.connections} connections")
                return
            if self._head_bytes is not None:
                self._head_bytes += len(data)
            super().data_received(data)
            if not self._head_bytes:
                return
            if self._head_bytes > MOST_HEAD_BYTES:
                self._refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, f"headers may take {MOST_HEAD_BYTES} bytes")
            elif self._head_deadline is None:
                self._await_head()

        def on_headers_complete(self) -> None:
            self._head_bytes = None
            self._stop_waiting()
            super().on_headers_complete()

        def on_message_complete(self) -> None:
            self._head_bytes = 0
            super().on_message_complete()

        def handle_websocket_upgrade(self) -> None:
            super().handle_websocket_upgrade()
            del self.parser  # it points back here, and a cycle would wait for the collector

        def _await_head(self) -> None:
            seconds = limits.stalled_client_seconds
            cause = f"no whole request came within {seconds:g} s"
            self._head_deadline = self.loop.call_later(seconds, self._refuse, HTTPStatus.REQUEST_TIMEOUT, cause)

        def _stop_waiting(self) -> None:
            if self._head_deadline:
                self._head_deadline.cancel()
                self._head_deadline = None

        def _refuse(self, status: HTTPStatus, cause: str) -> None:
            if not self.transport.is_closing():
                headers = f"content-type: text/plain\r\ncontent-length: {len(cause)}\r\nconnection: close\r\n"
                self.transport.write(f"HTTP/1.1 {status.value} {status.phrase}\r\n{headers}\r\n{cause}".encode())
                self.transport.close()

    return Gated
