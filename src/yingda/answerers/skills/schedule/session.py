"""What every action works with: the order, the user's reminders, and the frame that the device acts on."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import structs

from yingda.answerers.skills.schedule.order import Order
from yingda.answerers.skills.schedule.selection import NOUNS, VENDOR_NAMES, Entry
from yingda.answerers.skills.schedule.timing import Timing
from yingda.answerers.skills.schedule.understanding import describe
from yingda.base.meaning import Match, Slot
from yingda.engine.turn import Turn
from yingda.nlu.utterance import Utterance
from yingda.zh.calendar import weekday_name
from yingda.zh.days_off import DaysOff
from yingda.zh.times.mentions import norm_value
from yingda.zh.times.wording import day_words, moment_words

if TYPE_CHECKING:
    from yingda.answerers.skills.schedule.book import Book
    from yingda.services.store.database import Database

VIEW_CHIP = "我有哪些提醒"
EXAMPLES = ("明天早上7点叫我起床", "10分钟后提醒我喝水")
MOST_SPOKEN = 5
_MOST_UNDONE = 20


@dataclass(frozen=True, slots=True)
class Deed:
    """What an action changed. It is kept in the conversation, so that it can be taken back."""

    before: tuple[Entry, ...] = ()
    after: tuple[Entry, ...] = ()

    @classmethod
    def parse(cls, note: str, now: datetime) -> Deed:
        deed = msgspec.json.decode(note, type=Deed)
        return Deed(*(tuple(_in_zone(each, now) for each in entries) for entries in (deed.before, deed.after)))

    def as_frame(self, intent: str) -> str | None:
        """To firmware, a paused timer is one that is gone. None if it must do nothing."""
        if not any(entry.seconds_left for entry in (*self.before, *self.after)):
            return intent
        ran, runs = (any(not entry.seconds_left for entry in side) for side in (self.before, self.after))
        return intent if ran and runs else "CANCEL" if ran else "CREATE" if runs else None

    def note(self) -> str:
        return msgspec.json.encode(self).decode()


@dataclass
class Session:
    """One request, with the replies that the user has given to our questions about it."""

    order: Order
    match: Match
    turn: Turn
    said_at: datetime
    days_off: DaysOff
    db: Callable[[], Database]

    @property
    def now(self) -> datetime:
        return self.turn.now

    @cached_property
    def book(self) -> Book:
        from yingda.answerers.skills.schedule.book import Book  # A dry run loads no SQLAlchemy.

        return Book(self.db(), self.turn, self.days_off)

    def replies(self, slot: str) -> list[Order]:
        return [describe(Utterance(text, self.said_at)) for text in self.match.notes.get(slot, "").splitlines()]

    @property
    def chose_all(self) -> bool:
        return any(reply.words.has("all_of_them") for reply in self.replies("which"))

    def noting(self, **notes: str) -> Match:
        return structs.replace(self.match, notes=self.match.notes | notes)

    def listed(self, entries: Sequence[Entry]) -> str:
        names = "；".join(entry.name(self.now) for entry in entries[:MOST_SPOKEN])
        return names + "等" * (len(entries) > MOST_SPOKEN)

    def in_full(self, entry: Entry) -> str:
        """The time in words that would show up a misunderstanding."""
        timing, now = entry.timing, self.now
        when = entry.when(now)
        if timing.offset:
            return f"{timing.offset}后（{when.removeprefix('今天')}）"
        if timing.repeat and timing.repeat.interval:
            return f"从{moment_words(timing.due, now)}起{when}"
        if timing.repeat and (timing.due.date() - now.date()).days > 1:
            return f"{when}（从{day_words(timing.due.date(), now.date())}起）"
        # Someone who is up at one may call this morning 明天.
        if now.hour < 4 and not timing.repeat and timing.due.date() == now.date() + timedelta(1):
            return when.replace("明天", f"明天（{timing.due.month}月{timing.due.day}号）")
        if not timing.repeat and (timing.due.date() - now.date()).days > 2:
            return when.replace("号", f"号{weekday_name(timing.due.weekday())}")
        return when

    def report(self, intent: str, entry: Entry | None, deed: Deed, *more: Slot) -> None:
        """The device rings or cancels by the frame, so it gets what was decided rather than what was said."""
        can_be_undone = "undo" not in self.match.notes and len(deed.before) <= _MOST_UNDONE
        notes = {"deed": deed.note()} if can_be_undone else {}
        if entry and intent != "CANCEL":
            notes |= {
                "subject": entry.id,
                "due": entry.timing.due.isoformat(),
                "kind": entry.kind,
                "named": entry.content,
            }
        if any(each.seconds_left for each in deed.after):
            notes["paused"] = "yes"
        frame = deed.as_frame(intent)
        match = structs.replace(self.noting(**notes), intent=frame or intent, carried_out=frame is None)
        self.turn.revise(match.with_slots(*self._slots(entry), *more) if entry else match)

    def old_time(self, entry: Entry) -> Slot:
        return Slot("fromDatetime", entry.when(self.now), _norm(entry.timing))

    def _slots(self, entry: Entry) -> list[Slot]:
        match, timing = self.match, entry.timing
        said = match.slot("datetime") or Slot("datetime", entry.when(self.now))
        name = match.slot("name") or Slot("name", NOUNS[entry.kind])
        slots = [structs.replace(said, norm=_norm(timing)), structs.replace(name, norm=VENDOR_NAMES[entry.kind])]
        if timing.repeat:
            rule = match.slot("repeat") or Slot("repeat", str(timing.repeat))
            slots.append(structs.replace(rule, norm=timing.repeat.code))
            slots += skip_slots(timing)
        if entry.content and match.get("content") != entry.content:
            slots.append(Slot("content", entry.content))
        return slots


def skip_slots(timing: Timing) -> list[Slot]:
    days = ",".join(map(str, timing.repeat.skipped if timing.repeat else ()))
    return [Slot("skip", days, days)] if days else []


def record(entry: Entry) -> dict[str, Any]:
    timing = entry.timing
    return {
        "id": entry.id,
        "name": VENDOR_NAMES[entry.kind],
        "content": entry.content,
        "datetime": timing.due.isoformat(timespec="seconds"),
        "repeat": timing.repeat.code if timing.repeat else "",
    } | ({"secondsLeft": entry.seconds_left} if entry.seconds_left else {})


def _norm(timing: Timing) -> str:
    moment = f"{timing.due:%Y-%m-%dT%H:%M:%S}"
    if timing.offset:
        return norm_value(f"O+{timing.offset.code}", moment)
    return norm_value(moment[10:] if timing.repeat else moment, moment)


def _in_zone(entry: Entry, now: datetime) -> Entry:
    return replace(entry, timing=Timing(entry.timing.due.astimezone(now.tzinfo), entry.timing.repeat))
