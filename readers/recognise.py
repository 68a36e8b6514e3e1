"""Telling from its content what kind of maze a file holds, and reading it."""

import ast
import json
import re
import warnings
from dataclasses import replace
from typing import Any

from mazesmith.core.errors import InputError, OptionError
from mazesmith.core.files import decode_text
from mazesmith.core.kinds import parse_pair
from mazesmith.core.maze import FORMAT_NAME
from mazesmith.core.text_size import check_text_size
from mazesmith.readers import arrays, moving_ai, thin_walls
from mazesmith.readers.adjacency import network_of
from mazesmith.readers.grids import read_grids
from mazesmith.readers.puzzle import Puzzle, Query, ReadingOptions
from mazesmith.readers.saved import saved_maze
from mazesmith.readers.symbols import FLOORS, MARKERS, WALLS

# What a grid is pasted between: a Markdown fence, or the quotes of a long string.
_FENCE = re.compile(
    r"""(?m)^[ \t]*```\w*[ \t]*$|^[\w ]*=[ r]*(["'])\1\1\\?|(["'])\2\2[\w.()]*[ \t]*$"""
)
_PLAIN_ROWS = re.compile(
    rf"(?im)(?:^[{re.escape(WALLS + FLOORS + MARKERS)}+|,;\t]{{2,}}$\n*){{3,}}"
)
_KEYS = {
    "grid": ("grid", "maze", "map", "board", "matrix"),
    "start": ("start", "source", "src", "entrance"),
    "goal": ("goal", "end", "target", "destination", "dest", "exit", "finish"),
}
_NAMED_END = re.compile(
    rf"(?i)\b(?:{'|'.join(_KEYS['start'] + _KEYS['goal'])})\w*[^\w\n]+\d+[, ]+\d"
)


def read_puzzles(data: bytes, options: ReadingOptions, name: str) -> list[Puzzle]:
    from mazesmith.core.pictures import is_picture

    if is_picture(data):
        from mazesmith.readers.picture import read_picture

        _refuse_wall_chars(options, f"{name} is a picture")
        return [read_picture(data, options.invert, name)]
    text = decode_text(data)
    if text is None:
        raise InputError(f"{name} is neither text nor a PNG, JPEG, WebP or GIF picture.")
    if options.invert:
        raise OptionError(f"--invert is for pictures, and {name} is text. Use --wall-chars.")
    if not text.strip():
        raise InputError(f"{name} is empty.")
    check_text_size(text, name)
    text = _FENCE.sub("", text).replace("\N{ZERO WIDTH SPACE}", "")

    if re.search(r"<svg[\s>]", text[:2000]):
        raise InputError(f"{name} is a drawing, not a saved maze. Save the maze as .json or .png.")
    if moving_ai.is_scenario_file(text):
        raise InputError(f"{name} lists scenarios. Give its map, with --scenarios {name}.")
    if moving_ai.is_map(text):
        return [moving_ai.read_map(text, options.wall_chars, name)]
    if f'"{FORMAT_NAME}"' in text and (opening := arrays.DICT.search(text)):
        return [_from_dict(_parsed(text[opening.start() :], name), options, name)]
    first, *others = _mazes_among_text(text, options, name)
    if not first.queries and any(first.guesses) and _NAMED_END.search(text):
        first = _noted(
            first, f"A start or goal that {name} names is not read. Give --start and --goal."
        )
    return [first, *others]


def _mazes_among_text(text: str, options: ReadingOptions, name: str) -> list[Puzzle]:
    """Pasted code and exercises have brackets besides those of the maze, so the longest wins."""
    literals = arrays.literals(text)
    line, literal = max(literals, key=lambda it: len(it[1]), default=(0, ""))
    if literal and not _has_longer_grid(text, literal):
        if arrays.is_array(literal) and not arrays.DICT.match(literal):
            puzzle = arrays.read_array(literal, options.wall_chars, name)
        else:
            puzzle = _from_dict(_parsed(literal, name), options, name)
        note = f"Read only the longest array or dict in {name}, which begins on line {line}."
        return [_noted(puzzle, note) if len(literals) > 1 else puzzle]
    if thin_walls.has_thin_walls(text) and not options.wall_chars:
        return thin_walls.read_thin_walls(text, name)
    return read_grids(text, options.wall_chars, name)


def _has_longer_grid(text: str, literal: str) -> bool:
    """A comment's banner, which repeats one sign, is no grid."""
    grids = _PLAIN_ROWS.findall(text.replace(literal, "")) if literal in text else []
    return any(len(grid) > len(literal) and len(set(grid) - {" ", "\n"}) > 1 for grid in grids)


def _noted(puzzle: Puzzle, note: str) -> Puzzle:
    return replace(puzzle, notes=(*puzzle.notes, note))


def _parsed(text: str, name: str) -> dict[Any, Any]:
    try:
        return dict(json.JSONDecoder(object_pairs_hook=_once_each).raw_decode(text)[0])
    except InputError as error:
        raise InputError(f"{name} {error}") from None
    except (ValueError, RecursionError) as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
    if f'"{FORMAT_NAME}"' in text:
        raise InputError(f"The saved maze {name} is cut short or damaged{where}.")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(re.sub(r"(?m)^\s*//.*$", "", text[: text.rfind("}") + 1]), mode="eval")
        if isinstance(tree.body, ast.Dict):
            keys = (ast.literal_eval(key) for key in tree.body.keys if key is not None)
            return _once_each(list(zip(keys, map(ast.literal_eval, tree.body.values), strict=True)))
    except InputError as error:
        raise InputError(f"{name} {error}") from None
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        pass
    raise InputError(f"Can't read {name} as JSON or as a Python dict: it is damaged{where}.")


def _once_each(pairs: list[tuple[Any, Any]]) -> dict[Any, Any]:
    table: dict[Any, Any] = {}
    for key, value in pairs:
        if key in table:
            raise InputError(f"lists {key!r} twice. Merge the two entries.")
        table[key] = value
    return table


def _from_dict(document: dict[Any, Any], options: ReadingOptions, name: str) -> Puzzle:
    if (
        "format" in document and not isinstance(document["format"], list | dict)
    ) or "passages" in document:
        _refuse_wall_chars(options, f"{name} is a saved maze")
        return Puzzle(saved_maze(document, name))
    fields = {
        field: value
        for key, value in document.items()
        for field, keys in _KEYS.items()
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
        if unread := [key for key in document if str(key).lower() not in sum(_KEYS.values(), ())]:
            puzzle = _noted(puzzle, f"Ignored {', '.join(map(repr, unread))} in {name}.")
        return replace(puzzle, queries=(Query(start, goal),)) if start and goal else puzzle
    _refuse_wall_chars(options, f"{name} is an adjacency list")
    return Puzzle(network_of(document, name))


def _refuse_wall_chars(options: ReadingOptions, reason: str) -> None:
    if options.wall_chars:
        raise OptionError(f"--wall-chars is for grids of characters, and {reason}.")
