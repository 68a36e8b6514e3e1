"""Finding the command that was typed, running it, and turning errors into messages."""

from collections.abc import Iterable, Sequence
from importlib import import_module

from mazesmith.cli.command import Command
from mazesmith.cli.console import say
from mazesmith.core.errors import MazeError, ProofError

# The module of each command, in the order of the help.
MODULES = dict.fromkeys(("make", "ring", "cylinder", "plate", "box", "surface"), "makers")
MODULES |= {name: name for name in ("solve", "stats", "fairness", "check")}
MODULES |= {"list": "listing", "book": "book", "gallery": "gallery", "studio": "studio"}


def commands(names: Iterable[str] = MODULES) -> list[Command]:
    found = []
    for name in names:
        module = import_module(f"mazesmith.cli.{MODULES[name]}")
        found.append(module.command(name) if MODULES[name] == "makers" else module.COMMAND)
    return found


def dispatch(arguments: Sequence[str]) -> int:
    try:
        named = commands(name for name in arguments[:1] if name in MODULES)
        if named and (values := named[0].plain_values(arguments[1:])) is not None:
            return named[0].run(values)
        from mazesmith.cli.parsing import parse_and_run

        return parse_and_run(named or commands(), arguments)
    except MazeError as error:
        say(f"Error: {error}")
        return 1 if isinstance(error, ProofError) else 2
    except MemoryError:
        say("Error: There is not enough memory for a maze of this size. Make it smaller.")
        return 2
