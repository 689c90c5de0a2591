"""`smartControlPro`: which home answers, and the skill's part in a dialogue.

Most sentences are not about the home, so what only understanding or answering needs is imported on first use.
"""

from __future__ import annotations

import logging
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from msgspec.structs import replace

from yingda.answerers.skills.home.homes import Homes
from yingda.answerers.skills.home.order import TIMER, Action, Hold, Order, Said
from yingda.answerers.skills.home.vocabulary import PHRASES, SIGNS
from yingda.base.meaning import Exchange, Match
from yingda.base.replies import Ask, Decline, Replies
from yingda.base.request import App, DynamicEntity, Request
from yingda.engine import remarks
from yingda.engine.amending import UNDO_SECONDS
from yingda.engine.skill import Setup, Skill
from yingda.errors import Unavailable
from yingda.nlu.repair import read_correction
from yingda.nlu.utterance import Utterance

if TYPE_CHECKING:
    from yingda.answerers.skills.home.backend import Backend
    from yingda.answerers.skills.home.catalogue import Catalogue
    from yingda.answerers.skills.home.simulated import SimulatedDevice
    from yingda.answerers.skills.home.understanding.hearing import Heard
    from yingda.engine.turn import Turn
    from yingda.nlu.phrasebook import Sentence

log = logging.getLogger(__name__)

LONGEST = 120
_LONGEST_FRAGMENT = 24
_SUBJECTS = frozenset(("device", "variety", "appliance", "attribute", "timer"))


class HomeSkill(Skill):
    name = "home"
    previews = True
    about = "控制家里的设备"
    examples = (
        *("打开客厅的灯", "把空调调到26度", "关闭卧室的窗帘", "台灯调亮一点", "十分钟后关闭电视"),
        *("客厅现在多少度", "还有哪些灯没关", "让扫地机器人打扫厨房", "电视声音小一点", "门锁好了吗"),
    )

    def __init__(self, homes: Homes) -> None:
        self.homes = homes
        self._last: tuple[Utterance, Catalogue | None, Heard | None] | None = None

    def understand(self, text: str, turn: Turn) -> Match | None:
        heard = self._hear(turn.saying(text))
        if heard is None:
            return None
        from yingda.answerers.skills.home.claims import Situation, as_match

        request = turn.request
        situation = Situation(self.homes.catalogue(request), self.homes.of(request.app) is not None, request.device)
        return as_match(heard, situation)

    def respond(self, match: Match, turn: Turn) -> Replies:
        from yingda.answerers.skills.home import asking, on_device, wording

        order, backend = Order.from_match(match), self.homes.of(turn.app)
        if backend is None and not turn.request.device.carries_out:
            return Decline(wording.NO_HOME, hint="set home.url, and grant the app the home")
        if order.hold in (Hold.NEGATED, Hold.CONDITIONAL, Hold.UNCLEAR):
            return Decline(wording.held(order))
        if not (order.device or order.attribute):
            return Ask(f"要{wording.deed(order, order.room.words + '哪个设备')}？", "device")
        catalogue = self.homes.catalogue(turn.request)
        if catalogue and len(among := catalogue.with_ids(match.notes.get("among", ""))) > 1:
            return asking.ask_which(match, among)
        return self._on_server(backend, match, turn) if backend else on_device.hand_over(match, catalogue, turn)

    def verbatim(self, text: str, turn: Turn) -> Iterable[tuple[int, int]]:
        catalogue, heard = self.homes.catalogue(turn.request), self._hear(turn)
        if heard and not heard.text and heard.is_one_request:
            return [(0, len(text))]
        return [(word.begin, word.end) for word in catalogue.names_in(text)] if catalogue else ()

    def parts(self, text: str, turn: Turn) -> Sequence[str]:
        heard = self._hear(turn)
        if heard is None or not heard.parsed.further or heard.parsed.order.hold:
            return ()
        from yingda.answerers.skills.home import wording

        first, *further = (heard.parsed.order, *heard.parsed.further)
        return [wording.sentence(first), *(wording.sentence(replace(each, lasting="")) for each in further)]

    def fill(self, match: Match, slot: str, text: str, turn: Turn) -> Match | None:
        from yingda.answerers.skills.home import asking
        from yingda.answerers.skills.home.understanding import fragments

        order, catalogue, reply = Order.from_match(match), self.homes.catalogue(turn.request), self._words(turn)
        if reply is None:
            return None
        if slot == "time":
            return timed.to_match() if (timed := fragments.with_time(reply, order)) else None
        if catalogue and (among := catalogue.with_ids(match.notes.get("among", ""))):
            return asking.with_choice(match, reply, among, catalogue)
        named = fragments.amended(reply, order) if reply.is_a("other_one") else None
        return named.to_match() if named and named.device else None

    def follow_up(self, text: str, previous: Exchange, turn: Turn) -> str | None:
        if previous.match is None or (words := self._words(turn)) is None:
            return None
        if "jobs" in previous.match.notes and not previous.done and words.is_a("called_off"):
            return "取消刚才的定时任务"
        if "jobs" in previous.match.notes and words.is_a("how_long_yet"):
            return "有哪些定时任务"
        if (
            not previous.done
            and words.is_a("other_one")
            and Order.from_match(previous.match).action is not Action.QUERY
        ):
            return None  # What was declined or called off is not done elsewhere.
        return None if read_correction(text) else _spelt_out(words, previous.match)

    def amend(self, match: Match, text: str, turn: Turn) -> Match | None:
        from yingda.answerers.skills.home import wording
        from yingda.answerers.skills.home.understanding import fragments

        earlier, words = Order.from_match(match), self._words(turn)
        if words is None or earlier.hold not in (Hold.NONE, Hold.UNSURE):
            return None
        if order := fragments.amended(words, replace(earlier, hold=Hold.NONE)):
            return order.to_match(wording.sentence(order))
        whole = _spelt_out(words, match)
        found = self.understand(whole, turn) if whole else None
        return replace(found, text=whole) if found and whole else None

    def reverse(self, done: Match, instead: Match | None, turn: Turn) -> Match | None:
        from yingda.answerers.skills.home.correcting import reverse

        return reverse(done, instead, on_server=self.homes.of(turn.app) is not None)

    def serves(self, turn: Turn) -> bool:
        return self.homes.of(turn.app) is not None or turn.request.device.carries_out

    def spellings(self) -> Iterable[str]:
        classes = ("device", "variety", "room", "attribute", "mode", "colour", "switch", "adjust", "level")
        return [*(word for each in classes for word in SIGNS.words(each)), *PHRASES.data["short_by_sound"].split()]

    def hot_words(self, request: Request) -> Iterable[str]:
        catalogue = self.homes.catalogue(request)
        return catalogue.vocabulary if catalogue else ()

    def index(self, entity: DynamicEntity) -> None:
        if catalogue := self.homes.uploaded(entity):
            catalogue.words.find("啊")

    def prepare(self, setup: Setup) -> None:
        if setup.serving:
            from yingda.answerers.skills.home.understanding.hearing import hear

            hear(Utterance("打开客厅的空条", setup.now), None)  # loads the phrases and the table of sounds

    @asynccontextmanager
    async def lifespan(self) -> AsyncIterator[None]:
        await self.homes.open()
        yield

    async def simulated_state(self, app: App) -> list[SimulatedDevice]:
        return await self.homes.simulated_state(app)

    def room_of_satellite(self, app: App, device_id: str) -> str:
        return self.homes.room_of_satellite(app, device_id)

    def _hear(self, turn: Turn) -> Heard | None:
        """The engine asks about one sentence in several ways, so the last reading is kept."""
        utterance, catalogue = turn.utterance, self.homes.catalogue(turn.request)
        if not (self._last and self._last[0] is utterance and self._last[1] is catalogue):
            heard = None
            if _may_be_ours(utterance.text, catalogue):
                from yingda.answerers.skills.home.understanding.hearing import hear

                heard = hear(utterance, catalogue, overheard=turn.request.overheard)
            self._last = utterance, catalogue, heard
        return self._last[2]

    def _words(self, turn: Turn) -> Sentence | None:
        from yingda.answerers.skills.home.understanding.hearing import words_of

        is_short = len(turn.query) <= _LONGEST_FRAGMENT
        return words_of(turn.utterance, self.homes.catalogue(turn.request)) if is_short else None

    async def _on_server(self, backend: Backend, match: Match, turn: Turn) -> Replies:
        from yingda.answerers.skills.home import wording
        from yingda.answerers.skills.home.operating import Operator

        understood_with = backend.catalogue
        try:
            await backend.ready()
        except Unavailable as error:
            log.warning("%s", error)
            return Decline(wording.UNREACHABLE)
        # A name that is new may have been taken for an old one that sounds like it.
        is_as_said = turn.query in turn.request.text and not turn.pending and "undoes" not in match.notes
        afresh = self.understand(turn.query, turn) if backend.catalogue is not understood_with and is_as_said else None
        if afresh and not (afresh.weak and afresh.acts):
            turn.revise(afresh)
            return self.respond(afresh, turn)
        earlier = remarks.previous(turn)
        earlier = earlier if earlier and earlier.route == self.name else None
        if earlier and earlier.match and "刚才" in turn.query and match.get("attr") == TIMER:
            match = replace(match, notes=match.notes | {"jobs": earlier.match.notes.get("jobs", "")})
        replaced = earlier.match if earlier and self._stands_in_for(earlier, turn) else None
        return await Operator(backend, self.homes.delayed, turn, replaced).operate(match)

    def _stands_in_for(self, earlier: Exchange, turn: Turn) -> bool:
        """The corrections that the engine cannot see: of a delayed command, and a bare 卧室的."""
        from yingda.answerers.skills.home.understanding.fragments import is_only_a_room

        if earlier.match is None or turn.index or turn.now.timestamp() - earlier.at > UNDO_SECONDS:
            return False
        notes, said = earlier.match.notes, turn.request.text
        if "jobs" in notes and not earlier.done and not turn.pending and read_correction(said):
            return True
        words = self._words(turn.saying(said)) if "back" in notes and said != turn.query else None
        return words is not None and is_only_a_room(words, Order.from_match(earlier.match))


def _may_be_ours(text: str, catalogue: Catalogue | None) -> bool:
    if len(text) > LONGEST:
        return False
    kinds = {word.kind for word in SIGNS.read(text).words} - {"", "to"}
    if kinds and (len(text) <= _LONGEST_FRAGMENT or not kinds.isdisjoint(_SUBJECTS)):
        return True
    return catalogue is not None and bool(catalogue.names_in(text))


def _spelt_out(words: Sentence, match: Match) -> str | None:
    from yingda.answerers.skills.home import wording
    from yingda.answerers.skills.home.understanding.fragments import spell_out

    earlier = Order.from_match(match)
    if earlier.attribute.meaning == TIMER:
        earlier = replace(earlier, attribute=Said())
    return spell_out(words, earlier, match.notes.get("subject") or wording.subject(earlier))
