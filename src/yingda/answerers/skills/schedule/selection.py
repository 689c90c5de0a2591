"""Which of a user's reminders an order means."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from yingda.answerers.skills.schedule.order import Order
from yingda.answerers.skills.schedule.timing import HOURS, Timing
from yingda.zh.days_off import DaysOff
from yingda.zh.text import squeeze
from yingda.zh.times import Duration, TimeMention
from yingda.zh.times.repeats import Repeat
from yingda.zh.times.resolve import is_half_dial
from yingda.zh.times.wording import clock_words, moment_words

NOUNS = {"clock": "闹钟", "timer": "倒计时", "reminder": "提醒", "": "提醒"}
VENDOR_NAMES = {"clock": "clock", "timer": "clock", "reminder": "reminder", "": "reminder"}
"""Firmware knows two kinds, and a timer is an alarm to it."""

_OFFSET_SLACK = timedelta(minutes=2)
_AS_GOOD_AS_A_TIMER = timedelta(hours=3)


@dataclass(frozen=True, slots=True)
class Entry:
    """A reminder as its user thinks of it."""

    id: str
    kind: str
    content: str
    timing: Timing
    seconds_left: int = 0
    """Only a paused timer has any. Its `timing` is as if it ran on from now."""

    def paused_at(self, now: datetime | None) -> "Entry":
        """With None, it runs."""
        return replace(self, seconds_left=max(self._seconds_from(now), 1) if now else 0)

    def left(self, now: datetime) -> Duration:
        seconds = self.seconds_left or self._seconds_from(now)
        return Duration(0, *divmod(seconds if seconds < 3600 else round(seconds / 60) * 60, 86400))

    def countdown(self, now: datetime) -> str:
        name = f"{self.content}的" * bool(self.content) + NOUNS[self.kind]
        return f"{name}{'已暂停，' * bool(self.seconds_left)}还剩{self.left(now)}"

    def _seconds_from(self, now: datetime) -> int:
        return round(self.timing.due.timestamp() - now.timestamp())

    def when(self, now: datetime) -> str:
        due, repeat = self.timing.due, self.timing.repeat
        if repeat is None:
            return moment_words(due, now)
        return str(repeat) if repeat.interval else f"{repeat}{clock_words(due.time())}"

    def name(self, now: datetime) -> str:
        """明天早上8点开会的提醒: words that `select` finds it by."""
        if self.seconds_left:
            return f"暂停的{self.content}{NOUNS[self.kind]}"
        return f"{self.when(now)}{self.content}的{NOUNS[self.kind]}"


def select(entries: list[Entry], order: Order, now: datetime, days_off: DaysOff) -> list[Entry]:
    """People call an alarm a reminder and back, so the noun narrows the choice only if some are of its kind."""
    found = [entry for entry in entries if _fits(entry, order, now, days_off)]
    if not order.kind or (order.kind == "reminder" and (order.action == "VIEW" or order.everything)):
        return found
    if of_kind := [entry for entry in found if is_of_kind(entry, order.kind)]:
        return of_kind
    if order.kind == "timer" and not order.content:  # 八分钟后叫我 counts down too, and tomorrow's alarm does not.
        return [entry for entry in found if not entry.timing.repeat and entry.timing.due - now <= _AS_GOOD_AS_A_TIMER]
    return found


def is_of_kind(entry: Entry, kind: str) -> bool:
    """A reminder of nothing in particular is an alarm as well."""
    return entry.kind == kind or (kind == "clock" and entry.kind == "reminder" and not entry.content)


def days_meant(order: Order, timing: Timing, days_off: DaysOff) -> list[date]:
    """Those of the days that an order names on which something rings."""
    spans = (each.days for each in order.times if _is_dated(each) and each.days)
    days = [set(_ringing_days(timing, first, last, days_off)) for first, last in spans]
    return sorted(set.intersection(*days) or set.union(*days)) if days else []  # 明天周末 is one day.


def _is_dated(mention: TimeMention) -> bool:
    return bool(mention.phrase.names_day or mention.phrase.offset or mention.phrase.stretch)


def _fits(entry: Entry, order: Order, now: datetime, days_off: DaysOff) -> bool:
    if order.repeat and not _same_rule(order.repeat.repeat, entry.timing.repeat):
        return False
    if order.content and not _is_about(entry, order):
        return False
    groups = ([each for each in order.times if _is_dated(each) == dated] for dated in (True, False))
    return all(not group or any(_is_at(entry.timing, each, order, days_off) for each in group) for group in groups)


def _same_rule(said: Repeat, actual: Repeat | None) -> bool:
    return actual is not None and (actual.code[0] if said.lacks_day else actual.code) == said.code


def _is_about(entry: Entry, order: Order) -> bool:
    content, said = squeeze(entry.content), squeeze(order.content)
    if not content:
        return entry.kind == "clock" and order.words.has("waking")
    return said in content or content in said


def _is_at(timing: Timing, mention: TimeMention, order: Order, days_off: DaysOff) -> bool:
    phrase, when, days, due = mention.phrase, mention.when, mention.days, timing.due
    if when is None or days is None:
        return False
    if phrase.offset and phrase.offset.seconds:
        # The 十分钟的倒计时 has been running for a while.
        is_length = not any(word.meaning == mention for word in order.words.of("time"))
        return due <= when + _OFFSET_SLACK and (is_length or due >= when - _OFFSET_SLACK)
    following = order.words[sum(word.begin < mention.end for word in order.words.words) :]
    if bound := following.opening("bound"):
        return due < when if bound.get("until_then") else due >= when
    if _is_dated(mention) and not _ringing_days(timing, *days, days_off):
        return False
    if mention.until and mention.grain == "clock":
        return when.time() <= due.time() <= mention.until.time()
    if phrase.hour is None:
        return phrase.part is None or due.hour in HOURS[phrase.part]
    dial = 12 if is_half_dial(phrase) else 24
    return (due.hour % dial, due.minute) == (when.hour % dial, when.minute)


def _ringing_days(timing: Timing, first: date, last: date, days_off: DaysOff) -> list[date]:
    start, repeat = timing.due.date(), timing.repeat
    if repeat is None:
        return [start] if first <= start <= last else []
    first = max(first, start)
    days = (first + timedelta(step) for step in range(min((last - first).days + 1, 366)))
    period = max((repeat.interval or 0) // 86400, 1)
    return [day for day in days if repeat.falls_on(day, days_off) and (day - start).days % period == 0]
