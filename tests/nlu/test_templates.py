import contextlib
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yingda.errors import BadInput, TooLarge
from yingda.nlu.lexicon import Lexicon
from yingda.nlu.matcher import DEFAULT_THRESHOLD, Matcher
from yingda.nlu.templates import Template

CITIES = Lexicon({city: city for city in ("北京", "上海", "南京")})
ENTITIES = {"room": Lexicon({"卧室": "bedroom", "客厅": "living"}), "from": CITIES, "to": CITIES}


def parse(template, text):
    """The slots by canonical value, or by their text if they take any; None if there is no match."""

    def values(_, slot):
        return ENTITIES[slot].find(text) if slot in ENTITIES else None

    parses = Matcher([("key", Template(template))]).match(text, values, DEFAULT_THRESHOLD)
    return {name: hit.canonical or text[hit.begin : hit.end] for name, hit in parses[0].fit.slots} if parses else None


@pytest.mark.parametrize(
    "text",
    [
        "打开卧室的灯",
        "开卧室灯",
        "嗯，麻烦你帮我打开一下卧室的灯好吗？",
        "能不能打开卧室的灯",
        "把卧室的灯打开",
        "卧室的灯给我打开吧",
        "太暗了，打开卧室的灯",
        "我看不清了打开卧室的灯",
        "打开卧室的灯我要睡觉了",
        "我困了打开卧室的灯",
        "打開臥室的燈",
        "打开握式的登",
        "打开卧四的灯",
    ],
)
def test_ways_to_say_it(text):
    assert parse("(打开|开){room}[的]灯", text) == {"room": "bedroom"}


@pytest.mark.parametrize(
    "text",
    [
        "不要打开卧室的灯",
        "别开卧室的灯",
        "卧室的灯没打开",
        "卧室的灯开着吗",
        "卧室的灯打开了吗",
        "卧室的灯怎么打开",
        "我昨天打开卧室的灯",
        "我打开了卧室的灯",
        "明天打开卧室的灯",
        "打开厨房的灯",
        "关卧室的灯",
        "",
    ],
)
def test_other_meanings(text):
    assert parse("(打开|开){room}[的]灯", text) is None


def test_a_long_template_does_not_forgive_an_opposite():
    template = "把{room}空气净化器的风速调到最高"
    assert parse(template, "把客厅空气净化器的风速调最高") == {"room": "living"}
    assert parse(template, "把客厅空气净化器的风速调到最低") is None


@pytest.mark.parametrize("text", ["从北京到上海的票", "到上海从北京的票"])
def test_reordered_slots_keep_their_markers(text):
    assert parse("从{from}到{to}的票", text) == {"from": "北京", "to": "上海"}


@pytest.mark.parametrize(
    ("template", "text", "slots"),
    [
        ("[请](查|找){item}[在哪]", "请找雨伞在哪", {"item": "雨伞"}),
        ("[请](查|找){item}[在哪]", "帮我找一下我的雨伞吧。", {"item": "我的雨伞"}),
        ("{words}用英语怎么说", "请问，我想你用英语怎么说", {"words": "我想你"}),
        ("播放{singer}的{song}", "播放周杰伦的晴天", {"singer": "周杰伦", "song": "晴天"}),
        ("播放{song}", "播放", None),
        ("播放{song}", "不要播放晴天", None),
        ("（查|找）｛item｝", "找伞", {"item": "伞"}),
        ("你好", "你好啊", {}),
        ("你好", "好", None),
        ("来拿铁", "太困了来一杯拿铁", {}),
        ("来拿铁", "来两杯拿铁", None),
        ("(你好|您好|哈喽)", "您好", {}),
        ("(你好|哈喽)", "嗯", None),
        ("帮我查找{item}", "查找雨伞", {"item": "雨伞"}),
        ("我想听{song}", "听说要下雨", None),
        ("(a(b|c[d|e])|f)g", "ACEG", {}),
    ],
)
def test_syntax(template, text, slots):
    assert parse(template, text) == slots


@pytest.mark.parametrize("source", ["(a|b", "a|b)", "[a", "{a", "a}", "{}", "{a b}", "", "[a|b)"])
def test_malformed_templates(source):
    with pytest.raises(BadInput):
        Template(source)


def test_limits():
    with pytest.raises(TooLarge, match="nest"):
        Template("[" * 17 + "a" + "]" * 17)
    with pytest.raises(TooLarge, match="2000"):
        Template("啊" * 2001)


def test_groups_are_not_expanded():
    template = "".join(f"({chr(0x5000 + n)}|{chr(0x6000 + n)})" for n in range(60))
    assert parse(template, "".join(chr((0x5000, 0x6000)[n % 2] + n) for n in range(60))) == {}


def test_a_sentence_of_repeats_ends():
    assert parse("{a}灯{b}灯{c}灯{d}门", "灯" * 200) is None


@given(st.text("开灯ab{}()[]|: ", max_size=14), st.text("开灯ab 吧", max_size=10))
def test_any_template_is_matched_or_refused(source, text):
    with contextlib.suppress(BadInput):
        assert parse(source, text) is None or text.strip()


@given(st.integers(0, 1000))
def test_a_template_matches_what_it_stands_for(seed):
    source = "[请|麻烦](订|买[一张])[从{from}](去|到){to}[的](票|机票|(高铁|动车)[票])"
    sample = Template(source).draw({"from": "南京", "to": "北京"}.get, Random(seed))
    assert parse(source, sample.text) == {name: sample.text[begin:end] for name, begin, end in sample.spans}
