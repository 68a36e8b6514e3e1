"""The command line. Exit status 0: done. 1: the answer is no. 2: bad input."""

import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from cyclopts import App, CycloptsError, UnusedCliTokensError

from mazesmith import __version__
from mazesmith.cli import book, check, fairness, gallery, listing, makers, solve, stats, studio
from mazesmith.cli.command import LONE_DASH
from mazesmith.cli.console import say
from mazesmith.core.errors import MazeError, ProofError

COMMANDS = (
    *makers.COMMANDS,
    solve.COMMAND,
    stats.COMMAND,
    fairness.COMMAND,
    check.COMMAND,
    book.COMMAND,
    gallery.COMMAND,
    studio.COMMAND,
    listing.COMMAND,
)

_HELP = """Mazes on any cell layout, as printable drawings and solids."""
_EXAMPLES = """Examples:
  mazesmith make --layout polar --rings 14 --seed 7 -o maze.svg -o maze.json
  mazesmith ring --ring-size US7 --layout hex -o ring.stl -o ring.svg
  mazesmith make --help"""


def run(arguments: Sequence[str]) -> int:
    app = App(
        name="mazesmith",
        help=_HELP,
        help_epilogue=_EXAMPLES,
        help_format="plaintext",
        version=f"mazesmith {__version__}",
        suppress_keyboard_interrupt=False,
        result_action="return_int_as_exit_code_else_zero",
    )
    for order, command in enumerate(COMMANDS):
        command.register(app, order)
    tokens = [LONE_DASH if argument == "-" else argument for argument in arguments]
    try:
        return int(app(tokens, exit_on_error=False, print_error=False))
    except UnusedCliTokensError as error:
        word = (error.unused_tokens or [""])[0]
        say(
            f"Error: {word!r} follows no flag. Put -o before a file to write, and quote any spaces."
        )
    except (MazeError, CycloptsError) as error:
        say(f"Error: {error}")
        return 1 if isinstance(error, ProofError) else 2
    except MemoryError:
        say("Error: There is not enough memory for a maze of this size. Make it smaller.")
    return 2


def main() -> NoReturn:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a pipe on Windows can't hold braille otherwise
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        say("Interrupted.")
        os._exit(130)  # without waiting for a kernel that is still running or compiling
    except BrokenPipeError:
        os._exit(141)
    sys.exit(status)
