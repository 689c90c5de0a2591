"""Reminders that are yet to ring, and notices of those that have rung but are not yet delivered.

Every step is one conditional statement, so of several nodes exactly one takes it. Times are Unix time.
"""

import time
from collections.abc import Sequence

from msgspec import Struct, structs
from sqlalchemy import Boolean, Column, ColumnElement, Connection, Double, Index, Integer, Table, Text, false, select

from yingda.services.store.schema import metadata

NOTICE_DAYS = 7
RECEIVED_SECONDS = 60
"""How long a notice outlasts its first receipt, so that the user's connections to other nodes get it too."""

reminders = Table(
    "reminders",
    metadata,
    Column("id", Text, primary_key=True),
    Column("app_id", Text, nullable=False),
    Column("user_id", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("content", Text, nullable=False),
    Column("due", Double, nullable=False, index=True),
    Column("repeat", Text, nullable=False),
    Column("clock", Text, nullable=False),
    Column("by_server", Boolean, nullable=False),
    Column("rung_at", Double),  # when a ring last moved `due` on
    Column("seconds_left", Integer, nullable=False, server_default="0"),
    Index(None, "app_id", "user_id"),
)
notices = Table(
    "notices",
    metadata,
    Column("id", Text, primary_key=True),
    Column("reminder_id", Text, nullable=False, index=True),
    Column("app_id", Text, nullable=False),
    Column("user_id", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("content", Text, nullable=False),
    Column("due", Double, nullable=False),
    Column("pushes", Integer, nullable=False),
    Column("rung_at", Double, nullable=False, index=True),
    Column("push_at", Double, index=True),
    Column("held_until", Double, nullable=False),
    Column("expires_at", Double, nullable=False),
    Column("received", Boolean, nullable=False, server_default=false()),
    Index(None, "app_id", "user_id"),
)


class Reminder(Struct, frozen=True):
    id: str
    app_id: str
    user_id: str
    kind: str
    """`clock`, `reminder` or `timer`."""
    content: str
    due: float
    repeat: str
    """The code of a `Repeat`, or empty."""
    clock: str
    """The local time of day that was asked for, which a change to summer time must not shift."""
    by_server: bool
    """If not, the device rings by itself and this is only the record of it."""
    seconds_left: int = 0
    """Only a paused timer has any. It is then never due."""


class StoredNotice(Struct, frozen=True):
    id: str
    app_id: str
    user_id: str
    kind: str
    content: str
    due: float
    pushes: int
    received: bool
    """By one of the user's connections."""


_REMINDERS = select(*(reminders.c[name] for name in Reminder.__struct_fields__))
_UNRECEIVED = ~notices.c.received
_NOTICE_COLUMNS = [notices.c[name] for name in StoredNotice.__struct_fields__]


def of_user(connection: Connection, app_id: str, user_id: str) -> list[Reminder]:
    query = _REMINDERS.filter_by(app_id=app_id, user_id=user_id).order_by("due", "id")
    return [Reminder(*row) for row in connection.execute(query)]


def add(connection: Connection, reminder: Reminder) -> None:
    connection.execute(reminders.insert(), structs.asdict(reminder))


def replace(connection: Connection, old: Reminder, new: Reminder, rung_at: float | None = None) -> bool:
    """False if `old` has rung or gone meanwhile."""
    update = reminders.update().filter_by(id=old.id, user_id=old.user_id, due=old.due)
    return connection.execute(update.values(**structs.asdict(new), rung_at=rung_at)).rowcount == 1


def remove(connection: Connection, ids: Sequence[str]) -> None:
    connection.execute(reminders.delete().where(reminders.c.id.in_(ids)))


def due_by(connection: Connection, now: float, most: int) -> list[Reminder]:
    query = _REMINDERS.where(reminders.c.due <= now, reminders.c.seconds_left == 0).order_by("due", "id").limit(most)
    return [Reminder(*row) for row in connection.execute(query)]


def ring(connection: Connection, reminder: Reminder, again: float | None, now: float) -> None:
    """Move a due reminder on, or end it, and leave a notice. Nothing happens if another node was first."""
    if again is None:
        ended = reminders.delete().filter_by(id=reminder.id, user_id=reminder.user_id, due=reminder.due)
        won = connection.execute(ended).rowcount == 1
    else:
        won = replace(connection, reminder, structs.replace(reminder, due=again), now)
    if won and reminder.by_server:
        leave_notice(connection, reminder, now)


def leave_notice(connection: Connection, reminder: Reminder, now: float) -> None:
    # Someone who was away for a week wants one 每天吃药, not seven.
    connection.execute(notices.delete().filter_by(reminder_id=reminder.id))
    copied = {name: getattr(reminder, name) for name in ("app_id", "user_id", "kind", "content", "due")}
    connection.execute(
        notices.insert().values(
            **copied,
            id=f"{reminder.id}-{reminder.due:.0f}",
            reminder_id=reminder.id,
            pushes=0,
            rung_at=now,
            push_at=now,
            held_until=0,
            expires_at=time.time() + NOTICE_DAYS * 86400,
        )
    )


def rung_after(connection: Connection, moment: float) -> list[Reminder]:
    return [Reminder(*row) for row in connection.execute(_REMINDERS.where(reminders.c.rung_at > moment))]


def on_workdays_or_days_off(connection: Connection) -> list[Reminder]:
    follows = reminders.c.repeat.startswith("WORKDAY") | reminders.c.repeat.startswith("RESTDAY")
    return [Reminder(*row) for row in connection.execute(_REMINDERS.where(follows))]


def take_back_notices(connection: Connection, rung_after: float, now: float) -> None:
    """Undo the rings of a clock that was ahead, as far as nobody has heard them."""
    early = (notices.c.rung_at > rung_after, _UNRECEIVED)
    undue = notices.delete().where(*early, notices.c.due > now, notices.c.kind != "message")
    for row in connection.execute(undue.returning(notices)).all():
        if connection.scalar(select(reminders.c.id).filter_by(id=row.reminder_id)) is None:
            once = Reminder(row.reminder_id, row.app_id, row.user_id, row.kind, row.content, row.due, "", "", True)
            add(connection, once)
    connection.execute(notices.update().where(*early).values(rung_at=now, push_at=now, held_until=0))


def notices_of(connection: Connection, app_id: str, user_id: str, now: float) -> list[StoredNotice]:
    """Those that nobody holds."""
    query = select(*_NOTICE_COLUMNS).filter_by(app_id=app_id, user_id=user_id).where(notices.c.held_until <= now)
    return [StoredNotice(*row) for row in connection.execute(query.order_by(notices.c.due))]


def mark_received(connection: Connection, notice_id: str) -> None:
    values = {"received": True, "push_at": None, "expires_at": time.time() + RECEIVED_SECONDS}
    connection.execute(notices.update().filter_by(id=notice_id).values(values))


def users_with_notices(connection: Connection, rung_since: float) -> set[tuple[str, str]]:
    query = select(notices.c.app_id, notices.c.user_id).where(notices.c.rung_at >= rung_since)
    return {(app_id, user_id) for app_id, user_id in connection.execute(query)}


def count_notices(connection: Connection, app_id: str, user_id: str, now: float) -> tuple[int, int]:
    """How many of a user's notices are free to take, and how many there are."""
    query = select(notices.c.held_until, notices.c.received).filter_by(app_id=app_id, user_id=user_id)
    rows = connection.execute(query).all()
    return sum(until <= now and not received for until, received in rows), len(rows)


def to_push(connection: Connection, now: float, most: int) -> Sequence[str]:
    query = select(notices.c.id).where(notices.c.push_at <= now, notices.c.held_until <= now)
    return connection.scalars(query.order_by(notices.c.push_at).limit(most)).all()


def hold_for_user(connection: Connection, app_id: str, user_id: str, now: float, until: float) -> list[StoredNotice]:
    return _hold(connection, now, until, notices.c.app_id == app_id, notices.c.user_id == user_id)


def hold_to_push(connection: Connection, ids: Sequence[str], now: float, until: float) -> list[StoredNotice]:
    return _hold(connection, now, until, notices.c.id.in_(ids), notices.c.push_at <= now)


def acknowledge(connection: Connection, ids: Sequence[str]) -> None:
    connection.execute(notices.delete().where(notices.c.id.in_(ids)))


def release(connection: Connection, ids: Sequence[str]) -> None:
    connection.execute(notices.update().where(notices.c.id.in_(ids)).values(held_until=0))


def postpone_push(connection: Connection, notice: StoredNotice, until: float | None) -> None:
    """Release a notice that was not pushed. With no time, it waits for the user's next contact."""
    values = {"held_until": 0, "push_at": until, "pushes": notice.pushes + 1}
    connection.execute(notices.update().filter_by(id=notice.id).values(values))


def _hold(connection: Connection, now: float, until: float, *which: ColumnElement[bool]) -> list[StoredNotice]:
    """A hold runs out by itself, so the notices of a node that dies go to another."""
    update = notices.update().where(notices.c.held_until <= now, _UNRECEIVED, *which).values(held_until=until)
    held = [StoredNotice(*row) for row in connection.execute(update.returning(*_NOTICE_COLUMNS))]
    return sorted(held, key=lambda notice: notice.due)
