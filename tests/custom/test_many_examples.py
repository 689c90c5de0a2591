"""A skill with so many examples that its classifier is believed alone."""

from itertools import product

import pytest
import yaml

from yingda import Assistant

WISHES = ("我想", "帮我", "请", "麻烦", "给我", "能不能", "我要", "快点", "现在", "马上")
THINGS = {
    "news": [
        f"播报{each}新闻"
        for each in [
            "体育",
            "财经",
            "国际",
            "科技",
            "娱乐",
            "本地",
            "军事",
            "教育",
            "汽车",
            "房产",
            "最新",
            "今日",
            "早间",
            "晚间",
        ]
    ],
    "poem": [
        f"背一首{each}的诗"
        for each in [
            "李白",
            "杜甫",
            "王维",
            "苏轼",
            "陆游",
            "杜牧",
            "李贺",
            "贾岛",
            "孟郊",
            "韩愈",
            "岑参",
            "高适",
            "王勃",
            "元稹",
        ]
    ],
    "film": [
        f"放{each}"
        for each in [
            "阿凡达",
            "英雄",
            "阿甘正传",
            "妈妈咪呀",
            "活着",
            "好人",
            "等待",
            "霸王别姬",
            "大话西游",
            "红高粱",
            "哪吒",
            "阿妈的味道",
            "战狼",
            "满江红",
        ]
    ],
}


@pytest.fixture(scope="module")
def assistant(tmp_path_factory):
    intents = {name: {"examples": list(map("".join, product(WISHES, things)))} for name, things in THINGS.items()}
    file = tmp_path_factory.mktemp("many") / "many.yaml"
    file.write_text(yaml.safe_dump({"name": "many", "intents": intents}), "utf-8")
    return Assistant(skills=[file])


@pytest.mark.parametrize(
    ("text", "intents"),
    [("阿妈，背一首白居易的诗", ["poem"]), ("播报一下农业新闻，背一首白居易的诗", ["news", "poem"])],
)
def test_a_scrap_beside_a_request_is_no_second_request(assistant, text, intents):
    assert [each.match.intent for each in assistant.ask(text).intents] == intents
