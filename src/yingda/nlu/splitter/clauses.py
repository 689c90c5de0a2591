"""Where one request ends and the next begins.

A cut is made only if everything on both sides of it is a complete request, so a sentence that merely
contains commands (开灯关灯很费电) stays whole. Of the ways to cut, the best-scoring one wins.
"""

import re

from yingda.nlu.splitter import forms
from yingda.nlu.splitter.joins import Clause, may_follow
from yingda.nlu.splitter.things import SETTINGS
from yingda.nlu.splitter.tokens import Sentence, Spans

_LONGEST_CLAUSE = 40
_QUOTED = re.compile('《[^》]*》|“[^”]*”|「[^」]*」|"[^"]*"')
_NEXT_REQUEST = re.compile("[,，。;；\\s]*(?:之后|然后|顺便|另外|同时|接着|并且|再)再?(?=..)")
# Inside a run of nouns, the next request starts at its place, else at its last device.
_EASE_OF_NOUNS = {"p": 0.02, "e": 0.02, "d": -0.02, "c": -0.02, "t": -0.1}
_OF_THE_AIR = ("temperature", "fanSpeed")


def find_clauses(sentence: Sentence, verbatim: Spans) -> list[Sentence]:
    """The requests of a sentence, or just the sentence if it isn't made of several."""
    if halves := _around_reminder(sentence, verbatim):
        return [clause for half in halves for clause in find_clauses(half, verbatim)]
    spans = [*verbatim, *(quoted.span() for quoted in _QUOTED.finditer(sentence.text))]
    eases = {
        index: ease
        for index, token in enumerate(sentence.tokens)
        if index
        and token.meaning != "closing"
        and sentence.word(index) not in ("就", "才")
        and not _is_in_feature_name(sentence, index)
        and (ease := _ease(sentence, index)) is not None
        and not any(begin < token.begin < end for begin, end in spans)
    }
    clauses = _best_cuts(sentence, eases, verbatim) if eases else []
    if len(clauses) < 2 or _is_one_thought(sentence, clauses[-1]):
        return [sentence]
    return [clause.words for clause in clauses]


def _around_reminder(sentence: Sentence, verbatim: Spans) -> tuple[Sentence, Sentence] | None:
    """Only the reminder's own skill knows where its content ends, and it says so with its span."""
    if "r" not in sentence.shape:
        return None
    for begin, end in verbatim:
        joint = _NEXT_REQUEST.match(sentence.text, end)
        if joint and any(token.tag == "r" and begin <= token.begin < end for token in sentence.tokens):
            left = sum(token.begin < end for token in sentence.tokens)
            right = sum(token.end <= joint.end() for token in sentence.tokens)
            if left <= right < len(sentence.tokens):
                return sentence.part(0, left), sentence.part(right)
    return None


def _is_in_feature_name(sentence: Sentence, index: int) -> bool:
    """Whether the words from `index` only tell what a setting does: 打开 离车自动关窗."""
    verb = index + (sentence.word(index) == "自动")
    is_verb = sentence.shape[verb : verb + 1] in ("o", "a", "m")
    return is_verb and sentence.word(verb - 1) == "自动" and sentence.part(0, verb).has("[oaB](?:.*[xWIck])?f$")


def _ease(sentence: Sentence, index: int) -> float | None:
    """How natural a cut before this token is; None where there can be none."""
    shape = sentence.shape
    before, after = shape[index - 1], shape[index]
    if after in ",yLzuQbjwJR" or (before in "lMBnhCzuPRHS" and not (before == "z" and after in "oBlC")):
        return None
    if after == "h":
        return -0.1
    if after == "C" or before == ",":
        return 0.3
    if before in "TI" or (before in "pe" and after not in "omBl"):
        return None
    if before == "v" and shape.startswith("tt", index):
        return None  # 调到最高 温度 风量调到三
    if before == "c" and after == "d" and len(sentence.word(index)) == 1:
        return None  # 迎宾 灯
    if before in "dcf" and sentence.word(index - 1) == sentence.word(index):
        return 0.1  # 打开按摩 按摩调到最大
    if before == "c" and after == "f":
        return -0.7  # 座椅 加热
    if before in "cdx" and sentence.tokens[index].meaning in _OF_THE_AIR and not _has_its_own(sentence, index):
        return 0.03  # 关闭自动驻车 温度调高
    if before in "dctfx" and after in "pedctfxvi":
        return _EASE_OF_NOUNS.get(after, -0.45) + index / 10_000
    return 0.01 if after in "lMBTnP" else -0.05 if after in "xfv" else 0.0


def _has_its_own(sentence: Sentence, index: int) -> bool:
    """Whether the attribute at `index` may be that of the thing before it: 空调温度, 座椅温度."""
    thing, attribute = sentence.tokens[index - 1 : index + 1]
    if thing.tag == "d":
        return not thing.meaning or attribute.meaning in SETTINGS.get(thing.meaning, ())
    return sentence.word(index - 1) in ("座椅", "座位", "靠背", "坐垫", "方向盘", "出风口", "ac")


def _best_cuts(sentence: Sentence, eases: dict[int, float], verbatim: Spans) -> list[Clause]:
    size = len(sentence.tokens)
    best: dict[int, tuple[float, list[Clause]]] = {0: (0.0, [])}
    for end in (*eases, size):
        ways = [
            (score + clause.form.score + eases.get(begin, 0), [*before, clause])
            for begin, (score, before) in best.items()
            if end - begin <= _LONGEST_CLAUSE and (clause := _clause(sentence, begin, end, before, verbatim))
        ]
        if ways:
            best[end] = max(ways, key=lambda way: way[0])
    return best[size][1] if size in best else []


def _clause(sentence: Sentence, begin: int, end: int, before: list[Clause], verbatim: Spans) -> Clause | None:
    words = sentence.part(begin, end)
    form = forms.form_of(words, first=not before)
    if form is None and (len(words.said()) < 3 or words.has(".C")):
        return None
    if form is None and not (_is_added(words, before[-1]) if before else _is_opening(sentence, end, verbatim)):
        return None
    clause = Clause(words, form or forms.UNPARSED)
    return clause if not before or may_follow(before[-1], clause) else None


def _is_opening(sentence: Sentence, end: int, verbatim: Spans) -> bool:
    """Whether words that fit no form, before 然后, are some skill's request (点歌晴天) and not a plan (洗个澡)."""
    words = sentence.part(0, len(sentence.shape[:end].rstrip(",")))
    if not (words.tokens and sentence.shape.startswith("C", end)):
        return False
    is_claimed = any(span_end == words.tokens[-1].end for _, span_end in verbatim)
    return is_claimed or words.has("^[lq]") or words.says("^[点来订查找搜讲念算叫发]")


def _is_added(words: Sentence, before: Clause) -> bool:
    """Whether words that fit no form are a further request all the same, because 然后 or 帮我 opens them."""
    if before.words.has(",$") and words.has("^x[^iJHTIRd]*w") and len(words.said()) > 5:
        # A question with a subject of its own: 打开客厅的灯，图书馆几点关门.
        return before.words.has("[Bp]")
    opened = words.has("^C") or (words.tokens[0].meaning == "ask" and before.form is forms.SWITCH)
    return opened and words.has("x") and not words.has("[oaTIR]")


def _is_one_thought(sentence: Sentence, last: Clause) -> bool:
    """No part of 开灯还是关灯, 打开空调关闭窗户吗 or 打开空调，关闭窗户，半小时以后 may run by itself."""
    if sentence.says("[^,。了吧]还是"):
        return True
    if last.form in (*forms.QUESTIONS, forms.REMINDER, forms.SAME_QUESTION):
        return False
    return last.words.has("[oa].*,.*[TI]") or (last.words.has("Q,?$") and not sentence.has("M"))
