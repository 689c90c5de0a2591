"""Reading and changing the stored lists, and saying what was done."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from yingda.answerers.skills.lists import entries
from yingda.answerers.skills.lists.entries import LONGEST_ENTRY, MEMO, MOST_ENTRIES, PHRASES, SHOPPING, things_of
from yingda.base.meaning import Match
from yingda.base.replies import Answer, Ask, Confirm, Decline, Reply
from yingda.engine.turn import Turn
from yingda.zh.numerals import parse_integer

_MOST_SPOKEN = {SHOPPING: 30}
_MOST_SPOKEN_OTHERWISE = 10


async def respond(match: Match, turn: Turn) -> Reply:
    if match.intent == "LISTS":
        return await _lists(turn)
    job = _Job(match, turn)
    if not job.things and match.intent in ("ADD", "REMOVE"):
        return Ask(job.say("what_to_add" if match.intent == "ADD" else "what_to_remove"), "item")
    ways = {"ADD": job.add, "READ": job.read, "FIND": job.find, "REMOVE": job.remove, "CLEAR": job.clear}
    return await ways.get(match.intent, job.undo)()


async def _lists(turn: Turn) -> Reply:
    kinds = [*PHRASES.data["titles"], *await entries.own_lists(turn)]
    titles = [entries.title(kind) for kind in kinds if await entries.load(turn, kind)]
    text = PHRASES.data["replies"]["lists" if titles else "no_lists"].format(lists="、".join(titles))
    return Answer(text, data=[{"list": each} for each in titles])


def undoing(done: Match) -> Match | None:
    """Only what the request really changed is changed back."""
    if "changed" not in done.notes or done.intent == "UNDO":
        return None
    text = PHRASES.data["sentences"]["UNDO"].format(list=done.slots[0].value)
    return replace(done, intent="UNDO", text=text, confirmed=False, weak=False)


class _Job:
    def __init__(self, match: Match, turn: Turn) -> None:
        self._match, self._turn = match, turn
        self._kind, self.things = match.get("list") or MEMO, things_of(match)

    async def add(self) -> Reply:
        if any(len(each) > LONGEST_ENTRY for each in self.things):
            return Decline(self.say("too_long", most=LONGEST_ENTRY))
        if not await entries.open_list(self._turn, self._kind):
            return Decline(self.say("too_many_lists", most=entries.MOST_OWN_LISTS))

        def add(listed: list[str]) -> list[str]:
            longer = listed
            for thing in self.things:
                same = [each for each in longer if self._is_same(each, thing)]
                # A new amount replaces the old one, but a bare 苹果 leaves 两斤苹果 as it is.
                if not same or (
                    thing not in same and len(entries.name_of(thing)) < len(thing) and self._kind == SHOPPING
                ):
                    longer = [*(each for each in longer if each not in same), thing]
            return longer if len(longer) <= MOST_ENTRIES else listed

        before, after = await entries.change(self._turn, self._kind, add)
        if not all(any(self._is_same(each, thing) for each in after) for thing in self.things):
            return Decline(self.say("full", most=MOST_ENTRIES))
        added, _ = self._record(before, after)
        there = [each for each in self.things if each not in added]
        return self.say("added", added) * bool(added) + self.say("already_there", there) * bool(there)

    async def read(self) -> Reply:
        listed = await entries.load(self._turn, self._kind)
        if not listed:
            return self.say("empty")
        text, most = self.say("has", listed, count=len(listed)), _MOST_SPOKEN.get(self._kind, _MOST_SPOKEN_OTHERWISE)
        speech = self.say("has_many", listed[-most:], count=len(listed), most=most) if len(listed) > most else None
        return Answer(text, speech, [{"item": each} for each in listed])

    async def find(self) -> Reply:
        found = entries.about(self.things[0], await entries.load(self._turn, self._kind))
        newest_first = found[::-1][:3]
        return self.say("found", newest_first) if found else self.say("not_there", self.things)

    async def remove(self) -> Reply:
        def remove(listed: list[str]) -> list[str]:
            named = [_named(thing, listed) for thing in self.things]
            return [each for each in listed if [each] not in named]

        before, after = await entries.change(self._turn, self._kind, remove)
        _, removed = self._record(before, after)
        named = {thing: _named(thing, before) for thing in self.things}
        missing = [thing for thing, found in named.items() if not found]
        several = next((found for found in named.values() if len(found) > 1), [])
        words = self.say("removed", removed) * bool(removed) + self.say("not_there", missing) * bool(missing)
        if several:
            asking = entries.request("REMOVE", self._kind)
            return Ask(words + self.say("which", several[:5]), "item", asking, several[:5])
        return words if removed else Decline(words)

    async def clear(self) -> Reply:
        if not self._match.confirmed:
            listed = await entries.load(self._turn, self._kind)
            return Confirm(self.say("confirm_clear", count=len(listed))) if listed else Decline(self.say("empty"))
        self._record(*await entries.change(self._turn, self._kind, lambda _: []))
        return self.say("cleared")

    async def undo(self) -> Reply:
        added, removed = msgspec.json.decode(self._match.notes["changed"], type=tuple[list[str], list[str]])

        def undo(listed: list[str]) -> list[str]:
            return list(dict.fromkeys([*(each for each in listed if each not in added), *removed]))

        await entries.open_list(self._turn, self._kind)
        await entries.change(self._turn, self._kind, undo)
        self._turn.revise(replace(self._match, acts=False, notes={}))
        if removed:
            return self.say("restored", removed[:5], more=PHRASES.data["replies"]["more"] * (len(removed) > 5))
        return self.say("removed", added) if added else self.say("unchanged")

    def say(self, name: str, things: Sequence[str] = (), **values: object) -> str:
        replies = PHRASES.data["replies"]
        joined = ("、" if entries.holds_things(self._kind) else "；").join(things)
        words = replies.get(f"{self._kind}_{name}") or replies[name]
        return str(words).format(list=entries.title(self._kind), things=joined, **values)

    def _is_same(self, one: str, other: str) -> bool:
        return entries.name_of(one) == entries.name_of(other) if self._kind == SHOPPING else one == other

    def _record(self, before: list[str], after: list[str]) -> tuple[list[str], list[str]]:
        """What was added and what was removed. History keeps it, so that it can be taken back."""
        changed = [each for each in after if each not in before], [each for each in before if each not in after]
        self._turn.revise(replace(self._match, notes={"changed": msgspec.json.encode(changed).decode()}))
        return changed


def _named(thing: str, listed: list[str]) -> list[str]:
    if found := PHRASES.read(thing).match("by_place"):
        place = parse_integer(found.said("place")) if found.get("place") else len(listed)
        return listed[place - 1 : place] if place else []
    return entries.called(thing, listed)
