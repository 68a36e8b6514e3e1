"""Checking single keys and values of a file of recipes, with advice in the terms of TOML."""

from collections.abc import Collection, Mapping
from datetime import date
from typing import Any

from mazesmith.core.errors import InputError, suggest
from mazesmith.core.files.toml import with_option_names
from mazesmith.core.options import Kind, kinds


def subtable(table: Mapping[str, Any], key: str) -> dict[str, Any]:
    """Return the table under this key, or an empty one, with its keys spelt as options are."""
    value = table.get(key, {})
    if not isinstance(value, dict):
        raise InputError(f"{key} must be a table, begun with its name in single brackets.")
    return with_option_names(value)


def refuse_unknown(keys: Collection[str], known: Collection[str], whose: str = "") -> None:
    """Raise an error for the first key that is not known. `whose` follows it in the message."""
    for key in keys:
        if key not in known:
            advice = suggest(key, known) or f"Choose from {', '.join(known)}."
            raise InputError(f"there is no key {key!r}{whose}. {advice.strip()}")


def parse_value(key: str, kind: Kind, value: object) -> Any:
    """Parse the value of a key, or raise an error that quotes both."""
    try:
        return kind.parse(value)
    except ValueError as error:
        advice = _toml_advice(kind, value) or error.args[0]
        raise InputError.about("{} = {!r:.60}: {}", key, value, advice) from None


def _toml_advice(kind: Kind, value: object) -> str | None:
    """Advise on a value that is wrong only in how the TOML was written."""
    if isinstance(value, list):
        if value and all(_is_valid(kind, element) for element in value):
            return "to make one of each, put it under [item.vary]."
        return None
    if kind is kinds.SWITCH:
        return "give true or false, without quotes."
    is_unquoted = isinstance(value, int | float | date) and not isinstance(value, bool)
    if is_unquoted and _is_valid(kind, str(value)):
        return "put it in quotes."
    return None


def _is_valid(kind: Kind, value: object) -> bool:
    try:
        kind.parse(value)
    except ValueError:
        return False
    return True
