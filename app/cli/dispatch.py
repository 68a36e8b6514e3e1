"""Finding the command that was typed, running it, and turning errors into messages."""

import os
from collections.abc import Sequence
from importlib import import_module

from mazesmith.cli.command import Command
from mazesmith.cli.console import say
from mazesmith.cli.makers import maker_command
from mazesmith.cli.parsing import Parser, parse
from mazesmith.core.errors import MazeError, OptionError, ProofError, suggest
from mazesmith.plugins import load_plugins
from mazesmith.recipes.makers import FLAT, maker_names

# The module of each command that is no maker. It is imported only when it is wanted.
_MODULES = {
    "solve": "solve",
    "stats": "stats",
    "fairness": "fairness",
    "check": "check",
    "list": "listing",
    "book": "book",
    "gallery": "gallery",
    "studio": "studio",
    "completion": "completion",
}
_PLAIN = (FLAT, "solve", "stats", "check")  # they use a plugin only if one of these flags is given
_NAMING = ("--layout", "--algorithm", "--solver", "--compare", "--help", "-h")
_EXAMPLES = (
    "make --layout polar --rings 14 --seed 7 -o maze.svg -o maze.json",
    "ring --ring-size US7 --layout hex -o ring.stl -o ring.svg",
    "make --help",
)


def commands() -> list[Command]:
    """Load every command."""
    return [_command(name) for name in (*maker_names(), *_MODULES)]


def dispatch(words: Sequence[str]) -> int:
    """Run the command that these words call for, and return its exit status."""
    if "_ARGCOMPLETE" in os.environ:  # a shell is asking
        from mazesmith.cli.completion import complete

        load_plugins()
        complete([*maker_names(), *_MODULES], _command)
    try:
        name = words[0] if words else "--help"
        if name in ("help", "--help-all"):
            name = "--help"
        # Looking through the installed packages takes a sixth of the time of a small maze.
        may_name_a_plugin = any(word.startswith(_NAMING) for word in words)
        load_plugins(installed=name not in _PLAIN or may_name_a_plugin)
        if name not in (FLAT, *_MODULES) and name not in maker_names():
            _help_or_refuse(name)
        command = _command(name)
        return command.run(parse(command, words[1:], commands))
    except SystemExit:  # argparse has printed the help or the version
        return 0
    except MazeError as error:
        say(f"Error: {error.message}")
        return 1 if isinstance(error, ProofError) else 2
    except MemoryError:
        say("Error: There is not enough memory for a maze of this size. Make it smaller.")
        return 2


def _command(name: str) -> Command:
    if name not in _MODULES:
        return maker_command(name)
    found: Command = import_module(f"mazesmith.cli.{_MODULES[name]}").COMMAND
    return found


def _help_or_refuse(word: str) -> None:
    """Print the main help or the version if the word asks for that, and else refuse it."""
    summaries = {command.name: command.summary for command in commands()}
    listing = "".join(f"\n  {name:<12}{summary}" for name, summary in summaries.items())
    summary = f"Mazes on any cell layout, as printable drawings and solids.\n\ncommands:{listing}"
    Parser("mazesmith", summary, _EXAMPLES, "COMMAND [OPTIONS]").parse_known_args([word])
    raise OptionError(
        f"{word!r} is no command. {suggest(word, summaries)}Choose from {', '.join(summaries)}."
    )
