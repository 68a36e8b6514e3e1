"""Turning option groups into a command's flags.

Flags reach the groups as text, so that the command line and Python share one parser and one
message for each mistake.
"""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import Field, dataclass, fields
from typing import Annotated, Any

from cyclopts import App, Group, Parameter

from mazesmith.core import kinds
from mazesmith.core.errors import OptionError
from mazesmith.core.options import Options, flag

# Stands in for the argument "-", which cyclopts would take for an unknown flag.
LONE_DASH = "\N{MINUS SIGN}"


@dataclass(frozen=True)
class Command:
    """`run` is given the flags that were typed, by name, and returns the exit status."""

    name: str
    summary: str
    examples: tuple[str, ...]
    run: Callable[[dict[str, Any]], int]
    groups: tuple[type[Options], ...] = ()
    reads: str | None = None  # the help for its FILE, if it has one
    needs_file: bool = True
    argument: str = "file"  # the name under which `run` is given it
    writes: str | None = None  # the help for -o, if it has one
    hidden: tuple[str, ...] = ()  # options that the help leaves out

    def register(self, app: App, order: int) -> None:
        def call(file: str | None = None, /, **values: Any) -> int:
            if file is not None and values.get(self.argument) is not None:
                raise OptionError(f"The {self.argument} is given twice. Give it once.")
            values[self.argument] = values.get(self.argument) if file is None else file
            values = {name: "-" if value == LONE_DASH else value for name, value in values.items()}
            return self.run({name: value for name, value in values.items() if value is not None})

        parameters = list(self._parameters())
        call.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        call.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        examples = "".join(f"\n  mazesmith {self.name} {example}" for example in self.examples)
        app.command(
            call,
            name=self.name,
            help=self.summary,
            help_epilogue=f"Examples:{examples}",
            sort_key=order,
        )

    def _parameters(self) -> Iterator[inspect.Parameter]:
        if self.reads:
            file = Parameter(
                self.argument.upper(), help=self.reads, group=Group("Input", sort_key=-1)
            )
            yield inspect.Parameter(
                "file",
                inspect.Parameter.POSITIONAL_ONLY,
                default=inspect.Parameter.empty if self.needs_file else None,
                annotation=Annotated[str if self.needs_file else str | None, file],
            )
        output = Group("Output", sort_key=0)
        if self.writes:
            files = Parameter(("--output", "-o"), help=self.writes, metavar="FILE", group=output)
            yield _keyword("output", list[str] | None, files)
        as_json = Parameter(help="Print the result as one JSON object.", group=output)
        yield _keyword("json", bool | None, as_json)
        seen = set()  # an option may serve two groups, as --font does
        for order, options in enumerate(self.groups, start=1):
            group = Group(options.heading, sort_key=order)
            for item in fields(options):
                if item.name not in seen:
                    yield _flag(item, group, show=item.name not in self.hidden)
                seen.add(item.name)


def _flag(item: Field[Any], group: Group, show: bool) -> inspect.Parameter:
    kind, summary = item.metadata["kind"], item.metadata["summary"]
    if kind is kinds.SWITCH:
        return _keyword(item.name, bool | None, Parameter(help=summary, group=group, show=show))
    if kind.choices:
        summary += f" One of: {', '.join(kind.choices)}."
    if item.default is not None:
        default = f"{item.default:g}" if isinstance(item.default, float) else item.default
        summary += f" Default: {default}."
    spellings = dict.fromkeys((flag(item.name), flag(item.name).replace("colour", "color")))
    parameter = Parameter(
        tuple(spellings), help=summary, metavar=kind.metavar, group=group, show=show
    )
    return _keyword(item.name, str | None, parameter)


def _keyword(name: str, annotation: Any, parameter: Parameter) -> inspect.Parameter:
    plain = Parameter(negative=(), show_default=False, json_list=False)
    return inspect.Parameter(
        name,
        inspect.Parameter.KEYWORD_ONLY,
        default=None,
        annotation=Annotated[annotation, plain, parameter],
    )
