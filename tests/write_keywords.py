"""Write app/api/keywords.py from the declarations: `uv run python tests/write_keywords.py`."""

import inspect
from pathlib import Path

import mazesmith
from mazesmith.core.options.rules import is_set
from mazesmith.export.solid.forms import table

FILE = Path(__file__).parent.parent / "app/api/keywords.py"
HEAD = '''"""The keywords of the public functions, for type checkers and editors.

tests/write_keywords.py writes this file from the options' declarations.
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, SupportsIndex, TypedDict

from mazesmith.core.maze import Maze
from mazesmith.generators.own import OwnGenerator
from mazesmith.shapes.masks.own import MaskObject

FilePath = str | os.PathLike[str]
Place = SupportsIndex | Iterable[SupportsIndex] | str
'''
FORMS = tuple(table.FORMS)
# What several functions have in common is written once.
BASES = {
    "_Carving": ("fairness", "make", "book", *FORMS),
    "_Maze": ("make", "book", *FORMS),
    "_Shaped": ("make", "book", "ring", "cylinder", "plate"),
    "_Form": FORMS,
    "_Page": ("save", "book"),
    "_Output": ("save", "render"),
}


def keywords_of(function):
    """Those that it names itself, or always refuses, are left out."""
    code = function.__code__
    own = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    return {
        key: it
        for key, it in function.options.options.items()
        if key not in own and not any(rule[::2] == ("refused", is_set) for rule in it.rules)
    }


def classes():
    public = {name: getattr(mazesmith, name) for name in mazesmith.__all__}
    taken = {
        name: keywords_of(it)
        for name, it in public.items()
        if inspect.isfunction(it) and "options" in vars(it)
    }
    for name, (first, *others) in BASES.items():
        shared = set(taken[first]).intersection(*(taken[it] for it in others))
        yield name, {key: it for key, it in taken[first].items() if key in shared}
    for name, options in taken.items():
        yield f"{name.capitalize()}Keywords", options


def source():
    text, written = HEAD, {}
    for name, options in classes():
        bases, rest = [], set(options)
        for base in reversed(BASES):
            if base in written and written[base] <= set(options) and written[base] & rest:
                bases.append(base)
                rest -= written[base]
        written[name] = set(options)
        text += f"\n\nclass {name}({', '.join(bases) or 'TypedDict'}, total=False):\n"
        text += "    pass\n" * (not rest)
        for key in filter(rest.__contains__, options):
            text += f"    {key}: {options[key].kind.annotation} | None\n"
    return text


if __name__ == "__main__":
    FILE.write_text(source())
