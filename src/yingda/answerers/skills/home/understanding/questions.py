"""Questions about how things are now, and requests about delayed commands."""

from msgspec.structs import replace

from yingda.answerers.skills.home.order import TIMER, Action, Order, Said
from yingda.answerers.skills.home.understanding.orders import Parsed
from yingda.answerers.skills.home.understanding.reading import clauses
from yingda.answerers.skills.home.understanding.targets import aimed, last_said
from yingda.answerers.skills.home.vocabulary import DEVICES
from yingda.nlu.phrasebook import Sentence

_MOST_STRAY = 4
_DETECTED = {"brightness": "light", "volume": "sound"}


def parse_question(sentence: Sentence, *, partial: bool = False) -> Parsed | None:
    """In 温度咋还是不高，告诉我取暖器的温度, one clause asks."""
    if sentence.of("sensed", "place") and sentence.is_a("who_is_in"):
        return Parsed(Order(Action.QUERY, attribute=Said("", "person"), around="home"))
    if sentence.of("direction") and sentence.is_a("how_warm"):
        order = aimed(Order(Action.QUERY, attribute=Said("", "temperature")), sentence)
        return Parsed(order, weak=True) if order else None
    asking = [clause for clause in clauses(sentence) if clause.has("asking")]
    return next(filter(None, (_question(clause, partial) for clause in asking)), None)


def _question(words: Sentence, partial: bool) -> Parsed | None:
    is_request = words.of("look") or any(word.meaning == "remaining" for word in words.of("question"))
    if words.of("look") and (fridge := _fridge(words)):
        return fridge
    if words.has("in_general") or (words.of("modal") and not is_request) or words.has("opening_hours"):
        return None
    asks = words.of("question")
    if not words.of("yes_no", "look") and asks and all(word.meaning == "whether" for word in asks):
        told = [words.text[word.begin : word.end] for word in asks]
        if set(told) <= {"没", "没有", "还没"} and not words[-1:].of("question") and not words.of("state")[1:]:
            return None  # 电视打开没有画面
    order = aimed(Order(Action.QUERY, last_said(words, "question", "yes_no", "look").words), words)
    if order is None:
        return None
    order = replace(order, attribute=_attribute(words, order), about=_state_asked(words))
    if order.device.meaning == "door" and "锁" in words.said:
        order = replace(order, device=Said(order.device.words, "lock"))
    if order.device.meaning == "group" and words.of("sensed"):
        order = replace(order, device=Said())  # 哪些设备电量低 asks the sensors.
    if order.about and not (order.room or order.around) and words.has("surveying"):
        order = replace(order, around="home")
    stray = sum(len(found.whole.said) for found in words.find_all("stray_word"))
    if not order.device:
        if words.is_a("what_is_on"):
            return Parsed(replace(order, device=Said("", "group"), every=True))
        is_of_a_room = order.attribute.meaning in ("temperature", "humidity") and (order.room or order.around)
        is_sensed = (words.of("sensed") and not words.of("attribute")) or words.has("detecting")
        is_sensed = is_sensed and order.attribute.meaning not in ("", "presence")  # 你在家吗
        return Parsed(order) if (is_of_a_room or is_sensed or partial) and not stray else None
    if fridge := _fridge(words):
        return fridge
    is_of_a_sensor = order.device.meaning == "sensor" and not (words.of("me") and words.has("whereabouts"))
    of_state = words.has("about_state") or (order.device.meaning == "lock" and words.is_a("locked_yet"))
    if stray > _MOST_STRAY or not (is_of_a_sensor or of_state or (words.of("look") and not stray)):
        return None
    if not is_of_a_sensor and (words.has("whereabouts") or (stray and order.device.meaning == "door")):
        return None
    if words.of("guessed") and not words.of("state"):
        return None
    if order.attribute.meaning == "presence" and not is_of_a_sensor:
        return None
    is_plain = is_of_a_sensor or (
        words.has("of_the_present") and not stray and order.device.meaning not in ("", "door")
    )
    return Parsed(order, weak=not is_plain)


def _fridge(words: Sentence) -> Parsed | None:
    """Some fridges know what is in them."""
    order = aimed(Order(Action.QUERY, attribute=Said("", "contents")), words) if words.of(*DEVICES) else None
    is_asked = (
        order and order.device.meaning == "freezer" and not words.of("attribute", "how") and words.has("contents")
    )
    return Parsed(order, weak=True) if order and is_asked else None


def _attribute(words: Sentence, order: Order) -> Said:
    asks = {word.meaning: words.text[word.begin : word.end] for word in words.of("question")}
    if named := last_said(words, "attribute") or last_said(words, "sensed"):
        return Said(named.words, _DETECTED.get(named.meaning, named.meaning)) if words.has("detecting") else named
    if "degrees" in asks:
        return Said(asks["degrees"], "temperature")
    if words.of("kind_of_mode"):
        return Said("", "mode")
    return Said("", "remaining") if "remaining" in asks and order.device.meaning != "sensor" else Said()


def _state_asked(words: Sentence) -> str:
    """`turnOn` or `turnOff`, with `count` after it for 有几个灯开着."""
    state = last_said(words, "state").meaning or last_said(words, "switch").meaning
    counts = any(word.meaning in ("count", "amount") for word in words.of("question"))
    return state + " count" * counts if state else ""


def parse_timers(words: Sentence) -> Parsed | None:
    """有哪些定时任务, 取消定时关灯. `about` is the action of the commands that are meant."""
    cancelling = words.match("cancel_timer") if words.of("timer", "time") else None
    what = cancelling.get("what") if cancelling else words if words.is_a("list_timers") else None
    if what is None or not (what.of("timer") or what.of(*DEVICES)):
        return None
    action, about = Action.OFF if cancelling else Action.QUERY, last_said(what, "switch").meaning
    order = aimed(Order(action, "取消" if cancelling else "", attribute=Said("", TIMER), about=about), what)
    # A bare 定时 may be a kitchen timer.
    return Parsed(order, weak=not what.of("timer") or not (order.device or "任务" in what.said)) if order else None
