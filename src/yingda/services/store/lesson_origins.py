"""Whose sentence each lesson was made from, so that forgetting the user can find the lesson."""

from collections.abc import Collection

from sqlalchemy import Column, Connection, Table, Text, select

from yingda.services.store.database import Database
from yingda.services.store.schema import metadata

lesson_origins = Table(
    "lesson_origins",
    metadata,
    Column("app_id", Text, primary_key=True),
    Column("user_id", Text, primary_key=True),
    Column("digest", Text, primary_key=True),  # of the sentence, so that an undone lesson leaves no words here
    Column("folder", Text, primary_key=True),  # where a file may have the lesson; empty for the store
)


async def add(db: Database, speakers: Collection[tuple[str, str]], digest: str, folders: Collection[str]) -> None:
    """Each speaker is an app's id and a user's key."""
    rows = [
        {"app_id": app_id, "user_id": user, "digest": digest, "folder": folder}
        for app_id, user in speakers
        for folder in folders
    ]
    await db.write(lambda connection: connection.execute(db.insert(lesson_origins).on_conflict_do_nothing(), rows))


def of_users(connection: Connection, app_id: str, users: Collection[str]) -> list[tuple[str, str]]:
    """Digests and folders."""
    columns = lesson_origins.c
    query = select(columns.digest, columns.folder).where(columns.app_id == app_id, columns.user_id.in_(users))
    return [(digest, folder) for digest, folder in connection.execute(query)]
