"""Test an assistant as Xiaoyi would reach it. This is the phone of `yingda check`, so every frame is judged.

async def test_where_am_i():
    async with phone_for(assistant, location=(30.25, 120.16)) as phone:
        assert "30.25" in (await phone.say("我在哪")).text
"""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any

from yingda.assistant import Assistant
from yingda.protocols.xiaoyi.client import KeyPair
from yingda.protocols.xiaoyi.inspector import BrokenRules
from yingda.protocols.xiaoyi.phone import Phone
from yingda.testing.server import RunningServer, serve

__all__ = ["BrokenRules", "Phone", "phone_for", "phone_to"]


def phone_to(server: RunningServer, **options: Any) -> Phone:
    """A phone that signs as the server's app. `options` are those of `Phone`."""
    return Phone(f"{server.url}/agent/message", KeyPair(server.app.key, server.app.secret), **options)


@asynccontextmanager
async def phone_for(assistant: Assistant, settings: Mapping[str, Any] = {}, **options: Any) -> AsyncIterator[Phone]:
    """A phone, and a server of its own for the assistant."""
    async with serve(assistant, settings) as server, phone_to(server, **options) as phone:
        yield phone
