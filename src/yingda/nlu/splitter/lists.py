"""One request for each thing in a list: 打开客厅和卧室的灯, 把灯和空调都关了."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from yingda.nlu.splitter.things import ANYWHERE, KINDS
from yingda.nlu.splitter.tokens import Sentence, Token, read_with
from yingda.nlu.splitter.words import Tag

_ITEMS = "[pezxdcft]*[pzdcft](?:h[pezxdcft]*[pzdcft])*"
_LIST = re.compile(f"[oaB][yL]*({_ITEMS})|^[lMTn]*({_ITEMS})")
_ITEM = re.compile("((?:[pe]z?)*)(.*?)(z?[tf]*)")
_TOGETHER = re.compile("^(?:全都|都|一起)")
_ROOM = re.compile(".[室房间厅屋]$")
# 主卧卫生间 is one room, and 风扇插座 one device.
_INNER_ROOMS = ("bathroom", "balcony", "cloakroom")
_ACCESSORIES = ("light", "switch", "slot", "lock", "door", "fan", "webcam", "freezer", "group", "")


@dataclass
class _Item:
    words: Sentence
    place: str
    thing: str
    detail: str
    """An attribute or a function."""


def distribute(sentence: Sentence, names: Sequence[str] = ()) -> list[str]:
    """The requests that a sentence with a list in it stands for. Each of `names` is one word."""
    if sentence.has("[mr]"):
        return [sentence.text]
    sentence = _with_names(sentence, names)
    if sentence.has("^[^oasJH]*(?:[oas]|tw)[^oasJH]*$"):
        for found in _LIST.finditer(sentence.shape):
            begin, end = found.span(found.lastindex or 0)
            items = list(_items(sentence.part(begin, end)))
            if len(items) > 1 and _fill(items):
                head, tail = sentence.said(0, begin), _TOGETHER.sub("", sentence.said(end))
                return [head + item.place + item.thing + item.detail + tail for item in items]
    return [sentence.text]


def _with_names(sentence: Sentence, names: Sequence[str]) -> Sentence:
    """The sentence with `names` as devices or places, and unknown words such as 试衣间 as places."""
    text = sentence.text
    unknown = [text[token.begin : token.end] for token in sentence.tokens if token.tag is Tag.UNKNOWN]
    words = sorted({*names, *filter(_ROOM.search, unknown)} - {""}, key=len, reverse=True)
    known = []
    for found in re.finditer("|".join(map(re.escape, words)), text) if words else ():
        is_place = _ROOM.search(found[0]) or text.startswith("的", found.end())
        known.append(Token(Tag.PLACE if is_place else Tag.DEVICE, "", *found.span()))
    return read_with(text, known) if known else sentence


def _items(words: Sentence) -> Iterator[_Item]:
    begin = 0
    for index, tag in enumerate(words.shape + Tag.AND):
        if tag == Tag.AND or (index > begin and _starts_item(words, index)):
            item = words.part(begin, index)
            parts = _ITEM.fullmatch(item.shape)
            assert parts
            yield _Item(item, *(item.said(*parts.span(group)) for group in (1, 2, 3)))
            begin = index + (tag == Tag.AND)


def _starts_item(words: Sentence, index: int) -> bool:
    """Whether a new item starts here with no 和 before it: 客厅 卧室的灯, 电视 空调, 客厅灯 卧室灯."""
    left, right = words.tokens[index - 1 : index + 1]
    rest = words.part(index)
    if left.tag is right.tag is Tag.PLACE:
        nested = right.meaning in _INNER_ROOMS and left.meaning.lower().endswith("bedroom")
        return len({left.meaning, right.meaning} - {"", ANYWHERE}) == 2 and not nested
    if left.tag is right.tag is Tag.DEVICE:
        plain = words.word(index - 1) in KINDS.get(left.meaning, "").split()
        return plain and left.meaning != right.meaning and right.meaning not in _ACCESSORIES
    if left.tag is Tag.FUNCTION:
        return rest.has("^(?:[pe]*cf|[pe]+f)") and words.word(index - 1) not in ("模式", "自动")
    if left.tag in "dc" and rest.has("^[pe]+z?[dc]"):
        # 空调 前排空调 is somebody starting again.
        return words.part(0, index).has("[pz].$") or words.word(index - 1) != rest.first(left.tag)
    return False


def _fill(items: list[_Item]) -> bool:
    """Give each item the place of the one before and the thing of the one after. False if it is no list."""
    first, last = items[0], items[-1]
    if not (last.thing or last.detail) or (last.words.has("^x") and not (first.thing or first.detail)):
        return False
    for following, item in pairwise(reversed(items)):
        if not (item.thing or item.detail):
            item.place += "的" * (following.place.endswith("的") and not item.place.endswith("的"))
            item.thing, item.detail = following.thing, following.detail
        elif not item.detail and last.words.has("t$"):
            item.detail = following.detail
    for previous, item in pairwise(items):
        # The rooms of a house carry over; the seats of a car don't (主驾座椅和方向盘).
        item.place = item.place or ("" if item.words.has("c") else previous.place)
        item.thing = item.thing or previous.thing
    return True
