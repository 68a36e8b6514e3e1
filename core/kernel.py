"""Hot loops, written once as plain Python over arrays and compiled only when that pays.

A compiled loop can't see Ctrl-C, so it runs on a thread of its own while the caller waits and
stays interruptible. A loop that is linear in its input then ends by itself within seconds. One that
may run for much longer takes a pulse (`new_pulse`) and calls `beat`, which both reports its
progress and tells it when to stop.
"""

import re
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from pathlib import Path
from typing import Any, Literal, NamedTuple, ParamSpec, TypeVar, cast

import numpy as np

from mazesmith.core.arrays import Array, Ints
from mazesmith.core.memory import has_memory
from mazesmith.core.overrides import setting

P = ParamSpec("P")
R = TypeVar("R")
Mode = Literal["compiled", "interpreted"]

# The size of a job is the length of its longest array. These are where compiled code wins.
WORTH_LOADING = 100_000  # while numba has yet to be imported
WORTH_CALLING = 4_000  # once it has been
_STAND_IN_GAIN = 20  # times larger that a job must be, if numpy can do the work
_REPEAT_GAIN = 8  # times smaller that a job may be, if it is `repeated`

_NUMBA_BYTES = 400e6  # to load and compile. With less, LLVM may abort.
_REPORT_SECONDS = 0.1  # between reports of progress

_OWN_IMPORT = re.compile(r"^from (mazesmith\S*) import (\([^)]*|.*)", re.MULTILINE)

_forced: ContextVar[Mode | None] = ContextVar("forced", default=None)
_repeats = ContextVar("repeats", default=1)
_watcher: ContextVar[Callable[[float], None] | None] = ContextVar("watcher", default=None)
# Helpers that numba has yet to be told of, each with its options.
_unregistered: list[tuple[Callable[..., Any], dict[str, bool]]] = []
_announcers: list[Callable[[], None]] = []  # at most one, until it is called
_compiled: dict[Callable[..., Any], Callable[..., Any]] = {}  # by the plain function


class Pulse(NamedTuple):
    """The link between a running kernel and its caller. Arrays let one see the other's writes."""

    done: Ints  # (1,): how many things the kernel has done
    stop: Ints  # (1,): set to 1 by the caller
    total: int  # how many things there are to do
    steps: int  # the size of the job, which decides whether it is compiled


def new_pulse(total: int, steps: float) -> Pulse:
    """Make a pulse for a loop that has `total` things to do, in about `steps` steps."""
    return Pulse(np.zeros(1, np.int64), np.zeros(1, np.int64), total, int(steps))


def helper(function: Callable[P, R]) -> Callable[P, R]:
    """Mark a plain function as one that kernels call. It may neither make nor return an array.

    That lets it go without reference counts, which would take most of its time.
    """
    _unregistered.append((function, {"_nrt": False, "forceinline": True}))
    return function


def array_helper(function: Callable[P, R]) -> Callable[P, R]:
    """Mark a plain function as one that kernels call, and that makes or returns an array."""
    _unregistered.append((function, {"_nrt": True}))
    return function


def by_item(array: Array) -> Array:
    """Return a view of an array, for a kernel that only gets and sets single items of it.

    The interpreter does that faster through a memoryview, which `np.asarray` makes an array again.
    """
    return cast(Array, array.data)


@helper
def beat(pulse: Pulse, done: int) -> bool:
    """Report progress. False means that the kernel should return; its result is discarded."""
    pulse.done[0] = done
    return bool(pulse.stop[0] == 0)


def kernel(function: Callable[P, R], plain: Callable[P, R] | None = None) -> Callable[P, R]:
    """Run `function` as it is for small jobs and through numba for large ones.

    `plain` gives the same result with whole arrays, and stands in wherever numba is not used.
    """

    @wraps(function)
    def run(*args: P.args, **kwargs: P.kwargs) -> R:
        is_large = _worth_compiling(args, has_stand_in=plain is not None)
        compiled = _compile(function) if is_large else None
        if compiled is not None:
            pulse = next((arg for arg in args if isinstance(arg, Pulse)), None)
            return cast(R, _run_on_thread(lambda: compiled(*args, **kwargs), pulse))
        if plain is not None:
            return plain(*args, **kwargs)
        # An argument may offer a form of itself that is quicker in the interpreter.
        quicker_args = (getattr(arg, "interpreted", arg) for arg in args)
        return cast(Callable[..., R], function)(*quicker_args, **kwargs)

    return run


@contextmanager
def forced(mode: Mode) -> Iterator[None]:
    """Run every kernel one way, whatever its size."""
    token = _forced.set(mode)
    try:
        yield
    finally:
        _forced.reset(token)


@contextmanager
def repeated(times: int = _REPEAT_GAIN) -> Iterator[None]:
    """Say that the same work will be done many times, so that compiling pays sooner."""
    token = _repeats.set(max(times, _repeats.get()))
    try:
        yield
    finally:
        _repeats.reset(token)


@contextmanager
def watched(report: Callable[[float], None]) -> Iterator[None]:
    """Call `report` with the share that is done while a compiled kernel with a pulse runs."""
    token = _watcher.set(report)
    try:
        yield
    finally:
        _watcher.reset(token)


def on_compiling(announce: Callable[[], None]) -> None:
    """Call `announce` before the first kernel that numba does not find in its cache."""
    _announcers[:] = [announce]


def report_progress(share: float) -> None:
    """Tell any watcher what share is done. It is for long work outside kernels."""
    if report := _watcher.get():
        report(share)


def _worth_compiling(args: tuple[object, ...], has_stand_in: bool) -> bool:
    if mode := _forced.get():
        return mode == "compiled"
    size = _job_size(args)
    if has_stand_in:
        size //= _STAND_IN_GAIN
    is_numba_loaded = bool(_compiled)
    return size * _repeats.get() >= WORTH_LOADING or (is_numba_loaded and size >= WORTH_CALLING)


def _job_size(value: object) -> int:
    """Return the size of the largest array or pulse in a value, which may be nested tuples."""
    if isinstance(value, Pulse):
        return value.steps
    if isinstance(value, tuple):
        return max(map(_job_size, value), default=0)
    return value.size if isinstance(value, np.ndarray) else 0


def _compile(function: Callable[..., Any]) -> Callable[..., Any] | None:
    """Return numba's version of a function, or None if numba can't be had."""
    if function not in _compiled:
        if not _compiled and not _load_numba():
            return None
        _register_helpers()
        _compiled[function] = _jit_with_cache(function)
    return _compiled[function]


def _load_numba() -> bool:
    """Import numba and prepare it. Return False if it is missing, or there is too little memory."""
    if not has_memory(_NUMBA_BYTES):
        return False
    try:
        from numba.extending import overload
    except ImportError:
        return False
    _listen_for_compiling()
    # In compiled code, `by_item` returns the array itself.
    overload(by_item, inline="always")(lambda array: lambda array: array)
    return True


def _register_helpers() -> None:
    from numba.extending import register_jitable

    while _unregistered:
        function, options = _unregistered.pop()
        register_jitable(**options)(function)


def _jit_with_cache(function: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap a function for numba, with a cache that lapses when any source that it uses changes."""
    from numba import njit

    try:
        # numba names its cache after the function, and watches only that function's own file.
        name = f"{function.__name__}-{_digest_of_source(function.__module__)}"
        with setting(function, "__qualname__", name):
            return njit(cache=True, nogil=True)(function)
    except (RuntimeError, OSError):  # there is no folder in which to cache, or no source
        return njit(nogil=True)(function)


def _listen_for_compiling() -> None:
    """Have numba call the announcer when it starts to compile."""
    from numba.core import event

    class Announcer(event.Listener):
        def on_start(self, _: object) -> None:
            while _announcers:
                _announcers.pop()()

        def on_end(self, _: object) -> None:
            pass

    event.register("numba:compile", Announcer())  # type: ignore[no-untyped-call]


def _digest_of_source(module: str) -> str:
    """Digest a module's source, and that of all of ours that it imports, however indirectly."""
    import hashlib

    sources: dict[str, str] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        if name in sources or name not in sys.modules:
            continue
        sources[name] = Path(sys.modules[name].__file__ or "").read_text("utf-8")
        for package, imported in _OWN_IMPORT.findall(sources[name]):
            waiting.append(package)
            # Any of the imported names may itself be a module.
            waiting.extend(f"{package}.{member}" for member in re.findall(r"\w+", imported))
    return hashlib.sha256(repr(sorted(sources.items())).encode()).hexdigest()[:12]


def _run_on_thread(job: Callable[[], object], pulse: Pulse | None) -> object:
    """Run a job on its own thread and wait, reporting its progress. Ctrl-C tells it to stop."""
    results: list[object] = []
    errors: list[Exception] = []
    finished = threading.Event()

    def work() -> None:
        try:
            results.append(job())
        except Exception as error:
            errors.append(error)
        finally:
            finished.set()

    report = _watcher.get()
    try:
        threading.Thread(target=work, name="mazesmith kernel", daemon=True).start()
        while not finished.wait(_REPORT_SECONDS):
            if pulse and report:
                report(int(pulse.done[0]) / max(pulse.total, 1))
    finally:
        if pulse:
            pulse.stop[0] = 1
            report_progress(1.0)
    if errors:
        raise errors[0]
    return results[0]
