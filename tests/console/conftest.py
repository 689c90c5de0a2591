from contextlib import asynccontextmanager

import httpx
import pytest

from yingda.server.console.access import admin_token
from yingda.testing.server import serve


@pytest.fixture
def console():
    """`async with console(...) as (server, admin)`: a server, and a client of its admin API."""

    @asynccontextmanager
    async def start(*arguments, **options):
        async with serve(*arguments, **options) as server:
            headers = {"authorization": f"Bearer {await admin_token(server.runtime)}"}
            base = f"{server.url}/console/api/"
            async with httpx.AsyncClient(base_url=base, headers=headers, trust_env=False, timeout=120) as admin:
                yield server, admin

    return start
