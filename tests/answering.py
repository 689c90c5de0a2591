"""What the tests of documents, models and agents share."""

import subprocess
from contextlib import asynccontextmanager, contextmanager
from datetime import UTC, datetime
from tempfile import TemporaryDirectory

from starlette.applications import Starlette
from starlette.routing import Route
from uvicorn import Config, Server

from benchmarks.harness import wait_for
from yingda import Assistant
from yingda.settings.loading import load_settings

NOW = datetime(2026, 3, 5, 2, 30, tzinfo=UTC)


@asynccontextmanager
async def chatting(assistant=None, *, demo=False, **settings):
    with TemporaryDirectory() as scratch:
        loaded = load_settings({"data_dir": scratch, **settings}, {})
        async with (assistant or Assistant()).chat(loaded, demo=demo, clock=lambda: NOW) as chat:
            yield chat


@asynccontextmanager
async def endpoint(handler):
    """The address of a loopback server that gives every request to `handler`."""
    app = Starlette(routes=[Route("/{path:path}", handler, methods=["GET", "POST"])])
    config = Config(app, port=0, log_config=None, lifespan="off", ws="none", timeout_graceful_shutdown=0.01)
    config.load()
    server = Server(config)
    server.lifespan = config.lifespan_class(config)
    await server.startup()
    try:
        yield f"http://127.0.0.1:{server.servers[0].sockets[0].getsockname()[1]}"
    finally:
        await server.shutdown()


@contextmanager
def program(command, ready_url, **options):
    with subprocess.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options
    ) as it:
        try:
            wait_for(ready_url, it)
            yield
        finally:
            it.kill()
