"""A command of the command line, and what it is called with."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from mazesmith.core.options import OptionSet


class Call(NamedTuple):
    """What was typed after a command's name."""

    typed: dict[str, Any]  # the options as text, so that Python's share one parser and its messages
    outputs: list[Path]
    file: Path | None
    as_json: bool
    typed_outputs: list[str]  # with any slash at the end, which a Path drops


class Command(NamedTuple):
    """A command, with all that its help shows."""

    name: str
    summary: str
    examples: tuple[str, ...]
    run: Callable[[Call], int]  # returns the exit status
    options: OptionSet = OptionSet()
    reads: str | None = None  # the help for its FILE, if it has one
    needs_file: bool = True
    argument: str | None = None  # instead of a FILE: the option that needs no flag
    writes: str | None = None  # the help for -o, if it has one
    main_options: tuple[str, ...] = ()  # those that --help shows, if they are too many to show all

    @property
    def first(self) -> str:
        """What stands in help for the argument that needs no flag, or "" if there is none."""
        return "FILE" if self.reads else (self.argument or "").upper()

    @property
    def usage(self) -> str:
        if not self.first:
            return "[OPTIONS]"
        is_needed = self.reads and self.needs_file
        return f"{self.first} [OPTIONS]" if is_needed else f"[{self.first}] [OPTIONS]"
