"""Writes and device commands under repeated faults. Afterwards, is all that was acknowledged there, once?"""

import asyncio
import itertools
import os
import random
import resource
import signal
import tempfile
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import httpx

from benchmarks.harness import Figure, Served
from yingda import Assistant
from yingda.errors import YingdaError
from yingda.protocols.xiaoyi.client import bearer
from yingda.protocols.xiaoyi.phone import Phone

ROUNDS = 200
Fault = Callable[[Served], Awaitable[None]]

assistant = Assistant(builtin=["schedule"])


@assistant.skill("启动水泵{pump}", pump="any")
async def start_pump(pump):
    """A device that cannot forget: each command is a line of a file."""
    with open(os.environ["PUMP_LOG"], "a") as log:  # noqa: PTH123
        log.write(f"{pump}\n")
    await asyncio.sleep(0.01)
    return "已启动"


async def kill(server: Served) -> None:
    server.stop(signal.SIGKILL)
    await asyncio.to_thread(server.start)


async def terminate(server: Served) -> None:
    assert await asyncio.to_thread(server.stop) == 0
    await asyncio.to_thread(server.start)


async def fill_disk(server: Served) -> None:
    """For a moment every write to a file fails. The server is not restarted."""
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    await asyncio.sleep(0.2)
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))


@dataclass
class Ledger:
    acknowledged: dict[str, set[str]] = field(
        default_factory=lambda: {kind: set() for kind in ("reminder", "upload", "credential", "command")}
    )
    lost: list[str] = field(default_factory=list)
    run_twice: list[str] = field(default_factory=list)


class Workload:
    """Each kind of write, over and over. One that is not acknowledged is sent again, as a real client would."""

    def __init__(self, server: Served) -> None:
        self.ledger = Ledger()
        self.admin = httpx.AsyncClient(
            base_url=f"{server.url}/console/api", headers={"Authorization": f"Bearer {server.admin}"}, trust_env=False
        )
        self.phones = {kind: Phone(f"{server.url}/agent/message", bearer(server.secret)) for kind in ("r", "c")}
        self.progress = asyncio.Condition()
        self.over = False

    async def say(self, phone: Phone, name: str, text: str, task: str | None) -> tuple[str, bool]:
        """The reply, and whether the task reached its end."""
        phone.session = name
        screen = (await phone.converse(text, task=task)).screen
        return screen.text if screen.state == "completed" else "", screen.closed

    async def reminder(self, name: str) -> bool | None:
        text, closed = await self.say(self.phones["r"], name, "后天早上八点提醒我浇花", name)
        return "浇花" in text if closed else None

    async def command(self, name: str) -> bool | None:
        text, closed = await self.say(self.phones["c"], name, f"启动水泵{name}", name)
        return text == "已启动" if closed else None

    async def upload(self, name: str) -> bool:
        return (
            await self.admin.post("/documents", params={"name": f"{name}.txt"}, content=f"第{name}号通知")
        ).is_success

    async def credential(self, name: str) -> bool:
        return (await self.admin.post("/apps", json={"name": name})).is_success

    async def keep_writing(self, kind: str) -> None:
        for number in itertools.count():
            name, acknowledged = f"{kind}{number}", None
            while acknowledged is None:
                if self.over:
                    return
                with suppress(httpx.HTTPError, YingdaError):
                    acknowledged = await getattr(self, kind)(name)
                await asyncio.sleep(0.02)
            if acknowledged:
                self.ledger.acknowledged[kind].add(name)
                async with self.progress:
                    self.progress.notify_all()

    async def until_recovered(self) -> None:
        """Until every kind of write has been acknowledged anew."""
        now = self.ledger.acknowledged
        before = {kind: len(names) for kind, names in now.items()}
        async with asyncio.timeout(120), self.progress:
            await self.progress.wait_for(lambda: all(len(now[kind]) > count for kind, count in before.items()))

    async def audit(self, pump_log: Path) -> None:
        ledger, commands = self.ledger, Counter(pump_log.read_text().split())
        documents = (await self.admin.get("/documents")).json()["documents"]
        kept = {
            *commands,
            *(app["name"] for app in (await self.admin.get("/apps")).json()),
            *(document["name"].removesuffix(".txt") for document in documents),
        }
        for name in ledger.acknowledged["reminder"]:
            listed, _ = await self.say(self.phones["r"], name, "我有哪些提醒", None)
            kept |= {name} if "浇花" in listed else set()
            commands[name] = listed.count("浇花")
        ledger.lost = sorted(set().union(*ledger.acknowledged.values()) - kept)
        ledger.run_twice = [name for name, count in commands.items() if count > 1]


async def endure(folder: Path, faults: Sequence[Fault], env: dict[str, str] = {}) -> Ledger:  # noqa: B006
    pump_log, chance = folder / "pumps", random.Random(9)
    server = Served(folder, ["benchmarks.faults:assistant"], {"PUMP_LOG": str(pump_log), **env})
    server.add_app()
    server.start()
    work = Workload(server)
    writers = [asyncio.create_task(work.keep_writing(kind)) for kind in work.ledger.acknowledged]
    try:
        async with work.admin, work.phones["r"], work.phones["c"]:
            for fault in faults:
                await work.until_recovered()
                await asyncio.sleep(chance.uniform(0, 0.1))
                await fault(server)
            await work.until_recovered()
            work.over = True
            await asyncio.gather(*writers)
            await kill(server)
            await work.audit(pump_log)
    finally:
        work.over = True
        server.stop()
    return work.ledger


def measure(data: Path) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as scratch:
        faults = ([kill] * 7 + [terminate, fill_disk, fill_disk]) * (ROUNDS // 10)
        ledger = asyncio.run(endure(Path(scratch), faults))
    method = (
        "Four clients write without pause to a server on SQLite, and retry a broken Xiaoyi task under its own id. "
        "Of the faults, 70% are `kill -9` at a random moment, 10% SIGTERM, and 20% a disk that refuses writes."
    )
    total, commands = sum(map(len, ledger.acknowledged.values())), len(ledger.acknowledged["command"])
    for work, bad in (
        (f"Lost of {total} acknowledged reminders, uploads, credentials and commands, {ROUNDS} faults", ledger.lost),
        (f"Run twice of {commands} device commands, the same faults", ledger.run_twice),
    ):
        yield Figure(work, len(bad), "", target="none", met=not bad, method=method)
