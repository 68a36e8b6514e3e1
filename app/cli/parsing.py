"""The command line in full, by cyclopts: help, other spellings, and messages for mistakes."""

import inspect
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import Field
from typing import Annotated, Any

from cyclopts import App, CycloptsError, Group, Parameter, UnknownOptionError, UnusedCliTokensError

from mazesmith import __version__
from mazesmith.cli.command import Command
from mazesmith.cli.table import MODULES, commands
from mazesmith.core.errors import OptionError
from mazesmith.core.options import kinds
from mazesmith.core.options.groups import default_text, flag

# Stands in for the argument "-", which cyclopts would take for an unknown flag.
_LONE_DASH = "\N{MINUS SIGN}"

_HELP = """Mazes on any cell layout, as printable drawings and solids."""
_EXAMPLES = """Examples:
  mazesmith make --layout polar --rings 14 --seed 7 -o maze.svg -o maze.json
  mazesmith ring --ring-size US7 --layout hex -o ring.stl -o ring.svg
  mazesmith make --help"""


def parse_and_run(offered: Iterable[Command], arguments: Sequence[str]) -> int:
    app = App(
        name="mazesmith",
        help=_HELP,
        help_epilogue=_EXAMPLES,
        help_format="plaintext",
        version=f"mazesmith {__version__}",
        suppress_keyboard_interrupt=False,
        result_action="return_int_as_exit_code_else_zero",
    )
    for order, command in enumerate(offered):
        _register(command, app, order)
    tokens = [_LONE_DASH if argument == "-" else argument for argument in arguments]
    try:
        return int(app(tokens, exit_on_error=False, print_error=False))
    except UnusedCliTokensError as error:
        word = (error.unused_tokens or [""])[0]
        raise OptionError(
            f"{word!r} follows no flag. Put -o before a file to write, and quote any spaces."
        ) from None
    except UnknownOptionError as error:
        raise OptionError(_misplaced(arguments, error) or str(error)) from None
    except CycloptsError as error:
        raise OptionError(str(error)) from None


def _misplaced(arguments: Sequence[str], error: UnknownOptionError) -> str | None:
    """If the flag is another command's, that helps more than a flag that is spelt like it."""
    word = (error.token.keyword or error.token.value).partition("=")[0]
    takers = [
        command.name
        for command in commands()
        if any(
            flag(it.name) == word and it.name not in command.hidden for _, it in command.options()
        )
    ]
    if takers and arguments[0] in MODULES:
        return f"{word} is not an option of {arguments[0]}. It goes with: {', '.join(takers)}."
    return None


def _register(command: Command, app: App, order: int) -> None:
    def call(file: str | None = None, /, **values: Any) -> int:
        if file is not None:
            if values.get(command.argument) is not None:
                raise OptionError(f"The {command.argument} is given twice. Give it once.")
            values[command.argument] = file
        values = {name: "-" if value == _LONE_DASH else value for name, value in values.items()}
        return command.run({name: value for name, value in values.items() if value is not None})

    parameters = list(_parameters(command))
    call.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    call.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    examples = "".join(f"\n  mazesmith {command.name} {example}" for example in command.examples)
    app.command(
        call,
        name=command.name,
        help=command.summary,
        help_epilogue=f"Examples:{examples}",
        sort_key=order,
    )


def _parameters(command: Command) -> Iterator[inspect.Parameter]:
    if command.reads:
        file = Parameter(
            command.argument.upper(), help=command.reads, group=Group("Input", sort_key=-1)
        )
        yield inspect.Parameter(
            "file",
            inspect.Parameter.POSITIONAL_ONLY,
            default=inspect.Parameter.empty if command.needs_file else None,
            annotation=Annotated[str if command.needs_file else str | None, file],
        )
    output = Group("Output", sort_key=0)
    if command.writes:
        files = Parameter(("--output", "-o"), help=command.writes, metavar="FILE", group=output)
        yield _keyword("output", list[str] | None, files)
    as_json = Parameter(help="Print the result as one JSON object.", group=output)
    yield _keyword("json", bool | None, as_json)
    groups = {it: Group(it.heading, sort_key=order) for order, it in enumerate(command.groups, 1)}
    for options, item in command.options():
        yield _flag(item, groups[options], command)


def _flag(item: Field[Any], group: Group, command: Command) -> inspect.Parameter:
    kind, show = item.metadata["kind"], item.name not in command.hidden
    summary = command.helps.get(item.name) or _help(item)
    if kind is kinds.SWITCH:
        return _keyword(item.name, bool | None, Parameter(help=summary, group=group, show=show))
    spellings = dict.fromkeys((flag(item.name), flag(item.name).replace("colour", "color")))
    parameter = Parameter(
        tuple(spellings), help=summary, metavar=kind.metavar, group=group, show=show
    )
    return _keyword(item.name, str | None, parameter)


def _help(item: Field[Any]) -> str:
    kind, summary = item.metadata["kind"], str(item.metadata["summary"])
    if kind.choices:
        summary += f" One of: {', '.join(kind.choices)}."
    if item.default is not None and kind is not kinds.SWITCH:
        summary += f" Default: {default_text(item)}."
    return summary


def _keyword(name: str, annotation: Any, parameter: Parameter) -> inspect.Parameter:
    plain = Parameter(negative=(), show_default=False, json_list=False)
    return inspect.Parameter(
        name,
        inspect.Parameter.KEYWORD_ONLY,
        default=None,
        annotation=Annotated[annotation, plain, parameter],
    )
