"""From a sentence to an order: a command, a question about a device, or nothing."""

import re

from msgspec import structs

from yingda.nlu.splitter.things import ANYWHERE, SETTINGS
from yingda.nlu.splitter.tokens import NUMERIC, Sentence
from yingda.skills.home.mood import Core, find_core, loose_core
from yingda.skills.home.order import ALL_ROOMS, Action, Hold, Order, Said
from yingda.skills.home.phrases import GUESSED, join_phrases
from yingda.skills.home.values import attribute_for, read_value

_WORTH_READING = re.compile("[dt]|[oa].*[xfvi]|[xfip].*[oa]|^l*a|jb")
_VERBLESS = re.compile("j(?=[bv])|(?<=[dt])v|(?<=[dt]l)v|(?<=^u)v|(?<=d)f|(?<=dp)f")
_ASKS_STATE = re.compile(
    "(?:是不是|是否|有没有).*[开关锁]|锁[了好上]|状态|情况|剩|多少度|几度|几[档挡]|电量|多少电|好了|完了|完成|结束|里.*(?:有|的)"
)
_CLIMATE_MODES = ("cool", "heat", "dry")
_DEVICELESS = ("temperature", "fanSpeed", "brightness", "humidity", "color")


def parse(sentence: Sentence) -> Order | None:
    """What a sentence asks of the home."""
    if not _WORTH_READING.search(sentence.shape):
        return None
    sentence = join_phrases(_after_retraction(sentence))
    if "r" in sentence.shape or any(token.meaning == "quote" for token in sentence.tokens):
        return None
    verbs = [found.start() for found in re.finditer("(?<![oa])[oa]", sentence.shape)]
    verbless = [found.start() for found in _VERBLESS.finditer(sentence.shape)]
    if "I" in sentence.shape:
        verbs.reverse()  # The first verb may be the condition's.
    for verb in [*verbs[:3], *verbless[:2]]:
        if (core := find_core(sentence, verb)) and (order := _command(sentence, verb, core)):
            return order
    if order := _query(sentence):
        return order
    for verb in verbs[:3]:
        if (core := loose_core(sentence, verb)) and (order := _command(sentence, verb, core, loose=True)):
            return order
    return _unclear(sentence)


def _unclear(sentence: Sentence) -> Order | None:
    """A request of a known device that we can't carry out, which a chat model might claim to have done."""
    shape = sentence.shape
    found = re.search("B[pez]*(d)|[oa][yu]*[pez]*(d)|(d)[^,]*[oa]|[lM](d)z?[ft]|(d)z?tl+[mx]?[vj]", shape)
    if found is None or sentence.tokens[index := found.start(found.lastindex or 0)].meaning == GUESSED:
        return None
    core = loose_core(sentence, index)
    if core is None or (shape[index + 1 : index + 2] == "x" and shape[index - 1] == "o"):
        return None  # 打开电视墙的图片
    room, every = _room(sentence, range(core.begin, core.end))
    return Order(Action.SET, "", room, _said(sentence, index), every=every, hold=Hold.UNCLEAR)


def _after_retraction(sentence: Sentence) -> Sentence:
    """Only the correction counts in 打开空调不对打开风扇."""
    start = sentence.shape.rfind("R") + 1
    if start and re.search("[oa].*d|d.*[oa]", sentence.shape[start:]):
        return Sentence(sentence.text, sentence.tokens[start:], sentence.shape[start:])
    return sentence


def _command(sentence: Sentence, verb: int, core: Core, loose: bool = False) -> Order | None:
    shape = sentence.shape
    span = range(core.begin, core.end)
    devices = [index for index in span if shape[index] == "d"]
    if len({sentence.word(index) for index in devices}) > 1 or _is_about_something_else(sentence, core):
        return None
    if not devices and (mentioned := _mentioned_device(sentence, core.begin)) is not None:
        devices, span = [mentioned], range(core.end)
    device = _said(sentence, devices[0]) if devices else Said()
    if device.meaning == GUESSED and (
        (len(sentence.word(verb)) == 1 and shape[verb + 1 : verb + 2] == "d") or shape[verb] not in "oa"
    ):
        return None  # 开挖土机
    kind = "" if device.meaning in (GUESSED, "scene") else device.meaning
    room, every = _room(sentence, span)
    order = Order(
        Action.SET, sentence.said(verb, verb + 1), room, Said(device.words, kind), every=every, hold=core.hold
    )
    named = next((_said(sentence, index) for index in reversed(span) if shape[index] == "t"), Said())
    if loose and ((device.meaning == GUESSED and not re.search("do|od", shape)) or "odx" in shape[verb : verb + 3]):
        return None
    complete = _with_setting(order, sentence, verb, core, named)
    if complete is None or not (complete.device or _is_clear_without_device(complete, shape)):
        return None
    if "锁" in complete.verb and kind == "door":
        return structs.replace(complete, device=Said(device.words, "lock"))
    return complete


def _is_about_something_else(sentence: Sentence, core: Core) -> bool:
    """As in 座椅温度调高, 关闭电视的主页 and 设置到闪灯模式, but not in 电视屏幕亮度调高."""
    shape = sentence.shape[core.begin : core.end]
    return ("c" in shape and not re.search("dz?cz?t", shape)) or re.search("[ft].*udt$", shape) is not None


def _with_setting(order: Order, sentence: Sentence, verb: int, core: Core, named: Said) -> Order | None:
    """The order with its action, attribute and value; None if they make no command."""
    shape, meaning = sentence.shape, sentence.tokens[verb].meaning
    inside = shape[core.begin : core.end]
    places = {tag: [index for index in range(core.begin, core.end) if shape[index] == tag] for tag in "vfjxa"}
    if shape[verb] == "o" or places["f"]:
        places["x"] = []
    numbers = {sentence.word(index) for index in places["v"] if sentence.tokens[index].meaning == NUMERIC}
    if len(numbers) > 1 or meaning == "move":
        return None
    kind, value = order.device.meaning, Said()
    # The last direction wins: 空调风速这么高 低点儿.
    turns = [
        index
        for index in sorted(places["a"] + places["j"])
        if sentence.tokens[index].meaning in ("increase", "decrease")
    ]
    hint = sentence.word(turns[-1]) if turns else ""
    action = Action(sentence.tokens[turns[-1]].meaning) if turns else Action.SET
    if places["v"]:
        index = places["v"][0]
        token = sentence.tokens[index]
        if not (value := read_value(sentence.said(index, index + 1), token.meaning)):
            return None
        if (
            (shape[verb] == "o"
            and not (named or order.device))
            or (meaning == "turnOff"
            and "position" not in SETTINGS.get(kind, ()))
        ):
            return None
        if (
            token.meaning == NUMERIC
            and shape[verb] != "a"
            and not named
            and not re.search("[度档挡级%分半]", value.words)
        ):
            return None  # 开一个灯
        if token.meaning != NUMERIC or re.search("[到至成为]", sentence.said(verb, index)):
            action = Action.SET
    elif places["f"] or places["x"]:
        if not turns or (places["x"] and not places["f"] and places["x"][-1] > verb):
            return _with_mode(order, sentence, verb, places["f"] or [index for index in places["x"] if index > verb])
    elif shape[verb] == "o" and not turns:
        if "b" in inside and "position" in SETTINGS.get(kind, ()):
            action = Action.INCREASE if meaning == "turnOn" else Action.DECREASE
        elif not named:
            return structs.replace(order, action=Action(meaning))
        elif named.meaning == "volume" and meaning == "turnOff":
            value = Said(order.verb, "0")
        else:
            return None
    elif not turns:
        # 浸泡时间改为三十分钟 is held for its time, so it needs no value.
        return order if "T" in shape[verb : core.end] else None
    if not (named or kind) and any(sentence.tokens[index].meaning in ("cool", "heat") for index in places["f"]):
        hint = "温"  # 暖风调高
    attribute = named or Said("", attribute_for(kind, value, hint))
    return structs.replace(order, action=action, attribute=attribute, value=value)


def _with_mode(order: Order, sentence: Sentence, verb: int, words: list[int]) -> Order | None:
    if not words:
        return None
    first, last = words[0], words[-1]
    said = sentence.said(first, last + 1) if "d" not in sentence.shape[first:last] else sentence.said(last, last + 1)
    mode = Said(said, sentence.tokens[first].meaning if first == last else "")
    order = structs.replace(order, attribute=Said("", "mode"), value=mode)
    if sentence.shape[verb] == "o":
        return structs.replace(order, action=Action(sentence.tokens[verb].meaning))
    if "f" not in sentence.shape[first : last + 1]:
        # 把灯换成新的 has the same shape as a mode that we don't know.
        return (
            structs.replace(order, hold=order.hold or Hold.UNSURE) if order.device.meaning not in ("", "tv") else None
        )
    return order


def _is_clear_without_device(order: Order, shape: str) -> bool:
    """Whether this is about the home though it names no device. 把它关了 is, for want of another skill."""
    if order.attribute.meaning == "mode":
        return order.value.meaning in _CLIMATE_MODES
    if order.attribute.meaning == "color":
        return bool(order.room or order.attribute.words)
    if order.attribute:
        return order.attribute.meaning in _DEVICELESS and not re.search(
            "x[Tt]|W[^F]*t|f[jav]", shape.replace("fa", "a")
        )
    return order.action in (Action.ON, Action.OFF) and "i" in shape and "x" not in shape and order.verb[0] in "开关打"


def _mentioned_device(sentence: Sentence, end: int) -> int | None:
    """The one device that a reason is about: 灯太亮了，调暗一点."""
    devices = [index for index in range(end) if sentence.shape[index] == "d"]
    if len(devices) != 1 or sentence.word(devices[0] + 1)[0] in "上里旁边下":
        return None
    return None if re.match("zx", sentence.shape[devices[0] + 1 :]) else devices[0]


def _room(sentence: Sentence, span: range) -> tuple[Said, bool]:
    places = [_said(sentence, index) for index in span if sentence.shape[index] == "p"]
    rooms = list(dict.fromkeys(place for place in places if place.meaning != ANYWHERE))
    every = next((sentence.said(index, index + 1) for index in span if sentence.shape[index] == "e"), "")
    if len(rooms) > 1:
        return Said("".join(room.words for room in rooms)), bool(every)
    return rooms[0] if rooms else Said(every, ALL_ROOMS) if every else Said(), bool(every)


def _query(sentence: Sentence) -> Order | None:
    shape, text = sentence.shape, sentence.text
    start = shape.rfind(",", 0, shape.find("q")) + 1 if re.search("q.*[dt]", shape) else 0
    asked = shape[start:]
    if not (re.search("[wQq]", asked) or text.rstrip().endswith(("?", "？", "没", "没有"))):
        return None
    judged = any(shape[index] == "J" and sentence.word(index) != "是" for index in range(start, len(shape)))
    if re.search("[HWTIv]|a(?![zL])|m.*d", asked) or judged or ("M" in asked and "q" not in asked):
        return None
    span = range(start, len(shape))
    device = next((_said(sentence, index) for index in span if shape[index] == "d"), Said())
    attribute = next((_said(sentence, index) for index in span if shape[index] == "t"), Said())
    if not attribute and (degrees := re.search("(?:多少|几)度", text)):
        attribute = Said(degrees[0], "temperature")
    if not device and not (
        re.search("(?<!x)pl?z?l?t|p.*w", asked)
        and attribute.meaning in ("temperature", "humidity")
        and "x" not in asked
    ):
        return None
    state = re.search("s|o[Lz]*[wQ,S]|op?z?dw|J.?f|ox?[Lz]|w.{0,2}[tf]", asked) or _ASKS_STATE.search(text)
    unknown = sum(token.end - token.begin for token in sentence.tokens[start:] if token.tag == "x")
    inside = device.meaning == "freezer" and re.search("里|食[物材品]|过期", text) is not None
    if not (state or attribute or ("q" in asked and (not unknown or inside))) or unknown > (12 if inside else 4):
        return None
    if (device.meaning == GUESSED and "s" not in asked) or re.search("有(?:什么|哪些|几种)(?:模式|功能)", text):
        return None
    room, every = _room(sentence, span)
    verb = next(
        sentence.said(index, index + 1) for index in reversed(span) if shape[index] in "wQq,S" or index == start
    )
    kind = "" if device.meaning in (GUESSED, "scene") else device.meaning
    return Order(Action.QUERY, verb, room, Said(device.words, kind), attribute, every=every)


def _said(sentence: Sentence, index: int) -> Said:
    return Said(sentence.said(index, index + 1), sentence.tokens[index].meaning)
