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

# The length of the longest array at which compiled code wins, before and after numba is loaded.
WORTH_LOADING = 100_000
WORTH_CALLING = 4_000
_STAND_IN_GAIN = 20  # how much longer an array must be, if numpy can do the work

_NUMBA_BYTES = 400e6  # to load and compile. With less, LLVM may abort.

_IMPORT = re.compile(r"^from (mazesmith\S*) import (\([^)]*|.*)", re.MULTILINE)

_forced: ContextVar[Mode | None] = ContextVar("forced", default=None)
_repeats = ContextVar("repeats", default=1)
_watcher: ContextVar[Callable[[float], None] | None] = ContextVar("watcher", default=None)
_unregistered: list[tuple[Callable[..., Any], dict[str, bool]]] = []
_announcers: list[Callable[[], None]] = []
_compiled: dict[Callable[..., Any], Callable[..., Any]] = {}


class Pulse(NamedTuple):
    """Shared between a running kernel and its caller."""

    done: Ints
    stop: Ints
    total: int
    steps: int


def new_pulse(total: int, steps: float) -> Pulse:
    """A pulse for a loop that has `total` things to do, and will take about `steps` steps."""
    return Pulse(np.zeros(1, np.int64), np.zeros(1, np.int64), total, int(steps))


def helper(function: Callable[P, R]) -> Callable[P, R]:
    """Mark a plain function as one that kernels call. It may neither make nor return an array.

    That lets it go without reference counts, which would take most of its time.
    """
    _unregistered.append((function, {"_nrt": False, "forceinline": True}))
    return function


def array_helper(function: Callable[P, R]) -> Callable[P, R]:
    """A helper that makes or returns an array."""
    _unregistered.append((function, {"_nrt": True}))
    return function


def by_item(array: Array) -> Array:
    """The same array, for a kernel that only gets and sets single items of it.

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
        compiled = _compile(function) if _worth_compiling(args, bool(plain)) else None
        if compiled is None:
            if plain:
                return plain(*args, **kwargs)
            quick = (getattr(it, "interpreted", it) for it in args)
            return cast(Callable[..., R], function)(*quick, **kwargs)
        pulse = next((arg for arg in args if isinstance(arg, Pulse)), None)
        return cast(R, _wait_for(lambda: compiled(*args, **kwargs), pulse))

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
def repeated() -> Iterator[None]:
    """Say that the same work will be done dozens of times, so that compiling pays sooner."""
    token = _repeats.set(8)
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
    """For long work outside kernels."""
    if report := _watcher.get():
        report(share)


def _worth_compiling(args: tuple[object, ...], has_stand_in: bool) -> bool:
    if mode := _forced.get():
        return mode == "compiled"
    size = _size(args) // (_STAND_IN_GAIN if has_stand_in else 1)
    return size * _repeats.get() >= WORTH_LOADING or (bool(_compiled) and size >= WORTH_CALLING)


def _size(value: object) -> int:
    if isinstance(value, Pulse):
        return value.steps
    if isinstance(value, tuple):
        return max(map(_size, value), default=0)
    return value.size if isinstance(value, np.ndarray) else 0


def _compile(function: Callable[..., Any]) -> Callable[..., Any] | None:
    if function not in _compiled:
        if not _compiled and not has_memory(_NUMBA_BYTES):
            return None
        try:
            from numba import njit
            from numba.extending import overload, register_jitable
        except ImportError:
            return None
        if not _compiled:
            _listen_for_compiling()
            overload(by_item, inline="always")(lambda array: lambda array: array)
        while _unregistered:
            called, options = _unregistered.pop()
            register_jitable(**options)(called)
        try:
            # numba names its cache after the function, and watches only that function's own file.
            name = f"{function.__name__}-{_digest_of_source(function.__module__)}"
            with setting(function, "__qualname__", name):
                _compiled[function] = njit(cache=True, nogil=True)(function)
        except (RuntimeError, OSError):  # there is no folder in which to cache, or no source
            _compiled[function] = njit(nogil=True)(function)
    return _compiled[function]


def _listen_for_compiling() -> None:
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
        if (name := waiting.pop()) in sys.modules and name not in sources:
            sources[name] = Path(sys.modules[name].__file__ or "").read_text("utf-8")
            for package, names in _IMPORT.findall(sources[name]):
                waiting += [package, *(f"{package}.{it}" for it in re.findall(r"\w+", names))]
    return hashlib.sha256(repr(sorted(sources.items())).encode()).hexdigest()[:12]


def _wait_for(job: Callable[[], object], pulse: Pulse | None) -> object:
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
        while not finished.wait(0.1):
            if pulse and report:
                report(int(pulse.done[0]) / max(pulse.total, 1))
    finally:
        if pulse:
            pulse.stop[0] = 1
            report_progress(1.0)
    if errors:
        raise errors[0]
    return results[0]
