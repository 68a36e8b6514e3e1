"""The pages that hold no puzzle: a book's title, notice, owner, rules, contents and openers."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import shapely

from mazesmith.core.errors import OptionError
from mazesmith.core.geometry.strokes import Strokes
from mazesmith.export.drawing.book.pages import RULE, SMALL, Pages
from mazesmith.export.drawing.model import Drawing, Label, Layer, Point
from mazesmith.export.drawing.paragraphs import wrapped
from mazesmith.export.drawing.sheet import fitted
from mazesmith.export.geometry.polygons import grown, outlines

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
    )
    return pages.blank_page().labelled(*labels)


def owner_page(pages: Pages, page: int, ornament: Drawing) -> Drawing:
    """A rounded frame, with a line to write a name on."""
    x, height, half = pages.middle(page), pages.paper[1], 0.45 * pages.text_width
    size, top, bottom = pages.text_width / 14, 0.14 * height, 0.4 * height
    frame = outlines(
        grown(shapely.box(x - half + size, top + size, x + half - size, bottom - size), size)
    )
    y = top + 0.78 * (bottom - top)
    line = Strokes.straight([np.array([[x - 0.8 * half, y], [x + 0.8 * half, y]])])
    layers = (Layer("frame", frame, pages.ink, 4 * RULE), Layer("rule", line, pages.ink, 2 * RULE))
    words = pages.centred(
        page, pages.voice.say("belongs_to"), top + 0.33 * (bottom - top), size, True
    )
    sheet = replace(pages.blank_page(), layers=layers).labelled(words.within(1.8 * half))
    return sheet.holding(ornament, (x - ornament.width / 2, 0.68 * height - ornament.height / 2))


def rule_room(pages: Pages, count: int, share: float) -> Point:
    """For the picture of each of so many rules, which take this share of the page."""
    height = share * (pages.paper[1] - 2 * pages.margin) - pages.text_width / 7
    return 0.8 * pages.text_width, min(0.62 * height / count, 0.9 * pages.text_width)


def with_rules(
    sheet: Drawing, pages: Pages, page: int, rules: Sequence[tuple[str, Drawing]]
) -> Drawing:
    """Explain the game, with a small solved maze under each sentence."""
    x, size = pages.middle(page), min(pages.text_width / 14, pages.paper[1] / 20)
    y, small = pages.margin + 1.2 * size, max(SMALL, size * (0.5 if len(rules) == 1 else 0.36))
    sheet = sheet.labelled(pages.centred(page, pages.voice.say("how_to_play"), y, size, True))
    y += 0.4 * size
    for text, picture in rules:
        first = pages.voice.label("rule", text, (x, y + 2.2 * small), small, pages.ink)
        lines = wrapped(first, 0.95 * pages.text_width)
        y = max((it.at[1] for it in lines), default=y) + small
        sheet = sheet.holding(picture, (x - picture.width / 2, y)).labelled(*lines)
        y += picture.height
    return sheet


def contents_page(
    pages: Pages, page: int, lines: Sequence[tuple[str, Path | None, int]]
) -> Drawing:
    """The table of contents. Each line is a title, its font and its page number."""
    size, top = min(pages.paper) / 22, pages.margin + 0.16 * (pages.paper[1] - 2 * pages.margin)
    pitch = min(1.25 * size, (pages.paper[1] - pages.margin - top) / (len(lines) + 2))
    small = max(SMALL, 0.45 * pitch)
    left, right = (pages.middle(page) + side * pages.text_width for side in (-0.38, 0.38))
    labels = [pages.centred(page, pages.voice.say("contents"), top, size, True)]
    for row, (title, font, number) in enumerate(lines, start=2):
        y = top + row * pitch
        words = pages.for_chapter(title, font).voice.label(
            "words", title, (left, y), small, pages.ink, 0
        )
        labels.append(fitted(words, right - left - 3 * small))
        labels.append(pages.voice.label("page", str(number), (right, y), small, pages.ink, 1))
    return pages.blank_page().labelled(*labels)


def opener(pages: Pages, page: int, title: str, numbers: range) -> Drawing:
    size, y, x = min(pages.paper) / 15, 0.4 * pages.paper[1], pages.middle(page)
    first, last = numbers.start + 1, numbers.stop
    say = pages.voice.say
    span = say("span", first=first, last=last) if last > first else say("maze", number=first)
    line = Strokes.straight([np.array([[x - size, y + 0.7 * size], [x + size, y + 0.7 * size]])])
    sheet = replace(pages.blank_page(), layers=(Layer("rule", line, pages.ink, RULE),))
    below = pages.centred(page, span, y + 1.5 * size, 0.36 * size)
    return sheet.labelled(pages.centred(page, title, y, size, True), below)


def _paragraph(pages: Pages, text: str, y: float, size: float, bold: bool = False) -> list[Label]:
    """Centre text at `y` on the title page, in two balanced lines if it is too wide for one."""
    words, rows = text.split(), [text]
    whole = pages.voice.label("words", text, (0, 0), max(size, SMALL), pages.ink, bold=bold)
    if len(words) > 1 and whole.width > pages.text_width:
        cut = min(range(1, len(words)), key=lambda n: abs(2 * len(" ".join(words[:n])) - len(text)))
        rows = [" ".join(words[:cut]), " ".join(words[cut:])]
    labels = [pages.centred(1, row, y, size, bold) for row in rows]
    size = min(label.size for label in labels)
    return [
        replace(label, size=size, at=(label.at[0], y + 0.6 * size * (2 * row + 1 - len(rows))))
        for row, label in enumerate(labels)
    ]
