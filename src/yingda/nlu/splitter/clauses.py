"""Where one request ends and the next begins.

A cut is made only if everything on both sides of it is a complete request, so a sentence that merely
contains commands (开灯关灯很费电) stays whole. Of the ways to cut, the best-scoring one wins.
The patterns are over shapes: see `words.Tag` for the letters.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from yingda.nlu.splitter.tokens import Sentence
from yingda.nlu.splitter.words import Tag

_LONGEST_CLAUSE = 40
_PREDICATE = re.compile("[oamrkqwWQ]|[tdc]z?l*[vj]|f")

# What may come before a request: reasons, conditions and politeness, but no other request.
_BEFORE = "(?:[^oamrk]*[,FLyITSHl])??[lMPCn,]*"
_AFTER = "[yLQ]*(?:[,FP][^oamrkJHRwQ]*)?"
_NOUNS = "(?:[pedctfxzhivjW]|(?<=v)y)"
_THING = f"(?={_NOUNS}*[dctf]){_NOUNS}+"
_SETTING = "[yL]*(?:u?t?[vjbfx][vjbfxtzy]*)"
_LINK = "[lMeTn]*(?:Bi)?l*"


class Form(NamedTuple):
    """One way to say a request."""

    name: str
    pattern: str
    score: float


_FORMS = (
    Form("switch", f"e?o[yL]*{_THING}(?:[ub][vb]*)?{_AFTER}", 1.0),
    Form("switch last", f"B?{_THING}{_LINK}o[yL]*(?:u?[vb]+)?{_AFTER}", 0.9),
    Form("adjust last", f"B?{_THING}{_LINK}a(?:{_SETTING}|u[co])?{_AFTER}", 0.95),
    Form("adjust", f"a[yL]*{_THING}(?:u[vfx]+|b)?{_AFTER}", 0.8),
    Form("value", f"B?{_NOUNS}*[tdc]z?l*(?:v|jb)[vt]?{_AFTER}", 0.6),
    Form("airflow", f"(?:[pd]+n?|x?)f{_AFTER}", 0.3),
    Form("power", f"[pe]*o{_AFTER}", 0.3),
    Form("order", f"(?:[pe]*)k[by]*{_AFTER}", 0.7),
    Form("play", "m[^,Cr]*[^,Cnlr],*", 0.85),
    Form("switch other", f"o[yL]*[pexzvjlbuq]*[xv]{_AFTER}", 0.7),
    Form("other switch", f"B[pexzvj]*x{_LINK}o{_AFTER}", 0.7),
    Form("question", "[^oamrkC]*(?:W[zxy]*[wHQ]|[dt][^oamrkC,]{0,3}(?:w|sQ)|[dt]ow|[lT]J?w)[yLQ,]*", 0.6),
    Form("look up", "q[^oamrkC,]*[Wtdcxw][yLQ,]*", 0.5),
    Form("forecast", "[Tlxz]*W[y,]*", 0.2),
    Form("reminder", "[^omrk,C]*r.*", 0.8),
    # These lean on the request before them.
    Form("same thing", f"(?:Bi|B?[pe]+z?|i)?{_LINK}a{_SETTING}{_AFTER}", 0.55),
    Form("same switch", f"(?:(?:B?i|B?pz?){_LINK}o|Tl*o|o[yL]*(?:i|pz)){_AFTER}", 0.55),
    Form("same question", "l*[Tpx]y,*", 0.1),
)
_LEANING = ("same thing", "same switch", "same question")
_QUESTIONS = ("question", "look up", "forecast")
_UNPARSED = Form("unparsed", "", 0.05)

# A title is expected after these, so what follows them is one, whatever it says.
_TITLE_AHEAD = re.compile("(?:的|首|部|叫|歌曲|电影|电视剧|小说|古诗|专辑|作品|播放|听|到|去|给)$")
_QUOTED = re.compile('《[^》]*》|“[^”]*”|「[^」]*」|"[^"]*"')
_WEAK_VERBS = frozenset("开关放听去播熄调设改换变弄搞升降加减查")
_POWER_VERBS = frozenset(("开机", "关机", "上锁", "解锁"))


class Clause(NamedTuple):
    """A request: `tokens[begin:end]` of its sentence."""

    begin: int
    end: int
    form: Form


def find_clauses(sentence: Sentence, verbatim: Sequence[tuple[int, int]]) -> list[Clause]:
    """The requests of a sentence, or nothing if it isn't made of several."""
    shape = sentence.shape
    if len(_PREDICATE.findall(shape)) < 2 and Tag.THEN not in shape and not shape.endswith(("Ty", "py", "xy")):
        return []
    spans = [*verbatim, *(quoted.span() for quoted in _QUOTED.finditer(sentence.text))]
    eases = {
        index: ease
        for index in range(1, len(shape))
        if (ease := _ease(shape, index)) is not None
        and sentence.tokens[index].meaning != "closing"
        and not any(begin < sentence.tokens[index].begin < end for begin, end in spans)
    }
    if not eases:
        return []
    best: dict[int, tuple[float, list[Clause]]] = {0: (0.0, [])}
    for end in (*eases, len(shape)):
        ways = []
        for begin, (score, before) in best.items():
            if end - begin <= _LONGEST_CLAUSE and (clause := _clause(sentence, begin, end, before)):
                ways.append((score + clause.form.score + eases.get(begin, 0), [*before, clause]))
        if ways:
            best[end] = max(ways, key=lambda way: way[0])
    clauses = best[len(shape)][1] if len(shape) in best else []
    # The 吗 of 打开空调关闭窗户吗 asks about both.
    doubted = clauses and clauses[-1].form.name not in _QUESTIONS and "Q" in shape[-2:] and "M" not in shape
    return clauses if len(clauses) > 1 and not doubted else []


def _ease(shape: str, index: int) -> float | None:
    """How natural a cut before this token is; None where there can be none."""
    before, after = shape[index - 1], shape[index]
    if after in ",yLzuQbjwJR" or (before in "lMBnhCzuPRHS" and not (before == "z" and after in "oBlC")):
        return None
    if after in "Ch" or before == ",":
        return 0.3 if after != "h" else -0.1
    if before in "TI" or (before in "pe" and after not in "omBl"):
        return None
    if before in "dctfx" and after in "pedctfxvi":
        # Inside a run of nouns, the next request starts at its place, else at its last device.
        ease = {"p": 0.02, "e": 0.02, "d": -0.02, "c": -0.02, "t": -0.1}.get(after, -0.45)
        return ease + index / 10_000
    return 0.01 if after in "lMBTnP" else -0.05 if after in "xfv" else 0.0


def _clause(sentence: Sentence, begin: int, end: int, before: list[Clause]) -> Clause | None:
    for form in _forms(sentence.shape[begin:end].removeprefix("h")):
        clause = Clause(begin, end, form)
        if (before or form.name not in _LEANING) and _is_complete(sentence, clause):
            break
    else:
        if not _may_stay_unparsed(sentence, begin, end, before):
            return None
        clause = Clause(begin, end, _UNPARSED)
    return clause if not before or _may_follow(sentence, before[-1], clause) else None


@lru_cache(maxsize=4096)
def _forms(shape: str) -> list[Form]:
    return [form for form, pattern in _patterns() if pattern.fullmatch(shape)]


@cache
def _patterns() -> list[tuple[Form, re.Pattern[str]]]:
    return [(form, re.compile(f"{_BEFORE}(?:{form.pattern})")) for form in _FORMS]


def _is_complete(sentence: Sentence, clause: Clause) -> bool:
    """The checks that a shape alone can't make."""
    name, shape = clause.form.name, sentence.shape[clause.begin : clause.end]
    said = sentence.said(clause.begin, clause.end)
    if name in ("adjust last", "value") and re.match("[^Bl]*(?:I[pdz]*t|t[l]*aL)", shape):
        # A reading, as a condition or a reason: 如果温度升到30度, 温度升高了.
        return False
    if name in _QUESTIONS and "I" in shape[:2] and "w" not in shape:
        return False
    if name == "look up":
        return "P" not in shape and not said.startswith("想") and "想看" not in said
    if name in ("adjust", "adjust last", "same thing"):
        verb = shape.index("a")
        return sentence.tokens[clause.begin + verb].meaning != "set" or bool(
            re.search("[vuf]" if name == "adjust" else "[vujf]", shape[verb:])
            or (name != "adjust" and sentence.word(clause.begin + verb)[-1] in "到至成为" and len(shape) > verb + 1)
        )
    if name == "switch other":
        return sentence.word(clause.begin + shape.index("o")) not in _WEAK_VERBS | _POWER_VERBS
    if name == "power":
        return sentence.word(clause.begin + shape.index("o")) in _POWER_VERBS
    if name == "airflow":
        return "吹" in said or (said.endswith(("模式", "循环")) and shape[0] != "f")
    if name == "value":
        return "t" in shape or "度" in said or "档" in said or "挡" in said
    if name == "play" and sentence.word(verb := clause.begin + shape.index("m")) in _WEAK_VERBS:
        return not shape[: verb - clause.begin].strip("lCM,") and "mL" not in shape and "想" not in said
    if name == "play":
        return "mL" not in shape and not (said.endswith("了") and "去" in said)
    return True


def _may_stay_unparsed(sentence: Sentence, begin: int, end: int, before: list[Clause]) -> bool:
    """Whether words that fit no form are a request all the same, because 然后 sets them apart."""
    shape = sentence.shape
    if sentence.tokens[end - 1].end - sentence.tokens[begin].begin < 3 or "C" in shape[begin + 1 : end]:
        return False
    if before:
        asks = sentence.tokens[begin].meaning == "ask" and before[-1].form.name == "switch"
        plain = "x" in shape[begin:end] and not re.search("[oaTIR]", shape[begin:end])
        return (shape[begin] == "C" or asks) and before[-1].form is not _UNPARSED and plain
    return shape[0] in "lq" and shape[end : end + 1] == "C"


def _may_follow(sentence: Sentence, left: Clause, right: Clause) -> bool:
    shape = sentence.shape[right.begin : right.end]
    name, marked = right.form.name, shape[0] == "C" or sentence.shape[right.begin - 1] == ","
    if left.form.name == "reminder":
        # Whatever follows 提醒我 is the reminder's content, unless it is plainly a request of its own.
        verb = sentence.shape.rindex("r", left.begin, left.end)
        if not sentence.word(verb).endswith(("我", "下", "备忘", "提醒")):
            return (verb == left.end - 1 or marked) and not (
                name == "play" and shape[0] == "m" and sentence.word(right.begin) in _WEAK_VERBS
            )
        return marked and (name in _QUESTIONS or (name == "reminder" and shape.rstrip("y,")[-1] != "r"))
    if name == "reminder":
        # In 关灯锁门记得提醒我, the content came first.
        verb = shape.index("r")
        has_own = re.search("T|r[^yL,Q]", shape) is not None
        if left.form.name in ("order", "look up", "switch other") or sentence.shape[left.end - 1] == "z":
            return has_own and marked
        timed = "T" in shape[:verb] and shape[0] != "x"
        return has_own and (marked or shape[0] in "lar" or timed)
    if name == "same question":
        return left.form.name in _QUESTIONS and sentence.said(right.begin, right.end).rstrip("?？。")[-1] == "呢"
    if (
        left.form.name == "value"
        and not marked
        and sentence.shape[left.end - 1] + shape[0] in ("tt", "vt")
        and "a" not in shape
        and name != "value"
    ):
        return False
    if left.form.name == "airflow" and not marked and name not in ("airflow", "switch", "adjust last"):
        return False
    if left.form is _UNPARSED:
        return right.form is not _UNPARSED and name not in _LEANING
    if left.form.name == "play":
        return _may_follow_title(sentence, left, right, marked)
    if left.form.name in _QUESTIONS:
        ended = sentence.shape[left.begin : left.end].rstrip("yL,")[-1] in "wHQW"
        if name in _QUESTIONS:
            return shape[0] in "Cq" or (ended and shape[0] in "lTxpd" and name != "forecast")
        return name not in (*_LEANING, "value", "airflow") and (marked or ended or name == "switch")
    if name == "play" and (said := sentence.word(right.begin + shape.index("m"))) in _WEAK_VERBS:
        return shape[0] == "C" or (said in "放播" and re.search("c[yL,]*$", shape) is not None)
    if left.form.name in ("switch last", "power") and not marked:
        # 门开 预警功能关闭 is one name.
        verb = sentence.word(sentence.shape.rindex("o", left.begin, left.end))
        if sentence.shape[left.end - 1] == "o" and shape[0] == "x" and verb in _WEAK_VERBS | _POWER_VERBS:
            return False
    if name in _QUESTIONS and not marked:
        # 关掉门窗 传感器了没有 is one question.
        return not re.match("xW|[dcx][dcx]+[wQ]", sentence.shape[left.end - 1 : right.end])
    if name in _LEANING or name in ("value", "airflow"):
        return not _continues(sentence, left, right)
    return True


def _continues(sentence: Sentence, left: Clause, right: Clause) -> bool:
    """Whether `right` only finishes the setting that `left` began: 调高空调 温度两度, 调高点 改到最高."""
    before = sentence.shape[left.begin : left.end]
    if right.form.name == "airflow" and "吹" not in sentence.said(right.begin, right.end):
        return True
    if left.form.name in ("adjust", "adjust last"):
        return not re.search("a.*[vfb]", before)
    return right.form.name == "airflow" and sentence.shape[right.begin] not in "pd"


def _may_follow_title(sentence: Sentence, left: Clause, right: Clause, marked: bool) -> bool:
    """A title can say anything, so only an unmistakable request ends it."""
    name, shape = right.form.name, sentence.shape[right.begin : right.end]
    verb = sentence.tokens[sentence.shape.index("m", left.begin)]
    if name == "play":
        following = right.begin + shape.index("m")
        different = sentence.tokens[following].meaning != verb.meaning
        plain = sentence.word(following) not in _WEAK_VERBS and sentence.word(following) != "带我去"
        return (shape[0] == "C" and verb.meaning != "route") or (different and plain)
    if marked:
        return name not in _LEANING
    if _TITLE_AHEAD.search(sentence.said(left.begin, left.end)) and sentence.shape[left.end - 2] not in "zx":
        return False
    if sentence.shape[left.end - 1] == "z" or not re.match("[lM]*[Boapedctq]|[lT]+[xW]", shape):
        return False
    if name in ("switch", "switch last"):
        weak = sentence.word(right.begin + shape.index("o")) in _WEAK_VERBS
        return not weak or "B" in shape or sentence.shape[left.end - 1] == "c"
    if name == "switch other":
        return sentence.shape[left.end - 1] == "c"
    return name in ("adjust", "adjust last", "value") or (name in _QUESTIONS and "W" in shape)
