"""Reads AIUI's `#FSA 1.0` grammar files."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from yingda.errors import BadInput, TooLarge

MOST_ARCS = 10_000
MOST_CHARACTERS = 10_000_000

_HEADER = re.compile(r"#\s*FSA\s+1\.0\s*;?", re.IGNORECASE)
_ARC = re.compile(r"([0-9]{1,9})\s+([0-9]{1,9})\s*(?:<([^<>\s]+)>|-)\s*;?")
_DEFINITION = re.compile(r"<([^<>\s]+)>\s*:")
_HALF_WIDTH = str.maketrans("：；｜＜＞＃－", ":;|<>#-")


class Arc(NamedTuple):
    source: int
    target: int
    slot: str | None
    """None is an empty arc."""


def parse_words(text: str) -> list[str]:
    """The words of a slot, between bars or on lines of their own."""
    return [word for piece in re.split("[|｜;；\r\n]", text) if (word := piece.strip())]


def parse_fsa(text: str, name: str) -> tuple[list[Arc], dict[str, list[str]]]:
    """The arcs, and the words of each slot. Raises `BadInput` that names the line."""
    if len(text) > MOST_CHARACTERS:
        raise TooLarge(f"{name} has {len(text)} characters; the limit is {MOST_CHARACTERS}")
    arcs: dict[Arc, int] = {}
    slots: dict[str, list[str]] = {}
    defining: list[str] | None = None

    def fault(number: int, problem: str) -> BadInput:
        return BadInput(f"{name}, line {number}: {problem}")

    lines = _lines(text)
    number, header = next(lines, (1, ""))
    if not _HEADER.fullmatch(header):
        raise fault(number, "a grammar starts with `#FSA 1.0;`")
    for number, line in lines:
        if definition := _DEFINITION.match(line):
            if definition[1] in slots:
                raise fault(number, f"<{definition[1]}> is defined twice")
            defining = slots[definition[1]] = []
            line = line[definition.end() :]
        if defining is not None:
            words, closed, rest = line.partition(";")
            if rest.strip("; \t") or "<" in words:
                raise fault(number, "expected words between `|`, closed by `;`, and one slot to a line")
            defining += parse_words(words)
            defining = None if closed else defining
        elif arc := _ARC.fullmatch(line):
            arcs[Arc(int(arc[1]), int(arc[2]), arc[3])] = number
        elif line != ";":
            raise fault(number, f"expected `FROM TO <slot>`, `FROM TO -` or `<slot>:word|word;`, not {line[:40]!r}")

    if len(arcs) > MOST_ARCS:
        raise TooLarge(f"{name} has {len(arcs)} arcs; the limit is {MOST_ARCS}")
    if not arcs:
        raise fault(number, "the grammar has no arcs")
    reachable = _reachable(list(arcs))
    for each, number in arcs.items():
        if each.slot is not None and each.slot not in slots:
            raise fault(number, f"<{each.slot}> is not defined; write `<{each.slot}>:;` to fill it at run time")
        if each.source not in reachable:
            raise fault(number, f"no path leads from state 0 to state {each.source}")
    return list(arcs), slots


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Numbered, without comments and blank lines. A `#` within a word, as in C#, starts no comment."""
    started = False
    for number, line in enumerate(text.removeprefix("\ufeff").translate(_HALF_WIDTH).splitlines(), 1):
        header = None if started else _HEADER.match(line.strip())
        if line := header[0] if header else re.split(r"(?:^|(?<=[\s;>]))#", line, maxsplit=1)[0].strip():
            started = True
            yield number, line


def _reachable(arcs: list[Arc]) -> set[int]:
    targets: dict[int, list[int]] = {}
    for arc in arcs:
        targets.setdefault(arc.source, []).append(arc.target)
    reached, frontier = {0}, [0]
    while frontier:
        new = set(targets.get(frontier.pop(), ())) - reached
        reached |= new
        frontier += new
    return reached
