"""The Tibetan (Phugpa) calendar, from its traditional arithmetic with the epoch of the year 806.

tyme4py has it too, but walks every month since 1950 for each date, which stalls the event loop.
"""

from datetime import date
from fractions import Fraction
from math import floor

_MOON_TABLE = (0, 5, 10, 15, 19, 22, 24, 25)
_SUN_TABLE = (0, 6, 10, 11)
_JULIAN_DAY_OF_ORDINAL_ZERO = 1721425


def from_tibetan(year: int, month: int, day: int) -> date:
    """A feast is kept in the first of doubled months or days, and on the day before a skipped one."""
    solar_months = 12 * (year - 806) + month - 3
    months = (67 * (solar_months - 1) + 78) // 65 + 1
    if day == 1:
        return date.fromordinal(_day_ending(months - 1, 30) + 1)
    return date.fromordinal(min(_day_ending(months, day), _day_ending(months, day - 1) + 1))


def _day_ending(months: int, day: int) -> int:
    """The ordinal of the day during which a lunar day ends."""
    mean = months * Fraction(167025, 5656) + day * Fraction(11135, 11312) + 2015501 + Fraction(4783, 5656)
    moon = months * Fraction(253, 3528) + Fraction(day, 28) + Fraction(475, 3528)
    sun = months * Fraction(65, 804) + day * Fraction(13, 4824) + Fraction(743, 804) - Fraction(1, 4)
    return floor(mean + (_wave(_MOON_TABLE, moon) - _wave(_SUN_TABLE, sun)) / 60) - _JULIAN_DAY_OF_ORDINAL_ZERO


def _wave(quarter: tuple[int, ...], turns: Fraction) -> Fraction:
    """A sine wave, interpolated in a table of its first quarter."""
    half = (*quarter, *quarter[-2::-1])
    whole = (*half, *(-value for value in half[1:]))
    index, part = divmod(turns % 1 * (len(whole) - 1), 1)
    return whole[index] + (whole[index + 1] - whole[index]) * part
