"""Whether what was heard is this skill's to answer, and how surely."""

from typing import NamedTuple

from msgspec.structs import replace

from yingda.answerers.skills.home import wording
from yingda.answerers.skills.home.catalogue import Catalogue, ids_of
from yingda.answerers.skills.home.order import TIMER, Action, Hold, Order, Said, with_note
from yingda.answerers.skills.home.understanding.hearing import Heard
from yingda.answerers.skills.home.vocabulary import kinds_by_word
from yingda.base.meaning import Match
from yingda.base.request import Device
from yingda.nlu.phrasebook import TALK
from yingda.zh.text import normalise

_THIS_SPEAKER = ("音箱", "扬声器", "喇叭")


class Situation(NamedTuple):
    catalogue: Catalogue | None
    on_server: bool
    device: Device

    def has(self, order: Order) -> bool:
        return self.catalogue is not None and bool(self.catalogue.find(order, self.device.room).devices)


def as_match(heard: Heard, situation: Situation) -> Match | None:
    order, further, leftover, weak = heard.parsed
    if order.unit == "unknown" and not situation.on_server:
        # 电饭煲调为米饭香甜 has the same shape as 把灯换成新的, and only a server knows a device's modes.
        order = replace(order, hold=order.hold or Hold.UNSURE)
    if nearest := _nearest(order, situation):
        order, leftover = nearest, (*leftover, order.device.words)
    gives_way = _gives_way(order, weak, situation)
    if gives_way is None:
        return None
    match = order.to_match(heard.text)
    if heard.alike:
        match = with_note(match, among=ids_of(heard.alike))
    leftover += tuple(each.value.words or wording.attribute_name(each.attribute.meaning) for each in further)
    if not (gives_way or leftover or order.hold is Hold.UNSURE):
        return match
    # What `respond` will only decline, or ask about, needs no question before it.
    acts = (
        match.acts and bool(order.device or order.attribute) and (situation.on_server or situation.device.carries_out)
    )
    return replace(match, weak=True, acts=acts, leftover=leftover, doubt=f"要{wording.sentence(order)}吗？" * acts)


def _nearest(order: Order, situation: Situation) -> Order | None:
    """The home has no 小米台灯, but it has one 台灯: that is a guess, to be asked about."""
    catalogue, name = situation.catalogue, normalise(order.device.words)
    ending = next((name[start:] for start in range(1, len(name)) if name[start:] in kinds_by_word()), "")
    is_made_up = ending and name not in kinds_by_word() and order.hold is Hold.NONE and order.action is not Action.QUERY
    if not (catalogue and situation.on_server and is_made_up) or situation.has(order) or catalogue.hides(order):
        return None
    shorter = replace(order, device=Said(ending, order.device.meaning), exact=False)
    devices = catalogue.find(shorter, situation.device.room).devices
    # 床头那个小灯 starts as the 床头灯 does.
    devices = [each for each in devices if normalise(each.name)[:2] == name[:2]] or devices
    if len(devices) != 1:
        return None
    return replace(shorter, room=Said(), device=Said(devices[0].label, devices[0].kind), chosen=devices[0].id)


def _gives_way(order: Order, weak: bool, situation: Situation) -> bool | None:
    """Whether another skill, an agent or a document that fits the sentence has the better claim.

    None leaves the sentence alone.
    """
    attribute = order.attribute.meaning
    if TALK.regex("verb_and_measure").match(normalise(order.device.words)) and not situation.has(order):
        return None
    if order.hold is Hold.HINT:
        return _hint_gives_way(order, situation)
    if attribute == TIMER:
        if not situation.on_server:
            return None if weak else True
        if weak and order.device:
            return False if situation.has(order) else None  # 学校东门几点开 asks about opening hours.
        return weak
    if order.hold is Hold.UNCLEAR and normalise(order.device.words) not in kinds_by_word() and not situation.has(order):
        return None  # Its name was only guessed, too.
    if order.hold is Hold.UNCLEAR or not (order.device or order.attribute):
        return True
    if order.action is Action.QUERY:
        is_sensed = not order.device and attribute not in ("temperature", "humidity")
        if is_sensed or order.device.meaning == "sensor":
            return False if situation.has(order) else None
        return weak and not (situation.on_server and order.about and situation.has(order))
    if not order.device and (attribute in ("volume", "playback") or order.value.meaning == "quiet"):
        return False if _is_for_the_rooms_player(order, situation) else None
    is_implied = order.device and not order.device.words and not order.every
    if not order.device and attribute == "channel":
        return False if situation.has(order) else None  # Or it may be the radio's.
    if is_implied:
        # 打扫一下房间 may be for a hotel's staff.
        return False if situation.has(order) else None if situation.catalogue else True
    is_about_sound = not order.switches and order.device.words in _THIS_SPEAKER
    return weak or (is_about_sound and not order.room and not situation.has(order))


def _hint_gives_way(hint: Order, situation: Situation) -> bool | None:
    if not (situation.on_server and situation.catalogue):
        return True if situation.device.carries_out and hint.device.meaning != "scene" else None
    from yingda.answerers.skills.home import offers

    helps = any(offers.candidates(hint, situation.catalogue, situation.device.room))
    return False if helps or offers.scene_for(hint.about, situation.catalogue) else None


def _is_for_the_rooms_player(order: Order, situation: Situation) -> bool:
    """下一首 is for the speaker that hears it, unless that plays nothing itself or another room is named."""
    device = situation.device
    is_only_a_microphone = device.room and not device.carries_out and device.loudspeaker is None
    is_meant = order.room or is_only_a_microphone
    return situation.on_server and bool(is_meant) and situation.has(replace(order, around="here"))
