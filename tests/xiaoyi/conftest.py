import asyncio
from contextlib import asynccontextmanager

import pytest

from yingda import Assistant, Match, Skill
from yingda.testing.phone import phone_to
from yingda.testing.server import serve


class Scripted(Skill):
    """Hands every sentence to a function of the turn."""

    name = "scripted"

    def __init__(self, function):
        self.function = function

    def understand(self, text, turn):
        return Match(self.name, "ANY") if text else None

    def respond(self, match, turn):
        return self.function(turn)


@pytest.fixture
def agent():
    return lambda function: Assistant(skills=[Scripted(function)])


@pytest.fixture
def start(agent):
    """`async with start(function_or_assistant, **xiaoyi_settings) as server`; `server.phone` is a phone to it."""

    @asynccontextmanager
    async def start(function, store={}, **settings):  # noqa: B006
        assistant = function if isinstance(function, Assistant) else agent(function)
        async with serve(assistant, {**store, "xiaoyi": settings}) as server, phone_to(server) as server.phone:
            yield server

    return start


class Gate:
    """Holds a turn in mid-work, and tells how it left."""

    def __init__(self):
        self.reached, self.opened, self.cancelled = asyncio.Event(), asyncio.Event(), asyncio.Event()

    async def wait(self):
        self.reached.set()
        try:
            await self.opened.wait()
        except asyncio.CancelledError:
            self.cancelled.set()
            raise


@pytest.fixture
def gate():
    return Gate()
