"""Words that lean on the home command before them: 把它关了, 卧室的呢; and the 卧室的 of 不对，是卧室的."""

from msgspec.structs import replace

from yingda.answerers.skills.home import wording
from yingda.answerers.skills.home.order import Action, Hold, Order, Said
from yingda.answerers.skills.home.understanding.actions import find_settings
from yingda.answerers.skills.home.understanding.orders import parse_command
from yingda.answerers.skills.home.understanding.questions import parse_question
from yingda.answerers.skills.home.understanding.targets import aimed
from yingda.answerers.skills.home.vocabulary import (
    DEVICES,
    PHRASES,
    PLACES,
    PLAYERS,
    attributes_of,
    implied_attribute,
    word_for,
)
from yingda.nlu.phrasebook import Sentence

_EVERY_DEVICE_HAS = ("", "mode")


def spell_out(words: Sentence, earlier: Order, subject: str) -> str | None:
    """The sentence in full, if it leans on `earlier`, which was about `subject`."""
    if not (subject or earlier.attribute) or earlier.device.meaning == "scene":
        return None
    if words.is_a("other_one"):
        return _elsewhere(words, earlier) if words.has("as_well") or is_only_a_room(words, earlier) else None
    if words.of(*DEVICES, "foreign"):
        return None
    if (found := words.match("another_number")) and earlier.action is Action.SET and earlier.value.meaning.isdigit():
        other = amended(found.slots["value"], earlier)
        return wording.sentence(other) if other else None
    if (question := parse_question(words, partial=True)) and not question.order.room and not question.order.around:
        is_about_it = words.of("pronoun", "state") or _has(earlier, question.order.attribute.meaning or "?")
        return subject + _without(words, "pronoun", "please") if is_about_it and not question.order.device else None
    if earlier.attribute.meaning == "color" and (found := words.match("warmer_light")):
        return f"把{subject}调{found.said('way')}一点"
    parsed = parse_command(words, partial=True)
    if parsed is None or parsed.leftover or parsed.order.device.meaning not in ("", "group"):
        return None
    order = parsed.order
    if words.has("as_well") and (earlier.when or earlier.hold is Hold.CONDITIONAL):
        return None  # After 半小时后关空调, 卧室的也关了 means then as well.
    return _with_device(words, order, earlier, subject)


def is_only_a_room(words: Sentence, earlier: Order) -> bool:
    """卧室的, after a command that named no room, says which was meant."""
    is_room = words.of("room", "area") and words.is_a("other_one") and not words.of(*DEVICES)
    return bool(is_room) and not earlier.room and not words.has("as_well") and earlier.action is not Action.QUERY


def amended(words: Sentence, earlier: Order) -> Order | None:
    """`earlier` with the room, the device, the value or the time in `words` in place of its own."""
    if words.is_a("other_one"):
        return _moved(words, earlier)
    if time := _time_in(words):
        if earlier.lasting and not words.of("time"):
            return replace(earlier, lasting=time)
        return replace(earlier, when=time + "后" * (not words.of("time"))) if earlier.when else None
    settings = list(find_settings(words, earlier.device.meaning))
    if len(settings) != 1 or not words.is_a("sequel") or earlier.action is Action.QUERY:
        return None
    _, attribute, value, unit = settings[0]
    implied = implied_attribute(earlier.device.meaning, value.words, unit)
    keeps = earlier.attribute.meaning not in ("", "mode", "color") and (not unit or unit == earlier.unit)
    attribute = attribute or (earlier.attribute if keeps else Said("", implied))
    is_step = earlier.action in (Action.INCREASE, Action.DECREASE) and earlier.value and not words.of("to")
    action = earlier.action if is_step and attribute == earlier.attribute else Action.SET
    return replace(earlier, action=action, attribute=attribute, value=value, unit=unit)


def _moved(words: Sentence, earlier: Order) -> Order | None:
    new = aimed(earlier, words)
    if new is None or not (new.room or new.device):
        return None
    # The 卧室 of 卧室灯 does not hold for 不对，是台灯.
    is_general = not new.device or bool(words.of("device"))
    keeps_room = not earlier.device or (is_general and new.device.meaning != earlier.device.meaning)
    room = new.room or (earlier.room if keeps_room else Said())
    exact = new.exact or (earlier.exact and not new.device)
    return replace(earlier, room=room, device=new.device or earlier.device, exact=exact, every=False, chosen="")


def _elsewhere(words: Sentence, earlier: Order) -> str | None:
    moved = _moved(words, earlier)
    if moved is None or earlier.hold or earlier.when:
        return None
    # 空调呢 asks about it; it does not ask for the same to be done to it.
    if earlier.action is Action.QUERY or (words.of(*DEVICES) and "呢" in words.said):
        attribute = wording.attribute_name(earlier.attribute.meaning) if earlier.action is Action.QUERY else ""
        return f"查一下{wording.subject(moved)}的{attribute or '状态'}"
    return wording.sentence(moved)


def _with_device(words: Sentence, order: Order, earlier: Order, subject: str) -> str | None:
    kind = earlier.device.meaning
    if order.switches and not set(order.verb.replace("开始", "")) & set("开关闭锁拉"):
        return None  # 停止, 取消 and 开始 by themselves are for whatever is playing or ringing.
    if order.device and "拉" in order.verb and kind == "curtain":
        return f"把{subject}{order.verb}"  # 全拉开
    if order.device and not words.has("as_well") and (order.room.meaning != "all" or not earlier.every):
        return None  # 把客厅的都关了 is about all that is there.
    named = order.attribute.words or implied_attribute("", order.verb + words.said, order.unit)
    if (named or order.attribute.meaning in ("playback", "channel", "color")) and not _has(
        earlier, order.attribute.meaning
    ):
        return None
    if order.attribute.meaning == "mode" and order.value.meaning in ("cool", "heat", "dry") and kind != "airControl":
        return None
    # 再高一点 goes on with the same attribute.
    goes_on = not named and not order.switches and not order.attribute and order.unit != "steps"
    attribute = word_for("attribute", earlier.attribute.meaning) if goes_on else ""
    rest = _without(words, "pronoun", "marker", "please", *PLACES, "of") if words.of(*PLACES, "pronoun") else None
    if order.room and order.room.meaning != "all":
        subject = wording.subject(replace(earlier, room=order.room))
    if order.hold is Hold.NEGATED:
        return subject + (rest or words.said)
    marker = "把" if order.switches and words.of("done") else ""
    return marker + subject + attribute + (rest or _without(words, "marker", "please"))


def _has(earlier: Order, attribute: str) -> bool:
    kind = earlier.device.meaning
    if attribute == "volume" and earlier.attribute.meaning in ("channel", "source"):
        return True
    if attribute in ("playback", "channel", "source"):
        return kind in PLAYERS or (attribute == "playback" and "position" in attributes_of(kind))
    return attribute in (*_EVERY_DEVICE_HAS, earlier.attribute.meaning, *attributes_of(kind))


def _without(words: Sentence, *kinds: str) -> str:
    return "".join(words.text[word.begin : word.end] for word in words.words if word.kind not in kinds)


def with_time(words: Sentence, order: Order) -> Order | None:
    """`order` with the reply to 什么时候？ A day that it named stays: 明天, and then 七点."""
    time = _time_in(words)
    if not time:
        return None
    if order.lasting and not order.when:
        return replace(order, lasting=time)
    keeps_day = words.of("time") and not time.endswith("后") and not PHRASES.read(order.when).of("later", "timer")
    return replace(order, when=order.when * bool(keeps_day) + time + "后" * (not words.of("time")))


def _time_in(words: Sentence) -> str:
    """Empty if there is anything else in them."""
    times = words.of("time", "length")
    is_all = len(times) + len(words.of("tag", "adverb", "softener")) == len(words)
    return "".join(words.text[word.begin : word.end] for word in times) if is_all else ""
