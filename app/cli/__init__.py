"""The command line. Exit status 0: done. 1: the answer is no. 2: bad input."""

import gc
import os
import sys
import traceback
from collections.abc import Sequence
from typing import NoReturn

from mazesmith.core.interrupts import end_at_once


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit status."""
    from mazesmith.cli.dispatch import dispatch

    return dispatch(arguments)


def main() -> NoReturn:
    """Run the command line and exit. Little is imported first, so Ctrl-C is quiet at once."""
    end_at_once()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads only cost time to start
    gc.set_threshold(200_000)  # imports make many objects, and little garbage
    if sys.stdout:
        # Unbuffered, a short write would pass unseen. A pipe on Windows needs UTF-8 for braille.
        sys.stdout = open(sys.stdout.fileno(), "w", encoding="utf-8", closefd=False)  # noqa: SIM115
    try:
        status = run(sys.argv[1:])
    except KeyboardInterrupt as interrupt:
        # Unfinished generators that wait for workers end them as they are let go.
        traceback.clear_frames(interrupt.__traceback__)
        os._exit(130)
    except BrokenPipeError:
        os._exit(141)
    # The last collection walks every module for nothing, but without it manifold3d cries leak.
    if "manifold3d" not in sys.modules:
        gc.freeze()
    try:
        sys.stderr.flush()
    except (OSError, AttributeError):  # it is full or closed, which is no reason to fail
        sys.stderr = None
    sys.exit(status)
