import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.answering import chatting
from yingda import Assistant
from yingda.nlu.enquiry import analyse
from yingda.nlu.enquiry.vocabulary import vocabulary
from yingda.zh.text import normalise

TABLE = """问题,答案
可以携带宠物吗,须装笼。
经期可以泡温泉吗,不建议。
早餐时间是什么|有早餐吗,七点到十点。
泳池开到几点,晚上九点。
如何缴费,在公众号办理。
怎么办会员卡,到前台登记。
出差有伙食补助吗,每天100元。
未成年人可以入住吗,须有监护人同意。
"""


def lacking(question, text):
    enquiry = analyse(question)
    return enquiry.lacking(enquiry.credits(text, by_sound=False))


@pytest.mark.parametrize(
    ("question", "text"),
    [
        ("能带泰迪吗", "谢绝宠物"),
        ("能用电褥子吗", "禁用大功率电器"),
        ("去哪儿解个手", "卫生间在二楼"),
        ("能冲冲凉吗", "设有淋浴"),
        ("打不打折", "暂无优惠"),
        ("退不了票怎么办", "退款请到窗口"),
    ],
)
def test_a_spoken_word_is_found_as_its_written_form_or_its_class(question, text):
    assert lacking(question, text) == []


@pytest.mark.parametrize(
    ("word", "text"), [("宠物", "泰迪"), ("泰迪", "金毛"), ("儿子", "女儿"), ("国庆", "元旦"), ("水费", "电费")]
)
def test_a_thing_is_not_found_as_another_of_its_kind_nor_a_class_as_a_member(word, text):
    assert lacking(word, text) == [word]


@pytest.mark.parametrize(("age", "found"), [("十五", ["未成年"]), ("30", []), ("七十", ["老人"])])
def test_an_age_is_found_as_what_a_rule_calls_it(age, found):
    assert analyse(f"{age}岁").found_as("未成年人和老人") == found


@pytest.mark.parametrize(
    ("question", "words"),
    [("水凉不凉", ["水", "凉", "凉"]), ("有效果吗", ["效果"]), ("停两个月卡", ["停", "两", "个月", "卡"])],
)
def test_a_listed_word_is_not_made_of_the_ends_of_two_others(question, words):
    assert [word.text for word in analyse(question).words] == words


def test_every_listed_word_is_as_a_normalised_question_would_have_it():
    known = vocabulary()
    broader = {other for word in known.things for other in known.kin(word).broader}
    assert [word for word in known.words | broader if normalise(word) != word or {">", "|"} & set(word)] == []


@given(st.text("洗个了澡不退票没有效果怎么办1a ", max_size=12))
def test_words_stand_where_they_say_and_never_overlap(text):
    enquiry, end = analyse(text), 0
    for word in enquiry.words:
        assert word.begin >= end
        assert enquiry.plain[word.begin : (end := word.end)] == word.text


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("带只金毛行吗", "须装笼。"),
        ("来例假了泡汤行不行", "不建议。"),
        ("怎么交钱", "在公众号办理。"),
        ("高中生能住店吗", "须有监护人同意。"),
        ("会员卡怎么退", None),
        ("早餐能打包吗", None),
        ("游泳池深不深", None),
        ("出差有交通补助吗", None),
    ],
)
async def test_a_table_is_asked_in_everyday_words(tmp_path, text, answer):
    (table := tmp_path / "faq.csv").write_text(TABLE, "utf-8")
    async with chatting(Assistant(skills=[table])) as chat:
        result = await chat.ask(text)
    assert (result.text if result.intents[0].match else None) == answer


@pytest.mark.parametrize(
    ("text", "price"), [("年卡多少钱", "2999"), ("十次卡多少钱", "500"), ("半年卡多少钱", None), ("两年卡多少钱", None)]
)
async def test_a_count_before_a_word_makes_it_another_thing(text, price):
    async with chatting() as chat:
        await chat.runtime.knowledge.documents.add("价目.csv", "卡种,价格\n年卡,2999元\n10次卡,500元\n".encode())
        result = await chat.ask(text)
    assert price in result.text if price else not result.sources
