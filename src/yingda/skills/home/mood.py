"""Whether a sentence that names a device and an action asks for it, now.

A command is found by what it may contain, not by what it may not: the words around the verb must be known
parts of a command, a reason before it, or a purpose after it. Anything else is somebody talking about a
device. The patterns are over shapes: see `nlu.splitter.words.Tag` for the letters.

Each judge gives None for "this is no command", and otherwise the reason to hold it back, if there is one.
"""

import re
from typing import NamedTuple

from yingda.nlu.splitter.tokens import Sentence
from yingda.nlu.splitter.words import Tag
from yingda.skills.home.order import Hold

_OPENING = re.compile("(?:l*a(?=[pz]*d))?(?:[lMBCpezdtfinTIvbcu]|(?<=[dz])y)*$")
_CLOSING = re.compile("(?:[yLpezdtfivbulTIc]|(?<!d)j|j(?![yx])|M(?=[y,]*$)|(?<![dy])a(?![yL]*$))*")
_UNKNOWN_VALUE = re.compile("x[xfjvy]*")
_PURPOSE = r"^(?:(.)\1|(..)\2|[去来].|(?:好|准备)?(?:[睡透看听散通吹]|休息|做饭|取暖|凉快|暖和|降温|走了))"
# After a bare 开, these may as well start a remark: 开空调烧钱.
_CHORE = "^(?:[煮烧热打做烤蒸炖榨充烘晒暖除净扫拖吸玩泡跑按驱换晾洗照].|进行|预热|消毒|加热|加湿)"
_LONGEST_LOOSE = 28
# After their subject and with nothing else, these as often tell what a thing does: 温度升高, 冰箱停止工作.
_HAPPENS = re.compile("[升降增减加提][高低加大少小强弱]|[升降灭熄停]|熄灭|(?:停止|开始)?(?:工作|运[行转])")
_ONLY_HAPPENS = re.compile("上[升涨]|下降|变.?|达到")
_NARRATED = "^[他她](?!.*[了啦])|[走跑][进到回]|[回来]到(?!.*[了啦])|[起转]身|[讲问道喊是],$"


class Command(NamedTuple):
    """A sentence in four parts: 太热了 / 帮我把空调 / 打开吧 / 我要睡了."""

    reason: Sentence
    opening: Sentence
    closing: Sentence
    """From the verb on."""
    purpose: Sentence
    hold: Hold = Hold.NONE

    @property
    def core(self) -> Sentence:
        return self.opening.followed_by(self.closing)

    @property
    def is_requested(self) -> bool:
        """Whether it is put as a favour, which makes a question a command: 能把灯关了吗."""
        return self.opening.has("M") or self.opening.means("ask") or self.reason.has("P$")


def find_command(sentence: Sentence, verb: int) -> Command | None:
    """The command around the predicate at `verb`, or None if the sentence commands nothing."""
    begin, end = _extent(sentence, verb)
    command = _divided(sentence, begin, verb, end)
    holds = (_judge_core(command), _judge_reason(command), _judge_purpose(command))
    if None in holds:
        return None
    found = (*holds, _judge_timing(command))
    return command._replace(hold=next((hold for hold in Hold if hold and hold in found), Hold.NONE))


def guess_command(sentence: Sentence, verb: int) -> Command | None:
    """The clause around `verb` if it has the marks of a request, though not every word of it is understood."""
    shape = sentence.shape
    begin = max(shape.rfind(",", 0, verb), shape.rfind("F", 0, verb)) + 1
    command = _divided(sentence, begin, verb, verb + len(re.split("[,FP]", shape[verb:])[0]))
    core = command.core
    if not core.has("d") or core.has("[HJwnRsq]|[Sm].*[oa]|o[yL]*z") or len(core.said()) > _LONGEST_LOOSE:
        return None
    if core.has("^[^BMl]*d[^B]*M.*Q") and not core.means("ask"):
        return None  # 空调可以用手机控制吗 is about what it can do.
    imperative = len(core.first("o") or core.first("a")) > 1 and core.has("^[lMPTy]*[Boa][^L]*$|oy*$")
    marked = core.means("ask") or core.has("^.?M|B[pez]*d|au[vf]|au?[vfT]y*$|[aj]by*$|^P[pz]*d|^[pz]*dx?ay*$|dT")
    marked = marked or core.says("(?:吧|一下|就行|试试)$|来个")
    if core.has("^[^oa]*d[^oa]*zx$|oxfo") or core.means("hint"):
        return None  # 给我电视的介绍, 打开离车自动关窗, 空调怎么还不启动
    if not (imperative or marked) or _has_title(sentence.part(0, verb)):
        return None
    return command._replace(hold=_judge_timing(command) or Hold.UNSURE)


def _divided(sentence: Sentence, begin: int, verb: int, end: int) -> Command:
    return Command(sentence.part(0, begin), sentence.part(begin, verb), sentence.part(verb, end), sentence.part(end))


def _extent(sentence: Sentence, verb: int) -> tuple[int, int]:
    shape = sentence.shape
    opening, closing = _OPENING.search(shape, 0, verb), _CLOSING.match(shape, verb + 1)
    assert opening and closing
    begin, end = opening.start(), closing.end()
    if "I" in shape[:verb] and "d" in shape[verb:end]:
        # The command in 如果湿度到60%就关掉加湿器 is only what follows 就.
        begin = next((index for index in range(begin, verb) if sentence.word(index) == "就"), begin)
    if shape[verb] == "a" and sentence.word(end - 1)[-1] in "到至成为" and (value := _UNKNOWN_VALUE.match(shape, end)):
        end = value.end()  # 调为 米饭香甜煮
    return begin, end + (shape.startswith("Q", end) or sentence.word(end) in ("?", "了吗"))


def _judge_core(command: Command) -> Hold | None:
    opening, closing = command.opening, command.closing
    if opening.has("n"):
        return Hold.NEGATED
    if command.core.means("hint"):
        # 怎么还不开空调 wants it done, but 空调怎么还不启动 wants to know.
        is_its_subject = "d" in opening.shape and opening.part(opening.shape.index("d")).means("hint")
        return None if is_its_subject else Hold.UNSURE
    if closing.has("^o[yL]*z(?!l*j)|^o[pz]*dz$|^[oa][^d]*[vjb]L?z$") or (closing.has("w$") and not opening.has("M")):
        return None  # 打开的空调, 灯关了吗
    if closing.has("^o[dpz]*jL?$"):
        return None  # 电脑开机慢
    # The question mark of 好吗？ belongs to a tag that has already made it a request.
    question = closing.says("(?<![好行以吧不])[吗么]\\??$|(?<![好行以吧不吗么嘛])\\?$") and closing.has("[Q,]$")
    if question and not command.is_requested:
        # 开灯吗 may be a clipped request; 图书馆周一开门吗 is not.
        is_bare = command.core.has("^[^TL]*d[^TL]*$") and not command.reason.has("[xTI]")
        return Hold.UNSURE if is_bare else None
    if question and command.reason.tokens and not (opening.has("B") or opening.means("ask") or closing.has("y")):
        return Hold.UNSURE  # 感冒了可以开空调吗 asks for advice.
    urged = (
        command.is_requested
        or opening.has("B")
        or (closing.says("吧|呗") and not closing.has("dL"))
        or opening.says("快|赶紧|马上|立[刻即马]|也|都")
    )
    if closing.has("L") and not urged:
        # 关了空调 is a command, 空调开了 a report, and 空调关了 either.
        if not closing.means("turnOff"):
            return None
        return Hold.NONE if closing.has("^oL.*[di]") else Hold.UNSURE
    # These may be about what the machine does or can do: 空调自动关闭, 空调可以调到18度吗, 空调开26度省电.
    capability = opening.has("^[^BM]*d[^B]*M[^lB]*$") and (question or opening.first("M") != "可以")
    capability = capability and not closing.says("一下")
    remark = opening.says("自动$") or (closing.has("^[oa].*[dv]f") and closing.says("(?:省电|节能)$"))
    remark = remark or closing.says("^[^把]*一[盏扇道]")  # Which one? 点亮一盏灯 is as often a figure of speech.
    return Hold.UNSURE if capability or remark or _may_describe(command) else Hold.NONE


def _may_describe(command: Command) -> bool:
    """Whether a subject and its verb have nothing about them that marks an order."""
    opening, closing = command.opening, command.closing
    if command.purpose.has("[^,]") or not opening.has("^[pezdt]+$") or closing.has("[by]"):
        return False
    if opening.says("^(?:室[内温外]|水温)") and not opening.has("d") and not closing.says("^[调设开改]"):
        return True  # A reading: 室内温度二十度.
    verb, is_bare = closing.word(0), closing.has("^.,?$") and not command.reason.tokens
    return bool(_ONLY_HAPPENS.fullmatch(verb) or (is_bare and _HAPPENS.fullmatch(verb)))


def _judge_reason(command: Command) -> Hold | None:
    whole = command.reason.part(0, len(command.reason.shape.rstrip("P")))
    if not whole.tokens:
        return Hold.NONE
    if _has_title(whole):
        return None
    if (whole.has("[IT]") or command.opening.has("^[IT]")) and (whole.said() == "我" or not whole.has("[SH]$")):
        return Hold.NONE  # Its timing decides.
    reason = whole.part(whole.shape.rfind(",") + 1)
    if not reason.tokens:
        if whole.has("^[SHl,]*[SH],+$"):
            return None  # 我昨天，把灯关了
        is_urged = command.is_requested or command.core.says("快|赶紧|现在|吧|一?下")
        is_story = whole.says(f"{_NARRATED}|^(?:昨|前天|上[周次]|去年|那天)(?!.*(?:今天|现在))") and not whole.has("^P")
        return Hold.UNSURE if is_story and not is_urged else Hold.NONE
    if reason.has("W$") or command.opening.word(0) in ("就", "才"):
        return Hold.CONDITIONAL
    ended = reason.has("[FLy]$") or reason.says("不[用要]了$")
    requested = command.opening.part(0, 1).means("ask") or command.opening.has("^lM") or command.reason.has("P$")
    if not ended and not (requested and reason.has("[^SHJwBo]$")):
        return None  # 小明 打开空调
    if not requested and reason.says("^[他她]"):
        return None
    told = whole.says("昨|前天|上周|上次|刚|已经") and command.closing.has("L") and not requested
    if told or (reason.has("[oHwJ]|n(?!.L$)") and not reason.has("F")):
        return Hold.UNSURE
    return Hold.NONE if ended or command.reason.has("[PF]") else Hold.UNSURE


def _judge_purpose(command: Command) -> Hold | None:
    purpose = command.purpose
    if not purpose.has("[^,yL]"):
        return Hold.NONE
    if purpose.says("^,*(?:取消|停|停止|慢着|且慢|打住)[吧啊,。!]*$"):
        return Hold.NEGATED
    if purpose.says("^(?:别|不要)(?:让|再|.{1,2}了)") and purpose.has("^n[Bl]*x") and not purpose.has("[oaQw]"):
        return Hold.NONE  # 关上窗别让雨进来
    if purpose.has("^,.*xy+,?$") and purpose.says("[好行](?:[吗么]|不[好行])") and not command.is_requested:
        return Hold.UNSURE  # 开空调，对宝宝好吗
    if purpose.has("R|n[lB]*[oa]|^,*l*n[yL,]*$"):
        return None if purpose.has("^n") else Hold.NEGATED  # 空调开不了; 开灯，算了
    if purpose.has("^F"):
        return _judge_feeling(command)
    if not purpose.has("^(?:[,PB]|S(?:[PqFxmo]|n[xm])|ml*[xc]|[qm]y*$)"):
        if purpose.has("[JwHQ]"):
            return None
        if purpose.has("^(?!x).*I") or command.closing.has("[IT]$"):
            return Hold.NONE  # Its timing decides.
        strong = len(command.closing.word(0)) > 1 or command.is_requested or command.opening.has("B")
        is_purpose = purpose.says(_PURPOSE) or (strong and purpose.says(_CHORE))
        if not is_purpose or purpose.has("[nFoS]") or len(purpose.said()) > (14 if strong else 5):
            return None  # 打开天窗 说亮话, 开灯 睡觉对眼睛不好
        if purpose.says("好不好|好吗|可以吗|行吗|行不行") and not command.is_requested:
            return Hold.UNSURE
    return Hold.UNSURE if purpose.has("[HwQ]|J.?$|[oa].*[dv]|d.*o") else Hold.NONE


def _judge_feeling(command: Command) -> Hold | None:
    """A feeling straight after the verb is the reason in 打开空调吧太热了, but the result in 开灯很刺眼."""
    if command.purpose.has("[HwQJ]"):
        return None
    if command.is_requested or command.opening.has("B") or command.closing.has("[ybv]$"):
        return Hold.NONE
    if not command.purpose.says("[了啦啊呀]"):
        return None
    return Hold.NONE if len(command.closing.word(0)) > 1 else Hold.UNSURE


def _judge_timing(command: Command) -> Hold:
    """A time or a condition anywhere in the sentence holds the command back, unless it is a part of the reason."""
    reason, opening = command.reason, command.opening
    over = reason.has("[,LF]$")
    now = opening.means("now") and not opening.says("今天")
    marks = [token for index, token in enumerate(reason.tokens) if not (over and (now or _has_come(reason, index)))]
    for token in (*marks, *command.core.tokens, *command.purpose.tokens):
        if token.tag is Tag.IF:
            return Hold.EXCEPTION if token.meaning == "except" else Hold.CONDITIONAL
        if token.tag is Tag.TIME:
            return Hold.LATER
    if opening.word(0) == "一点":
        return Hold.LATER  # One o'clock.
    if opening.has("tuv") and command.closing.has("^o.*d"):
        return Hold.CONDITIONAL  # 温度到30度打开空调
    for index in range(len(opening.tokens)):
        before = (reason.shape + opening.shape[:index])[-1:]
        word = opening.word(index)
        then = word in ("就", "才") or (word == "再" and command.closing.has("^o"))
        if then and before and before not in "ldiCM,":
            return Hold.CONDITIONAL  # 冷了再关空调
    return Hold.NONE


def _has_come(reason: Sentence, index: int) -> bool:
    """Whether a time or an event explains the command (十点了，关灯; 我等下要睡了，关灯) and is not awaited."""
    token, rest = reason.tokens[index], reason.part(index)
    if token.meaning == "soon" and rest.has("[xm]"):
        return True
    if (token.tag is Tag.IF and token.meaning in ("", "except")) or reason.part(0, index).has("u$"):
        return False
    return rest.has("^[^,]*Ly*,$") or (reason.shape == "TL" and reason.says("点"))


def _has_title(words: Sentence) -> bool:
    """Whether what follows these words is a part of something to be played or sent."""
    clause = words.tokens[words.shape.rfind(",") + 1 :]
    return any(token.meaning in ("media", "call") and token.end - token.begin > 1 for token in clause)
