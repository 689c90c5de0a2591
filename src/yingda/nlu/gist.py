"""A sentence as the notions in it, so that two ways to say one thing look alike."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from yingda.nlu.phrasebook import TALK, Phrasebook, Word
from yingda.nlu.utterance import Span

NOTIONS = Phrasebook(Path(__file__).with_name("phrases") / "notions.yaml")
INSERTED = "个一下"
_LETTERS_OR_ONE = re.compile("[a-z]+|.")
_GRAMMAR = {"light", "weak_deed", "denial", "wh"}


class Sign(NamedTuple):
    """Something at `text[begin:end]` that may tell one request from another."""

    kind: str
    """A class of `notions.yaml`, `value`, or for unknown words `pair` and `character`."""
    name: str
    begin: int
    end: int


def gist(plain: str, span: Span, values: Iterable[Word]) -> list[Sign]:
    """`values` are the slot values in the text, each with its entity as its meaning."""
    words = _without_asking(plain, NOTIONS.read(plain, span, values).words)
    signs = [Sign(each.kind, each.meaning, each.begin, each.end) for each in words if each.kind not in ("", "light")]
    # A domain's own words are unknown, or are made of a notion and something more: 退房, 保洁员.
    spelt = [(place, each.kind) for each in words if each.kind != "value" for place in range(each.begin, each.end)]
    spelt = [(place, kind) for place, kind in spelt if plain[place].isalnum()]
    # A word in Latin letters counts as one character does.
    unknown = {place for place, kind in spelt if not kind}
    for run in _LETTERS_OR_ONE.finditer(plain, *span):
        if unknown.issuperset(range(*run.span())):
            signs.append(Sign("character", run[0], *run.span()))
    # A verb and its object may be parted: 挂个号, 打一下蜡.
    spelt = [(place, kind) for place, kind in spelt if plain[place] not in INSERTED]
    for (first, one), (second, other) in pairwise(spelt):
        is_unbroken = all(each in INSERTED for each in plain[first + 1 : second])
        is_grammar = {one, other} <= _GRAMMAR or (one and other and "light" in (one, other))
        if is_unbroken and not is_grammar:
            signs.append(Sign("pair", plain[first] + plain[second], first, second + 1))
    return signs


def _without_asking(plain: str, words: Sequence[Word]) -> list[Word]:
    """The 晚没 of 晚没晚点 and the last word of 到了没 only ask, and deny nothing."""
    asking: set[int] = set()
    for word in words:
        if word.kind == "denial" and word.end - word.begin == 1 and word.begin:
            following = plain[word.end : word.end + 1]
            if following == plain[word.begin - 1]:
                asking |= {word.begin - 1, word.begin}
            elif not following.isalnum():
                asking.add(word.begin)
    return [each for each in words if each.end - each.begin > 1 or each.begin not in asking]


def is_a_name(plain: str) -> bool:
    """Whether some words can be the value of a free slot: 机场 can, and 那个, 哪里 and 一下 cannot."""
    plain = plain.removeprefix("人")  # That of 找人弄弄 names nobody.
    kinds = {each.kind for each in NOTIONS.read(plain).words if plain[each.begin].isalnum()}
    return (
        "wh" not in kinds and not TALK.regex("pointing").match(plain) and not kinds <= {"light", "weak_deed", "denial"}
    )
