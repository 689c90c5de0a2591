"""The console: a page at `/`, and the admin API under `/console/api` that it calls."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import quote

from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from yingda.runtime import Runtime
from yingda.server.console import apps, decoding, documents, skills, status, turns
from yingda.server.console.access import Admin, SameSite, admin_token
from yingda.server.console.api import Api
from yingda.traces import Traces

STATIC = Path(__file__).parent / "static"


@asynccontextmanager
async def mount(runtime: Runtime) -> AsyncIterator[list[BaseRoute]]:
    traces = Traces(runtime)
    api = Api(Admin(await admin_token(runtime)))
    for part in (status, apps, documents, skills):
        part.add_routes(api, runtime)
    turns.add_routes(api, traces)
    decoding.add_routes(api)

    # Windows takes this from its registry, which may say text/plain, and a browser then refuses the modules.
    mimetypes.add_type("text/javascript", ".js")
    guard = [Middleware(SameSite, runtime.settings)]
    async with traces.recording():
        yield [
            Route("/", _page, middleware=guard),
            Mount("/console/api", routes=api.routes, middleware=guard),
            Mount("/console", StaticFiles(directory=STATIC), middleware=guard),
        ]


async def startup_link(runtime: Runtime) -> str:
    """The token is in the fragment, which a browser sends to no server, proxy or log."""
    return f"{runtime.base_url}/#token={quote(await admin_token(runtime), safe='')}"


async def _page(_: Request) -> Response:
    return FileResponse(STATIC / "index.html")
