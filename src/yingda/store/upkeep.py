"""Deleting across all tables: an app's rows, a user's rows, and whatever has expired."""

import asyncio
import logging
import time

from sqlalchemy import Connection

from yingda.errors import Unavailable
from yingda.store.database import Database
from yingda.store.schema import all_tables

log = logging.getLogger(__name__)

SWEEP_SECONDS = 300


def delete_everywhere(connection: Connection, **columns: str) -> int:
    """Delete rows with these values from every table that has all of these columns."""
    return sum(
        connection.execute(table.delete().filter_by(**columns)).rowcount
        for table in reversed(all_tables().sorted_tables)
        if all(name in table.c for name in columns)
    )


def delete_expired(connection: Connection) -> None:
    for table in reversed(all_tables().sorted_tables):
        if "expires_at" in table.c:
            connection.execute(table.delete().where(table.c.expires_at < time.time()))


async def sweep(db: Database) -> None:
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        try:
            await db.write(delete_expired, durable=False)
        except Unavailable as error:
            log.warning("expired data was not deleted: %s", error)
