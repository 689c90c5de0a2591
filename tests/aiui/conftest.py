import pytest

from tests.aiui.devices import running


@pytest.fixture
async def server():
    async with running() as server:
        yield server
