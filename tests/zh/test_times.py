import json
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yingda.zh.times import Duration, find_duration, find_times

NOW = datetime(2026, 6, 10, 9, tzinfo=ZoneInfo("Asia/Shanghai"))  # a Wednesday


def values(text, now=NOW, **options):
    (mention,) = find_times(text, now, **options)
    assert text[mention.begin : mention.end] == text
    return tuple(json.loads(mention.norm_value).values())


@pytest.mark.parametrize(
    ("text", "said", "suggested"),
    [
        ("明年", "2027", "2027-06-10"),
        ("下个月", "2026-07", "2026-07-10"),
        ("七月中旬", "2026-07-11", "2026-07-11"),
        ("下周", "2026-06-17", "2026-06-17"),
        ("周一", "2026-06-08", "2026-06-08"),
        ("周末", "2026-06-13", "2026-06-13"),
        ("正月", "LC2026-01", "2026-02-17"),
        ("中秋节", "中秋节", "2026-09-25"),
        ("2027年中秋节", "2027-09-15", "2027-09-15"),
        ("十点半", "T10:30:00", "2026-06-10T10:30:00"),
        ("后天晚上", "2026-06-12TNI", "2026-06-12T20:00:00"),
        ("十二号到十五号", "2026-06-12/2026-06-15", "2026-06-12/2026-06-15"),
        ("二十分钟后", "O+20m", "2026-06-10T09:20:00"),
        ("两天前", "O-2D", "2026-06-08"),
        ("一天两小时后", "O+1D2h", "2026-06-11T11:00:00"),
        ("一年半后", "O+1Y6M", "2027-12-10"),
        ("下午三点", "T15:00:00", "2026-06-10T15:00:00"),
        ("早上八点", "T08:00:00", "2026-06-11T08:00:00"),
        ("农历八月十五", "LC2026-08-15", "2026-09-25"),
    ],
)
def test_the_vendors_format(text, said, suggested):
    assert values(text) == (said, suggested)


@pytest.mark.parametrize(
    ("part", "code", "clock"),
    [
        ("凌晨", "EAM", "01:00:00"),
        ("早上", "AM", "06:00:00"),
        ("中午", "MID", "12:00:00"),
        ("下午", "PM", "13:00:00"),
        ("傍晚", "EV", "18:00:00"),
        ("晚上", "NI", "20:00:00"),
        ("深夜", "LNI", "22:00:00"),
        ("半夜", "MNI", "23:59:59"),
    ],
)
def test_parts_of_the_day(part, code, clock):
    assert values(f"明天{part}") == (f"2026-06-11T{code}", f"2026-06-11T{clock}")


@pytest.mark.parametrize(
    ("text", "suggested"),
    [
        ("上周一", "2026-06-01"),
        ("下周一", "2026-06-15"),
        ("下下个礼拜天", "2026-06-28"),
        ("大后天", "2026-06-13"),
        ("后天的后天", "2026-06-14"),
        ("上个月的4号", "2026-05-04"),
        ("月底", "2026-06-30"),
        ("明年年底", "2027-12-31"),
        ("5月第二个周日", "2026-05-10"),
        ("两周后的周五", "2026-06-26"),
        ("春节前一天", "2027-02-05"),
        ("八月十五", "2026-09-25"),
        ("八月十五号", "2026-08-15"),
        ("大年初三", "2026-02-19"),
        ("2025年闰六月初一", "2025-07-25"),
        ("一九九八年七月八日", "1998-07-08"),
        ("2026-07-01", "2026-07-01"),
        ("今晚十二点", "2026-06-11T00:00:00"),
        ("明天半夜两点", "2026-06-12T02:00:00"),
        ("中午一点", "2026-06-10T13:00:00"),
        ("明早7:30", "2026-06-11T07:30:00"),
        ("明天差五分八点", "2026-06-11T07:55:00"),
        ("明天八点零五", "2026-06-11T08:05:00"),
        ("周五六点一刻", "2026-06-12T06:15:00"),
        ("三天后下午三点", "2026-06-13T15:00:00"),
        ("一个半小时以后", "2026-06-10T10:30:00"),
        ("过十秒", "2026-06-10T09:00:10"),
        ("下午5点到6点", "2026-06-10T17:00:00/2026-06-10T18:00:00"),
        ("三到五号", "2026-06-03/2026-06-05"),
        ("28号到2号", "2026-06-28/2026-07-02"),
        ("下周一到周五", "2026-06-15/2026-06-19"),
        ("未来三天", "2026-06-10/2026-06-12"),
    ],
)
def test_expressions(text, suggested):
    assert values(text)[1] == suggested


@pytest.mark.parametrize(
    ("text", "suggested"),
    [
        ("周一", "2026-06-15"),
        ("本周一", "2026-06-08"),
        ("5号", "2026-07-05"),
        ("31号", "2026-07-31"),
        ("2月29号", "2028-02-29"),
        ("正月初一", "2027-02-06"),
        ("周三早上八点", "2026-06-17T08:00:00"),
    ],
)
def test_future_takes_the_next_such_day(text, suggested):
    assert values(text, future=True)[1] == suggested


def test_before_the_spring_festival_the_last_lunar_months_are_the_old_years():
    january = NOW.replace(year=2027, month=1, day=1)
    assert values("腊月初八", january)[1] == "2027-01-15"
    assert values("正月十五", january)[1] == "2027-02-20"


def test_after_midnight_tonight_is_this_night():
    assert values("今晚一点", NOW.replace(hour=0, minute=30))[1] == "2026-06-10T01:00:00"


def test_hours_are_elapsed_time_across_a_change_of_the_clocks():
    eve = datetime(2026, 3, 8, 1, tzinfo=ZoneInfo("America/New_York"))
    assert values("两小时后", eve)[1] == "2026-03-08T04:00:00"
    assert values("一天后", eve)[1] == "2026-03-09"


@pytest.mark.parametrize("text", ["2月30号", "13月1号", "明天25点", "两三天后", "明天周五", "闰三月初一", "九万年后"])
def test_an_impossible_time_is_found_but_has_no_value(text):
    (mention,) = find_times(text, NOW)
    assert mention.when is None
    assert mention.fault
    assert values(text) == ("", "")


@pytest.mark.parametrize(
    "text", ["调亮一点", "二十六点五度", "打开3号灯", "坐2号线", "五月天的歌", "目前天气", "上初三了"]
)
def test_what_only_looks_like_a_time(text):
    assert find_times(text, NOW) == []


@pytest.mark.parametrize(("text", "words"), [("查一下周三", "周三"), ("这周天气", "这周"), ("三天后天气", "三天后")])
def test_neighbouring_words_are_not_drawn_in(text, words):
    assert [text[each.begin : each.end] for each in find_times(text, NOW)] == [words]


def test_days_covered():
    assert find_times("下周", NOW)[0].days == (date(2026, 6, 15), date(2026, 6, 21))
    assert find_times("周末", NOW)[0].days == (date(2026, 6, 13), date(2026, 6, 14))


@pytest.mark.parametrize(
    ("text", "duration"),
    [
        ("计时一个半小时", Duration(seconds=5400)),
        ("1.5小时", Duration(seconds=5400)),
        ("一刻钟", Duration(seconds=900)),
        ("三分半钟", Duration(seconds=210)),
        ("两天又三小时", Duration(days=2, seconds=10800)),
        ("半个月", Duration(days=15)),
        ("八点十分", None),
        ("2026年", None),
        ("十分好", None),
    ],
)
def test_durations(text, duration):
    found = find_duration(text)
    assert (found and found.duration) == duration


PIECES = """
    0 1 9 12 30 31 99 2026 9999 0000 零 两 十 二十 万 廿 半 个 年 月 号 日 点 分 秒 天 周 小时 刻 : - . / 到 的
    前 后 过 差 上 下 今 明 去 大 初 闰 农历 正 腊 底 第 最后一 未来 过去 晚上 凌晨 春节 腊八 藏历年 开斋节 冬至 周末
"""


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=9), st.integers(0, 40000), st.booleans())
def test_any_text_gives_ordered_mentions_and_no_error(pieces, hours, future):
    text = "".join(pieces)
    end = 0
    for mention in find_times(text, NOW + timedelta(hours=hours), future=future):
        assert end <= mention.begin < mention.end <= len(text)
        assert bool(json.loads(mention.norm_value)["datetime"]) == (mention.days is not None)
        end = mention.end
    find_duration(text)
