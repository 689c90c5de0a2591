"""An assistant with its settings, store and engines. Each part is built on first use, so commands start fast."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any
from zoneinfo import ZoneInfo

from yingda.admission import Admission
from yingda.connections import Connections
from yingda.events import Emit
from yingda.links import Links
from yingda.pipeline import run_turn
from yingda.record import Observer
from yingda.request import Request
from yingda.settings import Settings
from yingda.skill import Skill
from yingda.skills import load_skills

if TYPE_CHECKING:
    import httpx

    from yingda.agents import Agents
    from yingda.assistant import Assistant
    from yingda.knowledge import Knowledge
    from yingda.llm import ReplyModel
    from yingda.skills.custom.files import SkillFiles
    from yingda.skills.schedule.delivery import Reminders
    from yingda.speech import Speech
    from yingda.store.apps import Apps
    from yingda.store.conversations import Conversations
    from yingda.store.database import Database
    from yingda.store.signals import Signals
    from yingda.turn import Turn

log = logging.getLogger(__name__)

Clock = Callable[[], datetime]


def system_clock() -> datetime:
    return datetime.now(UTC)


class Runtime:
    """Use it inside `async with runtime.running()`; only dry runs need not."""

    def __init__(
        self,
        assistant: Assistant,
        settings: Settings,
        *,
        demo: bool = False,
        serving: bool = False,
        clock: Clock = system_clock,
    ) -> None:
        self.assistant = assistant
        self.settings = settings
        self.demo = demo
        self.serving = serving
        """A server, as against one command: only then do reminders fire and files reload."""
        self.base_url = settings.server.public_url or f"http://127.0.0.1:{settings.server.port}"
        self.admission = Admission(settings.limits)
        self.connections = Connections()
        self.observers: list[Observer] = []
        self.upstream: Callable[[Turn], Awaitable[None]] | None = None
        """If set, it answers every turn whole, from `Split` on."""
        self.resources = AsyncExitStack()
        """Closed when the runtime stops, after its background tasks and before the database."""
        self.skill_files: SkillFiles | None = None
        """Set while skills load, if any come from files."""
        self._clock = clock
        self._zone = ZoneInfo(settings.time_zone)
        self._tasks: set[asyncio.Task[None]] = set()
        self._links: Links | None = None

    async def run(self, request: Request, emit: Emit) -> None:
        """One turn. Cancel the calling task to cancel it."""
        await run_turn(self, request, emit)

    def now(self) -> datetime:
        return self._clock().astimezone(self._zone)

    def hot_words(self, request: Request) -> list[str]:
        """Names that a recogniser should expect from this user."""
        return list(dict.fromkeys(word for skill in self.skills.values() for word in skill.hot_words(request)))

    @asynccontextmanager
    async def running(self) -> AsyncIterator[Runtime]:
        async with self.db.opened(), self.resources:
            try:
                for skill in self.skills.values():
                    await self.resources.enter_async_context(skill.lifespan())
                if self.serving and self.skill_files:
                    self.spawn(self.skill_files.watch())
                yield self
            finally:
                for task in self._tasks:
                    task.cancel()
                await asyncio.gather(*self._tasks, return_exceptions=True)

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run work in the background until it ends or the runtime stops. A failure is logged."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._forget)
        return task

    def _forget(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("background work failed", exc_info=error)

    async def links(self) -> Links:
        from yingda.store.secrets import secret

        if self._links is None:
            self._links = Links(await secret(self.db, "links"), self.base_url)
        return self._links

    @cached_property
    def skills(self) -> dict[str, Skill]:
        return load_skills(self)

    @cached_property
    def db(self) -> Database:
        from yingda.store.database import connect

        return connect(self.settings)

    @cached_property
    def apps(self) -> Apps:
        from yingda.store.apps import Apps

        return Apps(self.db)

    @cached_property
    def conversations(self) -> Conversations:
        from yingda.store.conversations import Conversations

        return Conversations(self.db, self.settings.history)

    @cached_property
    def signals(self) -> Signals:
        from yingda.store.signals import Signals

        return Signals(self.db)

    @cached_property
    def http(self) -> httpx.AsyncClient:
        """One pool for every outside service. It reads no proxy or credential from the environment."""
        import httpx

        from yingda.llm.pool import LeasingTransport

        client = httpx.AsyncClient(trust_env=False, transport=LeasingTransport())
        self.resources.push_async_callback(client.aclose)
        return client

    @cached_property
    def model(self) -> ReplyModel:
        from yingda.llm import ReplyModel

        return ReplyModel(self)

    @cached_property
    def agents(self) -> Agents:
        from yingda.agents import Agents

        return Agents(self)

    @cached_property
    def knowledge(self) -> Knowledge:
        from yingda.knowledge import Knowledge

        return Knowledge(self)

    @cached_property
    def reminders(self) -> Reminders:
        from yingda.skills.schedule.delivery import Reminders

        return Reminders(self)

    @cached_property
    def speech(self) -> Speech:
        from yingda.speech import Speech

        speech = Speech(self.settings.speech, serving=self.serving)
        self.resources.push_async_callback(speech.aclose)
        return speech
