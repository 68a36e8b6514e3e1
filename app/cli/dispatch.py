"""Finding the command that was typed, running it, and turning errors into messages."""

from collections.abc import Sequence

from mazesmith.cli.console import say
from mazesmith.cli.table import MODULES, commands
from mazesmith.core.errors import MazeError, ProofError
from mazesmith.plugins import load_plugins


def dispatch(arguments: Sequence[str]) -> int:
    try:
        load_plugins()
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
