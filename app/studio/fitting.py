"""Fitting a starter to what the user brings, by trying its other ways before saying no."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from mazesmith.core.errors import MazeError
from mazesmith.core.options import OptionSet, Values
from mazesmith.studio.forms import Choices
from mazesmith.studio.starters import Moved, Starter, Way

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


def without_clashes(starter: Starter | None, options: OptionSet, typed: Values) -> Values:
    """Return the choices, changed as the starter allows so that fewer of them are set aside.

    A name goes on a plaque beside a shape. A choice that must give way takes the starter's value.
    """
    aside = Choices.settle(options, typed).aside
    if not starter or not aside:
        return typed
    moves = [way for way in starter.other_ways if all(isinstance(it, Moved) for it in way.values())]
    restored = {name: value for name, value in starter.options.items() if name in aside}
    for values in (*(_changed(starter, typed, way) for way in moves), {**typed, **restored}):
        if len(Choices.settle(options, values).aside) < len(aside):
            return values
    return typed


def _ways(starter: Starter | None, options: OptionSet, typed: Values) -> Iterator[Values]:
    """Yield the options as they are, then each other way that breaks no rule."""
    yield typed
    if not starter:
        return
    tried = [dict(typed)]
    for way in starter.other_ways:
        changed = _changed(starter, typed, way)
        values = {name: changed[name] for name in options.options if name in changed}
        if values not in tried and not options.breaches(options.parse(values)):
            tried.append(values)
            yield values


def _changed(starter: Starter, typed: Values, way: Way) -> Values:
    """Make those of a way's changes that overrule no choice of the user's."""
    values: dict[str, Any] = dict(typed)
    for name, value in way.items():
        is_the_users = typed.get(name) != starter.options.get(name)
        if not isinstance(value, Moved):
            values[name] = typed.get(name) if is_the_users else value
        elif value.source in typed and (name == value.source or not is_the_users):
            values[name] = value.reworded(values.pop(value.source))
    return {name: value for name, value in values.items() if value}
