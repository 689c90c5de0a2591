"""What the tagger knows about each place in a sentence and each span of it, as hashed features."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from yingda.nlu.fillers import MARKS
from yingda.nlu.learning.words import find_words, kinds_by_character, outline, radical

Hashes = NDArray[np.uint32]

_FIGURE = re.compile("[0-9]")
_LONGEST_INNER_VALUE = 16
_ASKING = {"filler", "modal", "how", "what", "particle", "yes_no", "remedy", "preposition"}
_VERBS = {"search", "launch", "shut", "play", "listen", "watch", "switch", "create", "remove", "install"}
_NOT_FIRST, _NOT_LAST = _ASKING | _VERBS, _ASKING | {"recipe", "translate", "whereabouts", "route"}


class Candidates(NamedTuple):
    """The spans of one sentence that could be slots. Each table has a row of features for each item."""

    begins: NDArray[np.intp]
    ends: NDArray[np.intp]
    opening: Hashes
    """For each character, as the first of a value."""
    closing: Hashes
    inside: Hashes
    whole: Hashes
    """For each span."""
    sentence: Hashes
    oddness: NDArray[np.float32]
    """For each span, in how many ways it is unlike a value of anything. It counts most with few samples."""


def candidates(text: str, seen_as: Callable[[str], str]) -> Candidates:
    """`seen_as` gives the names of the slots that a value has filled in other samples."""
    size = len(text)
    every, chosen = find_words(text)
    starting, ending, role = ["-"] * size + ["$"], ["^"] + ["-"] * size, ["-"] * size
    cuts = [False] * (size + 1)
    for word in chosen:
        kind = word.canonical[0]
        starting[word.begin] = ending[word.end] = kind
        role[word.begin : word.end] = [kind] * (word.end - word.begin)
        cuts[word.begin + 1 : word.end] = [True] * (word.end - word.begin - 1)
    exact: dict[tuple[int, int], str] = {}
    for word in every:
        exact.setdefault((word.begin, word.end), word.canonical[0])
    before = [" ".join(["^", *outline(chosen, 0, place)][-2:]) for place in range(size + 1)]
    after = [" ".join([*outline(chosen, place, size), "$"][:2]) for place in range(size + 1)]
    # The first and the last word that tell what the sentence is about, however far from the place.
    telling = [word for word in chosen if word.canonical[0] not in _ASKING]
    first = [telling[0].canonical[0] if telling and telling[0].end <= place else "^" for place in range(size + 1)]
    last = [telling[-1].canonical[0] if telling and telling[-1].begin >= place else "$" for place in range(size + 1)]
    padded = f"^^^{_FIGURE.sub('0', text)}$$$"

    def around(place: int) -> list[object]:
        """Features of the gap before character `place`."""
        at = place + 3
        left, right = padded[at - 1], padded[at]
        return [
            left, right, left + right, padded[at - 2 : at], padded[at : at + 2], padded[at - 3 : at],
            padded[at : at + 3], padded[at - 2], padded[at + 1], ending[place], starting[place],
            cuts[place], (cuts[place] and role[place]), before[place], after[place],
            left + starting[place], ending[place] + right, ending[place] + starting[place],
            first[place], last[place], first[place] + left, last[place] + right,
        ]  # fmt: skip

    def within(place: int) -> list[object]:
        at = place + 3
        home = kinds_by_character().get(text[place], "-")[0]
        return [padded[at], padded[at - 1 : at + 1], padded[at : at + 2], role[place], radical(text[place]), home]

    def whole(begin: int, end: int) -> list[object]:
        value, shape = text[begin:end], outline(chosen, begin, end)
        left, right, length = padded[begin + 2], padded[end + 3], min(end - begin, 9)
        kind, seen = exact.get((begin, end), ""), seen_as(value)
        return [
            value, length, kind, seen, (seen and min(length, 3)), " ".join(shape[:4]), left + right,
            f"{left}|{kind}", f"{kind}|{right}", f"{ending[begin]}|{starting[end]}",
            f"{shape[0]}|{length}", f"{shape[-1]}|{length}", f"{before[begin]}|{after[end]}",
            f"{first[begin]}|{last[end]}|{kind}", f"{first[begin]}|{end == size}", f"{value[-1]}|{length}",
            " ".join(shape[-2:]),
        ]  # fmt: skip

    edges = [place for place in range(size) if text[place] not in MARKS]
    spans = [
        (begin, final + 1)
        for begin in edges
        for final in edges
        if begin <= final and (final - begin < _LONGEST_INNER_VALUE or final == edges[-1] or begin == edges[0])
    ]
    gaps = _hashed("gap", map(around, range(size + 1)))
    topics = {topic for word in chosen for topic in (word.word, *word.canonical)} | {"any"}
    odd_first = [int(cut or kind in _NOT_FIRST) for cut, kind in zip(cuts, starting, strict=True)]
    odd_last = [int(cut or kind in _NOT_LAST) for cut, kind in zip(cuts, ending, strict=True)]
    return Candidates(
        np.array([begin for begin, _ in spans], np.intp),
        np.array([end for _, end in spans], np.intp),
        gaps[:-1],
        gaps[1:] * np.uint32(0x9E3779B1),
        _hashed("in", map(within, range(size))),
        _hashed("span", (whole(*span) for span in spans)),
        np.array([[hash_of(topic) for topic in sorted(topics)]], np.uint32),
        np.array([odd_first[begin] + odd_last[end] for begin, end in spans], np.float32),
    )


def hash_of(feature: object) -> int:
    return crc32(str(feature).encode(errors="replace"))


def _hashed(table: str, rows: Iterable[list[object]]) -> Hashes:
    hashes = np.array([list(map(hash_of, row)) for row in rows], np.uint32)
    # The same text means something else in each column.
    salts = np.array([hash_of(f"{table}{column}") | 1 for column in range(hashes.shape[-1])], np.uint32)
    mixed: Hashes = (hashes + np.uint32(1)) * salts
    return mixed ^ (mixed >> np.uint32(15))
