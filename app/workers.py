"""The pool of worker processes that books, galleries and the studio use."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from mazesmith.core.errors import MazeError
from mazesmith.core.interrupts import clearing_up, held_back
from mazesmith.core.kernel import report_progress
from mazesmith.core.options import Options, kinds, option
from mazesmith.plugins import Plugin, add_plugin, can_send_plugins, load_plugins, registered_plugins

if TYPE_CHECKING:
    from pebble import ProcessPool

Job = TypeVar("Job")
Result = TypeVar("Result")

MOST_WORKERS = 61 if sys.platform == "win32" else 256  # Windows can wait for no more


@dataclass(frozen=True)
class WorkerOptions(Options):
    heading = "Work"

    jobs: int | None = option(
        None,
        kinds.whole(1, MOST_WORKERS),
        "How many processes to use.",
        usual="one for each core, or 1 from Python",
    )


def cores() -> int:
    """Count the cores that this process may use, up to the most workers that there can be."""
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(count or 1, MOST_WORKERS)


@contextmanager
def pool(workers: int, warm_up: Callable[[], None] | None = None) -> Iterator["ProcessPool"]:
    """Start workers, and end them all on leaving. Each calls `warm_up` before its first job.

    Cancelling a job ends the worker that runs it.
    """
    import multiprocessing

    from pebble import ProcessPool

    if getattr(multiprocessing.current_process(), "_inheriting", False):
        # A new worker has run the user's script as far as this. Its parent will say what is wrong.
        os._exit(1)
    plugins = registered_plugins() if can_send_plugins() else []
    process_pool = ProcessPool(
        max_workers=workers,
        initializer=_start_worker,
        initargs=(plugins, warm_up),
        # Not forked, since the progress bar and kernels run on threads.
        context=multiprocessing.get_context("spawn"),
    )
    with clearing_up():
        try:
            with held_back():  # workers inherit this, so Ctrl-C finds none of them half started
                assert process_pool.active  # asking this is what makes pebble start them
            yield process_pool
        finally:
            process_pool.stop()
            process_pool.join()


def results(work: Callable[[Job], Result], jobs: Sequence[Job], workers: int) -> Iterator[Result]:
    """Yield `work(job)` for each job, in order, and report the progress.

    If the caller stops early, so do the workers.
    """
    workers = min(workers, len(jobs))
    done: Iterator[Result]
    if workers > 1 and can_send_plugins():
        done = _from_workers(work, jobs, workers)
    else:
        done = map(work, jobs)
    for count, result in enumerate(done, start=1):
        report_progress(count / len(jobs))
        yield result


def _from_workers(
    work: Callable[[Job], Result], jobs: Sequence[Job], workers: int
) -> Iterator[Result]:
    from concurrent.futures.process import BrokenProcessPool

    from pebble import ProcessExpired

    with pool(workers) as process_pool:
        futures = deque(process_pool.schedule(work, (job,)) for job in jobs)
        try:
            while futures:
                yield futures.popleft().result()  # popped, so that no result is kept here
        except ProcessExpired:
            raise MazeError.about(
                "A worker died, perhaps for lack of memory. Try --jobs=1."
            ) from None
        except BrokenProcessPool:
            raise MazeError.about(
                "The workers could not start. Each runs your script anew, so put the call under "
                '`if __name__ == "__main__":`. Or give --jobs=1.'
            ) from None


def _start_worker(plugins: list[Plugin], warm_up: Callable[[], None] | None) -> None:
    """Prepare a new worker: make it easy to end, and give it its parent's plugins."""
    # Python sees a signal only between calls, and a call into a geometry library can be long.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    load_plugins()
    for plugin in plugins:
        add_plugin(plugin)
    if warm_up:
        warm_up()


def _end_with_the_parent() -> None:
    """Wait until the parent process is gone, and exit. A killed one can't stop its workers."""
    import multiprocessing

    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
