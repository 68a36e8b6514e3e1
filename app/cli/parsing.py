"""Reading the arguments of a command with argparse, which also writes its help."""

import argparse
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NoReturn

from mazesmith.cli.command import Call, Command
from mazesmith.cli.console import write
from mazesmith.cli.short_help import short_help
from mazesmith.core import release
from mazesmith.core.errors import OptionError, suggest
from mazesmith.core.messages import flag
from mazesmith.core.options import kinds

_YES = ("true", "t", "yes", "y", "1")
_NO = ("false", "f", "no", "n", "0")


class Parser(argparse.ArgumentParser):
    """A parser that raises its errors, and whose help ends in examples."""

    def __init__(self, name: str, summary: str, examples: Iterable[str], usage: str) -> None:
        super().__init__(
            name,
            usage=f"%(prog)s {usage}",
            description=summary,
            epilog="examples:" + "".join(f"\n  {name} {line}".rstrip() for line in examples),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        self.add_argument("--version", action="version", version=f"mazesmith {release.VERSION}")

    def _print_message(self, message: str, file: object = None) -> None:
        write(message)  # argparse would hide a failure

    def error(self, message: str) -> NoReturn:
        raise OptionError(f"{message[0].upper()}{message[1:]}.")


class _Once(argparse.Action):
    """Stores a flag's value, or True for a switch, and refuses a second."""

    def __call__(self, parser: Any, namespace: Any, value: Any, typed: str | None = None) -> None:
        if getattr(namespace, self.dest) is not None:
            raise OptionError(f"{typed} is given twice. Give it once.")
        if self.nargs == 0:
            value = True
        elif value == []:  # argparse drops the value of --title=--
            value = "--"
        setattr(namespace, self.dest, value)


def parse(command: Command, words: Sequence[str], every: Callable[[], list[Command]]) -> Call:
    """Read what was typed after a command's name.

    `every` gives all the commands, to say which of them takes a misplaced flag.
    """
    options = command.options.options
    switches = {flag(name) for name in options if options[name].kind is kinds.SWITCH}
    words = list(_respelt(words, {"--json", *switches}))
    if "--help-all" in words:
        words = ["--help"]
    elif "--help" in words or "-h" in words:
        write(short_help(command) if command.main_options else parser_for(command).format_help())
        raise SystemExit
    found, extras = parser_for(command).parse_known_args(words)
    if extras := [word for word in extras if word != "--"]:
        raise OptionError(_unknown(extras[0], command, every))

    typed = {name: value for name, value in vars(found).items() if value is not None}
    names = typed.pop("output", [])
    outputs = [kinds.parse_option("output", kinds.FILE, name) for name in names]
    as_json = typed.pop("json", False)
    first, file = typed.pop("first", None), None
    if first is not None and command.argument:
        if command.argument in typed:
            raise OptionError(f"The {command.argument} is given twice. Give it once.")
        typed[command.argument] = first
    elif first is not None:
        file = kinds.parse_option("file", kinds.FILE, first)
    return Call(typed, outputs, file, as_json, names)


def parser_for(command: Command) -> Parser:
    parser = Parser(f"mazesmith {command.name}", command.summary, command.examples, command.usage)
    if command.main_options:
        parser.add_argument("--help-all", action="help", help="show every option and exit")
    first = command.first
    is_needed = command.reads and command.needs_file
    if first:
        summary = command.reads or command.options.help(str(command.argument))
        parser.add_argument("first", metavar=first, nargs=None if is_needed else "?", help=summary)
    if command.writes:
        parser.add_argument("-o", "--output", action="append", metavar="FILE", help=command.writes)
    parser.add_argument(
        "--json", action=_Once, nargs=0, help="Print the result as one JSON object."
    )

    options = command.options.options
    headings = dict.fromkeys(option.heading for option in options.values())
    groups = {heading: parser.add_argument_group(heading) for heading in headings}
    for name, option in options.items():
        summary = command.options.help(name).replace("%", "%%")
        groups[option.heading].add_argument(
            flag(name),
            action="append" if option.kind.repeats else _Once,
            nargs=0 if option.kind is kinds.SWITCH else None,
            metavar=option.kind.metavar,
            help=argparse.SUPPRESS if name in command.options.hidden else summary,
        )
    return parser


def _respelt(words: Sequence[str], switches: set[str]) -> Iterator[str]:
    """Take _ for - and color for colour in a flag, and --key=yes or --key=no for a switch."""
    for place, word in enumerate(words):
        name, equals, value = word.partition("=")
        name = name.replace("_", "-").replace("color", "colour")
        if not word.startswith("--") or "--" in words[:place]:
            yield word
        elif name in switches and value.lower() in _YES:
            yield name
        elif name not in switches or value.lower() not in _NO:
            yield name + equals + value


def _unknown(word: str, command: Command, every: Callable[[], list[Command]]) -> str:
    """Explain a word that the command does not take."""
    if not word.startswith("-"):
        return f"{word!r} follows no flag. Put -o before a file to write, and quote any spaces."
    word = word.partition("=")[0]
    flags = {other.name: [flag(shown.name) for shown in other.options.shown] for other in every()}
    if takers := [name for name in flags if word in flags[name]]:
        return f"{word} is not an option of {command.name}. It goes with: {', '.join(takers)}."
    known = [*flags[command.name], "--json"]
    if command.writes:
        known.append("--output")
    advice = (
        suggest(word, known).strip() or f"See {'--help-all' if command.main_options else '--help'}."
    )
    return f"{word} is not an option of {command.name}. {advice}"
