"""Worker processes for the studio. A job that nobody waits for any more can be ended."""

import asyncio
import contextlib
import multiprocessing
import signal
import time
import traceback
from collections.abc import Awaitable, Callable
from multiprocessing.connection import Connection
from typing import Any

from mazesmith.plugins import load_plugins
from mazesmith.studio.jobs import Job, Refusal, run, warm_up

_KEPT_WARM, _MOST_AT_ONCE = 2, 4
_GRACE, _LONGEST = 1.5, 180.0  # seconds: a job that is this young is cheaper to finish than to end


def _work(line: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    load_plugins()
    warm_up()
    with contextlib.suppress(EOFError, OSError):  # the server has gone
        while True:
            job = line.recv()
            try:
                result = run(job)
            except Exception:
                traceback.print_exc()
                result = Refusal("That failed by a fault in mazesmith. Please report the settings.")
            line.send(result)


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.line, theirs = context.Pipe()
        self.process = context.Process(target=_work, args=(theirs,), daemon=True)
        self.process.start()
        theirs.close()

    def answer(self, job: Job) -> Any:
        try:
            self.line.send(job)
            return self.line.recv()
        except (EOFError, OSError):
            return None

    def end(self) -> None:
        self.process.kill()
        self.process.join()


class Pool:
    def __init__(self) -> None:
        self.idle = [_Worker() for _ in range(_KEPT_WARM)]
        self.busy: set[_Worker] = set()
        self.is_open = True
        self.places = asyncio.Semaphore(_MOST_AT_ONCE)

    async def run(self, job: Job, is_abandoned: Callable[[], Awaitable[bool]]) -> Any:
        async with self.places:
            if await is_abandoned():
                return Refusal("A newer request took the place of this one.")
            worker, result = self.idle.pop() if self.idle else _Worker(), None
            self.busy.add(worker)
            try:
                result = await self._wait(worker, job, is_abandoned)
            finally:
                self.busy.discard(worker)
                if result is None:
                    worker.end()
                    self.idle[:0] = (
                        [_Worker()] if len(self.idle) < _KEPT_WARM and self.is_open else []
                    )
                else:
                    self.idle.append(worker)
        return result or Refusal("That took too long for the studio. Use the command line for it.")

    async def _wait(
        self, worker: _Worker, job: Job, is_abandoned: Callable[[], Awaitable[bool]]
    ) -> Any:
        began, answer = (
            time.monotonic(),
            asyncio.ensure_future(asyncio.to_thread(worker.answer, job)),
        )
        while not (await asyncio.wait([answer], timeout=0.2))[0]:
            age = time.monotonic() - began
            if age > _LONGEST or (age > _GRACE and await is_abandoned()):
                return None
        return answer.result()

    def close(self) -> None:
        self.is_open = False
        for worker in (*self.idle, *self.busy):
            worker.end()
