"""The commands by name. Each is imported only when it is wanted."""

from collections.abc import Iterable
from importlib import import_module

from mazesmith.cli.command import Command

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
