"""The words of a text. The dictionary takes a second to load, so only speech uses it."""

import logging
from functools import cache
from typing import Any


def segment(text: str, *, known_words_only: bool = False) -> list[str]:
    return list(_segmenter().cut(text, HMM=not known_words_only))


def is_a_word(text: str) -> bool:
    return segment(text, known_words_only=True) == [text]


@cache
def _segmenter() -> Any:
    import jieba
    from platformdirs import user_cache_dir

    jieba.setLogLevel(logging.WARNING)
    tokenizer = jieba.Tokenizer()
    # Its default is a shared temporary folder, from which it would load whatever another user put there.
    tokenizer.tmp_dir = user_cache_dir("yingda", appauthor=False, ensure_exists=True)
    return tokenizer
