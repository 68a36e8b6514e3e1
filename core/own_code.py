"""Calling functions that users wrote."""

import inspect
from collections.abc import Callable
from typing import Any


def extras(function: Callable[..., Any], **offered: Any) -> dict[str, Any]:
    """Return those of the offered keywords for which the function has a parameter."""
    parameters = inspect.signature(function).parameters
    return {name: value for name, value in offered.items() if name in parameters}
