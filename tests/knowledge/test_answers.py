import re
from itertools import pairwise

import httpx
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.answering import chatting
from tests.knowledge.documents import pdf
from yingda import Assistant, events
from yingda.answerers.chat.marks import MarkFilter
from yingda.answerers.knowledge.quoting import quote
from yingda.base.request import App, File
from yingda.chat import Chat
from yingda.testing.model import MockModel, Reply
from yingda.testing.server import serve


def upload(name, data, media_type="text/plain"):
    async def read():
        return data.encode() if isinstance(data, str) else data

    return File(name, media_type, read)


async def test_without_a_model_the_passage_is_quoted_with_its_source_and_neighbours():
    async with chatting(demo=True) as chat:
        result = await chat.ask("借书证丢了怎么办")
        assert (await chat.ask(result.chips[0])).sources[0].title.endswith(result.chips[0])
    order = [events.Routed, events.RetrievalDecided, events.Sources, events.Text, events.Suggested, events.Ended]
    assert [type(event) for event in result.events[2:]] == order
    assert re.fullmatch(r"根据《示例图书馆读者须知》：.*挂失.*\[1\]", result.text)
    assert "[1]" not in result.of(events.Text)[0].speech
    assert result.chips == ["借书和续借", "逾期和赔偿", "自习室"]


def test_a_quoted_list_item_keeps_the_lead_in_that_forbids_it():
    passage = (
        "第一条 禁止下列行为：\n" + "（一）在站台上追逐打闹或者大声喧哗；\n" * 8 + "（九）携带宠物[3]；\n（十）吸烟。"
    )
    assert quote("能带宠物吗", passage) == "第一条 禁止下列行为： （九）携带宠物；"


@pytest.mark.parametrize(
    ("text", "look_up"),
    [
        *[
            (text, False)
            for text in ("你好", "谢谢你", "你是谁", "打开音箱", "能不能帮我关掉打印机", "写一首图书馆的诗")
        ],
        *[(text, True) for text in ("你好，年假有几天", "把书弄丢了怎么办", "你们几点关门", "火星有多大")],
        *[(text, True) for text in ("你几点关门", "你知道火星有多大吗", "把年假天数告诉我", "讲一下婚假")],
        *[(text, False) for text in ("你从哪里来", "我该怎么办", "能小声点吗")],
    ],
)
async def test_small_talk_and_commands_are_not_looked_up(text, look_up):
    async with chatting(demo=True) as chat:
        result = await chat.ask(text)
    assert result.of(events.RetrievalDecided)[-1].look_up == look_up


async def test_a_follow_up_keeps_its_subject_until_a_new_one_is_named():
    dialogue = {
        "白鹭音箱多少钱": "白鹭",
        "它的续航呢": "白鹭",
        "保修多久": "白鹭",
        "那远山音箱呢": "远山",
        "有什么颜色": "远山",
    }
    async with chatting(demo=True) as chat:
        for question, subject in (dialogue | {"年假有几天": "年假"}).items():
            assert subject in (await chat.ask(question)).sources[0].content
        assert (await chat.ask("红楼梦的作者是谁")).sources == []


async def test_a_preamble_does_not_hide_the_answer():
    async with chatting(demo=True) as chat:
        assert "第五条" in (await chat.ask("我表姐下个月要办喜事了，婚假有几天")).text


async def test_a_grounded_answer_keeps_only_marks_that_point_to_a_source():
    async with MockModel(Reply(["十天【", "1】", "，另见[", "7]。"])) as mock:
        async with chatting(model={"url": mock.url}, demo=True) as chat:
            result = await chat.ask("婚假有几天")
        system, question = (message["content"] for message in mock.requests[0]["messages"])
    assert result.text == "十天[1]，另见。"
    assert result.sources[0].content in question and result.sources[0].content not in system


@given(st.lists(st.sampled_from([*"[]【】,^字", "1", "2", "9", "[9]"])).map("".join), st.lists(st.integers(0, 30)))
@example("[[9]9]", [2])
def test_no_cut_or_nesting_lets_a_false_mark_through(text, places):
    marks = MarkFilter(range(1, 3))
    shown = "".join(marks.feed(text[a:b]) for a, b in pairwise([0, *sorted(places), None])) + marks.finish()
    assert set(re.findall(r"\[(\d{1,3})\]", shown)) <= {"1", "2"}
    assert shown.count("字") == text.count("字")


async def test_when_the_model_is_down_the_passage_is_quoted():
    async with MockModel(Reply(status=401)) as mock, chatting(model={"url": mock.url}, demo=True) as chat:
        assert "婚假为 10 天" in (await chat.ask("婚假有几天")).text


async def test_an_app_sees_only_its_libraries_and_the_samples_only_in_a_demo(store_settings):
    async with chatting(demo=True, **store_settings) as chat:
        await chat.runtime.knowledge.documents.add("a.txt", "保险柜的密码是八八四八。".encode(), "内部")
        assert (await chat.ask("保险柜的密码是多少", app=App("a", "a", libraries=("内部",)))).sources
        assert not (await chat.ask("保险柜的密码是多少", app=App("b", "b"))).sources
        assert (await chat.ask("年假有几天", app=App("b", "b"))).sources
    async with chatting(**store_settings) as chat:
        assert not (await chat.ask("年假有几天")).sources


async def test_a_bare_figure_in_a_table_with_no_header_may_be_the_price():
    async with chatting() as chat:
        await chat.runtime.knowledge.documents.add("价目.csv", "保温杯,89,现货\n雨伞,39,缺货".encode(), "default")
        assert "39" in (await chat.ask("雨伞的价格是多少")).text
        assert not (await chat.ask("电扇的价格是多少")).sources


async def test_an_upload_belongs_to_its_conversation(store_settings):
    files = [
        upload("合同", pdf([(50, 700, "房租每月三千元。")]), "application/pdf"),
        upload("图.png", "x", "image/png"),
    ]
    async with chatting(**store_settings) as chat, chatting(**store_settings) as other_node:
        received = (await chat.ask("", files=files)).text
        assert "读不了《图.png》" in received and "读完了《合同.pdf》" in received
        for question in ("房租是多少", "总结一下这个文件"):
            assert "三千元" in (await other_node.ask(question)).text
        assert not (await chat.ask("房租是多少", conversation="other")).sources
        assert not (await chat.ask("房租是多少", app=App("b", "b"))).sources
        assert await chat.runtime.knowledge.documents.all() == []
        await other_node.runtime.knowledge.forget_uploads("local", "local")
        assert not (await chat.ask("房租是多少")).sources


async def test_a_question_may_come_with_its_file():
    async with chatting() as chat:
        result = await chat.ask("押金是多少", files=[upload("合同.txt", "第一条 房租三千。\n第二条 押金六千。")])
    assert result.text == "根据《合同》：第二条 押金六千。[1]"


async def test_the_link_shows_the_passage_as_text_until_it_expires_or_goes():
    settings = {"server": {"public_url": "https://example.com"}}
    async with serve(Assistant(), settings) as server, httpx.AsyncClient(base_url=server.url, trust_env=False) as http:
        documents = server.runtime.knowledge.documents
        await documents.add("<i>.txt", "婚假为十天<script>。".encode())
        url = (await Chat(server.runtime).ask("婚假有几天")).sources[0].url
        assert url.startswith("https://example.com/passages/1?")
        link = url.removeprefix("https://example.com")
        page = await http.get(link)
        assert "婚假为十天&lt;script&gt;" in page.text and "<i>" not in page.text
        expired = await server.runtime.links.sign("/passages/1", -5, server.url)
        for refused in ("/passages/1", link.replace("/1?", "/2?"), expired):
            assert (await http.get(refused)).status_code == 403
        await documents.add("<i>.txt", "换了内容。".encode())
        assert (await http.get(link)).status_code == 410


GUIDE = "# 宠物\n可以携带宠物，每晚加收100元。\n# 押金\n押金为300元。\n# 洗衣房\n洗衣房在三楼。\n"
PRICES = "产品,零售价,批发价\n丹枫台灯,438,320\n丹枫风扇,445,325\n"


@pytest.mark.parametrize(
    "dialogue",
    [
        {"丹枫台灯的批发价是多少": "丹枫台灯，批发价：320", "那丹枫风扇呢": "丹枫风扇，批发价：325"},
        {"能带狗吗": "可以携带宠物，每晚加收100元。", "要加钱吗": "可以携带宠物，每晚加收100元。"},
        {"鸭精多少钱": "押金为300元。"},
        {"洗衣房在哪儿": "洗衣房在三楼。", "几点关门": "", "那健身房呢": ""},
        {"丹枫音箱的批发价是多少": ""},
        {"押金多少钱，洗衣房在几楼": "押金为300元。洗衣房在三楼。"},
    ],
)
async def test_the_sentence_or_cell_that_answers_is_quoted_and_one_on_the_subject_is_not(dialogue):
    async with chatting() as chat:
        await chat.runtime.knowledge.documents.add("须知.md", GUIDE.encode())
        await chat.runtime.knowledge.documents.add("价目.csv", PRICES.encode())
        for question, quoted in dialogue.items():
            assert "".join(re.findall(r"》：(.*?)\[\d\]", (await chat.ask(question)).text)) == quoted
