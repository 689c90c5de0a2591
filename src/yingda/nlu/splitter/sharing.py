"""Giving each request the words that it shares with its neighbours."""

import re
from itertools import pairwise

from yingda.nlu.splitter.things import ANYWHERE, KINDS, SETTINGS
from yingda.nlu.splitter.tokens import Sentence, read
from yingda.nlu.splitter.words import Tag

_SCOPE = re.compile("[TISH]")
_CORE = re.compile("[lMn]*(?:B|[pezx]*[dctf]|[oam])")
_SUBJECT = re.compile("(?P<place>(?:[pe]z?)*)(?P<thing>x?[dc][dcx]*?(?=[^dcx]|$)|t)(?P<function>f*)")
_LEANING = re.compile(
    "[lMCTn]*(?:B?(?P<pronoun>i)(?=[lMeTn]*[oa])|o[yL]*(?P<object>i)|(?:o[yL]*|B)?pz?(?P<placed>)(?=[lenyL,]*(?:[oa]|$))"
    "|(?P<bare>)(?=a[yL]*u?[vjbfx]|[oa][byL,]*$|jb|v)|(?:B|a[yL]*)?(?P<attribute>)t)"
)
_ITEM = "[pezxdcft]*[pzdcft]"
_LIST = re.compile(f"[oaB][yL]*(?P<after>{_ITEM}(?:h{_ITEM})*)|^[lMTn]*(?P<first>{_ITEM}(?:h{_ITEM})*)")
_PARTS = re.compile("(?P<place>(?:[pe]z?)*)(?P<thing>.*?)(?P<detail>z?[tf]*)")
_INNER_ROOMS = ("bathroom", "balcony", "cloakroom")
_ACCESSORIES = ("light", "switch", "slot", "lock", "door", "fan", "webcam", "freezer", "group", "")


def scope_of(sentence: Sentence) -> str:
    """The opening words that hold for the later requests too: a time, a condition, 他说, 怎么."""
    verb = re.search("[oa]", sentence.shape)
    marks = list(_SCOPE.finditer(sentence.shape, 0, verb.start())) if verb else []
    if not marks:
        return ""
    core = _CORE.search(sentence.shape, marks[-1].end())
    if re.search("[dc]", sentence.shape[: marks[0].start()]):
        return sentence.said(marks[0].start(), marks[-1].end())
    return sentence.said(0, core.start() if core else marks[-1].end())


def starts_afresh(sentence: Sentence) -> bool:
    """Whether a request says for itself when it is to happen."""
    return bool(sentence.tokens) and (sentence.tokens[0].meaning == "now" or sentence.shape[0] in "TI")


def complete(sentence: Sentence, earlier: Sentence, whole: str = "") -> str:
    """`sentence` with the thing that it leaves out, taken from the request before it.

    `whole` is the name of that thing, if the caller knows it better than the general vocabulary does.
    """
    gap = _LEANING.match(sentence.shape)
    if whole and gap and gap.lastgroup in ("pronoun", "object", "bare"):
        begin, end = _span(sentence, gap)
        named = earlier.text if gap.lastgroup == "bare" and _lacks_attribute(sentence) else whole
        return sentence.said(0, begin) + named + sentence.said(end, len(sentence.tokens))
    subject = _SUBJECT.search(earlier.shape) if gap else None
    if gap is None or subject is None or Tag.PLAY in earlier.shape or gap.lastgroup is None:
        return sentence.text
    begin, end = _span(sentence, gap)
    if gap.lastgroup == "attribute":
        kind = earlier.tokens[subject.end("thing") - 1]
        if kind.tag is not Tag.DEVICE or sentence.tokens[begin].meaning not in SETTINGS.get(kind.meaning, ()):
            return sentence.text
    first = subject.start("thing") if gap.lastgroup == "placed" else subject.start()
    # 座椅按摩 is a thing, but 空调制冷 is a thing and its setting.
    last = subject.end() if earlier.shape[subject.end("thing") - 1] == Tag.PART else subject.end("thing")
    if gap.lastgroup in ("bare", "placed") and _lacks_attribute(sentence):
        attribute = re.match("z?t", earlier.shape[last:])
        last += attribute.end() if attribute else 0
    size = len(sentence.tokens)
    return sentence.said(0, begin) + earlier.said(first, last) + sentence.said(end, size)


def _span(sentence: Sentence, gap: re.Match[str]) -> tuple[int, int]:
    """The tokens that the thing replaces. A subject goes before adverbs: 空调 再高一点."""
    if gap.lastgroup != "bare":
        return gap.span(gap.lastgroup or 0)
    start = len(sentence.shape[: gap.start("bare")].rstrip("lMn"))
    return start, start


def _lacks_attribute(sentence: Sentence) -> bool:
    """Whether a setting needs the earlier attribute to be clear: 调高一点 does, 调到26度 doesn't."""
    return re.search("[aj]", sentence.shape) is not None and not re.search(
        "[tf]|度|色|光", sentence.shape + sentence.text
    )


def distribute(sentence: Sentence) -> list[str]:
    """One request for each thing in a list: 打开客厅和卧室的灯, 把灯和空调都关了."""
    shape = sentence.shape
    if (
        not re.search("h|pp|[dcf][pe]|dd|fc", shape)
        or re.search("[mrJH]", shape)
        or len(re.findall("[oas]|tw", shape)) != 1
    ):
        return [sentence.text]
    for found in _LIST.finditer(shape):
        begin, end = found.span(found.lastgroup or 0)
        items = _items(sentence, begin, end)
        if len(items) > 1 and (things := _filled(sentence, items)):
            head, tail = sentence.said(0, begin), sentence.said(end, len(shape))
            return [head + thing + re.sub("^(?:全都|都|一起)", "", tail) for thing in things]
    return [sentence.text]


def _items(sentence: Sentence, begin: int, end: int) -> list[tuple[int, int]]:
    items = []
    for index in range(begin + 1, end):
        if sentence.shape[index] == Tag.AND:
            items.append((begin, index))
            begin = index + 1
        elif index > begin and _is_next_item(sentence, index, end):
            items.append((begin, index))
            begin = index
    return [*items, (begin, end)]


def _is_next_item(sentence: Sentence, index: int, end: int) -> bool:
    """Whether a new item starts here with no 和 before it: 客厅 卧室的灯, 电视 空调, 客厅灯 卧室灯."""
    left, right = sentence.tokens[index - 1 : index + 1]
    pair = left.tag + right.tag
    if pair == "pp":
        nested = right.meaning in _INNER_ROOMS and "edroom" in left.meaning
        rooms = {left.meaning, right.meaning} - {"", ANYWHERE}
        return len(rooms) == 2 and not nested
    if pair == "dd":
        plain = sentence.word(index - 1) in KINDS.get(left.meaning, "").split()
        return plain and left.meaning != right.meaning and right.meaning not in _ACCESSORIES
    rest = sentence.shape[index:end]
    if left.tag is Tag.FUNCTION:
        return re.match("[pe]*cf|[pe]+f", rest) is not None and sentence.word(index - 1) != "模式"
    following = re.match("[pe]+z?[dc]", rest)
    if left.tag not in "dc" or following is None:
        return False
    placed = sentence.shape[:index].endswith(("pd", "zd", "pc", "zc"))
    return placed or sentence.word(index - 1) != sentence.word(index + following.end() - 1)


def _filled(sentence: Sentence, items: list[tuple[int, int]]) -> list[str]:
    """Each item with the place of the one before it, and the thing and attribute of the one after."""
    parsed = []
    for begin, end in items:
        parts = _PARTS.fullmatch(sentence.shape, begin, end)
        assert parts
        parsed.append([sentence.said(*parts.span(name)) for name in ("place", "thing", "detail")])
    if not any(parsed[-1][1:]) or (sentence.shape[items[-1][0]] == "x" and not any(parsed[0][1:])):
        return []
    for item, following in reversed(list(pairwise(parsed))):
        if not any(item[1:]):
            item[0] += "的" if following[0].endswith("的") and not item[0].endswith("的") else ""
            item[1:] = following[1:]
        elif not item[2] and read(following[2]).shape.endswith("t"):
            item[2] = following[2]
    for previous, item in pairwise(parsed):
        if not item[0] and "c" not in read(item[1]).shape:
            item[0] = previous[0]
        item[1] = item[1] or (previous[1] if item[2] else "")
    return ["".join(item) for item in parsed]
