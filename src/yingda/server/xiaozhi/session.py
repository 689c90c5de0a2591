"""One board's WebSocket. At most two things go on: listening, and a typed question or a reminder beside it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from math import inf
from time import monotonic
from typing import Literal

from starlette.websockets import WebSocket, WebSocketDisconnect

from yingda.assembly.runtime import Runtime
from yingda.base import events
from yingda.base.request import Device, Request, Voice, new_turn_id
from yingda.errors import BadInput, Disconnected, YingdaError
from yingda.protocols import xiaozhi as wire
from yingda.server.sockets import Receipt, line_of
from yingda.server.xiaozhi.reply import Reply
from yingda.server.xiaozhi.tools import BoardTools
from yingda.services.reminders import Notice
from yingda.services.store import reminders
from yingda.services.store.devices import user_key
from yingda.services.store.pairings import Board
from yingda.speech.packets import Microphone
from yingda.speech.tasks import task_group
from yingda.zh.text import squeeze

log = logging.getLogger(__name__)

HELLO_SECONDS, SETTLE_SECONDS, LONGEST_QUESTION_SECONDS, PING_SECONDS = 10, 0.5, 65, 80
_VOICE = Voice(rate=wire.SAMPLE_RATE)
_WAKE_WORD_PACKETS = 10


class Session:
    def __init__(self, runtime: Runtime, websocket: WebSocket, board: Board) -> None:
        self._runtime, self._settings = runtime, runtime.settings.xiaozhi
        self._websocket, self._board, self._user = websocket, board, user_key(board.id)
        self._id, self._framing, self._mode = new_turn_id(), 1, "manual"
        self._tools = BoardTools(self._tell)
        self._microphone = Microphone(self._complain)
        self._microphone.close()
        self._listening: asyncio.Task[None] | None = None
        self._aside: asyncio.Task[None] | None = None
        self._discovery: asyncio.Task[None] | None = None
        self._reply = Reply(self._tell, self._play)
        self._opened = self._active = self._told = monotonic()
        self._hearing_until, self._stray_packets, self._has_complained = 0.0, 0, False

    async def run(self) -> None:
        await self._websocket.accept()
        try:
            async with task_group() as self._tasks:
                app = (await self._request()).app
                await self._greet()
                self._tasks.create_task(self._hang_up_when_quiet())
                with self._runtime.connections.track(app, self._user, "xiaozhi"):
                    async with self._runtime.reminders.listening(app.id, self._user, self._ring):
                        while True:
                            await self._take(await self._receive())
        except YingdaError as error:
            with suppress(Disconnected):
                self._has_complained = False
                await self._complain(error)
        except Disconnected:
            pass
        finally:
            with suppress(Disconnected):
                await self._send(type="websocket.close")  # which sends the board back to sleep

    async def _greet(self) -> None:
        try:
            first = await asyncio.wait_for(self._receive(), HELLO_SECONDS)
        except TimeoutError:
            raise BadInput(f"no hello came within {HELLO_SECONDS} s") from None
        hello = wire.read(first) if isinstance(first, str) else wire.Message("audio")
        self._framing = wire.framing_of(hello, self._websocket.headers.get("protocol-version", ""))
        audio = {"format": "opus", "sample_rate": wire.SAMPLE_RATE, "channels": 1, "frame_duration": wire.PACKET_MS}
        await self._tell("hello", version=self._framing, transport="websocket", audio_params=audio)
        if hello.features.get("mcp"):
            self._discovery = self._tasks.create_task(self._tools.discover())

    async def _take(self, data: str | bytes) -> None:
        try:
            if isinstance(data, str):
                await self._follow(wire.read(data))
            elif self._microphone.closed:
                self._stray_packets += 1
            elif not (self._mode == "auto" and self._reply.speaking):
                self._microphone.put(wire.unframe(data, self._framing))
        except BadInput as error:
            await self._complain(error)

    async def _follow(self, message: wire.Message) -> None:
        match message.type, message.state:
            case "listen", "start":
                self._active = monotonic() if self._microphone.closed else self._active  # chatter keeps no board awake
                self._mode, self._stray_packets = message.mode or "auto", 0
                await self._listen_afresh()
            case "listen", "stop":
                self._microphone.close()
            case "listen", "detect" if self._is_question(text := message.text or ""):
                await self._interrupt()
                self._start_aside(partial(self._answer, text))
            case "abort", _:
                was_speaking = self._reply.speaking
                await self._interrupt()
                if not was_speaking:  # it may think otherwise
                    await self._tell("tts", state="stop")
            case "mcp", _:
                self._tools.take(message.payload)

    def _is_question(self, text: str) -> bool:
        """`detect` has a wake word, which its sound usually precedes, or else a question that was typed."""
        was_heard, self._stray_packets = self._stray_packets >= _WAKE_WORD_PACKETS, 0
        return not was_heard and squeeze(text) not in map(squeeze, ("", *self._settings.wake_words))

    async def _interrupt(self) -> None:
        await self._stop_aside()
        if not self._microphone.closed and self._mode != "manual":
            await self._listen_afresh()
        else:
            self._microphone.close()
            await _stop(self._listening)

    async def _listen_afresh(self) -> None:
        await _stop(self._listening)
        self._microphone = Microphone(self._complain)
        self._listening = self._tasks.create_task(self._listen(self._microphone))

    async def _listen(self, microphone: Microphone) -> None:
        from yingda.engine.voice import Listening, converse

        modes: dict[str, Literal["marked", "continuous"]] = {"manual": "marked", "realtime": "continuous"}
        listening, reply = Listening(modes.get(self._mode, "single")), Reply(self._tell, self._play)

        async def open_turn() -> tuple[Request, events.Emit]:
            nonlocal reply
            if listening.mode != "continuous":  # an open microphone's sound may be a cough
                await self._stop_aside()
            await reply.stop()
            reply = self._reply = Reply(self._tell, self._play)
            self._hearing_until = monotonic() + LONGEST_QUESTION_SECONDS
            return await self._request(), partial(self._deliver, reply)

        try:
            while await microphone.has_sound():  # after a cough the board listens on, with no new `start`
                await converse(self._runtime, microphone, listening, open_turn)
                await reply.stop()
            if listening.mode == "marked" and not (reply.reached_user or self._reply.speaking):
                await reply.start()  # so that a client which waits for the reply sees it end
        finally:
            self._hearing_until = 0
            await reply.stop()

    async def _deliver(self, reply: Reply, event: events.Event) -> None:
        if isinstance(event, events.Transcript) and event.text and asyncio.current_task() is not self._aside:
            await _stop(self._aside)  # it may be a television, so a reminder is not dismissed, and rings again
        await reply.emit(event)
        if isinstance(event, events.Ended):
            self._hearing_until = 0
            self._active = monotonic() if reply.reached_user else self._active

    async def _request(self, text: str = "") -> Request:
        """With the board's name, room and app as they are now: a connection can outlive its pairing."""
        if self._discovery and not self._discovery.done():
            await asyncio.wait([self._discovery], timeout=max(self._opened + 1 - monotonic(), 0))
        now = await self._runtime.pairings.current(self._board)
        if not (now and (app := await self._runtime.apps.by_id(now.app_id))):
            raise Disconnected
        device = Device(
            carries_out=False,
            takes_reminders=True,
            name=now.name,
            room=now.room,
            loudspeaker=self._tools if "set_volume" in self._tools.listed else None,
            tools=tuple(self._tools.listed.values()),
            reach_seconds=self._settings.hold_minutes * 60,
        )
        return Request(text, app, self._user, self._user, channel="xiaozhi", device=device, voice=_VOICE)

    def _start_aside(self, speak: Callable[[events.Emit], Awaitable[None]]) -> tuple[asyncio.Task[None], Reply]:
        async def work() -> None:
            try:
                await speak(partial(self._deliver, reply))
            finally:
                await reply.stop()

        reply = self._reply = Reply(self._tell, self._play)
        self._aside = self._tasks.create_task(work())
        return self._aside, reply

    async def _stop_aside(self) -> None:
        aside, self._aside = self._aside, None
        await _stop(aside)

    async def _answer(self, text: str, emit: events.Emit) -> None:
        request = await self._request(text)
        await emit(events.Transcript(text))
        await self._runtime.run(request, emit)

    async def _ring(self, notice: Notice) -> Receipt:
        """It is delivered once it has been played out, or the user has cut it short by the button or the wake word."""

        async def say(emit: events.Emit) -> None:
            await self._request()
            await self._reply.start()
            async with self._runtime.speech.speaking(_VOICE, emit) as speak:
                await speak(events.Text(0, notice.text))
            await emit(events.Ended())

        while self._is_busy or monotonic() < self._opened + SETTLE_SECONDS:  # noqa: ASYNC110 - rare, and brief
            await asyncio.sleep(0.1)
        ringing, reply = self._start_aside(say)
        try:
            await asyncio.wait([ringing])
        finally:
            ringing.cancel()
        dismissed = self._aside is not ringing
        if not (reply.reached_user and (dismissed or not (ringing.cancelled() or ringing.exception()))):
            raise Disconnected
        return line_of(self._websocket.scope).receipt()  # a board that has lost its power takes packets too

    @property
    def _is_busy(self) -> bool:
        has_aside = self._aside is not None and not self._aside.done()
        return has_aside or self._reply.speaking or monotonic() < self._hearing_until

    async def _hang_up_when_quiet(self) -> None:
        """An open socket keeps most boards listening, so it is held only for a reminder that is near."""
        runtime, settings = self._runtime, self._settings
        set_for = partial(reminders.of_user, app_id=self._board.app_id, user_id=self._user)
        while True:
            await asyncio.sleep(min(settings.quiet_seconds, PING_SECONDS) / 4)
            if monotonic() > self._active + settings.quiet_seconds and not self._is_busy:
                due = min((each.due for each in await runtime.db.read(set_for) if not each.seconds_left), default=inf)
                if (wait := due - runtime.now().timestamp()) > settings.hold_minutes * 60:
                    raise Disconnected
                self._active = monotonic() + wait
            if monotonic() > self._told + PING_SECONDS:  # a board gives up on a channel after two silent minutes
                await self._tell("ping")

    async def _complain(self, error: YingdaError) -> None:
        """Once, since a client with the wrong framing gets every packet wrong."""
        if not self._has_complained:
            self._has_complained = True
            log.warning("the board %s: %s", self._board.id, error)
            await self._reply.emit(events.Failed(error.kind, str(error)))

    async def _tell(self, kind: str, **fields: object) -> None:
        self._told = monotonic()
        await self._send(type="websocket.send", text=wire.write(self._id, kind, **fields))

    async def _play(self, packet: bytes) -> None:
        milliseconds = round((monotonic() - self._opened) * 1000)
        await self._send(type="websocket.send", bytes=wire.frame(packet, self._framing, milliseconds))

    async def _send(self, **message: object) -> None:
        try:
            await self._websocket.send(message)
        except (WebSocketDisconnect, RuntimeError):
            raise Disconnected from None

    async def _receive(self) -> str | bytes:
        if (message := await self._websocket.receive())["type"] == "websocket.disconnect":
            raise Disconnected
        return message.get("text") or message.get("bytes") or b""


async def _stop(task: asyncio.Task[None] | None) -> None:
    if task and task.cancel():
        await asyncio.wait([task])
