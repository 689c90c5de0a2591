"""The text that goes into a recogniser and comes out of it."""

import re
from collections.abc import Sequence

from yingda.zh.text import normalise

_PROMPT_CHARACTERS = 48
_CHINESE_PUNCTUATION = str.maketrans(",?!", "，？！", "\ufffd")


def prompt_for(hot_words: Sequence[str]) -> str:
    """As many of the first words as fit. A longer prompt costs time, and is recited more than heeded."""
    prompt = ""
    for word in hot_words[:_PROMPT_CHARACTERS]:
        if len(prompt) + len(word) < _PROMPT_CHARACTERS:
            prompt += f"{word}、"
    return prompt and f"{prompt[:-1]}。"


def tidy(text: str) -> str:
    """In simplified characters, with Chinese punctuation and none at the ends; empty if it has no word."""
    simple = "".join(character if character.isascii() else normalise(character) for character in text)
    simple = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", simple).translate(_CHINESE_PUNCTUATION)
    return simple.strip(" \n，。、.") if any(map(str.isalnum, simple)) else ""
