"""The ways in which one request is said. The patterns are over shapes: see `words.Tag` for the letters."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from yingda.nlu.splitter.tokens import Sentence

# Reasons, conditions and politeness may come before a request, and a purpose after it; no other request may.
_BEFORE = "(?:[^oamrk]*[,FLyITSHl])??(?:i(?=[oB]))?[lMPCn,]*"
_AFTER = "l?[yLQ]*(?:[,FP][^oamrkJHRwQ]*)?"
_NOUNS = "(?:[pedctfxzhivjW]|(?<=v)y)"
_THING = f"(?={_NOUNS}*[dctf]){_NOUNS}+"
_ADVERBS = "[lMeTn]*(?:Bi)?l*"
_WAYS_TO_BLOW = "吹|扫风|[内外]循环|全车通风|空调(?:制[冷热]|自动)|^[把将]"
_VERB_AS_NOUN = "(?:设置|调节|调整|控制|提醒|闹钟|闹铃|预热|恢复|切换|连接|折叠|落锁|转向|选择|[降升]温)\\W*$"
_UNKNOWN_NAME = "(?:[pedctfxzvjlbuqT]|(?<=o)ny?(?=[xf])|(?<=x)[MyWs](?=x)|(?<=o)k(?=[xcf]))*"
_SETTING = "[yL]*u?(?:t?[vjbfx](?:[vjbftzy]|(?<!b)x)*|(?<=y)t)"


class Form(NamedTuple):
    example: str
    pattern: str
    score: float
    """Decides between two ways to cut a sentence."""
    check: Callable[[Sentence], bool] = lambda words: True
    """What a shape alone can't tell."""


def is_weak(verb: str) -> bool:
    """One character is as often a part of some other word, and 开机 as often a noun."""
    return len(verb) == 1 or verb in ("开机", "关机", "上锁", "解锁")


def _is_order(words: Sentence) -> bool:
    """Not a reading that is given as a condition or a reason: 如果温度升到30度, 温度升高了."""
    return not words.has("^[^B]*(?:I[pdz]*t|tl*aL)")


def _says_how(words: Sentence) -> bool:
    """调高 is complete, but 设置 needs its value."""
    verb = words.shape.rindex("a")
    rest = words.part(verb + 1)
    sets_to = rest.has("^[xct]") and words.word(verb)[-1] in "到至成为"
    if words.has("^[lC]*ax") and words.means("move") and not words.says("连接"):
        return False  # 移动营业厅
    has_value = sets_to or (rest.has("[vujf]") and not rest.says("^模式"))
    has_value = has_value or rest.has("^yt") or words.word(verb) == "恢复"  # 换个颜色
    return _is_order(words) and (has_value or words.means("increase", "decrease", "move"))


def _names_setting(words: Sentence) -> bool:
    if (words.has("tf") and not words.means("auto")) or (words.has("^[^dct]*vt") and not words.means("fanSpeed")):
        return False  # 风量自动 and 最大风量 set something, but 今天最高温度 does not.
    return _is_order(words) and (words.has("t|jb") or words.says("[度档挡]") or words.means("max", "min"))


def _plays(words: Sentence) -> bool:
    """Not 去把灯打开, 放了些干货, 想去公园 or 我要去睡觉了."""
    if (
        words.says("去.?[把将]")
        or words.has("mL|my+,*$")
        or words.says("去.*了\\W*$|想去")
        or (words.has("^[^m]*[cx]m") and not words.says("用"))
    ):
        return False
    return not is_weak(words.first("m")) or words.has("^[lCMP,]*m")


def _asks(words: Sentence) -> bool:
    """A question needs a subject of its own (要多久 has none), and 如果下雨呢 is no question yet."""
    if words.has("[dtW]"):
        return words.has("w") or not words.has("I")
    return words.says("度") if words.has("xJ?w") else words.has("T") or words.means("now")


def _switches_something(words: Sentence) -> bool:
    """Not 停下的地方. A verb that ends it must be a noun there: 打开刹车设置, 关闭超速提醒."""
    if (words.has("[oa].*T") and not words.has("r")) or words.has("oy?z"):
        return False
    if words.has("^l*o.*fo") and not words.says("自动(?:[解上]锁|[开关]机)"):
        return False
    if words.has("[ar]") and not words.says(_VERB_AS_NOUN):
        return False
    return words.has("B") or not is_weak(words.first("o"))


def _names_feature(words: Sentence) -> bool:
    """A car's settings are named with any words, verbs among them."""
    is_plain = words.says("^(?:打开|关闭|开启|关掉)(?!.*(?:打开|关闭|开启|关掉|说)).{3,8}$")
    return is_plain and not words.has("m.")


SWITCH = Form("打开空调", f"e?oo?[yL]*{_THING}(?:[ub][vb]*)?{_AFTER}", 1.0)
SWITCH_LAST = Form("把空调打开", f"B?{_THING}{_ADVERBS}o[yL]*(?:u?[vb]+)?{_AFTER}", 0.9)
SWITCH_FUNCTION = Form("空调开启除雾", f"B?[pe]*[dc]+{_ADVERBS}o[yL]*[xc]?f+{_AFTER}", 0.6)
SWITCH_UNKNOWN = Form(
    "打开驻车舒享",
    f"(?:o[yL]*{_UNKNOWN_NAME}(?:[xvWqka]|[xz]r|(?<=[xky])[cf]|(?<=f)o)|or|B[pexzvj]*x{_ADVERBS}o){_AFTER}",
    0.7,
    _switches_something,
)
SWITCH_FEATURE = Form("打开锁车升窗", "o[^HwQCITnRJrBLFPz,]{2,6}", 0.2, _names_feature)
POWER = Form("关机", f"[pe]*o{_AFTER}", 0.3, lambda words: len(words.first("o")) > 1 and is_weak(words.first("o")))
ADJUST = Form("调高温度", f"a[yL]*{_THING}(?:u[vfx]+|b)?{_AFTER}", 0.8, _says_how)
ADJUST_LAST = Form("温度调到二十度", f"B?{_THING}{_ADVERBS}a+(?:{_SETTING}|u[co])?{_AFTER}", 0.95, _says_how)
ADJUST_UNKNOWN = Form("悬架调到最低", f"B?[pe]*x(?:[jvu]x)?{_ADVERBS}a(?=[uvb]){_SETTING}{_AFTER}", 0.65, _says_how)
RESET = Form("小计里程清零", f"B?[pe]*[xj]+{_ADVERBS}a{_AFTER}", 0.4, lambda words: words.says("(?:清零|复位)$"))
VALUE = Form("风量最大", f"(?:B?{_NOUNS}*[tdc][xf]?z?l*(?:v|jb|(?<=t)f)[vt]?|vt|[pe]+v){_AFTER}", 0.6, _names_setting)
AIRFLOW = Form("副驾避人吹", f"(?:[ped]+n?|B[pe]*c)?f{_AFTER}", 0.3, lambda words: words.says(_WAYS_TO_BLOW))
MODE = Form("舒适模式", f"xf{_AFTER}", 0.3, lambda words: words.says("模式$"))
ORDER = Form("下一首", f"[pec]*kc?[by]*{_AFTER}", 0.7)
RESUME = Form("继续播放", f"m{_AFTER}", 0.4, lambda words: words.says("^(?:(?:继续|随机|重新)播放|换一?首)"))
HUSH = Form("静音", f"c?[of]{_AFTER}", 0.3, lambda words: words.says("^(?:(?:导航|媒体)?静音|暂停)\\W*$"))
PLAY = Form("播放晴天", "(?:l[cx]+)?m[^,Cr]*[^,Cnlr],*", 0.85, _plays)
CALL = Form("给妈妈打电话", f"l[xvj]+m{_AFTER}", 0.7, lambda words: words.means("call"))
QUESTION = Form(
    "天气怎么样",
    "[^oamrkC]*(?:W[zxy]*[wHQ]|[dt][^oamrkC,]{0,3}(?:w|sQ)|[dt]ow|[lT]J?w|[lT]xJ?wt?)[yLQ,]*",
    0.6,
    _asks,
)
LOOK_UP = Form("查一下快递", "q[^oamrkC,]*[Wtdcxw][yLQ,]*", 0.5, lambda words: not words.says("^我?[想要]"))
FORECAST = Form("北京天气", "[Tlxz]*W[y,]*", 0.2, lambda words: not words.has("I") and not words.says("下[雨雪]|这"))
REMINDER = Form("提醒我开会", "[^omrk,C]*r.*", 0.8)
SAME_THING = Form("调到三挡", f"(?:Bi|B?[pe]+z?|i)?{_ADVERBS}a{_SETTING}{_AFTER}", 0.55, _says_how)
SAME_SWITCH = Form("把它关了", f"(?:(?:B?i|B?pz?){_ADVERBS}o|Tl*o|o[yL]*(?:i|pz)){_AFTER}", 0.55)
SAME_QUESTION = Form("明天呢", "l*[Tpx]y,*", 0.1, lambda words: words.first("y") == "呢")
UNPARSED = Form("帮我找雨伞", "", 0.05)

QUESTIONS = (QUESTION, LOOK_UP, FORECAST)
LEANING = (SAME_THING, SAME_SWITCH, SAME_QUESTION)
"""These make sense only after another request."""

_IN_ORDER = (
    *(SWITCH, SWITCH_LAST, ADJUST_LAST, ADJUST, VALUE, AIRFLOW, MODE, POWER, ORDER, RESUME, HUSH, PLAY, CALL),
    *(SWITCH_UNKNOWN, SWITCH_FUNCTION, ADJUST_UNKNOWN, RESET),
    *QUESTIONS,
    REMINDER,
    *LEANING,
    SWITCH_FEATURE,
)


def form_of(words: Sentence, first: bool) -> Form | None:
    """The form in which these words make one whole request."""
    for form in _fitting(words.shape.removeprefix("h")):
        # 切换到雪地模式 names its own subject.
        leans = form in LEANING and not (words.has("ux+f") or (words.has("au[xf]") and words.says("^切换")))
        if not (first and leans) and form.check(words):
            return form
    return None


@lru_cache(maxsize=4096)
def _fitting(shape: str) -> list[Form]:
    return [form for form, pattern in _patterns() if pattern.fullmatch(shape)]


@cache
def _patterns() -> list[tuple[Form, re.Pattern[str]]]:
    return [(form, re.compile(f"{_BEFORE}(?:{form.pattern})")) for form in _IN_ORDER]
