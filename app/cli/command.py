"""A command, and the reading of its arguments when they are all in order.

Flags reach the option groups as text, so that the command line and Python share one parser and one
message for each mistake.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import Field, dataclass, field, fields
from typing import Any

from mazesmith.core.options import kinds
from mazesmith.core.options.groups import Options, flag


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
    helps: Mapping[str, str] = field(default_factory=dict)  # in place of an option's usual help

    def options(self) -> Iterator[tuple[type[Options], Field[Any]]]:
        """Each once, though it may serve two groups, as --font does."""
        seen = set()
        for group in self.groups:
            for item in fields(group):
                if item.name not in seen:
                    yield group, item
                seen.add(item.name)

    def plain_values(self, tokens: Sequence[str]) -> dict[str, Any] | None:
        """None for help, a mistake, or anything else that is left to cyclopts.

        Importing that takes as long as making a small maze does.
        """
        takes_value = {
            flag(it.name): it.metadata["kind"] is not kinds.SWITCH for _, it in self.options()
        }
        takes_value |= {"--json": False} | ({"-o": True} if self.writes else {})
        values: dict[str, Any] = {}
        words = iter(tokens)
        for word in words:
            value: str | bool
            if word in takes_value:
                name, value = (
                    word[2:].replace("-", "_"),
                    next(words, "-") if takes_value[word] else True,
                )
            elif self.reads:
                name, value = self.argument, word
            else:
                return None
            if name in values or str(value).startswith("-"):
                return None
            if word == "-o":
                values.setdefault("output", []).append(value)
            else:
                values[name] = value
        return None if self.reads and self.needs_file and self.argument not in values else values
