"""The one analysis of a sentence that every answerer gets. Each part is worked out when it is first asked for."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from yingda.nlu.phrasebook import TALK
from yingda.zh.text import normalise

if TYPE_CHECKING:
    from yingda.nlu.lexicon import Hit
    from yingda.zh.times import TimeMention

Span = tuple[int, int]

# A name said twice calls the assistant, whatever it is: 小云小云.
CALLED_TWICE = re.compile(r"(小\w)\1[\W]*")
# 扣不扣, 退没退: any verb asks when it is said both ways.
_THIS_OR_NOT = re.compile(r"(?<![不没])([^不没\W])[不没]\1")
_SPACED = re.compile(r"(?<=[^\0-~]) (?=\S)|(?<=\S) (?=[^\0-~])")
_LONGEST_CLOSING = 24


class Mood(StrEnum):
    REQUEST = "request"
    """Also a bare statement of need, such as 空调坏了."""
    QUESTION = "question"
    NEGATION = "negation"
    CONDITION = "condition"
    STORY = "story"
    """Told, reported, or addressed to someone else."""


class Utterance:
    def __init__(self, text: str, now: datetime, names: Sequence[str] = ()) -> None:
        """`names` are those that the assistant goes by."""
        self.text, self.now = text, now
        self.plain = normalise(text)
        """Half-width, simplified and lower case. Its offsets are those of `text`."""
        self._names = names

    def reworded(self, text: str) -> Utterance:
        return Utterance(text, self.now, self._names)

    def at(self, moment: datetime) -> Utterance:
        return Utterance(self.text, moment, self._names)

    @cached_property
    def core(self) -> Span:
        """Without the address, hesitation and courtesy at its ends; all of it, if nothing else was said."""
        return core(self.plain, self._names)

    @property
    def said(self) -> str:
        """The core, normalised."""
        return self.plain[slice(*self.core)]

    @cached_property
    def mood(self) -> Mood:
        said = self.said
        asks = self.asks
        if TALK.regex("story").search(said) and not (asks and TALK.regex("past").search(said[:4]) and "你" not in said):
            return Mood.STORY
        if TALK.regex("on_the_phone").match(self.plain):
            return Mood.STORY
        if TALK.regex("condition").search(said):
            return Mood.QUESTION if asks else Mood.CONDITION
        if asks:
            return Mood.QUESTION
        return Mood.NEGATION if TALK.regex("negation").search(said) else Mood.REQUEST

    @cached_property
    def asks(self) -> bool:
        """Whether it asks for information. A polite request does not."""
        said = TALK.regex("no_question").sub("~", self.said)
        if TALK.regex("how_or_why").search(said):
            return True
        has_the_form = TALK.regex("asking").search(said) or _THIS_OR_NOT.search(said)
        return bool(has_the_form and not TALK.regex("polite_request").search(self.plain))

    @property
    def question_words(self) -> list[Span]:
        found = (
            each.span()
            for asks in (TALK.regex("asking"), _THIS_OR_NOT)
            for each in asks.finditer(self.plain, *self.core)
        )
        return [span for before, span in pairwise([(0, 0), *sorted(found)]) if span[0] >= before[1]]

    @property
    def may_ask(self) -> bool:
        """Also 带狗行不行 and 医保能报吧？ To a skill that knows the words, these are polite requests."""
        asks_leave = TALK.regex("asks_leave").search(self.plain) and not TALK.regex("wants").search(self.plain)
        return self.asks or bool(asks_leave and not TALK.regex("polite_request").search(self.plain))

    @property
    def asked(self) -> str:
        """The core, for a search. Without the mark, that of 带狗行吗 would be no question."""
        return self.said + "?" * (self.may_ask and not self.asks and not self.said.endswith("?"))

    @property
    def addresses_us(self) -> bool:
        """Whether it is put as one speaks to an assistant, and not as news or talk among people."""
        if any(name in self.plain for name in self._names) or CALLED_TWICE.match(self.plain):
            return True
        if self.mood is Mood.STORY:
            return False
        return any(TALK.regex("for_an_assistant").search(text) for text in (self.plain, self.said))

    @property
    def trails_off(self) -> bool:
        return TALK.regex("trailing_off").search(self.plain[-_LONGEST_CLOSING:].rstrip()) is not None

    @property
    def may_trail_off(self) -> bool:
        """Whether it ends as a request would that is not yet whole. A whole one may end so too: 把灯打开."""
        if self.asks:
            return False
        ends_with_a_time = any(each.end >= self.core[1] for each in self.times)
        return (
            ends_with_a_time or TALK.regex("may_trail_off").search(self.plain[-_LONGEST_CLOSING:].rstrip()) is not None
        )

    @cached_property
    def times(self) -> list[TimeMention]:
        from yingda.zh.times import find_times

        return find_times(self.plain, self.now)

    @cached_property
    def numbers(self) -> list[Hit[str]]:
        """Each with its value in figures."""
        from yingda.nlu.numbers import find_numbers

        return find_numbers(self.plain)

    def leftover(self, explained: Iterable[Span]) -> tuple[str, ...]:
        """The runs of content words that lie outside these spans."""
        begin, end = self.core
        rest = list(self.plain[:end])
        for first, last in explained:
            rest[first:last] = " " * (min(last, end) - first)
        return content_words("".join(rest[begin:end]))


def core(plain: str, names: Sequence[str] = ()) -> Span:
    begin, openers = 0, TALK.regex("openers")
    while True:
        found = CALLED_TWICE.match(plain, begin) or openers.match(plain, begin)
        step = found.end() - begin if found else plain.startswith(" ", begin)
        if not (step := step or next((len(name) for name in names if plain.startswith(name, begin)), 0)):
            break
        begin += step
    stripped = plain.rstrip()
    closing = TALK.regex("closers").search(stripped, max(begin, len(stripped) - _LONGEST_CLOSING))
    end = closing.start() if closing else len(stripped)
    return (begin, end) if begin < end else (0, len(plain))


def with_pauses(plain: str) -> str:
    """Some recognisers, and many people who type, put a space for a comma."""
    return _SPACED.sub(",", plain)


def content_words(plain: str) -> tuple[str, ...]:
    """What is left of normalised text without its light words."""
    return tuple(word for word in TALK.regex("light_word").sub(" ", plain).split() if any(map(str.isalnum, word)))
