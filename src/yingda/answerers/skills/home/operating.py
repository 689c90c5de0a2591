"""One order in a server-side home: which devices it means, what to ask first, and what to answer."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
from msgspec.structs import replace

from yingda.answerers.skills.home import offers, scheduling, wording
from yingda.answerers.skills.home.asking import ask_which, consent
from yingda.answerers.skills.home.backend import Backend, Change, Refusal, State
from yingda.answerers.skills.home.catalogue import Device, Found, ids_of
from yingda.answerers.skills.home.delayed import MOST_JOBS, Delayed
from yingda.answerers.skills.home.order import TIMER, Action, Hold, Order, Said, with_note
from yingda.answerers.skills.home.reporting import report
from yingda.answerers.skills.home.vocabulary import word_for
from yingda.answerers.skills.home.working import MOST_RECORDS, Steps, carry_out, plan, record, way_back
from yingda.base.meaning import Match
from yingda.base.replies import Answer, Ask, Confirm, Decline, Reply
from yingda.engine.turn import Turn

_MOST_UNDONE = 100
_NOTICED_AT_ONCE = ("brightness", "volume")


@dataclass(frozen=True)
class Operator:
    backend: Backend
    delayed: Delayed
    turn: Turn
    replaces: Match | None = None
    """An earlier order that this one is meant to stand in for."""

    async def operate(self, match: Match) -> Reply:
        order, backend = Order.from_match(match), self.backend
        try:
            if match.notes.get("undoes"):
                return await self._undo(match)
            if order.attribute.meaning == TIMER:
                return await scheduling.about_timers(match, self.delayed, backend.catalogue, backend.label, self.turn)
            return await (self._take_hint(order) if order.hold is Hold.HINT else self._obey(match, order))
        except Refusal as refusal:
            return Decline(self._say(str(refusal)))

    def _say(self, *parts: str) -> str:
        return f"{self.backend.label}{'；'.join(filter(None, parts))}。"

    async def _obey(self, match: Match, order: Order) -> Reply:
        backend, turn = self.backend, self.turn
        found = self._find(order)
        devices = found.devices
        if order.action is Action.QUERY:
            states = await backend.states(turn.app.id, devices)
            turn.revise(with_note(match, subject=devices[0].label) if len(devices) == 1 and order.device else match)
            records = list(map(record, devices[:MOST_RECORDS], states))
            return Answer(self._say(report(order, devices, states)), data=records)
        if len(devices) > 1 and not found.together:
            meant = self._evident(order, devices, await backend.states(turn.app.id, devices)) if found.by_kind else ()
            if not meant:
                return ask_which(match, devices)
            devices = meant
        match = with_note(match, subject=devices[0].label, chosen=devices[0].id) if len(devices) == 1 else match
        turn.revise(match)
        later = scheduling.timetable(order, devices, turn, self.delayed.days_off) if order.when or order.lasting else []
        if later is None:
            return Ask(f"{backend.label}什么时候{wording.deed(order, wording.listed(devices, '和'))}？", "time", match)
        return consent(match, devices, backend.label) or await self._do(match, order, devices, later)

    def _find(self, order: Order) -> Found:
        catalogue = self.backend.catalogue
        for line, spared in zip(order.spared.splitlines(), catalogue.spared(order), strict=True):
            if not spared:
                raise Refusal(f"没有找到{''.join(line.split())}，所以什么都没有动")
        found = catalogue.find(order, self.turn.request.device.room)
        if found.devices:
            return found
        if order.action is Action.QUERY and not order.device:
            what = wording.attribute_name(order.attribute.meaning) or order.attribute.words
            raise Refusal(f"{order.room.words or '家里'}没有能测{what}的设备")
        raise Refusal(f"没有找到{wording.subject(order) if order.device else order.room.words + '相关的设备'}")

    def _evident(self, order: Order, devices: Sequence[Device], states: Sequence[State]) -> Sequence[Device]:
        """Which of several of a type goes without saying: the only one running, or the one called just that."""
        for sign in ("playing", "on") if order.action is not Action.ON or order.lasting else ():
            if running := [device for device, state in zip(devices, states, strict=True) if state.get(sign)]:
                devices = running
                break
        if len(devices) == 1:
            return devices
        named = self.backend.catalogue.named(order.device.words or word_for("device", devices[0].kind))
        return named if len(named) == 1 and named[0] in devices else ()

    async def _do(self, match: Match, order: Order, devices: Sequence[Device], later: scheduling.Later) -> Reply:
        backend, turn = self.backend, self.turn
        if order.attribute.meaning == "area":
            if not (room := backend.catalogue.room_named(order.value)):
                raise Refusal(f"没有找到{order.value.words}")
            order = replace(order, value=Said(room))
        whole = await plan(backend, turn.app.id, order, devices, turn.now)
        is_settled_now = not order.when or (order.action in (Action.SET, Action.ON) and order.attribute)
        if whole.troubles and not whole.steps and is_settled_now:
            raise Refusal("；".join(whole.troubles[:3]))
        promise = scheduling.promised(later, turn)
        if turn.dry_run:
            deed = "" if order.when else f"会{wording.deed(order, wording.listed(devices, '和'))}"
            return (Decline if order.when else Answer)(self._say(deed, promise and f"会在{promise}"))
        # The end is kept before the start is made, so that a crash never leaves a heater on.
        jobs = await self.delayed.add(turn.request, later) if later else []
        if later and not jobs:
            raise Refusal(f"定时任务最多{MOST_JOBS}个，请先取消一些")
        undone = await self._take_back(devices)
        match = with_note(match, jobs=" ".join(jobs)) if jobs else match
        if order.when:
            turn.revise(match)
            return Decline(self._say(undone, f"好的，已定时：{promise}"))

        work = await carry_out(backend, turn.app.id, whole.steps, whole.troubles)
        if work.troubles and not work.done:
            # A device that did not answer may have started, so its end stays.
            return Decline(self._say(undone, work.words, promise))
        back = way_back(whole, work)
        if back is not None and len(back) <= _MOST_UNDONE:
            match = with_note(match, back=msgspec.json.encode(back).decode())
        turn.revise(replace(match, carried_out=backend.is_real or bool(jobs)))
        scene = wording.done(devices, Change("on", True)) if devices[0].commands else ""
        words = work.words or (
            "" if scene else f"{wording.subject(order)}都已经{'关着' if order.action is Action.OFF else '开着'}了"
        )
        return Answer(self._say(undone, scene, words, promise), data=work.records)

    async def _take_back(self, devices: Sequence[Device]) -> str:
        earlier = self.replaces
        if earlier is None or (earlier.notes.get("chosen") == ids_of(devices) and "jobs" not in earlier.notes):
            return ""
        return await self._restore(earlier)

    async def _restore(self, done: Match) -> str:
        turn, ids = self.turn, done.notes.get("jobs", "").split()
        gone = await self.delayed.cancel(turn.request, ids) if ids else []
        work = await carry_out(self.backend, turn.app.id, _way_back(done))
        return "；".join(filter(None, (work.words, f"已取消{scheduling.told(gone, self.delayed, turn)}" * bool(gone))))

    async def _undo(self, match: Match) -> Reply:
        back = _way_back(match)
        devices = self.backend.catalogue.with_ids("\n".join(back))
        opened = [each for each in devices if each.guards_entry and back[each.id][-1].value]
        if opened and not match.confirmed:
            return Confirm(f"{self.backend.label}确定要打开{wording.listed(opened, '和')}吗？", firm=True)
        if self.turn.dry_run:
            return Answer(self._say("会恢复原样"))
        self.turn.revise(replace(match, notes={"kind": match.notes["kind"]}, carried_out=self.backend.is_real))
        return Answer(self._say(await self._restore(match) or "刚才没有改变什么"))

    async def _take_hint(self, hint: Order) -> Reply:
        backend, request = self.backend, self.turn.request
        greeting = "晚安。" * (hint.about == "good_night")  # It may be no more than that.
        if scene := offers.scene_for(hint.about, backend.catalogue):
            order = Order(Action.ON, device=Said(scene.name, "scene"), chosen=scene.id)
            is_plain = not (scene.guards_entry or greeting)
        elif found := await offers.remedy(hint, backend, request.app.id, request.device.room):
            # A complaint that says which light or sound it means is as good as a command, and is easily undone.
            is_named = hint.room or hint.device.words
            order, is_plain = found, bool(is_named and found.chosen and found.attribute.meaning in _NOTICED_AT_ONCE)
        else:
            return Decline(
                self._say("好的" if hint.device.meaning == "scene" else "我看了一下，现在没有能帮上忙的设备")
            )
        if is_plain and not request.overheard:
            return await self._obey(order.to_match(), order)
        name = (
            wording.listed(backend.catalogue.with_ids(order.chosen), "和") if order.chosen else wording.subject(order)
        )
        return Confirm(f"{backend.label}{greeting}要{wording.deed(order, name)}吗？", order.to_match())


def _way_back(done: Match) -> Steps:
    return msgspec.json.decode(done.notes.get("back", "{}"), type=Steps)
