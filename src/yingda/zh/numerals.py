"""Numbers as people say and type them: 二十六, 26, 两百五, 1.5万, 二零二六, 零下三点五, 百分之八十."""

import re

_DIGITS = {
    character: value
    for value, characters in enumerate(
        ["0零〇", "1一幺壹", "2二两俩贰", "3三仨叁", "4四肆", "5五伍", "6六陆", "7七柒", "8八捌", "9九玖"]
    )
    for character in characters
}
_UNITS = {"十": 10, "拾": 10, "百": 100, "佰": 100, "千": 1000, "仟": 1000}
_MYRIADS = {"亿": 10**8, "万": 10**4}
_CONTRACTIONS = str.maketrans({"廿": "二十", "卅": "三十"})
_LONGEST = 40

_DIGIT = f"[{''.join(_DIGITS)}]"

_IN_A_WORD = "(?<=收)拾|(?<=[队入退落])伍|(?<=[大内登着])陆"
INTEGER = f"(?:(?!{_IN_A_WORD})[{''.join(_DIGITS)}十拾廿卅][{''.join(_DIGITS | _UNITS | _MYRIADS)}廿卅]{{0,23}})"
"""Pattern, with no group, for what looks like a whole number; `parse_integer` has the last word."""

NUMBER = f"(?:百分之百|(?:百分之|负|零下|(?<![0-9])-)?{INTEGER}(?:[.点]{_DIGIT}{{1,9}}[万亿]?)?%?|半)"
"""Pattern, with no group, for what looks like any number; `parse_number` has the last word."""

_SIGNED = re.compile(r"(?:百分之|(?P<minus>负|零下|-))?(?P<size>[^%]+)%?")
_DECIMAL = re.compile(f"(?P<whole>[^.点]+)[.点](?P<fraction>{_DIGIT}+)(?P<myriad>[万亿])?")
_PLACE = re.compile(f"(?P<gap>[零〇])?(?P<count>[0-9]+|{_DIGIT})?(?P<unit>[{''.join(_UNITS)}])?")


def parse_number(text: str) -> float | None:
    """The value of a whole string, or None if it is not one number.

    A percentage gives its figure (百分之八十 and 80% are 80), as a setting on a device wants it.
    半 and 一半 are 0.5.
    """
    if text in ("半", "一半"):
        return 0.5
    signed = _SIGNED.fullmatch(text) if len(text) <= _LONGEST else None
    size = _parse_size(signed["size"]) if signed else None
    if signed is None or size is None:
        return None
    return -size if signed["minus"] and size else size


def parse_integer(text: str) -> int | None:
    """The value of a whole number, said by places (两千零二十六) or digit by digit (二零二六)."""
    if not 0 < len(text) <= _LONGEST:
        return None
    if text.isascii():
        return int(text) if text.isdigit() else None
    if all(character in _DIGITS for character in text):
        # 两三 is "two or three", not 23.
        return None if len(text) > 1 and set(text) & set("两俩仨") else int(_in_figures(text))
    return _parse_myriads(text.translate(_CONTRACTIONS), leftover_scale=1)


def format_number(value: float) -> str:
    """A value in figures, with no needless decimals: 26, 26.5."""
    return f"{value:.9f}".rstrip("0").rstrip(".")


def _parse_size(text: str) -> float | None:
    decimal = _DECIMAL.fullmatch(text)
    whole = parse_integer(decimal["whole"] if decimal else text)
    if whole is None:
        return None
    if decimal is None:
        return float(whole)
    fraction = _in_figures(decimal["fraction"])
    scale: int = 10 ** len(fraction)
    return (whole * scale + int(fraction)) * _MYRIADS.get(decimal["myriad"], 1) / scale


def _in_figures(digits: str) -> str:
    return "".join(str(_DIGITS[digit]) for digit in digits)


def _parse_myriads(text: str, leftover_scale: int) -> int | None:
    for mark, size in _MYRIADS.items():
        head, found, tail = text.partition(mark)
        if found:
            high = _parse_myriads(head, 1) if head else 1
            low = _parse_myriads(tail, size // 10)
            return None if high is None or low is None or low >= size else high * size + low
    return _parse_places(text, leftover_scale)


def _parse_places(text: str, leftover_scale: int) -> int | None:
    """Sum thousands, hundreds and tens. A bare last digit takes the next place down: 两百五 is 250."""
    total, ceiling, position = 0, 10**4, 0
    while position < len(text):
        place = _PLACE.match(text, position)
        if place is None or not (place["count"] or place["unit"]):
            return None
        count = int(_in_figures(place["count"] or "1"))
        if place["unit"]:
            unit = _UNITS[place["unit"]]
        else:
            unit = leftover_scale if len(place["count"]) == 1 and not place["gap"] else 1
        if total and count * unit >= ceiling:
            return None
        total += count * unit
        ceiling, leftover_scale, position = unit, unit // 10, place.end()
    return total
