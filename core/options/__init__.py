"""How options are declared, parsed and checked against each other.

An option is declared once, as a field of a frozen dataclass beside the code that it steers:

    @dataclass(frozen=True)
    class CutOptions(Options):
        heading = "Cutting"

        machine: str | None = option(None, kinds.choice(["laser", "pen"]), "What cuts it.")
        kerf: float = option(0.1, kinds.GAP, "The width burnt away.", needs("machine=laser"))

A command takes some such groups. It reads what the user gave, and hands each group its values:

    command = OptionSet(CutOptions)
    values = command.read({"machine": "laser", "kerf": "0.02cm"})  # or raises OptionError
    CutOptions.of(values).kerf  # 0.2

Flags, keywords, help and the studio's form all come from the same declaration.

    kinds.py    `Kind`: how one value is parsed, such as a length or a name
    rules.py    `needs`, `excludes`, `idle_with` and `refused`: what an option goes with
    groups.py   `option` and `shared`, which declare a field, and `Options`, the base of a group
    sets.py     `OptionSet`: all the options of one command
    common.py   the options that several groups share
"""

from mazesmith.core.options.groups import Option, Options, option, shared
from mazesmith.core.options.kinds import Kind
from mazesmith.core.options.rules import Condition, Values, excludes, idle_with, needs
from mazesmith.core.options.sets import OptionSet

__all__ = [
    "Condition",
    "Kind",
    "Option",
    "OptionSet",
    "Options",
    "Values",
    "excludes",
    "idle_with",
    "needs",
    "option",
    "shared",
]
