"""Whether the words of an order are really about a reminder: not 叫我小明, nor 去上海的行程."""

from enum import Enum

from yingda.answerers.skills.schedule.layout import Layout
from yingda.answerers.skills.schedule.order import Order


class Relevance(Enum):
    NONE = 0
    POSSIBLE = 1
    """The words have other uses, which go first."""
    PLAIN = 2
    IN_CONTEXT = 3
    """Only after talk of reminders: 取消吧."""


def relevance(order: Order, layout: Layout) -> Relevance:
    meanings = {each.meaning for each in layout.nouns}
    if order.leans:
        return _with_no_anchor(order)
    if layout.cue and meanings <= {"plan", "calendar"}:
        return _of_a_note(order) if layout.cue.is_a("note") else _plain_if(_is_a_summons(order, layout))
    if meanings == {"calendar"}:
        return _plain_if(order.has_time and order.action in ("CREATE", "CANCEL") and order.words.has("writing"))
    if meanings and meanings <= {"plan", "calendar"}:
        return _of_a_plan(order)
    if not _asks_something_of_it(order):
        return Relevance.NONE
    is_a_memo = meanings == {"memo"} and not order.has_time
    is_an_appliances = meanings == {"delay"} and (order.action != "CREATE" or order.words.has("switching"))
    return Relevance.POSSIBLE if is_a_memo or is_an_appliances else Relevance.PLAIN


def _plain_if(holds: bool) -> Relevance:
    return Relevance.PLAIN if holds else Relevance.NONE


def _is_asked(order: Order) -> bool:
    return order.action == "VIEW" and (order.words.has("what_is_there") or order.words.has("is_it_so"))


def _asks_something_of_it(order: Order) -> bool:
    """As against only mentioning an alarm."""
    if order.action == "VIEW" and order.leftover:
        return _is_asked(order)
    is_bare = not (order.content or order.leftover or order.words.has("someone_else"))
    return order.has_time or bool(order.verb) or _is_asked(order) or order.action == "CANCEL" or is_bare


def _is_a_summons(order: Order, layout: Layout) -> bool:
    """With no time, only 提醒我 and waking are."""
    if order.has_time:
        return True
    if order.kind == "clock":
        return order.action != "CREATE" or bool(layout.body) or not order.leftover
    return bool(layout.cue and layout.cue.has("to_remind") and (order.refusal or not order.leftover))


def _of_a_note(order: Order) -> Relevance:
    """记一下今天花了五十块 is a memo."""
    shifts = [each.phrase.day_shift for each in order.times if each.grain == "day"]
    is_past = any(shift is not None and shift <= 0 for shift in shifts) or order.words.has("noted_as_done")
    if not order.has_time or is_past:
        return Relevance.NONE
    return Relevance.PLAIN if order.has_hour else Relevance.POSSIBLE


def _of_a_plan(order: Order) -> Relevance:
    if order.action == "VIEW":
        if order.content or order.leftover:
            return Relevance.NONE
        if order.has_time:
            return Relevance.PLAIN
        return Relevance.POSSIBLE if order.words.has("us") and _is_asked(order) else Relevance.NONE
    if order.verb and order.has_hour:
        return Relevance.PLAIN
    is_ours = order.verb and (order.has_time or (order.words.has("us") and not order.leftover))
    return Relevance.POSSIBLE if is_ours or (order.has_hour and order.words.has("named_plan")) else Relevance.NONE


def _with_no_anchor(order: Order) -> Relevance:
    if order.words.has("setting") and order.has_hour and order.content and order.verb in ("create", "cancel"):
        # 设定凌晨三点给宝宝冲奶粉. An appliance's timer is worded alike, and so is booking a table.
        return Relevance.NONE if order.words.has("of_a_machine") else Relevance.POSSIBLE
    if order.leftover or order.action in ("", "VIEW") or order.verb in ("off", "hold"):
        return Relevance.NONE
    is_another = order.verb and order.times and not order.content
    return Relevance.IN_CONTEXT if order.action != "CREATE" or is_another else Relevance.NONE
