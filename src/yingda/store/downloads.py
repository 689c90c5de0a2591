"""Things that a device fetches by an expiring link, such as a spoken answer, kept where every node can serve them."""

import os
import time
from typing import TYPE_CHECKING, Literal

from sqlalchemy import Column, Double, LargeBinary, Table, Text, select

from yingda.request import Request
from yingda.store.database import Database
from yingda.store.schema import metadata

if TYPE_CHECKING:
    from yingda.runtime import Runtime

PATH = "/aiui/files/{name}"
MEDIA_TYPES = {"mp3": "audio/mpeg", "txt": "text/plain"}

downloads = Table(
    "downloads",
    metadata,
    Column("name", Text, primary_key=True),
    Column("app_id", Text, nullable=False),
    Column("user_id", Text, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Column("expires_at", Double, nullable=False, index=True),
)


async def publish(
    runtime: "Runtime", request: Request, body: bytes, suffix: Literal["mp3", "txt"], seconds: float, origin: str = ""
) -> str:
    """Keep `body`, and return its link. `origin` is how the client reached us, used if there is no public URL."""
    name = f"{os.urandom(12).hex()}.{suffix}"
    owner = {"app_id": request.app.id, "user_id": request.user}
    row = {"name": name, **owner, "body": body, "expires_at": time.time() + seconds}
    await runtime.db.write(lambda connection: connection.execute(downloads.insert(), row), durable=False)
    base_url = None if runtime.settings.server.public_url else origin
    return (await runtime.links()).sign(PATH.format(name=name), seconds, base_url)


async def load(db: Database, name: str) -> bytes | None:
    query = select(downloads.c.body).where(downloads.c.name == name)
    return await db.read(lambda connection: connection.execute(query).scalar_one_or_none(), slow=True)
