"""`smartControlPro`: which home answers, and whether an order is safe to carry out."""

from __future__ import annotations

import logging
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from functools import cached_property
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from msgspec import structs

from yingda.errors import BadInput, Unavailable
from yingda.meaning import Exchange, Match
from yingda.nlu.splitter.things import COLORS, LEVELS
from yingda.replies import Answer, Ask, Confirm, Decline, Replies
from yingda.request import DynamicEntity, Request
from yingda.skill import Skill
from yingda.skills.home import wording
from yingda.skills.home.backend import Backend
from yingda.skills.home.catalogue import Catalogue, Device, room_meaning
from yingda.skills.home.declared import SAMPLES, declare, from_entity, usual_scale
from yingda.skills.home.dialogue import choose, spell_out
from yingda.skills.home.hearing import hear
from yingda.skills.home.operating import ask_which, needs_consent, operate, with_note
from yingda.skills.home.order import ALL_ROOMS, Action, Hold, Order, Said
from yingda.skills.home.values import is_in_steps

if TYPE_CHECKING:
    from yingda.runtime import Runtime
    from yingda.skills.home.home_assistant import HomeAssistant
    from yingda.skills.home.simulated import SimulatedHome
    from yingda.turn import Turn

log = logging.getLogger(__name__)

ENTITY = "home_devices"
"""The dynamic entity in which a client uploads its user's own devices."""
_THIS_SPEAKER = ("音箱", "扬声器")


class HomeSkill(Skill):
    name = "home"
    previews = True

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._settings = settings = runtime.settings.home
        if bool(settings.url) != bool(settings.token):
            raise BadInput("Home Assistant needs both home.url and home.token")
        self._declared = declare(settings.devices, settings.rooms) if settings.devices or settings.rooms else None
        self._uploaded: WeakKeyDictionary[DynamicEntity, Catalogue] = WeakKeyDictionary()

    def understand(self, text: str, turn: Turn) -> Match | None:
        catalogue = self._catalogue(turn.request)
        heard = hear(text, catalogue)
        if heard is None:
            return None
        order = heard.order
        match = order.to_match(heard.text)
        # Any other skill that understands such a sentence has the better claim.
        doubtful = order.hold in (Hold.UNCLEAR, Hold.UNSURE) or not (order.device or order.attribute)
        if order.device.words in _THIS_SPEAKER and order.action not in (Action.ON, Action.OFF) and not order.room:
            doubtful = not (catalogue and catalogue.find(order).devices)
        if heard.alike:
            match = with_note(match, among="\n".join(device.id for device in heard.alike))
        return match.weakened() if doubtful else match

    def respond(self, match: Match, turn: Turn) -> Replies:
        order, backend = Order.from_match(match), self.backend(turn.request)
        if backend is None and not turn.request.device.carries_out:
            return Decline(wording.NO_HOME)
        if order.hold not in (Hold.NONE, Hold.UNSURE):
            return Decline(wording.held(order))
        if order.action is Action.OFF and order.attribute:
            # Firmware that overlooks the attribute would switch the whole device off.
            return Decline(f"我还不能单独关闭{order.value.words}，可以让我换一个模式，或者关掉设备。")
        if not (order.device or order.attribute):
            return Ask(f"要{wording.deed(order, '哪个设备')}？", "device")
        catalogue = self._catalogue(turn.request)
        if catalogue and len(among := self._among(match, catalogue)) > 1:
            return ask_which(match, among)
        return self._on_server(backend, match, turn) if backend else _on_device(match, catalogue, turn)

    def fill(self, match: Match, slot: str, text: str, turn: Turn) -> Match | None:
        order, catalogue = Order.from_match(match), self._catalogue(turn.request)
        if not (catalogue and (among := self._among(match, catalogue))):
            named = hear(order.verb + text, catalogue)
            if named is None or named.order.hold or not named.order.device or hear(text, catalogue):
                return None
            return self.understand(order.verb + text, turn)
        picked = choose(text, order.action, among, catalogue)
        if not picked:
            return None
        if len(picked) > 1 and len(rooms := {device.room for device in picked}) == 1 and not order.room:
            # 卧室的 after 开灯 is 打开卧室的灯, which means all of them.
            room = rooms.pop()
            in_room = structs.replace(order, room=Said(room, room_meaning(room)))
            if room and (found := catalogue.find(in_room)).together and set(found.devices) == set(picked):
                return in_room.to_match()
        if 1 < len(picked) < len(among):
            return with_note(match, among="\n".join(device.id for device in picked))
        order = structs.replace(order, chosen="\n".join(device.id for device in picked))
        return (_naming(order, picked[0]) if len(picked) == 1 else _for_all(order)).to_match()

    def follow_up(self, text: str, previous: Exchange, turn: Turn) -> str | None:
        if previous.match is None:
            return None
        earlier = Order.from_match(previous.match)
        return spell_out(text, earlier, previous.match.notes.get("subject") or wording.subject(earlier))

    def verbatim(self, text: str, turn: Turn) -> Iterable[tuple[int, int]]:
        catalogue = self._catalogue(turn.request)
        return [(hit.begin, hit.end) for hit in catalogue.words.find(text, by_sound=False)] if catalogue else ()

    def hot_words(self, request: Request) -> Iterable[str]:
        catalogue = self._catalogue(request)
        return catalogue.vocabulary if catalogue else ()

    def prepare(self, runtime: Runtime) -> None:
        if runtime.serving:
            hear("打开客厅的空条", self._declared)  # loads the table of sounds

    @asynccontextmanager
    async def lifespan(self) -> AsyncIterator[None]:
        if self._settings.url and self._runtime.serving:
            self._runtime.spawn(self._home_assistant.keep_ready())
        elif self._settings.url:
            try:
                await self._home_assistant.ready()
            except Unavailable as error:
                log.warning("%s", error)
        yield

    def backend(self, request: Request) -> Backend | None:
        """The server-side home of the app that is asking, if it has one."""
        if request.dry_run:
            return None
        if self._settings.url and request.app.home:
            return self._home_assistant
        return self._simulated if self._runtime.demo else None

    @cached_property
    def _home_assistant(self) -> HomeAssistant:
        from yingda.skills.home.home_assistant import HomeAssistant

        return HomeAssistant(self._settings, self._runtime.spawn)

    @cached_property
    def _simulated(self) -> SimulatedHome:
        from yingda.skills.home.simulated import SimulatedHome

        return SimulatedHome(self._runtime.db, declare(self._settings.devices or SAMPLES, self._settings.rooms))

    def _catalogue(self, request: Request) -> Catalogue | None:
        if backend := self.backend(request):
            return backend.catalogue
        for entity in request.entities:
            if entity.name.rpartition(".")[2] == ENTITY:
                if entity not in self._uploaded:
                    self._uploaded[entity] = declare(from_entity(entity.rows), {})
                return self._uploaded[entity]
        return self._declared if request.app.home else None

    @staticmethod
    def _among(match: Match, catalogue: Catalogue) -> Sequence[Device]:
        """The devices that the user has been, or must be, asked to choose from."""
        return catalogue.with_ids(match.notes.get("among", ""))

    async def _on_server(self, backend: Backend, match: Match, turn: Turn) -> Replies:
        understood_with = backend.catalogue
        try:
            await backend.ready()
        except Unavailable as error:
            log.warning("%s", error)
            return Decline(wording.UNREACHABLE)
        # A name that is new may have been taken for an old one that sounds like it.
        if backend.catalogue is not understood_with and (afresh := self.understand(turn.query, turn)):
            turn.match = afresh
            return self.respond(afresh, turn)
        return await operate(backend, match, turn)


def _on_device(match: Match, catalogue: Catalogue | None, turn: Turn) -> Replies:
    """The device carries the frame out as soon as it has it, so every doubt is settled first."""
    order = Order.from_match(match)
    found = catalogue.find(order) if catalogue and order.device else None
    devices = found.devices if found else ()
    if found and len(devices) > 1 and not found.together and not found.by_kind:
        return ask_which(match, devices)
    if found and len(devices) == 1 and not found.by_kind:
        # Firmware knows neither aliases nor where a device is, and might take the type for all of its kind.
        order = _naming(order, devices[0])
        turn.match = structs.replace(order.to_match(match.text), confirmed=match.confirmed)
    if refusal := _implausible(order):
        return Decline(refusal)
    deed = wording.deed(order, wording.subject(order))
    if needs_consent(order, devices) and not match.confirmed:
        return Confirm(f"确定要{deed}吗？")
    return Answer(f"好的，正在{deed}。")


def _implausible(order: Order) -> str:
    """Why no device of this type takes such a value, which was probably misheard; empty if one may."""
    attribute, value, kind = order.attribute.meaning, order.value, order.device.meaning
    if order.action is not Action.SET or attribute in ("", "mode", "color") or is_in_steps(value):
        return ""
    if value.meaning in LEVELS or value.meaning in COLORS or (attribute == "temperature" and kind != "airControl"):
        return ""
    scale = usual_scale(kind, attribute)
    fits = scale.low <= float(value.meaning) <= scale.high
    return "" if fits else wording.out_of_range(wording.subject(order), attribute, scale) + "。"


def _naming(order: Order, device: Device) -> Order:
    name = device.name.removeprefix(device.room) or device.name
    return structs.replace(order, room=Said(device.room, room_meaning(device.room)), device=Said(name, device.kind))


def _for_all(order: Order) -> Order:
    return structs.replace(order, every=True, room=order.room or Said("所有", ALL_ROOMS))
