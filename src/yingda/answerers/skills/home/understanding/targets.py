"""The room and the device that some words name."""

from msgspec.structs import replace

from yingda.answerers.skills.home.order import ALL_ROOMS, Order, Said
from yingda.answerers.skills.home.vocabulary import DEVICES, PLACES
from yingda.nlu.phrasebook import Sentence, Word

_AROUND = ("here", "inside", "home")


def said(words: Sentence, word: Word) -> Said:
    text = words.text[word.begin : word.end]
    has_no_meaning = word.kind in ("appliance", "function") or word.meaning == "other"
    return Said(text.removesuffix("的") if word.kind == "area" else text, "" if has_no_meaning else word.meaning)


def last_said(words: Sentence, *kinds: str) -> Said:
    found = words.of(*kinds)
    return said(words, found[-1]) if found else Said()


def aimed(order: Order, words: Sentence) -> Order | None:
    """`order` with the room and the device in `words`; None if they name several."""
    places = [word for word in words.of(*PLACES) if word.meaning not in _AROUND]
    rooms = list(dict.fromkeys(said(words, word) for word in places))
    things = words.of(*DEVICES)
    devices = list(dict.fromkeys(said(words, word) for word in things))
    if len({(word.kind, word.meaning) for word in things}) == 1 and things[0].kind == "device":
        devices = devices[:1]  # 灯的灯光
    if len(devices) == 2 and words.text[things[0].end : things[1].begin] in ("的", "里的", "上的"):
        owner, part = devices
        # 烤箱的开关 is the oven. The tank of 鱼缸的增氧泵 says which pump, as a room would.
        devices = [owner if part.meaning == "switch" else part]
        rooms += (
            [Said(owner.words)]
            if part.meaning != "switch" and (part.meaning != owner.meaning or not part.meaning)
            else []
        )
    if len(devices) > 1 or (len(rooms) > 1 and sum(word.kind == "room" for word in places) > 1):
        return None
    every = last_said(words, "every", "rest").words
    around = next((word.meaning for word in words.of("place") if word.meaning in _AROUND), "")
    room = rooms[0] if len(rooms) == 1 else Said("".join(each.words for each in rooms))  # 二楼 走廊
    if every and not room and around != "here":
        room = Said(every, ALL_ROOMS)
    exact = bool(places and things) and places[-1].end == things[0].begin and not every
    device = devices[0] if devices else Said()
    return replace(order, room=room, device=device, every=bool(every), exact=exact, around=around)


def spared(words: Sentence) -> str:
    """The exceptions in 卧室和书房的灯, as `Order.spared` keeps them."""
    found: list[tuple[str, str]] = []
    room = ""
    for word in words.words:
        if word.kind in DEVICES:
            found.append((room, said(words, word).words))
            room = ""
        elif word.kind in PLACES:
            found += [(room, "")] if room else []
            room = said(words, word).words
    found += [(room, "")] if room else []
    return "\n".join("\t".join(each) for each in found)
