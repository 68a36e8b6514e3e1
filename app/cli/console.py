"""What the command line prints. Results go to stdout; messages and progress go to stderr."""

import json
import sys
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import Any, TextIO

from mazesmith.core.errors import OutputError
from mazesmith.core.kernel import on_compiling, watched

_PATIENCE = 2.0  # seconds before a progress bar appears
_COMPILING = "Compiling some code for speed. It takes some seconds, and is kept for later runs."


def say(message: str) -> None:
    """Print a message on stderr."""
    with suppress(OSError):  # there is nowhere left to say so
        if sys.stderr:
            print(printable(message), file=sys.stderr, flush=True)


def say_notes(notes: Iterable[str]) -> None:
    """Print each note once."""
    for note in dict.fromkeys(notes):
        say(f"Note: {note}")


def show(result: str) -> None:
    """Print a line of the result on stdout."""
    write(printable(result) + "\n")


def write(text: str) -> None:
    """Write to stdout at once, so that a failure is known before success is reported."""
    if not text:
        return
    if not sys.stdout:
        raise OutputError("Can't print the result: standard output is closed.")
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        sys.stdout = None  # or Python would try again as it ends
        raise OutputError(f"Can't print the result: {str(error.strerror).lower()}.") from None


def is_terminal(stream: TextIO | None) -> bool:
    return bool(stream and stream.isatty())


def printable(text: str) -> str:
    """Escape control characters, so that a file or its name can't steer the terminal."""
    if text.replace("\n", "").isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def print_json(result: Mapping[str, Any]) -> None:
    write(json.dumps(result, default=str) + "\n")


@contextmanager
def progress(doing: str) -> Iterator[None]:
    """On a terminal, show a bar once the work has taken a while."""
    on_compiling(partial(say, _COMPILING))
    if not is_terminal(sys.stderr):
        yield
        return
    finished = threading.Event()
    shares: list[float] = []

    def paint() -> None:
        if finished.wait(_PATIENCE):
            return
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TimeElapsedColumn

        columns = (doing, BarColumn(), TimeElapsedColumn())
        with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
            bar.console.show_cursor()  # Ctrl-C may leave no chance to bring it back
            task = bar.add_task(doing, total=None)
            while not finished.wait(0.25):
                # Work that does not report its share gets a bar that only pulses.
                del shares[:-1]
                is_known = bool(shares) and shares[-1] < 1
                bar.tasks[task].total = 1 if is_known else None
                bar.update(task, completed=shares[-1] if is_known else 0)

    painter = threading.Thread(target=paint, daemon=True)
    painter.start()
    with ExitStack() as stack:
        stack.callback(painter.join)
        stack.callback(finished.set)
        stack.enter_context(watched(shares.append))
        yield
