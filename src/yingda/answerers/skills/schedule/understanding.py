"""From a sentence to its order."""

from functools import lru_cache

from yingda.answerers.skills.reading import TRIGGERS, is_for_someone_else, own_words, without
from yingda.answerers.skills.schedule.content import OwnWords, as_name
from yingda.answerers.skills.schedule.layout import Layout
from yingda.answerers.skills.schedule.order import Order
from yingda.answerers.skills.schedule.relevance import Relevance, relevance
from yingda.answerers.skills.schedule.set_phrases import read_set_phrase
from yingda.answerers.skills.schedule.words import LONGEST, PHRASES, read_words
from yingda.nlu.phrasebook import TALK, Found, Sentence
from yingda.nlu.utterance import Mood, Span, Utterance
from yingda.zh.numerals import parse_integer

_ACTIONS = dict.fromkeys(("skip", "cancel", "off", "hold"), "CANCEL") | {
    "change": "CHANGE",
    "view": "VIEW",
    "create": "CREATE",
    "open": "CREATE",
}
_KINDS = {"clock": "clock", "timer": "timer", "delay": "timer", "reminder": "reminder", "memo": "reminder"}
_UNCHANGED = "好的，我什么都不改"


@lru_cache(maxsize=8)
def read_order(utterance: Utterance) -> Order | None:
    """The result is shared, so it must not be changed."""
    if len(utterance.text) > LONGEST or is_for_someone_else(utterance):
        return None
    words, now = read_words(utterance), utterance.now
    if set_phrase := read_set_phrase(words, now):
        return set_phrase
    layout = Layout(words, now)
    frame = layout.frame
    if frame.has("not_a_request") or (frame.has("switched_feature") and not layout.times):
        return None
    if layout.after_cue.opening("thanks_for_it") and not frame.has("negated"):
        return None
    if (change := frame.search("move") or frame.search("shift")) and not _rings_ahead(layout, change):
        order = _read_change(words, change, utterance)
    else:
        order = _describe(layout, utterance)
    if order is None or _is_only_told(order, layout, utterance):
        return None
    if order.shift and order.points and order.kind == "timer":
        return order
    how = relevance(order, layout)
    order.weak, order.leans = order.weak or how is Relevance.POSSIBLE, how is Relevance.IN_CONTEXT
    return None if how is Relevance.NONE else order


def describe(utterance: Utterance) -> Order:
    """Take a reply to a question apart, without asking whether it is about reminders at all."""
    words = read_words(utterance)
    return _describe(Layout(words, utterance.now), utterance) or Order(words)


def _describe(layout: Layout, utterance: Utterance, action: str = "") -> Order | None:
    """None if it is someone else who calls."""
    frame, cue = layout.frame, layout.cue
    order = Order(layout.words, verb=layout.verb, times=layout.times, repeat=layout.repeat, ahead=layout.ahead)
    if len(order.times) > 1:  # 昨天没睡好，九点再叫我
        order.times = [each for each in order.times if (each.phrase.day_shift or 0) >= 0] or order.times
    order.noun, order.kind = _named(layout)
    order.everything = frame.has("everything")
    if ordinal := frame.search("ordinal_number"):
        order.place = -1 if ordinal.get("last") else (parse_integer(ordinal.said("place")) or 1) - 1
    order.leans = order.noun is None
    if order.kind == "timer" and not action:
        order.verb = _verb_of_a_timer(layout, utterance)
    order.action = action or _action(order, layout, utterance)
    own = OwnWords(layout, order.action)
    order.content, order.leftover = own.content, tuple(own.leftover)
    if not (action or layout.verb or cue) and order.times and order.content and not _is_question(layout, utterance):
        order.action = "CREATE" if order.action == "VIEW" else order.action  # 明天去银行的提醒
    order.points = order.leans or frame.has("pointing") or (not order.picks and frame.has("negated"))
    order.refusal = _refusal(order, frame)
    # 明天不用让他叫我 may or may not call the alarm off.
    order.weak = order.action == "CREATE" and frame.has("loose_refusal") and not frame.has("other_refusal")
    return None if own.called_by_another else order


def _verb_of_a_timer(layout: Layout, utterance: Utterance) -> str:
    if layout.verb in ("off", "") and TRIGGERS.regex("stops_for_a_moment").search(utterance.plain):
        return "hold"
    if layout.frame.is_a("ending_the_pause"):
        return "resume"
    return "resume" if layout.verb in ("", "open") and layout.frame.has("resuming") else layout.verb


def _named(layout: Layout) -> tuple[Span | None, str]:
    """The word that says which kind it is, and the kind."""
    if layout.nouns:
        noun = next((each for each in layout.nouns if each.meaning in ("clock", "timer")), layout.nouns[0])
        return (noun.begin, noun.end), _KINDS.get(noun.meaning, "") if noun.kind else "clock"
    if (cue := layout.cue) is None:
        return None, ""
    errand = own_words(without(layout.body, ending="body_ending"), "frame_word")
    is_bare_call = cue.has("calling") and (not errand or layout.after_cue.opening("finished") is not None)
    wakes = is_bare_call or cue.has("waking") or layout.body.has("waking")
    return cue.span, "clock" if wakes and not cue.has("reminding") else "reminder"


def _refusal(order: Order, frame: Sentence) -> str:
    if frame.has("forbidding") and not frame.is_a("refused_before") and order.action != "VIEW":
        return _UNCHANGED
    if order.pauses_or_resumes and frame.has("negated"):
        return _UNCHANGED
    explained = {"after_an_event": order.ahead, "repeating": order.repeat}
    unsupported = PHRASES.data["unsupported"].items() if order.action == "CREATE" else ()
    return next((str(why) for rule, why in unsupported if frame.has(rule) and not explained.get(rule)), "")


def _action(order: Order, layout: Layout, utterance: Utterance) -> str:
    """Negations and questions overrule the verb, and a sentence may have none."""
    frame, cue = layout.frame, layout.cue
    if order.kind == "timer" and order.verb in ("hold", "resume"):
        return "VIEW" if _is_question(layout, utterance) else "CHANGE"
    if frame.has("calling_off") and not frame.is_a("refused_before") and not frame.has("other_refusal"):
        return "CANCEL"
    if _is_question(layout, utterance):
        return "VIEW"
    is_set = order.has_clock or order.kind == "timer"
    if layout.verb == "open" and frame.has("showing") and not (cue or is_set):
        return "VIEW"
    if layout.verb:
        return "CREATE" if layout.verb == "view" and cue else _ACTIONS[layout.verb]
    if frame.has("removing"):
        return "CANCEL"  # A verb that is not listed must not create what it means to remove.
    return "CREATE" if cue or is_set else "" if order.leans else "VIEW"


def _is_question(layout: Layout, utterance: Utterance) -> bool:
    """闹钟取消了吗 is one, but 可以把闹钟取消了吗 is a request."""
    frame = layout.frame
    if frame.has("what_is_there"):
        return True
    if not layout.times and (layout.body.has("was_it_done") or (frame.has("will_you") and utterance.asks)):
        return True
    is_polite = frame.has("could_you") or TALK.regex("polite_request").search(utterance.plain) is not None
    return frame.has("is_it_so") and not (is_polite and layout.verb != "view")


def _rings_ahead(layout: Layout, change: Found) -> bool:
    """三点开会，提前十分钟提醒我 sets one, and 闹钟提前十分钟 moves one."""
    if not (layout.ahead and change.get("earlier")):
        return False
    if layout.verb in ("create", "open"):
        return True
    return bool(layout.cue) and (
        any(each.grain == "clock" for each in layout.times)
        or bool(layout.times and OwnWords(layout, "CREATE").content and not layout.body.has("waking"))
    )


def _read_change(words: Sentence, change: Found, utterance: Utterance) -> Order | None:
    first = words.words.index(change.whole.words[0])
    before, after = words[:first], words[first + len(change.whole) :]
    if length := change.meaning("length"):
        order = _describe(Layout(before + after, utterance.now), utterance, "CHANGE")
        if order is None:
            return None
        order.shift = -length if change.get("earlier") or change.get("shorter") else length
        order.weak |= bool(change.get("earlier")) and words.has("ringing_once_more")
        if change.whole.has("lie_in") and order.times and not (order.content or order.leftover):
            order.kind, order.leans, order.noun = "clock", False, change.whole.span
        elif order.leans and (change.get("longer") or change.get("shorter")):
            order.kind, order.leans, order.weak = "timer", bool(order.content or order.leftover), True
    else:
        order = _describe(Layout(before, utterance.now), utterance, "CHANGE")
        target = _describe(Layout(after, utterance.now), utterance, "CREATE")
        if order is None or target is None or (order.verb == "create" and order.times and before.has("pause")):
            return None  # 定个七点的闹钟，改成八点 corrects itself.
        if not (target.times or target.repeat or target.noun):
            target.content, target.leftover = as_name(after), ()
        order.target, order.leftover = target, order.leftover + target.leftover
        if order.leans and target.noun:  # 改成八点叫我
            order.noun, order.kind, order.leans = target.noun, target.kind * order.picks, False
        order.refusal = target.refusal
    order.words = words
    order.refusal = _UNCHANGED if (before + change.whole).has("forbidding") else order.refusal
    if words.has("was_it_done") or before.has("what_is_there"):
        order.action = "VIEW"
    return order


def _is_only_told(order: Order, layout: Layout, utterance: Utterance) -> bool:
    """我已经定了闹钟, 他每天八点起床. A story that only gives the reason for a request is no such thing."""
    if order.action == "VIEW" and _is_question(layout, utterance):
        return False
    if layout.frame.has("already_set") and order.action == "CREATE" and not layout.cue:
        return True
    if order.action == "CREATE" and order.times and all((each.phrase.day_shift or 0) < 0 for each in order.times):
        return True
    if utterance.mood is not Mood.STORY:
        return False
    has_reason = layout.cue or layout.verb
    return not has_reason or bool(order.leftover) or layout.frame.has("done_by_me")
