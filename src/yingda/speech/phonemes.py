"""The phonemes that Kokoro was trained on: misaki's for Chinese, espeak-ng's for English."""

import re

from misaki.zh import ZHG2P

from yingda.speech.espeak import english_phonemes
from yingda.zh.words import segment, toned

_PUNCTUATION = {"，": ",", "、": ",", "。": ".", "！": "!", "？": "?", "；": ";", "：": ":"}
# Kokoro writes each of these pairs as one symbol.
_JOINED = {"aɪ": "I", "aʊ": "W", "eɪ": "A", "oʊ": "O", "ɔɪ": "Y", "dʒ": "ʤ", "tʃ": "ʧ", "ː": ""}
_NON_SYLLABIC = "\u032f"
_HUMS = {"n": "en", "ng": "en", "m": "mu", "hm": "heng", "hng": "heng"}


def to_phonemes(clause: str) -> str:
    words = []
    for run in re.findall("[〇㐀-鿿]+|[^〇㐀-鿿，、。！？；：]+|.", clause):
        if run in _PUNCTUATION:
            words.append(_PUNCTUATION[run])
        elif run[0] >= "〇":
            words += [" " + "".join(map(_syllable, toned(word))).replace(_NON_SYLLABIC, "") for word in segment(run)]
        else:
            words.append(" " + re.sub("|".join(_JOINED), lambda pair: _JOINED[pair[0]], english_phonemes(run)))
    return "".join(words).strip()


def _syllable(pinyin: str) -> str:
    return str(ZHG2P.py2ipa(_HUMS.get(pinyin[:-1], pinyin[:-1]) + pinyin[-1]))
