import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yingda.zh.clauses import Clause, ClauseCutter
from yingda.zh.numerals import parse_integer
from yingda.zh.spoken_numbers import cardinal


def clauses(*chunks: str) -> list[Clause]:
    cutter = ClauseCutter()
    return [clause for chunk in chunks for clause in cutter.feed(chunk)] + cutter.flush()


def aloud(text: str) -> str:
    return "".join(clause.spoken for clause in clauses(text))


READINGS = """
2026-06-10 | 二零二六年六月十日
2026年06月02日 | 二零二六年六月二日
2020-2025年 | 二零二零到二零二五年
6月1日-6月3日 | 六月一日到六月三日
2026-06-10 09:30 | 二零二六年六月十日九点三十分
下午2:05 | 下午两点零五分
9:00-17：30 | 九点到十七点三十分
3点05分 | 三点零五分
比分21:15 | 比分二十一比十五
16:9 | 十六比九
-5℃ | 零下五摄氏度
气温-5~3°C | 气温零下五到三摄氏度
-10℃~-3℃ | 零下十到零下三摄氏度
明天-3度 | 明天零下三度
结果是-3.14 | 结果是负三点一四
涨了12.5% | 涨了百分之十二点五
-2% | 负百分之二
10-20% | 百分之十到百分之二十
８０％ | 百分之八十
3-5天 | 三到五天
5元-10元 | 五元到十元
30秒-1分钟 | 三十秒到一分钟
–2℃ | 零下二摄氏度
温度：- 5℃ | 温度：零下五摄氏度
血压120/80mmHg | 血压一百二十、八十毫米汞柱
房间号302[^1^] | 房间号三零二
2-3个 | 两到三个
120km/h | 一百二十公里每小时
2kg | 两千克
89㎡ | 八十九平方米
¥1,299.50 | 一千二百九十九点五元
$2万 | 两万美元
5元/斤 | 五元每斤
10010元 | 一万零一十元
第2名有2个 | 第二名有两个
2月2日 | 二月二日
1/3 | 三分之一
5-3=2 | 五减三等于二
13812345678 | 幺三八幺二三四五六七八
010-12345678 | 零幺零、幺二三四五六七八
400-800-1234 | 四零零、八零零、幺二三四
请拨打110 | 请拨打幺幺零
请拨打120或110 | 请拨打幺二零或幺幺零
发短信到12110 | 发短信到幺二幺幺零
快打110 | 快打幺幺零
先打110元 | 先打一百一十元
客服电话：95588 | 客服电话：九五五八八
G1234次 | G幺二三四次
PM2.5是35μg/m³ | PM二点五是三十五微克每立方米
版本3.11.7 | 版本三点十一点七
2^10是1024 | 二的十次方是一千零二十四
10⁻³和5² | 十的负三次方和五的平方
√2 | 根号二
气温>35℃，误差<=5% | 气温大于三十五摄氏度，误差小于等于百分之五
零下-5度 | 零下五度
约.5米 | 约零点五米
25.0℃，10.00% | 二十五摄氏度，百分之十
1½杯，Ⅲ级 | 一又二分之一杯，三级
2026-06发布 | 二零二六年六月发布
10/1放假 | 十月一日放假
6/10开会 | 六月十日开会
会议定在3/5 | 会议定在三月五日
6/18有活动 | 六月十八日有活动
6/1-6/3 | 六月一日到六月三日
加1/2杯水 | 加二分之一杯水
占3/16 | 占十六分之三
302诊室 | 三零二诊室
1208房 | 幺二零八房
3栋502 | 三栋五零二
坐302路公交 | 坐三零二路公交
300间客房 | 三百间客房
120平米会议室 | 一百二十平米会议室
晚上20:00，9:30 AM | 晚上八点，上午九点三十分
2026-06-10T09:30:00+08:00 | 二零二六年六月十日九点三十分
RMB 100或15 USD | 一百元或十五美元
$1.5M | 一百五十万美元
北纬39°54′ | 北纬三十九度五十四分
1m20 | 一米二十
985高校 | 九八五高校
COVID-19 | COVID十九
**注意**：`很热`😀👍🏻！ | 注意：很热！
见[说明，第一页](https://a.cn/b?c=1,2)。 | 见说明，第一页。
访问https://example.com/a_b?x=1了解详情 | 访问了解详情
见https://baike.example.com/item/北京。 | 见。
官网是example.com。 | 官网是。
保修两年[1][2，3]。【4†来源】[^5] | 保修两年。
![图](a.png)你好<br>呀&nbsp;~ | 你好呀
Hello, it's me. | Hello，it's me。
"""


@pytest.mark.parametrize(("text", "words"), [line.split(" | ") for line in READINGS.strip().splitlines()])
def test_reads_as_a_speaker_would(text, words):
    assert aloud(text) == words
    assert clauses(*text) == clauses(text)


def test_block_markup_and_code_are_not_spoken():
    text = "## 步骤\n1. 关机\n- 等待\n> 小心\n```python\nprint(1)\n```\n|型号|价格|\n|---|---|\n|甲|2元|\n"
    assert aloud(text) == "步骤。第一、关机。等待。小心。型号、价格。甲、两元。"


def test_the_first_clause_comes_at_its_comma_and_a_number_is_awaited():
    cutter = ClauseCutter()
    assert cutter.feed("好的，共1,") == [Clause("好的，", "好的，")]
    assert cutter.feed("200.") == []
    assert cutter.feed("5元。") == [Clause("共1,200.5元。", "共一千二百点五元。")]


def test_a_long_first_clause_is_cut_at_a_breath_outside_its_numbers():
    spoken = [clause.spoken for clause in clauses("今天是2026年12月31日星期四。")]
    assert spoken == ["今天是二零二六年", "十二月三十一日星期四。"]


def test_text_without_punctuation_does_not_wait_for_its_end():
    assert ClauseCutter().feed("很长" * 40)


@given(st.integers(0, 10**12))
@settings(derandomize=True, max_examples=300)
def test_a_cardinal_reads_back_as_its_number(number):
    assert parse_integer(cardinal(number)) == number


PIECES = [
    *"[]()【】<>`*#|-~:：,，.。!\n 012%℃¥度年好的是a😀&;/",
    "```",
    "https://a.cn",
    "电话",
    "很长" * 20,
    "<b",
    "amp",
]


@given(st.lists(st.sampled_from(PIECES) | st.characters(), max_size=30).map("".join), st.integers(1, 7))
@settings(derandomize=True, max_examples=500, deadline=None)
def test_chunking_changes_nothing_and_only_words_come_out(text, size):
    whole = clauses(text)
    assert clauses(*(text[start : start + size] for start in range(0, len(text), size))) == whole
    assert not re.search(r"[0-9*#`\[\]<>|😀/]", "".join(clause.spoken for clause in whole))
