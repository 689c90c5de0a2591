"""Numbers with what they count: 两瓶, 1208房, 十二楼零八号."""

import re
from functools import cache
from typing import NamedTuple

from yingda.nlu.gist import NOTIONS
from yingda.zh.numerals import NUMBER, format_number, parse_integer, parse_number

_DIGIT = "[0-9零幺一二三四五六七八九]"
# A code may be said in groups: 七幺五，二零八 and 12 08.
_GROUPS = f"(?<![0-9]){_DIGIT}{{3}}(?:[ ,、-]{_DIGIT}{{3,4}})+(?![0-9]*[.%万千百十点])"
_SPACED = "[0-9]{1,2}(?: [0-9]{1,2})+(?![0-9点个])"
# Or with a figure that is counted: 三个八一二六, 六一，两个零，九. Not 枕头两个八零六 or 两个806, which count things.
_COUNTED = re.compile("([两三四五六])个([零幺一二三四五六七八九]|[0-9](?![0-9]))")
_APART = "(?:(?<![一-鿿0-9])|(?<=[是吧啊]))"
_WITH_COUNTED = (
    f"{_APART}(?:{_DIGIT}[,、]?)*?{_COUNTED.pattern}(?:[,、]?(?:{_COUNTED.pattern}|{_DIGIT}))*(?![一-鿿0-9])"
)
_NUMBER = re.compile(f"(?P<counted>{_WITH_COUNTED})|{_GROUPS}|{_SPACED}|{NUMBER}")
_FIGURES = str.maketrans("零〇幺一二三四五六七八九", "001123456789", " -,、")
_ROUGH = re.compile("一两|两三|三四|三五|四五|五六|六七|七八|八九")
_NO_QUANTITY = re.compile("[后前末][两三四五六3-6]位|哪一")
_LONGEST_UNIT = 3


class Quantity(NamedTuple):
    begin: int
    end: int
    figures: str
    """Empty for a rough one: 五六个."""
    unit: str
    counts: str
    """The class of its unit, or empty."""

    @property
    def reach(self) -> int:
        return self.end + len(self.unit)


def find_quantities(plain: str) -> list[Quantity]:
    found: list[Quantity] = []
    for run in _NUMBER.finditer(plain):
        if (quantity := _code(run) if run["counted"] else _quantity(plain, *run.span())) is None:
            continue
        if _NO_QUANTITY.match(plain, max(quantity.begin - 1, 0)):
            continue
        if quantity.counts == "time" and quantity.figures.isdigit() and plain.startswith("半", quantity.reach):
            quantity = quantity._replace(figures=f"{quantity.figures}.5")
        before = found[-1] if found else None
        if before and before.unit in ("楼", "层") and plain[before.reach : quantity.begin] in ("", "的"):
            quantity = _door(found.pop(), quantity)
        found.append(quantity)
    return found


def unit_at(plain: str, place: int) -> tuple[str, str]:
    """The unit that starts there and what it counts; both empty if there is none."""
    unit = next((each for size in range(_LONGEST_UNIT, 0, -1) if (each := plain[place : place + size]) in _units()), "")
    return unit, _units().get(unit, "")


def counts_things(unit: str) -> bool:
    return _units().get(unit) == "things"


def without_article(plain: str, begin: int, end: int) -> int:
    """Where 耳机 begins in 一副耳机."""
    is_article = plain.startswith("一", begin) and counts_things(plain[begin + 1 : begin + 2])
    return begin + 2 if is_article and end - begin > 3 else begin


def _quantity(plain: str, begin: int, last: int) -> Quantity | None:
    # A run may take a neighbour's character with it: the 一 of 1208一下.
    said = plain[begin:last]
    if (figures := re.match("[0-9]{3,}(?=[一两二三四五六七八九])", said)) is not None:
        last = begin + figures.end()
    for end in range(last, max(begin, last - 3), -1):
        said = plain[begin:end]
        unit, counts = unit_at(plain, end)
        counts = counts or "things" * (said in ("俩", "仨"))  # They have their 个 in them.
        if counts in ("people", "things") and "点" in said and unit not in ("斤", "公斤"):  # 六点 三个人
            return _quantity(plain, begin + said.index("点") + 1, end)
        if (_ROUGH.search(said) and counts not in ("", "label")) or (
            plain.startswith(("几", "多", "来"), end) and said[-1] in "十百千"
        ):
            return Quantity(begin, end, "", unit, counts)
        if (figures_ := said.translate(_FIGURES)).isascii() and figures_.isdigit():
            value: str | None = figures_  # A code keeps its zeros, and more figures than a float holds.
        else:
            value = None if (number := parse_number(said)) is None else format_number(number)
        if value is not None:
            # 一直, 一起, 半天 and 三明治 count nothing.
            stands_alone = not plain[end : end + 1].isalpha() or plain[end] in "吧啊的了就"
            return (
                Quantity(begin, end, value, unit, counts)
                if unit or len(said) > 1 or said.isascii() or said in "俩仨" or stands_alone
                else None
            )
    return None


def _code(run: re.Match[str]) -> Quantity:
    figures = _COUNTED.sub(lambda each: each[2] * (parse_integer(each[1]) or 1), run[0])
    return Quantity(*run.span(), figures.translate(_FIGURES), "", "")


def _door(floor: Quantity, door: Quantity) -> Quantity:
    """十二楼零八号 is 1208, and so is 十二楼1208."""
    number = parse_integer(door.figures)
    figures = door.figures if number is None or number >= 100 else f"{floor.figures}{number:02}"
    return Quantity(floor.begin, door.end, figures, door.unit, "label")


@cache
def _units() -> dict[str, str]:
    return {unit: counts for counts, units in NOTIONS.data["units"].items() for unit in units.split()}
