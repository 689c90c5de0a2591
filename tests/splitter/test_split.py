import pytest
from hypothesis import given
from hypothesis import strategies as st

from yingda.nlu.splitter import LONGEST, cut, split
from yingda.nlu.splitter.things import THINGS
from yingda.nlu.splitter.words import FUNCTION_WORDS

CUT = """
打开客厅空调|关闭厨房油烟机
打開客廳空調|關閉廚房油煙機
开灯|关空调
关灯|锁门
灯打开|空调关掉
把灯打开|把空调关了
先开灯|再关空调
太热了打开空调|关上窗户
别关空调|把灯关了
打开座椅通风|空调调到二十二点五度|导航到公司
主驾对人吹|副驾避人吹
打开驻车照明|副驾座椅往后移
切换到雪地模式|关闭天窗
温度调低一点|风速调到三挡
下一首|音量调大一点
打开空调|打开自动泊车
播放周杰伦的晴天|打开空调
导航到机场|播放周杰伦的歌
关闭车窗|给妈妈打电话
打开空调|音量调到20
今天天气怎么样|打开空调
打开空调|今天星期几
现在几点了|明天天气怎么样
明天北京天气怎么样|上海呢
客厅的灯开着吗|空调开着吗
关灯|十分钟后提醒我喝水
定一个明天七点的闹钟|把灯关了
"""

REWRITTEN = {
    "打开客厅和卧室的灯": "打开客厅的灯|打开卧室的灯",
    "打开客厅卧室的灯": "打开客厅的灯|打开卧室的灯",
    "关闭客厅、卧室和厨房的灯": "关闭客厅的灯|关闭卧室的灯|关闭厨房的灯",
    "打开客厅的灯和空调": "打开客厅的灯|打开客厅的空调",
    "打开试衣间和书房的灯": "打开试衣间的灯|打开书房的灯",
    "把电视空调都关了": "把电视关了|把空调关了",
    "把客厅和卧室的空调调到26度": "把客厅的空调调到26度|把卧室的空调调到26度",
    "客厅和卧室的灯开着吗": "客厅的灯开着吗|卧室的灯开着吗",
    "空调开到二十六度风速调小": "空调开到二十六度|空调风速调小",
    "打开客厅的灯关闭卧室的": "打开客厅的灯|关闭卧室的灯",
    "客厅空调调到26度卧室调到24度": "客厅空调调到26度|卧室空调调到24度",
    "打开空调然后把它调到26度": "打开空调|把空调调到26度",
    "打开副驾按摩调到三挡": "打开副驾按摩|副驾按摩调到三挡",
    "打开客厅灯，关闭卧室灯。": "打开客厅灯|关闭卧室灯",
    "打开客厅的灯，图书馆几点关门": "打开客厅的灯|图书馆几点关门",
    "点歌晴天然后打开空调": "点歌晴天|打开空调",
    "打开空调然后帮我找雨伞": "打开空调|帮我找雨伞",
    "能不能打开空调并关上窗户吗": "能不能打开空调|关上窗户",
    "播放《关灯》然后关灯": "播放《关灯》|关灯",
    "提醒我八点开会然后查一下天气": "提醒我八点开会|查一下天气",
    # What holds the first request back holds the next one too.
    "不要开灯和空调": "不要开灯|不要开空调",
    "半小时后关空调开窗户": "半小时后关空调|半小时后开窗户",
    "半小时后关空调现在先开灯": "半小时后关空调|现在先开灯",
    "打开空调半小时后关闭": "打开空调|半小时后空调关闭",
    "如果下雨就关窗然后开灯": "如果下雨就关窗|如果下雨开灯",
    "我昨天把灯关了把空调开了": "我昨天把灯关了|我昨天把空调开了",
    "他说打开空调关闭窗户": "他说打开空调|他说关闭窗户",
}

WHOLE = """
打开主卧卫生间的灯 打开风扇插座 打开空调睡眠模式 打开空调自然风设置页 关闭天窗遮阳帘 寻车模式设置为闪灯和鸣笛
播放打开天窗说亮话 播放周杰伦的打开窗户 播放歌曲关闭空调 我要听儿歌太阳地球和月亮 导航去开门红超市
提醒我明天八点关空调然后打开窗户 关灯锁门记得提醒我
开灯关灯很费电 开灯还是关灯 打开空调之前关闭窗户 打开空调和风扇哪个省电 打开空调关闭窗户吗 下雨关窗
洗个澡然后打开空调 门开了就开灯
开灯和关灯 开空调不如开风扇 开空调要关窗 打开离车自动关窗 关闭导航播报时降低音乐音量 播放最近添加的音乐 下一首播放晴天
查一下有没有去北京的高铁 从我停下的地方播放有声书 我忘了关电脑了，帮我关掉它
打开空调，关闭窗户，半小时以后 今天几号星期几 星期五是什么节日呢 帮我写一首诗然后翻译成英文 温度升高了，把空调打开
"""


@pytest.mark.parametrize("expected", CUT.split())
def test_cuts_between_requests(expected):
    assert "|".join(split(expected.replace("|", ""))) == expected


@pytest.mark.parametrize("text", REWRITTEN)
def test_each_request_stands_alone(text):
    assert "|".join(split(text)) == REWRITTEN[text]


@pytest.mark.parametrize("text", [*WHOLE.split(), "", " ", "，"])
def test_one_request_is_left_as_it_is(text):
    assert split(text) == [text]


def test_a_verbatim_span_is_never_cut():
    assert split("记住打开空调关闭窗户", [(2, 10)]) == ["记住打开空调关闭窗户"]
    assert split("预定拿铁然后关灯", [(2, 4)]) == ["预定拿铁", "关灯"]
    assert split("打开电视空调", [(2, 6)]) == ["打开电视空调"]


def test_a_reminder_ends_where_its_span_does():
    assert split("提醒我八点关灯再提醒我九点开窗", [(0, 7), (8, 15)]) == ["提醒我八点关灯", "提醒我九点开窗"]
    assert split("明天八点提醒我开灯，顺便把空调打开", [(0, 9)]) == ["明天八点提醒我开灯", "把空调打开"]


def test_prose_is_left_whole():
    text = "打开空调关闭窗户" * (LONGEST // 8 + 1)
    assert split(text) == [text]


@given(st.lists(st.sampled_from([*FUNCTION_WORDS, *THINGS]) | st.text(max_size=2), max_size=12).map("".join))
def test_any_words_give_pieces_of_the_text_in_order(text):
    position = 0
    for piece in cut(text):
        position = text.index(piece, position) + len(piece)
    assert all(split(text)) or not text
