"""Spoken answers that a device fetches by link, kept where every node can serve them."""

import os
import time

from sqlalchemy import Column, Double, LargeBinary, Table, Text, select

from yingda.request import Request
from yingda.store.database import Database
from yingda.store.schema import metadata

recordings = Table(
    "recordings",
    metadata,
    Column("id", Text, primary_key=True),
    Column("app_id", Text, nullable=False),
    Column("user_id", Text, nullable=False),
    Column("mp3", LargeBinary, nullable=False),
    Column("expires_at", Double, nullable=False, index=True),
)


async def save_recording(db: Database, request: Request, mp3: bytes, seconds: float) -> str:
    name = os.urandom(12).hex()
    owner = {"app_id": request.app.id, "user_id": request.user}
    row = {"id": name, **owner, "mp3": mp3, "expires_at": time.time() + seconds}
    await db.write(lambda connection: connection.execute(recordings.insert(), row), durable=False)
    return name


async def load_recording(db: Database, name: str) -> bytes | None:
    query = select(recordings.c.mp3).where(recordings.c.id == name)
    return await db.read(lambda connection: connection.execute(query).scalar_one_or_none(), slow=True)
