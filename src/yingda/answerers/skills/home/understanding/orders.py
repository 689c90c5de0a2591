"""The orders in a sentence that commands something."""

from typing import NamedTuple

from msgspec.structs import replace

from yingda.answerers.skills.home.order import ALL_ROOMS, Action, Hold, Order, Said
from yingda.answerers.skills.home.understanding.actions import with_actions
from yingda.answerers.skills.home.understanding.commands import Command, find_commands
from yingda.answerers.skills.home.understanding.judging import Verdict, judge
from yingda.answerers.skills.home.understanding.reading import clauses
from yingda.answerers.skills.home.understanding.targets import aimed, last_said, said, spared
from yingda.answerers.skills.home.vocabulary import DEVICES, PHRASES, PLACES, PLAYERS, implied_attribute
from yingda.nlu.phrasebook import Sentence, Word

_DEVICELESS = ("temperature", "fanSpeed", "brightness", "humidity", "source")
_TIMES = ("time", "length", "later", "timer", "clock_word")
_MOST_UNKNOWN = 6
_BY_CERTAINTY = (Hold.NONE, Hold.NEGATED, Hold.CONDITIONAL, Hold.UNSURE)


class Parsed(NamedTuple):
    order: Order
    further: tuple[Order, ...] = ()
    """The other things that the same command sets: the 28 degrees of 空调开制热，二十八度."""
    leftover: tuple[str, ...] = ()
    weak: bool = False
    """Another skill or a document may have the better claim."""


def parse_command(words: Sentence, *, overheard: bool = False, partial: bool = False) -> Parsed | None:
    """The surest command in a sentence. With `partial`, it need not say what it is about."""
    exceptions = ""
    if words.of("except", "besides", "keeping", "rest"):
        words, exceptions = _without_exceptions(words)
    if not exceptions and words.of("not", "keeping", "retraction"):
        words, exceptions = _without_late_exception(words)
    found = [parsed for command in find_commands(words) if (parsed := _parse(command, exceptions, overheard, partial))]
    return min(found, key=lambda each: _BY_CERTAINTY.index(each.order.hold), default=None)


def parse_loosely(words: Sentence) -> Parsed | None:
    """A request of the one device that is named, among words that we cannot place."""
    if words.of("guessed", "foreign", "quote", "other_request", "third", "and") or not words.of(*DEVICES, "attribute"):
        return None
    if (outburst := words.search("outburst")) and not words[: outburst.first][-1:].of("not", "told", "me", "person"):
        order = aimed(Order(Action(outburst.meaning("switch")), outburst.said("switch"), hold=Hold.UNSURE), words)
        return Parsed(order) if order and order.device else None
    for clause in clauses(words):
        is_a_favour = clause.of("please", "favour") or (clause[:2].of("modal") and not clause[:1].of(*DEVICES))
        is_talk = clause.has("talking") and not (is_a_favour and clause[-1:].of("yes_no"))
        if not is_talk and not clause[:-1].of("told", "not", "question", "is") and clause.has("unclear_request"):
            order = aimed(Order(Action.SET, hold=Hold.UNCLEAR), clause)
            if order and not order.device and last_said(clause, "attribute").meaning in ("color", "brightness"):
                order = replace(order, device=Said("灯", "light")) if len(clause.of("")) < 2 else None
            is_mostly_known = len(clause.of("")) <= _MOST_UNKNOWN
            return (
                Parsed(order) if order and order.device and order.device.meaning != "door" and is_mostly_known else None
            )
    return None


def _without_exceptions(words: Sentence) -> tuple[Sentence, str]:
    found = words.search("exception")
    if found is None or not (listed := found.get("spared")):
        return words, ""
    rest = words[found.last - bool(found.get("kept")) :]
    return words[: found.first] + rest[1 if rest[:1].of("of") else 0 :], spared(listed)


def _without_late_exception(words: Sentence) -> tuple[Sentence, str]:
    """Only if the command before it would cover what it names. 关灯，电视别关 is two requests."""
    found = words.search("late_exception")
    if found is None or not (listed := found.get("spared")) or not (rest := words[: found.first]).has("verb"):
        return words, ""
    rest, earlier = _without_late_exception(rest)
    several = {word.meaning for word in rest.of("device") if word.meaning in ("light", "curtain")}
    is_among_them = several and several >= {word.meaning for word in listed.of(*DEVICES)}
    is_elsewhere = rest.of(*PLACES) and listed.of(*PLACES)
    covers = rest.of("every") or (is_among_them and not is_elsewhere)
    return (rest, f"{earlier}\n{spared(listed)}".lstrip("\n")) if covers and not rest.of("not") else (words, "")


def _parse(command: Command, exceptions: str, overheard: bool, partial: bool) -> Parsed | None:
    verdict = judge(command, overheard=overheard)
    command = _with_scenes_as_modes(command)
    if verdict and (listed := _for_each(command, verdict)):
        return Parsed(listed[0], tuple(listed[1:]), verdict.leftover)
    target = _target(command) if verdict else None
    if verdict is None or target is None:
        return None
    orders = with_actions(replace(target, hold=verdict.hold), command) or _timed_off(target, command)
    if not orders:
        return None
    orders = [_timed(_without_device(replace(each, spared=exceptions), command), command) for each in orders]
    order = orders[0]
    if command.core.of("rest") and not (exceptions or order.hold):  # The others than which?
        order = replace(order, hold=Hold.UNSURE)
    if order.hold is Hold.NEGATED and order.action is Action.ON and command.core.is_a("enough"):
        order = replace(order, action=Action.OFF, hold=Hold.UNSURE)
    if not (partial or _is_about_the_home(order, command)):
        return None
    return Parsed(order, tuple(orders[1:]), verdict.leftover)


def _for_each(command: Command, verdict: Verdict) -> list[Order]:
    """电视风扇都关掉 is a list with no 和."""
    opening = command.opening
    devices = opening.of("device", "variety")
    if len(devices) < 2 or not opening.of("every") or opening.of("of", *PLACES):
        return []
    targets = [Order(Action.SET, device=said(opening, word), hold=verdict.hold) for word in devices]
    return [_timed(order, command) for target in targets for order in with_actions(target, command)]


def _with_scenes_as_modes(command: Command) -> Command:
    """A home may have a scene called 阅读模式, and a lamp with a mode of that name."""
    devices = command.core.of(*DEVICES)
    if len(devices) < 2 or not (scenes := [word for word in devices if word.meaning == "scene"]):
        return command

    def reread(words: Sentence) -> Sentence:
        known = [Word(word.begin, word.end, "styled") if word in scenes else word for word in words.words]
        return PHRASES.read(words.text, words.span, known) if words else words

    return command._replace(opening=reread(command.opening), closing=reread(command.closing))


def _target(command: Command) -> Order | None:
    """What the command names, or else what its reason is about: 灯太亮了，调暗一点; 卧室太热了，开空调."""
    order = aimed(Order(Action.SET), command.core)
    if order is None or not (command.before or command.after):
        return order
    reason = command.before or command.after
    # After 不要开空调, only switching it off can be about the same device.
    is_refused = reason.of("not") and reason.of("switch") and command.closing.words[0].meaning != Action.OFF
    leans = not order.device and (command.has_verb or command.closing.of("direction")) and not is_refused
    if leans and reason.of(*DEVICES) and not reason.has("beside_a_device"):
        about = aimed(order, reason[[word.kind in DEVICES for word in reason.words].index(True) :])
        order = replace(order, device=about.device) if about else order
    if not order.room and reason.of("room", "area"):
        for clause in clauses(reason):
            if (found := clause.search("where_it_is")) and (place := found.get("place")):
                order = replace(order, room=said(place, place.words[0]))
    if command.closing[:1].of("switch"):
        return order
    feeling = last_said(reason, "feeling").meaning
    implied = implied_attribute("", feeling) if feeling and not order.device and not command.closing.of("unit") else ""
    is_its_own = implied_attribute("", command.closing.said) and not reason.of("attribute")
    attribute = last_said(reason, "attribute") or Said("", implied)
    return order if is_its_own or not (feeling and attribute) else replace(order, attribute=attribute)


def _without_device(order: Order, command: Command) -> Order:
    """打开离家模式 names a scene, and 把客厅的都关了 all that is there."""
    core = command.core
    if order.device:
        return order
    if order.switches and order.verb.endswith("亮") and (order.room or order.around):
        return replace(order, device=Said("灯", "light"))  # 照亮客厅
    if order.switches and (order.every or order.spared) and not core.of("media"):
        kinds = {line.partition("\t")[2] for line in order.spared.splitlines()} - {""}
        # 除了卧室的灯都关掉 is about lights.
        kind = PHRASES.words("device").get(kinds.pop(), "") if len(kinds) == 1 else ""
        is_sort = kind in ("light", "curtain", "window")
        return replace(order, device=Said("", kind if is_sort else "group"), every=True)
    if order.attribute.meaning == "mode" and core.of("styled") and order.value.meaning not in ("cool", "heat", "dry"):
        name = order.every * order.room.words + order.value.words
        if order.room or PHRASES.read(name).has("scene_name"):
            action = Action.ON if order.action is Action.SET else order.action
            room = Said() if order.room.meaning == ALL_ROOMS else order.room
            return Order(action, order.verb, room, Said(name, "scene"), hold=order.hold)
    if order.attribute.meaning == "mode" and PHRASES.read(order.value.words).has("appliance_work"):
        return replace(order, hold=order.hold or Hold.UNSURE, about="work")
    return order


def _timed_off(order: Order, command: Command) -> list[Order]:
    """空调定时两小时."""
    is_timed = command.core.of("timer") and command.core.of("length", "time") and order.device
    return [replace(order, action=Action.OFF, verb="定时")] if is_timed and not command.core.of("not") else []


def _timed(order: Order, command: Command) -> Order:
    core, start = command.core, command.closing.span[0]
    if command.opening.said.startswith("一点"):
        return replace(order, when="一点")
    times = [word for word in core.of(*_TIMES) if core.text[word.begin : word.end] not in ("今天", "今儿")]
    when, lasting = "", ""
    for word in times:
        words, follows = core.text[word.begin : word.end], word.begin > start and order.verb != "定时"
        if follows and word.kind == "later" and words.startswith("一会"):
            continue  # 风扇开一会儿
        if follows and (word.kind == "length" or core.text[word.begin - 1] in "到至"):
            lasting += words
        else:
            when += words + "后" * (word.kind == "length")
    return replace(order, when=when, lasting=lasting) if times else order


def _is_about_the_home(order: Order, command: Command) -> bool:
    """Even with no device named. 把它关了 is, for want of another skill."""
    core, attribute = command.core, order.attribute.meaning
    if core.of("media") and attribute not in ("playback", "volume"):
        return False
    if core.of("guessed"):
        return command.has_verb and (len(command.verb) > 1 or command.is_urged or core.said[-1] in "仪器炉煲壶扇灶")
    if order.device.words:
        return order.device.meaning in (*PLAYERS, "") or attribute != "playback" or order.value.meaning == "pause"
    if order.device:
        # 我要洗衣服 only tells what the user is about to do.
        return not command.opening.of("me") and order.hold is not Hold.NEGATED and not command.after[1:]
    if attribute == "mode":
        return order.value.meaning in ("cool", "heat", "dry", "quiet") or (order.about == "work" and command.has_verb)
    if attribute == "color":
        return bool(order.room or order.around or order.attribute.words or order.value.words.endswith("光"))
    if attribute in ("volume", "playback"):
        return order.hold is Hold.NONE
    if attribute == "channel":
        return bool(order.value.meaning) or order.value.words.endswith(("卫视", "频道"))
    if attribute:
        return attribute in _DEVICELESS and (command.has_verb or bool(order.attribute.words or core.of("direction")))
    return order.switches and bool(core.of("pronoun") or (order.room and core.of("of"))) and order.verb[0] in "开关打"
