"""Reading a sentence about alarms and reminders: what to do, when, and about what.

The sentence is cut at its cue (提醒我) and its noun (闹钟). Courtesies and verbs are peeled off the ends
of the pieces, and what remains is the content. Only a peeled verb decides the action, so 提醒我取消订单
cancels nothing.
"""

import re
from dataclasses import dataclass, field
from datetime import datetime

from yingda.skills.schedule import vocabulary as words
from yingda.skills.schedule.repeats import RepeatMention, find_repeat
from yingda.skills.schedule.vocabulary import MARK
from yingda.zh.text import normalise
from yingda.zh.times import Duration, TimeMention, find_duration, find_times
from yingda.zh.times.durations import DURATION
from yingda.zh.times.mentions import mention_of
from yingda.zh.times.phrases import Phrase

Span = tuple[int, int]

_CUE = re.compile(
    "(?:(?<![的个])提醒|提示|通知|叫醒|喊醒|叫|喊)(?:一下)?(?:我们?|咱们?)(?:一[下声])?|把我[叫喊](?:醒|起来)|提醒一下"
    "|告诉我(?=[要去该])|(?<=[我忙])记(?:一下|住|着|下)"
)
_NOUN = re.compile(
    "(?P<clock>闹[钟铃])|(?P<timer>倒计时|[计定]时器|计时|^(?:请|帮我|给我)*定时)"
    "|(?P<reminder>(?<=[的个])提醒(?:事项)?|提醒(?:事项)?(?!我|一下|咱)|备忘录?)|(?P<any>日程(?:表|安排)?|待办(?:事项)?|行程|事[项宜]|(?<=[的午天么啥些])安排)"
)
_VERB = re.compile(
    f"(?P<CANCEL>{words.CANCEL})|(?P<CHANGE>{words.CHANGE})|(?P<VIEW>{words.VIEW})|(?P<CREATE>{words.CREATE})"
)
_MOVE = re.compile(
    "(?:修改|更改|调整|推迟|延后|延迟|提前|[改调换挪移推])一?下?[成到为至]"
    f"|(?:(?P<later>推迟|延后|延迟|推后|往后[推调延挪])|提前|往前[调挪])(?={DURATION}(?!.*(?:提醒|叫|喊|通知)))"
)
_NOT = "(?<![能可要用])不(?:要|用|必|需要|想)|(?<![特分告区识级性个])别|无需"
_NEGATION = re.compile(f"(?:{_NOT})(?!忘|了?[,。])[^,。]*$")
_FORBIDS = re.compile(f"(?:{_NOT})(?!忘)[^,。]*?(?:{words.CANCEL}|{words.CHANGE}|{words.CREATE})")
_ASKS = re.compile("有没有|哪[些个]|什么|啥|几[个点]|多[少久长]|[了过][吗么没]|有.*[吗么]|了.*[吗么]|是.*[吗么]")
_NOT_OURS = re.compile(
    "怎么(?!样)|如何|为什么|为啥|多少钱|买一?个?闹钟|谢谢你?的?提醒|铃声|音量|声音|什么意思|是什么$(?<=^..是什么)"
)
_SOMEONE_ELSE = re.compile(
    "(?:[他她它谁妈爸哥姐师板们人友]|老[公婆]|领导|同事|医生|刚才?|已经)(?:总是?|又|也|都|没有?|会)?$"
)
_AHEAD = re.compile(f"提前(?={DURATION})")
_UNSUPPORTED = (
    (re.compile("如果|要是|假如|万一|一旦|的话"), "我还不会按条件提醒，请直接告诉我时间"),
    (
        re.compile(f"(?:连续|持续|连着)(?:{DURATION}|{MARK})|除了|除外|为止|直到"),
        "我还不会设置有截止日期或例外的重复提醒",
    ),
    (
        re.compile("每|隔[天周]|[单双]周|工作日|节假日|休息日"),
        "我还不会这样重复，可以说每天、工作日、每周几、每月几号、每年哪天或每几小时",
    ),
)
_GATE = re.compile(
    "提[醒示]|闹[钟铃]|[叫喊]|通知|日程|备忘|行程|事[项宜]|安排|待办|[计定]时|告诉我[要去该]|记[一住着下]|设[置定]|创建|取消|开启一下"
)
_LONGEST = 200


@dataclass(slots=True)
class Sentence:
    """A request, or the part of one that describes a reminder."""

    text: str
    action: str = ""
    """CREATE, VIEW, CHANGE or CANCEL."""
    kind: str = ""
    """`clock`, `timer` or `reminder`; empty for a word that covers them all, such as 日程."""
    noun: Span | None = None
    content: str = ""
    times: list[TimeMention] = field(default_factory=list)
    repeat: RepeatMention | None = None
    ahead: Duration | None = None
    """Ring this long before the time: 提前十分钟."""
    everything: bool = False
    target: "Sentence | None" = None
    """What to change it to."""
    shift: Duration | None = None
    """Or how far to move it."""
    refusal: str = ""
    """Why nothing will be done."""
    weak: bool = False


def read_sentence(original: str, now: datetime) -> Sentence | None:
    text = normalise(original)
    if len(text) > _LONGEST or not _GATE.search(text):
        return None
    cue, noun = _CUE.search(text), _NOUN.search(text)
    body = _body(text, cue)
    outside = _blank(text, body)
    if _NOT_OURS.search(outside) or (cue and _SOMEONE_ELSE.search(text, 0, cue.start())):
        return None
    if (cue or noun) and (move := _MOVE.search(outside)):
        sentence = _read_change(original, move, now)
    else:
        sentence = describe(original, now)
    return sentence if _is_meant(sentence, text, cue, noun) else None


def verbatim_spans(original: str) -> list[Span]:
    """What must stay in one piece: from a reminder's start to the end of its content."""
    text = normalise(original)
    if not _GATE.search(text) or not (anchor := _CUE.search(text) or _NOUN.search(text)):
        return []
    # Only an outright connective before it, or before another request after it, starts something new.
    joints = list(
        re.finditer(
            "[,。;]? ?(?:然后|另外|顺便|还有(?![哪什几多])|并且|接着)|(?:[,。;]|之?后)?再(?=帮我|给我|提醒我|[定设加]|新?建)|[,。;]再",
            text,
        )
    )
    begin = max((joint.end() for joint in joints if joint.end() <= anchor.start()), default=0)
    begin = max(begin, _after_other_request(text, begin, anchor.start()))
    after = (joint for joint in joints if joint.start() >= anchor.end())
    joint = next(
        (
            each
            for each in after
            if anchor.re is _NOUN or "另外" in each[0] or "顺便" in each[0] or _GATE.search(text, each.end())
        ),
        None,
    )
    if joint is None:
        return [(begin, len(text))]
    rest = verbatim_spans(text[joint.end() :])
    return [(begin, joint.start()), *((joint.end() + start, joint.end() + end) for start, end in rest)]


def _after_other_request(text: str, begin: int, anchor: int) -> int:
    """In 打开客厅的灯明天八点提醒我开会 the reminder starts at its time, and in 关灯定个闹钟 at its verb."""
    other = re.compile(
        "(?:请|帮我|给我)*(?:(?:打开|关闭|关掉|关|开|播放|把)[^,。]*?(?:灯|空调|电视|窗帘|风扇|音乐|歌)(?:打开|关[掉了上闭])?"
        "|[^,。]*?(?:天气怎么样|星期几|几号|几点了)),?(?![的提闹])"
    ).match(text, begin, anchor)
    return other.end() if other else begin


def describe(original: str, now: datetime) -> Sentence:
    """Take a sentence apart without asking whether it is about reminders at all."""
    text = normalise(original)
    sentence = Sentence(original)
    cue = _CUE.search(text)
    body = _body(text, cue)
    nouns = list(_NOUN.finditer(_blank(text, body)))
    if nouns:
        named = next((each for each in nouns if each.lastgroup in ("clock", "timer")), nouns[0])
        sentence.noun, sentence.kind = named.span(), "" if named.lastgroup == "any" else named.lastgroup or ""
    elif cue:
        wakes = re.search("醒我|叫醒|喊醒|起来|起床", text.replace("提醒", "")) and "提" not in cue[0]
        sentence.noun, sentence.kind = cue.span(), "clock" if wakes else "reminder"

    masked = _take_times(sentence, text, body, now)
    cuts = sorted([each.span() for each in nouns] + ([cue.span()] if cue else []))
    kept = _peel(sentence, masked, cuts, body)
    pieces = ("".join(original[at] for at in range(*span) if masked[at] != MARK) for span in kept)
    sentence.content = "，".join(piece for piece in pieces if piece.strip())
    frame = _blank(masked, body)
    sentence.everything = re.search("所有|全部|全都|清空|一切|都(?:给我)?(?:取消|删|关|清)", frame) is not None
    _settle_action(sentence, frame, cue)
    if sentence.action == "CREATE":
        sentence.refusal = sentence.refusal or next((why for sign, why in _UNSUPPORTED if sign.search(frame)), "")
    return sentence


def _body(text: str, cue: re.Match[str] | None) -> Span:
    """The user's own words after 提醒我, up to a closing 的闹钟."""
    if cue is None:
        return 0, 0
    closing = (
        each
        for each in _NOUN.finditer(text, cue.end())
        if text.endswith(("的", "这个", "那个"), 0, each.start()) and each.lastgroup != "any"
    )
    return cue.end(), next((each.start() for each in closing), len(text))


def _blank(text: str, span: Span, filler: str = " ") -> str:
    begin, end = span
    return text[:begin] + filler * (end - begin) + text[end:]


def _take_times(sentence: Sentence, text: str, body: Span, now: datetime) -> str:
    """Move the rule and the times into `sentence`, and return the text with them masked."""
    if repeat := find_repeat(text):
        leads = repeat.begin <= body[0] or repeat.begin >= body[1] or not text[body[0] : repeat.begin].strip("在以后要")
        if leads or not find_times(text[: repeat.begin], now):
            sentence.repeat = repeat
            text = _blank(text, (repeat.begin, repeat.end), MARK)
    if sentence.repeat and (start := re.search("从(?=.*(?:开始|起(?![床来])))", text)):
        text = _blank(text, start.span(), MARK)
    if (ahead := _AHEAD.search(text)) and (length := find_duration(text[ahead.end() :])):
        sentence.ahead, span = length.duration, (ahead.start(), ahead.end() + length.end)
        text = _blank(text, span, MARK)

    for mention in find_times(text, now, future=True):
        if not body[0] <= mention.begin < body[1] or _completes(sentence.times, mention, text[body[0] : mention.begin]):
            sentence.times.append(mention)
            text = _blank(text, (mention.begin, mention.end), MARK)
    if not any(each.grain == "clock" for each in sentence.times):
        length = find_duration(_blank(text, body).replace(MARK, " "))
        if length and length.duration.seconds and (sentence.kind == "timer" or not sentence.times):
            sentence.times.append(mention_of(Phrase(length.begin, length.end, offset=length.duration), now))
            text = _blank(text, (length.begin, length.end), MARK)
    text = re.sub(f"(?<={MARK})(?:开始|起)(?=,?{MARK})", lambda found: MARK * len(found[0]), text)
    return re.sub(f"(?<={MARK})[和跟与及、](?={MARK})", MARK, text)


def _completes(taken: list[TimeMention], mention: TimeMention, words_before: str) -> bool:
    """Whether a time inside the content says when to ring: not in 六点提醒我七点开会, but in 明天提醒我七点开会."""
    phrase = mention.phrase
    if mention.grain in ("year", "month") or (phrase.festival and phrase.hour is None and words_before.strip()):
        return False
    if not taken:
        return True
    has_clock = any(each.grain == "clock" for each in taken)
    has_day = any(each.phrase.names_day or each.phrase.offset for each in taken)
    return not has_clock and not phrase.offset and not (has_day and phrase.names_day)


def _peel(sentence: Sentence, masked: str, cuts: list[Span], body: Span) -> list[Span]:
    """The spans of content. The pieces go last to first, since a closing verb outranks an opening one."""
    edges = [0, *(edge for cut in cuts for edge in cut), len(masked)]
    kept = []
    for begin, end in reversed(list(zip(edges[::2], edges[1::2], strict=True))):
        if body[0] and begin == body[0]:
            begin = words.AFTER_CUE.skip(masked, begin, end)
            end = (words.CLOSING if end == len(masked) else words.BEFORE_NOUN).skip_back(masked, begin, end)
        else:
            begin, end = _peel_frame(sentence, masked, begin, end, follows_noun=begin > 0)
        kept.append((begin, end))
    return kept[::-1]


def _peel_frame(sentence: Sentence, masked: str, begin: int, end: int, follows_noun: bool) -> Span:
    if words.NOTHING.skip(masked, begin, end) == end:
        return end, end
    verbs = list(_VERB.finditer(masked, begin, len(masked)))
    verbs = [verb for verb in verbs if verb.start() < end]
    # 的闹钟帮我设置一下; 八点上课定个闹钟.
    if verbs and words.NOTHING.skip(masked, min(verbs[-1].end(), end), end) == end:
        verb = verbs.pop()
        alone = words.NOTHING.skip(masked, begin, verb.start()) == verb.start()
        closes = not follows_noun and "的" not in masked[verb.end() : end].replace(f"{MARK}的", "")
        if alone or closes:
            sentence.action = sentence.action or verb.lastgroup or ""
            end = begin if alone else words.BEFORE_VERB.skip_back(masked, begin, verb.start())
    start = words.OPENING.skip(masked, begin, end)
    if negation := re.compile(_NOT).match(masked, start, end):
        start = words.OPENING.skip(masked, negation.end(), end)
    opening = _VERB.match(masked, start) if start < end and not follows_noun else None
    if opening and not sentence.action:
        sentence.action = opening.lastgroup or ""
        start = words.AFTER_VERB.skip(masked, min(opening.end(), end), end)
    if follows_noun and (label := re.compile("(?:备注|内容|名字|标题)[是为叫]?:?").match(masked, start, end)):
        start = label.end()
    if end == len(masked):
        return start, words.CLOSING.skip_back(masked, start, end)
    return start, words.BEFORE_VERB.skip_back(masked, start, words.BEFORE_NOUN.skip_back(masked, start, end))


def _settle_action(sentence: Sentence, frame: str, cue: re.Match[str] | None) -> None:
    anchor = cue.start() if cue else (sentence.noun or (len(frame),))[0]
    negated = _NEGATION.search(frame, 0, anchor)
    if _FORBIDS.search(frame):
        sentence.refusal = "好的，我什么都不改"
    elif negated or (cue and re.search("取消[^,。]*$", frame[:anchor]) and not sentence.content.startswith("取消")):
        sentence.action = "CANCEL"
    if _ASKS.search(frame) and not (_is_polite(frame) or negated) and not re.search("[了没][,。].", frame):
        sentence.action = "VIEW"
    elif not sentence.action:
        stray = None if cue else _VERB.search(frame)
        timed = cue or any(sentence.content or each.grain == "clock" for each in sentence.times)
        sentence.action = stray.lastgroup or "" if stray else "CREATE" if timed else "VIEW"
    elif (
        sentence.action == "CREATE"
        and "打开" in frame
        and not cue
        and not any(each.grain == "clock" for each in sentence.times)
    ):
        sentence.action = "VIEW"
    if sentence.action == "CANCEL":
        sentence.content = sentence.content.removesuffix("了")
    if sentence.action == "VIEW":
        content = normalise(sentence.content)
        begin = words.QUESTION.skip(content, 0, len(content))
        sentence.content = sentence.content[begin : words.QUESTION.skip_back(content, begin, len(content))]


def _is_polite(frame: str) -> bool:
    """可以帮我把闹钟取消了吗 is a request, though it looks like 闹钟取消了吗."""
    return bool(re.search("可以|能|麻烦|好[吗么]|行[吗么]", frame)) and not re.search(
        "哪[些个]|什么|啥|几[个点]|多少|有没有", frame
    )


def _read_change(original: str, move: re.Match[str], now: datetime) -> Sentence:
    sentence = describe(original[: move.start()], now)
    rest = " " * move.end() + original[move.end() :]
    sentence.text, sentence.action = original, "CHANGE"
    sentence.refusal = "好的，我什么都不改" if _NEGATION.search(move.string, 0, move.start()) else ""
    if move[0][-1] in "成到为至":
        sentence.target = describe(rest, now)
        sentence.noun = sentence.noun or sentence.target.noun
    elif length := find_duration(normalise(rest)):
        sentence.shift = length.duration if move["later"] else -length.duration
    return sentence


def _is_meant(sentence: Sentence, text: str, cue: re.Match[str] | None, noun: re.Match[str] | None) -> bool:
    """Whether the words that matched are really about a reminder: not 叫我小明, nor 去上海的行程."""
    timed = bool(sentence.times or sentence.repeat or sentence.target)
    if cue and cue[0].startswith("提醒"):
        return not re.match("了|过|的(?!闹|提醒)", text[cue.end() :]) or bool(noun)
    if noun and noun[0] in ("行程", "安排", "事项", "事宜"):
        sentence.weak = True
        return (timed or "我" in text) and (
            not sentence.content or (sentence.action != "VIEW" and _VERB.search(text) is not None)
        )
    if noun:
        return timed or not sentence.content or _VERB.search(text) is not None or bool(_ASKS.search(text))
    if cue:
        return timed or sentence.kind == "clock"
    # 设定凌晨三点给宝宝冲奶粉. A device's timer is worded alike, and its skill goes first.
    sentence.weak = True
    sets = re.search("设[置定]|创建|取消|开启一下", text) and not re.search("[开关]机|模式|[0-9十]度", text)
    return bool(
        sets
        and sentence.action in ("CREATE", "CANCEL")
        and sentence.content
        and any(each.grain == "clock" and not each.phrase.offset for each in sentence.times)
    )
