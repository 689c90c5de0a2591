"""`/healthz`, `/readyz` and `/metrics`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from yingda.runtime import Runtime


@asynccontextmanager
async def mount(runtime: Runtime) -> AsyncIterator[list[BaseRoute]]:
    async def healthz(_: Request) -> Response:
        return JSONResponse({"status": "ok"})

    yield [Route("/healthz", healthz)]
