"""The words of one slot. Only a shortlist of them is searched, so time hardly grows with their number."""

from functools import cache, cached_property

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cdist

from yingda.speech.grammar.sounds import Sound, spellings
from yingda.zh.sound import blurred, readings

_SHORTLIST = 100

Entry = tuple[str, str]
"""A word as it is spoken, and as it is written."""


class Trie:
    """Words by their sounds. A level is built when it is first visited."""

    def __init__(self, entries: list[Entry], depth: int = 0) -> None:
        self._entries, self._depth = entries, depth
        self.ending = [entry for entry in entries if len(entry[0]) == depth]
        """The homophones that end here."""

    @cached_property
    def children(self) -> dict[Sound, "Trie"]:
        groups: dict[Sound, list[Entry]] = {}
        for entry in self._entries:
            if len(entry[0]) > self._depth:
                groups.setdefault(readings(entry[0][self._depth]), []).append(entry)
        return {sound: Trie(entries, self._depth + 1) for sound, entries in groups.items()}


class Vocabulary:
    def __init__(self, words: list[str]) -> None:
        self.words = words
        self._entries = [(spelling, word) for word in words for spelling in spellings(word)]
        self._outlines = [_outline(spelling) for spelling, _ in self._entries]
        self._lengths = np.array([len(outline) for outline in self._outlines])

    def shortlist(self, heard: str) -> Trie:
        """The words with the most syllables, in order, in `heard`, and the fewest that are not."""
        if len(self._entries) <= _SHORTLIST:
            return Trie(self._entries)
        shared = cdist([_outline(heard)], self._outlines, scorer=LCSseq.similarity, dtype=np.int32)[0]
        best = np.argpartition(self._lengths - 3 * shared, _SHORTLIST)[:_SHORTLIST]
        return Trie([self._entries[number] for number in np.sort(best)])


def _outline(spelling: str) -> str:
    """One symbol for each syllable, the same for those that accents merge."""
    return "".join(map(_symbol, spelling))


_symbols: dict[str, str] = {}


@cache
def _symbol(character: str) -> str:
    return _symbols.setdefault(blurred(character)[0], character)
