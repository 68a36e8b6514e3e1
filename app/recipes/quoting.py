"""A recipe written out, as a command or as an item of a gallery."""

import json
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from mazesmith.core.messages import flag
from mazesmith.generators.routes.options import parse_via


def command_line(command: str, options: Mapping[str, Any], files: Sequence[str]) -> str:
    """Write the command, quoted for a POSIX shell."""
    words = ["mazesmith", command]
    for name, value in options.items():
        words += _as_flags(name, value)
    for file in files:
        words += ["-o", file]
    return shlex.join(words)


def _as_flags(name: str, value: object) -> list[str]:
    if isinstance(value, bool):
        return [flag(name)] if value else []
    words = []
    for each in parse_via(value) if name == "via" else [value]:
        text = as_typed(name, each)
        if text.startswith("-"):  # on its own it would be taken for a flag
            words.append(f"{flag(name)}={text}")
        else:
            words += [flag(name), text]
    return words


def as_typed(name: str, value: object) -> str:
    """Write an option's value as a user would type it."""
    if isinstance(value, Mapping):
        return ",".join(f"{key}={part}" for key, part in value.items())
    if isinstance(value, list | tuple):
        separator = "x" if name in ("grid", "paper") else ","
        return separator.join(map(str, value))
    return value.as_posix() if isinstance(value, Path) else str(value)


def gallery_item(command: str, options: Mapping[str, Any], formats: Sequence[str]) -> str:
    """Write a table for a gallery's TOML file."""
    table = {"title": options.get("title", "My maze"), "command": command, "formats": formats}
    for name, value in options.items():
        table["printed_title" if name == "title" else name] = value
    return "[[item]]\n" + toml_lines(table)


def toml_lines(table: Mapping[str, Any]) -> str:
    """Write a flat table as lines of TOML."""
    # A JSON string, number, boolean or list is TOML too, but for this one control character.
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in table.items())
    return "".join(lines).replace("\x7f", "\\u007f")
