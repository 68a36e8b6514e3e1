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
        parameters = [own for own in signature.parameters.values() if own.kind != own.VAR_KEYWORD]
        lines = [inspect.getdoc(function) or "", "", "Keywords:"]
        for shown in options.shown:
            if shown.name not in signature.parameters:
                kind = inspect.Parameter.KEYWORD_ONLY
                parameters.append(inspect.Parameter(shown.name, kind, default=shown.default))
            words = f"{shown.name}: {spelt(Message(options.help(shown.name)), as_keyword)}"
            lines.append(
                textwrap.fill(words, 88, initial_indent=" " * 4, subsequent_indent=" " * 8)
            )
        function.__doc__ = "\n".join(lines)
        listed = signature.replace(parameters=parameters)
        vars(function).update(__signature__=listed, options=options)
        return function

    return describe
