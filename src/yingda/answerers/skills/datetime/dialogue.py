"""From a calendar question to its slots, its answer and its follow-ups."""

from __future__ import annotations

from datetime import date, datetime
from functools import cache
from typing import TYPE_CHECKING

from yingda.answerers.skills.datetime.answers import answer
from yingda.answerers.skills.datetime.question import PHRASES, Question
from yingda.answerers.skills.datetime.understanding import read_question
from yingda.base.meaning import Exchange, Match, Slot
from yingda.base.replies import Answer, Chips, Decline, Replies
from yingda.zh import calendar, festivals
from yingda.zh.text import normalise
from yingda.zh.times import find_times
from yingda.zh.times.mentions import norm_value

if TYPE_CHECKING:
    from yingda.nlu.lexicon import Lexicon
    from yingda.nlu.utterance import Utterance
    from yingda.zh.days_off import DaysOff

_ASKED_AGAIN = {
    "WHATWEEK": "{}是星期几",
    "WHATDATE": "{}是几月几号",
    "WHICHDAY": "{}是几月几号",
    "WHATFESTIVAL": "{}是什么节日",
    "WHATYEAR": "{}是什么年",
    "DAYSUNTIL": "离{}还有几天",
    "HOLIDAY": "{}放假吗",
}
_CHIPS = {
    "WHATTIME": Chips(["今天是几号", "伦敦现在几点", "下一个节日是什么"]),
    "HOLIDAY": Chips(["什么时候放假", "明天要上班吗", "离春节还有几天"]),
    "today": Chips(["明天是星期几", "今天是什么节气", "下一个节日是什么"]),
    "other": Chips(["今天是几号", "下一个节日是什么", "离春节还有几天"]),
}


def understand(utterance: Utterance) -> Match | None:
    question = read_question(utterance)
    if question is None:
        return None
    if question.unknown_festival and (meant := _sounds_like(question.unknown_festival)):
        corrected = utterance.plain.replace(question.unknown_festival, meant)
        if reread := read_question(utterance.reworded(corrected)):
            return _match(reread, corrected, utterance.now, corrected)
    return _match(question, utterance.text, utterance.now)


def respond(utterance: Utterance, days_off: DaysOff) -> Replies:
    question = read_question(utterance)
    if question is None:
        return None
    try:
        reply, day = answer(question, utterance.plain, utterance.now, days_off)
    except calendar.NoSuchDate as reason:
        return Decline(f"{reason}。"), _CHIPS["other"]
    return Answer(reply, data=[_record(day)]), _chips(question, day, utterance.now.date())


def verbatim(utterance: Utterance) -> list[tuple[int, int]]:
    question = read_question(utterance)
    return [(0, len(utterance.text))] if question and question.is_single and not question.leftover else []


def follow_up(subject: str, previous: Exchange, now: datetime) -> str | None:
    """The last question, asked of the `subject` of 那明天呢."""
    if (match := previous.match) is None:
        return None
    if match.intent == "WHATTIME":
        from yingda.zh.places import find_places

        return (
            f"{subject}现在几点"
            if any(each.end - each.begin == len(subject) for each in find_places(subject))
            else None
        )
    slot = match.slot("datetime")
    if slot and PHRASES.read(subject).is_a("lunar"):
        return f"{slot.value}是{subject}几月几号"
    mentions = find_times(subject, now)
    if len(mentions) != 1 or mentions[0].end - mentions[0].begin != len(subject):
        return None
    before = find_times(normalise(slot.value), now) if slot else []
    if mentions[0].grain == "year" and slot and before and before[0].grain != "year":
        # 那明年呢 after 今年中秋节 keeps the festival; after 明天 there is nothing to keep.
        if not (before[0].phrase.festival or before[0].phrase.month):
            return None
        subject += slot.value.partition("年")[2] if before[0].phrase.anchored else slot.value
    if slot and slot.begin is not None and match.intent not in ("WHICHDAY", "DAYSUNTIL"):
        asked = match.text or previous.query
        return asked[: slot.begin] + subject + asked[slot.end :]
    return _ASKED_AGAIN.get(match.intent, "{}是几月几号").format(subject)


def _match(question: Question, text: str, now: datetime, corrected: str = "") -> Match:
    slots = [
        Slot("datetime", text[each.begin : each.end], each.norm_value, each.begin, each.end)
        for each in question.subjects
    ]
    if not slots and not question.unknown_festival:
        is_time = question.intent == "WHATTIME"
        moment = now.isoformat()[: 19 if is_time else 10]
        slots = [Slot("datetime", "现在" if is_time else "今天", norm_value(moment, moment))]
    for place in question.places[-1:]:
        slots.append(Slot("location.city", text[place.begin : place.end], place.name, place.begin, place.end))
    # Weak, so that a document that knows the festival or the place answers instead.
    weak = bool(question.unknown_festival or question.unknown_place)
    return Match("datetimePro", question.intent, tuple(slots), corrected, weak=weak, leftover=question.leftover)


def _record(day: date) -> dict[str, str]:
    lunar = str(calendar.to_lunar(day)) if calendar.has_lunar_date(day) else ""
    return {"lunardate": lunar, "weekday": calendar.weekday_name(day.weekday()), "date": day.isoformat()}


def _chips(question: Question, day: date, today: date) -> Chips:
    festival = question.subjects[0].phrase.festival if question.subjects else None
    if festival and question.intent in ("WHATDATE", "WHATWEEK"):
        name = festival.name
        return Chips([f"离{name}还有几天", f"{day.year + 1}年{name}是哪天", f"{name}放假吗"])
    return _CHIPS.get(question.intent) or _CHIPS["today" if day == today else "other"]


def _sounds_like(heard: str) -> str | None:
    """The festival that a recogniser meant by 建档节."""
    hits = _festival_sounds().find(heard)
    return next((hit.word for hit in hits if hit.end - hit.begin == len(heard) > 2 and hit.score >= 0.8), None)


@cache
def _festival_sounds() -> Lexicon[str]:
    from yingda.nlu.lexicon import Lexicon

    return Lexicon({name: name for name in festivals.by_name()})
