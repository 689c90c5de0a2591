"""Choosing an agent, by its own question, by sample sentences or by the model's tool call, and running it."""

from __future__ import annotations

import asyncio
import logging
import re
import time
from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import msgspec

from yingda import events
from yingda.agents.agent import Agent
from yingda.errors import BadInput, Disconnected, Unavailable, YingdaError
from yingda.llm import chat
from yingda.llm.messages import Offer, Tool
from yingda.meaning import Match
from yingda.nlu import dialogue
from yingda.planning import LONGEST_COMMAND, QUESTION_SECONDS
from yingda.settings.answers import AgentSettings

if TYPE_CHECKING:
    from yingda.nlu.learning import Classifier
    from yingda.runtime import Runtime
    from yingda.turn import Turn

log = logging.getLogger(__name__)

_LISTING_SECONDS = 3
_REST = 30  # How long an agent that could not list its tools is left out, so that chat does not wait for it.


class Agents:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._agents: dict[str, Agent] = {}
        for agent in (*runtime.assistant.agents, *map(self._build, runtime.settings.agents)):
            if self._agents.setdefault(agent.name, agent) is not agent:
                raise BadInput(f"two agents are named {agent.name!r}")
        self._sampled = [(agent, intent) for agent in self._agents.values() for intent in agent.samples]
        self._classifier: asyncio.Future[Classifier] | None = None
        self._resting_until: dict[str, float] = {}

    async def respond(self, turn: Turn) -> bool:
        agents = self._granted(turn)
        if not agents:
            return False
        if await self._resume(agents, turn) or await self._by_samples(agents, turn):
            return True
        for agent in agents.values():
            if agent.takes_everything:
                intent = (await agent.intents())[0].name
                await self._run(agent, intent, {}, turn, "it takes whatever no skill does")
                return True
        return False

    async def offers(self, turn: Turn) -> dict[str, Offer]:
        """The tools that the model may call for this app, by a name that every endpoint accepts."""
        offers: dict[str, Offer] = {}
        for agent in self._granted(turn).values():
            for intent in filter(agent.is_offered, await self._intents_if_up(agent)):
                offer = self._offer(agent, intent, turn, taken=offers)
                offers[offer.tool.name] = offer
        return offers

    async def warm_up(self) -> None:
        """Spare the first turns the learning and the connecting."""
        if self._sampled:
            await self._learned()
        await asyncio.gather(*map(self._intents_if_up, self._agents.values()))

    def _build(self, settings: AgentSettings) -> Agent:
        if settings.kind == "mcp":
            from yingda.agents.mcp import McpAgent

            return McpAgent(settings, self._runtime)
        from yingda.agents.http import HttpAgent

        return HttpAgent(settings)

    def _granted(self, turn: Turn) -> Mapping[str, Agent]:
        granted = turn.app.skills
        return self._agents if granted is None else {n: a for n, a in self._agents.items() if n in granted}

    async def _resume(self, agents: Mapping[str, Agent], turn: Turn) -> bool:
        """Give the reply to an `Ask` or a `Confirm` back to the agent that put it."""
        last = turn.history[-1] if turn.history else None
        if not (last and last.route == "agent" and last.match and "asked" in last.match.notes):
            return False
        agent, slot = agents.get(last.match.service), last.match.notes["asked"]
        if agent is None or turn.now.timestamp() - last.at > QUESTION_SECONDS:
            return False
        if dialogue.is_cancellation(turn.query) or (not slot and dialogue.is_no(turn.query)):
            await turn.route("agent", agent.name, "the user cancelled its question", last.match.intent)
            await turn.send("好的，已取消。")
        elif slot or dialogue.is_yes(turn.query):
            arguments = msgspec.json.decode(last.match.notes["arguments"])
            arguments |= {slot: turn.query.strip("。，！？.,!? ")} if slot else {}
            await self._run(agent, last.match.intent, arguments, turn, "it had asked", confirmed=not slot)
        return bool(turn.routed)

    async def _by_samples(self, agents: Mapping[str, Agent], turn: Turn) -> bool:
        if not self._sampled or len(turn.query) > LONGEST_COMMAND:
            return False
        guess = (await self._learned()).classify(turn.query)
        if guess is None:
            return False
        agent, name = self._sampled[int(guess.label)]
        if agent.name not in agents:
            return False
        intent = next((each for each in await self._intents_if_up(agent) if each.name == name), None)
        required = intent.parameters.get("required", []) if intent else []
        if intent and intent.parameters.get("properties") and turn.runtime.model.configured:
            offer = self._offer(agent, intent, turn, taken={})
            reason = f"the model did not call the agent {agent.name}"
            return await chat.respond(turn, reason=reason, offers={offer.tool.name: offer})
        # With no model to pick arguments out of the sentence, a sole argument gets all of it.
        arguments = {required[0]: turn.query} if len(required) == 1 else {}
        await self._run(agent, name, arguments, turn, f"like its sample sentences, at {guess.score:.2f}")
        return True

    async def _learned(self) -> Classifier:
        def learn() -> Classifier:
            from yingda.nlu.learning import Classifier

            samples = {str(n): agent.samples[name] for n, (agent, name) in enumerate(self._sampled)}
            return Classifier.learn(samples, self._runtime.settings.data_dir / "learned")

        if self._classifier is None:
            self._classifier = asyncio.ensure_future(asyncio.to_thread(learn))
        return await asyncio.shield(self._classifier)

    async def _intents_if_up(self, agent: Agent) -> Sequence[Tool]:
        if time.monotonic() < self._resting_until.get(agent.name, 0):
            return ()
        try:
            async with asyncio.timeout(max(agent.timeout, _LISTING_SECONDS)):
                return await agent.intents()
        except (Unavailable, TimeoutError):
            log.warning("the agent %s did not list its tools", agent.name)
            self._resting_until[agent.name] = time.monotonic() + _REST
            return ()

    def _offer(self, agent: Agent, intent: Tool, turn: Turn, taken: Mapping[str, Offer]) -> Offer:
        name = re.sub(r"[^A-Za-z0-9_-]", "", intent.name)[:56] or "tool"
        name = f"{name}_{len(taken)}" if name in taken else name
        about = intent.description if name == intent.name else f"{intent.name}：{intent.description}"
        return Offer(Tool(name, about, intent.parameters), partial(self._run_call, agent, intent.name, turn))

    async def _run_call(self, agent: Agent, intent: str, turn: Turn, arguments: str) -> None:
        try:
            decoded = msgspec.json.decode(arguments or "{}", type=dict[str, Any])
        except (msgspec.DecodeError, RecursionError):
            raise Unavailable(f"the model gave the agent {agent.name} arguments that are not JSON") from None
        await self._run(agent, intent, decoded, turn, "the model called it")

    async def _run(
        self, agent: Agent, intent: str, arguments: dict[str, Any], turn: Turn, reason: str, confirmed: bool = False
    ) -> None:
        await turn.route("agent", agent.name, reason, intent)
        turn.match = Match(agent.name, intent, custom=True, confirmed=confirmed)
        known = len(turn.data)
        try:
            try:
                async with asyncio.timeout(agent.timeout):
                    await turn.send(agent.run(intent, arguments, turn))
            except TimeoutError:
                raise Unavailable(f"the agent {agent.name} did not answer within {agent.timeout:g} s") from None
        except Disconnected:
            raise
        except Exception as error:
            cause = str(error) if isinstance(error, YingdaError) else type(error).__name__
            await turn.emit(events.AgentResult(turn.index, agent.name, error=cause))
            raise
        if turn.question:
            notes = {"asked": turn.question.slot or "", "arguments": msgspec.json.encode(arguments).decode()}
            turn.match = Match(agent.name, intent, custom=True, notes=notes)
        await turn.emit(events.AgentResult(turn.index, agent.name, turn.data[known:]))
