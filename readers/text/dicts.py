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
from mazesmith.readers.saved.maze import saved_maze
from mazesmith.readers.text import arrays
from mazesmith.readers.text.adjacency import network_of

# The words by which people name each part of a puzzle.
KEYS = {
    "grid": ("grid", "maze", "map", "board", "matrix"),
    "start": ("start", "source", "src", "entrance"),
    "goal": ("goal", "end", "target", "destination", "dest", "exit", "finish"),
}


def read_dict(text: str, options: ReadingOptions, name: str) -> Puzzle:
    """Read the dict whose opening brace begins the text."""
    document = _parse(text, name)
    # In a graph, a node called "format" would have its neighbours as its value.
    has_format = "format" in document and not isinstance(document["format"], list | dict)
    if has_format or "passages" in document:
        options.refuse_wall_chars(f"{name} is a saved maze")
        return Puzzle(saved_maze(document, name))
    if puzzle := _read_grid(document, options.wall_chars, name):
        return puzzle
    options.refuse_wall_chars(f"{name} is an adjacency list")
    return Puzzle(network_of(document, name))


def _read_grid(document: dict[Any, Any], wall_chars: str | None, name: str) -> Puzzle | None:
    """Read a dict that holds a grid, and perhaps its ends. Return None if it holds no grid."""
    parts = {}
    unread = []
    for key, value in document.items():
        part = next((part for part, words in KEYS.items() if str(key).lower() in words), None)
        if part is None:
            unread.append(key)
        else:
            parts[part] = value
    rows = json.dumps(parts.get("grid"), default=str, ensure_ascii=False)
    # A graph of rooms may have one that is called "maze", and then its "rows" are other rooms.
    if not arrays.is_array(rows) or any(str(row) in document for row in parts["grid"]):
        return None
    puzzle = arrays.read_array(rows, wall_chars, name)
    if unread:
        puzzle = puzzle.noted(f"Ignored {', '.join(map(repr, unread))} in {name}.")
    start = parse_pair(parts.get("start"), ",")
    goal = parse_pair(parts.get("goal"), ",")
    if start and goal:
        return replace(puzzle, queries=(Query(start, goal),))
    if parts.get("start") or parts.get("goal"):
        raise InputError(f"{name} needs both 'start' and 'goal' as [row, column], or neither.")
    return puzzle


def _parse(text: str, name: str) -> dict[Any, Any]:
    """Parse the dict that begins the text as JSON, or else as Python."""
    decoder = json.JSONDecoder(object_pairs_hook=partial(_dict_without_repeats, name))
    try:
        document, _ = decoder.raw_decode(text)
        return dict(document)
    except (ValueError, RecursionError) as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
    if f'"{FORMAT_NAME}"' in text:
        raise InputError(f"The saved maze {name} is cut short or damaged{where}.")
    try:
        return _parse_python(text, name)
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        raise InputError(
            f"Can't read {name} as JSON or as a Python dict: it is damaged{where}."
        ) from None


def _parse_python(text: str, name: str) -> dict[Any, Any]:
    """Parse a dict of Python literals, in which lines of // comments are allowed too."""
    source = re.sub(r"(?m)^\s*//.*$", "", text[: text.rfind("}") + 1])
    with warnings.catch_warnings(action="ignore"):  # of stray backslashes
        body = ast.parse(source, mode="eval").body
    if not isinstance(body, ast.Dict):
        raise ValueError("not a dict")
    # Entry by entry, since evaluating the whole would hide a repeated key.
    keys = (ast.literal_eval(key) for key in body.keys if key is not None)
    values = (ast.literal_eval(value) for value in body.values)
    return _dict_without_repeats(name, list(zip(keys, values, strict=True)))


def _dict_without_repeats(name: str, pairs: list[tuple[Any, Any]]) -> dict[Any, Any]:
    table: dict[Any, Any] = {}
    for key, value in pairs:
        if key in table:
            raise InputError(f"{name} lists {key!r} twice. Merge the two entries.")
        table[key] = value
    return table
