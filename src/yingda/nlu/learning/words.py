"""The general knowledge that both models draw on: which kinds of word a sentence holds."""

import re
from collections import Counter, defaultdict
from datetime import UTC, datetime
from functools import cache, lru_cache

from yingda.nlu.fillers import FILLER
from yingda.nlu.lexicon import Hit, disjoint
from yingda.nlu.vocabulary import kinds, words_by_kind
from yingda.zh.times import find_times

Word = Hit[tuple[str, ...]]

_SHAPES = re.compile(
    "(?P<ordinal>第?[0-9一二三四五六七八九十百]+[集期季部章轮届])"
    "|(?P<digits>[0-9零幺一二三四五六七八九]{5,})"
    "|(?P<number>[0-9]+(?:\\.[0-9]+)?|[零幺一二两三四五六七八九十百千万]{2,}|[二两三四五六七八九十])"
    "|(?P<letters>[a-z]+)"
)
# Only where a time is said matters here, not when it falls.
_ANY_DAY = datetime(2024, 1, 1, tzinfo=UTC)
_CLOCK = re.compile("[点:时午晚早晨夜]")


@lru_cache(maxsize=256)
def find_words(text: str) -> tuple[list[Word], list[Word]]:
    """All the words of known kinds in normalised `text`, and one reading of it without overlaps."""
    words = kinds().find(text, by_sound=False)
    for time in find_times(text, _ANY_DAY):
        said = text[time.begin : time.end]
        words.append(Hit(time.begin, time.end, said, ("clock" if _CLOCK.search(said) else "date",), 0.99))
    words += (Hit(*found.span(), found[0], (str(found.lastgroup),), 0.98) for found in _SHAPES.finditer(text))
    words += (Hit(*found.span(), found[0], ("filler",), 0.97) for found in FILLER.finditer(text))
    return words, disjoint(words)


def outline(words: list[Word], begin: int, end: int) -> list[str]:
    """The kinds of the words within a span, with `_` for each stretch of unknown text."""
    shape = []
    for word in words:
        if begin <= word.begin and word.end <= end:
            shape += ["_"] * (word.begin > begin) + [word.canonical[0]]
            begin = word.end
    return shape + ["_"] * (begin < end)


@cache
def kinds_by_character() -> dict[str, list[str]]:
    """The kinds of word that each character is most at home in: a hint about words that no list has."""
    shares: dict[str, Counter[str]] = defaultdict(Counter)
    for kind, words in words_by_kind().items():
        for character, count in Counter("".join(words)).items():
            shares[character][kind] = round(100 * count / len(words) ** 0.5)
    return {character: [kind for kind, _ in share.most_common(2)] for character, share in shares.items()}


def radical(character: str) -> int:
    """Unicode orders Chinese characters by radical, so neighbours (疹 疾 病) tend to share a field."""
    return ord(character) >> 6
