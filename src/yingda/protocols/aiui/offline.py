"""The offline engine's results, as the vendor's SDK writes them: numbers and booleans are strings."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

_FULL_SCORE = 10_000


def esr_pgs(text: str) -> dict[str, Any]:
    return {"text": {"content": text}}


def esr_iat(words: Iterable[tuple[str, str]], score: float) -> dict[str, Any]:
    """`words` are (word, pinyin)."""
    return {"text": _recognised("wfst", (("", word, pinyin) for word, pinyin in words), score)}


def esr_fsa(slots: Iterable[tuple[str, str, str]], score: float) -> dict[str, Any]:
    """`slots` are (slot, word, pinyin), in spoken order. `score` is from 0 to 1."""
    return {"intent": {**_recognised("fsa", slots, score), "rc": 0}}


def _recognised(mode: str, words: Iterable[tuple[str, str, str]], score: float) -> dict[str, Any]:
    ws = [{"boundary": "", "pinyin": pinyin, "sc": "0", "slot": slot, "w": w} for slot, w, pinyin in words]
    return {
        "bg": "-1",
        "ed": "-1",
        "ismandarin": "true",
        "mode": mode,
        "sc": str(round(score * _FULL_SCORE)),
        "ws": [*ws, {"sc": "0", "slot": "", "w": "。"}],
    }
