"""Any ASGI application on a free loopback port, inside a test."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from yingda.server.listening import Server


@asynccontextmanager
async def serve_asgi(app: ASGIApp, certificate: Path | None = None) -> AsyncIterator[str]:
    """Yields its address. `certificate` is a PEM file that holds the key too."""
    config = uvicorn.Config(
        app,
        lifespan="off",
        ws="websockets-sansio",
        log_config=None,
        timeout_graceful_shutdown=1,
        ssl_certfile=certificate,
    )
    server = Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        serving = asyncio.create_task(server.serve([listener]))
        try:
            yield f"{'https' if certificate else 'http'}://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            await serving
