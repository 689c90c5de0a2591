"""Which days are worked: the State Council's yearly notices, and the days that an operator adds to them."""

from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from yingda.errors import BadInput

LONGEST_SPAN = 366

# The notices that tyme4py's table does not have yet, written as in the settings.
_LATER_DAYS_OFF = (
    "2027-01-01/2027-01-03 元旦",
    "2027-02-05/2027-02-13 春节",
    "2027-04-03/2027-04-05 清明节",
    "2027-05-01/2027-05-05 劳动节",
    "2027-06-09 端午节",
    "2027-09-15 中秋节",
    "2027-10-01/2027-10-07 国庆节",
)
_LATER_WORKDAYS = ("2027-01-31 春节", "2027-02-14 春节", "2027-05-08 劳动节", "2027-09-26 国庆节", "2027-10-09 国庆节")


class Holiday(NamedTuple):
    """A day off, or a day that is worked in exchange for one."""

    name: str
    working: bool


class Break(NamedTuple):
    """Days off in a row."""

    name: str
    first: date
    last: date


class DaysOff:
    def __init__(self, days_off: Iterable[str] = (), workdays: Iterable[str] = ()) -> None:
        """Each is `2028-01-01` or `2028-01-25/2028-02-01`, and perhaps a name. They overrule the notices."""
        self._added = dict(_days(days_off, working=False)) | dict(_days(workdays, working=True))

    def on(self, day: date) -> Holiday | None:
        """None for an ordinary weekday or weekend."""
        return self._added.get(day) or _official(day)

    def is_added(self, day: date) -> bool:
        return day in self._added

    def is_workday(self, day: date) -> bool:
        holiday = self.on(day)
        return holiday.working if holiday else day.weekday() < 5

    def knows(self, day: date) -> bool:
        """Whether the day is listed, or its year is. Every year's notice has National Day."""
        return bool(self.on(day) or self.on(date(day.year, 10, 1)))

    def break_around(self, day: date) -> Break | None:
        if not (holiday := self.on(day)) or holiday.working:
            return None
        first = last = day
        while self._is_off(first - timedelta(1)):
            first -= timedelta(1)
        while self._is_off(last + timedelta(1)):
            last += timedelta(1)
        return Break(holiday.name, first, last)

    def next_break(self, start: date) -> Break | None:
        """The first that is known within a year from `start`."""
        return next(filter(None, (self.break_around(start + timedelta(step)) for step in range(366))), None)

    def worked_for(self, days: Break) -> list[date]:
        """The days that are worked in exchange."""
        near = (days.first + timedelta(step) for step in range(-20, (days.last - days.first).days + 21))
        return [day for day in near if self.on(day) in ((days.name, True), ("", True))]

    def _is_off(self, day: date) -> bool:
        return (holiday := self.on(day)) is not None and not holiday.working


def _days(spans: Iterable[str], working: bool) -> Iterator[tuple[date, Holiday]]:
    for span in spans:
        dates, _, name = " ".join(span.split()).partition(" ")
        start, _, end = dates.partition("/")
        try:
            first, last = date.fromisoformat(start), date.fromisoformat(end or start)
        except ValueError:
            raise BadInput(f"calendar: write {span!r} as 2028-01-01, or as 2028-01-25/2028-02-01 春节") from None
        if not 0 <= (last - first).days < LONGEST_SPAN:
            raise BadInput(f"calendar: {span!r} must end after it begins, and within {LONGEST_SPAN} days")
        yield from ((first + timedelta(step), Holiday(name, working)) for step in range((last - first).days + 1))


_LATER = dict(_days(_LATER_DAYS_OFF, working=False)) | dict(_days(_LATER_WORKDAYS, working=True))


@lru_cache(maxsize=4096)
def _official(day: date) -> Holiday | None:
    from tyme4py.holiday import LegalHoliday

    entry = LegalHoliday.from_ymd(day.year, day.month, day.day)
    return Holiday(entry.get_name(), entry.is_work()) if entry else _LATER.get(day)


OFFICIAL = DaysOff()
