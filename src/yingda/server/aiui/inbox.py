"""A client's data on its way from the socket to the turn that reads it."""

import asyncio
import codecs
from collections import deque
from collections.abc import AsyncIterator
from typing import Self

from yingda.errors import BadInput, TooLarge
from yingda.protocols.aiui.calls import AudioIn
from yingda.speech.codecs import Decoder

MOST_WAITING_BYTES = 2 * 2**20
_SLICE_BYTES = 8192


class Inbox:
    """An async iterator of bytes. `put` waits while too much is unread, which slows the client."""

    def __init__(self) -> None:
        self.complete = False
        """Whether the client has sent its last piece."""
        self._pieces: deque[bytes] = deque()
        self._waiting_bytes = 0
        self._abandoned = False
        self._changed = asyncio.Event()

    async def put(self, data: bytes, last: bool = False) -> None:
        while self._waiting_bytes > MOST_WAITING_BYTES and not self._abandoned:
            await self._change()
        if not self._abandoned:
            self._pieces.extend(data[start : start + _SLICE_BYTES] for start in range(0, len(data), _SLICE_BYTES))
            self._waiting_bytes += len(data)
        self.complete = self.complete or last
        self._changed.set()

    def abandon(self) -> None:
        """Nothing will read any more, so drop what comes."""
        self._abandoned = True
        self._pieces.clear()
        self._changed.set()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> bytes:
        if self._waiting_bytes > 2 * _SLICE_BYTES:
            await asyncio.sleep(0)  # Decoding a whole file sent at once must not hold up other clients.
        while not self._pieces:
            if self.complete or self._abandoned:
                raise StopAsyncIteration
            await self._change()
        piece = self._pieces.popleft()
        self._waiting_bytes -= len(piece)
        self._changed.set()
        return piece

    async def _change(self) -> None:
        self._changed.clear()
        await self._changed.wait()


class Pcm:
    """An inbox's audio, decoded. It is no generator, so that a reader that is cancelled does not end it."""

    def __init__(self, inbox: Inbox, audio: AudioIn) -> None:
        self.exhausted = False
        self._inbox = inbox
        self._decoder = Decoder(audio.codec, audio.sample_rate, audio.channels, audio.bit_depth)

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> bytes:
        async for piece in self._inbox:
            if pcm := self._decoder.feed(piece):
                return pcm
        tail = b"" if self.exhausted else self._decoder.finish()
        self.exhausted = True
        if tail:
            return tail
        raise StopAsyncIteration


async def texts(inbox: Inbox, most_characters: int) -> AsyncIterator[str]:
    """An inbox's text, piece by piece. A piece may end inside a character."""
    decoder, length = codecs.getincrementaldecoder("utf-8-sig")(), 0
    try:
        async for piece in inbox:
            text = decoder.decode(piece)
            if (length := length + len(text)) > most_characters:
                raise TooLarge(f"the text is longer than the limit of {most_characters} characters")
            yield text
        decoder.decode(b"", final=True)
    except UnicodeDecodeError:
        raise BadInput("the text is not UTF-8") from None
