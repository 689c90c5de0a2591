"""A real PostgreSQL for the tests, reached through a Unix socket."""

import os
import shutil
import subprocess
import tempfile
import uuid
from pathlib import Path

import pytest


class Postgres:
    def __init__(self, programs, folder):
        self.programs, self.folder = programs, folder
        self.as_owner = {}
        if os.geteuid() == 0:  # PostgreSQL refuses root
            shutil.chown(folder, "nobody")
            self.as_owner = {"user": "nobody"}
        self.run("initdb", "-D", "data", "-U", "test", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync")

    def run(self, program, *arguments):
        command = [self.programs / "bin" / program, *arguments]
        subprocess.run(command, cwd=self.folder, check=True, stdout=subprocess.DEVNULL, **self.as_owner)

    def start(self):
        options = f"-k {self.folder} -c listen_addresses='' -c fsync=off"
        self.run("pg_ctl", "-D", "data", "-l", "log", "-w", "-o", options, "start")

    def stop(self):
        self.run("pg_ctl", "-D", "data", "-m", "fast", "-w", "stop")

    def new_database(self):
        name = f"test_{uuid.uuid4().hex}"
        self.run("createdb", "-h", self.folder, "-U", "test", name)
        return f"postgresql://test@/{name}?host={self.folder}"


@pytest.fixture(scope="session")
def postgres(servers_dir):
    with tempfile.TemporaryDirectory() as folder:
        server = Postgres((servers_dir / "postgres").resolve(), Path(folder))
        server.start()
        yield server
        server.stop()


@pytest.fixture
def postgres_url(postgres):
    """An empty database, in which pgvector can be created."""
    return postgres.new_database()
