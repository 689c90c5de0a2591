"""One user's reminders in the store."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from msgspec import structs
from sqlalchemy import Connection

from yingda.answerers.skills.schedule.reach import rings_by_itself
from yingda.answerers.skills.schedule.selection import Entry
from yingda.answerers.skills.schedule.timing import Timing, Unsupported
from yingda.engine.turn import Turn
from yingda.services.reminders import next_ring
from yingda.services.store import reminders as store
from yingda.services.store.database import Database
from yingda.zh.days_off import DaysOff
from yingda.zh.times.repeats import Repeat

MOST_REMINDERS = 200
_TOO_MANY = "闹钟和提醒最多{}个，请先取消一些"


class Book:
    """Each change is on disk before its method returns, and so before the user is told."""

    def __init__(self, db: Database, turn: Turn, days_off: DaysOff) -> None:
        self._days_off = days_off
        self._turn = turn
        self._db = db
        self._all = partial(store.of_user, app_id=turn.app.id, user_id=turn.user)

    async def entries(self) -> list[Entry]:
        """Those still to ring, soonest first."""
        entries = filter(None, map(self._entry, await self._db.read(self._all)))
        return sorted(entries, key=lambda entry: entry.timing.due)

    async def add(self, entry: Entry) -> tuple[Entry | None, Entry]:
        """The same reminder as it already was, if any, and the reminder as it is stored. Asking twice makes one."""
        turn, new = self._turn, self._row(replace(entry, id=os.urandom(12).hex()))

        def add(connection: Connection) -> store.Reminder | None:
            self._db.lock(connection, f"reminders {turn.app.id} {turn.user}")
            rows = self._all(connection)
            if same := next((row for row in rows if _are_alike(row, new)), None):
                store.replace(connection, same, structs.replace(new, id=same.id))
                return same
            if sum(map(self._waits, rows)) >= MOST_REMINDERS:
                return None
            store.add(connection, new)
            return new

        if (row := await self._db.write(add)) is None:
            raise Unsupported(_TOO_MANY.format(MOST_REMINDERS))
        return None if row is new else self._entry(row), replace(entry, id=row.id)

    async def write(self, before: Sequence[Entry], after: Sequence[Entry]) -> None:
        """Put `after` in the place of `before`, all or nothing."""
        turn, kept = self._turn, {entry.id for entry in after}

        def write(connection: Connection) -> str:
            self._db.lock(connection, f"reminders {turn.app.id} {turn.user}")
            rows = self._all(connection)
            waiting = {row.id for row in rows if self._waits(row)}
            if any(entry.id in kept and entry.id not in waiting for entry in before):
                return "它刚刚响过或已被取消，没有改成"
            if kept - waiting and len(waiting - {entry.id for entry in before} | kept) > MOST_REMINDERS:
                return _TOO_MANY.format(MOST_REMINDERS)
            store.remove(connection, [entry.id for entry in (*before, *after)])
            for entry in after:
                store.add(connection, self._row(entry))
            return ""

        if refusal := await self._db.write(write):
            raise Unsupported(refusal)

    def _waits(self, row: store.Reminder) -> bool:
        return row.due > self._turn.now.timestamp() or bool(row.repeat or row.seconds_left)

    def _entry(self, row: store.Reminder) -> Entry | None:
        if (due := next_ring(row, self._turn.now, self._days_off)) is None:
            return None
        timing = Timing(due, Repeat.parse(row.repeat) if row.repeat else None)
        return Entry(row.id, row.kind, row.content, timing, row.seconds_left)

    def _row(self, entry: Entry) -> store.Reminder:
        turn, timing = self._turn, entry.timing
        return store.Reminder(
            entry.id,
            turn.app.id,
            turn.user,
            entry.kind,
            entry.content,
            timing.due.timestamp(),
            timing.repeat.stored if timing.repeat else "",
            timing.due.time().isoformat("seconds"),
            by_server=not rings_by_itself(turn.request.device),
            seconds_left=entry.seconds_left,
        )


def _are_alike(old: store.Reminder, new: store.Reminder) -> bool:
    """A series that has days left out is still the same series."""
    repeat = Repeat.parse(old.repeat)
    return structs.replace(old, id=new.id, repeat=repeat.code, due=new.due if repeat.skipped else old.due) == new
