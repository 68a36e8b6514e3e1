"""Write app/api/keywords.py from the declarations: `uv run python tests/write_keywords.py`."""

import inspect
from pathlib import Path

import mazesmith
from mazesmith.export.drawing.options import PageOptions, StyleOptions
from mazesmith.export.solid.forms.form import Form
from mazesmith.generators.finishing.ends import EndOptions
from mazesmith.generators.table import CarvingOptions
from mazesmith.recipes.recipe import CARVING_GROUPS, MazeRecipe
from mazesmith.shapes.options import LayoutOptions

FILE = Path(__file__).parent.parent / "app/api/keywords.py"
HEAD = '''"""The keywords of the public functions, for type checkers and editors.

tests/write_keywords.py writes this file from the options' declarations.
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypedDict

from mazesmith.core.maze import Maze
from mazesmith.generators.own import OwnGenerator

FilePath = str | os.PathLike[str]
'''
# What several functions have in common is written once.
BASES = {
    "_Carving": (LayoutOptions, CarvingOptions),
    "_NewMaze": (*CARVING_GROUPS, EndOptions),
    "_Maze": (MazeRecipe,),
    "_Form": (MazeRecipe, Form),
    "_Page": (PageOptions, StyleOptions),
}


def classes():
    for name, groups in BASES.items():
        yield name, {key: it for group in groups for key, it in group.declared().items()}
    for name in mazesmith.__all__:
        if inspect.isfunction(function := getattr(mazesmith, name)) and "options" in vars(function):
            code = function.__code__
            own = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
            taken = {key: it for key, it in function.options.options.items() if key not in own}
            yield f"{name.capitalize()}Keywords", taken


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
        for key in filter(rest.__contains__, options):
            text += f"    {key}: {options[key].kind.annotation} | None\n"
    return text


if __name__ == "__main__":
    FILE.write_text(source())
