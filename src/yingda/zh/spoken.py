"""Written text as a Chinese speaker would read it aloud: no markup, and figures in words."""

import html
import re
from functools import cache

from yingda.zh.spoken_numbers import read_figures

_URL_BODY = r"(?:[!#-'*-;=?-Z\\^-z|~]|\([!-'*-~]{1,80}\)|(?:(?<=[a-z]=)|(?<=/wiki/)|(?<=/item/))[一-鿿]{1,40})"
URL = rf"(?i:(?:https?|ftp|wss?)://|www\.){_URL_BODY}{{1,2000}}"
"""Pattern, with no group, for an address that says it is one."""

_DOMAIN = r"(?i:(?<![a-z0-9@.-])(?:[a-z0-9-]{1,63}\.){1,5}(?:com|cn|org|net|io|gov|edu|ai|dev)(?![a-z0-9]))"
_CITED = r"(?:\^|(?i:ref|doc|source|citation)|来源|资料|文档|参考|引用|注)?[ :：]?\d{1,3}"
_MARKUP = (
    (r"!\[[^\]]*\]\([^)]*\)", ""),
    (rf"[\[【]{{1,2}}{_CITED}(?:[,，、 -]+{_CITED})*(?:†[^\]】]*)?[\]】]{{1,2}}(?:\([^)]*\))?", ""),
    (r"\[\^\w+\^?\]|\[[ xX]\]|<sup>[^<]*</sup>|(?<=[一-鿿])[¹²³⁰-⁹]+", ""),
    (r"\[([^\]]*)\]\([^)]*\)", r"\1"),
    (rf"(?:{URL}|{_DOMAIN}(?:[/:?]{_URL_BODY}*)?)", ""),
    (r"</?[A-Za-z][A-Za-z0-9]*(?:[ /][^<>]*)?>", " "),
    (r"^[ \t]*(?:(?:#{1,6}|>+|[-+*•·])[ \t]+|>+(?![=\d]))+", ""),
    (r"(?<=\d)(?=[½¼¾⅓⅔])", "又"),
    (r"^[ \t]*(\d{1,2})(?:[.)）](?!\d)|、(?!\d))[ \t]*", r"第\1、"),
    (r"(?<!\w)[:;]-?[()DP](?!\w)|[0-9#*]\ufe0f?\u20e3|:?-{3,}:?|={3,}|~~|\*\*|__|`", ""),
    (r"^[ \t]*\||\|[ \t]*$", ""),
    (r"\|", "、"),
)
_PUNCTUATION = str.maketrans(",!?;:", "，！？；：")
_WORDS = str.maketrans(
    {"&": "和", "@": "艾特", "=": "等于", "≈": "约等于", "≠": "不等于", "≥": "大于等于", "≤": "小于等于"}
    | {"×": "乘", "÷": "除以", "+": "加", "±": "正负", "℃": "摄氏度", "℉": "华氏度", "π": "派", "→": "到"}
    | {"√": "根号", "∞": "无穷大", "½": "二分之一", "¼": "四分之一", "¾": "四分之三", "⅓": "三分之一", "⅔": "三分之二"}
    | dict(zip("ⅠⅡⅢⅣⅤⅥⅦⅧⅨⅩ", "一二三四五六七八九十", strict=True))
    | dict(zip("①②③④⑤⑥⑦⑧⑨⑩", [f"第{number}、" for number in "一二三四五六七八九十"], strict=True))
)
_PLAIN = re.compile(r"[一-鿿]+[，。！？；：]?")


def spoken(text: str, before: str = "") -> str:
    """What to say for one clause; empty if nothing. `before` is the text just ahead of it.

    The result holds only Chinese characters, letters, spaces and pauses.
    """
    if _PLAIN.fullmatch(text):
        return text
    # Marks of lists and headings count only at the start of a line, and `- 5℃` elsewhere is a minus.
    text = html.unescape(text if before[-1:] in "\n" else re.sub(r"^ ?- (?=\d)", "-", text))
    for pattern, replacement in _markup():
        text = pattern.sub(replacement, text)
    text = read_figures(text, before).translate(_WORDS).translate(_PUNCTUATION)
    for pattern, replacement in _tidying():
        text = pattern.sub(replacement, text)
    return text


@cache
def _markup() -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern, re.MULTILINE), replacement) for pattern, replacement in _MARKUP]


@cache
def _tidying() -> list[tuple[re.Pattern[str], str]]:
    rules = (
        (r"(?<=[A-Za-z])\.(?=[A-Za-z]{2})", "点"),
        (r"\.(?=\s|$|[一-鿿])|…+|\s*\n", "。"),
        (r"——+|[(（](?=[^)）])|[)）]", "、"),
        (r"(?:[^A-Za-zÀ-ÖØ-öø-ɏ〇㐀-鿿，。！？；：、']|(?<![A-Za-z])'|'(?![A-Za-z]))+", " "),
        (r"(?<![A-Za-z]) | (?![A-Za-z])", ""),
        (r"^[，。！？；：、]+|、+(?=[，。！？；：、]|$)", ""),
        (r"([，。！？；：])[，。！？；：、]+", r"\1"),
    )
    return [(re.compile(pattern), replacement) for pattern, replacement in rules]
