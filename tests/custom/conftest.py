import json
import zipfile

import pytest

COFFEE = """\
name: shop.coffee
entities:
  drink:
    拿铁: [latte, 牛奶咖啡]
    美式: 黑咖啡
  size: [大杯, 小杯]
intents:
  order:
    templates:
      - "(来|要)[{count}杯][{size}][的]{drink}"
      - 点咖啡
    slots:
      drink: {ask: 喝什么？}
      size: {ask: "{drink}要大杯还是小杯？"}
      count: number
    confirm: "{size}{drink}，对吗？"
    answer: 好的，{size}{drink}马上来。
    chips: [加糖]
  sugar:
    entrance: false
    templates: 加糖
    answer: 已加糖。
cases:
  - {say: 来两杯大杯latte, intent: order, slots: {count: 2, size: 大杯, drink: 拿铁}}
  - {say: [点咖啡, 美式, 小杯, 对], intent: order, answer: 小杯美式马上来}
  - {say: 加糖, intent: null}
"""


@pytest.fixture
def write(tmp_path):
    def write(name, content, encoding="utf-8"):
        path = tmp_path / "skills" / name
        path.parent.mkdir(exist_ok=True, parents=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return write


@pytest.fixture
def coffee(write):
    return write("coffee.yaml", COFFEE)


@pytest.fixture
def export(write):
    def export(intents, sentences, name="things.zip", folder=""):
        path = write(name, b"")
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr(f"{folder}config.json", json.dumps({"version": "2.1", "intents": intents}))
            for intent, texts in sentences.items():
                archive.writestr(f"{folder}{intent}.json", json.dumps([{"text": text} for text in texts]))
        return path

    return export
