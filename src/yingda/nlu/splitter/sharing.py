"""Giving each request the words that it shares with the one before: its subject, its time, its condition."""

import re

from yingda.nlu.splitter.things import SETTINGS
from yingda.nlu.splitter.tokens import Sentence, read
from yingda.nlu.splitter.words import Tag

# Unknown words before 帮我 may be whoever did it: 妈妈帮我把灯关了.
_SCOPE = re.compile("[TISH]|W(?=l*[Bo])|x(?=l+[Boa])")
_REQUEST = re.compile("[lMn]*(?:B|[pezx]*[dctf]|[oam])")
_SUBJECT = re.compile("(?:[pe]z?)*(?P<thing>x?[dc][dcx]*|t|(?<=p)f)f*")
_GAP = re.compile(
    """[lMCTn]*(?:
        B?(?P<pronoun>i)(?=[lMeTn]*[oa])                         # 把它关了
      | o[yL]*(?P<object>i)(?![pdx])                             # 关掉它
      | (?:o[yL]*|B)?pz?(?P<device>)(?=[lenyL,]*(?:[oa]|$))      # 卧室的也打开
      | (?P<subject>)(?=a[yL]*u?[vjbfx]|[oa][byL,]*$|jb|v)       # 再高一点
      | (?:B|a[yL]*)?(?P<owner>)t                                # 风速调小
    )""",
    re.VERBOSE,
)


def share(pieces: list[str]) -> list[Sentence]:
    """The pieces of one utterance, each made to stand alone."""
    requests = [read(pieces[0])]
    scope = _scope(requests[0]) if len(pieces) > 1 else ""
    earlier = requests[0]
    for piece in pieces[1:]:
        earlier = request = read(complete(read(piece), earlier))
        if (own := _scope(request)) or request.has("^[TI]") or request.tokens[0].meaning == "now":
            scope = own
        elif scope and request.has("[oamkv]") and not request.has("r"):
            request = read(scope + request.text)
        elif request.has("^[^M]*[oa][^MwsW]*Q$"):
            # This 吗 belongs with the 能不能 that opened the first request.
            request = read(request.said(0, -1))
        requests.append(request)
    return requests


def complete(sentence: Sentence, earlier: Sentence, name: str = "") -> str:
    """`sentence` with the thing that it leaves out, taken from the request before it.

    `name` is what that thing is called, if the caller knows it better than the general vocabulary does.
    """
    gap = _GAP.match(sentence.shape)
    if gap is None or gap.lastgroup is None or Tag.PLAY in earlier.shape:
        return sentence.text
    begin, end = gap.span(gap.lastgroup)
    if gap.lastgroup == "subject":
        # A subject goes before the adverbs: 空调 再高一点.
        begin = end = len(sentence.shape[:begin].rstrip("lMn"))
    if name and gap.lastgroup in ("pronoun", "object", "subject"):
        missing = earlier.text if gap.lastgroup == "subject" and _lacks_attribute(sentence) else name
    else:
        missing = _missing(gap.lastgroup, sentence, earlier)
    return sentence.said(0, begin) + missing + sentence.said(end) if missing else sentence.text


def _missing(gap: str, sentence: Sentence, earlier: Sentence) -> str:
    subject = _SUBJECT.search(earlier.shape)
    if subject is None:
        return ""
    thing = earlier.tokens[subject.end("thing") - 1]
    if gap == "owner":
        attribute = sentence.tokens[sentence.shape.index(Tag.ATTRIBUTE)].meaning
        if thing.tag is not Tag.DEVICE or attribute not in SETTINGS.get(thing.meaning, ()):
            return ""  # The volume in 打开空调音量调到20 is not the air conditioner's.
    # 座椅按摩 is a thing, but 空调制冷 is a thing and its setting.
    end = subject.end() if thing.tag is Tag.PART else subject.end("thing")
    if gap in ("subject", "device") and _lacks_attribute(sentence) and earlier.part(end).has("^z?t"):
        end = earlier.shape.index(Tag.ATTRIBUTE, end) + 1
    return earlier.said(subject.start("thing") if gap == "device" else subject.start(), end)


def _lacks_attribute(sentence: Sentence) -> bool:
    """Whether a setting needs the earlier attribute to be clear: 调高一点 does, 调到26度 doesn't."""
    return sentence.has("[aj]") and not sentence.has("[tf]") and not sentence.says("[度色光亮暗]")


def _scope(sentence: Sentence) -> str:
    """The opening words that hold for the later requests too: a time, a condition, 他说, 怎么."""
    verb = re.search("[oa]", sentence.shape)
    marks = [mark for mark in _SCOPE.finditer(sentence.shape) if verb and mark.start() < verb.start()]
    if not marks or sentence.has("r|^[lM]*m"):
        return ""
    first, last = marks[0].start(), marks[-1].end()
    if sentence.part(0, first).has("[dc]"):
        return sentence.said(first, last)  # 空调 半小时后 关闭
    request = _REQUEST.search(sentence.shape, last)
    return sentence.said(0, request.start() if request else last)
