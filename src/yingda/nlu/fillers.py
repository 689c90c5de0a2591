"""What people say around a request without changing it, and what does change it."""

import math
import re
from functools import lru_cache

MARKS = frozenset(" \t\r\n,.!?;:~'\"()、。…“”‘’《》「」【】·")
"""Punctuation, in normalised form, that carries no meaning in speech."""

DECISIVE = frozenset("不别没甭勿开关停高低大小上下增减加前后左右冷热快慢买卖进出0123456789零二两三四五六七八九十百")
"""Characters that turn a request into another one, so a near match may neither drop nor add them."""

_OPENERS = "能不能|可不可以|是否可以|麻烦你|麻烦您|麻烦|劳驾|拜托|请问一下|请问|请你|请您|请|帮我|帮忙|给我|替我|为我"
_CLOSERS = "好不好|行不行|可以吗|好吗|行吗|好么|谢谢你|谢谢|多谢|吧|啊|呀|呢|哈|啦|呗|哦|嘛|哟|喔"
FILLER = re.compile(
    f"{_OPENERS}|{_CLOSERS}|你好|您好|我想知道|我想问|告诉我|我想要|我想|我要|我需要|能否|可以|能够|那个|这个|就是|然后"
    "|赶紧|赶快|快点|马上|立刻|现在|顺便|一下子|一下|一个|嗯|呃|额|哎|诶|喂|那|你|您|我|能|把|将|再|先|就|的|了|个|吗|儿"
)

_LEAD = re.compile(f"(?:{_OPENERS}|[嗯呃,. ])*")
_TAIL = re.compile(f"(?:{_CLOSERS}|[,.!?。 ]){{1,8}}$")
_MARK = re.compile(f"[{re.escape(''.join(sorted(MARKS)))}]")
# Asking whether or how, and telling what happened, are not the request itself.
_ANOTHER_ACT = re.compile("了吗|了没|着吗|过吗|怎么|怎样|如何|为什么|为啥|取消|昨天|刚才|已经|如果|要是")
_REASON = re.compile(
    "因为.{2,14}|.{0,6}(?:太.{1,4}了|[有好]点儿?.{1,4}|好[热冷暗黑亮吵闷饿渴困累]|死了|[看听睡受走]不[清见到着了动]了?)"
    "|我们?(?:要|想|该|准备|快).{1,6}了|我们?.{1,3}了|天.{1,2}了|.{0,4}[没用喝吃]完了|.{1,4}坏了"
)
_REFUSAL = re.compile("[不别没甭勿](?![清见到着了动完])")
# 查下 is 查一下, and 来一杯拿铁 is 来拿铁.
_MEASURE = re.compile("一?[下杯份首张条本件只瓶碗款段部]")
_FILLER_COST = 0.02
_REASON_COST = 0.25


def core(text: str) -> tuple[int, int]:
    """The span of normalised `text` without the politeness at its ends."""
    lead = _LEAD.match(text)
    begin = lead.end() if lead else 0
    tail = _TAIL.search(text, begin)
    end = tail.start() if tail else len(text)
    return (begin, end) if begin < end else (0, len(text))


@lru_cache(maxsize=4096)
def cost_of_ignoring(words: str, at_edge: bool) -> float:
    """How many characters' worth of meaning is lost by leaving out `words`; infinite if it is decisive."""
    words = _MARK.sub("", words)
    rest, fillers = FILLER.subn("", words)
    if _ANOTHER_ACT.search(words) or _REFUSAL.search(rest):
        return math.inf
    if rest and at_edge:
        begin, end = core(words)
        reason = _REASON.match(words, begin, end)
        if reason and not FILLER.sub("", words[reason.end() : end]):
            return _REASON_COST
    if _MEASURE.fullmatch(rest):
        return _REASON_COST
    return len(rest) + fillers * _FILLER_COST if DECISIVE.isdisjoint(rest) else math.inf
