import pytest

from benchmarks.harness import Served


@pytest.fixture
def start(tmp_path):
    """Start real server processes on one store, which has one app."""
    servers = []

    def start(*arguments, env=None, ready="/healthz"):
        server = Served(tmp_path, arguments, env or {})
        if not servers:
            server.add_app()
        servers.append(server)
        server.start(ready)
        return server

    yield start
    for server in servers:
        server.stop()
