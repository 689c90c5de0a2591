"""The days that a question is about, under the names that its answer gives them."""

from collections.abc import Iterator
from datetime import date, timedelta

from msgspec import Struct

from yingda.zh import calendar, festivals
from yingda.zh.calendar import NoSuchDate, weekday_name
from yingda.zh.times import TimeMention
from yingda.zh.times.wording import full_date


class Subject(Struct, frozen=True):
    """Something asked about, under the name that the answer gives it."""

    name: str
    day: date
    first: date
    last: date
    mention: TimeMention | None = None

    @property
    def festival(self) -> festivals.Festival | None:
        return self.mention.phrase.festival if self.mention and not self.mention.phrase.offset else None

    @property
    def is_lunar(self) -> bool:
        return bool(self.mention and self.mention.phrase.lunar) or bool(self.festival and self.festival.rule == "lunar")

    @property
    def grain(self) -> str:
        return self.mention.grain if self.mention else "day"


def subject_of(mention: TimeMention, text: str) -> Subject:
    if mention.when is None or (days := mention.days) is None:
        raise NoSuchDate(mention.fault)
    name = text[mention.begin : mention.end]
    if festival := mention.phrase.festival:
        name = name.removeprefix("农历").removeprefix("阴历").removeprefix("的")
        name = with_keepers(festival, name) if name.startswith(festival.name) else name
    return Subject(name, mention.when.date(), *days, mention)


def with_keepers(festival: festivals.Festival, name: str) -> str:
    return f"{festival.kept_by}的{name}" if festival.kept_by else name


def describe(subject: Subject, lunar: bool) -> str:
    if subject.first != subject.last:
        return f"{subject.name}是{span(subject.first, subject.last)}。"
    day, festival = subject.day, subject.festival
    verb = "一般在" if festival and festival.approximate else "是"
    date_words = f"{verb}{full_date(day)}{'前后' * (verb != '是')}，" if subject.name != full_date(day) else verb
    words = f"{subject.name}{date_words}{weekday_name(day.weekday())}"
    if lunar and calendar.has_lunar_date(day):
        words += f"，{calendar.to_lunar(day)}"
    return words + ("。" if verb == "是" else "，以当地公布的为准。")


def span(first: date, last: date) -> str:
    return f"{full_date(first)}到{full_date(last).removeprefix(f'{first.year}年')}"


def days_of(subject: Subject) -> Iterator[date]:
    if (subject.last - subject.first).days > 400:
        raise NoSuchDate("一次最多能查一年")
    return (subject.first + timedelta(step) for step in range((subject.last - subject.first).days + 1))
