"""Ringing reminders, and getting each to its user at least once.

A notice is kept until it is known to have arrived, by whichever way comes first: the user's open
connections (`listening`), a push (`push`), or the user's next request (`collect`).
"""

from __future__ import annotations

import asyncio
import logging
import math
import os
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from datetime import datetime, time
from functools import partial

from msgspec import Struct, structs
from sqlalchemy import Connection

from yingda.base.encodable import encodable
from yingda.errors import Disconnected, Unavailable
from yingda.services.background import Spawn
from yingda.services.store import reminders as store
from yingda.services.store.database import Database, Query
from yingda.zh.days_off import DaysOff
from yingda.zh.times.repeats import Repeat
from yingda.zh.times.wording import moment_words

log = logging.getLogger(__name__)

TICK_SECONDS = 1
HOLD_SECONDS = 60
SEND_SECONDS = 45
"""Less than a hold, so that no other node starts on a notice while this one is still at it."""
PUSH_DELAYS = (5, 30, 120, 600, 3600)
CLOCK_STEP_SECONDS = 3600
"""A clock that goes back by more than this was wrong, and what rang by it is due again."""
_BATCH = 200
_RELOAD_SECONDS = 600


class Notice(Struct, frozen=True):
    id: str
    """The same on every delivery of one ring, so that a client can drop a repeat."""
    app: str
    """The app's id."""
    user: str
    text: str
    due: datetime
    kind: str
    """`clock`, `reminder`, `timer`, or `message` from `notify`."""


Send = Callable[[Notice], Awaitable[asyncio.Future[bool] | None]]
"""Delivers a notice, or raises. If only time can tell whether the client has read it, it returns that as a future."""
_User = tuple[str, str]


class _Listener(Struct, eq=False):
    send: Send
    done_with: set[str]
    """The notices that it has been sent, or that another connection had received before it opened."""


class Reminders:
    def __init__(
        self, db: Database, now: Callable[[], datetime], spawn: Spawn, days_off: DaysOff, *, serving: bool
    ) -> None:
        self.push: Callable[[Notice], Awaitable[bool]] | None = None
        """True if delivered, false if this user has no push address. If it raises, it is tried again."""
        self._db, self._now, self._spawn, self._serving = db, now, spawn, serving
        self._days_off = days_off
        self._loop: asyncio.Task[None] | None = None
        self._listeners: dict[_User, list[_Listener]] = {}
        self._sending: dict[_Listener | None, asyncio.Task[None]] = {}
        """The delivery under way to each connection, and under None, the pushes."""
        self._waiting: set[_User] | None = None
        """Users who may have a notice, so that everyone else's turns cost no query."""
        self._reloaded = self._refreshed = 0.0
        self._ticked = math.inf

    @asynccontextmanager
    async def listening(self, app: str, user: str, send: Send) -> AsyncIterator[None]:
        """Deliver over a connection while it lasts. Every connection of a user, on any node, gets each notice."""
        earlier = await self._db.read(partial(store.notices_of, app_id=app, user_id=user, now=math.inf))
        listener = _Listener(send, {notice.id for notice in earlier if notice.received})
        listeners = self._listeners.setdefault((app, user), [])
        listeners.append(listener)
        self.start()
        try:
            yield
        finally:
            listeners.remove(listener)
            if not listeners:
                del self._listeners[app, user]
            if sending := self._sending.get(listener):
                sending.cancel()

    @asynccontextmanager
    async def collect(self, app: str, user: str) -> AsyncIterator[list[Notice]]:
        """The user's waiting notices. They count as delivered only if the block ends without an error."""
        notices, delivered = await self.take(app, user), False
        try:
            yield notices
            delivered = True
        finally:
            if notices:
                await asyncio.wait([self.settle(notices, delivered)])

    async def take(self, app: str, user: str) -> list[Notice]:
        """The user's waiting notices, which nobody else gets until they are settled or the hold runs out."""
        self.start()
        if self._waiting is not None and (app, user) not in self._waiting:
            return []
        db, now = self._db, self._now().timestamp()
        free, total = await db.read(partial(store.count_notices, app_id=app, user_id=user, now=now))
        if self._waiting and not total:
            self._waiting.discard((app, user))
        if not free:
            return []
        hold = db.write(partial(store.hold_for_user, app_id=app, user_id=user, now=now, until=now + HOLD_SECONDS))
        try:
            return [self._notice(each) for each in await asyncio.shield(hold)]
        except asyncio.CancelledError:
            hold.add_done_callback(lambda held: held.exception() or self.settle(held.result(), delivered=False))
            raise

    def settle(self, notices: Sequence[Notice | store.StoredNotice], delivered: bool) -> asyncio.Future[None]:
        """End what `take` began. The result need not be awaited."""
        return self._record(partial(store.acknowledge if delivered else store.release, ids=[it.id for it in notices]))

    def expect(self, app: str, user: str) -> None:
        """This user has just been given notices."""
        if self._waiting is not None:
            self._waiting.add((app, user))

    async def notify(self, app: str, user: str, text: str) -> None:
        """Deliver a message in the same way, such as the result of a long job."""
        now = self._now().timestamp()
        text = encodable(text).replace("\0", "")
        message = store.Reminder(os.urandom(12).hex(), app, user, "message", text, now, "", "", True)
        await self._db.write(partial(store.leave_notice, reminder=message, now=now))
        self.expect(app, user)
        self.start()

    def start(self) -> None:
        """Keep ringing and delivering until the assistant stops. Only a server does."""
        if self._serving and self._loop is None:
            self._loop = self._spawn(self._run())

    async def _run(self) -> None:
        while True:
            try:
                await self._advance()
            except Unavailable as error:
                log.warning("reminders are held up: %s", error)
            except Exception:
                log.exception("reminders are held up")
            await asyncio.sleep(TICK_SECONDS)

    async def tick(self) -> None:
        """One round of the loop, waiting for the deliveries that it starts. For tests with their own clock."""
        await asyncio.gather(*self._sending.values(), return_exceptions=True)
        await self._advance()
        await asyncio.gather(*self._sending.values(), return_exceptions=True)

    async def _advance(self) -> None:
        db, now = self._db, self._now()
        if self._ticked == math.inf:
            await db.write(partial(_follow_calendar, now=now, days_off=self._days_off), durable=False)
        if now.timestamp() < self._ticked - CLOCK_STEP_SECONDS:  # or at the start: it may have been set meanwhile
            await db.write(partial(_rewind, now=now, days_off=self._days_off), durable=False)
        self._ticked = now.timestamp()
        while due := await db.read(partial(store.due_by, now=now.timestamp(), most=_BATCH)):
            await db.write(partial(_ring_all, due=due, now=now, days_off=self._days_off))
        waiting = await self._refresh(now.timestamp())
        for user in waiting & self._listeners.keys():
            for listener in self._listeners[user]:
                self._start(listener, partial(self._send_to_listener, listener, *user))
        if self.push and waiting:
            self._start(None, partial(self._push_due, self.push))

    async def _refresh(self, now: float) -> set[_User]:
        """Learn of notices from every node. The overlap allows for slow commits and clocks that differ."""
        reload = self._waiting is None or not 0 <= now - self._reloaded < _RELOAD_SECONDS
        since = 0 if reload else self._refreshed - HOLD_SECONDS
        users = await self._db.read(partial(store.users_with_notices, rung_since=since), slow=reload)
        if reload or self._waiting is None:
            self._waiting, self._reloaded = set(), now
        self._waiting |= users
        self._refreshed = now
        return self._waiting

    def _start(self, key: _Listener | None, deliver: Callable[[], Awaitable[None]]) -> None:
        async def work() -> None:
            try:
                await deliver()
            except (Disconnected, TimeoutError, Unavailable) as error:
                log.warning("a reminder was not delivered, and is kept: %r", error)

        if key not in self._sending:
            self._sending[key] = self._spawn(work())
            self._sending[key].add_done_callback(lambda _: self._sending.pop(key))

    async def _send_to_listener(self, listener: _Listener, app: str, user: str) -> None:
        now = self._now().timestamp()
        for notice in await self._db.read(partial(store.notices_of, app_id=app, user_id=user, now=now)):
            if notice.id in listener.done_with:
                continue
            async with asyncio.timeout(SEND_SECONDS):
                receipt = await listener.send(self._notice(notice))
            listener.done_with.add(notice.id)
            received = partial(store.mark_received, notice_id=notice.id)
            if receipt is None:
                await asyncio.wait([self._record(received)])
            else:
                receipt.add_done_callback(partial(self._record_if_read, received))

    def _record_if_read(self, received: Query[None], receipt: asyncio.Future[bool]) -> None:
        if receipt.result():
            self._record(received)

    def _record(self, delivery: Query[None]) -> asyncio.Future[None]:
        def written(write: asyncio.Future[None]) -> None:
            if not write.cancelled() and (error := write.exception()):
                log.warning("reminders will be delivered again: %s", error)

        write = self._db.write(delivery)
        write.add_done_callback(written)
        return write

    async def _push_due(self, push: Callable[[Notice], Awaitable[bool]]) -> None:
        db = self._db
        while True:
            now = self._now().timestamp()
            ids = await db.read(partial(store.to_push, now=now, most=_BATCH // 4))
            if not ids:
                return
            held = await db.write(partial(store.hold_to_push, ids=ids, now=now, until=now + HOLD_SECONDS))
            await asyncio.gather(*(self._push_one(push, notice) for notice in held))

    async def _push_one(self, push: Callable[[Notice], Awaitable[bool]], notice: store.StoredNotice) -> None:
        retry_at = None
        try:
            async with asyncio.timeout(SEND_SECONDS):
                delivered = await push(self._notice(notice))
        except Exception as error:  # noqa: BLE001 - logged, and one bad push must not strand the others
            log.warning("a reminder was not pushed, and is kept: %r", error)
            delivered = False
            if notice.pushes < len(PUSH_DELAYS):
                retry_at = self._now().timestamp() + PUSH_DELAYS[notice.pushes]
        if delivered:
            await self._db.write(partial(store.acknowledge, ids=[notice.id]))
        else:
            await self._db.write(partial(store.postpone_push, notice=notice, until=retry_at))

    def _notice(self, stored: store.StoredNotice) -> Notice:
        now = self._now()
        due = datetime.fromtimestamp(stored.due, now.tzinfo)
        if stored.kind == "message":
            return Notice(stored.id, stored.app_id, stored.user_id, stored.content, due, stored.kind)
        name = {"clock": "闹钟", "timer": "倒计时"}.get(stored.kind, "提醒")
        text = f"{moment_words(due, now)}的{name}" + (f"：{stored.content}。" if stored.content else "，时间到了。")
        return Notice(stored.id, stored.app_id, stored.user_id, text, due, stored.kind)


def next_ring(reminder: store.Reminder, now: datetime, days_off: DaysOff) -> datetime | None:
    """When a reminder rings after `now`. Rings that were missed meanwhile are not made up."""
    if reminder.seconds_left:  # as if it ran on from now
        return datetime.fromtimestamp(int(now.timestamp()) + reminder.seconds_left, now.tzinfo)
    due = datetime.fromtimestamp(reminder.due, now.tzinfo)
    if reminder.due > now.timestamp():
        return due
    if not reminder.repeat:
        return None
    return Repeat.parse(reminder.repeat).next_after(now, due, time.fromisoformat(reminder.clock), days_off)


def _ring_all(connection: Connection, due: list[store.Reminder], now: datetime, days_off: DaysOff) -> None:
    for reminder in due:
        again = next_ring(reminder, now, days_off)
        store.ring(connection, reminder, again.timestamp() if again else None, now.timestamp())


def _follow_calendar(connection: Connection, now: datetime, days_off: DaysOff) -> None:
    """The days off may have changed since a series last moved on."""
    for reminder in store.on_workdays_or_days_off(connection):
        due, repeat = datetime.fromtimestamp(reminder.due, now.tzinfo), Repeat.parse(reminder.repeat)
        clock = time.fromisoformat(reminder.clock)
        again = repeat.next_after(now, now, clock, days_off)
        # Any other day before `due` is before the series was meant to start.
        if not (again and again < due and days_off.is_added(again.date())):
            again = due if repeat.falls_on(due.date(), days_off) else repeat.next_after(now, due, clock, days_off)
        if again and again != due:
            store.replace(connection, reminder, structs.replace(reminder, due=again.timestamp()))


def _rewind(connection: Connection, now: datetime, days_off: DaysOff) -> None:
    ahead = now.timestamp() + CLOCK_STEP_SECONDS
    for reminder in store.rung_after(connection, ahead):
        # An interval counts from its last ring, and any other rule from any day.
        step = Repeat.parse(reminder.repeat).interval or 86400
        past = reminder.due - step * math.ceil((reminder.due - now.timestamp()) / step)
        if again := next_ring(structs.replace(reminder, due=past), now, days_off):
            store.replace(connection, reminder, structs.replace(reminder, due=again.timestamp()))
    store.take_back_notices(connection, ahead, now.timestamp())
