"""The turn, top to bottom: admit, recall, plan, answer each step, speak, remember."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING

from msgspec.structs import replace

from yingda.base import events
from yingda.base.events import Emit
from yingda.base.meaning import Conversation, Exchange, Outcome, Question
from yingda.base.record import Observer, TurnRecord, current_turn_id
from yingda.base.request import Request
from yingda.engine import blocking
from yingda.engine.admission import Admission
from yingda.engine.answerer import Certainty, Step, Undecided
from yingda.engine.planning import Appraisal, Planner
from yingda.engine.questions import QUESTION_SECONDS
from yingda.engine.response import Response
from yingda.engine.skills import answer_with
from yingda.engine.turn import Host, Turn
from yingda.errors import Disconnected, YingdaError
from yingda.nlu.utterance import Utterance

if TYPE_CHECKING:
    from yingda.services.store.conversations import Conversations
    from yingda.speech import Speech

log = logging.getLogger(__name__)

_UNTOLD = (Certainty.LAST_RESORT, Certainty.SECOND_OPINION)
APOLOGY = "抱歉，这件事出了点问题，请稍后再试。"


@dataclass(frozen=True)
class Pipeline:
    planner: Planner
    quick_planner: Planner
    """With the skills alone."""
    names: Sequence[str]
    """What the assistant is called."""
    admission: Admission
    observers: Sequence[Observer]
    host: Host
    now: Callable[[], datetime]
    conversations: Callable[[], Conversations]
    speech: Callable[[], Speech]
    """Both are built on first use: a dry run needs no store, and a typed turn no engines."""

    async def run(self, request: Request, emit: Emit) -> None:
        """Every fault becomes an event. Only cancellation and `Disconnected` escape."""
        record = TurnRecord(request, emit)
        token = current_turn_id.set(request.id)
        try:
            expects_reply = False
            try:
                with self.admission.admit(request):
                    expects_reply = await self._converse(record)
            except Disconnected:
                raise
            except Exception as error:  # noqa: BLE001 - reported to the client and the log
                await record.emit(_failure(error))
            await record.emit(events.Ended(expects_reply))
        finally:
            record.finish(self.observers)
            current_turn_id.reset(token)

    async def rehearse(self, request: Request, before: Conversation, emit: Emit) -> Conversation:
        """A dry run that has a past: how `yingda eval` plays a dialogue without a store."""
        responses: list[Response] = []
        await self._answer_all(request, before, responses, emit)
        return _after(before, responses)

    async def appraise(self, request: Request) -> Appraisal:
        """What the skills would make of the request. It changes nothing."""
        before = await self._recall(request)
        turn = self._turn(request, before)
        return await self.quick_planner.appraise(turn, before.questions if turn.pending else ())

    async def expected(self, request: Request) -> Question | None:
        """The question that the user's next words will answer."""
        return self._turn(request, await self._recall(request)).pending

    async def _recall(self, request: Request) -> Conversation:
        return Conversation() if request.dry_run or request.new_session else await self.conversations().load(request)

    def _turn(self, request: Request, before: Conversation) -> Turn:
        now = self.now()
        is_waiting = before.questions and now.timestamp() - before.questions[0].at <= QUESTION_SECONDS
        pending = before.questions[0] if is_waiting else None
        return Turn(request, Utterance(request.text, now, self.names), before.history, self.host, pending=pending)

    async def _converse(self, record: TurnRecord) -> bool:
        request = record.request
        before = await self._recall(request)
        # A yes is spent once: only the turn that takes the question out of the store may answer it.
        if before.questions and not await self.conversations().take_questions(request, before.questions):
            before = Conversation(before.history)
        responses: list[Response] = []
        try:
            if request.voice or request.app.blocked_words:
                async with self._masked_and_spoken(request, record.emit) as emit:
                    await self._answer_all(request, before, responses, emit)
            else:
                await self._answer_all(request, before, responses, record.emit)
        except (asyncio.CancelledError, Disconnected):
            # The user cut in: keep only what reached them, and no question that they may not have heard.
            answers = [record.spoken(each.index) if request.voice else each.answer for each in responses]
            history = (*before.history, *map(_exchange, responses, answers))
            if not request.dry_run:
                self.conversations().save_soon(request, Conversation(history))
            raise
        after = _after(before, responses)
        if not request.dry_run:
            await self.conversations().save(request, after)
        return bool(after.questions) or any(each.question and each.question.slot == "" for each in responses)

    @asynccontextmanager
    async def _masked_and_spoken(self, request: Request, emit: Emit) -> AsyncIterator[Emit]:
        words = request.app.blocked_words
        speaking = self.speech().speaking(request.voice, emit) if request.voice else nullcontext(emit)
        async with speaking as speak, blocking.masking(words, speak) if words else nullcontext(speak) as masked:
            yield masked

    async def _answer_all(self, request: Request, before: Conversation, responses: list[Response], emit: Emit) -> None:
        first = self._turn(request, before)
        if request.files and not request.dry_run:
            first = replace(first, request=await self.host.keep_files(request, first.now.timestamp()))
        refused = blocking.refusal(first) if request.app.blocked_words else None
        steps = [refused] if refused else await self.planner.plan(first, before.questions if first.pending else ())
        at, history = first.now.timestamp(), before.history
        if (reading := steps[0].reading) and reading.kind == "upstream":  # It splits and understands by itself.
            responses.append(Response(emit, 0, request.text, at, announced=True))
            await reading.respond(replace(first, _response=responses[0]), responses[0])
            return

        await emit(events.Split(request.text, tuple(step.query for step in steps)))
        for index, step in enumerate(steps):
            weighed = [each for each in (step.reading, *step.rivals) if each and each.certainty not in _UNTOLD]
            response = Response(
                emit,
                index,
                step.query,
                at,
                sources_sent=responses[-1].sources_sent if responses else 0,
                asked=[earlier.question for earlier in responses if earlier.question],
                readings=[each.shown() for each in weighed],
            )
            responses.append(response)
            turn = replace(first.saying(step.query), history=history, index=index, _response=response)
            try:
                await _answer(step, turn, response)
            except Disconnected:
                raise
            except Exception as error:  # noqa: BLE001 - one sub-intent failing does not lose the rest
                await _apologise(response, _failure(error, index))
            history = (*history, _exchange(response, response.answer))


async def _answer(step: Step, turn: Turn, response: Response) -> None:
    reading, request = step.reading, turn.request
    if reading and reading.certainty is Certainty.SECOND_OPINION:
        try:
            await reading.respond(turn, response)
        except Undecided:
            await _answer(Step(step.query, step.rivals[0], step.rivals[1:]), turn, response)
        await response.announce()
    elif reading and reading.kind == "skill" and reading.match:
        alternatives = [each.match for each in step.rivals if each.kind == "skill" and each.match]
        await answer_with(reading, turn, response, alternatives)
    elif not (step.query or request.files or request.events or request.quick_commands):
        await response.announce(Outcome.BAD_INPUT, "the text is empty")
        await response.send("我没有听到内容，请再说一遍。")
    else:
        if reading and not turn.dry_run:
            await reading.respond(turn, response)
        await response.announce()


async def _apologise(response: Response, failure: events.Failed) -> None:
    unsent = response.discard()
    response.outcome = Outcome.ERROR
    await response.send(APOLOGY if unsent or not response.answer else f"\n{APOLOGY}")
    await response.release(failure.message)
    await response.emit(failure)


def _failure(error: Exception, index: int | None = None) -> events.Failed:
    if isinstance(error, YingdaError):
        log.warning("%s", error)
        return events.Failed(error.kind, str(error), index)
    # A stranger gets no detail of an unforeseen error: it may hold a secret.
    log.error("the turn failed", exc_info=error)
    return events.Failed("internal", f"{type(error).__name__}; the server's log has the details", index)


def _after(before: Conversation, responses: list[Response]) -> Conversation:
    if not (answered := [each for each in responses if each.routed]):
        return before  # Other people's talk leaves a question open.
    history = (*before.history, *(_exchange(each, each.answer) for each in answered))
    # A question for no slot at all only has the device listen.
    return Conversation(
        history, tuple(each.question for each in answered if each.question and each.question.slot != "")
    )


def _exchange(response: Response, answer: str) -> Exchange:
    done = response.outcome is Outcome.DONE and response.question is None
    return Exchange(response.query, response.at, answer, response.routed, response.match, done, response.index)
