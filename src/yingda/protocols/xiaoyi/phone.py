"""A simulated phone: it asks, carries out commands, and judges every frame."""

import asyncio
import time
import uuid
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Mapping, Sequence
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

import httpx

from yingda.protocols.xiaoyi.client import Client, Credential, Refused, new_request, read_body, read_events
from yingda.protocols.xiaoyi.commands import LOCATION_INTENT, CommandObject, IntentCall
from yingda.protocols.xiaoyi.frames import Frame, TextPart
from yingda.protocols.xiaoyi.inspector import Inspector
from yingda.protocols.xiaoyi.requests import (
    RESULT_EVENT,
    DeviceEvent,
    File,
    FilePart,
    Params,
    QuickCommand,
    RequestData,
    RequestDataPart,
    RequestPart,
    UserInput,
    UserMessage,
    Variables,
)
from yingda.protocols.xiaoyi.rules import Finding, Rule
from yingda.protocols.xiaoyi.screen import Screen

Outputs = Mapping[str, Any]

_GRACE_AFTER_FINAL = 1.0
_NOT_AVAILABLE = {"code": -1}


@dataclass
class Exchange:
    """One `message/stream` request and its reply. Iterate over it to read the frames."""

    inspector: Inspector
    response: httpx.Response
    began: float
    timeout: float
    arrivals: list[float] = field(default_factory=list)
    """When each frame came, in seconds after the request."""

    def __post_init__(self) -> None:
        self._frames = self._read()

    @property
    def screen(self) -> Screen:
        return self.inspector.screen

    def __aiter__(self) -> AsyncIterator[Frame]:
        return self._frames

    async def finish(self) -> Screen:
        """Read what is left."""
        async for _ in self:
            pass
        return self.screen

    async def aclose(self) -> None:
        await self._frames.aclose()

    async def _read(self) -> AsyncGenerator[Frame]:
        how = "the stream ended"
        deadline, downloaded, arrival = self.began + self.timeout, 0, 0.0
        try:
            async with aclosing(read_events(self.response)) as events:
                while True:
                    async with asyncio.timeout(deadline - time.monotonic()):
                        event = await anext(events, None)
                    if event is None:
                        break
                    if self.response.num_bytes_downloaded > downloaded:
                        downloaded, arrival = self.response.num_bytes_downloaded, time.monotonic() - self.began
                    self.arrivals.append(arrival)
                    if frame := self.inspector.feed(event):
                        yield frame
                        if frame.result.final:
                            deadline = time.monotonic() + _GRACE_AFTER_FINAL
        except (TimeoutError, httpx.TimeoutException):
            how = f"{self.timeout:g} s passed"
        except httpx.TransportError:
            how = "the connection broke"
        self.inspector.end(how)


class Phone(Client):
    """One conversation with an agent.

    `location` is (latitude, longitude). `intents` maps an intent's name to its outputs, or to a function from
    its parameters to its outputs. The phone reports a failure for any other command that wants a result.
    """

    def __init__(
        self,
        url: str,
        credential: Credential | None = None,
        *,
        location: tuple[float, float] | None = None,
        intents: Mapping[str, Outputs | Callable[[dict[str, Any]], Outputs]] | None = None,
        push_id: str | None = None,
        timeout: float = 60,
    ) -> None:
        super().__init__(url, credential, timeout)
        self.intents = dict(intents or {})
        if location:
            self.intents[LOCATION_INTENT] = {"latitude": location[0], "longitude": location[1]}
        self.push_id = push_id
        self.timeout = timeout
        self.session = uuid.uuid4().hex
        self.login: str | None = None

    async def say(
        self,
        text: str = "",
        *,
        files: Sequence[File] = (),
        events: Sequence[DeviceEvent] = (),
        quick_commands: Sequence[QuickCommand] = (),
        variables: Mapping[str, Any] | None = None,
        task: str | None = None,
    ) -> Screen:
        """One whole turn. Raises `BrokenRules` if the agent breaks the protocol."""
        parts: list[RequestPart] = [*map(FilePart, files)]
        if events or quick_commands or variables:
            choices = UserInput(list(quick_commands)) if quick_commands else None
            groups = Variables(client_variables=[dict(variables)]) if variables else None
            parts.append(RequestDataPart(RequestData(list(events) or None, choices, groups)))
        exchange = await self.converse(text, *parts, task=task)
        exchange.inspector.raise_faults()
        return exchange.screen

    async def converse(self, *parts: str | RequestPart, task: str | None = None, rounds: int = 10) -> Exchange:
        """Like `say`, but leaves the findings to the caller. It stops answering commands after `rounds`."""
        answers: list[asyncio.Task[Exchange]] = []
        try:
            async with self.open(*parts, task=task) as exchange:
                async for _ in exchange:
                    wanted = [command for command in exchange.screen.commands if rounds and command.result_name]
                    for command in wanted[len(answers) :]:
                        answers.append(asyncio.create_task(self.converse(self._carry_out(command), rounds=rounds - 1)))
            for answer in answers:
                follow_up = await answer
                exchange.screen.follow_ups.append(follow_up.screen)
                exchange.inspector.findings += follow_up.inspector.findings
        finally:
            for answer in answers:
                answer.cancel()
        return exchange

    @asynccontextmanager
    async def open(self, *parts: str | RequestPart, task: str | None = None) -> AsyncIterator[Exchange]:
        """Send a message and read its frames yourself. Leaving the block hangs up."""
        message = [TextPart(part) if isinstance(part, str) else part for part in parts if part]
        if self.push_id:
            message.append(RequestDataPart(RequestData(variables=Variables({"push_id": self.push_id}))))
        task = task or uuid.uuid4().hex
        params = Params(task, self.session, self.login, UserMessage(message, "user"))
        request = new_request("message/stream", params=params)
        inspector, began = Inspector(request["id"], task), time.monotonic()
        async with self.post(request) as response:
            if response.status_code != 200:
                raise Refused(response.status_code, (await read_body(response)).decode(errors="replace"))
            kind = response.headers.get("content-type", "missing")
            if not kind.lower().startswith("text/event-stream"):
                body = (await response.aread()).decode(errors="replace") if "json" in kind else None
                inspector.findings.append(Finding(Rule.CONTENT_TYPE, f"Content-Type is {kind}", body))
            async with aclosing(Exchange(inspector, response, began, self.timeout)) as exchange:
                yield exchange

    async def cancel(self) -> str:
        """Stop the running task; returns the state that the agent reports."""
        return str((await self.call("tasks/cancel", sessionId=self.session))["status"]["state"])

    async def clear(self) -> str:
        """Make the agent forget the conversation. Unlike a real phone, this one keeps its session id."""
        return str((await self.call("clearContext", sessionId=self.session))["status"]["state"])

    async def authorize(self, code: str) -> None:
        result = await self.call("authorize", params=data_params(RequestData(auth_code=code)))
        self.login = result["agentLoginSessionId"]

    async def deauthorize(self) -> None:
        await self.call("deauthorize", params=data_params(RequestData(agent_login_session_id=self.login)))
        self.login = None

    def _carry_out(self, command: CommandObject) -> RequestDataPart:
        name = command.result_name or ""
        outputs = self.intents.get(name, _NOT_AVAILABLE)
        if callable(outputs):
            call = command.typed_payload()
            outputs = outputs(
                call.execute_param.intent_param if isinstance(call, IntentCall) else command.payload or {}
            )
        return result_part({"intentName": name, "outputs": dict(outputs)})


def result_part(payload: dict[str, Any]) -> RequestDataPart:
    """The part that carries a command's result."""
    return RequestDataPart(RequestData([DeviceEvent(RESULT_EVENT, payload)]))


def data_params(data: RequestData) -> Params:
    return Params(message=UserMessage([RequestDataPart(data)], "user"))
