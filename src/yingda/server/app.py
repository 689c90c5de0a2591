"""All routes on one port."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from importlib import import_module

from starlette.applications import Starlette
from starlette.routing import BaseRoute

from yingda.runtime import Runtime
from yingda.store.upkeep import sweep

PARTS = ("xiaoyi", "aiui", "passages", "health", "console")


@asynccontextmanager
async def application(runtime: Runtime) -> AsyncIterator[Starlette]:
    async with runtime.running(), AsyncExitStack() as mounted:
        runtime.spawn(await runtime.signals.listen())
        runtime.spawn(sweep(runtime.db))
        routes: list[BaseRoute] = []
        for name in PARTS:
            try:
                mount = import_module(f"yingda.server.{name}").mount
            except (ImportError, AttributeError) as error:  # not written yet
                print("not mounted:", name, error, file=__import__("sys").stderr)
                continue
            routes += await mounted.enter_async_context(mount(runtime))
        yield Starlette(routes=routes)
