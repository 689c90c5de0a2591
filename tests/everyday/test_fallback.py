import logging
from pathlib import Path

import pytest

from tests.answering import chatting
from yingda import Assistant, Decline, events
from yingda.base.meaning import Outcome
from yingda.base.request import App
from yingda.errors import BadInput

SAYS = {
    "今天不用打扫了": "好的，那我不做任何操作。",
    "预约别取消，我准时到": "好的，那我不做任何操作。",
    "好的，谢谢你": "不客气。",
    "嗯": "好的，有需要再叫我。",
    "给我儿子打个电话": "不能打电话",
    "苹果用英语怎么说": "不会翻译",
    "一百美元是多少人民币": "查不了汇率",
    "今天有什么新闻": "查不了新闻",
    "火星有多大": "答不上来",
}


async def test_it_speaks_to_the_user_and_stays_not_understood():
    async with chatting() as chat:
        for said, words in SAYS.items():
            result = await chat.ask(said, user=said)
            assert (words in result.text, result.intents[0].outcome) == (True, Outcome.UNKNOWN), said


async def test_it_offers_what_is_near_and_granted(chat):
    result = await chat.ask("购物清单能不能分享")
    assert "购物清单" in result.chips[0] and result.chips[0] in result.text
    assert (await chat.ask("购物清单能不能分享", app=App("a", "a", skills=()))).chips == []


async def test_a_day_alone_makes_nothing_near(chat):
    assert "是不是想说" not in (await chat.ask("今天游客多不多")).text


async def test_a_learned_intent_that_was_too_unlikely_to_ask_about_is_offered():
    robot = Assistant(builtin=[], skills=[Path(__file__).parents[2] / "benchmarks/dialogues/tuned/car_service/skills"])
    said = "跑了趟工地，全是泥，给冲冲。"
    async with chatting(robot) as chat:
        assert "是不是想说“洗车”" in (await chat.ask(said)).text
        assert (await chat.ask("对")).intents[0].match.intent == "car_wash"
        assert "洗车" not in (await chat.ask(said, app=App("a", "a", skills=()))).text


async def test_an_app_then_the_assistant_then_the_setting_words_it():
    for assistant, app, words in [("", "", "设置"), ("助手", "", "助手"), ("助手", "应用{0}", "应用{0}")]:
        async with chatting(Assistant(fallback=assistant), skills={"fallback": "设置"}) as chat:
            assert (await chat.ask("火星有多大", app=App("a", "a", fallback=app))).text == words


def test_the_command_sets_it_for_an_app(yingda):
    yingda("apps", "add", "hotel", "--fallback", "请拨0找前台。")
    assert yingda("ask", "--app", "hotel", "火星有多大").stdout.startswith("请拨0找前台。")


async def test_a_long_fallback_is_refused(chat):
    with pytest.raises(BadInput, match="the limit is 500"):
        await chat.runtime.apps.add("hotel", fallback="长" * 501)


async def test_a_hint_reaches_the_operator_and_not_the_user(caplog):
    caplog.set_level(logging.INFO)
    assistant = Assistant()
    assistant.skill("查库存")(lambda: Decline("现在查不了。", hint="set STOCK_URL"))
    async with assistant.chat() as chat:
        results = [await chat.ask("查库存") for _ in range(2)]
    assert [(each.text, "STOCK_URL" in each.of(events.Routed)[0].reason) for each in results] == [
        ("现在查不了。", True)
    ] * 2
    assert caplog.text.count("STOCK_URL") == 1
