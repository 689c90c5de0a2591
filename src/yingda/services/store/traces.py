"""Recent turns: a line of each to list and search, and its events to explain it."""

import time
from collections.abc import Sequence
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from sqlalchemy import BigInteger, Column, Connection, Double, Integer, LargeBinary, Table, Text, func, or_, select

from yingda.base.request import LOCAL_APP
from yingda.services.store.apps import apps
from yingda.services.store.schema import metadata

Status = Literal["ok", "missed", "failed", "cancelled"]

traces = Table(
    "traces",
    metadata,
    Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("id", Text, nullable=False, index=True),
    Column("app_id", Text, nullable=False),
    Column("user_id", Text, nullable=False),
    Column("conversation", Text, nullable=False),
    Column("channel", Text, nullable=False),
    Column("at", Double, nullable=False),
    Column("seconds", Double, nullable=False),
    Column("status", Text, nullable=False),
    Column("query", Text, nullable=False),
    Column("answer", Text, nullable=False),
    Column("routes", Text, nullable=False),
    Column("missed", Text, nullable=False),
    Column("expires_at", Double, nullable=False),
    Column("detail", LargeBinary, nullable=False),  # last, so that SQLite can search a row without reading it
    sqlite_autoincrement=True,
)


class Summary(Struct, frozen=True):
    number: int
    """Rises with each turn stored."""
    id: str
    app_id: str
    user_id: str
    conversation: str
    channel: str
    at: float
    seconds: float
    status: Status
    query: str
    answer: str
    routes: str
    """Who answered, a line to each sub-intent."""
    missed: str
    """The sub-intents that nothing understood, a line to each."""


class Search(Struct, frozen=True):
    """A turn must meet every condition that is given."""

    words: Annotated[str, Meta(max_length=200)] = ""
    """Each is in the question, the answer, the route, the user's key, the protocol or the app's name, or is an id."""
    app_id: str = ""
    conversation: str = ""
    """The end of its key, which may begin with the user's."""
    status: Status | Literal[""] = ""
    before: Annotated[int, Meta(ge=0, le=2**62)] = 0
    """The `number` that the last page ended with."""


_SUMMARIES = select(*(traces.c[name] for name in Summary.__struct_fields__)).order_by(traces.c.number.desc())
_SEARCHED = (traces.c.query, traces.c.answer, traces.c.routes, traces.c.user_id, traces.c.channel)


def add(connection: Connection, rows: Sequence[dict[str, Any]], keep: int) -> None:
    """Store rows, except those of an app removed since, and drop all but the latest `keep`."""
    named = {row["app_id"] for row in rows}
    living = {LOCAL_APP.id, *connection.scalars(select(apps.c.id).where(apps.c.id.in_(named)))}
    if rows := [row for row in rows if row["app_id"] in living]:
        connection.execute(traces.insert(), rows)
        newest = select(func.max(traces.c.number)).scalar_subquery()
        connection.execute(traces.delete().where(traces.c.number <= newest - keep))


def forget(connection: Connection, app_id: str, users: Sequence[str]) -> None:
    connection.execute(traces.delete().where(traces.c.app_id == app_id, traces.c.user_id.in_(users)))


def search(connection: Connection, wanted: Search, limit: int) -> list[Summary]:
    """Newest first."""
    exact = {name: value for name in ("app_id", "status") if (value := getattr(wanted, name))}
    listing = _SUMMARIES.filter_by(**exact).where(traces.c.expires_at > time.time())
    if wanted.conversation:
        listing = listing.where(traces.c.conversation.endswith(wanted.conversation, autoescape=True))
    if wanted.before:
        listing = listing.where(traces.c.number < wanted.before)
    for word in wanted.words.split():
        # Folding the case of every row is most of the cost, and Chinese has none.
        has_case = word.lower() != word.upper()
        found = ((column.icontains if has_case else column.contains)(word, autoescape=True) for column in _SEARCHED)
        of_app = traces.c.app_id.in_(select(apps.c.id).where(apps.c.name.icontains(word, autoescape=True)))
        listing = listing.where(or_(*found, of_app, traces.c.app_id == word, traces.c.id == word))
    return [Summary(*row) for row in connection.execute(listing.limit(limit))]


def speakers(connection: Connection, sentence: str, limit: int) -> list[tuple[str, str]]:
    """The app and user of each who said it, alone or with more."""
    said = or_(*(column.contains(sentence, autoescape=True) for column in (traces.c.query, traces.c.missed)))
    listing = select(traces.c.app_id, traces.c.user_id).where(said).distinct().limit(limit)
    return [(app_id, user) for app_id, user in connection.execute(listing)]


def get(connection: Connection, turn_id: str) -> tuple[Summary, bytes] | None:
    one = _SUMMARIES.add_columns(traces.c.detail).where(traces.c.id == turn_id, traces.c.expires_at > time.time())
    row = connection.execute(one.limit(1)).first()
    return None if row is None else (Summary(*row[:-1]), row[-1])
