"""TOML files of options, such as a book's chapters or a gallery's items."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from mazesmith.core import limits
from mazesmith.core.errors import InputError, MazeError
from mazesmith.core.files.disk import decode_text, read_bytes
from mazesmith.core.options.groups import Options, file_options

# For a file that does not parse: the advice of the first pattern that is found in it.
_HINTS = {
    "```": "Remove the lines of backticks.",
    "[\u201c\u201d\u2018\u2019]": "Use straight quotes.",
    r'"[^"\n]*\\[^"]': "Write / for each backslash in a path.",
    "": 'Words and sizes need quotes: grid = "20x15".',
}


def read_toml(file: Path) -> dict[str, Any]:
    data = read_bytes(file, limits.RECIPE_BYTES)
    text = decode_text(data)
    if text is None:
        raise InputError(f"{file} is not text. Give a TOML file.")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        hint = next(hint for pattern, hint in _HINTS.items() if re.search(pattern, text))
        raise InputError(f"{file} is not valid TOML: {str(error)[:200]}. {hint}") from None


def tables(document: Mapping[str, Any], key: str, file: Path) -> list[dict[str, Any]]:
    listed = document.get(key, [])
    if not isinstance(listed, list) or not all(isinstance(table, dict) for table in listed):
        raise InputError(f"In {file}, begin each {key} with [[{key}]], in double brackets.")
    return listed


def as_options(table: Mapping[str, Any], folder: Path, *groups: type[Options]) -> dict[str, Any]:
    """Keys may be spelt as flags are. Files are found from the folder of the TOML file."""
    options: dict[str, Any] = {}
    for key, value in table.items():
        name = option_name(key)
        if name in options:
            raise InputError(f"{name} is given twice.")
        is_file = name in file_options(*groups) and isinstance(value, str) and value
        options[name] = folder / value.replace("\\", "/") if is_file and value[0] != "~" else value
    return options


def option_name(key: str) -> str:
    return key.strip("-").lower().replace("-", "_").replace("color", "colour")


@contextmanager
def blamed_on(where: str | None) -> Iterator[None]:
    """Say where in a file a mistake is."""
    try:
        yield
    except MazeError as error:
        raise type(error)(f"{where}: {error}" if where else str(error)) from None
