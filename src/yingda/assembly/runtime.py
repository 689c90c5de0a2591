"""An assistant with its settings, store and engines. Each part is built on first use, so commands start fast."""

from __future__ import annotations

from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime
from functools import cached_property, partial
from typing import TYPE_CHECKING

from yingda.answerers.blueprint import Blueprint, Builtin
from yingda.answerers.device_events import DeviceEvents
from yingda.answerers.repertoire import Repertoire
from yingda.answerers.skills.custom.second_look import SecondLook
from yingda.answerers.teaching.corrections import CorrectionBook, Corrections
from yingda.assembly.builtin import builtin_skill
from yingda.assembly.services import Services
from yingda.assembly.warming import load_phrases
from yingda.base.events import Emit
from yingda.base.record import Observer
from yingda.base.request import File, Request
from yingda.engine.admission import Admission
from yingda.engine.answerer import Answerer, Deferred
from yingda.engine.pipeline import Pipeline
from yingda.engine.planning import Planner
from yingda.engine.skill import Setup, Skill
from yingda.engine.skills import Skills, introduce
from yingda.engine.volunteers import Volunteers
from yingda.errors import BadInput, needs_full_install
from yingda.services.connections import Connections
from yingda.settings import Settings

if TYPE_CHECKING:
    from yingda.answerers.agents.agent import Agent
    from yingda.answerers.agents.router import Agents
    from yingda.answerers.chat import OpenChat
    from yingda.answerers.chat.writer import Writer
    from yingda.answerers.knowledge.responder import Knowledge
    from yingda.answerers.qa.reworded import Reworded
    from yingda.answerers.skills.custom.definition import Definition
    from yingda.answerers.skills.custom.files import SkillFiles
    from yingda.answerers.skills.custom.skill import CustomSkill
    from yingda.answerers.skills.custom.webhook.caller import WebhookCaller
    from yingda.answerers.teaching.teacher import Teacher
    from yingda.engine.response import Response
    from yingda.engine.turn import Turn
    from yingda.services.llm.messages import Offer
    from yingda.services.probes import Monitor
    from yingda.settings.answers import AgentSettings

Clock = Callable[[], datetime]


def system_clock() -> datetime:
    return datetime.now(UTC)


class Runtime(Services):
    """Use it inside `async with runtime.running()`; only dry runs need not."""

    def __init__(
        self,
        assistant: Blueprint,
        settings: Settings,
        *,
        demo: bool = False,
        serving: bool = False,
        clock: Clock = system_clock,
    ) -> None:
        super().__init__(settings, demo=demo, serving=serving, clock=clock)
        self.assistant = assistant
        self.admission = Admission(settings.limits)
        self.connections = Connections()
        self.observers: list[Observer] = []
        self._store_is_open = False

    async def run(self, request: Request, emit: Emit) -> None:
        """One turn. Cancel the calling task to cancel it."""
        await self.pipeline.run(request, emit)

    async def keep_files(self, request: Request, now: float) -> Request:
        has_readers = self.assistant.agents or self.settings.agents or self.assistant.skills or self.skill_files
        return await self.sent_files.keep(request, now) if has_readers else request

    async def files_of(self, request: Request) -> Sequence[File]:
        return await self.sent_files.of(request)

    def hot_words(self, request: Request) -> list[str]:
        return Skills(self.skills).hot_words(request)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[Runtime]:
        async with self.db.opened(), self.resources:
            self._store_is_open = True
            try:
                _ = self.pipeline  # A wrong setting or skill file fails now, not in the first turn.
                for skill in self.skills.values():
                    await self.resources.enter_async_context(skill.lifespan())
                await self.resources.enter_async_context(self.correction_book.following(self.spawn))
                if self.serving:
                    self._start_serving()
                yield self
            finally:
                await self._background.stop()

    @asynccontextmanager
    async def previewing(self) -> AsyncIterator[None]:
        """For dry runs that also look in the documents, if there is a store already."""
        async with AsyncExitStack() as stack:
            if self.settings.store.url or (self.settings.data_dir / "yingda.db").exists():
                await stack.enter_async_context(self.db.opened())
                self._store_is_open = True
            await stack.enter_async_context(self.resources)
            stack.push_async_callback(self._background.stop)
            yield

    def _start_serving(self) -> None:
        if self.skill_files:
            self.spawn(self.skill_files.watch(self.settings.skills.reload_seconds))
        if "schedule" in self.assistant.builtin:
            self.reminders.start()
        for part in (self.model, self.agents, self.qa, self.knowledge, self.second_look):
            self.spawn(part.warm_up())
        if self.settings.speech.recogniser != "none":
            self.spawn(load_phrases([self.skills[name] for name in self.assistant.builtin], self, self.now()))

    @cached_property
    def pipeline(self) -> Pipeline:
        return self._assemble(self.skills, self.corrections, lambda: self.qa)

    def _rehearsal(self, skills: Mapping[str, Skill], corrections: Corrections) -> Pipeline:
        """For dry runs with a lesson that has not been saved."""
        return self._assemble(skills, corrections, lambda: self.qa.over(skills))

    def _assemble(self, by_name: Mapping[str, Skill], corrections: Corrections, qa: Callable[[], Reworded]) -> Pipeline:
        skills = Skills(by_name)
        planners = Planner(skills, self._answerers(skills, corrections, qa)), Planner(skills, [corrections, skills])
        return Pipeline(
            *planners,
            [self.assistant.name.lower()],
            self.admission,
            self.observers,
            self,
            self.now,
            lambda: self.conversations,
            lambda: self.speech,
        )

    def _answerers(self, skills: Skills, corrections: Corrections, qa: Callable[[], Reworded]) -> list[Answerer]:
        """In the order in which they are asked. Between equally certain readings, the earlier wins."""
        return [
            *([self._bridge()] if self.settings.aiui.upstream.url else []),
            corrections,
            SecondLook(skills, qa, lambda: self.encoder),
            DeviceEvents(self.assistant.event_hook),
            Deferred(qa, previews=True),
            *([self.agents] if self.assistant.agents or self.settings.agents else []),
            Volunteers(skills),
            self._documents(),
            Deferred(lambda: self.chat),
        ]

    @cached_property
    def second_look(self) -> SecondLook:
        return SecondLook(Skills(self.skills), lambda: self.qa, lambda: self.encoder)

    @cached_property
    def corrections(self) -> Corrections:
        # With no tools, or the model could call the very skill that must leave the sentence alone.
        return Corrections(lambda turn, response: self.writer.respond(turn, response, {}))

    @cached_property
    def correction_book(self) -> CorrectionBook:
        return CorrectionBook(self.db, self.signals, self.corrections, self.skills)

    @cached_property
    def teacher(self) -> Teacher:
        from yingda.answerers.skills.custom.files import SkillFiles
        from yingda.answerers.teaching.teacher import Teacher

        files = self.skill_files or SkillFiles((), {}, self._setup, dict, self.resources)
        return Teacher(files, self.correction_book, self.skills, self._rehearsal)

    def _documents(self) -> Answerer:
        return Deferred(lambda: self.knowledge, previews=self._store_is_open)

    def _bridge(self) -> Answerer:
        from yingda.answerers.bridge import Bridge

        return Bridge(self.settings.aiui.upstream, self.downloads, self.settings.knowledge.link_hours * 3600)

    @cached_property
    def skills(self) -> dict[str, Skill]:
        declared = list(self.assistant.skills)
        from_files = self.skill_files.skills if self.skill_files else ()
        builtin = [self._builtin(name) for name in self.assistant.builtin]
        for skill in (*declared, *builtin):
            skill.prepare(self._setup())
        introduce(everyone := (*declared, *from_files, *builtin))
        return {skill.name: skill for skill in everyone}

    def _builtin(self, name: Builtin) -> Skill:
        return builtin_skill(name, self, self.assistant, self.repertoire, self._has_a_talker)

    def _has_a_talker(self, turn: Turn) -> bool:
        return self.model.configured or self.agents.takes_the_rest(turn)

    @cached_property
    def repertoire(self) -> Repertoire:
        return Repertoire(lambda: self.skills, lambda turn: [*self.qa.questions(turn), *self.agents.samples(turn)])

    def _setup(self) -> Setup:
        return Setup(self.cache, self.now(), self.serving)

    @cached_property
    def skill_files(self) -> SkillFiles | None:
        assistant = self.assistant
        if not (paths := (*assistant.skill_paths, *self.settings.skills.paths)):
            return None
        from yingda.answerers.skills.custom.files import SkillFiles

        taken = {skill.name: "the assistant" for skill in assistant.skills}
        taken |= dict.fromkeys(assistant.builtin, "a built-in skill")
        files = SkillFiles(paths, taken, self._setup, lambda: self.skills, self.resources, self._custom_skill)
        if unknown := self.settings.skills.webhooks.keys() - {each.service for _, each in files.definitions()}:
            raise BadInput(f"skills.webhooks names {min(unknown)!r}, but no YAML skill or export has that service name")
        return files

    def _custom_skill(self, definition: Definition) -> CustomSkill:
        from yingda.answerers.skills.custom.skill import CustomSkill

        if not (url := self.settings.skills.webhooks.get(definition.service, definition.webhook)):
            return CustomSkill(definition)
        from yingda.answerers.skills.custom.webhook import WebhookSkill

        return WebhookSkill(definition, url, lambda: self.webhooks)

    @cached_property
    def webhooks(self) -> WebhookCaller:
        from yingda.answerers.skills.custom.webhook.caller import WebhookCaller

        return WebhookCaller(self.db, self.http, self.settings.skills.webhook_seconds)

    @cached_property
    def agents(self) -> Agents:
        from yingda.answerers.agents.router import Agents

        agents = (*self.assistant.agents, *map(self._agent, self.settings.agents))
        return Agents(agents, Skills(self.skills), self.writer, self.cache)

    def _agent(self, settings: AgentSettings) -> Agent:
        if settings.kind == "mcp":
            with needs_full_install("an MCP agent"):
                from yingda.answerers.agents.mcp import McpAgent

            return McpAgent(settings, self.writer, self.spawn)
        from yingda.answerers.agents.kinds import KINDS

        publish = partial(self.downloads.publish_passage, seconds=self.settings.knowledge.link_hours * 3600)
        return KINDS[settings.kind](settings, self.http, publish, self.cache)

    @cached_property
    def knowledge(self) -> Knowledge:
        from yingda.answerers.knowledge.responder import Knowledge

        return Knowledge(
            self.settings,
            self.db,
            self.links,
            self.chat,
            self.encoder,
            lambda: self.http,
            self.spawn,
            demo=self.demo,
            serving=self.serving,
        )

    @cached_property
    def qa(self) -> Reworded:
        from yingda.answerers.qa.reworded import Reworded

        return Reworded(self.skills, self.encoder, self.spawn, self._documents())

    @cached_property
    def chat(self) -> OpenChat:
        from yingda.answerers.chat import OpenChat
        from yingda.answerers.chat.skill_tools import SkillTools

        skills = SkillTools(Skills(self.skills))
        return OpenChat(self.writer, [self.agents.offers, self._device_tools, skills.offers, self.qa.offers])

    async def _device_tools(self, turn: Turn, response: Response) -> dict[str, Offer]:
        from yingda.answerers.agents.device import DeviceAgent
        from yingda.answerers.agents.router import Agents

        if not (tools := turn.request.device.tools):
            return {}
        agents = Agents([DeviceAgent(tools, self.writer)], Skills({}), self.writer, self.cache)
        return await agents.offers(turn, response)

    @cached_property
    def writer(self) -> Writer:
        from yingda.answerers.chat.fallback import Fallback
        from yingda.answerers.chat.prompt import Prompts
        from yingda.answerers.chat.writer import Writer

        assistant, settings = self.assistant, self.settings.model
        prompts = Prompts(assistant.name, assistant.persona or settings.persona, settings.history_characters)
        words = assistant.fallback or self.settings.skills.fallback
        questions = partial(self.qa.nearest, least=0.1)
        fallback = Fallback(words, self._builtin("emergency"), self.repertoire, questions, self.second_look.nearest)
        return Writer(self.model, prompts, fallback, suggests=settings.suggest)

    @cached_property
    def monitor(self) -> Monitor:
        from yingda.assembly.outside import outside_services
        from yingda.services.probes import Monitor

        return Monitor(outside_services(self.settings, self.http, lambda name: self.agents.check(name)), self.spawn)
