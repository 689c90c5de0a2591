"""Cancelling, leaving a day out, moving, and taking any of these back."""

import os
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta

from yingda.answerers.skills.schedule.order import Order
from yingda.answerers.skills.schedule.reach import reach_note, rings_by_itself, skip_note
from yingda.answerers.skills.schedule.selection import NOUNS, Entry, days_meant, is_of_kind
from yingda.answerers.skills.schedule.session import MOST_SPOKEN, VIEW_CHIP, Deed, Session, record, skip_slots
from yingda.answerers.skills.schedule.timing import Timing, Unclear, Unsupported, checked, decide
from yingda.base.replies import Answer, Ask, Chips, Confirm, Reply
from yingda.zh.times.repeats import Repeat
from yingda.zh.times.wording import day_words

MOST_DAYS_SKIPPED = 92


async def cancel(session: Session, entries: list[Entry], everything: list[Entry]) -> list[Reply]:
    order, now, chose_all = session.order, session.now, session.chose_all
    # 明天不用叫我了 means all of tomorrow's.
    means_all = order.everything or (order.words.has("negated") and bool(order.times or order.content))
    if len(entries) > 1 and not (means_all or chose_all):
        return ask_which(session, entries, "取消", "全部")
    days = {entry.id: _days_to_skip(session, entry) for entry in entries}
    if not (chose_all or session.turn.confirmed) and (question := _doubt(session, entries, days)):
        return [Confirm(question, session.match), Chips(["确定", "算了"])]
    kept = [_skipping(session, entry, days[entry.id]) for entry in entries if days[entry.id]]
    gone = [entry for entry in entries if not days[entry.id]]
    await session.book.write(entries, kept)

    deed = Deed(tuple(entries), tuple(kept))
    if len(entries) > 1:
        session.report("CANCEL" if gone else "CHANGE", None, deed)
    elif kept:  # Firmware that is told to cancel would drop the whole series.
        session.report("CHANGE", kept[0], deed, session.old_time(entries[0]))
    else:
        session.report("CANCEL", entries[0], deed)
    text = "" if not gone else f"已取消{gone[0].name(now)}。" if len(gone) == 1 else f"已取消这{len(gone)}个。"
    for entry in kept[:MOST_SPOKEN]:
        text += f"{entry.name(now)}，{days_in_words(days[entry.id], now)}不响，别的日子照常。"
    text += skip_note(session.turn) * bool(kept)
    if order.everything and not order.times:
        text += others_note(everything, entries)
    return [Answer(text, data=[record(entry) for entry in gone or kept]), Chips([VIEW_CHIP])]


def _doubt(session: Session, entries: list[Entry], days: dict[str, list[date]]) -> str:
    order, first = session.order, entries[0]
    name = first.name(session.now)
    if len(entries) > 1:
        if all(days.values()):
            return ""
        return f"一共有{len(entries)}个：{session.listed(entries)}。都取消吗？"
    if days[first.id]:
        return ""
    is_subject = first.id == session.match.notes.get("about")
    if first.timing.repeat and not order.repeat and any(each.phrase.names_day for each in order.times):
        return f"这是{name}，取消后就都不响了。要取消吗？"
    if order.picks:
        return ""
    # 关掉闹钟 and 别响了 are also said to one that is ringing, and must not cost tomorrow's.
    silences = order.verb in ("off", "hold") or (
        order.words.has("negated") and bool(first.timing.repeat or not is_subject)
    )
    is_soon = first.timing.due - session.now <= timedelta(hours=3) and not first.timing.repeat
    if silences and first.kind != "timer" and not (is_subject and is_soon):
        return f"要取消{name}吗？"
    if order.kind and not (is_of_kind(first, order.kind) or is_subject):
        return f"没有{NOUNS[order.kind]}，不过有{name}。要取消它吗？"
    return ""


def _days_to_skip(session: Session, entry: Entry) -> list[date]:
    """Empty if the whole of it is meant."""
    order, repeat = session.order, entry.timing.repeat
    if repeat is None or order.repeat or order.words.has("for_good"):
        return []
    # 周三的闹钟 is the name of one that rings every Wednesday.
    if (
        any(
            not each.phrase.anchored and Repeat(repeat.code[0]).on(each.phrase).code == repeat.code
            for each in order.times
        )
        and order.verb != "skip"
    ):
        return []
    is_once = order.verb == "skip" or order.words.has("this_once")
    return days_meant(order, entry.timing, session.days_off) or ([entry.timing.due.date()] if is_once else [])


def _skipping(session: Session, entry: Entry, days: Sequence[date]) -> Entry:
    due, repeat = entry.timing.due, entry.timing.repeat
    assert repeat
    skipped = sorted({*days, *(day for day in repeat.skipped if day >= session.now.date())})
    if len(skipped) > MOST_DAYS_SKIPPED:
        raise Unsupported(f"最多只能跳过{MOST_DAYS_SKIPPED}天，可以先把它取消")
    repeat = Repeat(repeat.code, tuple(skipped))
    again = repeat.next_after(due - timedelta(seconds=1), due, due.time(), session.days_off)
    if again is None:
        raise Unsupported("跳过以后它就不会再响了，可以直接把它取消")
    return replace(entry, timing=Timing(again, repeat))


async def change(session: Session, entries: list[Entry]) -> list[Reply]:
    if len(entries) > 1:
        return ask_which(session, entries, "修改")
    (old,), order, now = entries, session.order, session.now
    target = order.target or Order(order.words[:0])
    days = [] if target.repeat or not (target.times or order.shift) else _days_to_skip(session, old)
    if len(days) == 1:  # 明天的闹钟改到八点 leaves the other days alone.
        rest = [_skipping(session, old, days)]
        day = replace(old, id=os.urandom(12).hex(), timing=Timing(datetime.combine(days[0], old.timing.due.timetz())))
    elif days:
        raise Unsupported("一次只能改一天的，或者把每天的都改掉")
    else:
        rest, day = [], old
    new = replace(day, content=target.content or old.content, timing=checked(_moved(session, day.timing, target), now))
    if old.seconds_left:  # More time leaves it paused, and a new time starts it.
        new = new.paused_at(None if target.times or target.repeat else now)
    await session.book.write([old], [*rest, new])
    deed = Deed((old,), (*rest, new))
    if rest and rings_by_itself(session.turn.request.device):  # Told to change it, firmware would lose the series.
        session.report("CREATE", new, deed, session.old_time(day), *skip_slots(rest[0].timing))
    else:
        session.report("CHANGE", new, deed, session.old_time(day))

    if new.kind == "timer" and new.timing != old.timing:
        text = f"好的，{replace(new, content='').countdown(now)}"
    elif new.timing == old.timing and new.content != old.content:
        text = f"已把{old.name(now)}改成"
    else:
        text = f"已把{day.name(now)}改到{session.in_full(new)}" + "，别的日子照常" * bool(rest)
    text += "。" if new.content == old.content else f"：{new.content}。"
    text += reach_note(session.turn, new.timing.due, repeats=bool(new.timing.repeat)) * (not new.seconds_left)
    text += skip_note(session.turn) * bool(rest)
    return [Answer(text, data=[record(each) for each in (new, *rest)]), Chips([VIEW_CHIP])]


def _moved(session: Session, old: Timing, target: Order) -> Timing:
    shift, replies = session.order.shift, session.replies("datetime")
    if shift and not replies:
        timing = Timing(shift.after(old.due), old.repeat)
        if timing.due <= session.now:
            raise Unsupported(f"它已经剩不到{shift}了")
        if timing.repeat and timing.due.date() != old.due.date():
            raise Unclear("这样会改到另一天，要改到什么时候？")
        return timing
    if target.content and not (target.times or target.repeat or replies):
        return old
    return decide(target, replies, session.said_at, session.days_off, old)


async def undo(session: Session) -> list[Reply]:
    now = session.now
    deed = Deed.parse(session.match.notes["undo"], now)
    # One whose time has come meanwhile is not put back to ring late.
    back = [entry for entry in deed.before if entry.timing.due > now or entry.timing.repeat or entry.seconds_left]
    await session.book.write(deed.after, back)
    entries = back or list(deed.after)
    one = entries[0] if len(entries) == 1 else None
    if not entries:
        raise Unsupported("它的时间已经过了，恢复不了")
    undone = Deed(deed.after, tuple(back))
    if not back:
        session.report("CANCEL", one, undone)
    elif one and len(deed.after) > 1 and rings_by_itself(session.turn.request.device):
        session.report("CANCEL", deed.after[-1], undone)  # It took the place of one day of a series.
    elif deed.after:
        session.report("CHANGE", one, undone, session.old_time(deed.after[-1]))
    else:
        session.report("CREATE", one, undone)
    if deed.before == deed.after:
        text = f"{session.listed(entries)}是之前就有的，我没有动它。"
    else:
        text = f"{'已恢复' if back else '已取消'}{session.listed(entries)}。"
    return [Answer(text, data=[record(entry) for entry in entries]), Chips([VIEW_CHIP])]


def others_note(everything: Sequence[Entry], entries: Sequence[Entry]) -> str:
    """So that nobody takes 所有闹钟 to cover a reminder that it does not."""
    others = [entry for entry in everything if entry not in entries]
    nouns = "和".join(dict.fromkeys(NOUNS[entry.kind] for entry in others))
    return f"另外还有{len(others)}个{nouns}。" if others else ""


def days_in_words(days: Sequence[date], now: datetime) -> str:
    names = [day_words(day, now.date()) for day in days]
    if len(days) > 2 and (days[-1] - days[0]).days < len(days) + 3:
        return f"{names[0]}到{names[-1]}"
    return "、".join(names[:MOST_SPOKEN]) + "等" * (len(days) > MOST_SPOKEN)


def ask_which(session: Session, entries: list[Entry], verb: str, *more: str) -> list[Reply]:
    spoken = entries[:MOST_SPOKEN]
    names = [entry.name(session.now) for entry in spoken]
    match = session.noting(
        listed=" ".join(entry.id for entry in spoken),
        names="\n".join(names),
        named=" ".join(entry.content for entry in entries),
    )
    question = f"有{len(entries)}个：{session.listed(entries)}。要{verb}哪一个？"
    return [Ask(question, "which", match, names), Chips(["第一个", "第二个", *more])]
