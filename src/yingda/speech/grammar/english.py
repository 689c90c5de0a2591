"""English as a Mandarin recogniser may write it down: Call Me Maybe as 靠米美比."""

import re

# For each consonant, a character before each of these vowels. A consonant with no vowel is seldom heard.
_VOWELS = ("aɪ", "aʊ", "eɪ", "oʊ", "[ɑæʌaɐ]", "ɔɪ?|[ɒo]", "[iɪᵻ]", "[uʊ]", "[ɛe]", "[əɚɜ]")
_SYLLABLES = {
    "": "爱奥诶欧阿奥衣乌爱额",
    "b": "拜包贝波巴包比布拜波",
    "p": "派跑佩剖帕跑皮普派坡",
    "m": "麦毛美某马毛米木麦么",
    "f": "发发飞否发否飞夫飞佛",
    "[vw]": "外沃威沃瓦沃威乌外沃",
    "[dðɾ]": "带到得豆达到迪度带德",
    "t": "太套泰头塔套提图太特",
    "n": "奈闹内诺纳闹尼努奈呢",
    "l": "来劳雷楼拉劳利鲁来勒",
    "[ɹr]": "瑞绕瑞肉拉绕瑞如瑞热",
    "[ɡg]": "盖高给够嘎高给古盖格",
    "k": "开靠开扣卡靠克库开克",
    "h": "海好黑后哈好黑胡海喝",
    "[sθ]": "赛扫赛搜萨扫西苏赛色",
    "z": "在早贼走杂早兹租在则",
    "tʃ": "柴超柴抽查超奇出柴车",
    "dʒ": "摘照这周扎照吉朱杰哲",
    "[ʃʒ]": "晒少谁收沙少西书谢社",
    "j": "牙要耶有牙要衣优耶耶",
}
_SYLLABLE = f"({'|'.join(sorted(filter(None, _SYLLABLES), key=len, reverse=True))})?({'|'.join(_VOWELS)})"


def in_syllables(text: str) -> str:
    """`text` with a character of like sound for each syllable of its English words."""
    return re.sub("[A-Za-z][A-Za-z' ]*", lambda words: _transcribe(words[0]), text)


def _transcribe(words: str) -> str:
    from yingda.speech.espeak import english_phonemes

    phonemes = re.sub("[ˈˌː ]|(?<=[bpmfvkɡh])j", "", english_phonemes(words))
    return "".join(_character(consonant, vowel) for consonant, vowel in re.findall(_SYLLABLE, phonemes))


def _character(consonant: str, vowel: str) -> str:
    row = next(row for pattern, row in _SYLLABLES.items() if re.fullmatch(pattern, consonant))
    return next(character for pattern, character in zip(_VOWELS, row, strict=True) if re.fullmatch(pattern, vowel))
