"""TOML files of options, such as a book's chapters or a gallery's items."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mazesmith.core import limits
from mazesmith.core.errors import InputError
from mazesmith.core.files.disk import read_bytes
from mazesmith.core.files.text import decode


def read_toml(file: Path, encoding: str | None) -> tuple[dict[str, Any], tuple[str, ...]]:
    """Read a TOML file. Return its document, and notes on how it was read."""
    text, notes = decode(read_bytes(file, limits.RECIPE_BYTES), str(file), encoding)
    if text is None:
        raise InputError.about("{} is not text. Give a TOML file, or name its --encoding.", file)
    try:
        return tomllib.loads(text), notes
    except (ValueError, RecursionError) as error:
        line = _faulty_line(text, error)
        raise InputError(f"{file} is not valid TOML: {error!s:.200}: {line.strip():.100}") from None


def _faulty_line(text: str, error: Exception) -> str:
    """Find the line at fault. tomllib numbers it only in its message, and not if it is the last."""
    number = re.search(r"\(at line (\d+),", str(error))
    if number is None:
        return text.rstrip().split("\n")[-1]
    return text.split("\n")[int(number[1]) - 1]


def tables(document: Mapping[str, Any], key: str, file: Path) -> list[dict[str, Any]]:
    """Return the tables that are headed `[[key]]`."""
    listed = document.get(key, [])
    if not isinstance(listed, list) or not all(isinstance(table, dict) for table in listed):
        raise InputError(f"In {file}, begin each {key} with [[{key}]], in double brackets.")
    return listed


def with_option_names(table: Mapping[str, Any]) -> dict[str, Any]:
    """Respell the keys as options: they may be written as flags are."""
    named: dict[str, Any] = {}
    for key, value in table.items():
        name = key.strip("-").lower().replace("-", "_").replace("color", "colour")
        if name in named:
            raise InputError(f"{name} is given twice.")
        named[name] = value
    return named
