"""The files of a book: its PDF, its cover, and a folder of its puzzles and answers."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from mazesmith.books.puzzles import Puzzle
from mazesmith.books.recipe import BookRecipe
from mazesmith.core.errors import OptionError
from mazesmith.core.files.disk import check_writable, identity_of, refuse_overwriting
from mazesmith.core.options import kinds
from mazesmith.export.drawing.model import Drawing
from mazesmith.export.drawing.page.options import DPI
from mazesmith.export.drawing.page.paper import fitting_dpi
from mazesmith.export.saved import saved_bytes
from mazesmith.workers import results

_PICTURE_MARGIN = 2.0  # mm round a loose picture, so that its outer walls are clear of the edge


class Targets(NamedTuple):
    """Where a book is to be written."""

    pdfs: list[Path]  # each gets the whole interior
    folders: list[Path]  # each gets every puzzle and answer as a picture of its own


def book_targets(paths: Sequence[object]) -> Targets:
    """Sort the names that the user gave into PDFs and folders, and check that each can be written.

    A folder is one that exists, or a name that ends in a slash.
    """
    targets = Targets([], [])
    for path in paths:
        target: Path = kinds.parse_option("output", kinds.FILE, path)
        ends_in_a_slash = str(path).endswith(("/", os.sep))
        if ends_in_a_slash or (target.is_dir() and target.suffix != ".pdf"):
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


def check_pdf_names(book: BookRecipe, targets: Targets) -> None:
    """Refuse a cover that can't be written, and any PDF that would replace one of the inputs."""
    pdfs = list(targets.pdfs)
    if cover := book.cover.cover:
        if cover.suffix.lower() != ".pdf":
            raise OptionError.about(
                "--cover={} names the PDF to write. A picture is --cover-picture.", cover
            )
        if identity_of(cover) in map(identity_of, targets.pdfs):
            raise OptionError.about("--cover={} is the book's own file. Give another name.", cover)
        check_writable(cover)
        pdfs.append(cover)
    refuse_overwriting(pdfs, book.inputs)


def loose_files(puzzles: Sequence[Puzzle], jobs: int) -> dict[str, bytes]:
    """Render each puzzle, and its answer at the same size, as SVG and PNG, and save its maze."""
    figures = dict(_figures_with_stems(puzzles))
    rendered = results(_svg_and_png, list(figures.values()), jobs)
    files = {}
    for stem, (svg, png) in zip(figures, rendered, strict=True):
        files[f"{stem}.svg"] = svg
        files[f"{stem}.png"] = png
    for number, puzzle in enumerate(puzzles, start=1):
        files[f"{_stem('puzzle', number, len(puzzles))}.json"] = saved_bytes(puzzle.maze)
    return files


def _stem(kind: str, number: int, count: int) -> str:
    return f"{kind}-{number:0{max(2, len(str(count)))}}"


def _figures_with_stems(puzzles: Sequence[Puzzle]) -> Iterator[tuple[str, Drawing]]:
    """Yield every figure with the stem of its files, such as puzzle-07 or answer-07-level-2."""
    for number, puzzle in enumerate(puzzles, start=1):
        answers = [
            answer.fitted((drawing.width, drawing.height))
            for answer, drawing in zip(puzzle.answers, puzzle.drawings, strict=True)
        ]
        for kind, figures in (("puzzle", puzzle.drawings), ("answer", answers)):
            stem = _stem(kind, number, len(puzzles))
            if len(figures) == 1:
                yield stem, figures[0]
                continue
            for level, figure in enumerate(figures, start=1):
                yield f"{stem}-level-{level}", figure


def _svg_and_png(figure: Drawing) -> tuple[bytes, bytes]:
    from mazesmith.export.drawing.formats.png import png_bytes
    from mazesmith.export.drawing.formats.svg import svg_bytes

    width = figure.width + 2 * _PICTURE_MARGIN
    height = figure.height + 2 * _PICTURE_MARGIN
    blank = Drawing(width, height, figure.background)
    sheet = replace(blank.holding(figure, (_PICTURE_MARGIN, _PICTURE_MARGIN)), notes=())
    return svg_bytes(sheet), png_bytes(sheet, fitting_dpi((width, height), DPI))
