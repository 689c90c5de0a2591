"""Festivals and solar terms by name and by date. The table is `festivals.txt`."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache, lru_cache
from pathlib import Path

from yingda.zh import calendar
from yingda.zh.calendar import LunarDate, NoSuchDate


@dataclass(frozen=True, slots=True, eq=False)
class Festival:
    name: str
    rule: str
    arguments: tuple[str, ...]
    shift: int = 0
    kept_by: str = ""
    """The people or country whose date this is, where others keep another."""
    approximate: bool = False
    """The day is announced locally, and may differ from the one computed."""
    common: bool = False

    def in_year(self, year: int) -> date:
        """Its day in a Gregorian year. 腊八 can miss one, and then has the day just after it."""
        for day in _occurrences(self, year) or _occurrences(self, year + 1):
            return day
        raise NoSuchDate(f"我算不出{year}年的{self.name}")

    def next_from(self, today: date) -> date:
        coming = (day for day in _occurrences(self, today.year) if day >= today)
        return next(coming, None) or self.in_year(today.year + 1)


@cache
def by_name() -> dict[str, Festival]:
    """Every festival and solar term, under each of its names."""
    table = {name: Festival(name, "term", (name,), common=True) for name in calendar.SOLAR_TERMS}
    for line in Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines():
        if not line or line.startswith("#"):
            continue
        spellings, formula, *kept_by = line.split(" ; ")
        names = [name.replace("/", link) for name in spellings.lstrip("*").split() for link in ("", "的")]
        rule, *arguments = formula.removesuffix(" ~").split()
        shift = int(arguments.pop()) if len(arguments) > _ARGUMENT_COUNTS[rule] else 0
        festival = Festival(
            names[0], rule, tuple(arguments), shift, "".join(kept_by), formula[-1] == "~", line[0] == "*"
        )
        table |= dict.fromkeys(names, festival)
    return table


def festivals_on(day: date) -> list[Festival]:
    """What falls on a day: the widely kept ones, or failing those, the others with an exact date."""
    found = _year_table(day.year).get(day, [])
    return [festival for festival in found if festival.common] or found


def next_festival(after: date) -> tuple[Festival, date]:
    """The first widely kept festival after a day, solar terms aside."""
    while True:
        after += timedelta(1)
        for festival in festivals_on(after):
            if festival.common and festival.name not in calendar.SOLAR_TERMS:
                return festival, after


_ARGUMENT_COUNTS = {
    "easter": 0,
    "term": 1,
    "dogdays": 1,
    "weekday": 3,
    "onward": 3,
    **dict.fromkeys(("solar", "lunar", "tibetan", "hijri"), 2),
}


@lru_cache(maxsize=32)
def _year_table(year: int) -> dict[date, list[Festival]]:
    table: dict[date, list[Festival]] = {}
    for festival in dict.fromkeys(by_name().values()):
        if not festival.approximate:
            for day in _occurrences(festival, year):
                table.setdefault(day, []).append(festival)
    return table


@lru_cache(maxsize=4096)
def _occurrences(festival: Festival, year: int) -> tuple[date, ...]:
    calendar.require_tabulated(year)
    days = (day + timedelta(festival.shift) for day in _days_near(festival, year))
    return tuple(day for day in days if day.year == year)


def _days_near(festival: Festival, year: int) -> list[date]:
    """The rule's days in each year of its own calendar that overlaps a Gregorian year."""
    if festival.rule == "term":
        return [calendar.solar_term(year, festival.arguments[0])]
    match festival.rule, *map(int, festival.arguments):
        case "solar", int(month), int(day):
            return [date(year, month, day)]
        case "lunar", int(month), int(day):
            years = range(max(year - 1, calendar.YEARS[0]), year + 1)
            return [calendar.from_lunar(LunarDate(each, month, day)) for each in years]
        case "weekday", int(month), int(nth), int(weekday):
            return [calendar.nth_weekday(year, month, nth, weekday - 1)]
        case "onward", int(month), int(day), int(weekday):
            start = date(year, month, day)
            return [start + timedelta((weekday - 1 - start.weekday()) % 7)]
        case "dogdays", int(period):
            return [_dog_days(year, period)]
        case "tibetan", int(month), int(day):
            from yingda.zh.tibetan import from_tibetan

            return [from_tibetan(year, month, day)]
        case "hijri", int(month), int(day):
            return _hijri(year, month, day)
    return [_easter(year)]


def _easter(year: int) -> date:
    """The Sunday after the church's full moon, by Gauss's rule with Lichtenberg's correction."""
    century, golden = year // 100, year % 19
    seed = (19 * golden + 15 + (3 * century + 3) // 4 - (8 * century + 13) // 25) % 30
    full_moon = date(year, 3, 21) + timedelta(seed - (seed + golden // 11) // 29)
    return full_moon + timedelta(7 - full_moon.isoweekday() % 7)


def _dog_days(year: int, period: int) -> date:
    """伏 begin on the third and fourth 庚 day from 夏至, and on the first from 立秋."""
    term, skipped = ("立秋", 0) if period == 3 else ("夏至", period + 1)
    start = calendar.solar_term(year, term)
    a_geng_day = date(2025, 7, 20)
    return start + timedelta((a_geng_day - start).days % 10 + 10 * skipped)


def _hijri(year: int, month: int, day: int) -> list[date]:
    from tyme4py.hijri import HijriDay
    from tyme4py.solar import SolarDay

    first = SolarDay(year, 1, 1).get_hijri_day().get_year()
    return [calendar.as_date(HijriDay(each, month, day).get_solar_day()) for each in range(first, first + 3)]
