"""A gallery's items, and what it is handed to make them with."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from mazesmith.core.options import Kind


class Item(NamedTuple):
    """One maze or solid of a gallery. A recipe that varies gives a family of them."""

    title: str
    slug: str  # its folder, and the stem of its files
    command: str
    formats: tuple[str, ...]
    options: Mapping[str, Any]
    folder: Path  # of the recipe file
    inputs: tuple[str, ...]  # the files that it reads, from that folder
    family: int  # the number of its recipe
    variant: str = ""  # what sets it apart in its family
    has_seed_from_title: bool = False


class Recipes(NamedTuple):
    """All that was read from a file of recipes."""

    title: str
    items: list[Item]
    families: dict[int, str]  # the titles of the recipes that vary, by their numbers
    notes: tuple[str, ...]


class Made(NamedTuple):
    """The result of making an item: its files and facts, or an error."""

    files: Mapping[str, bytes] = {}  # by their paths in the item's folder
    facts: Mapping[str, Any] = {}  # for the pages, as JSON holds them
    error: str | None = None


class CommandSpec(NamedTuple):
    """What a recipe may give to one command."""

    options: Mapping[str, Kind]
    formats: Sequence[str]  # the usual one first


class Runner(NamedTuple):
    """What a gallery needs of the rest of mazesmith, which it does not import."""

    version: str  # of the code; when it changes, every item is made again
    commands: Mapping[str, CommandSpec]
    # Given a command, its formats, the defaults and an item's own options: the defaults that apply.
    fitting_defaults: Callable[
        [str, Sequence[str], Mapping[str, Any], Mapping[str, Any]], dict[str, Any]
    ]
    make_all: Callable[[Sequence[Item]], Iterator[Made]]  # in the order of the items
