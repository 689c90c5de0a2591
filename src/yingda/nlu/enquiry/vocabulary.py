"""The two word lists beside this file, as tables."""

import re
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from yingda.zh.numerals import INTEGER

_FIGURE = r"(?:\d|[一二两三四五六七八九十百千万半]) ?多?"


def read_sections(path: Path) -> dict[str, list[list[str]]]:
    """The words of each line, under each `[heading]`. Lines above the first heading are under ""."""
    sections: dict[str, list[list[str]]] = {"": []}
    lines = sections[""]
    for line in path.read_text("utf-8").splitlines():
        if line.startswith("["):
            lines = sections[line.strip("[]")] = []
        elif line and not line.startswith("#"):
            lines.append(line.split())
    return sections


class Kin(NamedTuple):
    """The words that synonyms.txt has beside one."""

    same: list[str]
    broader: list[str]


class Vocabulary:
    def __init__(self) -> None:
        forms = read_sections(Path(__file__).with_name("forms.txt"))
        listed = {name: [word for line in lines for word in line] for name, lines in forms.items()}
        self.asks = {word: name[5:] for name, words in listed.items() if name.startswith("asks ") for word in words}
        """The kind of answer that each asking word wants."""
        self.framing, self.light = frozenset(listed["framing"]), frozenset(listed["light"])
        self.enquiring, self.pronouns = tuple(listed["enquiring"]), frozenset(listed["pronouns"])
        self.modifiers, self.measures = frozenset(listed["modifiers"]), frozenset(listed["measures"])
        self.bare = {name[5:]: tuple(words) for name, words in listed.items() if name.startswith("bare ")}
        self.written = {word: line[0] for line in forms["written"] for word in line[1:]}
        self.evidence = {
            kind: _evidence(listed[f"units {kind}"], listed.get(f"shows {kind}", []))
            for kind in set(self.asks.values())
            if f"units {kind}" in listed
        } | {"count": re.compile(rf"\d|{INTEGER}(?<!一)|一[个次人本件张]|不限")}
        """For each kind that has a form, what finds it in a text."""
        self.parted = re.compile(rf"(\w)(?:{'|'.join(sorted(listed['within'], key=len, reverse=True))}|[不没]?\1)")
        """The first character of a word, and what parts it from the rest: the 洗个 of 洗个澡."""
        self.ages = [(range(int(first), int(last) + 1), tuple(words)) for first, last, *words in forms["ages"]]
        self._lines: dict[str, list[str]] = defaultdict(list)
        """For each word, its lines of synonyms.txt. They are taken apart only when a question has the word."""
        for line in Path(__file__).with_name("synonyms.txt").read_text("utf-8").splitlines():
            for word in () if line.startswith("#") else line.partition(">")[0].replace("|", " ").split():
                self._lines[word].append(line)
        self.things = self._lines.keys()
        halves = [[self._with_synonyms(side) for side in _halves(line, "/")] for line in forms["opposites"]]
        self.sides = [pair for one, other in halves for pair in ((one, other), (other, one))]
        """Each set of words, beside the set of their opposites."""
        self.opposite: dict[str, frozenset[str]] = {}
        for words, others in self.sides:
            self.opposite |= {word: self.opposite.get(word, frozenset()) | others for word in words}
        self.words = frozenset([*self.asks, *self.framing, *self.light, *self.things, *self.opposite])
        self.longest = max(map(len, self.words))

    def kin(self, word: str) -> Kin:
        kin = Kin([], [])
        for line in self._lines.get(word, ()):
            things, _, broader = line.partition(">")
            kin.broader.extend(broader.split())
            for group in map(str.split, things.split("|")):
                kin.same.extend(other for other in group if other != word and word in group)
        return kin

    def _with_synonyms(self, words: tuple[str, ...]) -> frozenset[str]:
        return frozenset(each for word in words for each in (word, *self.kin(word).same))


def _halves(line: list[str], mark: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    first, _, second = " ".join(line).partition(mark)
    return tuple(first.split()), tuple(second.split())


def _evidence(units: list[str], words: list[str]) -> re.Pattern[str]:
    # A colon is a unit only between figures.
    after_a_figure = "|".join(re.escape(unit) + r"(?=\d)" * (unit in ":-/") for unit in units) or r"(?<=\d)[\d-]{4}"
    return re.compile("|".join([f"{_FIGURE}(?:{after_a_figure})", *map(re.escape, words)]))


vocabulary = cache(Vocabulary)
