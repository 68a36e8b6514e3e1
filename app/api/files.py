"""The functions that read and write files."""

import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Unpack

from mazesmith.api import keywords
from mazesmith.api.keywords import FilePath
from mazesmith.api.mazes import maze_in
from mazesmith.api.signatures import takes
from mazesmith.books.chapters import read_book
from mazesmith.books.files import book_targets
from mazesmith.books.making import write_book
from mazesmith.books.options import BOOK_OPTIONS
from mazesmith.core.files.disk import write_files
from mazesmith.core.maze import Maze
from mazesmith.core.messages import as_keyword, spelt
from mazesmith.core.options import OptionSet, kinds
from mazesmith.export.solid.model import Solid
from mazesmith.generators.finishing.ends import EndOptions
from mazesmith.mazes.loading import LOAD_OPTIONS, load_maze
from mazesmith.output.files import plan_files, rendered, writable
from mazesmith.output.product import Product
from mazesmith.readers.puzzle import ReadingOptions
from mazesmith.recipes.recipe import OutputOptions, output_groups


@takes(OptionSet(OutputOptions))
def save(
    item: Maze | Solid, *paths: FilePath, **options: Unpack[keywords.SaveKeywords]
) -> list[Path]:
    """Write one or more files, each in the format that its extension names, and return them.

    If any file can't be made, none is touched. Notes come as warnings. A solid is drawn at its
    own size, so it takes no keyword for a size or a machine.
    """
    solid = item if isinstance(item, Solid) else None
    output = OutputOptions.of(OptionSet(*output_groups(bool(solid))).read(options))
    product = Product(maze_in(item), solid, output)
    files = rendered(product, writable(plan_files(paths, output, bool(solid))))
    write_files(files)
    _warn(product.drawing_notes)
    return list(files)


@takes(LOAD_OPTIONS)
def load(path: FilePath, **options: Unpack[keywords.LoadKeywords]) -> Maze:
    """Open a saved maze, or one in text or a picture."""
    values, file = LOAD_OPTIONS.read(options), kinds.parse_option("path", kinds.FILE, path)
    return load_maze(file, ReadingOptions.of(values), EndOptions.of(values))


@takes(BOOK_OPTIONS)
def book(
    path: FilePath, chapters: FilePath | None = None, **options: Unpack[keywords.BookKeywords]
) -> Path:
    """Write a puzzle book as PDF, or its pictures into a folder/. `chapters` is a TOML file.

    With `jobs` above 1, call this under `if __name__ == "__main__":`.
    """
    targets = book_targets([path])
    file = kinds.parse_option("chapters", kinds.FILE, chapters) if chapters else None
    _warn(write_book(read_book(file, options), targets, usual_jobs=1).notes)
    return (*targets.pdfs, *targets.folders)[0]


def _warn(notes: Iterable[str]) -> None:
    for note in dict.fromkeys(notes):
        warnings.warn(spelt(note, as_keyword), stacklevel=3)
