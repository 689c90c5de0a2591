"""Which of many words sound like some part of a transcript, however roughly."""

from collections.abc import Sequence
from functools import cache, lru_cache

from rapidfuzz import fuzz, process

from yingda.speech.grammar.sounds import cost, parts, spelt
from yingda.zh.sound import blur, distance, readings

_LONGEST_WORD = 16
_ALIKE = 70
_FURTHEST_SYLLABLE = 0.6


def words_like(texts: Sequence[str], words: Sequence[str], most: int) -> list[str]:
    """The likeliest first. It blocks for a moment if there are thousands of words, most of all the first time."""
    kept, sounds = _prepared(tuple(words))
    if not (kept and texts):
        return []
    heard = [_sound(text) for text in texts]
    likeness = process.cdist(heard, sounds, scorer=fuzz.partial_ratio, score_cutoff=_ALIKE)
    worth: dict[int, float] = {}
    for row, at in zip(*likeness.nonzero(), strict=True):
        agreeing = min(len(sounds[at]), len(heard[row])) * likeness[row, at] / 100
        # A sound that agrees counts for a word, and one that differs counts against it twice.
        worth[at] = max(worth.get(at, 0), agreeing - 2 * (len(sounds[at]) - agreeing))
    return [kept[at] for at in sorted(worth, key=lambda at: (-worth[at], at))[:most] if worth[at] > 0]


def respellings(text: str, words: Sequence[str], decisive: str) -> list[str]:
    """`text` with one of `words`, and then with all, where it has nearly that word's sound.

    A character that is `decisive`, such as a numeral, gives way only to another of the very same sound.
    """
    single, whole = [], text
    for word in words:
        if word not in text and (found := _respelt(text, word, decisive)):
            single.append(found)
            whole = _respelt(whole, word, decisive + "".join(each for each in words if each in whole)) or whole
    return [each for each in dict.fromkeys([*single, whole]) if each != text]


def _respelt(text: str, word: str, decisive: str) -> str | None:
    def apart(at: int) -> float:
        costs = [
            cost(readings(heard), readings(meant)) * (10 if heard in decisive else 1)
            for heard, meant in zip(text[at:], word, strict=False)
        ]
        return sum(costs) if max(costs) <= _FURTHEST_SYLLABLE else len(word)

    at = min(range(len(text) - len(word) + 1), key=apart, default=None)
    if at is None or apart(at) > _FURTHEST_SYLLABLE * len(word) / 2:
        return None
    return text[:at] + word + text[at + len(word) :]


def has_the_sound(text: str, word: str) -> bool:
    """Whether some part of `text` differs from `word` by no more than tones and accent."""
    return any(
        all(distance(heard, meant) is not None for heard, meant in zip(text[at:], word, strict=False))
        for at in range(len(text) - len(word) + 1)
    )


def share_within(text: str, longer: str) -> float:
    """How much of the sound of `text` is in one stretch of `longer`, from 0 to 1."""
    heard, meant = _sound(text), _sound(longer)
    return fuzz.partial_ratio(heard, meant) / 100 * min(len(meant) / max(len(heard), 1), 1)


@lru_cache(maxsize=8)
def _prepared(words: tuple[str, ...]) -> tuple[list[str], list[str]]:
    kept = [word for word in dict.fromkeys(words) if 1 < len(word) <= _LONGEST_WORD]
    return kept, [_sound(word) for word in kept]


def _sound(text: str) -> str:
    """Two symbols a syllable, for its initial and its final, so that half of one can agree."""
    return "".join(_symbols(readings(character)[0]) for character in spelt(text))


@lru_cache(maxsize=1 << 12)
def _symbols(syllable: str) -> str:
    if not (syllable.isascii() and syllable.islower()):
        return syllable[:1]
    initial, final = parts(blur(syllable))
    return (initial[:1] or "-") + _symbol_for(final)


@cache
def _symbol_for(final: str) -> str:
    return chr(0x4E00 + int(final or "0", 36) % 20011)
