"""The functions that read and write files."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Unpack, overload

from mazesmith.api import keywords
from mazesmith.api.keywords import FilePath
from mazesmith.api.signatures import takes
from mazesmith.api.subjects import (
    AnyFile,
    AnyGraph,
    AnyMaze,
    as_source,
    open_and_warn,
    source_or_alias,
    warn,
)
from mazesmith.books.files import book_targets
from mazesmith.books.making import write_book
from mazesmith.books.options import BOOK_OPTIONS
from mazesmith.books.reading import read_book
from mazesmith.core.errors import OptionError
from mazesmith.core.files.disk import refuse_overwriting, write_files
from mazesmith.core.maze import Maze
from mazesmith.core.network import Network
from mazesmith.core.options import OptionSet, kinds
from mazesmith.export.solid.model import Solid
from mazesmith.mazes.loading import LOAD_OPTIONS, load_any
from mazesmith.output.drawn import Chart, Drawn
from mazesmith.output.files import plan_files, rendered, writable
from mazesmith.output.formats import FORMATS
from mazesmith.output.product import Product
from mazesmith.readers.puzzle import GraphReadingOptions
from mazesmith.recipes.recipe import CARVING_GROUPS, OutputOptions, output_groups

_MAKE_OPTIONS = OptionSet(*CARVING_GROUPS)
_OUTPUT_OPTIONS = OptionSet(OutputOptions)


@takes(_OUTPUT_OPTIONS)
def save(
    item: AnyMaze | AnyGraph, *paths: FilePath, **options: Unpack[keywords.SaveKeywords]
) -> list[Path]:
    """Write one or more files, each in the format that its extension names, and return them.

    If any file can't be made, none is touched. Notes come as warnings. A solid is drawn at its
    own size, so it takes no keyword for a size or a machine.
    """
    drawn = _drawn(item, options)
    targets = writable(plan_files(paths, drawn.output, isinstance(item, Solid)))
    files = rendered(drawn, targets)
    made_from = _MAKE_OPTIONS.files(getattr(item, "recipe", {}))
    refuse_overwriting(files, [*made_from, *_OUTPUT_OPTIONS.files(options)])
    write_files(files)
    warn(drawn.drawing_notes)
    return list(files)


@takes(_OUTPUT_OPTIONS)
def render(
    item: AnyMaze | AnyGraph,
    format: str,
    *,
    part: str | None = None,
    **options: Unpack[keywords.RenderKeywords],
) -> bytes:
    """Return the bytes that `save` would write in this format, such as "svg" or "stl".

    Where `save` writes several files, `part` is what it adds to the name of one, such as "key".
    """
    ending = kinds.parse_option("format", kinds.choice(FORMATS), str(format).removeprefix("."))
    drawn = _drawn(item, options)
    files = rendered(drawn, plan_files([f"maze.{ending}"], drawn.output, isinstance(item, Solid)))
    # maze.svg is the part "", and maze-key.svg the part "key".
    parts = {
        path.stem.removeprefix("maze").removeprefix("-"): data
        for path, data in files.items()
        if path.suffix == f".{ending}"
    }
    names = ", ".join(map(repr, parts))
    if part and list(parts) == [""]:
        raise OptionError("These options give one file, so leave out `part`.")
    if (part or "") not in parts:
        raise OptionError(f"Give `part` as one of: {names}.")
    warn(drawn.drawing_notes)
    if part is None and len(parts) > 1:
        warn([f"This is one of several files. `part` picks from: {names}."])
    return parts[part or ""]


def _drawn(item: object, options: Mapping[str, object]) -> Drawn:
    """Open the item, and pair it with the parsed options of its files."""
    if isinstance(item, str | os.PathLike):
        raise OptionError("Give the maze first, and then the names of the files.")
    solid = item if isinstance(item, Solid) else None
    output = OutputOptions.of(OptionSet(*output_groups(bool(solid))).read(options))
    subject = open_and_warn(item)
    if isinstance(subject, Network):
        return Chart(subject, output=output)
    return Product(subject, solid, output=output)


@overload
def load(source: AnyGraph, **options: Unpack[keywords.LoadKeywords]) -> Network: ...
@overload
def load(source: AnyMaze, **options: Unpack[keywords.LoadKeywords]) -> Maze: ...
@overload
def load(
    source: AnyFile, *, directed: bool, **options: Unpack[keywords.LoadKeywords]
) -> Network: ...
@overload
def load(source: AnyFile, **options: Unpack[keywords.LoadKeywords]) -> Maze | Any: ...
@overload
def load(*, path: Any, directed: bool = False, **options: Unpack[keywords.LoadKeywords]) -> Any: ...
@takes(LOAD_OPTIONS)
def load(source: Any = None, *, directed: bool = False, **options: Any) -> Any:
    """Open a maze or a graph: from a file, an open file, a grid, a picture, a dict or networkx.

    A graph gives a `Network`. Saying `directed` of a file, True or False, tells a type checker so.
    """
    source = source_or_alias(source, options, "path")
    values = LOAD_OPTIONS.read(options | {"directed": directed})
    reading = GraphReadingOptions.of(values)
    return load_any(as_source(source), reading, values.get("start"), values.get("goal"))


@takes(BOOK_OPTIONS)
def book(
    path: FilePath,
    chapters: FilePath | Sequence[Mapping[str, Any]] | None = None,
    **options: Unpack[keywords.BookKeywords],
) -> Path:
    """Write a puzzle book as PDF, or its pictures into a folder/.

    `chapters` is a TOML file, or a list with a dict of keywords for each.
    With `jobs` above 1, call this under `if __name__ == "__main__":`.
    """
    targets = book_targets([path])
    listed = chapters if isinstance(chapters, list | tuple) else ()
    if not all(isinstance(chapter, Mapping) for chapter in listed):
        raise OptionError("Give each of the chapters as a dict of keywords.")
    file = None
    if chapters and not listed:
        file = kinds.parse_option("chapters", kinds.FILE, chapters)
    written = write_book(read_book(file, options, listed), targets, usual_jobs=1)
    warn(written.notes)
    return targets.pdfs[0] if targets.pdfs else targets.folders[0]
