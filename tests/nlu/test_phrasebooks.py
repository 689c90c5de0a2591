"""Every rule of every phrase file takes its examples, and refuses the others."""

import pkgutil
from importlib import import_module
from pathlib import Path
from random import Random

import pytest

import yingda
from yingda.errors import BadInput
from yingda.nlu.phrasebook import Phrasebook, Word
from yingda.nlu.phrasebook.pages import listed
from yingda.nlu.templates import Template

SOURCE = Path(yingda.__file__).parent


def shipped_books():
    for module in pkgutil.walk_packages([str(SOURCE)], "yingda."):
        file = Path(module.module_finder.find_spec(module.name).origin)
        if "Phrasebook(" in file.read_text(encoding="utf-8"):
            yield from (each for each in vars(import_module(module.name)).values() if isinstance(each, Phrasebook))


BOOKS = list(dict.fromkeys(shipped_books()))


def read(book, example):
    """An example marks what the code would hand in as {明天:time}, or with a meaning as {关:verb=off}."""
    if "{" not in example:
        return book.read(example)
    text, spans = Template(example).draw(str, Random(0))
    return book.read(text, known=[Word(begin, end, *name.split("=")) for name, begin, end in spans])


@pytest.mark.parametrize("book", BOOKS, ids=lambda book: str(book.paths[-1].relative_to(SOURCE)))
def test_each_rule_takes_its_examples_and_refuses_the_others(book):
    wrong = []
    for name, rule in book.pages.rules.items():
        wrong += [f"{name} does not take {read(book, t)!r}" for t in listed(rule.takes) if not read(book, t).is_a(name)]
        wrong += [f"{name} takes {read(book, t)!r}" for t in listed(rule.refuses) if read(book, t).is_a(name)]
    assert not wrong, "\n".join(wrong)


def book_of(tmp_path, text):
    (tmp_path / "phrases.yaml").write_text(text, encoding="utf-8")
    return Phrasebook(tmp_path / "phrases.yaml")


def test_a_rule_gives_its_slots_as_they_were_said(tmp_path):
    book = book_of(
        tmp_path,
        """
        given: time
        skip: filler mark
        classes:
          verb: {on: 打开 开, hot: 开热}
          device: {heater: 热水器, lamp: 灯 台灯}
        rules:
          order: {say: "[{time}]{verb=on}{device}[提醒我{text.note}]", takes: 开灯, not: 灯}
        """,
    )
    found = book.read("明天，開一下热水器提醒我洗 Ｔ恤", known=[Word(0, 2, "time", 42)]).match("order")
    assert (found.meaning("time"), found.meaning("device"), found.said("verb")) == (42, "heater", "開")
    assert found.said("note") == "洗 Ｔ恤"
    assert book.read("开热水器").is_a("order")
    assert not book.read("开灯泡").is_a("order")


def test_a_word_in_two_classes_is_an_error_unless_it_is_declared(tmp_path):
    classes = "classes: {hurry: 快 赶紧, speed: 快 慢}"
    with pytest.raises(BadInput, match="快 is in the classes hurry and speed"):
        book_of(tmp_path, classes).read("快")
    words = book_of(tmp_path, f"{classes}\nshared: 快").read("快")
    assert words.is_a("hurry") and words.is_a("speed")


def test_a_name_that_is_used_twice_in_one_file_is_an_error(tmp_path):
    with pytest.raises(BadInput, match="'speed' is used twice"):
        book_of(tmp_path, "classes: {speed: 快, speed: 慢}").read("快")


def test_a_repeated_rule_whose_choices_overlap_still_comes_to_an_end(tmp_path):
    book = book_of(
        tmp_path,
        "rules: {polite: {say: 请|你|请你, takes: 请, not: 灯}, order: {say: <polite>+开灯, takes: 请开灯, not: 灯}}",
    )
    assert book.read("请你" * 100 + "开灯").is_a("order")
    assert not book.read("请你" * 100 + "关灯").is_a("order")


@pytest.mark.parametrize("cache", ["usable", "damaged", "unwritable"])
def test_an_edited_file_is_read_anew_whatever_the_state_of_the_cache(cache, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    if cache == "unwritable":
        (tmp_path / "cache").touch()
    file = tmp_path / "phrases.yaml"
    for word in ("灯", "灯", "门"):
        file.write_text(f"rules: {{thing: {{say: {word}, takes: {word}, not: 窗}}}}", encoding="utf-8")
        assert Phrasebook(file).regex("thing").fullmatch(word)
        for kept in tmp_path.rglob("*.msgpack") if cache == "damaged" else ():
            kept.write_bytes(kept.read_bytes()[:9])
