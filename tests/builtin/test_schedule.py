import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yingda.answerers.skills.schedule import book
from yingda.base.meaning import Outcome
from yingda.base.request import App


def rings_at(intent):
    return json.loads(intent.match.get("datetime"))["suggestDatetime"].removeprefix("2026-")[:-3]


async def say(chat, *texts, **fields):
    """The intent of the last of several turns."""
    for text in texts:
        result = await chat.ask(text, **fields)
        assert result.chips or "已取消" in result.text or "保持不变" in result.text
    return result.intents[0]


async def listed(chat, **fields):
    intent = await say(chat, "我有哪些提醒", **fields)
    return [(record["datetime"][5:16], record["content"]) for record in intent.data]


@pytest.mark.parametrize(
    ("text", "when", "name", "content", "repeat"),
    [
        ("十分钟后提醒我喝水", "06-10T09:10", "reminder", "喝水", None),
        ("倒计时一个半小时", "06-10T10:30", "clock", None, None),
        ("定个五分钟的闹钟", "06-10T09:05", "clock", None, None),
        ("麻烦帮我设置一个明天下午3点去银行的闹钟吧", "06-11T15:00", "clock", "去银行", None),
        ("周五晚上8点把空调关掉的提醒帮我设定一下", "06-12T20:00", "reminder", "把空调关掉", None),
        ("明天提醒我下午两点去接妹妹", "06-11T14:00", "reminder", "去接妹妹", None),
        ("后天考试，定个早上6:00的闹钟", "06-12T06:00", "clock", "考试", None),
        ("下午六点提醒我七点开会", "06-10T18:00", "reminder", "七点开会", None),
        ("十点提醒我取消订单", "06-10T10:00", "reminder", "取消订单", None),
        ("别忘了十点提醒我不要迟到", "06-10T10:00", "reminder", "不要迟到", None),
        ("十點提醒我給Tom打電話", "06-10T10:00", "reminder", "給Tom打電話", None),
        ("提醒我半小时后关空调然后把灯打开", "06-10T09:30", "reminder", "关空调然后把灯打开", None),
        ("明天晚上8点有直播，7点半提醒我", "06-11T19:30", "reminder", "有直播", None),
        ("明天下午1点开会，11点提醒我", "06-11T11:00", "reminder", "开会", None),
        ("下周五开会，周四晚上八点提醒我", "06-18T20:00", "reminder", "开会", None),
        ("8月20号考试，19号晚上八点提醒我", "08-19T20:00", "reminder", "考试", None),
        ("明天这个时候提醒我交表", "06-11T09:00", "reminder", "交表", None),
        ("三点提醒我开会", "06-10T15:00", "reminder", "开会", None),
        ("今天6点提醒我买菜", "06-10T18:00", "reminder", "买菜", None),
        ("七点叫我起床", "06-11T07:00", "clock", "起床", None),
        ("明天九点提醒我交表", "06-11T09:00", "reminder", "交表", None),
        ("明天十点提醒我睡觉", "06-11T22:00", "reminder", "睡觉", None),
        ("周一上午十点提醒我", "06-15T10:00", "reminder", None, None),
        ("今天凌晨12点叫我", "06-11T00:00", "clock", None, None),
        ("明天下午三点开会提前十分钟提醒我", "06-11T14:50", "reminder", "开会", None),
        ("明天七点前十分钟叫醒我", "06-11T06:50", "clock", None, None),
        ("每晚九点提醒我吃药", "06-10T21:00", "reminder", "吃药", "EVERYDAY"),
        ("工作日七点叫我起床", "06-11T07:00", "clock", "起床", "WORKDAY"),
        ("每个周末上午十点提醒我浇花", "06-13T10:00", "reminder", "浇花", "WEEKEND"),
        ("每周一三五八点提醒我跑步", "06-12T08:00", "reminder", "跑步", "W1,W3,W5"),
        ("周一到周四早上七点的闹钟", "06-11T07:00", "clock", None, "W1,W2,W3,W4"),
        ("每月31号上午十点提醒我交租", "06-30T10:00", "reminder", "交租", "M31"),
        ("每年农历八月十五早上九点提醒我", "09-25T09:00", "reminder", None, "YLC08-15"),
        ("每年父亲节上午九点提醒我", "06-21T09:00", "reminder", None, "Y父亲节"),
        ("每隔两小时提醒我喝水", "06-10T11:00", "reminder", "喝水", "I7200"),
        ("从下周一开始每天八点提醒我跑步", "06-15T08:00", "reminder", "跑步", "EVERYDAY"),
    ],
)
async def test_the_frame_has_the_decided_time(understand, text, when, name, content, repeat):
    intent = await understand(text)
    assert (intent.match.intent, intent.outcome) == ("CREATE", Outcome.DONE), intent.answer
    assert (rings_at(intent), *map(intent.match.get, ("name", "content", "repeat"))) == (when, name, content, repeat)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("提醒我开会", "什么时候"),
        ("明天下午提醒我开会", "几点"),
        ("定个七点的闹钟", "是早上7点还是晚上7点"),
        ("今天早上六点叫我", "已经过去了"),
        ("2月30号八点提醒我", "没有30号"),
        ("两三个小时后提醒我", "不够确切"),
        ("下个月八点提醒我", "哪一天"),
        ("明天八点五提醒我", "没听清"),
        ("是明天不是后天八点提醒我", "没听清"),
        ("下班后十分钟提醒我买菜", "那件事"),
        ("如果下雨就八点提醒我带伞", "条件"),
        ("明天七点或者八点提醒我", "哪个时间"),
        ("每天早中晚八点提醒我吃药", "没听清"),
        ("连续20天八点提醒我打卡", "截止日期"),
        ("下周每天八点提醒我跑步", "起止时间"),
        ("三个工作日后九点提醒我", "可以说每天"),
        ("每隔一天八点提醒我浇花", "可以说每天"),
        ("每分钟提醒我", "可以说每天"),
        ("每1分钟提醒我", "最短是5分钟"),
        ("2099年1月1日八点提醒我", "20年以内"),
        ("不要定明天八点的闹钟", "什么都不改"),
    ],
)
async def test_doubt_sets_nothing(chat, text, words):
    intent = await say(chat, text)
    assert (intent.match.service, intent.outcome) == ("scheduleX", Outcome.DECLINED)
    assert words in intent.answer
    assert await listed(chat) == []


@pytest.mark.parametrize(
    "text",
    ["叫我小明", "妈妈叫我明天八点回家", "闹钟怎么设置", "多亏了她的提醒", "我想买个闹钟", "我已经定了明天八点的闹钟"],
)
async def test_talk_that_is_no_request(understand, text):
    match = (await understand(text)).match
    assert match is None or match.service != "scheduleX"


@pytest.mark.parametrize(
    ("texts", "when"),
    [
        (("提醒我开会", "明天下午", "三点"), "06-11T15:00"),
        (("定个七点的闹钟", "早上"), "06-11T07:00"),
        (("每周提醒我倒垃圾", "周五", "晚上八点"), "06-12T20:00"),
        (("计时", "五分钟"), "06-10T09:05"),
        (("今天早上六点叫我", "明天"), "06-11T06:00"),
    ],
)
async def test_asking_back_completes_the_frame(chat, texts, when):
    intent = await say(chat, *texts)
    assert (intent.outcome, rings_at(intent)) == (Outcome.DONE, when)
    assert [due for due, _ in await listed(chat)] == [when]


async def test_tomorrow_keeps_its_meaning_when_the_reply_comes_after_midnight(chat, clock):
    clock.advance(hours=14, minutes=59, seconds=30)
    await say(chat, "明天提醒我开会")
    clock.advance(minutes=1)
    assert rings_at(await say(chat, "上午十点")) == "06-11T10:00"


async def test_a_scrap_after_the_time_is_asked_about_and_is_no_content(chat):
    assert (await chat.ask("十分钟号提醒我关火")).text == "是要定十分钟关火的提醒吗？"


async def test_a_question_can_be_dropped(chat):
    assert (await say(chat, "提醒我开会", "明天是星期几")).match.service == "datetimePro"
    await say(chat, "提醒我开会", "算了")
    assert await listed(chat) == []


async def test_changing(chat):
    intent = await say(chat, "明天下午三点提醒我开会", "改到四点")
    assert rings_at(intent) == "06-11T16:00"
    assert "2026-06-11T15:00:00" in intent.match.get("fromDatetime")
    assert rings_at(await say(chat, "推迟半小时")) == "06-11T16:30"
    assert rings_at(await say(chat, "把开会的提醒改到后天")) == "06-12T16:30"
    assert rings_at(await say(chat, "修改提醒", "晚上八点")) == "06-12T20:00"
    assert (await say(chat, "不要把开会的提醒改到九点")).outcome == Outcome.DECLINED
    await say(chat, "把开会的提醒改成写周报")
    assert await listed(chat) == [("06-12T20:00", "写周报")]


async def test_a_changed_repeat_still_repeats(chat):
    intent = await say(chat, "每天晚上九点提醒我吃药", "把吃药的提醒改到十点")
    assert (rings_at(intent), intent.match.get("repeat")) == ("06-10T22:00", "EVERYDAY")


@pytest.mark.parametrize(
    ("texts", "left"),
    [
        (["取消明天八点的闹钟"], ["起床", "开会"]),
        (["不用提醒我开会了"], ["起床", ""]),
        (["明天下午的提醒我想删掉"], ["起床", ""]),
        (["干掉九点的闹钟"], ["起床", "", "开会"]),
        (["取消八点的闹钟设置"], ["起床", "开会"]),
        (["取消吧"], ["起床", ""]),
        (["取消闹钟", "第二个"], ["起床", "开会"]),
        (["取消闹钟", "七点的"], ["", "开会"]),
        (["取消闹钟", "全部"], ["开会"]),
        (["删除所有闹钟", "确定"], ["开会"]),
        (["删除所有闹钟", "不"], ["起床", "", "开会"]),
        (["取消后天的闹钟"], ["起床", "", "开会"]),
        (["取消每天七点的闹钟"], ["", "开会"]),
        (["八点的闹钟不要删除"], ["起床", "", "开会"]),
        (["八点的闹钟取消了吗"], ["起床", "", "开会"]),
        (["取消九点的闹钟"], ["起床", "", "开会"]),
    ],
)
async def test_cancelling(chat, texts, left):
    await say(chat, "每天早上七点叫我起床", "定个明天早上八点的闹钟", "明天下午三点提醒我开会", *texts)
    assert [content for _, content in await listed(chat)] == left


async def test_silencing_an_alarm_does_not_cost_tomorrows(chat):
    assert (await say(chat, "每天早上七点叫我起床", "关掉闹钟")).expects_reply
    assert len(await listed(chat)) == 1


async def test_the_chip_cancels_what_was_just_set(chat):
    for text in [
        "每周一三五八点提醒我跑步",
        "倒计时十分钟",
        "每两小时提醒我喝水",
        "每月5号九点提醒我交租",
        "7月1号八点叫醒我",
    ]:
        _, cancel = (await chat.ask(text)).chips
        assert (await say(chat, cancel)).outcome == Outcome.DONE, cancel
    assert await listed(chat) == []


async def test_viewing(chat, clock):
    await say(chat, "倒计时十分钟", "明天下午三点提醒我开会")
    clock.advance(minutes=4)
    assert (await say(chat, "倒计时还剩多久")).answer == "倒计时还剩6分钟。"
    assert "开会" in (await say(chat, "明天有什么安排")).answer
    assert "没有" in (await say(chat, "那后天呢")).answer


async def test_users_and_apps_see_only_their_own(chat):
    await say(chat, "十分钟后提醒我喝水", user="a")
    for other in ({"user": "b"}, {"user": "a", "app": App("other", "other")}):
        assert await listed(chat, **other) == []
        assert (await say(chat, "取消所有提醒", **other)).outcome == Outcome.DECLINED
    assert len(await listed(chat, user="a")) == 1


async def test_a_repeated_request_makes_one_and_there_is_a_limit(chat, monkeypatch):
    monkeypatch.setattr(book, "MOST_REMINDERS", 2)
    await say(chat, "明天八点的闹钟", "明天八点的闹钟", "明天九点的闹钟")
    assert "最多2个" in (await say(chat, "明天十点的闹钟")).answer
    assert len(await listed(chat)) == 2


async def test_a_reminder_among_other_requests(chat):
    result = await chat.ask("打开客厅的灯明天八点提醒我关灯和锁门", dry_run=True)
    assert [intent.match.service for intent in result.intents] == ["smartControlPro", "scheduleX"]
    assert result.intents[1].match.get("content") == "关灯和锁门"


@pytest.mark.parametrize(
    ("text", "services"),
    [
        ("定个明早七点的闹钟再把空调关了", ["scheduleX", "smartControlPro"]),
        ("定个明早七点的闹钟把灯关了", ["scheduleX", "smartControlPro"]),
        ("提醒我十点关灯再提醒我十一点开窗", ["scheduleX", "scheduleX"]),
        ("定个明早七点的闹钟把我叫醒", ["scheduleX"]),
        ("取消所有闹钟", ["scheduleX"]),
    ],
)
async def test_where_a_reminder_ends(chat, text, services):
    intents = (await chat.ask(text, dry_run=True)).intents
    assert [intent.match.service for intent in intents if intent.outcome == Outcome.DONE and intent.answer] == services


PIECES = """
    提醒我 叫我 闹钟 倒计时 的 定个 取消 改到 推迟 提前 不要 吗 每 每天 每周 每月 每年 周一 到 明天 三点 25点
    十分钟 后 九万年 2月30号 农历 正月 下午 春节 开会 ， 再 所有 第二个 确定 是几号 还有几天 放假 什么节日
    天气 播放 音量 那 呢 \0 0
"""


@settings(max_examples=100)
@given(st.lists(st.lists(st.sampled_from(PIECES.split()), max_size=6).map("".join), max_size=3))
async def test_no_conversation_breaks_a_skill(chat, texts):
    for text in texts:
        result = await chat.ask(text)
        assert all(intent.outcome != Outcome.ERROR for intent in result.intents)
