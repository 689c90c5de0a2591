"""Whole conversations, judged by the reminders that they leave."""

from datetime import date

import pytest

from yingda.assistant import Assistant
from yingda.base.meaning import Outcome
from yingda.base.request import Device
from yingda.settings.loading import load_settings

DAILY = "每天早上七点叫我起床"

# Turns with / between them, and what is then stored: day, time, content, and * for a series.
LEFT = {
    "courtesy and address are no content": [
        ("烦请明天八点提醒我开会", "11 08:00开会"),
        ("小艺，明天八点提醒我开会", "11 08:00开会"),
        ("小云小云我想要你明天八点提醒我开会", "11 08:00开会"),
        ("今天下午7到8点提醒我上课", "10 19:00上课"),
        ("过年那天早上八点提醒我拜年", "06 08:00拜年"),
        ("晚上八点别忘了提醒我给我妈打电话", "10 20:00给我妈打电话"),
        ("晚上八点提醒我去酒吧", "10 20:00去酒吧"),
        ("五点提醒我下班去成都", "10 17:00下班去成都"),
        ("晚上八点整理房间提醒我", "10 20:00整理房间"),
        ("晚上九点提醒孩子别玩了", "10 21:00孩子别玩了"),
        ("星期一三五早上六点叫我跑步", "12 06:00跑步*"),
        ("提醒我买明天的票/晚上八点", "10 20:00买明天的票"),
    ],
    "a time that is put right keeps its day": [
        ("明早五点，不，五点半叫我", "11 05:30"),
        ("明天早上五点不对五点半叫我", "11 05:30"),
        ("明天十二点，不对，一点提醒我开会", "11 13:00开会"),
        ("明天上午八点，不对，下午三点提醒我开会", "11 15:00开会"),
        ("明天八点，不对，后天九点提醒我开会", "12 09:00开会"),
        ("提醒我周五八点，不对，九点开会", "12 09:00开会"),
        ("明天八点，不对，九点，不对，十点叫我", "11 10:00"),
    ],
    "the last exchange says what is meant": [
        ("后天星期几/那天下午三点提醒我体检", "12 15:00体检"),
        ("明天七点叫我/八点吧", "11 08:00"),
        ("半小时后提醒我收衣服/一小时吧", "10 10:00收衣服"),
        ("明天七点叫我/每天都要", "11 07:00*"),
        ("明天十点提醒我交房租/提前半小时再提醒我一次", "11 10:00交房租"),
        ("那天下午三点提醒我体检", ""),
    ],
    "a reason is no content": [
        ("我刚煮了鸡蛋，八分钟后叫我", "10 09:08"),
        ("面条下锅了三分钟后叫我", "10 09:03"),
        ("昨天没睡好，明天九点再叫我", "11 09:00"),
        ("我要去接孩子四点提醒我", "10 16:00去接孩子"),
    ],
    "words left over are asked about": [
        ("小王明天八点提醒我开会", ""),
        ("小王明天八点提醒我开会/对", "11 08:00开会"),
        ("小王明天八点提醒我开会/不是", ""),
        ("我想明天早上七点起床/好的", "11 07:00"),
    ],
    "stories set nothing": [
        ("老公你明天七点叫我啊", ""),
        ("记一下，宝宝两点吃的退烧药", ""),
        ("他说明天八点提醒我开会", ""),
        ("老师通知我们明天八点到校", ""),
        ("温馨提醒明天上午八点起全市停水", ""),
        ("记者提醒市民明天八点前避开该路段", ""),
        ("明天八点记得叫孩子起床啊老婆", ""),
        ("他明天早上七点会来叫我", ""),
        ("限时抢购倒计时十分钟赶快拨打电话", ""),
        ("倒数第二个/五分钟", ""),
        ("闹钟响了半天他也不起来", ""),
        ("距离比赛结束还有五分钟", ""),
    ],
    "timers": [
        ("倒计时十分钟/再加五分钟", "10 09:15"),
        ("倒计时十分钟/减两分钟", "10 09:08"),
        ("倒计时十分钟/再加五分钟/不对，十分钟", "10 09:20"),
        ("倒计时十分钟/改成八分钟", "10 09:08"),
        ("倒计时十分钟/暂停倒计时/取消倒计时", ""),
        ("倒计时十分钟/继续计时器", "10 09:10"),
        ("倒计时十分钟/减二十分钟", "10 09:10"),
        ("八分钟后叫我/再加三分钟", "10 09:11"),
        ("再加五分钟", ""),
        ("再加五分钟/好", "10 09:05"),
        ("明天七点叫我/取消倒计时", "11 07:00"),
        ("给排骨定个四十分钟的计时器/米饭倒计时二十分钟/排骨再加五分钟/取消米饭的计时器", "10 09:45排骨"),
        ("给我掐个十分钟的表", "10 09:10"),
        ("再睡五分钟", "10 09:05"),
        ("让我再睡会儿", "10 09:10"),
    ],
    "one day of a series": [
        (f"{DAILY}/明天不用叫我了", "12 07:00起床*"),
        (f"{DAILY}/取消后天的闹钟/跳过明天的闹钟", "13 07:00起床*"),
        (f"{DAILY}/明天不用叫我了/算了", "11 07:00起床*"),
        (f"{DAILY}/明天不用叫我了/{DAILY}", "11 07:00起床*"),
        (f"{DAILY}/这周不用叫我", "15 07:00起床*"),
        (f"{DAILY}/明天改成八点", "11 08:00起床;12 07:00起床*"),
        (f"{DAILY}/明天不上班，九点再叫我", "11 09:00起床;12 07:00起床*"),
        (f"{DAILY}/从明天起改成六点半", "11 06:30起床*"),
        (f"{DAILY}/明后天都不用叫我", "13 07:00起床*"),
        (f"{DAILY}/别响了", "11 07:00起床*"),
        ("每周五八点叫我起床/取消周五的闹钟/确定", ""),
    ],
    "several times": [
        ("每天早上八点和晚上八点提醒我吃药", "10 20:00吃药*;11 08:00吃药*"),
        ("每天早晚八点提醒我吃药", "10 20:00吃药*;11 08:00吃药*"),
        ("明天七点和八点各定一个闹钟", "11 07:00;11 08:00"),
        ("明天上午十点和两点提醒我喝水", "11 10:00喝水;11 14:00喝水"),
        ("周四和周五晚上七点提醒我上课", "11 19:00上课;12 19:00上课"),
        ("明天九点提醒我交水费十点提醒我取快递", "11 09:00交水费;11 10:00取快递"),
        ("明天七点叫我/再定一个七点半的", "11 07:00;11 07:30"),
        ("明天七点叫我/后天也是", "11 07:00;12 07:00"),
        ("明早六点半和七点都定个闹钟", "11 06:30;11 07:00"),
        ("明天七点和八点叫我/算了", ""),
    ],
    "corrections": [
        ("明天八点提醒我开会/不是八点，是九点", "11 09:00开会"),
        ("明天八点提醒我开会/不对，是晚上", "11 20:00开会"),
        ("明天八点提醒我开会/不是开会，是体检", "11 08:00体检"),
        ("明天八点提醒我开会/算了", ""),
        ("明天八点提醒我开会/不对，今天星期几", ""),
        ("明天七点叫我/七点的闹钟，改到八点", "11 08:00"),
        ("明天七点叫我/明天不用起那么早了，改到九点", "11 09:00"),
        ("明天七点叫我/八点", "11 07:00"),
        ("五点提醒我买菜/六点提醒我做饭/买菜那个不用了", "10 18:00做饭"),
        ("明天七点叫我，不对，八点", "11 08:00"),
        ("明天七点叫我/改到八点/算了", "11 07:00"),
        ("明天七点叫我/明天七点叫我/算了", "11 07:00"),
        ("明天七点叫我/取消闹钟/删错了", "11 07:00"),
        ("明天七点叫我/取消闹钟/不要了", ""),
        ("明天七点叫我/明天八点叫我/取消七点的闹钟/不对，是八点的", "11 07:00"),
        ("明天七点叫我/明天九点提醒我开会/帮我把七点的闹钟改到八点", "11 08:00;11 09:00开会"),
        ("明天三点开会提前十分钟提醒我/不是三点，是四点", "11 15:50开会"),
        ("明天提醒我还书/不对是后天/上午九点", "12 09:00还书"),
    ],
    "an alarm or a reminder": [
        ("明天七点叫我/取消所有闹钟", ""),
        ("明天八点提醒我开会/把明天的闹钟取消", ""),
        ("明天七点叫我/明天八点提醒我开会/删除所有提醒/确定", ""),
        ("明天九点提醒我开会/今天几号/把闹钟调到明天六点", "11 06:00;11 09:00开会"),
    ],
    "choices": [
        ("定个七点的闹钟/第一个", "11 07:00"),
        ("明天七点叫我/明天八点叫我/取消闹钟/七点的闹钟", "11 08:00"),
        ("明天七点叫我/明天八点叫我/取消闹钟/不知道/最后一个", "11 07:00"),
        ("明天七点叫我/明天八点叫我/我有几个闹钟/第二个删掉", "11 07:00"),
    ],
}


async def stored(chat, user):
    (intent,) = (await chat.ask("我有哪些提醒", user=user, conversation="look")).intents
    return ";".join(
        f"{each['datetime'][8:10]} {each['datetime'][11:16]}{each['content']}{'*' * bool(each['repeat'])}"
        for each in intent.data
    )


@pytest.mark.parametrize("kind", LEFT)
async def test_what_is_left(chat, kind):
    left = []
    for turns, _ in LEFT[kind]:
        for text in turns.split("/"):
            await chat.ask(text, user=turns, conversation=turns)
        left.append((turns, await stored(chat, turns)))
    assert left == LEFT[kind]


async def test_the_time_left(chat, clock):
    for text in ("鸡蛋倒计时八分钟", "给排骨定个四十分钟的计时器", "今天星期几"):
        await chat.ask(text)
    clock.advance(minutes=3)
    assert (await chat.ask("鸡蛋还有多久")).text == "鸡蛋的倒计时还剩5分钟。"
    assert (await chat.ask("倒计时还剩多久")).text == "鸡蛋的倒计时还剩5分钟；排骨的倒计时还剩37分钟。"
    assert (await chat.ask("饺子还有多久")).intents[0].outcome == Outcome.UNKNOWN


@pytest.mark.parametrize(
    ("pause", "resume"),
    [
        ("暂停计时器", "继续计时"),
        ("计时先停一下", "取消暂停"),
        ("把鸡蛋的倒计时暂停", "恢复鸡蛋计时器"),
        ("暂停计时", "继续"),
    ],
)
async def test_a_paused_timer_keeps_its_time_and_does_not_ring(chat, clock, pause, resume):
    async def say(text):
        return (await chat.ask(text, device=Device(carries_out=False))).text

    await say("鸡蛋倒计时八分钟")
    clock.advance(minutes=3)
    assert await say(pause) == "好的，鸡蛋的倒计时已暂停，还剩5分钟。"
    assert await rings(chat, clock, 1) == []
    assert await say("倒计时再加两分钟") == "好的，倒计时已暂停，还剩7分钟。"
    assert await say(resume) == "好的，继续计时，鸡蛋的倒计时还剩7分钟。"
    assert await rings(chat, clock, 1) == [date(2026, 6, 11)]


async def test_to_firmware_a_paused_timer_is_one_that_is_gone(chat, clock):
    frames = []
    for text in ("倒计时十分钟", "暂停计时", "再加五分钟", "继续计时", "算了"):
        match = (await chat.ask(text)).intents[0].match
        frames.append(None if match.carried_out else (match.intent, match.get("datetime")[-10:-2]))
        clock.advance(seconds=30)
    start, later = "09:10:00", "09:16:00"
    assert frames == [("CREATE", start), ("CANCEL", start), None, ("CREATE", later), ("CANCEL", frames[-1][1])]


@pytest.mark.parametrize("text", ["别暂停计时", "计时器暂停了吗", "暂停"])
async def test_what_pauses_no_timer(chat, text):
    for each in ("倒计时十分钟", text):
        await chat.ask(each)
    assert (await chat.ask("倒计时还剩多久")).text == "倒计时还剩10分钟。"


async def test_a_late_correction_makes_no_second_reminder(chat, clock):
    await chat.ask("明天八点提醒我开会")
    clock.advance(minutes=3)
    await chat.ask("不是八点，是九点")
    assert await stored(chat, "local") == "11 09:00开会"


async def test_cancelling_all_alarms_says_what_stays(chat):
    for text in ("明天七点叫我", "明天九点提醒我开会"):
        await chat.ask(text)
    assert (await chat.ask("取消所有闹钟")).text == "已取消明天早上7点的闹钟。另外还有1个提醒。"


async def test_firmware_is_not_told_to_cancel_a_series_for_one_day(chat):
    await chat.ask(DAILY)
    match = (await chat.ask("明天不用叫我了")).intents[0].match
    assert (match.intent, match.get("repeat"), match.get("skip")) == ("CHANGE", "EVERYDAY", "2026-06-11")
    assert "2026-06-12T07:00:00" in match.get("datetime")


async def test_nor_to_move_it_for_one_day(chat):
    await chat.ask(DAILY)
    moved, undone = [(await chat.ask(text)).intents[0].match for text in ("明天改成八点", "算了")]
    assert (moved.intent, moved.get("repeat"), moved.get("skip")) == ("CREATE", None, "2026-06-11")
    assert (undone.intent, undone.get("datetime")) == ("CANCEL", moved.get("datetime"))


@pytest.mark.parametrize("text", ["明天不用叫我了", "明天改成八点"])
@pytest.mark.parametrize("device", [Device(), Device(takes_reminders=True), Device(carries_out=False)])
async def test_silence_is_promised_only_where_the_server_rings(chat, text, device):
    await chat.ask(DAILY, device=device)
    assert ("还是会响" in (await chat.ask(text, device=device)).text) is (device == Device())


async def test_doubtful_talk_in_the_room_is_not_asked_about(chat):
    assert (await chat.ask("小王明天八点的闹钟定好", overheard=True)).text == ""


async def rings(chat, clock, days):
    """The days on which the server rings, of the next so many."""
    rung = []
    for _ in range(days):
        clock.advance(days=1)
        await chat.runtime.reminders.tick()
        async with chat.runtime.reminders.collect("local", "local") as notices:
            rung += [notice.due.date() for notice in notices]
    return rung


async def test_a_later_day_is_left_out_when_it_comes(chat, clock):
    for text in (DAILY, "后天不用叫我"):
        await chat.ask(text, device=Device(carries_out=False))
    assert [day.day for day in await rings(chat, clock, 3)] == [11, 13]


@pytest.mark.parametrize(
    ("calendar", "days"), [({"days_off": ["2026-06-15"]}, [16]), ({"workdays": ["2026-06-13"]}, [13, 15, 16])]
)
async def test_an_alarm_that_is_set_follows_a_new_calendar(clock, tmp_path, calendar, days):
    clock.advance(days=2)
    assistant, folder = Assistant(builtin=["schedule"]), {"data_dir": str(tmp_path)}
    async with assistant.chat(load_settings(folder, {}), clock=clock) as chat:
        await chat.ask("工作日七点叫我起床", device=Device(carries_out=False))
    async with assistant.chat(load_settings(folder | {"calendar": calendar}, {}), clock=clock) as chat:
        await chat.runtime.reminders.tick()
        assert [day.day for day in await rings(chat, clock, 4)] == days


async def test_workdays_follow_the_notice_and_the_operator(clock, tmp_path):
    clock.now = clock.now.replace(2027, 1, 29)
    calendar = {"days_off": ["2027-02-02/2027-02-04 年假"], "workdays": ["2027-02-06"]}
    settings = load_settings({"data_dir": str(tmp_path), "calendar": calendar}, {})
    async with Assistant(builtin=["schedule", "datetime"]).chat(settings, clock=clock) as chat:
        await chat.ask("工作日七点叫我起床", device=Device(carries_out=False))
        assert "年假2027年2月2号到2月5号放假" in (await chat.ask("2月3号要上班吗")).text
        worked = [date(2027, 1, 31), date(2027, 2, 1), date(2027, 2, 6), date(2027, 2, 14)]
        assert await rings(chat, clock, 16) == worked
