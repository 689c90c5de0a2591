"""The answer to each kind of calendar question. All raise `NoSuchDate` rather than guess."""

from calendar import isleap
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from yingda.answerers.skills.datetime.holidays import holiday
from yingda.answerers.skills.datetime.question import Question
from yingda.answerers.skills.datetime.subjects import Subject, days_of, describe, span, subject_of, with_keepers
from yingda.zh import calendar, festivals
from yingda.zh.calendar import LunarDate, NoSuchDate, weekday_name
from yingda.zh.days_off import DaysOff
from yingda.zh.times import Duration
from yingda.zh.times.mentions import mention_of
from yingda.zh.times.wording import clock_words, day_words, full_date, moment_words

# Each with the day of its month on which it begins, from January on.
_STAR_SIGNS = (
    *(("水瓶", 20), ("双鱼", 19), ("白羊", 21), ("金牛", 20), ("双子", 21), ("巨蟹", 22)),
    *(("狮子", 23), ("处女", 23), ("天秤", 23), ("天蝎", 24), ("射手", 23), ("摩羯", 22)),
)
_COUNTING = "一二三四五六七八九"


def answer(question: Question, text: str, now: datetime, days_off: DaysOff) -> tuple[str, date]:
    """The reply, and the day that it is about."""
    today, kind = now.date(), question.kind
    if question.unknown_festival:
        raise NoSuchDate(f"我还不知道{question.unknown_festival}的日期")
    if question.unknown_place:
        raise NoSuchDate(f"我还不知道{question.unknown_place}在哪个时区，可以说一个那里的大城市")
    subjects = [subject_of(each, text) for each in question.subjects] or [Subject("今天", today, today, today)]
    if kind == "clock":
        reply = _time(question, subjects[0], now)
    elif kind == "time_difference":
        reply = _time_difference(question, now)
    elif kind == "whether":
        reply = _compare(question, subjects, [subject_of(each, text) for each in question.claims])
    elif question.intent == "DAYSUNTIL":
        reply = _days_until(subjects, now)
    elif kind == "holiday" or (
        kind == "how_many_days" and subjects[0].festival and subjects[0].first == subjects[0].last
    ):
        reply = "".join(holiday(subject, today, days_off) for subject in subjects)
    else:
        tell = _ANSWERS.get(kind) or _ANSWERS[question.intent]
        reply = "".join(tell(question, subject, today) for subject in subjects)
    return reply, subjects[0].day


def _date(question: Question, subject: Subject, today: date) -> str:
    if subject.grain == "year":
        return _year(question, subject, today)
    if question.lunar:
        calendar.require_tabulated(subject.day.year)
    reply = describe(subject, lunar=True)
    if subject.festival and subject.day < today and subject.day.year == today.year:
        reply += f"下一个{subject.festival.name}是{full_date(subject.festival.next_from(today))}。"
    return reply


def _weekday(question: Question, subject: Subject, today: date) -> str:
    return describe(subject, question.lunar)


def _festival(question: Question, subject: Subject, today: date) -> str:
    terms_only = question.kind.endswith("term")
    kind = "节气" if terms_only else "节日"

    def names_on(day: date, common_only: bool = False) -> list[str]:
        if terms_only:
            return [name for name in calendar.SOLAR_TERMS if calendar.solar_term(day.year, name) == day]
        names = [
            with_keepers(each, each.name) for each in festivals.festivals_on(day) if each.common or not common_only
        ]
        return [name for name in names if f"{name}节" not in names]

    if subject.first != subject.last:
        found = [f"{day.month}月{day.day}号{name}" for day in days_of(subject) for name in names_on(day, True)]
        listed = "、".join(found[:12]) + "等" * (len(found) > 12)
        return f"{subject.name}有{listed}。" if found else f"{subject.name}没有我知道的{kind}。"
    day = subject.day
    name = (
        subject.name
        if subject.name[-1] in "号日" and "月" in subject.name
        else f"{subject.name}（{day.month}月{day.day}号）"
    )
    if question.kind.startswith("next"):
        return _next_up(today, terms_only)
    if question.kind == "festival_after":
        festival, coming = festivals.next_festival(day)
        return f"{name}之后是{festival.name}，{full_date(coming)}。"
    if names := names_on(day):
        return f"{name}是{'，也是'.join(names)}。"
    if terms_only:
        (_, current), (coming, term) = _terms_around(day)
        return f"{name}在{current}节气里，下一个节气是{day_words(coming, today)}的{term}。"
    festival, coming = festivals.next_festival(day)
    return f"{name}不是我知道的节日，之后最近的是{day_words(coming, today)}的{festival.name}。"


def _next_up(today: date, terms_only: bool) -> str:
    if terms_only:
        day, name = _terms_around(today)[1]
    else:
        festival, day = festivals.next_festival(today)
        name = festival.name
    return f"下一个{'节气' if terms_only else '节日'}是{name}，{full_date(day)}，还有{(day - today).days}天。"


def _terms_around(day: date) -> tuple[tuple[date, str], tuple[date, str]]:
    """The solar term that a day is in, and the next."""
    years = range(day.year - 1, day.year + 2)
    terms = [(calendar.solar_term(year, name), name) for year in years for name in calendar.SOLAR_TERMS]
    passed = sum(start <= day for start, _ in terms)
    return terms[passed - 1], terms[passed]


def _year(question: Question, subject: Subject, today: date) -> str:
    year = subject.day.year
    name = subject.name if subject.mention else "现在"
    if question.kind == "leap_year":
        return f"{year}年{'是闰年，有366天' if isleap(year) else '不是闰年，有365天'}。"
    if question.kind == "leap_month":
        month = calendar.leap_month(year)
        return f"农历{year}年{'有' + LunarDate(year, month, 1, True).month_name if month else '没有闰月'}。"
    if subject.grain != "year":
        lunar = calendar.to_lunar(subject.day)
        return f"{name}是{year}年，农历{lunar.year_name}，生肖是{lunar.animal}。"
    lunar = LunarDate(year, 1, 1)
    new_year = calendar.from_lunar(lunar)
    opening = "" if name[0].isdigit() else f"{name}是"
    since = f"从{new_year.month}月{new_year.day}号春节起是" * (year != today.year or today < new_year)
    reply = f"{opening}{year}年，{since}农历{lunar.year_name}，生肖是{lunar.animal}。"
    if year == today.year and today < new_year:
        old = LunarDate(year - 1, 1, 1)
        reply += f"现在还是{old.year_name}，生肖是{old.animal}。"
    return reply


def _ordinal(question: Question, subject: Subject, today: date) -> str:
    day = subject.day
    if question.kind == "nth_day":
        return f"{subject.name}是{day.year}年的第{day.timetuple().tm_yday}天。"
    year, week, _ = day.isocalendar()
    if year != day.year:
        return f"{subject.name}所在的这一周跨年，按国际标准算作{year}年的第{week}周。"
    return f"{subject.name}是{year}年的第{week}周。"


def _length(question: Question, subject: Subject, today: date) -> str:
    if subject.first == subject.last:
        return _days_between(today, subject)
    days = (subject.last - subject.first).days
    if subject.mention and subject.mention.until:
        return f"{span(subject.first, subject.last)}相隔{days}天。"
    return f"{subject.name}有{days + 1}天。"


def _days_until(subjects: list[Subject], now: datetime) -> str:
    *others, subject = subjects
    mention, today = subject.mention, now.date()
    if others:
        first, last = sorted((others[0].day, subject.day))
        if today not in (first, last):
            return f"{span(first, last)}相隔{(last - first).days}天。"
        return _days_between(today, others[0] if subject.day == today else subject)
    if mention is None or mention.until:
        return f"{span(subject.first, subject.last)}相隔{(subject.last - subject.first).days}天。"
    if mention.grain in ("clock", "part") and (when := mention.when) and when > now:
        minutes = -int((now.timestamp() - when.timestamp()) // 60)
        return f"离{moment_words(when, now)}还有{Duration(0, minutes // 1440, minutes % 1440 * 60)}。"
    if subject.first <= today <= subject.last and subject.first != subject.last:
        return f"{subject.name}已经过了{(today - subject.first).days}天，不算今天还剩{(subject.last - today).days}天。"
    return _days_between(today, subject)


def _days_between(today: date, subject: Subject) -> str:
    day = subject.last if subject.last < today else subject.first
    days = (day - today).days
    if days == 0:
        return f"{subject.name}就是今天。"
    distance = f"还有{days}天" if days > 0 else f"已经过去{-days}天"
    return f"{subject.name}是{full_date(day)}，{distance}。"


def _compare(question: Question, subjects: list[Subject], claims: list[Subject]) -> str:
    true = [(subject, claim) for subject in subjects for claim in claims if _fits(subject.day, claim)]
    lunar = question.lunar or any(each.is_lunar for each in subjects + claims)
    single = len(subjects) == len(claims) == 1
    if true:
        subject, claim = true[0]
        return ("是的，" if single else f"{subject.name}是{claim.name}。") + describe(subject, lunar)
    named = subjects + [claim for claim in claims if claim.festival]
    return ("不是，" if single else "都不是，") + "".join(describe(each, lunar) for each in named)


def _fits(day: date, claim: Subject) -> bool:
    """星期三 fits any Wednesday and 中秋节 any year's, but 下周三 only the one."""
    if claim.mention and not claim.mention.phrase.anchored:
        days = mention_of(claim.mention.phrase, datetime.combine(day, time())).days
        return days is not None and days[0] <= day <= days[1]
    return claim.first <= day <= claim.last


def _time(question: Question, subject: Subject, now: datetime) -> str:
    moment, name = now, "现在"
    if subject.mention and subject.mention.when and subject.mention.phrase.hour is not None:
        return _converted(question, subject.mention.when)
    if subject.mention and subject.mention.phrase.offset:
        moment, name = subject.mention.phrase.offset.after(now), subject.name
    for place in question.places:
        moment, name = moment.astimezone(ZoneInfo(place.zone)), place.name.upper() + name
    dated = question.dated or moment.date() != now.date()
    day = f"{moment.month}月{moment.day}号{weekday_name(moment.weekday())}" if dated else ""
    return f"{name}是{day}{clock_words(moment.time())}{'' if moment.minute else '整'}。"


def _converted(question: Question, hour: datetime) -> str:
    origin, target = question.origin, next(iter(question.places), None)
    there = hour.replace(tzinfo=ZoneInfo(origin.zone)) if origin else hour
    meant = there.astimezone(ZoneInfo(target.zone) if target else hour.tzinfo)
    day = {-1: "前一天", 0: "", 1: "第二天"}[min(max((meant.date() - there.date()).days, -1), 1)]
    first, second = (each.name.upper() if each else "这里" for each in (origin, target))
    return f"{first}的{clock_words(there.time())}是{second}{day}的{clock_words(meant.time())}。"


def _time_difference(question: Question, now: datetime) -> str:
    """Of the place abroad, from the other place or from here."""
    *others, place = sorted(question.places, key=lambda each: each.abroad)
    here, there = now.astimezone(ZoneInfo(others[0].zone)) if others else now, now.astimezone(ZoneInfo(place.zone))
    ahead = int((there.replace(tzinfo=None) - here.replace(tzinfo=None)).total_seconds())
    other = others[0].name if others else "这里"
    if not ahead:
        return f"{place.name}和{other}没有时差。"
    return f"{place.name}现在比{other}{'快' if ahead > 0 else '慢'}{Duration(seconds=abs(ahead))}。"


def _weekdays_in(question: Question, subject: Subject, today: date) -> str:
    weekday = question.claims[0].phrase.weekday or 0
    name = "周末" if question.claims[0].phrase.weekend else weekday_name(weekday)
    return f"{subject.name}有{sum(day.weekday() == weekday for day in days_of(subject))}个{name}。"


def _nine(question: Question, subject: Subject, today: date) -> str:
    """Winter is counted in nine nines from 冬至, and high summer in three 伏."""
    day = subject.day
    solstice = calendar.solar_term(day.year - (day.month < 7), "冬至")
    nines, days = divmod((day - solstice).days, 9)
    if 0 <= nines < 9:
        return f"{subject.name}是{_COUNTING[nines]}九第{days + 1}天。"
    starts = {name: festivals.by_name()[name].in_year(day.year) for name in ("初伏", "中伏", "末伏")}
    if day < starts["初伏"]:
        return f"{subject.name}不在数九天里，也还没入伏，{full_date(starts['初伏'])}入伏。"
    if day >= starts["末伏"] + timedelta(10):
        return f"{subject.name}已经出伏，{full_date(solstice)}冬至开始数九。"
    name = max((name for name in starts if starts[name] <= day), key=starts.__getitem__)
    return f"{subject.name}是{name}第{(day - starts[name]).days + 1}天。"


def _star_sign(question: Question, subject: Subject, today: date) -> str:
    if subject.first != subject.last:
        raise NoSuchDate("星座要看是几月几号")
    month = subject.day.month - 1
    return f"{subject.name}是{_STAR_SIGNS[month - (subject.day.day < _STAR_SIGNS[month][1])][0]}座。"


def _age(question: Question, subject: Subject, today: date) -> str:
    born, years = subject.day, today.year - subject.day.year
    if subject.first > today:
        raise NoSuchDate(f"{subject.name}还没到")
    if subject.first != subject.last:
        return f"{subject.name}出生的，今年过了生日是{years}周岁。"
    return f"{subject.name}出生的，现在是{years - ((today.month, today.day) < (born.month, born.day))}周岁。"


_ANSWERS: dict[str, Callable[[Question, Subject, date], str]] = {
    "WHATDATE": _date,
    "WHATWEEK": _weekday,
    "WHATFESTIVAL": _festival,
    "WHATYEAR": _year,
    "WHATORDINAL": _ordinal,
    "HOWMANYDAYS": _length,
    "how_many_weekdays": _weekdays_in,
    "nine": _nine,
    "star_sign": _star_sign,
    "age": _age,
}
