"""From what was said to a moment on the calendar."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Literal

from yingda.zh import calendar
from yingda.zh.calendar import LunarDate, NoSuchDate
from yingda.zh.times.phrases import DAY_PARTS, Phrase

Grain = Literal["year", "month", "week", "day", "part", "clock"]

_NIGHT = ("NI", "LNI", "MNI")


def resolve(phrase: Phrase, now: datetime, future: bool) -> datetime:
    """The moment that a phrase suggests. Raises `NoSuchDate`.

    A time with no day is the next one. With `future`, so is a date with no week, month or year.
    """
    if phrase.vague:
        raise NoSuchDate("这个时间不够确切")
    if phrase.offset and phrase.offset.seconds:
        if phrase.hour is not None or (phrase.names_day and phrase.day_shift != 0):
            raise NoSuchDate("这个时间前后对不上")
        return phrase.offset.after(now.replace(microsecond=0))
    clock = _time_of_day(phrase)
    timed = phrase.hour is not None or phrase.part is not None
    if timed and not phrase.names_day and phrase.offset is None:
        return _next_such_time(phrase, now, clock)

    fault = NoSuchDate("没有这个日期")
    for attempt in _attempts(phrase, now.date()) if future else (phrase,):
        try:
            day = _day(attempt, now.date())
        except NoSuchDate as error:
            fault = error if attempt is phrase else fault
            continue
        moment = datetime.combine(day, time(), now.tzinfo) + clock
        if phrase.day_shift == 0 and moment - timedelta(1) > now:
            moment -= timedelta(1)  # At half past midnight, 今晚一点 is half an hour away.
        is_over = moment <= now if phrase.hour is not None else day < now.date()
        if not future or not is_over or phrase.anchored:
            return moment
    raise fault


def grain(phrase: Phrase) -> Grain:
    if phrase.hour is not None or (phrase.offset and phrase.offset.seconds):
        return "clock"
    if phrase.part:
        return "part"
    if any(field is not None for field in (phrase.day, phrase.day_shift, phrase.weekday, phrase.festival)):
        return "day"
    if phrase.offset or phrase.stretch or phrase.vague or phrase.as_today:
        return "day"
    if phrase.week_shift is not None:
        return "week"
    return "year" if phrase.month is None and phrase.month_shift is None else "month"


def is_half_dial(phrase: Phrase) -> bool:
    """Whether the hour could be before or after noon: 八点, but not 晚上八点, 20点 or 08:00."""
    return phrase.hour is not None and 1 <= phrase.hour <= 12 and not (phrase.part or phrase.full_dial)


def _time_of_day(phrase: Phrase) -> timedelta:
    """Time from the named day's start. 今晚一点 is 25 hours in."""
    hour, part = phrase.hour, phrase.part
    if hour is None:
        hours, minutes, seconds = DAY_PARTS[part][0] if part else (0, 0, 0)
        return timedelta(hours=hours, minutes=minutes, seconds=seconds)
    if hour > 24 or phrase.minute > 59 or phrase.second > 59:
        raise NoSuchDate("一天里没有这个时间")
    if part in _NIGHT and hour <= 12:
        small_hours = hour % 12 < (5 if part == "NI" else 6)
        hour = hour % 12 + (24 if small_hours else 12)
    elif (part in ("PM", "EV") and hour < 12) or (part == "MID" and hour < 6):
        hour += 12
    elif part == "EAM" and hour == 12:
        hour = 0
    return timedelta(hours=hour, minutes=phrase.minute, seconds=phrase.second)


def _next_such_time(phrase: Phrase, now: datetime, clock: timedelta) -> datetime:
    midnight = datetime.combine(now.date(), time(), now.tzinfo)
    if phrase.hour is None:
        return midnight + clock  # 上午 is this morning, even at ten.
    moment = midnight + clock % timedelta(1)
    return moment if moment >= now.replace(second=0, microsecond=0) else moment + timedelta(1)


def _attempts(phrase: Phrase, today: date) -> Iterator[Phrase]:
    """The phrase as said, then with each later week, month or year that it could mean."""
    yield phrase
    if phrase.anchored:
        return
    if phrase.festival or phrase.month is not None:
        first = _lunar_year(phrase, today) if phrase.lunar else today.year
        yield from (replace(phrase, year=first + step) for step in range(1, 9))
    elif phrase.day is not None:
        yield from (replace(phrase, month_shift=step) for step in (1, 2, 3))
    elif phrase.weekend and today.weekday() >= 5:
        yield from (replace(phrase, weekday=6), replace(phrase, week_shift=1))
    elif phrase.weekday is not None:
        yield replace(phrase, week_shift=1)


def _day(phrase: Phrase, today: date) -> date:
    day = _lunar_day(phrase, today) if phrase.lunar else _solar_day(phrase, today)
    if phrase.offset:
        day = phrase.offset.after(datetime.combine(day, time())).date()
        if not 1 < day.year < 9999:
            raise NoSuchDate("这个时间太远了")
    if phrase.weekday is None or phrase.nth is not None or day.weekday() == phrase.weekday:
        return day
    if phrase.offset is None and (phrase.day, phrase.day_shift, phrase.festival) != (None, None, None):
        if phrase.weekend and day.weekday() == 6:
            return day
        actual, said = calendar.weekday_name(day.weekday()), calendar.weekday_name(phrase.weekday)
        raise NoSuchDate(f"{day.month}月{day.day}号是{actual}，不是{said}")
    if (phrase.month, phrase.month_shift, phrase.year, phrase.year_shift) != (None,) * 4 and not phrase.offset:
        raise NoSuchDate(f"不知道是哪一个{calendar.weekday_name(phrase.weekday)}")
    return day + timedelta(phrase.weekday - day.weekday())


def _solar_day(phrase: Phrase, today: date) -> date:
    if phrase.day_shift is not None or phrase.week_shift is not None:
        return today + timedelta(phrase.day_shift or 0, weeks=phrase.week_shift or 0)
    year = today.year + (phrase.year_shift or 0) if phrase.year is None else phrase.year
    if phrase.festival:
        undated = phrase.year is None and phrase.year_shift is None
        return phrase.festival.next_from(today) if undated else phrase.festival.in_year(year)
    month = today.month if phrase.month is None else phrase.month
    calendar.solar_date(year, month, 1)
    # What is not said is as today: 下个月 suggests today's number in that month.
    base = calendar.add_months(today, (year - today.year) * 12 + month - today.month + (phrase.month_shift or 0))
    if phrase.nth is not None and phrase.weekday is not None:
        return calendar.nth_weekday(base.year, base.month, phrase.nth, phrase.weekday)
    return base if phrase.day is None else calendar.solar_date(base.year, base.month, phrase.day)


def _lunar_year(phrase: Phrase, today: date) -> int:
    if phrase.year is not None:
        return phrase.year
    # In January 腊月 is the old year's, but 正月 and 八月 are the coming one's.
    if not phrase.year_shift and (phrase.month or 0) >= 11:
        return calendar.to_lunar(today).year
    return today.year + (phrase.year_shift or 0)


def _lunar_day(phrase: Phrase, today: date) -> date:
    day = 1 if phrase.day is None else phrase.day
    if phrase.month is not None:
        return calendar.from_lunar(LunarDate(_lunar_year(phrase, today), phrase.month, day, phrase.leap))
    mid_month = today + timedelta(15 - calendar.to_lunar(today).day + round(29.5 * (phrase.month_shift or 0)))
    return calendar.from_lunar(calendar.to_lunar(mid_month)._replace(day=day))
