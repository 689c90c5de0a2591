import re
import runpy
import sys
import tomllib
from datetime import UTC, datetime
from pathlib import Path

from yingda.protocols.xiaoyi import File
from yingda.protocols.xiaoyi.rules import Rule
from yingda.settings.loading import load_settings
from yingda.testing.phone import phone_for, phone_to
from yingda.testing.server import serve

EXAMPLES = Path(__file__).parents[2] / "examples"
MANUAL = (EXAMPLES.parent / "docs" / "xiaoyi.md").read_text(encoding="utf-8")


def example(name):
    return runpy.run_path(str(EXAMPLES / f"{name}.py"))["assistant"]


async def test_the_cookbook_leads_from_chip_to_chip_into_the_app():
    async with phone_for(example("cookbook")) as phone:
        menu = await phone.say("今晚吃什么")
        dishes = menu.cards[0].card_data["items"]
        assert [dish["title"] for dish in dishes] == ["番茄炒蛋", "麻婆豆腐", "红烧肉"]
        assert dishes[0]["jump"] == {"webURL": "https://example.org/dish/1"}

        dish = await phone.say(menu.chips[2])
        assert dish.text == "红烧肉大约要 90 分钟。"
        assert dish.cards[0].display_type == "EmbedMarkdown"

        opened = await phone.say(dish.chips[0])
        assert opened.commands[0].typed_payload().url == "cookbook://dish/3"


async def test_the_nearest_shop_comes_from_the_phones_location():
    async with phone_for(example("nearby"), location=(31.2, 121.4)) as phone:
        screen = await phone.say("最近的门店在哪")
        assert screen.progress == ["正在定位"]
        assert screen.text == "最近的是外滩店，离你约 9.6 公里。"

        phone.intents.clear()
        assert "没能获得你的位置" in (await phone.say("附近有门店吗")).text


def test_ask_shows_an_awaited_command_without_waiting(yingda):
    frames = yingda("ask", "--assistant", EXAMPLES / "nearby.py", "--as", "xiaoyi", "附近有门店吗").stdout
    assert "GetCurrentLocation" in frames
    assert "没能获得你的位置" in frames


async def test_the_manuals_code_runs(tmp_path, monkeypatch):
    agent, test, library = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    (tmp_path / "my_agent.py").write_text(agent, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "my_agent", raising=False)
    names = {}
    exec(test + library, names)
    del sys.modules["my_agent"]
    await names["test_snacks"]()


def test_the_manual_has_valid_settings_and_every_rule():
    tables = tomllib.loads("".join(re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)))
    settings = load_settings(tables, {}).xiaoyi
    assert len(settings.link) == len(settings.push) == 1
    assert [rule.slug for rule in Rule if f"`{rule.slug}`" not in MANUAL] == []


async def test_the_demo_answers_from_skills_and_cites_an_upload():
    async with serve(demo=True, clock=lambda: datetime(2027, 3, 1, tzinfo=UTC)) as server, phone_to(server) as phone:
        assert "星期一" in (await phone.say("今天星期几")).text
        first, second = (await phone.say("打开客厅空调关闭厨房油烟机")).text.split("\n\n")
        assert "空调" in first
        assert "油烟机" in second
        upload = File("公告.txt", "text/plain", inline="游泳馆每周二闭馆清洁。".encode())
        cited = await phone.say("游泳馆哪天闭馆", files=[upload])
        assert "周二" in cited.text
        assert cited.references[0].url.startswith(server.url)
