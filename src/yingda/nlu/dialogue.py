"""Replies to a pending question: yes, no, never mind."""

import re

from yingda.zh.text import normalise

_PADDING = re.compile(r"[\W_]|[啊吧呀啦哦噢喔嘞呐哈]|谢谢你?")
_YES = re.compile(r"(?:嗯|是的?|对的?|好的?|行|可以|要|确认|确定|没错|没问题|当然|同意|继续|就这样|请|我|ok|okay|yes)+")
_ONLY_FILLER = re.compile(r"[请我]+")
_NO = re.compile(r"(?:嗯|不是|不对|不行|不好|不可以|不确认|不确定|不同意|不|否|别|错了|no)+了?")
_CANCEL = re.compile(
    r"(?:嗯|那|就|还是|先|我|暂时)*(?:(?:算了|取消|退出|不用|不要|不需要|不必|没事|不想要?|不了|不[开关设定弄查问])了?)+"
)


def is_yes(text: str) -> bool:
    """Only a plain yes counts: 好的但是等一下 and 可以吗 do not."""
    bare = _bare(text)
    return bool(_YES.fullmatch(bare)) and not _ONLY_FILLER.fullmatch(bare) and not text.rstrip().endswith(("?", "？"))


def is_no(text: str) -> bool:
    return not is_yes(text) and bool(_NO.fullmatch(_bare(text)))


def is_cancellation(text: str) -> bool:
    return bool(_CANCEL.fullmatch(_bare(text)))


def _bare(text: str) -> str:
    return _PADDING.sub("", normalise(text))
