"""Reading a sentence as classified words, longest first."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from yingda.nlu.splitter.things import THINGS
from yingda.nlu.splitter.words import FUNCTION_WORDS, Entry, Tag
from yingda.zh.text import normalise

Spans = Sequence[tuple[int, int]]

NUMERIC = "number"
"""The meaning of a value that is said as a number."""

_FIGURES = "0123456789零一二两三四五六七八九十百"
_COUNT = f"[{_FIGURES}]{{1,12}}"
_NUMBER_STARTS = frozenset(_FIGURES + "半负-几")
_TIME = re.compile(
    f"(?:{_COUNT}个?半?|半个?|几十?个?)(?:分钟|小时|钟头|秒钟?|刻钟|天(?![窗幕气])|分(?!之))(?:[以之]?[后内])?"
    f"|{_COUNT}(?:点(?:半|整|钟|{_COUNT}分?)?|:[0-9]{{2}}|月(?:{_COUNT}[日号])?)"
)
_AMOUNT = re.compile(
    f"一半|(?:{_COUNT}分之|负|零下|-)?{_COUNT}(?:[.点][{_FIGURES}]{{1,3}})?(?:摄氏度?|度半?|°c?|℃|[档挡级格%]|(?<=[一二两三四五六七八九])成)?"
)
_UNKNOWN: Entry = (Tag.UNKNOWN, "")
_LOCKING = ("锁上", "锁好", "锁住", "锁了", "锁起", "锁一下", "锁着")
# The lengths and classes of the names that take the last character from a word of each class.
_OVERLAPS = {
    Tag.FUNCTION: ((2, 3), "d"),  # 吹 风扇
    Tag.UNKNOWN: ((2, 3), "d"),  # 开 水龙头
    Tag.SWITCH: ((3,), "d"),  # 关 机顶盒
    Tag.ADJUST: ((2, 3), "dtf"),  # 开 热水器
    Tag.DEVICE: ((3,), "d"),  # 洗地 机器人
    Tag.VALUE: ((2,), "dt"),  # 最低 温度
}
_BEFORE_AMOUNT = (Tag.ADJUST, Tag.TO, Tag.ATTRIBUTE)


class Token(NamedTuple):
    """The word at `text[begin:end]`. Unknown characters in a row are one word."""

    tag: Tag
    meaning: str
    begin: int
    end: int


class Sentence(NamedTuple):
    """The words of a text, or some of them in a row."""

    text: str
    """The whole text, even in a part."""
    tokens: tuple[Token, ...]
    shape: str
    """The tag of each token."""

    def part(self, begin: int, end: int | None = None) -> "Sentence":
        return Sentence(self.text, self.tokens[begin:end], self.shape[begin:end])

    def followed_by(self, other: "Sentence") -> "Sentence":
        return Sentence(self.text, self.tokens + other.tokens, self.shape + other.shape)

    def said(self, begin: int = 0, end: int | None = None) -> str:
        """The text of `tokens[begin:end]`, as it was written."""
        tokens = self.tokens[begin:end]
        return self.text[tokens[0].begin : tokens[-1].end] if tokens else ""

    def word(self, index: int) -> str:
        """One token, normalised; empty if there is none."""
        if not 0 <= index < len(self.tokens):
            return ""
        token = self.tokens[index]
        return normalise(self.text[token.begin : token.end])

    def first(self, tag: str) -> str:
        """The first word of a class; empty if there is none."""
        return self.word(self.shape.find(tag))

    def means(self, *meanings: str) -> bool:
        """Whether any word has one of these meanings."""
        return any(token.meaning in meanings for token in self.tokens)

    def has(self, pattern: str) -> bool:
        """Whether a pattern is anywhere in the shape."""
        return _compiled(pattern).search(self.shape) is not None

    def says(self, pattern: str) -> bool:
        """Whether a pattern is anywhere in the normalised text."""
        return _compiled(pattern).search(normalise(self.said())) is not None


_compiled = cache(re.compile)


@lru_cache(maxsize=64)
def read(text: str) -> Sentence:
    """The words of `text`. Remembered briefly, since the splitter and then a skill read the same text."""
    return read_with(text, ())


def read_with(text: str, known: Sequence[Token]) -> Sentence:
    """The words of `text`, among them the `known` ones, which are in order and don't overlap."""
    plain = normalise(text)
    tokens: list[Token] = []
    position = 0
    for token in known:
        _scan(plain[: token.begin], position, tokens)
        tokens.append(token)
        position = token.end
    _scan(plain, position, tokens)
    return Sentence(text, tuple(tokens), "".join([token.tag for token in tokens]))


def _scan(text: str, position: int, tokens: list[Token]) -> None:
    words, size = _vocabulary(), len(text)
    while position < size:
        piece = text[position]
        if piece.isspace():
            position += 1
            continue
        numeric = piece in _NUMBER_STARTS
        entry, end, reach = _UNKNOWN, position + 1, position + 1
        while piece in words:
            if found := words[piece]:
                entry, end = found, reach
            if reach == size:
                break
            reach += 1
            piece = text[position:reach]
        if "锁" in text[position:end]:
            entry, end = _lock(text, position, (entry, end))
        elif end - position > 1 and text[end - 1 : end + 1] in words and _overlaps_thing(text, end - 1, entry[0]):
            entry, end = words.get(text[position : end - 1]) or _UNKNOWN, end - 1
        last = tokens[-1] if tokens else None
        if numeric:
            entry, end = _number(text, position, last, (entry, end if entry is not _UNKNOWN else position))
        if last and last.tag is Tag.UNKNOWN and entry[0] is Tag.UNKNOWN:
            tokens[-1] = Token(Tag.UNKNOWN, "", last.begin, end)
        else:
            if last and last.tag is Tag.IF and _is_side(text, tokens, entry):
                tokens[-1] = last._replace(tag=Tag.PLACE)
            elif entry is _UNKNOWN and last and _is_route(text, tokens):
                tokens[-1] = last._replace(tag=Tag.PLAY, meaning="route")
            tokens.append(Token(*entry, position, end))
        position = end


def _overlaps_thing(text: str, last: int, tag: Tag) -> bool:
    """Whether a word's last character rather starts a name."""
    sizes, rival = _OVERLAPS.get(tag, ((), ""))
    names = (text[last : last + size] for size in sizes if last + size <= len(text))
    return any(THINGS.get(name, _UNKNOWN)[0] in rival for name in names)


def _number(text: str, position: int, last: Token | None, word: tuple[Entry, int]) -> tuple[Entry, int]:
    """The longest of a word, a time and an amount. 二十二点五 is an amount after 调到, else a time."""
    time, amount = _TIME.match(text, position), _AMOUNT.match(text, position)
    readings = [((Tag.TIME, ""), time.end())] if time else []
    if amount:
        wanted = last is not None and last.tag in _BEFORE_AMOUNT
        readings.insert(0 if wanted else 1, ((Tag.VALUE, NUMERIC), amount.end()))
    return max(word, *readings, (_UNKNOWN, position + 1), key=lambda reading: reading[1])


def _lock(text: str, position: int, word: tuple[Entry, int]) -> tuple[Entry, int]:
    """锁 is the verb in 锁门 and in 把门锁上, though the longest words there are 锁 and 门锁."""
    if text.startswith("锁门", position):
        return FUNCTION_WORDS["锁上"], position + 1
    if text.startswith("门", position) and text.startswith(_LOCKING, position + 1):
        return THINGS["门"], position + 1
    return word


def _is_side(text: str, tokens: list[Token], following: Entry) -> bool:
    """Whether the last token is the 后 of 关闭后车窗, and not that of 到家后空调打开."""
    if text[tokens[-1].begin : tokens[-1].end] not in ("前", "后"):
        return False
    before = tokens[-2].tag if len(tokens) > 1 else Tag.OBJECT
    if following[0] is Tag.UNKNOWN:
        return before is Tag.SWITCH and text.endswith(("打开", "关闭", "开启", "关掉"), 0, tokens[-1].begin)
    is_thing = following[0] in (Tag.DEVICE, Tag.PART, Tag.FUNCTION)
    return is_thing and before in (Tag.SWITCH, Tag.OBJECT, Tag.AND, Tag.PLACE, Tag.BIT)


def _is_route(text: str, tokens: list[Token]) -> bool:
    """Whether the last token is the verb of 导航西湖, and not the noun of 关闭导航语音."""
    return text.endswith("导航", 0, tokens[-1].end) and (
        len(tokens) == 1 or tokens[-2].tag not in (Tag.SWITCH, Tag.ADJUST, Tag.OBJECT, Tag.UNKNOWN)
    )


@cache
def _vocabulary() -> Mapping[str, Entry | None]:
    """Every word, and None for every other beginning of one."""
    words = FUNCTION_WORDS | THINGS
    return {word[:end]: None for word in words for end in range(1, len(word))} | words
