"""Calling functions that users wrote."""

import inspect
from collections.abc import Callable
from typing import Any


def extras(function: Callable[..., Any], **offered: Any) -> dict[str, Any]:
    """Those of the offered keywords that it has a parameter for."""
    names = inspect.signature(function).parameters
    return {name: it for name, it in offered.items() if name in names}
