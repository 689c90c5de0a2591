"""Words and their tones. The dictionaries take a second to load, so only speech uses them."""

import logging
from collections.abc import Callable
from functools import cache

from pypinyin import Style, lazy_pinyin


def segment(text: str) -> list[str]:
    return _segmenter()(text)


def toned(word: str) -> list[str]:
    """Pinyin for each Chinese character, with its tone as a digit: `tai2`, `lv4`, `de5`."""
    return lazy_pinyin(word.replace("〇", "零"), style=Style.TONE3, neutral_tone_with_five=True, errors="ignore")


@cache
def _segmenter() -> Callable[[str], list[str]]:
    import jieba
    from platformdirs import user_cache_dir

    jieba.setLogLevel(logging.WARNING)
    tokenizer = jieba.Tokenizer()
    # Its default is a shared temporary folder, from which it would load whatever another user put there.
    tokenizer.tmp_dir = user_cache_dir("yingda", appauthor=False, ensure_exists=True)
    cut: Callable[[str], list[str]] = tokenizer.lcut
    return cut
