"""Several server processes on one socket. They share state as nodes do, through the store."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from tempfile import TemporaryDirectory
from typing import Any

from yingda.errors import YingdaError

log = logging.getLogger(__name__)

CANNOT_START = 3


def supervise(count: int, work: Callable[..., None], *arguments: Any) -> int:
    """Run `work(first, *arguments)` in `count` processes until a signal comes, replacing any that dies."""
    context = multiprocessing.get_context("spawn")
    stopping = False

    def start(first: bool) -> BaseProcess:
        worker = context.Process(target=_run, args=(work, first, *arguments))
        worker.start()
        return worker

    def stop(*_: object) -> None:
        nonlocal stopping
        stopping = True

    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    with TemporaryDirectory(prefix="yingda-metrics-") as folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder  # read at import, so any worker reports for all
        from prometheus_client.multiprocess import mark_process_dead

        workers = [start(first=number == 0) for number in range(count)]
        while not stopping and not any(worker.exitcode in (1, CANNOT_START) for worker in workers):
            for place, worker in enumerate(workers):
                if worker.exitcode is not None:
                    log.error("worker %s ended with status %s; starting another", worker.pid, worker.exitcode)
                    mark_process_dead(worker.pid, folder)  # type: ignore[no-untyped-call]
                    time.sleep(0.5)
                    workers[place] = start(first=False)
            wait([worker.sentinel for worker in workers], timeout=0.2)
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join()
    return 0 if stopping else 1


def _run(work: Callable[..., None], *arguments: Any) -> None:
    threading.Thread(target=_stop_with_supervisor, daemon=True).start()
    try:
        work(*arguments)
    except YingdaError as error:
        print(f"yingda: {error}", file=sys.stderr)
        sys.exit(CANNOT_START)


def _stop_with_supervisor() -> None:
    """If it is killed, its workers must not keep the port."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os.kill(os.getpid(), signal.SIGTERM)
