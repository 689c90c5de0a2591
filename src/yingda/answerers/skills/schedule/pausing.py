"""Pausing a timer, and letting it run on."""

from dataclasses import replace

from yingda.answerers.skills.schedule.changes import ask_which
from yingda.answerers.skills.schedule.reach import reach_note, rings_by_itself
from yingda.answerers.skills.schedule.selection import Entry
from yingda.answerers.skills.schedule.session import MOST_SPOKEN, Deed, Session, record
from yingda.answerers.skills.schedule.timing import Timing, Unsupported
from yingda.base.replies import Answer, Chips, Reply


async def pause_or_resume(session: Session, timers: list[Entry]) -> list[Reply]:
    order, now = session.order, session.now
    pauses = order.verb == "hold"
    before = [entry for entry in timers if bool(entry.seconds_left) != pauses]
    if not before:
        raise Unsupported("没有变化，" + "；".join(entry.countdown(now) for entry in timers[:MOST_SPOKEN]))
    # One frame can tell firmware of only one timer.
    may_take_all = not rings_by_itself(session.turn.request.device)
    if len(before) > 1 and not (may_take_all and (order.everything or session.chose_all)):
        return ask_which(session, before, "暂停" if pauses else "继续", *["全部"] * may_take_all)

    after = [replace(entry, timing=Timing(entry.timing.due)).paused_at(now if pauses else None) for entry in before]
    await session.book.write(before, after)
    session.report("CHANGE", after[0] if len(after) == 1 else None, Deed(tuple(before), tuple(after)))
    countdowns = "；".join(entry.countdown(now) for entry in after[:MOST_SPOKEN])
    note = "" if pauses else reach_note(session.turn, after[0].timing.due, repeats=False)
    text = f"好的，{'' if pauses else '继续计时，'}{countdowns}。{note}"
    chips = Chips(["继续计时" if pauses else "暂停计时", "取消倒计时"])
    return [Answer(text, data=[record(entry) for entry in after]), chips]
