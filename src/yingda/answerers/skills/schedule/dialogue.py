"""Orders as matches, and the replies, corrections and follow-ups that add to them.

A match carries the sentence in its notes, and is read again when it is carried out. Once that is done, its notes
also say which reminder it was about (`subject`) and what it changed (`deed`).
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from datetime import datetime
from typing import TYPE_CHECKING

from msgspec import structs

from yingda.answerers.skills.schedule import extent
from yingda.answerers.skills.schedule.actions import carry_out
from yingda.answerers.skills.schedule.order import Order
from yingda.answerers.skills.schedule.selection import NOUNS, VENDOR_NAMES
from yingda.answerers.skills.schedule.session import Deed, Session
from yingda.answerers.skills.schedule.understanding import describe, read_order
from yingda.answerers.skills.schedule.words import LONGEST, PHRASES, read_words
from yingda.base.meaning import Exchange, Match, Slot
from yingda.base.replies import Replies
from yingda.engine import remarks
from yingda.nlu.repair import read_correction
from yingda.nlu.utterance import content_words
from yingda.zh.text import normalise
from yingda.zh.times import find_times

if TYPE_CHECKING:
    from yingda.engine.turn import Turn
    from yingda.services.store.database import Database
    from yingda.zh.days_off import DaysOff

SERVICE = "scheduleX"

_MOST_REPLIES = 8
_VERBS = {"CREATE": "定", "CANCEL": "取消", "CHANGE": "修改", "VIEW": "查", "hold": "暂停", "resume": "继续"}
_OPPOSITES = {"CREATE": "CANCEL", "CANCEL": "CREATE", "CHANGE": "CHANGE"}


def understand(turn: Turn) -> Match | None:
    last = remarks.previous(turn)
    earlier = last.match if last and last.match and last.match.service == SERVICE else None
    if (
        earlier
        and "deed" in earlier.notes
        and earlier.intent != "CREATE"
        and read_words(turn.utterance).is_a("restore")
    ):
        return reverse(earlier, None, turn)
    if (order := read_order(turn.utterance)) is None:
        return None
    ours = [each.match for each in turn.history if each.match and each.match.service == SERVICE]
    if order.leans and order.content:  # 鸡蛋还有多久 is ours only if a timer has been called that.
        if not any(order.content in each.notes.get("named", "") for each in ours):
            return None
    elif order.leans and not (earlier and _can_lean(order, earlier)):
        return None
    match = _match(order, turn, earlier)
    before, cut, after = normalise(turn.request.text).partition(turn.utterance.said)
    if order.leans and not order.picks and cut and content_words(f"{before} {after}"):
        match = match.weakened()  # It was cut from a longer sentence, which may have said what it is about.
    if match.acts and read_words(turn.utterance).opening("unknown_day"):
        match = match.weakened()  # The engine has found no day for it, and it may not be today.
    if rest := extent.leftover(turn.utterance):
        match = structs.replace(match, leftover=match.leftover + rest)
    if order.points and order.kind == "timer" and (ours or not (last or order.action == "VIEW")):
        match = structs.replace(match, weak=False)
    return match


def respond(match: Match, turn: Turn, db: Callable[[], Database], days_off: DaysOff) -> Replies:
    # 明天 keeps its meaning if the answer to our question comes after midnight.
    said_at = datetime.fromisoformat(match.notes["at"]).astimezone(turn.now.tzinfo)
    said = turn.saying(match.notes["said"]).utterance
    said = said if said_at == turn.now else said.at(said_at)
    order = Order(read_words(said), match.intent) if "undo" in match.notes else read_order(said)
    return carry_out(Session(order, match, turn, said_at, days_off, db)) if order else None


def fill(match: Match, slot: str, turn: Turn) -> Match | None:
    text = turn.query
    if len(text) > LONGEST or match.notes.get(slot, "").count("\n") >= _MOST_REPLIES:
        return None
    names = match.notes.get("names", "").splitlines()
    if slot == "which" and text in names:
        text = f"第{names.index(text) + 1}个"
    reply = describe(turn.saying(text).utterance)
    own = reply.content + "".join(reply.leftover)
    if (reply.words.has("negated") and slot == "datetime") or reply.words.has("what_is_there"):
        return None
    if slot == "datetime":
        if not (reply.times or reply.repeat) or reply.refusal or reply.verb in ("cancel", "off"):
            return None
        if len(own) > 2 and (match.slot("content") or reply.leftover or not reply.has_clock):
            return None  # 下午三点取快递 may also say what it is for, unless that has been said.
        sure = not own
    elif reply.place is not None or reply.words.has("all_of_them"):
        sure = len(text) <= 8
    elif (reply.times or reply.repeat or reply.noun or own) and own in match.notes.get("named", ""):
        sure = reply.verb not in ("create", "open") and not reply.words.has("cue")
    else:
        return None
    notes = match.notes | {slot: f"{match.notes.get(slot, '')}{' '.join(text.split())}\n"}
    if any(each.phrase.anchored for each in reply.times):
        notes["at"] = turn.now.isoformat()
    return structs.replace(match, notes=notes, weak=not sure)


def amend(match: Match, turn: Turn) -> Match | None:
    """不是八点，是九点 moves the reminder that has just been set, or answers the question that is open."""
    whole = turn.saying(turn.request.text)
    if (own := read_order(whole.utterance)) and own.target and own.picks and not own.leans:
        return _amending(own, whole, match)  # 帮我把七点的闹钟改到八点 names its own.
    if match.intent not in ("CREATE", "CHANGE"):
        return None
    if (own := read_order(turn.utterance)) and own.action == "CANCEL" and not own.leftover:
        return _amending(own, turn, match)  # 不对，明天不用叫了
    if "subject" not in match.notes:
        filled = fill(match, "datetime", turn)
        return filled if filled and not filled.weak else None
    done = read_order(turn.saying(match.notes["said"]).utterance)
    if done and done.shift:
        return _with_another_length(done, match, turn)
    if done is None or done.ahead or done.action == "CANCEL" or sum(each.grain == "clock" for each in done.times) > 1:
        return None  # Its time was worked out from others. The engine corrects the sentence, and reverses the deed.
    correction = read_correction(turn.request.text)
    old = correction.old if correction else ""
    names_an_hour = any(each.phrase.hour is not None for each in find_times(old, turn.now))
    sentence = turn.saying(f"{old * names_an_hour}改成{turn.query}")
    order = read_order(sentence.utterance)
    if order is None or order.target is None or order.leftover:
        return None
    target = order.target
    if target.content and not (target.noun or old) and (turn.utterance.asks or target.words.has("switching")):
        return None  # 不对，今天星期几 is another request, though it has a time.
    if not (target.times or target.repeat):
        is_renamed = target.content and PHRASES.read(turn.request.text.replace(turn.query, "")).has("renaming")
        if not is_renamed or turn.utterance.asks or (not old and target.words.has("other_request")):
            return None
    return _amending(order, sentence, match)


def _with_another_length(done: Order, match: Match, turn: Turn) -> Match | None:
    """再加五分钟, and then 不对，十分钟. The first is reversed before this one is carried out."""
    new, (*_, old) = read_words(turn.utterance), done.words.of("length")
    if len(new) != 1 or not new.of("length"):
        return None
    sentence = turn.saying(done.words.text[: old.begin] + new.said + done.words.text[old.end :])
    order = read_order(sentence.utterance)
    return structs.replace(_match(order, sentence, match), text=sentence.query, weak=False) if order else None


def _amending(order: Order, turn: Turn, earlier: Match) -> Match:
    match = _match(order, turn, earlier)
    return structs.replace(match, text=turn.query, notes=match.notes | {"amends": "yes"})


def reverse(done: Match, instead: Match | None, turn: Turn) -> Match | None:
    if instead and "amends" in instead.notes:
        return instead
    if "deed" not in done.notes:
        return None
    if done.intent == "CANCEL" and not instead and not read_words(turn.utterance).has("never_mind"):
        return None  # A second 不要了 does not ask to have it back.
    notes = [done.notes["deed"]] if instead else _deeds_of_last_turn(done, turn)
    deeds = [Deed.parse(note, turn.now) for note in notes]
    deed = Deed(*(tuple(entry for each in deeds for entry in getattr(each, side)) for side in ("before", "after")))
    text = f"撤回{done.notes['said']}"
    notes_of_undo = {"said": text, "at": turn.now.isoformat(), "undo": deed.note()}
    return Match(SERVICE, _OPPOSITES[done.intent], text=text, notes=notes_of_undo, acts=True)


def follow_up(day: str, previous: Exchange, now: datetime) -> str | None:
    """那后天呢, after 明天有什么安排."""
    match = previous.match
    if match and match.intent == "VIEW" and any(each.end - each.begin == len(day) for each in find_times(day, now)):
        return f"{day}有什么{'闹钟' if match.get('name') == 'clock' else '安排'}"
    return None


def second_thought(previous: Exchange, turn: Turn) -> str | None:
    """八点吧 and 每天都要, just after a reminder has been set for another time."""
    is_set = previous.done and previous.match and previous.match.intent in ("CREATE", "CHANGE")
    if not is_set:
        return None
    words = read_words(turn.utterance)
    if found := words.match("repeat_instead"):
        return f"改成{found.said('rule')}"
    if not turn.utterance.plain.rstrip("。.").endswith("吧"):
        return None
    if not words.of("time", "length") or len(words.of("time", "length")) < len(words):
        return None
    is_a_wait = words.of("length") and previous.match and previous.match.notes.get("kind") != "timer"
    return f"改成{words.said}{'后' * bool(is_a_wait)}"


def _deeds_of_last_turn(done: Match, turn: Turn) -> list[str]:
    """七点和八点叫我 has set two, and 算了 takes both back."""
    last = max(at for at, each in enumerate(turn.history) if each.match == done)
    matches = (each.match for each in turn.history[max(last - turn.history[last].index, 0) : last + 1])
    return [each.notes["deed"] for each in matches if each and each.service == SERVICE and "deed" in each.notes]


def _can_lean(order: Order, earlier: Match) -> bool:
    """取消吧 needs one reminder to have been spoken of, and 把七点的取消 only the topic."""
    if order.words.has("taking_back"):
        return False
    if order.verb == "resume":
        return "paused" in earlier.notes
    return order.picks or "subject" in earlier.notes or "shown" in earlier.notes


def _match(order: Order, turn: Turn, earlier: Match | None) -> Match:
    notes = {"said": turn.query, "at": turn.now.isoformat()}
    carried = {"subject": "about", "shown": "shown", "due": "like", "kind": "of_kind", "named": "of"}
    notes |= {new: earlier.notes[old] for old, new in carried.items() if earlier and old in earlier.notes}
    return Match(
        SERVICE,
        order.action,
        tuple(_slots(order)),
        weak=order.weak,
        notes=notes,
        acts=order.action != "VIEW" and not order.refusal,
        leftover=order.leftover,
        doubt=_doubt(order),
    )


def _doubt(order: Order) -> str:
    text = order.words.text
    if order.shift and order.kind == "timer":
        return f"是要给倒计时{'加' if order.shift.seconds > 0 else '减'}{order.shift}吗？"
    rule = text[order.repeat.begin : order.repeat.end] if order.repeat else ""
    which = rule + "".join(text[each.begin : each.end] for each in order.times) + order.content
    verb = _VERBS.get(order.verb if order.pauses_or_resumes else order.action, "")
    return f"是要{verb}{which}{'的' * bool(which)}{NOUNS[order.kind]}吗？"


def _slots(order: Order) -> Iterator[Slot]:
    text = order.words.text

    def spoken(name: str, begin: int, end: int, norm: str) -> Slot:
        return Slot(name, text[begin:end], norm, begin, end)

    if order.noun:
        yield spoken("name", *order.noun, VENDOR_NAMES[order.kind])
    new = order.target or order
    if order.action == "CHANGE":
        for mention in order.times[:1]:
            yield spoken("fromDatetime", mention.begin, mention.end, mention.norm_value)
    if new.times and (order.action != "CHANGE" or order.target):
        mention = next((each for each in reversed(new.times) if each.grain == "clock"), new.times[0])
        if mention.end:
            yield spoken("datetime", mention.begin, mention.end, mention.norm_value)
    if new.repeat:
        yield spoken("repeat", new.repeat.begin, new.repeat.end, new.repeat.repeat.code)
    if content := new.content or order.content:
        begin = text.find(content)
        yield Slot("content", content) if begin < 0 else Slot("content", content, None, begin, begin + len(content))
