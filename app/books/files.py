"""The files of a book: its PDF, its cover, and a folder of its puzzles and answers."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from mazesmith.books.chapters import BookRecipe
from mazesmith.books.puzzles import Puzzle
from mazesmith.core.errors import OptionError
from mazesmith.core.files.disk import check_writable, refuse_overwriting
from mazesmith.core.options import kinds
from mazesmith.export.drawing.model import Drawing
from mazesmith.export.drawing.options import DPI
from mazesmith.export.drawing.paper import fitting_dpi
from mazesmith.workers import results

_EDGE = 2.0  # mm about a loose picture


class Targets(NamedTuple):
    pdfs: list[Path]
    folders: list[Path]


def book_targets(paths: Sequence[object]) -> Targets:
    """A folder is one that exists, or a name that ends in a slash."""
    targets = Targets([], [])
    for path in paths:
        target: Path = kinds.parse_option("output", kinds.FILE, path)
        if str(path).endswith(("/", os.sep)) or (target.is_dir() and target.suffix != ".pdf"):
            check_writable(target / "puzzle.svg" if target.exists() else target)
            targets.folders.append(target)
        elif target.suffix.lower() == ".pdf":
            check_writable(target)
            targets.pdfs.append(target)
        else:
            raise OptionError(
                f"A book is a PDF, so it can't be {target}. End the name in .pdf, or in / for a "
                "folder of pictures."
            )
    return targets


def check_cover(book: BookRecipe, targets: Targets) -> None:
    if cover := book.cover.cover:
        if cover.suffix.lower() != ".pdf":
            raise OptionError.about(
                "--cover={} names the PDF to write. A picture is --cover-picture.", cover
            )
        if cover.resolve() in [it.resolve() for it in targets.pdfs]:
            raise OptionError.about("--cover={} is the book's own file. Give another name.", cover)
        check_writable(cover)
    refuse_overwriting([*targets.pdfs, *([cover] if cover else [])], book.inputs)


def loose_pictures(puzzles: Sequence[Puzzle], jobs: int) -> dict[str, bytes]:
    """Each puzzle, and its answer at the same size, as SVG and PNG. By the names of their files."""
    named = dict(_named(puzzles))
    rendered = results(_svg_and_png, list(named.values()), jobs)
    return {
        f"{name}.{ending}": data
        for name, both in zip(named, rendered, strict=True)
        for ending, data in zip(("svg", "png"), both, strict=True)
    }


def _named(puzzles: Sequence[Puzzle]) -> Iterator[tuple[str, Drawing]]:
    digits = max(2, len(str(len(puzzles))))
    for number, puzzle in enumerate(puzzles, start=1):
        keys = [
            it.fitted((own.width, own.height))
            for it, own in zip(puzzle.keys, puzzle.drawings, strict=True)
        ]
        for kind, figures in (("puzzle", puzzle.drawings), ("answer", keys)):
            for level, figure in enumerate(figures, start=1):
                ending = f"-level-{level}" * (len(figures) > 1)
                yield f"{kind}-{number:0{digits}}{ending}", figure


def _svg_and_png(figure: Drawing) -> tuple[bytes, bytes]:
    from mazesmith.export.drawing.formats.png import png_bytes
    from mazesmith.export.drawing.formats.svg import svg_bytes

    blank = Drawing(figure.width + 2 * _EDGE, figure.height + 2 * _EDGE, figure.background)
    sheet = replace(blank.holding(figure, (_EDGE, _EDGE)), notes=())
    return svg_bytes(sheet), png_bytes(sheet, fitting_dpi((sheet.width, sheet.height), DPI))
