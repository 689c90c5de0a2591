"""Replies to a pending question: yes, no, never mind, wait, which are there. The phrases are in `dialogue.yaml`."""

import re
from pathlib import Path

from yingda.nlu.phrasebook import TALK, Phrasebook
from yingda.nlu.utterance import core
from yingda.zh.numerals import parse_integer
from yingda.zh.text import normalise, squeeze

PHRASES = Phrasebook(Path(__file__).with_name("phrases") / "dialogue.yaml")

_LONGEST_REPLY = 24
_QUOTED = re.compile("“(.+?)”")
_OPENS_A_QUESTION = "您你是要想确定真的请问需为给帮把将"


def is_yes(text: str, question: str = "", *, firm: bool = False) -> bool:
    """Only a plain yes counts: 好的但是等一下 and 可以吗 do not. Words of the `question` may be said back: 退房吧."""
    if text.rstrip().endswith(("?", "？", "…", "...")) or len(text) > _LONGEST_REPLY:
        return False
    verbs = [each for each in PHRASES.regex("go_ahead").findall(normalise(text)) if len(each) > 1 and each in question]
    if _is("yes", text) and (not firm or verbs or PHRASES.regex("firm_yes").search(normalise(text))):
        return True
    # 取消吧 agrees to 要取消吗.
    undoes = (undoing := TALK.regex("undoing").search(text)) and "不" not in text and undoing[0] in question
    if not (asked := squeeze(question)) or (is_cancellation(text) and not undoes) or is_no(text):
        return False
    echoed = [
        each for each in PHRASES.regex("more_yes").sub(" ", squeeze(text)).split() if each not in _OPENS_A_QUESTION
    ]
    echoed = [each[0] if len(set(each)) == 1 else each for each in echoed]  # 退退退
    if not echoed or not all(each in asked for each in echoed) or "吗" in "".join(echoed):
        return False
    return not firm or len("".join(echoed)) > 1


def agrees(text: str, question: str) -> bool:
    """A yes with a remark that holds nothing back: 对，快点来; 那来得及，给我交上去吧."""
    plain = normalise(text)
    if len(text) > _LONGEST_REPLY or _has("reservation", text.replace("没错", "").replace("没问题", "")):
        return False
    *remarks, last = [each for each in TALK.regex("pause").split(plain) if each] or [""]
    if remarks and len(last) > 1 and is_yes(last, question):
        return True
    said = squeeze(plain)
    return any(_is("yes", said[:cut]) and PHRASES.regex("urging").fullmatch(said, cut) for cut in range(1, len(said)))


def is_no(text: str) -> bool:
    return _is("no", text)


def is_cancellation(text: str) -> bool:
    return _is("cancel", text) and not PHRASES.regex("no_cancel").search(normalise(text))


def ends_by_cancelling(text: str) -> bool:
    """还要二十啊，那不用了. The 那 shows that it is the whole request that is given up, and not a thing just named."""
    *before, last = [each for each in TALK.regex("pause").split(normalise(text)) if each] or [""]
    return bool(before) and last.startswith("那") and is_cancellation(last)


def calls_off(text: str) -> bool:
    """For a reply that is no value and no request: whether it cancels, whatever else it says."""
    return _has("calls_off", text) and not _has("no_cancel", text)


def stalls(text: str) -> bool:
    """Likewise, whether it asks for time."""
    return _has("stalls", text)


def is_hesitation(text: str) -> bool:
    return _is("wait", text)


def after_thinking(text: str) -> str:
    """The 明天吧 of 我想想，明天吧."""
    opening = PHRASES.regex("thinking_first").match(normalise(text))
    return text[opening.end() :] if opening and not is_hesitation(text[opening.end() :]) else ""


def wants_choices(text: str) -> bool:
    return _is("wants_choices", text)


def leaves_it_to_us(text: str) -> bool:
    return _is("leaves_it_to_us", text)


def wants_a_repeat(text: str) -> bool:
    return _is("repeat", text)


def picked(text: str, count: int) -> int | None:
    """Which of `count` choices 第二个 or 最后一个 means, from 0."""
    first_clause = TALK.regex("pause").split(normalise(text), 1)[0] or text
    found = next(filter(None, (PHRASES.read(form).match("ordinal") for form in _forms(first_clause))), None)
    if found is None or not count:
        return None
    place = 1 if found.get("first") else count if found.get("last") else parse_integer(found.said("place"))
    place = count + 1 - place if place and found.get("backwards") else place
    return place - 1 if place and 0 < place <= count else None


def suggested(answer: str) -> list[str]:
    """The sentences that an answer has asked about: 你是不是想说“可以养宠物吗”？"""
    asking = PHRASES.regex("suggesting").search(answer)
    return _QUOTED.findall(answer, asking.end()) if asking else []


def _is(rule: str, text: str) -> bool:
    return any(map(PHRASES.regex(rule).fullmatch, _forms(text)))


def _has(rule: str, text: str) -> bool:
    return any(map(PHRASES.regex(rule).search, _forms(text)))


def _forms(text: str) -> set[str]:
    """With and without its courtesy, since 好啊 and 那个 are nothing else."""
    if len(text) > _LONGEST_REPLY:
        return set()
    plain = normalise(text)
    return {squeeze(plain), squeeze(plain[slice(*core(plain))])}
