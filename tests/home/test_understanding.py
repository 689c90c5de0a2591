"""The frames that a device with no server-side home gets."""

import json
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yingda.answerers.skills.home.understanding.hearing import hear
from yingda.answerers.skills.home.vocabulary import OUR_KINDS, PHRASES, kinds
from yingda.assembly.runtime import Runtime
from yingda.assistant import Assistant
from yingda.base.meaning import Outcome
from yingda.chat import Chat
from yingda.nlu.utterance import Utterance
from yingda.settings import Settings

COMMANDS = {
    "开灯": "turnOn light",
    "筒灯2亮度调到30%": "set light brightness 30",
    "变温温度设为两度": "set freezer temperature 2",
    "电视换到中央一台": "set tv channel CCTV1",
    "空调调到华氏77度": "set airControl temperature 25",
    "空调改吹热风": "set airControl mode heat",
    "关个灯": "turnOff light",
    "能不能帮我打开音响": "turnOn 音响",
    "请问可以帮我开灯吗": "turnOn light",
    "你能把这个灯关了吗": "turnOff light",
    "麻烦你把窗帘拉上好吗？": "turnOff curtain",
    "地暖能否帮我开开": "turnOn underFloorHeating",
    "关掉我卧室的灯": "turnOff bedroom light",
    "把试衣间的灯打开": "turnOn 试衣间 light",
    "把家里的灯全关了": "turnOff all light",
    "把小型榨油机打开": "turnOn 小型榨油机",
    "把烤箱的开关关掉": "turnOff oven",
    "把门锁上": "turnOff lock",
    "锁门": "turnOff lock",
    "太热了开空调": "turnOn airControl",
    "我等下要睡了，把电视关了": "turnOff tv",
    "十点了，关灯": "turnOff light",
    "打开咖啡机煮杯咖啡": "turnOn coffeeMaker",
    "孩子要写作业了，把台灯打开": "turnOn light",
    "关闭花园的滴灌": "turnOff garden 滴灌",
    "开窗透透气": "turnOn window",
    "电脑出问题了，帮我关掉它": "turnOff 电脑",
    "打开空调不对打开风扇": "turnOn fan",
    "调高温度": "increase temperature",
    "把溫度調高一點": "increase temperature",
    "空调温度调到２６度": "set airControl temperature 26",
    "空调调到二十六点五度": "set airControl temperature 26.5",
    "空调调低两度": "decrease airControl temperature 2",
    "空调调高到二十八度": "set airControl temperature 28",
    "调大一点吧空调的风速": "increase airControl fanSpeed",
    "空调开大一点": "increase airControl fanSpeed",
    "冰箱调到零下十八度": "set freezer temperature -18",
    "灯太亮了调暗一点": "decrease light brightness",
    "台灯亮度调到百分之五十": "set light brightness 50",
    "把灯调到最亮": "set light brightness max",
    "把灯调成暖光": "set light color warm",
    "窗帘打开一半": "set curtain position 50",
    "窗户开一点": "increase window position",
    "风扇开到三档": "set fan fanSpeed 3",
    "电视声音小一点": "decrease tv volume",
    "加湿器湿度调到60%": "set humidifier humidity 60",
    "空调切换到除湿模式": "set airControl mode dry",
    "打开空调制热": "turnOn airControl mode heat",
    "把洗衣机调成羽绒洗": "set washer mode 羽绒洗",
    "把握式的登打开": "turnOn bedroom light",
    "打开客厅的空条": "turnOn livingRoom airControl",
    "灯开着吗": "query light",
    "门锁了吗": "query lock",
    "请问门锁好了吗": "query lock",
    "麻烦你，灯关了吗": "query light",
    "你把灯关了吗": "query light",
    "空调现在多少度": "query airControl temperature",
    "卧室湿度是多少": "query bedroom humidity",
    "客厅现在多少度": "query livingRoom temperature",
    "把温度升高": "increase temperature",
    "温度升高一点": "increase temperature",
    "速度打开智能猫砂盆": "turnOn 智能猫砂盆",
    "把卫生间的换气关了": "turnOff bathroom 换气",
    "开一下电脑我要写论文": "turnOn 电脑",
    "奶奶说冷，帮她把电热毯打开": "turnOn electric_blanket",
    "不想吹风扇了，帮我关掉": "turnOff fan",
    "音响声音太吵了关掉它": "turnOff 音响",
    "空调不用开了，关掉吧": "turnOff airControl",
    "把窗户关上别让雨进来": "turnOff window",
    "他睡着了，把灯关了": "turnOff light",
    "开热水器": "turnOn waterHeater",
    "关小夜灯": "turnOff light",
    "关机顶盒": "turnOff setTopBox",
    "帮我关下电视": "turnOff tv",
    "开灯开灯": "turnOn light",
    "行，开空调吧": "turnOn airControl",
    "浴霸先开着": "turnOn bathroomMaster",
    "让摄像头处于关闭状态": "turnOff webcam",
    "给智能插座断一下电": "turnOff slot",
    "对洗衣机进行开机操作": "turnOn washer",
    "停止扫地机器人的工作": "turnOff cleaningRobot",
    "汤炖好了关一下燃气灶": "turnOff cookStove",
    "房间有点异味请打开香薰机": "turnOn aroma_machine",
    "家里没人，把电视关掉": "turnOff tv",
    "咱们把空调关了省点电吧": "turnOff airControl",
    "打开监控看看孩子在干嘛": "turnOn homeMonitor",
    "打开酸奶机做酸奶": "turnOn 酸奶机",
    "打开麻将机": "turnOn 麻将机",
    "打开小卧室的电视": "turnOn 小卧室 tv",
    "打开鱼缸的增氧泵": "turnOn 鱼缸 增氧泵",
    "我要清理冰箱，先把它断电": "turnOff freezer",
    "吵死了，音响能不能关了": "turnOff 音响",
}

HELD = """
不要开灯 千万别关空调 灯先别关 温度不要调高 开灯，算了 不是让你关空调 能不能不开灯
半小时后关空调 空调两个小时后关 明早六点打开电饭煲 等会把空调关了 空调开半小时 关灯吧半小时以后 晚上十点关电视
如果太热就开空调 回家后打开空调 睡觉前关灯 冷了再关空调 下雨关窗 温度到30度打开空调 打开空调，等我到家的时候
除了客厅其他灯都关掉 关闭卧室以外的灯 打开门锁 开门 把车库门打开 关闭所有设备 把它关了
天亮了再关灯 门开了就开灯 一点关灯 感冒了可以开空调吗 你关灯了吧 电视暂停
开灯吗 灯关了 空调可以调到18度吗 空调开26度省电 把灯换成新的 关闭空调的睡眠模式 空调调到一百度 亮度调到两百
温度升高 灯光变暗 室内温度二十度 人走灯灭 冰箱停止工作 点亮一盏灯 小明回到家，打开电视 昨天太热了，开空调
就算太热了，开空调 打开空调，取消 开空调，对宝宝好吗 该开空调了 怎么还不打开空调 这么热还不把空调打开 空调别开了
为什么还没打开空调快点打开 洗衣机水位调高一点
把新买的加湿器打开 烟味太重开启排风扇 打开香薰灯助眠 油烟机不用再开着了 电视该关了 妈妈帮我打开空调
等我到家的时候把空调打开 准备好了再开空调 打开冰箱，发现没菜了 室温超过三十度自动打开空调
"""

TALK = """
图书馆周日几点关门 明天几点开电视 园区西门每天几点关闭 食堂开门了吗 我得出趟门，跟你报备一声 调到江苏广播电台
空调怎么开 我昨天把灯关了 打开天窗说亮话 谁把灯关了 小明打开了窗户 灯已经关了 灯打开了 开过空调 空调打不开 灯没关
这座楼很旧，2001年旧电梯停止使用
我忘了关灯 开空调费电吗 开灯睡觉对眼睛不好 开空调好还是开风扇好 夏天空调开多少度合适 空调能制热吗 开灯很刺眼
关灯睡觉有助于睡眠 打开热水器烧水要多久 好的，正在打开空调。
图书馆周一开门吗 青竹音箱有哪些颜色 空调怎么清洗 冰箱的保修期是多久
加湿器可以加自来水吗 空调温度范围是多少 开空调来着 窗户开太大 电脑开机慢
我想买个空调 开门见山 开绿灯 开挖掘机 打开话匣子 开灯用英语怎么说 播放关灯 提醒我关空调
商场几点开门 打开电视剧 打开浏览器 打开百度 打开信封 打开弹窗 座椅温度调高 今天温度多少 明天温度会升高吗 音量调大
开灯和关灯 随手关灯 开空调要关窗 例如，打开空调 跟我念，打开空调 告诉爸爸，把窗户关上 通知：请关闭空调 点亮心灯
打开转向灯 打开支付宝 空调怎么还不启动 灯的状态有几种 打开离车自动关窗
电视打开没有画面 打开电视柜 电视处于关闭状态 开空调去了 对开门冰箱
"""


@pytest.fixture(scope="module")
def understand():
    chat = Chat(Runtime(Assistant(builtin=["home"]), Settings()))

    async def intents(text):
        return (await chat.ask(text, dry_run=True)).intents

    return intents


@pytest.mark.parametrize("text", COMMANDS)
async def test_a_command_gives_its_frame(understand, text):
    [intent] = await understand(text)
    assert (intent.outcome, " ".join(slot.norm for slot in intent.match.slots)) == (Outcome.DONE, COMMANDS[text])


@pytest.mark.parametrize("kind", [kind for kind in kinds() if kind not in OUR_KINDS])
async def test_every_word_for_a_vendor_type(understand, kind):
    for word in [word for word, meaning in PHRASES.words("device").items() if meaning == kind]:
        [intent] = await understand(f"请关闭{word}")
        assert (intent.match.get("insType"), intent.match.get("device")) == ("turnOff", kind), word


@pytest.mark.parametrize("text", HELD.split())
async def test_a_command_that_is_not_for_now_keeps_its_slots_and_says_why(understand, text):
    [intent] = await understand(text)
    assert intent.outcome is Outcome.DECLINED
    assert intent.match.get("insType")
    assert intent.answer


@pytest.mark.parametrize("text", TALK.split())
async def test_talk_about_devices_is_left_to_others(understand, text):
    assert [intent.outcome for intent in await understand(text)] == [Outcome.UNKNOWN]


@pytest.mark.parametrize(
    "text",
    [
        "半小时后关空调开窗户",
        "别开灯也别开空调",
        "打开空调和风扇半小时后",
        "如果下雨就关窗然后开灯",
        "妈妈帮我把灯关了把空调开了",
        "设置离家自动关闭空调",
        "昨晚我起来关窗户",
        "给我电脑的开盘价",
        "请打开冰箱照片",
        "客厅空调开制了模式",
        "冰箱里的水果坏了，帮我打开淘宝",
    ],
)
async def test_no_part_of_a_doubtful_sentence_runs(understand, text):
    assert Outcome.DONE not in [intent.outcome for intent in await understand(text)]


async def test_a_misheard_sentence_is_corrected(understand):
    assert (await understand("把握式的登打开"))[0].match.text == "把卧室的灯打开"


def test_the_vendors_example_through_the_command(yingda):
    first, second = json.loads(yingda("understand", input="打开客厅空调关闭厨房油烟机\n").stdout)["intents"]
    assert (first["rc"], first["service"], second["text"]) == (0, "smartControlPro", "关闭厨房油烟机")
    assert first["semantic"][0]["slots"] == [
        {"name": "insType", "value": "打开", "normValue": "turnOn"},
        {"name": "room", "value": "客厅", "normValue": "livingRoom"},
        {"name": "device", "value": "空调", "normValue": "airControl"},
    ]


@given(
    st.lists(st.sampled_from([*sorted(PHRASES.spellings()), "26度", "一半"]) | st.text(max_size=2), max_size=8).map(
        "".join
    )
)
def test_any_words_before_a_negated_command_never_make_it_run(words):
    heard = hear(Utterance(f"{words}，不要打开榨汁机", datetime(2027, 1, 1)), None)
    assert not heard or heard.parsed.order.hold or heard.parsed.order.device.words != "榨汁机"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("关闭空调关闭限速提醒", ["关闭空调", "关闭限速提醒"]),
        ("八点打开空调关闭窗户提醒", ["八点打开空调关闭窗户提醒"]),
    ],
)
async def test_a_cars_warning_is_no_reminder(text, expected):
    chat = Chat(Runtime(Assistant(builtin=["home", "schedule"]), Settings()))
    assert [intent.text for intent in (await chat.ask(text, dry_run=True)).intents] == expected
