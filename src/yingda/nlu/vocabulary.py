"""The word lists and sentences that ship in `data/`."""

from collections import defaultdict
from functools import cache
from importlib.resources import files

from yingda.nlu.lexicon import Lexicon


def data_lines(name: str) -> list[str]:
    """The lines of a data file, without comments and blank lines."""
    text = files("yingda.nlu").joinpath("data", f"{name}.txt").read_text(encoding="utf-8")
    return [line for line in text.splitlines() if line and not line.startswith("#")]


@cache
def words_by_kind() -> dict[str, list[str]]:
    words: dict[str, list[str]] = defaultdict(list)
    for line in data_lines("places") + data_lines("word_kinds"):
        kind, _, listed = line.partition(":")
        words[kind] += listed.split()
    return dict(words)


@cache
def kinds() -> Lexicon[tuple[str, ...]]:
    """Common words, each with the kinds of thing that it may be."""
    table: dict[str, tuple[str, ...]] = defaultdict(tuple)
    for kind, words in words_by_kind().items():
        for word in words:
            table[word] += (kind,)
    return Lexicon(table)
