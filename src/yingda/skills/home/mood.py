"""Whether a sentence that names a device and an action asks for it, now.

A command is found by what it may contain, not by what it may not: words around the verb must be known
parts of a command, a reason before it, or a purpose after it. Anything else is somebody talking about a
device. The patterns are over shapes: see `nlu.splitter.words.Tag` for the letters.
"""

import re
from typing import NamedTuple

from yingda.nlu.splitter.tokens import Sentence
from yingda.nlu.splitter.words import Tag
from yingda.skills.home.order import Hold

_BEFORE_VERB = re.compile("(?:l*a(?=[pz]*d))?[lMBCpezdtfinTIvbcu]*$")
_AFTER_VERB = re.compile("(?:[yLpezdtfivjbulTIcM]|a(?![yL]*$))*")
_PURPOSE = re.compile(
    r"(.)\1|(..)\2|[去来].|有点|(?:好|准备)?(?:睡|休息|洗|做饭|烧水|取暖|透|看|听|凉快|暖和|散|通|照|降温|出门|走了|太)"
)
_PAST = re.compile("昨|前天|上周|上次|刚|已经")


class Core(NamedTuple):
    """The command is `tokens[begin:end]`; what comes before is a reason, and after, a purpose."""

    begin: int
    end: int
    hold: Hold


def find_core(sentence: Sentence, verb: int) -> Core | None:
    """The command around the predicate at `verb`, or None if the sentence commands nothing."""
    shape = sentence.shape
    before = _BEFORE_VERB.search(shape, 0, verb)
    after = _AFTER_VERB.match(shape, verb + 1)
    assert before and after
    begin, end = before.start(), after.end()
    if "I" in shape[:verb] and "d" in shape[verb:end]:
        # What is set in 湿度到60%就关掉加湿器 is only what follows 就.
        begin = next((index for index in range(begin, verb) if sentence.word(index) == "就"), begin)
    if shape[end : end + 1] == "x" and _names_mode(sentence, verb, end):
        end += len(shape[end:]) - len(shape[end:].lstrip("xfjvyn"))
    # A modal turns a question into a request: 能把灯关了吗.
    asks = "M" in shape[begin:verb] or any(token.meaning == "ask" for token in sentence.tokens[begin:verb])
    question = False
    if end < len(shape) and (shape[end] == "Q" or sentence.word(end) in ("?", "了吗")):
        if sentence.word(end) == "了吗" and "M" not in shape[begin:verb]:
            return None
        question = sentence.word(end) != "嘛" and not (shape[end - 1] == "y" and len(sentence.word(end - 1)) > 1)
        end += 1
    holds = [_mood(sentence, begin, verb, end, asks, question), _reason(sentence, begin, end), _purpose(sentence, end)]
    if None in holds:
        return None
    holds.append(_timing(sentence, begin, verb))
    return Core(begin, end, next((hold for hold in Hold if hold and hold in holds), Hold.NONE))


def loose_core(sentence: Sentence, verb: int) -> Core | None:
    """The clause around `verb` if it has the marks of a request, though not every word of it is understood."""
    shape = sentence.shape
    begin = max(shape.rfind(",", 0, verb), shape.rfind("F", 0, verb)) + 1
    end = verb + len(re.split("[,FP]", shape[verb:])[0])
    clause, said = shape[begin:end], sentence.said(begin, end)
    if "d" not in clause or re.search("[HJwnRsq]|S.*[oa]|o[yL]*z|m.*[oa]", clause) or len(said) > 28:
        return None
    if _has_title(sentence, verb):
        return None
    asks = any(token.meaning == "ask" for token in sentence.tokens[begin:end])
    opens = re.match("[lMPTy]*(?:B|[oa])", clause) and len(sentence.word(verb)) > 1 and "L" not in clause
    ends = (clause.rstrip("y")[-1:] == "o" and len(sentence.word(verb)) > 1) or re.search("au?[vfT]y*$", clause)
    if not (asks or "M" in clause[:2] or opens or ends or said.endswith("吧") or re.search("B[pez]*d|au[vf]", clause)):
        return None
    return Core(begin, end, _timing(sentence, begin, verb) or Hold.UNSURE)


def _names_mode(sentence: Sentence, verb: int, index: int) -> bool:
    """Whether the unknown words at `index` are what something is set to: 调为 米饭香甜煮."""
    return sentence.shape[verb] == "a" and sentence.word(index - 1)[-1] in "到至成为"


def _mood(sentence: Sentence, begin: int, verb: int, end: int, asks: bool, question: bool) -> Hold | None:
    shape = sentence.shape
    opening, closing = shape[begin:verb], shape[verb:end]
    if "n" in opening:
        return Hold.NEGATED
    if re.search("o[yL]*z", closing) or (re.match("[oa][^,]*[vjb]L?z$", closing) and "d" not in closing):
        return None  # 打开的空调
    wished = shape[begin - 1 : begin] == "P"
    polite = any(sentence.word(index) in ("吧", "好吧", "呗") for index in range(verb, end))
    if "L" in closing and not (asks or polite or wished or "B" in opening or ("l" in opening and _hurries(sentence))):
        # 关了空调 is a command, 空调开了 a report, and 空调关了 either.
        if sentence.tokens[verb].meaning != "turnOff" or question:
            return None
        return Hold.NONE if re.match("oL.*d", closing) else Hold.UNSURE
    if question and not asks:
        return Hold.UNSURE if "L" not in closing and "d" in shape[begin:end] else None
    if shape[verb + 1 : verb + 2] == "F" and len(sentence.word(verb)) == 1:
        return None  # 窗户开太大
    if opening.endswith("f") and sentence.word(verb - 1) == "自动":
        return Hold.UNSURE  # 空调自动关闭
    # 空调可以调到18度吗 may ask what the machine can do.
    about_device = re.match("[^BM]*d[^B]*M", opening) and not re.search("M.*l|B", opening)
    return (
        Hold.UNSURE if about_device and (question or sentence.word(begin + opening.index("M")) != "可以") else Hold.NONE
    )


def _hurries(sentence: Sentence) -> bool:
    return re.search("快|赶紧|马上|立[刻即马]|也|都", sentence.text) is not None


def _reason(sentence: Sentence, begin: int, end: int) -> Hold | None:
    """Judge what comes before the command."""
    shape = sentence.shape[:begin].rstrip("P")
    if not shape:
        return Hold.NONE
    if _has_title(sentence, begin):
        return None
    if re.search("[IT]", sentence.shape[: begin + 1]) and shape[-1] not in "SH":
        return Hold.NONE  # It is held for its timing.
    last = shape.rpartition(",")[2]
    if not last:
        return None if re.fullmatch("[SHl,]*[SH],+", shape) else Hold.NONE
    if last[-1] == "W" or sentence.word(begin) in ("就", "才"):
        return Hold.CONDITIONAL
    asks = sentence.tokens[begin].meaning == "ask" or len(shape) < begin or sentence.shape.startswith("lM", begin)
    if last[-1] not in "FLy" and not (asks and last[-1] not in "SHJwBo"):
        return None
    told = _PAST.search(sentence.said(0, begin)) and not asks and "L" in sentence.shape[begin:end]
    if told or (re.search("[oHwJn]", last) and "F" not in last):
        return Hold.UNSURE
    if re.match("[lS]*S", last) and sentence.word(begin - len(last))[0] in "他她":
        return Hold.NONE if asks else None
    return Hold.NONE if last[-1] in "FLy" or re.search("[PF]", last) or len(shape) < begin else Hold.UNSURE


def _has_title(sentence: Sentence, end: int) -> bool:
    """Whether the words at `end` are a part of what is to be played or sent."""
    start = sentence.shape.rfind(",", 0, end) + 1
    return any(
        token.meaning in ("media", "call") and token.end - token.begin > 1 for token in sentence.tokens[start:end]
    )


def _purpose(sentence: Sentence, end: int) -> Hold | None:
    """Judge what comes after the command."""
    shape = sentence.shape[end:]
    if not shape.strip(",yL"):
        return Hold.NONE
    if re.search("R|n[lB]*[oa]|^,*l*n[yL,]*$", shape):
        return Hold.NEGATED if shape[0] != "n" else None
    if shape[0] not in ",FP" and not re.match("S[PqFxmo]|B|ml*[xc]|[qm]y*$", shape):
        if ("I" in shape and shape[0] != "x") or sentence.shape[end - 1] in "IT":
            return Hold.NONE if not re.search("[JwHQ]", shape) else None
        if re.search("[JwHQ]", shape) or not _PURPOSE.match(sentence.said(end, len(sentence.shape))):
            return None
    if re.search("[HwQ]|J.?$", shape) or re.search("[oa].*[dv]|d.*o", shape):
        return Hold.UNSURE
    return Hold.NONE


def _is_present(sentence: Sentence, index: int, end: int) -> bool:
    """Whether a time or an event is told as having come (十点了，关灯; 出门时忘关了，...) rather than awaited."""
    token, shape = sentence.tokens[index], sentence.shape
    if (token.tag is Tag.IF and token.meaning in ("", "except")) or shape[index - 1 : index] == "u":
        return False
    return re.fullmatch("[^,]*Ly*,", shape[index:end]) is not None or (shape[:end] == "TL" and "点" in sentence.word(0))


def _timing(sentence: Sentence, begin: int, verb: int) -> Hold:
    """A time or a condition anywhere in the sentence holds the command back."""
    tokens, shape = sentence.tokens, sentence.shape
    now = any(
        token.meaning == "now" and sentence.word(index) != "今天"
        for index, token in enumerate(tokens[begin:verb], begin)
    )
    for index, token in enumerate(tokens):
        in_reason = index < begin and shape[begin - 1] in ",LF"
        if in_reason and (now or (token.meaning == "soon" and re.search("[xm]", shape[index:begin]))):
            continue  # 我等下要睡了，关灯
        if in_reason and token.tag in "TI" and _is_present(sentence, index, begin):
            continue
        if token.tag is Tag.IF:
            return Hold.EXCEPTION if token.meaning == "except" else Hold.CONDITIONAL
        if token.tag is Tag.TIME:
            return Hold.LATER
    for index in range(max(begin, 1), verb):
        word = sentence.word(index)
        then = word in ("就", "才") or (word == "再" and shape[verb] == "o" and shape[index - 1] != "F")
        if then and shape[index - 1] not in "ldiCM,":
            return Hold.CONDITIONAL
    return Hold.NONE
