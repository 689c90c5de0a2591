"""Deleting across all tables: an app's rows, a user's rows, and whatever has expired."""

import asyncio
import json
import logging
import time
from collections.abc import Iterable
from functools import partial

from sqlalchemy import Connection, select

from yingda.errors import BadInput, Unavailable
from yingda.services.store.aliases import aliases_of, users_behind
from yingda.services.store.database import Database
from yingda.services.store.schema import all_tables
from yingda.services.store.signals import Signals
from yingda.services.store.xiaoyi import logins

log = logging.getLogger(__name__)

FIRST_SWEEP_SECONDS, SWEEP_SECONDS = 10, 300
USER_KINDS = ("sn", "login", "push", "session")
FORGOTTEN = "forgotten"
"""The signal to drop what is cached of a user. Its message is a JSON array: the app's id, then the user's keys."""


def delete_everywhere(connection: Connection, **columns: str) -> int:
    """Delete rows with these values from every table that has all of these columns."""
    return sum(
        connection.execute(table.delete().filter_by(**columns)).rowcount
        for table in reversed(all_tables().sorted_tables)
        if all(name in table.c for name in columns)
    )


def delete_users(connection: Connection, app_id: str, users: Iterable[str]) -> int:
    return sum(delete_everywhere(connection, app_id=app_id, user_id=user) for user in users)


async def forget_user(db: Database, signals: Signals, app_id: str, user: str) -> int:
    """`user` is a whole key, such as `sn:dev7`, or a bare id of any kind. Returns the number of rows."""
    keys = await keys_of_user(db, app_id, user)
    rows = await db.write(partial(delete_users, app_id=app_id, users=keys))
    await signals.publish(FORGOTTEN, json.dumps([app_id, *keys]))
    await db.scrub()
    return rows


async def keys_of_user(db: Database, app_id: str, user: str) -> set[str]:
    """Every key under which the person with this id has data."""
    return await db.read(partial(_keys_of, app_id=app_id, given=user), slow=True)


def _keys_of(connection: Connection, app_id: str, given: str) -> set[str]:
    keys = {given, *(f"{kind}:{given}" for kind in USER_KINDS)}
    found = set(connection.scalars(select(logins.c.user_id).filter_by(app_id=app_id, id=given)))
    found |= users_behind(connection, app_id, keys)
    found |= users_behind(connection, app_id, found)  # a conversation's phone, and then that phone's account
    if len(accounts := sorted(key for key in found if key.startswith("login:"))) > 1:
        raise BadInput(f"{given} was used by several accounts; forget the one that you mean: {', '.join(accounts)}")
    return keys | found | aliases_of(connection, app_id, keys | found)


def delete_expired(connection: Connection) -> None:
    for table in reversed(all_tables().sorted_tables):
        if "expires_at" in table.c:
            connection.execute(table.delete().where(table.c.expires_at < time.time()))


async def sweep(db: Database) -> None:
    await asyncio.sleep(FIRST_SWEEP_SECONDS)
    while True:
        try:
            await db.write(delete_expired, durable=False)
        except Unavailable as error:
            log.warning("expired data was not deleted: %s", error)
        await asyncio.sleep(SWEEP_SECONDS)
