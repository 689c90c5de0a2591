"""One system call for all that a connection writes in one pass of the event loop.

A quick turn is a burst of small frames, and sending each alone costs more than making it.
"""

import asyncio
from typing import Any

_MOST_GATHERED_BYTES = 32 * 2**10


class GatheringTransport:
    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._gathered = bytearray()
        self.is_closing = transport.is_closing

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        if not self._gathered:
            asyncio.get_running_loop().call_soon(self._flush)
        self._gathered += data
        if len(self._gathered) > _MOST_GATHERED_BYTES:
            self._flush()  # so that a writer that never yields still meets back-pressure

    def close(self) -> None:
        self._flush()
        self._transport.close()

    def _flush(self) -> None:
        data, self._gathered = self._gathered, bytearray()
        if data and not self.is_closing():
            self._transport.write(data)
