"""Whether a command that stands in a sentence is meant, and meant now.

The words around it must be its reason or its purpose. Each judge gives None for "this is talk about a device", and
otherwise the reason to hold the command back, if there is one.
"""

from typing import NamedTuple

from yingda.answerers.skills.home.order import Hold
from yingda.answerers.skills.home.understanding.commands import Command
from yingda.answerers.skills.home.understanding.reading import clauses
from yingda.answerers.skills.home.vocabulary import DEVICES
from yingda.nlu.phrasebook import Sentence

_LONGEST_PURPOSE, _LONGEST_BARE_PURPOSE, _LONGEST_STRAY = 14, 5, 3


class Verdict(NamedTuple):
    hold: Hold = Hold.NONE
    leftover: tuple[str, ...] = ()


SURE, UNSURE = Verdict(), Verdict(Hold.UNSURE)


def judge(command: Command, *, overheard: bool) -> Verdict | None:
    """What is `overheard` may be the television, so it gets no benefit of the doubt."""
    verdicts = [_core(command)]
    if command.before:
        *paused, adjacent = clauses(command.before)
        verdicts += [_clause_before(each, command, overheard) for each in paused if each]
        verdicts.append(_just_before(adjacent, command) if adjacent else SURE)
    if command.after:
        adjacent, *paused = clauses(command.after)
        verdicts.append(_just_after(adjacent, command) if adjacent else SURE)
        verdicts += [_clause_after(each, command, overheard) for each in paused if each]
    found = [each for each in verdicts if each is not None]
    if len(found) < len(verdicts):
        return None
    hold = next((hold for hold in Hold if hold and any(each.hold is hold for each in found)), Hold.NONE)
    return Verdict(hold, tuple(word for each in found for word in each.leftover))


def _unexplained(words: Sentence) -> Verdict:
    return Verdict(Hold.UNSURE, (words.said,))


def _core(command: Command) -> Verdict | None:
    opening, closing, core = command.opening, command.closing, command.core
    if opening.of("not"):
        return Verdict(Hold.NEGATED) if command.has_verb or closing.of("state") else None
    if prodding := opening.of("prodding"):
        # 怎么还不开空调 wants it done, but 空调怎么还不启动 wants to know.
        is_its_subject = any(word.end <= prodding[0].begin for word in opening.of(*DEVICES))
        return None if is_its_subject and prodding[0].meaning.endswith("不") else UNSURE
    if closing.is_a("describing") or (opening.of("being") and not command.is_urged):
        return None
    if opening.of("number") and opening.has("threshold"):
        return Verdict(Hold.CONDITIONAL)
    if opening.of("modal") and opening.has("device_can"):
        return _ability(command)
    if closing.has("has_done") and not _is_no_report(command):
        return UNSURE if closing.words[0].meaning in ("turnOff", "cleaningRobot") else None
    if details := core.of("detail"):
        return Verdict(Hold.UNSURE, tuple(core.text[word.begin : word.end] for word in details))
    return UNSURE if _may_describe(command) else SURE


def _ability(command: Command) -> Verdict | None:
    """空调可以调到18度吗 may be about what the machine can do. Every machine can be switched."""
    if not command.has_verb:
        return SURE if command.closing.of("bit") else None
    switches = command.closing.words[0].kind != "adjust" and not command.closing.of("number", "mode", "styled")
    is_asked = command.after[:1].of("yes_no", "not") or command.opening.of("modal")[0].meaning != "可以"
    is_a_step = command.closing.words[0].meaning in ("increase", "decrease") and not command.closing.of("to")
    is_plain = is_a_step or command.closing.of("softener", "bit") or (switches and (command.before or not is_asked))
    return SURE if is_plain else UNSURE


def _is_no_report(command: Command) -> bool:
    closing = command.closing
    if closing.words[0].meaning == "turnOff" and closing.of("tag") and closing.of(*DEVICES):
        return closing.is_a("done_then_object")  # 你关灯了吧 supposes that it is done.
    if closing.of("playback", "docking"):
        return closing[:1].said.startswith(("别", "不")) or command.is_urged
    if closing.words[0].meaning == "turnOff" and command.before[-1:].of("done"):
        return not command.before.of("third", "person", "told")  # 洗完了浴霸关了
    return (
        command.is_urged or closing.is_a("done_then_object") or (bool(command.before) and not command.core.of(*DEVICES))
    )


def _may_describe(command: Command) -> bool:
    if command.opening.of("marker", "please", "favour"):
        return False
    if command.core.of("number", "mode", "one_of") and command.core.has("remarking"):
        return True
    has_subject = command.opening.of(*DEVICES, "attribute") and not command.is_urged and not command.after
    return bool(has_subject) and not command.closing.of("bit") and command.closing.is_a("happening")


def _just_before(lead: Sentence, command: Command) -> Verdict | None:
    """Words that run straight into the command are its reason (太热了 开空调), or else its subject (小明 打开空调)."""
    if lead.has("relaying") or (lead.of("quote") and not (command.is_requested and lead[-1:].of("done"))):
        return None
    if lead.has("talking") and not lead.of("feeling") and not lead.is_a("complaint"):
        return None
    if lead.has("condition") or (command.opening.has("only_then") and not lead[-1:].is_a("doer")):
        return None if lead.of("third") or lead[-1:].of("me") else Verdict(Hold.CONDITIONAL)
    is_set_apart = command.is_requested or (command.is_urged and not lead[-1:].is_a("doer"))
    is_a_remark = command.is_requested and _is_a_remark(lead) and not lead[-1:].is_a("doer")
    if lead.is_a("ended_grounds") or is_a_remark or (is_set_apart and lead.is_a("grounds")):
        if lead.of("third", "told") and not command.is_requested:
            return UNSURE if lead.of("feeling") or command.is_urged else None
        return _unexplained(lead) if lead.has("another_order") and not lead.of("feeling") else SURE
    if lead[-1:].of("occasion"):
        return Verdict(Hold.CONDITIONAL) if len(lead) == 1 else _unexplained(lead)  # 下雨关窗
    if command.is_requested:
        return None if lead.of("third", "told") else _unexplained(lead)
    if lead[-1:].is_a("doer") or lead.of("third", "told", "foreign") or lead.has("another_order"):
        return None
    is_firm = (len(command.verb) > 1 and command.has_verb) or command.is_urged or lead.said.isascii()
    is_its_part = lead[:1].of(*DEVICES) and len(lead) <= _LONGEST_STRAY and command.closing[:1].of("switch")
    is_firm = is_firm or bool(lead[:1].of("me") and lead.of("want"))
    return _unexplained(lead) if is_firm and (command.core.of(*DEVICES) or is_its_part) else None


def _clause_before(clause: Sentence, command: Command, overheard: bool) -> Verdict | None:
    if clause.is_a("only_a_teller") or (clause.has("relaying") and not clause.of("other_request")):
        return None
    if clause.has("condition") and not clause[-1:].of("done", "feeling"):
        return Verdict(Hold.CONDITIONAL)
    if clause.words[0].kind == "if":
        return Verdict(Hold.CONDITIONAL)
    if clause.has("narration") and not command.is_requested:
        return _unexplained(clause)
    is_awaited = clause.of("time", "later") and not clause.of("done", "feeling", "want", "degree", "is")
    if is_awaited and not any(word.meaning == "now" for word in command.opening.of("adverb")):
        return _unexplained(clause)  # 我六点到家，把空调打开
    return _other_clause(clause, command, overheard)


def _clause_after(clause: Sentence, command: Command, overheard: bool) -> Verdict | None:
    if clause.is_a("taken_back"):
        return Verdict(Hold.NEGATED)
    if clause.has("condition") and not clause.is_a("grounds"):
        return Verdict(Hold.CONDITIONAL)
    if clause.of("outcome") or (clause.has("talking") and not clause.of("feeling") and not clause.is_a("grounds")):
        return _unexplained(clause)
    return (
        SURE
        if clause.is_a("purpose") and not clause.has("another_order")
        else _other_clause(clause, command, overheard)
    )


def _other_clause(clause: Sentence, command: Command, overheard: bool) -> Verdict:
    is_grounds = clause.is_a("grounds")
    if clause.has("another_order") and not clause.of("feeling"):
        return _unexplained(clause)
    if is_grounds:
        return SURE
    is_for_us = command.is_requested or (command.is_urged and not overheard)
    return SURE if is_for_us and not clause.has("talking") else _unexplained(clause)


def _just_after(rest: Sentence, command: Command) -> Verdict | None:
    """Words straight after a command are its purpose (打开烤箱 烤面包), or else a remark on it (开空调 烧钱)."""
    first, closing = rest.words[0], command.closing
    if len(rest) == 1 and (first.kind == "yes_no" or rest.said in ("不", "了吗")):
        return _as_question(rest, command)
    if len(rest) <= _LONGEST_STRAY and rest[-1:].of("kind_of_mode", "unit") and not rest.of("number"):
        return _unexplained(rest)  # A value was meant, and misheard: 开制了模式.
    if rest.of("retraction"):
        return _unexplained(rest) if rest.has("bearing_after_retraction") else Verdict(Hold.NEGATED)
    if rest.is_a("looking") and (len(command.verb) > 1 or command.is_urged):
        return SURE  # The question in 打开监控看看谁来了 is not for us.
    if first.kind == "question" and first.meaning == "state" and command.opening.of("marker"):
        return UNSURE  # 把灯调暗怎么样
    is_whole = command.is_urged or (len(command.verb) > 1 and command.opening.of(*DEVICES) and len(closing) < 3)
    is_its_result = first.kind in ("not", "question", "of") and not closing[-1:].of("softener", "tag", "done")
    if is_whole and _is_a_remark(rest) and not is_its_result and (command.is_urged or closing.of("time")):
        return SURE
    if rest.has("verdict") and not (command.is_requested and rest.is_a("purpose")):
        return None
    if first.kind == "if" or (rest.has("condition") and command.is_urged):
        return Verdict(Hold.CONDITIONAL)
    if first.kind == "feeling" or (rest.of("feeling") and command.is_urged):
        if rest.of("switch", "adjust", "number"):
            return None  # 空调开得 太低了调高两度 goes on to the real command.
        # It is the reason in 打开空调吧太热了, but the result in 开灯很刺眼.
        return SURE if command.is_urged or closing.of("bit", "number") or rest.of("done") else None
    is_firm = len(command.verb) > 1 or command.is_urged or closing.of("bit", "number")
    if rest.is_a("purpose") and len(rest) <= (_LONGEST_PURPOSE if is_firm else _LONGEST_BARE_PURPOSE):
        return _unexplained(rest) if rest.of(*DEVICES, "number") and rest.of("switch", "adjust") else SURE
    if (
        rest.opening("then_switch")
        or rest.of("foreign", "quote", "told", "question", "not", "and")
        or first.kind == "want"
        or rest.said == "去了"
    ):
        return None
    if command.is_urged and closing[-1:].of("done", "softener", "tag", "bit", "unit"):
        return SURE if rest.is_a("grounds") and not rest.of("switch", "adjust") else _unexplained(rest)
    if (
        command.is_urged
        and rest.is_a("ended_grounds")
        and len(rest.said) > _LONGEST_STRAY
        and not rest.of("switch", "adjust")
    ):
        return SURE
    is_short = len(rest) <= _LONGEST_STRAY and not rest.of("done") and not closing[-1:].of("of")
    return _unexplained(rest) if is_firm and is_short and command.core.of(*DEVICES) else None


def _is_a_remark(words: Sentence) -> bool:
    return (
        len(words) > 1 and words.is_a("remark") and not words.has("bearing") and not words.of("judging", "how", "time")
    )


def _as_question(particle: Sentence, command: Command) -> Verdict | None:
    is_about_the_past = particle.said == "了吗" or command.closing[-1:].has("has_done")
    if is_about_the_past and not (
        command.is_requested and any(word.meaning == "object" for word in command.opening.of("marker"))
    ):
        return None  # 你能把灯关了吗 is a request, but 麻烦你，门锁好了吗 is not.
    if command.is_requested:
        # 感冒了可以开空调吗 asks for advice.
        is_for_us = command.core.of("please", "favour", "marker", "softener") or "你" in command.opening.said
        return SURE if is_for_us or not command.before else UNSURE
    if command.opening.has("device_can"):
        return SURE  # `_ability` has judged it.
    if command.core.of("done", "time", "clock_word", "of") or command.before:
        return None
    return UNSURE if command.has_verb and command.core.of(*DEVICES) else None  # 开灯吗 may be a clipped request.
