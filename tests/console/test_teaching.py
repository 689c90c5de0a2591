"""From a wrong answer to a fixed one, through the admin API."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from tests.console.showcase import FAQ, ORDERS
from yingda.answerers.teaching.origins import forget_lessons
from yingda.base.request import Request
from yingda.chat import collect

NOTHING = {"kind": "nothing"}
BOOKING = """\
from yingda import Assistant

assistant = Assistant()


@assistant.skill("订{seats}个位子", seats=int)
def book(seats):
    return f"{seats + 0}位"
"""


def intent(name, **more):
    return {"kind": "intent", "service": "shop.orders", "intent": name, **more}


def answer(text):
    return {"kind": "answer", "answer": text}


class Shop:
    def __init__(self, folder, server, admin):
        self.folder, self.server, self.admin = folder, server, admin

    async def ask(self, text):
        return await collect(self.server.runtime, Request(text, self.server.app, new_session=True))

    async def says(self, text):
        return (await self.ask(text)).text

    async def post(self, path, text, meaning):
        return await self.admin.post(path, json={"text": text, "meaning": meaning, "app": self.server.app.id})

    async def teach(self, text, meaning):
        """Why it was refused, if it was."""
        return (await self.post("lessons", text, meaning)).json().get("error")

    async def preview(self, text, meaning):
        return (await self.post("lessons/preview", text, meaning)).json()

    async def listed(self, path, **query):
        return (await self.admin.get(path, params=query)).json()["items"]

    async def write(self, name, content):
        (self.folder / name).write_text(content, encoding="utf-8")
        await self.server.runtime.skill_files.reload()


@pytest.fixture
def shop(console, tmp_path):
    folder = tmp_path / "skills"
    folder.mkdir()
    for name, content in (("orders.yaml", ORDERS), ("faq.csv", FAQ)):
        (folder / name).write_text(content, encoding="utf-8")

    @asynccontextmanager
    async def start():
        settings = {"skills": {"paths": [str(folder)]}, "data_dir": str(tmp_path / "kept")}
        async with console(settings=settings) as running:
            yield Shop(folder, *running)

    return start


async def test_the_last_lesson_wins_outlives_a_restart_and_can_be_undone(shop):
    text, entry = "那个包裹算了吧", {"kind": "entry", "table": "faq.csv", "question": "几点开门"}
    async with shop() as first:
        untaught = await first.says(text)
        for meaning, said in (
            (intent("track"), "订单明天送到。"),
            (intent("cancel"), "已取消。"),
            (answer("好的。"), "好的。"),
            (entry, "早上十点。"),
            (NOTHING, untaught),
            (intent("track"), "订单明天送到。"),
        ):
            assert await first.teach(text, meaning) is None
            assert await first.says(text + "！") == said
            (lesson,) = await first.listed("lessons")
            assert meaning.items() <= lesson["meaning"].items()
    async with shop() as second:
        assert await second.says(text) == "订单明天送到。"
        await second.teach(text, None)
        assert (await second.says(text), await second.listed("lessons")) == (untaught, [])
        assert sorted(path.name for path in second.folder.iterdir()) == ["faq.csv", "orders.yaml"]


async def test_forgetting_a_user_undoes_the_lessons_made_from_sentences_that_few_have_said(shop):
    lessons = {
        "王小梅那个包裹算了吧": (intent("cancel"), ["a"]),
        "我住青竹路九号送不送": (answer("送。"), ["a", "b"]),
        "那件东西走到哪里": (intent("track"), ["a", "b", "c"]),
        "你们老板姓什么": (answer("姓林。"), ["b"]),
    }
    async with shop() as running:
        runtime, app = running.server.runtime, running.server.app
        for text, (meaning, users) in lessons.items():
            for user in users:
                await collect(runtime, Request(f"{text}？", app, f"sn:{user}", user, new_session=True))
            assert await running.teach(text, meaning) is None
        assert await forget_lessons(runtime.db, runtime.signals, app.id, ["sn:a"]) == 2
        assert {each["text"] for each in await running.listed("lessons")} == {"那件东西走到哪里", "你们老板姓什么"}
        assert not any("王小梅".encode() in file.read_bytes() for file in running.folder.iterdir())


@pytest.mark.parametrize("text", ["查订单", "几点开门", "今天星期几", "今天星期几，查订单"])
async def test_a_sentence_is_taken_from_whoever_had_it(shop, text):
    async with shop() as running:
        before = await running.says(text)
        assert await running.teach(text, answer("问前台。")) is None
        assert await running.says(text) == "问前台。"
        assert await running.teach(text, NOTHING) is None
        assert [each.match for each in (await running.ask(text)).intents] == [None]
        await running.teach(text, None)
        assert await running.says(text) == before


async def test_a_preview_shows_the_turns_and_cases_that_change_and_keeps_nothing(shop):
    async with shop() as running:
        for text in ("请问能带宠物吗", "请问能带宠物吗", "今天星期几"):
            await running.ask(text)
        preview = await running.preview("能带宠物吗", answer("可以。"))
        assert (preview["verdict"]["before"], preview["verdict"]["after"]) == ([""], ["openQA: 能带宠物吗"])
        assert [(each["text"], each["count"]) for each in preview["turns"]] == [("请问能带宠物吗", 2)]
        assert (preview["turns_tried"], preview["cases"]) == (3, [])

        (case,) = (await running.preview("查一下订单", intent("cancel")))["cases"]
        assert case["say"] == "查一下订单"
        assert "got shop.orders cancel" in case["problem"]
        assert (await running.says("查一下订单"), await running.listed("lessons")) == ("订单明天送到。", [])
        assert (await running.ask("能带宠物吗")).intents[0].match is None


async def test_marked_slots_are_learned(shop):
    async with shop() as running:
        assert await running.teach("那把紫色雨伞我不想留了", intent("refund", marks=[["goods", 2, 6]])) is None
        assert await running.says("那把紫色雨伞我不想留了") == "紫色雨伞可以退。"
        assert "'count' would get two values" in await running.teach("第3排那5把不合心意", intent("refund"))
        for marks, cause in (
            ([["colour", 0, 1]], "no slot 'colour'"),
            ([["goods", 0, 3], ["count", 2, 4]], "overlap"),
            ([["goods", 0, 99]], "a part of the sentence"),
            ([["count", 2, 4]], "the slot 'count' does not take '紫色'"),
        ):
            assert cause in await running.teach("那把紫色雨伞我不想留了", intent("refund", marks=marks))


async def test_a_lesson_that_would_not_work_says_why(shop):
    async with shop() as running:
        await running.write("booking.py", BOOKING)
        book = {"kind": "intent", "service": "book", "intent": "book"}
        assert "needs the slot 'seats'" in await running.teach("给我们留一桌", book | {"marks": []})
        assert await running.teach("我们有六口人吃饭", book) is None
        assert await running.says("我们有六口人吃饭") == "6位"

        assert "no entrance" in (await running.preview("等不及了", intent("hurry")))["verdict"]["caveat"]
        assert await running.teach("等不及了", intent("hurry")) is None
        await running.ask("查订单")
        assert (await collect(running.server.runtime, Request("等不及了", running.server.app))).text == "已催单。"

        await running.server.runtime.apps.change(running.server.app, skills=("datetimePro",))
        assert await running.teach("包裹到哪儿了", intent("track")) == "the app 'test' is not granted shop.orders"
        assert await running.teach("包裹到哪儿了", answer("在路上")) == "the app 'test' is not granted openQA"

        await running.write("orders.yaml", ORDERS + "  oops\n")
        assert "correct this first" in await running.teach("等不及了", None)
        assert [lesson["text"] for lesson in await running.listed("lessons")] == ["等不及了", "我们有六口人吃饭"]


async def test_lessons_follow_a_change_of_name(shop):
    async with shop() as running:
        await running.teach("包裹到哪儿了", intent("track"))
        await running.write("orders.yaml", ORDERS.replace("track", "where").replace("shop.orders", "shop"))
        assert (await running.ask("包裹到哪儿了")).intents[0].match.intent == "where"

        (running.folder / "orders.yaml").rename(running.folder / "shop.yaml")
        await running.server.runtime.skill_files.reload()
        assert await running.says("包裹到哪儿了") == "订单明天送到。"

        await running.write("shop.yaml", "intents: {other: {templates: 别的}}")
        assert [each["caveat"] for each in await running.listed("lessons")] == ["not in force: its intent is gone"]


async def test_examples_of_the_first_release_are_listed_and_the_later_wins(shop):
    async with shop() as running:
        line = '{"service":"shop.orders","intent":"%s","text":"包裹不要了"}\n'
        await running.write("orders.yaml.examples.jsonl", line % "track" + line % "cancel")
        assert await running.says("包裹不要了") == "已取消。"
        assert [each["meaning"]["intent"] for each in await running.listed("lessons")] == ["cancel"]


async def test_a_tables_entry_is_edited_beside_it_until_the_table_changes(shop):
    async with shop() as running:

        async def edit(**wording):
            change = {"table": "faq.csv", "name": "几点开门", "wording": entry["wording"] | wording}
            return (await running.admin.post("entries", json=change)).json()

        (entry,) = await running.listed("entries", words="开门")
        await edit(questions=["几点开门", "营业时间"], answers=["早上九点。"])
        assert await running.says("营业时间") == "早上九点。"
        assert (running.folder / "faq.csv").read_text(encoding="utf-8") == FAQ
        assert "unfinished" in (await edit(keywords=["(开门"]))["error"]

        await running.write("faq.csv", FAQ.replace("早上十点", "中午"))
        assert await running.says("营业时间") == "中午。"
        await edit(answers=[])
        assert (await running.ask("几点开门")).intents[0].answer != "中午。"
        (removed,) = await running.listed("entries", words="开门")
        await edit(**removed["original"])
        assert await running.says("几点开门") == "中午。"
        assert not list(running.folder.glob("*.jsonl"))


async def test_an_entry_needs_no_file_and_reaches_every_node(console, store_settings):
    async with console(settings=store_settings) as (_, admin), console(settings=store_settings) as (other, _):

        async def becomes(text, said):
            async with asyncio.timeout(60):
                while (await collect(other.runtime, Request(text, other.app))).intents[0].answer != said:
                    await asyncio.sleep(0.01)

        wording = {"questions": ["能带宠物吗", "阳台能晾被子吗"], "answers": ["可以。"]}
        await admin.post("entries", json={"wording": wording})
        await becomes("请问阳台能晾被子吗", "可以。")
        changed = {"questions": ["能带宠物吗"], "answers": ["不行。"]}
        await admin.post("entries", json={"name": "可以。", "wording": changed})
        await becomes("能带宠物吗", "不行。")
        await becomes("阳台能晾被子吗", "")


async def test_misses_are_grouped_and_counted_until_they_are_taught(shop):
    async with shop() as running:

        async def groups():
            found = (await running.admin.get("misses")).json()["groups"]
            return [(group["count"], [(miss["text"], miss["now"]) for miss in group["misses"]]) for group in found]

        for text in ("能带宠物吗", "能抽烟吗", "能带宠物吗？", "请问能带宠物吗", "今天星期几"):
            await running.ask(text)
        assert await groups() == [(3, [("能带宠物吗？", ""), ("请问能带宠物吗", "")]), (1, [("能抽烟吗", "")])]
        await running.teach("能带宠物吗", answer("可以。"))
        assert await groups() == [(1, [("请问能带宠物吗", "openQA: 能带宠物吗")]), (1, [("能抽烟吗", "")])]
