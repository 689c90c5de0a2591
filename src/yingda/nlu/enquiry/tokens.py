"""Cutting a question into listed words, numbers, English words and lone characters."""

import re
from collections.abc import Iterator

from yingda.nlu.enquiry.vocabulary import vocabulary
from yingda.zh.numerals import INTEGER

_TOKEN = re.compile(rf"(?P<ordinal>第{INTEGER})|[a-z][a-z0-9]*|(?P<number>\d+(?:\.\d+)?|(?![幺陆伍拾]){INTEGER})|\w")


def tokens_of(plain: str) -> Iterator[tuple[int, str, str | None]]:
    """Where each begins, its text, and `number` or `ordinal` if it is one."""
    known, place = vocabulary(), 0
    while found := _TOKEN.search(plain, place):
        begin = found.start()
        listed = max(_word_at(plain, begin), _parted_word_at(plain, begin), key=len)
        token, kind = (listed, None) if len(listed) >= len(found[0]) else (found[0], found.lastgroup)
        yield begin, token, kind or (found.lastgroup if token == found[0] and token not in known.words else None)
        place = begin + len(token)


def _word_at(plain: str, begin: int) -> str:
    known, listed = vocabulary(), _longest_at(plain, begin)
    if len(listed) == 2:
        second = _longest_at(plain, begin + 1)
        # In 退房间 or 有多少钱, the second word has the better claim to the shared character. So it has in 有效果.
        after_a_particle = listed[0] in known.framing and len(second) > 1 and known.things >= {listed, second}
        if len(second) > 2 or (after_a_particle and len(_longest_at(plain, begin + 2)) < 2):
            return listed[0]
        if listed[0] in "不没" and listed[1] == plain[begin - 1 : begin]:  # 凉不凉 has no 不凉.
            return listed[0]
    # 怎么办理 and 怎么办会员 are not 怎么办.
    if known.asks.get(listed) == known.asks.get(listed[:-1]) == "manner" and listed[-1] in known.light:
        end = begin + len(listed)
        after = _longest_at(plain, end) or plain[end : end + 1]
        return listed[:-1] if after.isalnum() and after not in known.framing else listed
    return listed


def _parted_word_at(plain: str, begin: int) -> str:
    """Such as 洗个澡, if 洗澡 is listed."""
    known = vocabulary()
    if (parted := known.parted.match(plain, begin)) is None or parted[1] in known.framing:
        return ""
    rest = _longest_at(plain, parted.end()) or plain[parted.end() : parted.end() + 1]
    return parted[0] + rest if rest and parted[1] + rest in known.things else ""


def _longest_at(plain: str, begin: int) -> str:
    known = vocabulary()
    ends = range(min(len(plain), begin + known.longest), begin, -1)
    return next((plain[begin:end] for end in ends if plain[begin:end] in known.words), "")
