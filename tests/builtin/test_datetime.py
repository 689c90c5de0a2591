import json

import pytest

from yingda.base.meaning import Outcome


@pytest.mark.parametrize(
    ("question", "intent", "answer"),
    [
        ("今天星期几", "WHATWEEK", "今天是2026年6月10号，星期三。"),
        ("今天是多少号", "WHATDATE", "今天是2026年6月10号，星期三，丙午年四月廿五。"),
        ("１２月２５日是禮拜幾", "WHATWEEK", "12月25日是2026年12月25号，星期五。"),
        ("能不能帮我查一下几月几号是农历八月十五呀", "WHATDATE", "2026年9月25号"),
        ("明年的几月几号是中秋节", "WHATDATE", "2027年9月15号"),
        ("悄悄告诉我明天星期几", "WHATWEEK", "星期四"),
        ("去年今天是星期几", "WHATWEEK", "2025年6月10号，星期二"),
        ("上个月的今天是几号", "WHATDATE", "2026年5月10号"),
        ("十年前的今天是星期几", "WHATWEEK", "2016年6月10号"),
        ("明年这个时候是星期几", "WHATWEEK", "2027年6月10号"),
        ("下一个5号是星期几", "WHATWEEK", "7月5号"),
        ("五分钟后告诉我明天是星期几", "WHATWEEK", "6月11号"),
        ("去年的明天是星期几", "WHATWEEK", "2025年6月11号"),
        ("春节是哪天", "WHATDATE", "2027年2月6号"),
        ("今年春节是哪天", "WHATDATE", "2026年2月17号，星期二，丙午年正月初一。下一个春节是2027年2月6号"),
        ("古尔邦节是哪天", "WHATDATE", "以当地公布的为准"),
        ("大雪是哪天", "WHATDATE", "12月7号"),
        ("今天是几年几月几日", "WHATDATE", "2026年6月10号"),
        ("现在几号了", "WHATDATE", "2026年6月10号"),
        ("现在是几号", "WHATDATE", "2026年6月10号"),
        ("我儿子2015年8月9日出生属啥", "WHATYEAR", "生肖是羊"),
        ("几点了", "WHATTIME", "现在是上午9点整。"),
        ("北京时间晚上八点是纽约几点", "WHATTIME", "北京的晚上8点是纽约的早上8点。"),
        ("伦敦晚上九点是我们这儿几点", "WHATTIME", "伦敦的晚上9点是这里第二天的凌晨4点。"),
        ("报个时", "WHATTIME", "现在是上午9点整。"),
        ("现在悉尼那边是什么时间", "WHATTIME", "悉尼现在是"),
        ("纽约现在几点", "WHATTIME", "纽约现在是6月9号星期二晚上9点整。"),
        ("三个半小时后是几点", "WHATTIME", "中午12点30分"),
        ("星期四是什么节日呢", "WHATFESTIVAL", "6月19号的端午节"),
        ("10月1日是什么节日", "WHATFESTIVAL", "10月1日是国庆节。"),
        ("今天是什么节气", "WHATFESTIVAL", "在芒种节气里，下一个节气是6月21号的夏至"),
        ("下一个节日是什么", "WHATFESTIVAL", "端午节，2026年6月19号，还有9天"),
        ("离春节还有几天", "DAYSUNTIL", "还有241天"),
        ("还有几天到5月1号", "DAYSUNTIL", "2027年5月1号，还有325天"),
        ("离下午五点还有多久", "DAYSUNTIL", "还有8小时"),
        ("今天到国庆节有多少天", "DAYSUNTIL", "113天"),
        ("2028年二月有多少天", "HOWMANYDAYS", "29天"),
        ("今天是第几周", "WHATORDINAL", "第24周"),
        ("明年属什么", "WHATYEAR", "从2月6号春节起是农历丁未年，生肖是羊"),
        ("国庆节放几天假", "HOLIDAY", "10月1号到10月7号放假，共7天，9月20号、10月10号调休上班"),
        ("10月10号要上班吗", "HOLIDAY", "调休的工作日"),
        ("今天是不是周三", "WHICHDAY", "是的"),
        ("后天是不是清明节呢", "WHICHDAY", "不是"),
        ("12月25日是感恩节还是圣诞节", "WHICHDAY", "12月25日是圣诞节。"),
        ("6月11号和6月12号哪天是星期五", "WHICHDAY", "6月12号是星期五。"),
        ("劳驾打听一下冬至是哪天", "WHATDATE", "12月22号"),
        ("把6月8号转换成农历", "WHATDATE", "四月廿三"),
        ("泰国的泼水节是哪天", "WHATDATE", "4月13号"),
        ("韩国的儿童节是哪天", "WHATDATE", "5月5号"),
        ("15号发工资是星期几", "WHATWEEK", "6月15号，星期一"),
        ("下周六是我的生日，那天是几号", "WHATDATE", "6月20号"),
        ("今天是10号后天是几号", "WHATDATE", "6月12号"),
        ("端午节是不是在六月", "WHICHDAY", "是的"),
        ("过了中秋节是什么节", "WHATFESTIVAL", "国庆节"),
        ("圣诞节过去几天了", "DAYSUNTIL", "2025年12月25号，已经过去167天"),
        ("还有几个小时到中午", "DAYSUNTIL", "还有3小时"),
        ("还有多久到五点", "DAYSUNTIL", "离今天下午5点还有8小时"),
        ("1990年5月6日出生的属什么", "WHATYEAR", "生肖是马"),
        ("1990年5月6日出生的是什么星座", "WHATYEAR", "金牛座"),
        ("六二年的今年多大", "WHATYEAR", "64周岁"),
        ("2027年1月1日是几九", "WHATFESTIVAL", "二九第2天"),
        ("2027年春节放几天假", "HOLIDAY", "2月5号到2月13号放假，共9天，1月31号、2月14号调休上班"),
        ("下一个假期是什么时候", "HOLIDAY", "还有9天，端午节"),
        ("这个月有几个星期天", "HOWMANYDAYS", "4个星期日"),
        ("北京和纽约时差几个小时", "WHATTIME", "纽约现在比北京慢12小时"),
        ("今天周三吧", "WHICHDAY", "是的"),
    ],
)
async def test_answers_come_with_chips_that_work(chat, question, intent, answer):
    result = await chat.ask(question)
    (understood,) = result.intents
    assert (understood.match.service, understood.match.intent, understood.outcome) == ("datetimePro", intent, 0)
    assert answer in result.text
    assert result.chips
    for chip in result.chips:
        assert (await chat.ask(chip, dry_run=True)).intents[0].match.service == "datetimePro", chip


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("2月30号是星期几", "2026年2月没有30号"),
        ("2090年春节怎么放假", "还没有公布"),
        ("1800年的春节是哪天", "1901年到2100年"),
        ("土豆节是哪天", "不知道土豆节"),
        ("2090年元旦放假吗", "元旦当天是法定假日，但2090年的放假安排还没有公布"),
    ],
)
async def test_what_is_not_known_is_declined(understand, question, reason):
    intent = await understand(question)
    assert intent.outcome == Outcome.DECLINED
    assert reason in intent.answer


@pytest.mark.parametrize(
    "text",
    [
        "张三的生日是哪天",
        "明天几点开会",
        "你有时间吗",
        "什么时候",
        "下个月几号是周一",
        "火星现在几点",
        "德国的儿童节是哪天",
        "我们什么时候放假",
        "今天限行是几号",
        "明天考试，几号出成绩",
        "明天几点上班",
        "明天放假",
        "有时间可以再看看",
        "它的发行时间你知道吧",
        "是在哪年",
    ],
)
async def test_other_questions_are_left_alone(understand, text):
    assert (await understand(text)).outcome == Outcome.UNKNOWN


@pytest.mark.parametrize("text", ["从5号算三天后是几号", "下下个春节是哪天", "明年哪天的周三是5号吗", "昨天现在是几点"])
async def test_no_time_word_is_ignored(understand, text):
    assert (await understand(text)).outcome != Outcome.DONE


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("昨天几号", "2026年12月31号"),
        ("这周一是几号", "2026年12月28号"),
        ("今天是第几周", "跨年，按国际标准算作2026年的第53周"),
        ("今年腊八是哪天", "2027年1月15号"),
        ("今年属什么", "从2月6号春节起是农历丁未年"),
    ],
)
async def test_on_new_years_day(understand, clock, question, answer):
    clock.now = clock.now.replace(2027, 1, 1)
    assert answer in (await understand(question)).answer


async def test_a_misheard_festival_is_corrected(understand):
    intent = await understand("建档节是周几")
    assert (intent.text, intent.answer) == ("建党节是周几", "建党节是2026年7月1号，星期三。")


async def test_follow_ups(chat):
    for text, expected in [
        ("今天星期几", "星期三"),
        ("那明天呢", "明天是2026年6月11号，星期四。"),
        ("农历呢", "四月廿六"),
        ("中秋节呢", "2026年9月25号"),
        ("那明年呢", "2027年9月15号"),
        ("几点了", "9点"),
        ("东京呢？", "东京现在是上午10点"),
    ]:
        assert expected in (await chat.ask(text)).text
    assert (await chat.ask("那你呢")).intents[0].outcome == Outcome.UNKNOWN


async def test_two_questions_get_two_answers(chat):
    result = await chat.ask("明天几号现在几点")
    assert [intent.match.intent for intent in result.intents] == ["WHATDATE", "WHATTIME"]


def test_the_frame_through_the_command(yingda):
    done = yingda("understand", "--now", "2025-09-03T10:00:00", input="今天星期几\n", env={"TZ": "America/Denver"})
    (frame,) = json.loads(done.stdout)["intents"]
    (slot,) = frame["semantic"][0]["slots"]
    assert frame["answer"]["text"] == "今天是2025年9月3号，星期三。"
    assert frame["data"]["result"][0].items() >= {"lunardate": "乙巳年七月十二", "weekday": "星期三"}.items()
    assert slot["normValue"] == '{"datetime":"2025-09-03","suggestDatetime":"2025-09-03"}'


async def test_the_same_question_follows_the_clock(chat, clock):
    for expected in ("还有8小时", "还有1小时"):
        assert expected in (await chat.ask("还有多久到五点")).text
        assert "6月11号" in (await chat.ask("明天几号")).text
        clock.advance(hours=7)
    clock.advance(hours=1)
    assert "6月12号" in (await chat.ask("明天几号")).text


async def test_the_slot_has_the_hour_that_the_answer_counts_to(understand):
    intent = await understand("还有多久到五点")
    assert intent.answer == "离今天下午5点还有8小时。"
    assert json.loads(intent.match.get("datetime"))["suggestDatetime"] == "2026-06-10T17:00:00"


async def test_the_time_of_an_unknown_place_is_not_guessed(understand):
    intent = await understand("海得拉巴现在几点")
    assert (intent.outcome, intent.answer[:15]) == (Outcome.DECLINED, "我还不知道海得拉巴在哪个时区，")
    assert (await understand("航班现在几点")).match is None
