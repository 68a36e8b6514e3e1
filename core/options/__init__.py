"""How options are declared, parsed and checked against each other."""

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
