"""Whole conversations with the simulated home, and with a device that has its own."""

from random import Random

import pytest

from yingda.answerers.skills.home.vocabulary import PHRASES
from yingda.assistant import Assistant
from yingda.base.meaning import Outcome
from yingda.base.request import LOCAL_APP, App, Device, DynamicEntity
from yingda.errors import BadInput
from yingda.settings.loading import load_settings

PHONE = Device(carries_out=False)
ON_AT_FIRST = {"冰箱", "油烟机"}
OWN = [
    {"name": "大白", "room": "工作间", "type": "fan", "aliases": ["小风"]},
    {"name": "东灯"},
    {"name": "冬灯"},
    {"name": "书桌台灯", "room": "书房"},
    {"name": "床头台灯", "room": "主卧"},
    {"name": "2号插座", "room": "厨房"},
]


@pytest.fixture
async def demo(home_chat):
    async with home_chat(demo=True) as chat:
        yield chat


async def running(chat, app=LOCAL_APP):
    return {device.name for device in await chat.runtime.skills["home"].simulated_state(app) if device.on} - ON_AT_FIRST


async def say(chat, sentences, **fields):
    for sentence in sentences.split():
        result = await chat.ask(sentence, **fields)
    return result


@pytest.mark.parametrize(
    ("sentences", "on"),
    [
        ("打开客厅空调和厨房电饭煲", "空调 电饭煲"),
        ("打开卧室的灯", "卧室灯 床头灯"),
        ("打开台灯 把它关了", ""),
        ("打开台灯 关掉 再打开", "台灯"),
        ("打开客厅的灯 厨房的呢", "客厅灯 厨房灯"),
        ("打开客厅的灯 厨房的也打开", "客厅灯 厨房灯"),
        ("打开风扇 还有电视", "风扇 电视"),
        ("打开风扇 电视呢", "风扇"),
        ("打开风扇 停止", "风扇"),
        ("打开卧室空调 关空调", ""),
        ("不要开客厅的灯 厨房的呢", ""),
        ("半小时后打开客厅的灯 厨房的也打开", ""),
        ("开灯", ""),
        ("开灯 厨房", "厨房灯"),
        ("开灯 出房的", "厨房灯"),
        ("开灯 卧室的", "卧室灯 床头灯"),
        ("开灯 第一个", "客厅灯"),
        ("开灯 都关了", ""),
        ("开灯 算了 厨房", ""),
        ("开灯 打开风扇", "风扇"),
        ("把它打开 风扇", "风扇"),
        ("打开门锁", ""),
        ("打开门锁 不", ""),
        ("打开门锁 好的", ""),
        ("打开门锁 好的 确认", "门锁"),
        ("打开门锁 确定 锁门 把它打开", ""),
        ("打开所有的灯 把灯全关了", ""),
        ("打开所有设备", ""),
        ("打开车库的灯打开风扇", "风扇"),
    ],
)
async def test_what_ends_up_running(demo, sentences, on):
    await say(demo, sentences)
    assert await running(demo) == set(on.split())


@pytest.mark.parametrize(
    ("sentences", "answer"),
    [
        ("调高温度", "已把客厅空调的温度调到25度。"),
        ("空调调到二十度 再高一点", "已把客厅空调的温度调到21度。"),
        ("空调开到二十六度风速调小 它开着吗", "客厅空调开着，温度是26度，风速是20%，湿度是50%，模式是制冷。"),
        ("空调调到最高 调高温度", "客厅空调的温度已经是最高了。"),
        ("空调调到一百度", "客厅空调的温度只能在16度到32度之间。"),
        ("风扇调到三档", "已把客厅风扇的风速调到60%。"),
        ("风扇调成红色", "客厅风扇不能这样调颜色。"),
        ("台灯调成迪斯科模式", "书房台灯没有迪斯科模式，它有阅读、温馨、夜灯。"),
        ("电视静音", "已把客厅电视的音量调到0%。"),
        ("灯开着吗", "7个都关着。"),
        ("打开台灯 哪些灯开着", "书房台灯开着，其余的都关着。"),
        ("卧室空调多少度 客厅的呢", "客厅空调关着，温度是24度。"),
        ("打开车库的灯", "没有找到车库的灯。"),
        ("卧室的不要动其他灯全开", "已打开客厅灯、书房灯、书房台灯、厨房灯等5个设备。"),
        ("把灯都打开，台灯别开", "已打开客厅灯、卧室灯、卧室床头灯、书房灯等6个设备。"),
        ("打开所有灯，卧室的不用", "已打开客厅灯、书房灯、书房台灯、厨房灯等5个设备。"),
        ("所有灯都开，不包括卧室", "已打开客厅灯、书房灯、书房台灯、厨房灯等5个设备。"),
        ("把书房的灯关了但是台灯留着", "已关闭书房灯。"),
        ("把灯都打开，台灯别开，卧室的也别开，孩子在睡觉", "已打开客厅灯、书房灯、厨房灯和卫生间灯。"),
        ("门都锁了吗", "玄关门锁锁着。"),
        ("你能把门锁了吗", "已锁上玄关门锁。"),
        ("请照亮客厅", "已打开客厅灯。"),
        ("电视继续", "已让客厅电视继续播放。"),
        ("打开扫地机器人 扫地机器人回家", "已关闭客厅扫地机器人。"),
        ("打开台灯 晚安", "晚安。要执行晚安模式吗？"),
        ("打开台灯 晚安 好", "已执行晚安模式；已关闭书房台灯。"),
    ],
)
async def test_the_answer_says_what_happened(demo, sentences, answer):
    assert (await say(demo, sentences)).text == f"（模拟家居）{answer}"


@pytest.mark.parametrize("text", ["学校东门几点开", "园区西门什么时候关", "你在家吗"])
async def test_questions_about_other_places_are_left_alone(demo, text):
    assert (await demo.ask(text)).intents[0].match is None


async def test_the_others_are_not_all(demo):
    assert (await demo.ask("把其他灯都打开")).intents[0].expects_reply


async def test_a_survey_covers_other_rooms_than_the_speakers(demo):
    await demo.ask("打开台灯")
    assert "书房台灯开着" in (await demo.ask("还有哪些灯没关", device=Device(room="客厅"))).text


async def test_each_app_has_its_own_simulated_home(demo):
    other = App("other", "other")
    await demo.ask("打开风扇", app=other, device=PHONE)
    assert (await running(demo), await running(demo, other)) == (set(), {"风扇"})


async def test_nodes_share_the_simulated_home(store_settings):
    settings, assistant = load_settings(store_settings, {}), Assistant(builtin=["home"])
    async with assistant.chat(settings, demo=True) as one, assistant.chat(settings, demo=True) as other:
        await say(one, "空调调到二十度 空调调到十八度")
        assert "18度" in (await other.ask("客厅空调多少度")).text


async def test_a_dry_run_moves_nothing(demo):
    await demo.ask("打开风扇", dry_run=True)
    assert await running(demo) == set()


async def test_a_phone_with_no_home_is_told_so(home_chat):
    async with home_chat() as chat:
        [intent] = (await chat.ask("打开空调", device=PHONE)).intents
    assert intent.outcome is Outcome.DECLINED
    assert "没有连接" in intent.answer


async def test_a_device_gets_the_frame_for_a_door_only_after_a_yes(home_chat):
    async with home_chat() as chat:
        outcomes = [(await chat.ask(text)).intents[0].outcome for text in ("把门锁打开", "确定")]
    assert outcomes == [Outcome.DECLINED, Outcome.DONE]


@pytest.mark.parametrize(
    ("sentences", "on"),
    [
        ("打开大白", "大白"),
        ("打开小风", "大白"),
        ("打开工作间的风扇", "大白"),
        ("打开小黑屋的风扇", "大白"),
        ("把达白打开", "大白"),
        ("打开二号插座", "2号插座"),
        ("打开3号插座", ""),
        ("打开东灯", "东灯"),
        ("打开咚灯", ""),
        ("打开咚灯 第二个", "冬灯"),
        ("打开台灯", ""),
        ("打开台灯 书桌那个", "书桌台灯"),
        ("打开卧室的台灯", "床头台灯"),
        ("打开大白和东灯", "大白 东灯"),
    ],
)
async def test_the_users_own_names(home_chat, sentences, on):
    async with home_chat(demo=True, devices=OWN, rooms={"工作间": ["小黑屋"]}) as chat:
        await say(chat, sentences)
        assert await running(chat) == set(on.split())


async def test_own_names_reach_a_device_only_in_apps_granted_the_home(home_chat):
    async with home_chat(devices=OWN) as chat:
        [granted] = (await chat.ask("打开小风")).intents
        [near] = (await chat.ask("打开台灯")).intents
        [stranger] = (await chat.ask("打开小风", app=App("other", "other"))).intents
    assert (granted.outcome, granted.match.get("device")) == (Outcome.DONE, "fan")
    assert [slot.value for slot in granted.match.slots] == ["打开", "工作间", "大白"]
    assert (near.outcome, stranger.outcome) == (Outcome.DECLINED, Outcome.UNKNOWN)


async def test_a_client_can_upload_its_own_names(home_chat):
    entities = [DynamicEntity("OS1.home_devices", [{"name": "旺财", "type": "cleaningRobot", "alias": "小旺"}, {}])]
    async with home_chat() as chat:
        [intent] = (await chat.ask("启动小旺", entities=entities)).intents
    assert (intent.outcome, intent.match.get("device")) == (Outcome.DONE, "cleaningRobot")


@pytest.mark.parametrize(
    ("home", "cause"),
    [
        ({"devices": [{"name": "大白", "type": "robot"}]}, "unknown type 'robot'"),
        ({"url": "http://127.0.0.1"}, "token"),
    ],
)
async def test_bad_settings_name_the_cause(home_chat, home, cause):
    with pytest.raises(BadInput, match=cause):
        async with home_chat(**home):
            pass


async def test_a_dry_run_finds_the_apps_real_devices(demo):
    assert (await demo.ask("打开卧室的灯", dry_run=True)).text == "（模拟家居）会打开卧室灯和卧室床头灯。"
    await demo.ask("十分钟后打开风扇", dry_run=True)
    assert "没有" in (await demo.ask("有哪些定时任务")).text


async def test_scenes_come_from_the_settings_and_never_unlock(home_chat):
    commands = ["打开台灯", "台灯调到最亮", "打开门锁", "跳个舞"]
    async with home_chat(
        demo=True, scenes=[{"name": "学习模式", "commands": commands, "phrases": ["写作业啦"]}]
    ) as chat:
        await chat.ask("写作业啦", overheard=True)
        assert await running(chat) == set()
        answer = (await chat.ask("写作业啦")).text
        assert await running(chat) == {"台灯"}
    assert "不能开门" in answer
    assert "跳个舞" in answer


async def test_a_device_is_told_the_speakers_room_and_the_way_back(home_chat):
    async with home_chat() as chat:
        [first] = (await chat.ask("开灯", device=Device(room="卧室"))).intents
        await chat.ask("打开客厅的风扇")
        steps = (await chat.ask("不对，是书房的")).intents
    assert first.match.get("room") == "bedroom"
    frames = [(each.outcome, each.match.get("insType"), each.match.get("room")) for each in steps]
    assert frames == [(Outcome.DONE, "turnOff", "livingRoom"), (Outcome.DONE, "turnOn", "study")]


async def test_no_jumble_of_its_words_fails_a_turn(demo, caplog):
    chance, words = Random(0), sorted(PHRASES.spellings())
    common = ["灯", "空调", "电视", "门锁", "扫地机", "卧室", "的", "开", "关", "调", "到", "了", "把", "都", "26度"]
    common += ["三", "一半", "最大", "高", "一点", "制热", "红色", "十分钟后", "两小时", "定时", "不对，", "吗"]
    for _ in range(300):
        text = "".join(chance.choice(words if chance.random() < 0.2 else common) for _ in range(chance.randint(1, 5)))
        await demo.ask(text)
        assert not [each for each in caplog.records if each.exc_info], text


@pytest.mark.parametrize(
    ("first", "then", "reply"),
    [
        ("把客厅灯调成暖色", "再暖一点", "客厅灯"),
        ("换到中央五", "声音大一点", "电视的音量"),
        ("窗帘拉上一半", "全拉开", "已打开客厅窗帘"),
        ("客厅多少度", "卧室呢", "卧室"),
        ("十分钟后关卧室灯", "还有多久关", "有1个定时任务"),
        ("卧室灯开着吗", "取消", "没有取消任何事"),
    ],
)
async def test_a_fragment_stays_with_what_was_just_spoken_of(demo, first, then, reply):
    await demo.ask(first)
    assert reply in (await demo.ask(then)).text
