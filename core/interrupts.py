"""Ctrl-C, and the signals that ask a process to end.

Python sees a signal only between calls, and one call into a geometry library can take a minute. So
the command line lets signals end the process outright, except where there is something to clear up.
"""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

# Windows has no SIGHUP.
_ENDING_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


def end_at_once() -> None:
    """Let Ctrl-C end the process outright, unless it is ignored or has a handler of its own."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextmanager
def clearing_up() -> Iterator[None]:
    """Turn a signal that would end the process into KeyboardInterrupt, so that `finally` runs.

    Any signal but Ctrl-C then ends the process on leaving the block, as it was meant to.
    """
    fatal = []
    if threading.current_thread() is threading.main_thread():  # no other may set handlers
        fatal = [number for number in _ENDING_SIGNALS if signal.getsignal(number) == signal.SIG_DFL]
    received: list[int] = []

    def interrupt(number: int, frame: object) -> None:
        received.append(number)
        raise KeyboardInterrupt

    try:
        for number in fatal:
            signal.signal(number, interrupt)
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
        for number in set(received) - {signal.SIGINT}:
            signal.raise_signal(number)


@contextmanager
def held_back() -> Iterator[None]:
    """Hold Ctrl-C back until the block ends, or on Windows ignore it.

    Processes that are started within the block keep that setting.
    """
    if sys.platform == "win32":
        import ctypes

        ignore_ctrl_c = ctypes.windll.kernel32.SetConsoleCtrlHandler
        ignore_ctrl_c(None, True)
        try:
            yield
        finally:
            ignore_ctrl_c(None, False)
    else:
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # starting it within the block would let Ctrl-C through
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
