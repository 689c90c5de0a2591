"""Finding known words in a sentence, by spelling or by sound, in time that ignores how many there are."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from yingda.zh.numerals import parse_integer
from yingda.zh.sound import blurred, distance
from yingda.zh.text import normalise

Canonical = TypeVar("Canonical")

LONGEST_WORD = 100
"""A longer one is never said whole, and its prefixes would fill the memory. It is left out."""

_NUMERAL = re.compile("[0-9]+|[零一二两三四五六七八九十百]+")
_FIGURES = "零一二三四五六七八九"
# A word with many polyphones is indexed under its likeliest readings only.
_MOST_READINGS = 8


class Hit(NamedTuple, Generic[Canonical]):
    """A word found at `text[begin:end]`."""

    begin: int
    end: int
    word: str
    """The word as the lexicon spells it."""
    canonical: Canonical
    score: float
    """1 if spelt alike; 0.8 if every character is a homophone; 0.65 if every one also needs an accent."""


class Lexicon(Generic[Canonical]):
    """Spoken words, each standing for a canonical value of any type.

    Width, letter case, traditional characters and the form of numerals (12号, 十二号) don't matter.
    """

    def __init__(self, words: Mapping[str, Canonical]) -> None:
        self._entries: dict[str, tuple[str, Canonical]] = {
            normalise(word): (word, canonical) for word, canonical in words.items() if 0 < len(word) <= LONGEST_WORD
        }
        for spelling, entry in list(self._entries.items()):
            for other in (_NUMERAL.sub(_in_other_form, spelling), spelling.replace(" ", "")):
                self._entries.setdefault(other, entry)
        self._prefixes = {word[:end] for word in self._entries for end in range(1, len(word) + 1)}

    def __len__(self) -> int:
        return len(self._entries)

    def find(self, text: str, by_sound: bool = True) -> list[Hit[Canonical]]:
        """Every word in `text`, overlapping ones too: by position, then the longest, then the best.

        `disjoint` picks one reading of the sentence from them. Where a span is a word's own spelling,
        its homophones are left out; otherwise all the words that it sounds like are listed.
        """
        text = normalise(text)
        hits = list(self._by_spelling(text))
        if by_sound and self._entries:
            hits += self._by_sound(text)
        hits = [hit for hit in hits if not (_inside_token(text, hit.begin) or _inside_token(text, hit.end))]
        hits.sort(key=lambda hit: (hit.begin, -hit.end, -hit.score))
        return hits

    def lookup(self, text: str, by_sound: bool = True) -> Hit[Canonical] | None:
        """The best word that is the whole of `text`."""
        return next((hit for hit in self.find(text, by_sound) if hit.end - hit.begin == len(text)), None)

    def _by_spelling(self, text: str) -> Iterator[Hit[Canonical]]:
        prefixes, entries, size = self._prefixes, self._entries, len(text)
        for begin, piece in enumerate(text):
            end = begin + 1
            while piece in prefixes:
                if piece in entries:
                    yield Hit(begin, end, *entries[piece], 1.0)
                if end == size:
                    break
                end += 1
                piece = text[begin:end]

    def _by_sound(self, text: str) -> Iterator[Hit[Canonical]]:
        sounds, root = [blurred(character) for character in text], self._sounds
        paths: list[tuple[int, _Node]] = []
        for end, options in enumerate(sounds, 1):
            paths.append((end - 1, root))
            paths = [(begin, node[sound]) for begin, node in paths for sound in options if sound in node]
            for begin, node in paths:
                if node.words and text[begin:end] not in self._entries:
                    for spelling in node.words:
                        if score := _likeness(text[begin:end], spelling):
                            yield Hit(begin, end, *self._entries[spelling], score)

    @cached_property
    def _sounds(self) -> "_Node":
        root = _Node()
        for spelling in self._entries:
            nodes = [root]
            for character in spelling:
                nodes = [node.child(sound) for node in nodes for sound in blurred(character)]
                del nodes[_MOST_READINGS:]
            for node in nodes:
                node.words += (spelling,)
        return root


def disjoint(hits: Iterable[Hit[Canonical]]) -> list[Hit[Canonical]]:
    """Hits that don't overlap, in order of position; the longer and the better win."""
    chosen: list[Hit[Canonical]] = []
    taken = 0
    for hit in sorted(hits, key=lambda hit: (hit.begin - hit.end) * hit.score):
        span = (1 << hit.end) - (1 << hit.begin)
        if not taken & span:
            taken |= span
            chosen.append(hit)
    return sorted(chosen, key=lambda hit: hit.begin)


class _Node(dict[str, "_Node"]):
    """A trie over blurred syllables."""

    __slots__ = ("words",)

    def __init__(self) -> None:
        self.words: tuple[str, ...] = ()

    def child(self, sound: str) -> "_Node":
        if sound not in self:
            self[sound] = _Node()
        return self[sound]


def _likeness(heard: str, meant: str) -> float:
    total = 0.0
    for pair in zip(heard, meant, strict=True):
        apart = distance(*pair)
        if apart is None:
            return 0.0
        total += apart
    score = round(1 - total / len(meant), 3)
    # One blurred syllable is a tenth of the language.
    return 0.0 if len(meant) == 1 and score < 0.8 else score


def _in_other_form(numeral: re.Match[str]) -> str:
    value = parse_integer(numeral[0])
    if value is None:
        return numeral[0]
    if not numeral[0].isascii():
        return str(value) if len(numeral.string) > 1 else numeral[0]
    if value >= 100 or numeral[0].startswith("0"):
        return "".join(_FIGURES[int(figure)] for figure in numeral[0])
    tens, ones = divmod(value, 10)
    return (_FIGURES[tens] if tens > 1 else "") + ("十" if tens else "") + (_FIGURES[ones] if ones else "")


def _inside_token(text: str, position: int) -> bool:
    """Whether `position` falls inside a run of figures or of letters: cctv holds no tv, nor 12 a 2."""
    pair = text[position - 1 : position + 1] if position else ""
    return len(pair) == 2 and pair.isascii() and (pair.isdigit() or pair.isalpha())
