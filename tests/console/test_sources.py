"""The page has no build step, so these catch what one would."""

import json
import re

from yingda.answerers.blueprint import BUILTIN
from yingda.server.console.assets import STATIC

STRING = r'"(?:[^"\\]|\\.)*"'
PLACE = r"\{\w+\}"
SOURCES = {path: path.read_text(encoding="utf-8") for path in (STATIC / "js").rglob("*.js")}


def chinese_in(name):
    entries = re.findall(rf"^  (?:(\w+)|({STRING})):\s+({STRING})", SOURCES[STATIC / "js/lib" / name], re.M)
    chinese = {word or json.loads(quoted): json.loads(text) for word, quoted, text in entries}
    for english, text in chinese.items():
        assert set(re.findall(PLACE, english)) == set(re.findall(PLACE, text))
    return chinese


def test_every_text_has_its_chinese_and_none_is_unused():
    used = {json.loads(text) for source in SOURCES.values() for text in re.findall(rf"\bt\(\s*({STRING})", source)}
    assert used == set(chinese_in("zh.js"))


def test_the_server_still_says_what_is_translated():
    python = "".join(path.read_text(encoding="utf-8") for path in STATIC.parents[2].rglob("*.py"))
    pieces = {piece.strip() for english in chinese_in("zh-server.js") for piece in re.split(PLACE, english)}
    assert {piece for piece in pieces if piece not in python} == set()


def test_no_built_in_skill_is_shown_as_the_operators_own():
    described = re.findall(r'^  (\w+): \["', SOURCES[STATIC / "js/views/skills.js"], re.M)
    assert set(described) == set(BUILTIN)


def test_the_vendored_icons_are_those_in_use():
    vendored = set(re.findall(r'^"([\w-]+)":', (STATIC / "vendor/icons.js").read_text(encoding="utf-8"), re.M))
    everything = "".join(SOURCES.values())
    assert set(re.findall(r'(?:\bicon[=:] ?|Icon} name=)"([\w-]+)"', everything)) <= vendored
    assert {name for name in vendored if f'"{name}"' not in everything} == set()
