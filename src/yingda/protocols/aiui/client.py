"""An async client for the three chains.

```python
async with AiuiClient("ws://127.0.0.1:8000/v3/aiint/sos", appid, api_key, api_secret) as client:
    async for result in client.ask("今天星期几"):
        print(result.sub, result.value)
```
"""

from __future__ import annotations

import asyncio
import hashlib
import re
import time
from base64 import b64encode
from collections.abc import AsyncGenerator, AsyncIterable, AsyncIterator, Callable, Mapping
from contextlib import aclosing
from typing import Any, Self
from urllib.parse import urlencode, urlsplit

import msgspec
from msgspec import Struct
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.protocol import State

from yingda.errors import BadInput, Unavailable
from yingda.protocols.aiui import auth
from yingda.protocols.aiui.assembler import Turn
from yingda.protocols.aiui.codes import AiuiError
from yingda.protocols.aiui.decoder import decode
from yingda.protocols.aiui.frames import Frame, Result
from yingda.protocols.aiui.results import Event

Question = str | bytes | AsyncIterable[bytes]
"""Text, a whole recording, or audio as it is captured."""

_CHAINS = {"/v1/aiui": "v1", "/v2/aiui": "http", "/v2/aiint/ws": "v2", "/v3/aiint/sos": "v3"}
_JSON_TEXT = {"encoding": "utf8", "compress": "raw", "format": "json"}
_CHUNK_BYTES = 1280


class Options(Struct, frozen=True, kw_only=True):
    scene: str = "main"
    """`IFLYTEK.tts` only speaks the text."""
    new_session: bool = False
    prompt: str = ""
    encoding: str = "raw"
    """Of the audio sent: raw, opus, opus-wb, speex, speex-wb or lame."""
    sample_rate: int = 16000
    continuous: bool = False
    """v3: the server finds the utterances, and results come until its Silence event."""
    voice: str | None = None
    """A `vcn` asks for speech."""
    voice_encoding: str = "raw"
    pers_param: Mapping[str, str] | None = None
    """Which dynamic entities apply."""
    extra: Mapping[str, Any] = {}
    """Further keys for v1's `param`, or further groups for the `parameter` of v2 and v3."""


_DEFAULTS = Options()


def chain_of(url: str) -> str:
    path = urlsplit(url).path
    chain = next((name for ending, name in _CHAINS.items() if path.endswith(ending)), None)
    if chain is None:
        raise BadInput(f"an AIUI address ends in one of {', '.join(_CHAINS)}")
    return chain


class AiuiClient:
    """One device. The address's path chooses the chain. Turns are asked one at a time.

    Raises `AiuiError` for what the server refuses, and `Unavailable` when it cannot be reached or
    falls silent for `timeout` seconds. On v2 and v3 the connection is kept, and reopened when needed.
    """

    def __init__(
        self,
        url: str,
        appid: str,
        api_key: str,
        api_secret: str = "",
        *,
        sn: str = "yingda",
        timeout: float = 30,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.chain = chain_of(url)
        self._url = url
        self._appid = appid
        self._api_key = api_key
        self._api_secret = api_secret
        self._sn = sn
        self._timeout = timeout
        self._clock = clock
        self._socket: ClientConnection | None = None
        self._turns = 0

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        socket, self._socket = self._socket, None
        if socket:
            await socket.close()

    async def ask(self, question: Question, options: Options = _DEFAULTS) -> AsyncGenerator[Result, None]:
        """The results of one turn, as they arrive."""
        async with aclosing(self.frames(question, options)) as frames:
            async for frame in frames:
                for result in frame.results:
                    yield result

    async def turn(self, question: Question, options: Options = _DEFAULTS) -> Turn:
        """One turn, assembled. For continuous audio, give `frames` to an `Assembler`."""
        turn = Turn()
        async for frame in self.frames(question, options):
            turn.add(frame)
        return turn

    async def frames(self, question: Question, options: Options = _DEFAULTS) -> AsyncGenerator[Frame, None]:
        if self.chain == "http":
            yield _checked(await self._post(question, options))
            return
        continuous = options.continuous and self.chain == "v3" and not isinstance(question, str)
        socket = await self._open(question, options)
        sender = asyncio.create_task(self._send(socket, question, options, continuous))
        finished = False
        try:
            while not finished:
                frame = _checked(decode(await self._receive(socket, sender)))
                finished = _says_silence(frame) and frame.final if continuous else frame.final
                yield frame
        finally:
            sender.cancel()
            await asyncio.wait([sender])
            # Results of an abandoned turn would be taken for the next one's.
            if not finished or self.chain == "v1":
                await self.close()

    async def _open(self, question: Question, options: Options) -> ClientConnection:
        if self._socket and self._socket.state is State.OPEN:
            return self._socket
        if self.chain == "v1":
            url = f"{self._url}?{urlencode(self._v1_credentials(question, options))}"
        else:
            url = auth.sign_url(self._url, self._api_key, self._api_secret, self._clock())
        try:
            self._socket = await connect(url, open_timeout=self._timeout, close_timeout=1, compression=None, proxy=None)
        except InvalidStatus as error:
            reason = bytes(error.response.body or b"").decode(errors="replace")[:300]
            raise AiuiError(error.response.status_code, f"the handshake was refused: {reason}") from None
        except (OSError, WebSocketException) as error:
            # Not the error's own text, which may quote the signed address.
            raise Unavailable(f"cannot connect to {self._host}: {type(error).__name__}") from None
        return self._socket

    async def _receive(self, socket: ClientConnection, sender: asyncio.Task[None]) -> str | bytes:
        while True:
            was_sending = not sender.done()
            try:
                async with asyncio.timeout(self._timeout):
                    return await socket.recv()
            except TimeoutError:
                if not was_sending:
                    raise Unavailable(f"{self._host} sent nothing for {self._timeout:g} s") from None
            except ConnectionClosed:
                if sender.done() and (error := sender.exception()):
                    raise error from None
                raise Unavailable(f"{self._host} closed the connection before the turn ended") from None

    async def _send(self, socket: ClientConnection, question: Question, options: Options, continuous: bool) -> None:
        try:
            if self.chain == "v1":
                async for chunk in _chunks(question):
                    await socket.send(chunk)
                await socket.send(b"--end--")
            else:
                async for request in self._requests(question, options, continuous):
                    await socket.send(msgspec.json.encode(request), text=True)
        except ConnectionClosed:
            pass  # The receiver reads why.
        except Exception:  # The caller's audio source failed: wake the receiver, which raises this.
            socket.transport.abort()
            raise

    async def _requests(self, question: Question, options: Options, continuous: bool) -> AsyncIterator[dict[str, Any]]:
        self._turns += 1
        header = {"appid": self._appid, "sn": self._sn, "stmid": str(self._turns), "scene": options.scene}
        if self.chain == "v3":
            header["interact_mode"] = "continuous" if continuous else "oneshot"
        if options.pers_param:
            header["pers_param"] = _json(options.pers_param)
        first = {"parameter": self._parameter(options)}
        if isinstance(question, str):
            text = {**_JSON_TEXT, "format": "plain", "status": 3, "text": question.encode()}
            yield {"header": {**header, "status": 3}, **first, "payload": {"text": text}}
            return
        shape = {"encoding": options.encoding, "sample_rate": options.sample_rate, "channels": 1}

        def request(status: int, chunk: bytes) -> dict[str, Any]:
            audio = {**shape, "bit_depth": 16, "status": status, "audio": chunk}
            return {"header": {**header, "status": status}, **first, "payload": {"audio": audio}}

        async for chunk in _chunks(question):
            yield request(0 if first else 1, chunk)
            first = {}
        yield request(2, b"")

    def _parameter(self, options: Options) -> dict[str, Any]:
        nlp: dict[str, Any] = {"nlp": _JSON_TEXT, "new_session": options.new_session}
        if self.chain == "v2":
            nlp["sub_scene"] = "cbm_v45"
        if options.prompt:
            nlp["prompt"] = options.prompt
        groups: dict[str, Any] = {"iat": {"iat": _JSON_TEXT}, "nlp": nlp}
        if options.voice is not None:
            rate = 8000 if options.voice_encoding == "opus" else 16000
            shape = {"encoding": options.voice_encoding, "sample_rate": rate, "channels": 1, "bit_depth": 16}
            groups["tts"] = {"vcn": options.voice, "tts": shape}
        for name, group in options.extra.items():
            groups[name] = {**groups.get(name, {}), **group}
        return groups

    def _v1_credentials(self, question: Question, options: Options) -> dict[str, str]:
        is_auth_id = re.fullmatch("[a-z0-9]{32}", self._sn)
        param = {
            "scene": options.scene,
            "auth_id": self._sn if is_auth_id else hashlib.sha256(self._sn.encode()).hexdigest()[:32],
            "data_type": "text" if isinstance(question, str) else "audio",
            "aue": options.encoding,
            "sample_rate": str(options.sample_rate),
            "result_level": "complete",
            "clean_dialog_history": "user" if options.new_session else "auto",
        }
        if options.voice is not None:
            param |= {"context": '{"sdk_support":["tts"]}', "vcn": options.voice}
            param["tts_aue"] = options.voice_encoding
        if options.pers_param:
            param["pers_param"] = _json(options.pers_param)
        packed = b64encode(msgspec.json.encode({**param, **options.extra})).decode()
        curtime = str(int(self._clock()))
        digest = auth.checksum(self._api_key, curtime, packed)
        return {"appid": self._appid, "curtime": curtime, "param": packed, "checksum": digest}

    async def _post(self, question: Question, options: Options) -> Frame:
        import httpx

        headers = {f"X-{name}": value for name, value in self._v1_credentials(question, options).items()}
        body = b"".join([chunk async for chunk in _chunks(question)])
        try:
            async with httpx.AsyncClient(timeout=self._timeout, trust_env=False) as http:
                response = await http.post(self._url, headers=headers, content=body)
        except httpx.HTTPError as error:
            raise Unavailable(f"cannot reach {self._host}: {type(error).__name__}") from None
        if b'"desc"' not in response.content:
            raise AiuiError(response.status_code, f"the request was refused: {response.text[:300]}")
        return decode(response.content)

    @property
    def _host(self) -> str:
        return urlsplit(self._url).hostname or self._url


async def _chunks(question: Question) -> AsyncIterator[bytes]:
    if isinstance(question, str):
        yield question.encode()
    elif isinstance(question, bytes):
        for start in range(0, len(question), _CHUNK_BYTES):
            yield question[start : start + _CHUNK_BYTES]
    else:
        async for chunk in question:
            yield chunk


def _checked(frame: Frame) -> Frame:
    if frame.code:
        raise AiuiError(frame.code, frame.message)
    return frame


def _says_silence(frame: Frame) -> bool:
    return any(isinstance(it.value, Event) and it.value.key == "Silence" for it in frame.results)


def _json(mapping: Mapping[str, str]) -> str:
    return msgspec.json.encode(dict(mapping)).decode()
