"""Finding the command that was typed, running it, and turning errors into messages."""

from collections.abc import Iterable, Sequence
from importlib import import_module

from cyclopts import App, CycloptsError, UnusedCliTokensError

from mazesmith import __version__
from mazesmith.cli.command import LONE_DASH, Command
from mazesmith.cli.console import say
from mazesmith.core.errors import MazeError, ProofError

# The module of each command, in the order of the help.
MODULES = dict.fromkeys(("make", "ring", "cylinder", "plate", "box", "surface"), "makers")
MODULES |= {name: name for name in ("solve", "stats", "fairness", "check")}
MODULES |= {"list": "listing", "book": "book", "gallery": "gallery", "studio": "studio"}

_HELP = """Mazes on any cell layout, as printable drawings and solids."""
_EXAMPLES = """Examples:
  mazesmith make --layout polar --rings 14 --seed 7 -o maze.svg -o maze.json
  mazesmith ring --ring-size US7 --layout hex -o ring.stl -o ring.svg
  mazesmith make --help"""


def commands(names: Iterable[str] = MODULES) -> list[Command]:
    found = []
    for name in names:
        module = import_module(f"mazesmith.cli.{MODULES[name]}")
        found.append(module.COMMANDS[name] if hasattr(module, "COMMANDS") else module.COMMAND)
    return found


def dispatch(arguments: Sequence[str]) -> int:
    app = App(
        name="mazesmith",
        help=_HELP,
        help_epilogue=_EXAMPLES,
        help_format="plaintext",
        version=f"mazesmith {__version__}",
        suppress_keyboard_interrupt=False,
        result_action="return_int_as_exit_code_else_zero",
    )
    is_named = bool(arguments) and arguments[0] in MODULES
    for order, command in enumerate(commands(arguments[:1] if is_named else MODULES)):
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
