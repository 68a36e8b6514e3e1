"""Fitting a starter to what the user brings, by trying its other ways before saying no."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from mazesmith.core.errors import MazeError
from mazesmith.core.options import OptionSet, Values
from mazesmith.studio.starters import Moved, Starter

Result = TypeVar("Result")


def best_fit(
    starter: Starter | None,
    options: OptionSet,
    typed: Values,
    attempt: Callable[[Values], tuple[Result, bool]],
) -> Result | None:
    """Return the result of the first way that has no shortfall, or else of the first that works.

    `attempt` makes a result and tells whether it falls short. None means that no way works.
    """
    workable = None
    for values in _ways(starter, options, typed):
        try:
            result, falls_short = attempt(values)
        except MazeError:
            continue
        if not falls_short:
            return result
        workable = workable or result
    return workable


def _ways(starter: Starter | None, options: OptionSet, typed: Values) -> Iterator[Values]:
    """Yield the options as they are, then each other way that overrules none of the user's."""
    tried = [dict(typed)]
    yield typed
    for changes in starter.other_ways if starter else ():
        assert starter
        values: dict[str, Any] = dict(typed)
        for name, value in changes.items():
            is_the_users = typed.get(name) != starter.options.get(name)
            if not isinstance(value, Moved):
                values[name] = typed.get(name) if is_the_users else value
            elif value.source in typed and (name == value.source or not is_the_users):
                values[name] = value.reworded(values.pop(value.source))
        values = {name: values[name] for name in options.options if values.get(name)}
        if values not in tried and not options.breaches(options.parse(values)):
            tried.append(values)
            yield values
