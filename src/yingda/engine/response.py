"""One sub-intent's answer: replies go in, and events come out."""

import inspect
import logging
from collections.abc import AsyncIterable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from yingda.base import events
from yingda.base.encodable import encodable
from yingda.base.events import Emit, Event, RouteKind
from yingda.base.meaning import Match, Outcome, Question
from yingda.base.replies import (
    Answer,
    Ask,
    Card,
    Chips,
    Command,
    Confirm,
    Decline,
    Reasoning,
    Replies,
    Reply,
    Source,
    Status,
)

log = logging.getLogger(__name__)


class Response:
    def __init__(
        self,
        emit: Emit,
        index: int,
        query: str,
        at: float,
        *,
        sources_sent: int = 0,
        asked: Sequence[Question] = (),
        readings: Sequence[events.Rival] = (),
        announced: bool = False,
    ) -> None:
        """`asked` are the questions of earlier sub-intents. Another must wait for the reply to the first."""
        self.emit = emit
        self.index = index
        self.query = query
        self.at = at
        self.sources_sent = sources_sent
        """In the whole request so far; the next source is the mark one higher."""
        self.match: Match | None = None
        self.routed = ""
        self.outcome = Outcome.DONE
        self.question: Question | None = None
        self.data: list[Mapping[str, Any]] = []
        self._asked, self._readings, self._announced = asked, readings, announced
        self._pieces: list[str] = []
        self._held: list[Event] | None = None
        self._alternatives: Sequence[Match] = ()
        self._reason = ""

    @property
    def answer(self) -> str:
        return "".join(self._pieces)

    async def send(self, replies: Replies) -> None:
        """Pass on whatever a handler returned."""
        if isinstance(replies, Reply):
            await self._send(replies)
        elif isinstance(replies, tuple):
            for reply in replies:
                await self._send(reply)
        elif isinstance(replies, AsyncIterable):
            await self._stream(replies)
        elif inspect.isawaitable(replies):
            await self.send(await replies)
        elif isinstance(replies, Iterable) and not isinstance(replies, Mapping | bytes):
            for reply in replies:
                await self._send(reply)
        elif replies is not None:
            raise _not_a_reply(replies)

    async def cite(self, sources: Sequence[Source]) -> None:
        self.sources_sent += len(sources)
        await self._put(events.Sources(self.index, encodable(tuple(sources))))

    async def announce(self, outcome: Outcome = Outcome.UNKNOWN, error: str | None = None) -> None:
        """Say that no skill answers, unless that has been settled."""
        if not self._announced:
            self._announced = True
            await self.emit(events.Understood(self.index, self.query, outcome, error=error, readings=self._readings))

    async def route(self, kind: RouteKind, name: str, reason: str, intent: str | None = None) -> None:
        """Say who answers, and why."""
        self.routed = kind
        await self.announce()
        await self.emit(events.Routed(self.index, kind, name, reason, intent))

    def hold(self, skill: str, match: Match, alternatives: Sequence[Match], reason: str) -> None:
        """Keep replies back until `release`, since a device acts on `Understood` and needs its outcome."""
        self.routed, self.match, self._held = skill, match, []
        self._alternatives, self._reason = alternatives, reason

    def discard(self) -> bool:
        """Drop what a failed skill has replied. False if it has already been sent."""
        if self._held is None:
            return False
        self._held, self._pieces, self.data, self.question = [], [], [], None
        return True

    async def release(self, error: str | None = None) -> None:
        held, match, self._held = self._held, self.match, None
        if held is None or match is None:
            return
        self._announced = True
        await self.emit(
            events.Understood(
                self.index,
                match.text or self.query,
                self.outcome if error is None else Outcome.ERROR,
                match,
                self.answer,
                self.data,
                [event.command for event in held if isinstance(event, events.CommandSent)],
                self.question is not None,
                self._alternatives,
                error,
                self._readings,
            )
        )
        await self.emit(events.Routed(self.index, "skill", match.service, self._reason, match.intent))
        for event in held:
            await self.emit(event)

    async def _stream(self, replies: AsyncIterable[Reply]) -> None:
        try:
            async for reply in replies:
                await self._send(reply)
                if self._held is not None and isinstance(reply, str):
                    await self.release()
        finally:
            # A cancelled turn stops the generator's own calls now, not when it is collected.
            if inspect.isasyncgen(replies):
                await replies.aclose()

    async def _send(self, reply: Reply) -> None:
        match reply := encodable(reply):
            case str():
                await self._say(reply)
            case Answer(text, speech, data):
                self.data += data
                await self._say(text, speech)
            case Decline(text, data, hint):
                self._reason = with_hint(self._reason, hint)
                self.outcome = Outcome.DECLINED
                self.data += data
                await self._say(text)
            case Ask() | Confirm():
                await self._ask(reply)
            case Card():
                await self._put(events.CardShown(self.index, reply))
            case Chips():
                await self._put(events.Suggested(self.index, reply))
            case Command():
                await self._put(events.CommandSent(self.index, reply))
            case Source():
                await self.cite([reply])
            case Reasoning(text):
                await self.emit(events.Thought(self.index, text))
            case Status(text):
                await self.emit(events.Progress(self.index, text))
            case _:
                raise _not_a_reply(reply)

    async def _ask(self, reply: Ask | Confirm) -> None:
        match = reply.match or self.match
        if match is None:
            await self._say(reply.question)
            return
        question = Question(self.routed, self.query, match, self.at, text=reply.question)
        if isinstance(reply, Ask):
            await self.put_question(replace(question, slot=reply.slot, choices=tuple(reply.choices)))
        else:
            await self.put_question(replace(question, firm=reply.firm))

    async def put_question(self, question: Question, words: str = "") -> None:
        """Wait for the reply to `question`, and say `words`, or else the question itself."""
        self.match, self.question = question.match, question
        # Firmware carries out a built-in frame with rc 0 at once. The vendor's custom skills prompt with 0.
        if question.slot is None or not question.match.custom:
            self.outcome = Outcome.DECLINED
        first, *waiting = *self._asked, question
        # One reply serves all that ask for its slot.
        put_off = [each for each in waiting if not each.slot or each.slot != first.slot]
        if not waiting:
            await self._say(words or question.text)
        elif put_off and put_off[0] is question:
            await self._say("另一件事我稍后再问你。")

    async def _say(self, text: str, speech: str | None = None) -> None:
        if text or speech:
            self._pieces.append(text)
            await self._put(events.Text(self.index, text, speech))

    async def _put(self, event: Event) -> None:
        if self._held is None:
            await self.announce()
            await self.emit(event)
        else:
            self._held.append(event)


def with_hint(reason: str, hint: str) -> str:
    """A route's reason with advice for the operator, who also finds it in the log the first time."""
    if hint:
        _log_once(hint)
    return f"{reason} (hint: {hint})" if hint else reason


@lru_cache(maxsize=256)
def _log_once(hint: str) -> None:
    log.info("hint: %s", hint)


def _not_a_reply(value: object) -> TypeError:
    return TypeError(f"a handler gave a {type(value)}; give text, or values such as yingda.Answer and yingda.Card")
