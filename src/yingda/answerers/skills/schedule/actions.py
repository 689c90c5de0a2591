"""Carrying an order out: finding the reminders that it means, and creating and viewing them."""

from dataclasses import replace
from datetime import datetime, timedelta

from yingda.answerers.skills.schedule import changes
from yingda.answerers.skills.schedule.order import Order
from yingda.answerers.skills.schedule.pausing import pause_or_resume
from yingda.answerers.skills.schedule.reach import reach_note, skip_note
from yingda.answerers.skills.schedule.selection import NOUNS, Entry, is_of_kind, select
from yingda.answerers.skills.schedule.session import EXAMPLES, MOST_SPOKEN, VIEW_CHIP, Deed, Session, record
from yingda.answerers.skills.schedule.timing import Timing, Unclear, Unsupported, checked, decide
from yingda.base.replies import Answer, Ask, Chips, Confirm, Decline, Reply
from yingda.zh.times.mentions import mention_of

_SAME_MORNING = timedelta(hours=6)


async def carry_out(session: Session) -> list[Reply]:
    try:
        return await _carry_out(session)
    except Unclear as question:
        return [Ask(str(question), "datetime", session.match, question.options), Chips([*question.options, "算了"])]
    except Unsupported as reason:
        return [Decline(f"{reason}。"), Chips([VIEW_CHIP, *EXAMPLES])]


async def _carry_out(session: Session) -> list[Reply]:
    order = session.order
    if order.refusal:
        raise Unsupported(order.refusal)
    if order.action == "CREATE" and "undo" not in session.match.notes:
        return await _in_place_of_another(session) or await _create(session, order)
    if session.turn.dry_run:
        return ["好的。", Chips([VIEW_CHIP])]
    if "undo" in session.match.notes:
        return await changes.undo(session)
    everything = await session.book.entries()
    entries = _meant(session, everything)
    if order.action == "VIEW":
        return _view(session, entries, everything)
    if order.target and order.kind and not (order.picks or order.points):  # 把闹钟调到六点 moves no meeting.
        entries = [entry for entry in entries if is_of_kind(entry, order.kind) or order.kind == "reminder"]
    if not entries:
        return await _with_none(session)
    if order.pauses_or_resumes:
        return await pause_or_resume(session, entries)
    if order.action == "CANCEL":
        return await changes.cancel(session, entries, everything)
    return await changes.change(session, entries)


def _meant(session: Session, everything: list[Entry]) -> list[Entry]:
    order, notes = session.order, session.match.notes
    subject = [entry for entry in everything if entry.id == notes.get("about")]
    if order.points and "about" in notes and not order.picks and order.kind != "timer":
        # 药吃过了，不用提醒了 is about the medicine, whatever was set last.
        hinted = [entry for entry in everything if entry.content and entry.content[-1] in order.words.said]
        return subject if order.target or not hinted or set(subject) & set(hinted) else hinted
    entries = select(everything, order, session.now, session.days_off)
    if order.points and subject and subject[0] in entries and not order.everything and order.place is None:
        return subject
    if order.points and order.action == "VIEW" and not (entries or order.picks):
        return subject  # 还有多久响, of tomorrow's alarm
    if order.leans and "shown" in notes:
        entries = [entry for entry in entries if entry.id in notes["shown"].split()] or entries
    return _narrowed(session, entries if order.place is None else entries[order.place :][:1])


def _narrowed(session: Session, entries: list[Entry]) -> list[Entry]:
    """By the replies to 哪一个. An ordinal counts in the list as it was read out."""
    for reply in session.replies("which"):
        if reply.place is not None:
            listed = session.match.notes.get("listed", "").split()
            chosen = [entry for entry in entries if [entry.id] == listed[reply.place :][:1]]
        else:
            chosen = (
                entries
                if reply.words.has("all_of_them")
                else select(entries, _as_choice(reply), session.now, session.days_off)
            )
        entries = chosen or entries
    return entries


def _as_choice(reply: Order) -> Order:
    return replace(reply, content=reply.content or "".join(reply.leftover))


async def _with_none(session: Session) -> list[Reply]:
    """There is nothing to change or to cancel. A new one may be what the user wants."""
    order = session.order
    noun = NOUNS[order.kind]
    if order.target and order.target.times and order.kind and not (order.picks or order.points):
        return await _create(session, replace(order.target, kind=order.kind))
    if order.kind == "timer" and order.shift and order.shift.seconds > 0 and not order.picks:
        if not session.turn.confirmed:
            return [Confirm(f"现在没有倒计时，要开始一个{order.shift}的吗？", session.match), Chips(["好的", "算了"])]
        due = order.shift.after(session.now.replace(microsecond=0))
        return await _add(session, Entry("", "timer", "", Timing(due, offset=order.shift)))
    return [
        Decline(f"没有找到这样的{noun}。" if order.picks or order.points else f"现在没有{noun}。"),
        Chips([VIEW_CHIP]),
    ]


async def _in_place_of_another(session: Session) -> list[Reply]:
    """明天九点再叫我 moves the alarm that would ring earlier that day, if there is just one."""
    order, now = session.order, session.now
    day = next((each.phrase for each in order.times if each.phrase.names_day), None)
    if not (day and order.kind == "clock" and order.words.has("not_until")) or order.repeat or session.turn.dry_run:
        return []
    whole_day = mention_of(replace(day, part=None, hour=None, minute=0), now, future=True)
    move = replace(order, action="CHANGE", times=[whole_day], content="", target=replace(order, content=""))
    alarms = [
        each for each in select(await session.book.entries(), move, now, session.days_off) if each.kind == "clock"
    ]
    due = decide(order, session.replies("datetime"), session.said_at, session.days_off).due
    if (
        len(alarms) != 1
        or not timedelta() < due - datetime.combine(due.date(), alarms[0].timing.due.timetz()) < _SAME_MORNING
    ):
        return []
    return await changes.change(replace(session, order=move), alarms)


async def _create(session: Session, order: Order) -> list[Reply]:
    notes, like, kind, content = session.match.notes, None, order.kind, order.content
    # 再定一个七点半的 is on the day of the last one, and 后天也一样 at its hour.
    if "like" in notes and (order.leans or order.words.has("likewise")) and not order.repeat and order.times:
        like = Timing(datetime.fromisoformat(notes["like"]).astimezone(session.now.tzinfo))
        content = content or notes.get("of", "") * order.words.has("so_too")
    replies = session.replies("datetime")
    content = content or next((each.content for each in replies if len(each.content) > 1), "")
    timing = decide(order, replies, session.said_at, session.days_off, like)
    kind = kind or notes.get("of_kind", "") * order.leans or "reminder"
    if kind == "timer" and not timing.offset:
        kind = "clock"
    return await _add(session, Entry("", kind, content, checked(timing, session.now)))


async def _add(session: Session, entry: Entry) -> list[Reply]:
    earlier, timing = None, entry.timing
    if not session.turn.dry_run:
        earlier, entry = await session.book.add(entry)
    session.report("CREATE", entry, Deed((earlier,) if earlier else (), (entry,)))
    when, content = session.in_full(entry), f"：{entry.content}" if entry.content else ""
    if entry.kind == "timer" and timing.offset:
        text = f"好的，{timing.offset}倒计时开始{content}。"
    elif entry.kind == "reminder" or (timing.repeat and timing.repeat.interval):
        text = f"好的，{when}提醒你{content}。"
    else:
        text = f"好的，{NOUNS[entry.kind]}定在{when}{content}。"
    text += reach_note(session.turn, timing.due, repeats=bool(timing.repeat))
    return [Answer(text, data=[record(entry)]), Chips([VIEW_CHIP, f"取消{entry.name(session.now)}"], generated=True)]


def _view(session: Session, entries: list[Entry], everything: list[Entry]) -> list[Reply]:
    order, now = session.order, session.now
    # Words of the question that we took for content must not hide what is there.
    others = [] if entries else select(everything, replace(order, content=""), now, session.days_off)
    entries = entries or others
    if not entries:
        which = "这样的" if order.times or order.content else ""
        return [f"你没有{which}{NOUNS[order.kind]}。", Chips(EXAMPLES)]
    first, counts_down = entries[0], order.words.has("how_long")
    if all(entry.kind == "timer" for entry in entries):
        text = "；".join(entry.countdown(now) for entry in entries[:MOST_SPOKEN]) + "。"
    elif counts_down:
        text = f"离{first.name(now)}还有{first.left(now)}。"
    elif len(entries) > 1:
        text = f"一共有{len(entries)}个：{session.listed(entries)}。"
    else:
        left_out = _days_left_out(first, now)
        text = f"你有一个{first.name(now)}{left_out}。{skip_note(session.turn) * bool(left_out)}"
    if order.kind == "clock":
        text += changes.others_note(select(everything, replace(order, kind=""), now, session.days_off), entries)
    shown = {"shown": " ".join(each.id for each in entries), "named": " ".join(each.content for each in entries)}
    subject = (
        {"subject": first.id, "due": first.timing.due.isoformat(), "kind": first.kind} if len(entries) == 1 else {}
    )
    session.turn.revise(session.noting(**shown, **subject))
    missing = f"没有找到“{order.content}”。" if others else ""
    chips = Chips([f"取消{first.name(now)}", "明天有什么安排"], generated=True)
    return [Answer(missing + text, data=[record(entry) for entry in entries]), chips]


def _days_left_out(entry: Entry, now: datetime) -> str:
    skipped = [day for day in (entry.timing.repeat.skipped if entry.timing.repeat else ()) if day >= now.date()]
    return f"，{changes.days_in_words(skipped, now)}不响" if skipped else ""
