"""Keeps recent turns for the console. Ending a turn only appends to a buffer; rows are written in batches."""

from __future__ import annotations

import asyncio
import logging
import time
from collections import deque
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager
from itertools import groupby
from typing import Any, TypeAlias

import msgspec
from msgspec import Struct

from yingda.base import events
from yingda.base.meaning import Outcome
from yingda.base.record import Observer, TurnRecord
from yingda.errors import Unavailable
from yingda.services.background import Spawn
from yingda.services.store import traces as stored
from yingda.services.store.database import Database
from yingda.services.store.signals import Signals
from yingda.services.store.upkeep import FORGOTTEN
from yingda.settings.console import ConsoleSettings

log = logging.getLogger(__name__)

FLUSH_SECONDS = 0.5
MOST_BUFFERED = 250
"""For each flush. A process that is busier keeps a sample, so tracing costs it no more."""
MOST_EVENTS = 200
"""Past this, the pieces of a streamed answer are joined."""
MOST_BYTES = 256 * 2**10
"""Past this, only the outline of the turn is kept."""
LISTED_CHARACTERS = 300

Timed: TypeAlias = tuple[float, events.Event]
_OUTLINE = (events.Split, events.Routed, events.Failed, events.Ended)


class Detail(Struct, frozen=True, omit_defaults=True):
    events: Sequence[Timed]
    """Each with the seconds since the turn began."""
    recognition_seconds: float | None = None
    outline_only: bool = False


def _plain(value: object) -> object:
    """A skill may put anything in a card."""
    return dict(value) if isinstance(value, Mapping) else str(value)


_encode = msgspec.json.Encoder(enc_hook=_plain).encode
decode_detail = msgspec.json.Decoder(Detail).decode


class Traces:
    def __init__(self, settings: ConsoleSettings, db: Database, signals: Signals, spawn: Spawn) -> None:
        self._db, self._signals, self._spawn = db, signals, spawn
        self._settings = settings
        self._buffer: deque[tuple[float, TurnRecord]] = deque(maxlen=MOST_BUFFERED)
        self._writing = asyncio.Lock()

    @asynccontextmanager
    async def recording(self, observers: list[Observer]) -> AsyncIterator[None]:
        if not self._settings.traces:
            yield
            return
        observers.append(self.observe)
        self._spawn(self._keep_flushing())
        with self._signals.subscribe(FORGOTTEN, self._forget):
            try:
                yield
            finally:
                await self.flush()

    async def search(self, wanted: stored.Search, limit: int) -> list[stored.Summary]:
        await self.flush()
        return await self._db.read(lambda connection: stored.search(connection, wanted, limit), slow=True)

    async def speakers(self, sentence: str, limit: int) -> list[tuple[str, str]]:
        await self.flush()
        return await self._db.read(lambda connection: stored.speakers(connection, sentence, limit), slow=True)

    async def get(self, turn_id: str) -> tuple[stored.Summary, bytes] | None:
        """The turn's line, and its `Detail` as JSON."""
        await self.flush()
        return await self._db.read(lambda connection: stored.get(connection, turn_id))

    async def flush(self) -> None:
        async with self._writing:
            lifetime = self._settings.trace_hours * 3600
            batch, self._buffer = self._buffer, deque(maxlen=MOST_BUFFERED)
            rows = [_row(record, ended, lifetime) for ended, record in batch]
            if not rows:
                return
            keep = self._settings.traces
            try:
                await self._db.write(lambda connection: stored.add(connection, rows, keep), durable=False)
            except Unavailable as error:
                log.warning("%d traces were not saved: %s", len(rows), error)

    def observe(self, record: TurnRecord) -> None:
        if not record.request.dry_run:
            self._buffer.append((time.time(), record))

    async def _keep_flushing(self) -> None:
        while True:
            await asyncio.sleep(FLUSH_SECONDS)
            try:
                await self.flush()
            except Exception:
                log.exception("a batch of traces was lost")

    def _forget(self, message: str) -> None:
        app_id, *users = msgspec.json.decode(message)
        kept = [each for each in self._buffer if each[1].request.app.id != app_id or each[1].request.user not in users]
        self._buffer = deque(kept, MOST_BUFFERED)
        self._spawn(self._delete_again(app_id, users))

    async def _delete_again(self, app_id: str, users: Sequence[str]) -> None:
        """A batch may have been written between the deletion and the news of it."""
        async with self._writing:
            await self._db.write(lambda connection: stored.forget(connection, app_id, users))
        await self._db.scrub()


def _row(record: TurnRecord, ended: float, lifetime: float) -> dict[str, Any]:
    request = record.request
    pieces, routes = [], []
    unknown: dict[int, str] = {}
    failed = False
    for _, event in record.events:
        if type(event) is events.Text:
            pieces.append(event.text)
        elif type(event) is events.Understood and event.outcome is Outcome.UNKNOWN and event.text:
            unknown[event.index] = event.text.replace("\n", " ")
        elif type(event) is events.Routed:
            routes.append(event.name)
            if event.kind != "chat":
                unknown.pop(event.index, None)
        elif type(event) is events.Failed:
            failed = True
    return {
        "id": request.id,
        "app_id": request.app.id,
        "user_id": request.user,
        "conversation": request.conversation,
        "channel": request.channel,
        "at": ended - record.seconds,
        "seconds": record.seconds,
        "status": "failed" if failed else "missed" if unknown else "cancelled" if record.cancelled else "ok",
        "query": _listed(request.text),
        "answer": _listed("".join(pieces)),
        "routes": _listed("\n".join(routes)),
        "missed": _listed("\n".join(unknown.values())),
        "expires_at": ended + lifetime,
        "detail": _detail(record),
    }


def _listed(text: str) -> str:
    """Without what a database refuses: NUL, and halves of surrogate pairs."""
    return text[:LISTED_CHARACTERS].replace("\0", "").encode(errors="replace").decode()


def _detail(record: TurnRecord) -> bytes:
    recognition = record.request.recognition_seconds
    timed = record.events if len(record.events) <= MOST_EVENTS else list(_joined(record.events))
    for kept in (timed, [each for each in timed if isinstance(each[1], _OUTLINE)]):
        try:
            encoded = _encode(Detail(kept, recognition, outline_only=kept is not timed))
        except (TypeError, ValueError, OverflowError, RecursionError):
            continue  # one turn that JSON cannot hold must not cost the rest of its batch
        if len(encoded) <= MOST_BYTES:
            return encoded
    return _encode(Detail((), recognition, outline_only=True))


def _joined(timed: Sequence[Timed]) -> Iterator[Timed]:
    """Each run of pieces as two, so that the times of its first and last survive."""

    def run_of(each: Timed) -> object:
        event = each[1]
        return (type(event), event.index) if isinstance(event, events.Text | events.Thought) else None

    for kind, group in groupby(timed, run_of):
        run: list[Any] = list(group)
        if kind is None or len(run) <= 2:
            yield from run
            continue
        at, last = run[-1]
        yield run[0]
        yield at, type(last)(last.index, "".join(event.text for _, event in run[1:]))
