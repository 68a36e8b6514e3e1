"""Spreading jobs over the processor's cores."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import TypeVar

from mazesmith.core.errors import MazeError
from mazesmith.core.interrupts import clearing_up
from mazesmith.core.kernel import report_progress
from mazesmith.core.options import kinds
from mazesmith.core.options.groups import Options, option
from mazesmith.plugins import load_plugins

Job = TypeVar("Job")
Result = TypeVar("Result")


@dataclass(frozen=True)
class WorkerOptions(Options):
    heading = "Work"

    jobs: int | None = option(
        None, kinds.whole(1, 256), "How many processes to use. Default: one for each core."
    )


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def results(work: Callable[[Job], Result], jobs: Sequence[Job], workers: int) -> Iterator[Result]:
    """In the order of the jobs. If the caller stops early, so does every worker."""
    is_alone = min(workers, len(jobs)) <= 1
    done = map(work, jobs) if is_alone else _from_workers(work, jobs, min(workers, len(jobs)))
    with nullcontext() if is_alone else clearing_up():
        for count, result in enumerate(done, start=1):
            report_progress(count / len(jobs))
            yield result


def _from_workers(
    work: Callable[[Job], Result], jobs: Sequence[Job], workers: int
) -> Iterator[Result]:
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    others = set(multiprocessing.active_children())
    # Not forked, since the progress bar and kernels run on threads.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    try:
        # Workers inherit this, so that Ctrl-C finds none of them half started.
        before = _block_interrupts(None)
        try:
            futures = [pool.submit(work, job) for job in jobs]
        finally:
            _block_interrupts(before)
        futures.reverse()
        while futures:
            yield futures.pop().result()
    except BrokenProcessPool:
        raise MazeError("A worker died, perhaps for lack of memory. Try --jobs 1.") from None
    finally:
        for child in set(multiprocessing.active_children()) - others:
            child.kill()
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    _end_with_the_parent()
    load_plugins()


def _end_with_the_parent() -> None:
    """If that is killed, nothing else would stop its workers."""
    import multiprocessing
    import threading

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _block_interrupts(restore: set[int] | None) -> set[int] | None:
    if not hasattr(signal, "pthread_sigmask"):
        return None
    if restore is None:
        return set(signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT}))
    return set(signal.pthread_sigmask(signal.SIG_SETMASK, restore))
