"""Giving each public function its keywords at run time, for `help` and for notebooks."""

import inspect
import textwrap
from collections.abc import Callable
from typing import TypeVar

from mazesmith.core.messages import Message, as_keyword, spelt
from mazesmith.core.options import OptionSet

F = TypeVar("F", bound=Callable[..., object])


def takes(options: OptionSet) -> Callable[[F], F]:
    """List the options in the function's signature and docstring, in place of `**options`."""

    def describe(function: F) -> F:
        signature = inspect.signature(function)
        named = [it for it in signature.parameters.values() if it.kind != it.VAR_KEYWORD]
        named += [
            inspect.Parameter(it.name, inspect.Parameter.KEYWORD_ONLY, default=it.default)
            for it in options.shown
            if it.name not in signature.parameters
        ]
        lines = (
            textwrap.fill(
                f"{it.name}: {spelt(Message(options.help(it.name)), as_keyword)}",
                88,
                initial_indent=" " * 4,
                subsequent_indent=" " * 8,
            )
            for it in options.shown
        )
        function.__doc__ = "\n".join((inspect.getdoc(function) or "", "", "Keywords:", *lines))
        vars(function).update(__signature__=signature.replace(parameters=named), options=options)
        return function

    return describe
