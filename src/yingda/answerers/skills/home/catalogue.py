"""The devices of a home, indexed so that finding one takes the same time however many there are."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from msgspec import Struct, structs

from yingda.answerers.skills.home.order import ALL_ROOMS, Action, Order, Said
from yingda.answerers.skills.home.vocabulary import PLAYERS, SIGNS, kinds_by_word, room_meaning, word_for
from yingda.nlu.lexicon import Lexicon, disjoint
from yingda.nlu.phrasebook import Word
from yingda.zh.text import normalise, squeeze

_BEDROOMS = ("masterBedroom", "secondBedroom", "guestRoom")
_LONGEST_WORD, _LONGEST_ENDING = 8, 5
_KINDS_WITH = {
    "temperature": ("airControl", "heater", "underFloorHeating"),
    "mode": ("airControl",),
    "fanSpeed": ("airControl", "fan"),
    "humidity": ("humidifier", "deHumidifier"),
    **dict.fromkeys(("brightness", "color"), ("light",)),
    **dict.fromkeys(("volume", "playback"), PLAYERS),
    **dict.fromkeys(("channel", "source"), ("tv", "setTopBox")),
}
_MEMBERS = {
    # Never a fridge, a router or a socket.
    "group": (
        *("light", "airControl", "fan", "tv", "speaker", "heater", "humidifier", "deHumidifier", "airCleaner"),
        *("airCooler", "ventilation", "rangeHood", "bathroomMaster", "aroma_machine", "electric_blanket"),
    ),
    "openings": ("door", "window", "lock"),
}
_MEANT_TOGETHER = ("light", "curtain")
_ANYWHERE = [""]


class Scale(NamedTuple):
    """The range of a numeric attribute, and how far 调高一点 moves it."""

    low: float
    high: float
    step: float


class Device(Struct, frozen=True, eq=False):
    id: str
    name: str
    kind: str
    """A type of `things.yaml`, `scene`, `sensor`, or '' for anything else."""
    room: str = ""
    aliases: tuple[str, ...] = ()
    scales: Mapping[str, Scale] = {}
    modes: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    can: frozenset[str] = frozenset()
    """Of `color`, `muted`, `swing`, `playback`, `channel` and `area`."""
    measures: tuple[str, ...] = ()
    """What it senses, as against what it is set to."""
    unit: str = ""
    read_only: bool = False
    guards_entry: bool = False
    """Opening it lets people in."""
    commands: tuple[str, ...] = ()
    """What a scene of the settings does."""

    @property
    def label(self) -> str:
        return self.name if self.room in self.name else self.room + self.name


class Found(NamedTuple):
    devices: Sequence[Device]
    together: bool = False
    """All of them are meant, as by 客厅的灯; otherwise the user must choose."""
    by_kind: bool = False
    """The user said only what type of device it is, rather than a name that several share."""


class Catalogue:
    def __init__(
        self,
        devices: Iterable[Device],
        room_aliases: Mapping[str, Sequence[str]] = {},
        hidden: Iterable[str] = (),
        floors: Mapping[str, Sequence[str]] = {},
    ) -> None:
        """`floors` has the rooms of each, under each of its names."""
        self.devices = {device.id: device for device in devices}
        self._hidden = frozenset(map(_key, hidden))
        self._rooms: defaultdict[str, set[str]] = defaultdict(set)
        self._index: defaultdict[tuple[str, str, str], list[Device]] = defaultdict(list)
        words: dict[str, tuple[str, str]] = {}
        for room in dict.fromkeys([*(each.room for each in self.devices.values() if each.room), *room_aliases]):
            for word in (room, *room_aliases.get(room, ())):
                self._rooms[_key(word)].add(room)
                words[word] = ("area", room_meaning(room))
        for device in self.devices.values():
            words |= dict.fromkeys(self._add(device), ("named", device.kind))
        for room in set().union(*self._rooms.values()):
            self._rooms[room_meaning(room)].add(room)
        self._floors = {_key(floor): set(rooms) for floor, rooms in floors.items()}
        words |= dict.fromkeys(floors, ("area", ""))
        self.vocabulary = tuple(words)
        """The names of its rooms and devices."""
        self.words = Lexicon({word: entry for word, entry in words.items() if _key(word) not in _ordinary_words()})
        """Those of them that the general vocabulary doesn't already read rightly."""

    def names_in(self, text: str) -> list[Word]:
        return [Word(hit.begin, hit.end, *hit.canonical) for hit in disjoint(self.words.find(text, by_sound=False))]

    def find(self, order: Order, here: str = "") -> Found:
        """The devices that an order may mean, to a speaker in the room `here`."""
        if order.chosen:
            return Found(self.with_ids(order.chosen), True)
        if here and not order.spared and order.around != "home" and (not order.room or order.around):
            room = order.room if order.room.meaning not in ("", ALL_ROOMS) else Said(here, room_meaning(here))
            nearby = self.find(structs.replace(order, room=room, exact=False))
            if nearby.devices or order.around == "here":
                return nearby
        found = self._operable(order, self._find(order))
        if order.around == "here" and not order.room:
            return found._replace(together=False)  # We don't know where that is.
        if not order.spared:
            return found
        spared = {device for each in self.spared(order) for device in each}
        return Found([device for device in found.devices if device not in spared], True)

    def spared(self, order: Order) -> list[Sequence[Device]]:
        """The devices of each of an order's exceptions."""
        found = []
        for room, _, name in (line.partition("\t") for line in order.spared.splitlines()):
            place, device = Said(room, room_meaning(room)), Said(name, kinds_by_word().get(normalise(name), ""))
            in_room = self._get("room", "", self._rooms_for(place))
            found.append(self._find(Order(Action.OFF, "", place, device)).devices if name else in_room)
        return found

    def hides(self, order: Order) -> bool:
        """Whether the order names, to the letter, a device that is in the home but out of our reach."""
        return not self._hidden.isdisjoint((_key(order.device.words), _key(order.room.words + order.device.words)))

    def with_ids(self, ids: str) -> list[Device]:
        """Those that still exist of the devices whose ids these are, a line each."""
        return [self.devices[each] for each in ids.split("\n") if each in self.devices]

    def named(self, words: str) -> Sequence[Device]:
        """The devices whose whole name or alias this is."""
        return self._index.get(("whole", _key(words), ""), ())

    def of_kind(self, kind: str) -> Sequence[Device]:
        return self._get("kind", kind, _ANYWHERE)

    def room_named(self, room: Said) -> str:
        """The home's own name for one room; empty if there is none, or several."""
        rooms = self._rooms_for(room)
        return rooms[0] if len(rooms) == 1 and _key(rooms[0]) in self._rooms else ""

    def _operable(self, order: Order, found: Found) -> Found:
        """A sensor may have the name of what it watches."""
        attribute = order.attribute.meaning
        if order.action is not Action.QUERY:
            fitting = [device for device in found.devices if not device.read_only]
        elif not (fitting := [each for each in found.devices if attribute in (*each.measures, *each.scales)]):
            # 扫地机的电量 is a sensor of its own.
            names = [_key(order.device.words), *(_key(device.name) for device in found.devices[:3])]
            sensors = self._get("measure", attribute, _ANYWHERE) if order.device.words else ()
            fitting = [each for each in sensors if any(name in _key(each.name) for name in names)]
        return found._replace(devices=fitting or found.devices)

    def _find(self, order: Order) -> Found:
        name, kind = _key(order.device.words), order.device.meaning
        if not order.device:
            return self._by_attribute(order)
        rooms = self._rooms_for(order.room)
        if kind in _MEMBERS:
            return Found([each for sort in _MEMBERS[kind] for each in self._get("kind", sort, rooms)], True)
        is_general = not name or SIGNS.words("device").get(name) == kind or (kind, name) == ("lock", "门")
        usual = word_for("device", kind) if is_general else name
        if order.exact and (exactly := self.named(order.room.words + name) or self._called(usual, rooms)):
            return Found(exactly)
        locks = self._get("kind", "lock", rooms) if kind == "door" else []
        if is_general and (devices := self._get("kind", kind, rooms) or locks):
            is_one_place = rooms != _ANYWHERE and (len(rooms) == 1 or order.room.meaning != "bedroom")
            at_home = order.around == "home" and order.action is Action.OFF
            is_a_chore = not name and order.switches and kind in ("cleaningRobot", "mower")
            together = order.every or is_a_chore or ((is_one_place or at_home) and kind in _MEANT_TOGETHER)
            named = self._get("name", name, rooms) if rooms != _ANYWHERE and not together else []
            return Found(named or devices, together, by_kind=True)
        spelt = hit.word if (hit := self.words.lookup(name, by_sound=False)) else name
        devices = self._get("name", _key(spelt), rooms) or self._get("ending", name, rooms)
        if not devices and name.startswith("智能") and len(name) > 2:
            return self._find(structs.replace(order, device=Said(name[2:], kind)))  # Every device here is smart.
        if not devices and order.room:
            # 鱼缸的灯 is 鱼缸灯, in whatever room.
            whole = Said(order.room.words + order.device.words, kind)
            if (found := self._find(structs.replace(order, room=Said(), device=whole, exact=False))).devices:
                return found
        return Found(self._lock_of(name, kind, rooms, devices) if kind in ("lock", "door") else devices, order.every)

    def _called(self, name: str, rooms: list[str]) -> list[Device]:
        """卧房电灯 is the 卧室灯."""
        return [each for room in rooms if room for each in self.named(room + name)] if len(rooms) == 1 else []

    def _lock_of(self, name: str, kind: str, rooms: list[str], devices: list[Device]) -> list[Device]:
        """锁上前门 means the lock of that name, not a door. A home's only lock is that of its 大门."""
        if fitting := [each for each in devices if kind == "door" or each.kind == "lock"]:
            return fitting
        door = name.removesuffix("锁")
        alike = (each for end in ("", "锁", "门锁") for each in self._get("name", door + end, rooms))
        locks = self._get("kind", "lock", rooms)
        is_the_way_in = len(locks) == 1 and door in ("大门", "家门", "房门", "防盗门", "入户门")
        return [each for each in alike if each.kind == "lock"] or (locks if is_the_way_in else [])

    def _by_attribute(self, order: Order) -> Found:
        rooms, attribute = self._rooms_for(order.room), order.attribute.meaning
        if order.action is Action.QUERY:
            sensing = self._get("measure", attribute, rooms)
            indoors = [each for each in sensing if order.room or "外" not in each.name]
            return Found([each for each in indoors if each.read_only] or indoors, True)
        kinds = PLAYERS if order.value.meaning == "quiet" else _KINDS_WITH.get(attribute, ())
        devices = [each for kind in kinds for each in self._get("kind", kind, rooms)]
        return Found(devices, order.every or (rooms != _ANYWHERE and kinds == ("light",)), by_kind=True)

    def _rooms_for(self, room: Said) -> list[str]:
        """The home's rooms that these words name, or [''] for anywhere."""
        if not room or room.meaning == ALL_ROOMS:
            return _ANYWHERE
        key = _key(room.words)
        rooms = self._rooms.get(key) or self._rooms.get(room.meaning) or self._floors.get(key)
        if not rooms and room.meaning == "bedroom":
            rooms = {each for meaning in _BEDROOMS for each in self._rooms.get(meaning, ())}
        for floor, on_it in self._floors.items() if not rooms else ():
            if key.startswith(floor):  # 二楼 卫生间
                rest = room_meaning(key.removeprefix(floor))
                rooms = {each for each in on_it if room_meaning(_key(each).removeprefix(floor)) == rest} or rooms
        return sorted(rooms or [key])

    def _get(self, way: str, key: str, rooms: list[str]) -> list[Device]:
        if len(rooms) == 1:
            return self._index.get((way, key, rooms[0]), [])
        return list(dict.fromkeys(device for room in rooms for device in self._index.get((way, key, room), ())))

    def _add(self, device: Device) -> set[str]:
        """Index a device, and return its names less any room that they start with."""
        rooms, names = {"", device.room}, set()
        for name in dict.fromkeys((device.name, *device.aliases)):
            self._index["whole", _key(name), ""].append(device)
            room = self._room_prefix(name)
            if room:
                rooms |= self._rooms.setdefault(_key(room), {room})
            names.add(name[len(room) :].removeprefix("的").strip())
        keys = {("kind", device.kind), ("room", "")} | {("name", _key(name)) for name in names}
        for name in map(_key, names):
            keys |= {("ending", name[-size:]) for size in range(2, min(len(name), _LONGEST_ENDING + 1))}
        # What a water heater measures is not the room's.
        if device.kind in ("sensor", "airControl", "heater", "underFloorHeating", "humidifier", "deHumidifier"):
            keys |= {("measure", attribute) for attribute in device.measures}
        for way, key in keys:
            for room in rooms:
                self._index[way, key, room].append(device)
        return names

    def _room_prefix(self, name: str) -> str:
        plain = normalise(name)
        if plain in kinds_by_word():
            return ""  # 车库门
        for size in range(min(len(name) - 1, _LONGEST_WORD), 1, -1):
            if plain[:size] in self._rooms or plain[:size] in SIGNS.words("room"):
                return name[:size]
        return ""


def ids_of(devices: Iterable[Device]) -> str:
    """What a match keeps of some devices between turns; `Catalogue.with_ids` finds them again."""
    return "\n".join(device.id for device in devices)


def _key(words: str) -> str:
    return squeeze(words).replace("的", "")


@cache
def _ordinary_words() -> frozenset[str]:
    classes = ("room", "place", "attribute", "sensed", "direction")
    return frozenset(kinds_by_word()).union(*map(SIGNS.words, classes))
