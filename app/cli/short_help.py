"""A command's help that fits a screen: examples, and the options that most people want."""

import re
import textwrap

from mazesmith.cli.command import Command
from mazesmith.core.messages import flag

_WIDTH = 80
_MOST_EXAMPLES = 5
_MOST_CHOICES = 8  # of a longer list, only so many are shown


def short_help(command: Command) -> str:
    """Write the help from the same declarations as the whole one."""
    rows = [("FILE", command.reads)] if command.reads else []
    if command.writes:
        rows.append(("-o FILE", command.writes))
    rows += [_row(command, name) for name in command.main_options]
    indent = max(len(left) for left, _ in rows) + 4
    name = f"mazesmith {command.name}"
    others = len(command.options.shown) - len(command.main_options)
    lines = [
        f"usage: {name} {command.usage}",
        "",
        *textwrap.wrap(command.summary, _WIDTH),
        "",
        "examples:",
        *(f"  {name} {example}" for example in command.examples[:_MOST_EXAMPLES]),
        "",
        "main options:",
    ]
    for left, words in rows:
        head = f"  {left}".ljust(indent)
        lines += textwrap.wrap(
            words,
            _WIDTH,
            initial_indent=head,
            subsequent_indent=" " * indent,
            break_on_hyphens=False,
        )
    lines += ["", f"--help-all has {others} more options, with every choice and default."]
    return "\n".join(lines) + "\n"


def _row(command: Command, name: str) -> tuple[str, str]:
    """Return an option's flag, and the first sentence of its help with its first choices."""
    option = command.options.options[name]
    words = re.split(r"(?<=\.) ", option.summary)[0]
    if choices := list(command.options.choices(name)):
        more = ", …" if len(choices) > _MOST_CHOICES else ""
        words += f" ({', '.join(choices[:_MOST_CHOICES])}{more})"
    return f"{flag(name)} {option.kind.metavar}".strip(), words
