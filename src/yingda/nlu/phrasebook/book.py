"""The phrase files of one skill or one part of the analysis. They are read, and each rule compiled, on first use."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import Any, ClassVar
from weakref import WeakSet

from yingda.nlu.phrasebook.pages import Pages, listed, read_pages
from yingda.nlu.phrasebook.patterns import Compiler, Pattern
from yingda.nlu.phrasebook.sentence import Sentence
from yingda.nlu.phrasebook.vocabulary import Vocabulary, Word
from yingda.nlu.templates import Choice, Parts, parse
from yingda.zh.text import normalise


class Phrasebook:
    loaded: ClassVar[WeakSet["Phrasebook"]] = WeakSet()

    def __init__(self, *paths: Path) -> None:
        self.loaded.add(self)
        self.paths = paths
        self.pattern = cache(self._compile)

    def read(self, text: str, span: tuple[int, int] | None = None, known: Iterable[Word] = ()) -> Sentence:
        """The words of `text`, or of a span of it. `known` words stand where they explain it as well as others do."""
        begin, end = span or (0, len(text))
        words, shape = self._vocabulary.read(normalise(text), begin, end, known, self._skip)
        return Sentence(text, words, shape, self.pattern)

    def regex(self, rule: str) -> re.Pattern[str]:
        """A rule over plain normalised text, which is quicker. Only for a book that has no classes."""
        return self.pattern(rule).regex

    def words(self, kind: str) -> dict[str, str]:
        """A class's words, each with its meaning."""
        return self._vocabulary.meanings[kind]

    @property
    def data(self) -> dict[str, Any]:
        return self.pages.data

    def spellings(self) -> frozenset[str]:
        """Every word of the classes and the rules: what a misheard word may have been."""
        return self._spellings

    @cached_property
    def _spellings(self) -> frozenset[str]:
        in_rules = (
            word for rule in self.pages.rules.values() for each in listed(rule.say) for word in _words(parse(each))
        )
        return frozenset({*in_rules, *(word for words in self._vocabulary.meanings.values() for word in words)})

    @cached_property
    def pages(self) -> Pages:
        return read_pages(self.paths)

    @cached_property
    def _skip(self) -> frozenset[str]:
        return frozenset(self.pages.skip.split())

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        pages = self.pages
        own = {word for words in pages.classes.values() for word in _listed_words(words)}
        # The words that all skills skip are listed once. A book that has a use for one of them keeps it.
        borrowed = {
            kind: " ".join(word for word in TALK.data["skip"][kind].split() if word not in own)
            for kind in sorted(self._skip - pages.classes.keys() - set(pages.given.split()))
        }
        return Vocabulary(pages.classes | borrowed, pages.given.split(), pages.shared.split())

    @cached_property
    def _compiler(self) -> Compiler:
        return Compiler(TALK.pages.rules | self.pages.rules, self._vocabulary, self._skip)

    def _compile(self, rule: str) -> Pattern:
        return self._compiler.compile(rule)


def _listed_words(words: str | dict[str, str]) -> list[str]:
    return (words if isinstance(words, str) else " ".join(words.values())).split()


def _words(parts: Parts) -> Iterator[str]:
    for part in parts:
        if isinstance(part, str):
            yield part
        elif isinstance(part, Choice):
            for option in part.options:
                yield from _words(option)


TALK = Phrasebook(Path(__file__).parent.with_name("phrases") / "talk.yaml")
"""What people say around any request. Every other book may use its rules."""
