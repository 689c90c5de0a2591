"""Sentences that lean on the one before: follow-ups, and replies to "which one?"."""

import re
from collections.abc import Sequence

from msgspec import structs

from yingda.nlu.lexicon import Lexicon
from yingda.nlu.splitter.sharing import complete
from yingda.nlu.splitter.tokens import read
from yingda.skills.home import wording
from yingda.skills.home.catalogue import Catalogue, Device
from yingda.skills.home.hearing import hear
from yingda.skills.home.order import Action, Hold, Order, Said
from yingda.zh.numerals import parse_integer
from yingda.zh.text import squeeze

_LONGEST_FOLLOW_UP = 24
_ELSEWHERE = re.compile("l*(?P<also>h)?(?P<room>pz?|xz)?(?P<device>x?d)?(?P<end>l?y?|lJ),?")
_ABOUT_IT = re.compile("l*(?:i|(?=t|s))[^oad]*[wQ][yL,]*")
_ALL = re.compile("(?:全部|所有|全都|都|[两三几]个都)(?:要|是|的|(?P<turnOn>打?开)|(?P<turnOff>关[掉闭上]?))?了?")
_ORDINAL = re.compile("第(.{1,3})个")
_PADDING = re.compile("^(?:嗯|就是|就|是|要|我说的是|我是说)+|(?:的|那个|那一个|那台|那盏|吧|啊|呀)+$")


def spell_out(text: str, earlier: Order, subject: str) -> str | None:
    """`text` as a sentence that stands alone, if it leans on `earlier`, which was about `subject`."""
    if len(text) > _LONGEST_FOLLOW_UP or not (subject or earlier.attribute):
        return None
    sentence = read(text)
    # After 半小时后关空调, 卧室的也关了 means then as well.
    if earlier.hold in (Hold.LATER, Hold.CONDITIONAL) and re.search("也|还有|呢", text):
        return None
    if (elsewhere := _ELSEWHERE.fullmatch(sentence.shape)) and re.search("呢|也|还有", text):
        room, device = (sentence.said(*elsewhere.span(name)).removesuffix("的") for name in ("room", "device"))
        # 空调呢 asks about it; it does not ask for the same to be done to it.
        if earlier.hold or not (room or device) or (device and "呢" in text and earlier.action is not Action.QUERY):
            return None
        moved = structs.replace(
            earlier, room=Said(room) if room else earlier.room, device=Said(device or earlier.device.words)
        )
        name = wording.subject(moved)
        if earlier.action is Action.QUERY:
            return f"查一下{name}的{wording.attribute_name(earlier.attribute.meaning) or '状态'}"
        return wording.deed(structs.replace(moved, device=earlier.device), name)
    if _ABOUT_IT.fullmatch(sentence.shape):
        pronoun = sentence.shape.find("i")
        return subject + sentence.said(pronoun + 1, len(sentence.shape))
    # 停止, 取消 and 开始 by themselves are for whatever is playing or ringing.
    verb = sentence.shape.find("o")
    if verb >= 0 and not re.search("[开关]", sentence.word(verb).replace("开始", "")):
        return None
    attribute = wording.attribute_name(earlier.attribute.meaning) if earlier.attribute.meaning != "mode" else ""
    full = complete(sentence, read(subject + attribute), name=subject)
    return full if full != text else None


def choose(text: str, action: Action, devices: Sequence[Device], catalogue: Catalogue) -> Sequence[Device]:
    """Those of `devices` that a reply picks; none if it is about something else."""
    reply = _PADDING.sub("", squeeze(text))
    if every := _ALL.fullmatch(reply):
        return devices if every.lastgroup in (None, action) else ()
    if ordinal := _ORDINAL.fullmatch(reply):
        place = parse_integer(ordinal[1])
        return devices[place - 1 : place] if place else ()
    if not reply or hear(text, catalogue):
        return ()
    reply = reply.replace("的", "")
    by_name: dict[str, list[Device]] = {}
    for device in devices:
        for name in {
            device.label,
            device.name,
            device.room,
            *device.aliases,
            *(device.room + each for each in device.aliases),
        }:
            by_name.setdefault(name.replace("的", ""), []).append(device)
    if reply in by_name:
        return by_name[reply]
    hits = [hit for hit in Lexicon(by_name).find(reply) if hit.end - hit.begin == len(reply)]
    picked = [device for hit in hits for device in hit.canonical]
    return list(dict.fromkeys(picked)) or [device for device in devices if len(reply) > 1 and reply in device.label]
