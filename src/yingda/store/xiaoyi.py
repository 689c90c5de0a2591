"""What every node must know of Xiaoyi's users: their tasks, bound accounts and push addresses."""

import asyncio
import logging
import secrets
import time
from typing import Any, NamedTuple

from sqlalchemy import Column, Connection, Double, LargeBinary, Table, Text, bindparam, select

from yingda.store.database import Database
from yingda.store.schema import metadata

log = logging.getLogger(__name__)

TASK_SECONDS = 24 * 3600
"""For this long, a repeated task id gets the first reply."""
SAVE_SECONDS = 0.1

tasks = Table(
    "xiaoyi_tasks",
    metadata,
    Column("app_id", Text, primary_key=True),
    Column("session", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("user_id", Text, nullable=False),
    Column("reply", LargeBinary),  # none while the task runs
    Column("expires_at", Double, nullable=False),
)
logins = Table(
    "xiaoyi_logins",
    metadata,
    Column("app_id", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("user_id", Text, nullable=False),
    Column("account", Text, nullable=False),
)
addresses = Table(
    "xiaoyi_addresses",
    metadata,
    Column("app_id", Text, primary_key=True),
    Column("user_id", Text, primary_key=True),
    Column("push_id", Text, nullable=False),
    Column("login", Text),
)


class TaskKey(NamedTuple):
    app_id: str
    session: str
    id: str


class Tasks:
    """Every turn writes here twice, so concurrent turns share their statements."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._claims: list[tuple[TaskKey, str, asyncio.Future[bool]]] = []
        self._replies: list[tuple[TaskKey, bytes]] = []
        self._writer: asyncio.Task[None] | None = None
        self._claim = db.insert(tasks).on_conflict_do_nothing().returning(*tasks.primary_key)
        this = (column == bindparam(f"its_{column.name}") for column in tasks.primary_key)
        self._finish = tasks.update().where(*this)

    def claim(self, key: TaskKey, user: str) -> asyncio.Future[bool]:
        """True for the one caller, on any node, that may run this task."""
        won: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._claims.append((key, user, won))
        self._write_soon()
        return won

    def finish(self, key: TaskKey, reply: bytes) -> None:
        """The reply is saved along with the next claim, or after a moment."""
        if not self._replies:
            asyncio.get_running_loop().call_later(SAVE_SECONDS, self._write_soon)
        self._replies.append((key, reply))

    async def release(self, key: TaskKey) -> None:
        """Give up the claim on a task that has done nothing."""
        delete = tasks.delete().filter_by(**key._asdict())
        await self._db.write(lambda connection: connection.execute(delete), durable=False)

    async def reply(self, key: TaskKey) -> bytes | None:
        query = select(tasks.c.reply).filter_by(**key._asdict())
        reply: bytes | None = await self._db.read(lambda connection: connection.scalar(query))
        return reply

    async def unfinished(self, app_id: str, session: str) -> list[TaskKey]:
        """Newest first. A task whose node has died stays among them."""
        query = select(tasks.c.id).filter_by(app_id=app_id, session=session, reply=None)
        newest = query.order_by(tasks.c.expires_at.desc()).limit(8)
        found = await self._db.read(lambda connection: connection.scalars(newest).all())
        return [TaskKey(app_id, session, id) for id in found]

    async def flush(self) -> None:
        self._write_soon()
        if self._writer:
            await self._writer

    def _write_soon(self) -> None:
        if self._writer is None and (self._claims or self._replies):
            self._writer = asyncio.create_task(self._write_all())

    async def _write_all(self) -> None:
        while self._claims or self._replies:
            claims, replies, self._claims, self._replies = self._claims, self._replies, [], []
            try:
                won = await self._write([claim[:2] for claim in claims], replies)
            except Exception as error:  # noqa: BLE001 - raised in each task that waits for a claim
                log.error("tasks were not saved: %s", error)
                for *_, future in claims:
                    if not future.done():
                        future.set_exception(error)
            else:
                for key, _, future in claims:
                    if not future.done():
                        future.set_result(key in won)
                    won.discard(key)
        self._writer = None

    async def _write(self, claims: list[tuple[TaskKey, str]], replies: list[tuple[TaskKey, bytes]]) -> set[Any]:
        expires_at = time.time() + TASK_SECONDS
        # Sorted, so that two nodes with the same new keys cannot deadlock.
        new = [
            {"app_id": app_id, "session": session, "id": id, "user_id": user, "expires_at": expires_at}
            for (app_id, session, id), user in sorted(claims)
        ]
        ended = [
            {"its_app_id": app_id, "its_session": session, "its_id": id, "reply": reply}
            for (app_id, session, id), reply in replies
        ]

        def write(connection: Connection) -> set[Any]:
            if ended:
                connection.execute(self._finish, ended)
            return set(map(tuple, connection.execute(self._claim, new).all())) if new else set()

        return await self._db.write(write, durable=False)


async def add_login(db: Database, app_id: str, user: str, account: str) -> str:
    row = {"app_id": app_id, "id": secrets.token_hex(24), "user_id": user, "account": account}
    await db.write(lambda connection: connection.execute(logins.insert(), row))
    return row["id"]


async def find_account(db: Database, app_id: str, login: str) -> str | None:
    query = select(logins.c.account).filter_by(app_id=app_id, id=login)
    account: str | None = await db.read(lambda connection: connection.scalar(query))
    return account


async def remove_login(db: Database, app_id: str, login: str) -> str | None:
    """The account that it stood for. Its phone gets no more of that account's notifications."""

    def remove(connection: Connection) -> str | None:
        connection.execute(addresses.delete().filter_by(app_id=app_id, login=login))
        delete = logins.delete().filter_by(app_id=app_id, id=login)
        account: str | None = connection.scalar(delete.returning(logins.c.account))
        return account

    return await db.write(remove)


class Address(NamedTuple):
    push_id: str
    login: str | None


async def find_address(db: Database, app_id: str, user: str) -> Address | None:
    query = select(addresses.c.push_id, addresses.c.login).filter_by(app_id=app_id, user_id=user)
    row = await db.read(lambda connection: connection.execute(query).first())
    return Address(*row) if row else None


async def save_address(db: Database, app_id: str, user: str, address: Address) -> None:
    insert = db.insert(addresses).values(app_id=app_id, user_id=user, **address._asdict())
    upsert = insert.on_conflict_do_update(index_elements=["app_id", "user_id"], set_=address._asdict())
    await db.write(lambda connection: connection.execute(upsert))
