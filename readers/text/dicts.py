"""JSON objects and Python dicts: a saved maze, a grid with its ends, or an adjacency list."""

import ast
import json
import re
import warnings
from dataclasses import replace
from functools import partial
from typing import Any

from mazesmith.core.errors import InputError
from mazesmith.core.maze import FORMAT_NAME
from mazesmith.core.options.kinds import parse_pair
from mazesmith.readers.puzzle import Puzzle, Query, ReadingOptions
from mazesmith.readers.saved import saved_maze
from mazesmith.readers.text import arrays
from mazesmith.readers.text.adjacency import network_of

KEYS = {
    "grid": ("grid", "maze", "map", "board", "matrix"),
    "start": ("start", "source", "src", "entrance"),
    "goal": ("goal", "end", "target", "destination", "dest", "exit", "finish"),
}


def read_dict(text: str, options: ReadingOptions, name: str) -> Puzzle:
    """Read the dict whose opening brace begins the text."""
    document = _parsed(text, name)
    has_format = "format" in document and not isinstance(document["format"], list | dict)
    if has_format or "passages" in document:
        options.refuse_wall_chars(f"{name} is a saved maze")
        return Puzzle(saved_maze(document, name))
    fields = {
        field: value
        for key, value in document.items()
        for field, keys in KEYS.items()
        if str(key).lower() in keys
    }
    rows = json.dumps(fields.get("grid"), default=str, ensure_ascii=False)
    # A graph of rooms may have one that is called "maze".
    if arrays.is_array(rows) and not any(str(row) in document for row in fields["grid"]):
        puzzle = arrays.read_array(rows, options.wall_chars, name)
        ends = [fields.get("start"), fields.get("goal")]
        start, goal = (parse_pair(end, ",") for end in ends)
        if any(ends) and not (start and goal):
            raise InputError(f"{name} needs both 'start' and 'goal' as [row, column], or neither.")
        if unread := [key for key in document if str(key).lower() not in sum(KEYS.values(), ())]:
            puzzle = puzzle.noted(f"Ignored {', '.join(map(repr, unread))} in {name}.")
        return replace(puzzle, queries=(Query(start, goal),)) if start and goal else puzzle
    options.refuse_wall_chars(f"{name} is an adjacency list")
    return Puzzle(network_of(document, name))


def _parsed(text: str, name: str) -> dict[Any, Any]:
    as_dict = partial(_without_repeats, name)
    try:
        return dict(json.JSONDecoder(object_pairs_hook=as_dict).raw_decode(text)[0])
    except (ValueError, RecursionError) as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
    if f'"{FORMAT_NAME}"' in text:
        raise InputError(f"The saved maze {name} is cut short or damaged{where}.")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(re.sub(r"(?m)^\s*//.*$", "", text[: text.rfind("}") + 1]), mode="eval")
        if isinstance(tree.body, ast.Dict):
            keys = (ast.literal_eval(key) for key in tree.body.keys if key is not None)
            return as_dict(list(zip(keys, map(ast.literal_eval, tree.body.values), strict=True)))
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        pass
    raise InputError(f"Can't read {name} as JSON or as a Python dict: it is damaged{where}.")


def _without_repeats(name: str, pairs: list[tuple[Any, Any]]) -> dict[Any, Any]:
    table: dict[Any, Any] = {}
    for key, value in pairs:
        if key in table:
            raise InputError(f"{name} lists {key!r} twice. Merge the two entries.")
        table[key] = value
    return table
