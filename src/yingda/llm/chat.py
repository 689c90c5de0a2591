"""Open chat: the last responder. The model answers, or hands the turn to an agent by calling a tool."""

from __future__ import annotations

import asyncio
import logging
import re
from collections.abc import Mapping
from contextlib import aclosing
from typing import TYPE_CHECKING

from yingda import events
from yingda.errors import Unavailable
from yingda.llm import prompt
from yingda.llm.messages import Message, Offer, Thought, ToolCall
from yingda.meaning import Match
from yingda.replies import Chips, Reasoning

if TYPE_CHECKING:
    from yingda.turn import Turn

log = logging.getLogger(__name__)

NOT_IN_DOCUMENTS = Match("knowledge", "not_found")
"""Left as `turn.match` by a search that found nothing, so that the answer does not pretend otherwise."""

NO_MODEL = "我还没有连接大模型，暂时不能闲聊。管理员在设置里填写 model.url，就能接入兼容 OpenAI 接口的模型。"
NOT_FOUND = "资料里没有找到这个问题的答案。"
_UNREACHABLE = "抱歉，大模型暂时连不上，请稍后再试。"
_CUT_SHORT = "……抱歉，回答中断了，请再问一次。"
_UNSOURCED = "资料库里没有找到相关内容。可以凭常识回答，但不要编造规定、价格或数据，也不要说答案出自资料。"
_SUGGEST = "根据下面的对话，写出用户接下来最可能问的三个问题。每行一个，每个不超过十五个字，不要写别的。"
_SUGGEST_SECONDS = 3
_MOST_CALLS = 4
_LEAD_INS = (
    "好的",
    "好嘞",
    "好，",
    "嗯",
    "稍等",
    "请稍",
    "我来",
    "我先",
    "我这就",
    "我帮",
    "让我",
    "正在",
    "马上",
    "没问题",
)
_LONGEST_LEAD_IN = 30


async def respond(
    turn: Turn,
    *,
    reason: str = "no skill or agent matched",
    instructions: str = "",
    offers: Mapping[str, Offer] | None = None,
) -> bool:
    """`offers` are the tools, by name; by default, those of the app's agents."""
    model = turn.runtime.model
    if looked_up := turn.match is NOT_IN_DOCUMENTS:
        reason, instructions = "no passage was relevant enough", _UNSOURCED

    async def take_turn() -> None:
        if not turn.routed:
            await turn.route("chat", "chat", reason)
            await turn.emit(events.RetrievalDecided(turn.index, looked_up))

    if not model.configured:
        await take_turn()
        await turn.send(NOT_FOUND + NO_MODEL if looked_up else NO_MODEL)
        return True

    if offers is None:
        offers = await turn.runtime.agents.offers(turn)
    if not offers:  # With tools, who answers is known only once the model has begun.
        await take_turn()
    calls, held = [], ""
    messages = prompt.messages(turn, instructions=instructions, tools=bool(offers))
    try:
        async with aclosing(model.stream(messages, [offer.tool for offer in offers.values()])) as pieces:
            async for piece in pieces:
                if isinstance(piece, ToolCall):
                    calls.append(piece)
                elif isinstance(piece, Thought):
                    await turn.send(Reasoning(piece.text))
                elif not turn.routed and _may_lead_to_a_call(held + piece.text):
                    held += piece.text
                else:
                    await take_turn()
                    await turn.send(held + piece.text)
                    held = ""
        if held and not calls:
            await take_turn()
            await turn.send(held)
        if any(call.name not in offers for call in calls):
            raise Unavailable("the model called a tool that it was not offered")
    except Unavailable as error:
        await take_turn()
        await give_up(turn, error)
        return True

    for call in list(dict.fromkeys(calls))[:_MOST_CALLS]:
        await offers[call.name].run(call.arguments)
    if not calls and turn.runtime.settings.model.suggest and turn.request.device.shows_history:
        await _suggest(turn)
    return True


def _may_lead_to_a_call(words: str) -> bool:
    """Models often say 好的，我来查一下 before a tool call. Sending that would name chat as the one who answers."""
    return len(words) <= _LONGEST_LEAD_IN and any(each.startswith(words[: len(each)]) for each in _LEAD_INS)


async def give_up(turn: Turn, error: Unavailable) -> None:
    """End an answer that the model did not finish."""
    await turn.send(_CUT_SHORT if turn.answer else _UNREACHABLE)
    await turn.emit(events.Failed(error.kind, str(error), turn.index))


async def _suggest(turn: Turn) -> None:
    dialogue = f"用户：{turn.query[:500]}\n助手：{turn.answer[:500]}"
    try:
        async with asyncio.timeout(_SUGGEST_SECONDS):
            lines = await turn.runtime.model.complete([Message("system", _SUGGEST), Message("user", dialogue)])
    except (Unavailable, TimeoutError):
        log.info("the model suggested no follow-up questions in time")
        return
    questions = (re.sub(r"^\s*(?:\d[.、)]|[-*•])?\s*", "", line).strip() for line in lines.splitlines())
    if kept := [question for question in questions if question][:3]:
        await turn.send(Chips(kept, generated=True))
