"""The pages of a book that hold no puzzle: its title, its notice, its contents, and openers."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from mazesmith.core.errors import OptionError
from mazesmith.export.drawing.book.pages import RULE, SMALL, Pages
from mazesmith.export.drawing.model import Drawing, Label, Layer, Point
from mazesmith.export.drawing.sheet import fitted
from mazesmith.export.geometry.strokes import Strokes

MOST_CONTENTS = 20  # chapters


def title_page(pages: Pages, title: str, lines: tuple[str, str], ornament: Drawing) -> Drawing:
    """The title page. `lines` are the subtitle and the author."""
    height = pages.paper[1] - 2 * pages.margin
    size = min(pages.text_width / 9.5, height / 14)
    labels = _paragraph(pages, title, pages.margin + 0.16 * height, size, bold=True)
    places = (labels[-1].at[1] + 1.05 * size, pages.margin + 0.92 * height)
    for line, y in zip(lines, places, strict=True):
        labels += _paragraph(pages, line, y, 0.33 * size) if line else []
    middle = pages.margin + 0.58 * height
    corner = (pages.middle(1) - ornament.width / 2, middle - ornament.height / 2)
    return pages.blank_page().holding(ornament, corner).labelled(*labels)


def ornament_room(pages: Pages) -> Point:
    return 0.72 * pages.text_width, 0.48 * (pages.paper[1] - 2 * pages.margin)


def notice_page(pages: Pages, page: int, lines: Sequence[str]) -> Drawing:
    top = pages.paper[1] - pages.margin - 1.7 * SMALL * len(lines)
    if top < pages.margin:
        raise OptionError.about("The --notice has too many lines for the page. Give fewer.")
    labels = (
        pages.centred(page, " ".join(line.split()), top + 1.7 * SMALL * row, SMALL)
        for row, line in enumerate(lines)
        if line.strip()
    )
    return pages.blank_page().labelled(*labels)


def contents_page(
    pages: Pages, page: int, lines: Sequence[tuple[str, Path | None, int]]
) -> Drawing:
    """The table of contents. Each line is a title, its font and its page number."""
    size, top = min(pages.paper) / 22, pages.margin + 0.16 * (pages.paper[1] - 2 * pages.margin)
    pitch = min(1.25 * size, (pages.paper[1] - pages.margin - top) / (len(lines) + 2))
    small = max(SMALL, 0.45 * pitch)
    left, right = (pages.middle(page) + side * pages.text_width for side in (-0.38, 0.38))
    labels = [replace(pages.centred(page, "Contents", top, size, True), font=None)]
    for row, (title, font, number) in enumerate(lines, start=2):
        y = top + row * pitch
        words = Label("words", title, (left, y), small, 0, pages.ink, font).or_built_in()
        labels.append(fitted(words, right - left - 3 * small))
        labels.append(Label("page", str(number), (right, y), small, 1, pages.ink))
    return pages.blank_page().labelled(*labels)


def opener(pages: Pages, page: int, title: str, numbers: range) -> Drawing:
    size, y, x = min(pages.paper) / 15, 0.4 * pages.paper[1], pages.middle(page)
    first, last = numbers.start + 1, numbers.stop
    span = f"Mazes {first} to {last}" if last > first else f"Maze {first}"
    line = Strokes.straight([np.array([[x - size, y + 0.7 * size], [x + size, y + 0.7 * size]])])
    sheet = replace(pages.blank_page(), layers=(Layer("rule", line, pages.ink, RULE),))
    below = replace(pages.centred(page, span, y + 1.5 * size, 0.36 * size), font=None)
    return sheet.labelled(pages.centred(page, title, y, size, True), below)


def _paragraph(pages: Pages, text: str, y: float, size: float, bold: bool = False) -> list[Label]:
    """Centre text at `y` on the title page, in two balanced lines if it is too wide for one."""
    words, rows = text.split(), [text]
    whole = Label("words", text, (0, 0), max(size, SMALL), font=pages.font, bold=bold)
    if len(words) > 1 and whole.or_built_in().width > pages.text_width:
        cut = min(range(1, len(words)), key=lambda n: abs(2 * len(" ".join(words[:n])) - len(text)))
        rows = [" ".join(words[:cut]), " ".join(words[cut:])]
    labels = [pages.centred(1, row, y, size, bold) for row in rows]
    size = min(label.size for label in labels)
    return [
        replace(label, size=size, at=(label.at[0], y + 0.6 * size * (2 * row + 1 - len(rows))))
        for row, label in enumerate(labels)
    ]
