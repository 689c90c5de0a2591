"""The turn, top to bottom: admit, recall, plan, answer each step, speak, remember."""

from __future__ import annotations

import asyncio
import logging
from contextlib import nullcontext
from typing import TYPE_CHECKING

from yingda import events
from yingda.errors import Disconnected, YingdaError
from yingda.events import Emit
from yingda.meaning import Conversation, Exchange, Outcome
from yingda.planning import Step, plan
from yingda.record import TurnRecord, current_turn_id
from yingda.replies import Decline
from yingda.request import Request
from yingda.turn import Turn

if TYPE_CHECKING:
    from yingda.runtime import Runtime

log = logging.getLogger(__name__)

APOLOGY = "抱歉，这件事出了点问题，请稍后再试。"


async def run_turn(runtime: Runtime, request: Request, emit: Emit) -> None:
    """Every fault becomes an event. Only cancellation and `Disconnected` escape."""
    record = TurnRecord(request, emit)
    token = current_turn_id.set(request.id)
    try:
        expects_reply = False
        try:
            with runtime.admission.admit(request):
                expects_reply = await _converse(runtime, record)
        except Disconnected:
            raise
        except Exception as error:  # noqa: BLE001 - reported to the client and the log
            await record.emit(_failure(error))
        await record.emit(events.Ended(expects_reply))
    finally:
        record.finish(runtime.observers)
        current_turn_id.reset(token)


async def _converse(runtime: Runtime, record: TurnRecord) -> bool:
    request = record.request
    before = await _recall(runtime, request)
    turns: list[Turn] = []
    speaking = runtime.speech.speaking(request.voice, record.emit) if request.voice else nullcontext(record.emit)
    try:
        async with speaking as emit:
            await _answer_all(runtime, request, before, turns, emit)
    except (asyncio.CancelledError, Disconnected):
        # The user cut in: keep only what reached them, and no question that they may not have heard.
        answers = [record.spoken(turn.index) if request.voice else turn.answer for turn in turns]
        history = (*before.history, *map(_exchange, turns, answers))
        if not request.dry_run:
            runtime.conversations.save_soon(request, Conversation(history))
        raise
    after = _after(before, turns)
    if not request.dry_run:
        await runtime.conversations.save(request, after)
    return bool(after.questions)


async def rehearse(runtime: Runtime, request: Request, before: Conversation, emit: Emit) -> Conversation:
    """A dry run that has a past: how `yingda eval` plays a dialogue without a store."""
    turns: list[Turn] = []
    await _answer_all(runtime, request, before, turns, emit)
    return _after(before, turns)


async def _recall(runtime: Runtime, request: Request) -> Conversation:
    if request.dry_run or request.new_session:
        return Conversation()
    return await runtime.conversations.load(request)


async def _answer_all(runtime: Runtime, request: Request, before: Conversation, turns: list[Turn], emit: Emit) -> None:
    now = runtime.now()
    turn = Turn(runtime, request, now, before.history, emit)
    if runtime.upstream and not request.dry_run:
        turns.append(turn)
        await runtime.upstream(turn)
        return

    steps = plan(runtime.skills, before.questions, turn)
    await emit(events.Split(request.text, tuple(step.query for step in steps)))
    for index, step in enumerate(steps):
        if index:
            previous = turn
            turn = Turn(runtime, request, now, (*previous.history, _exchange(previous, previous.answer)), emit)
            turn.sources_sent = previous.sources_sent
        turn.index, turn.query = index, step.query
        may_ask = not any(earlier.question for earlier in turns)
        turns.append(turn)
        try:
            await _answer(step, turn, may_ask)
        except Disconnected:
            raise
        except Exception as error:  # noqa: BLE001 - one sub-intent failing does not lose the rest
            await _apologise(turn, _failure(error, index))


async def _answer(step: Step, turn: Turn, may_ask: bool) -> None:
    if step.gives_way and not turn.dry_run and await _answered_better(turn):
        return
    if step.skill and step.match:
        turn.hold(step.skill.name, step.match, step.alternatives, step.reason, may_ask)
        if step.cancelled:
            await turn.send(Decline("好的，已取消。"))
        elif step.skill.previews or not turn.dry_run:
            await turn.send(step.skill.respond(step.match, turn))
        await turn.release()
        return

    request = turn.request
    if not (step.query or request.files or request.events or request.quick_commands):
        await turn.emit(events.Understood(turn.index, "", Outcome.BAD_INPUT, error="the text is empty"))
        await turn.send("我没有听到内容，请再说一遍。")
        return
    await turn.emit(events.Understood(turn.index, step.query, Outcome.UNKNOWN))
    if turn.dry_run:
        return
    if not (step.query or request.files):
        await turn.runtime.assistant.handle_event(turn)
        return
    if not await _ask_around(turn):
        from yingda.llm import chat

        await chat.respond(turn)


async def _ask_around(turn: Turn) -> bool:
    return await turn.runtime.agents.respond(turn) or await turn.runtime.knowledge.respond(turn)


async def _answered_better(turn: Turn) -> bool:
    """Offer the query to agents and documents. Unless one takes it, the client hears nothing of that."""
    emit = turn.emit
    unsent: list[events.Event] = [events.Understood(turn.index, turn.query, Outcome.UNKNOWN)]

    async def emit_once_routed(event: events.Event) -> None:
        unsent.append(event)
        while turn.routed and unsent:
            await emit(unsent.pop(0))

    turn.emit = emit_once_routed
    try:
        return await _ask_around(turn)
    finally:
        turn.emit = emit


async def _apologise(turn: Turn, failure: events.Failed) -> None:
    unsent = turn.discard()
    await turn.send(APOLOGY if unsent or not turn.answer else f"\n{APOLOGY}")
    await turn.release(failure.message)
    await turn.emit(failure)


def _failure(error: Exception, index: int | None = None) -> events.Failed:
    if isinstance(error, YingdaError):
        log.warning("%s", error)
        return events.Failed(error.kind, str(error), index)
    # A stranger gets no detail of an unforeseen error: it may hold a secret.
    log.error("the turn failed", exc_info=error)
    return events.Failed("internal", f"{type(error).__name__}; the server's log has the details", index)


def _after(before: Conversation, turns: list[Turn]) -> Conversation:
    history = (*before.history, *(_exchange(turn, turn.answer) for turn in turns if turn.routed))
    return Conversation(history, tuple(turn.question for turn in turns if turn.question))


def _exchange(turn: Turn, answer: str) -> Exchange:
    return Exchange(turn.query, turn.now.timestamp(), answer, turn.routed, turn.match)
